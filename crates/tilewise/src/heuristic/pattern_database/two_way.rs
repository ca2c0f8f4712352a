//! Pattern databases for one puzzle on any shape: how far each pattern is from its homes, and from its start.
//!
//! Patterns of one size move in the same graph, so eight are filled at once. An entry has two bits for each of them,
//! the second bits of its two distances.

use super::{FACTORIALS, MOST_TILES, reorderings};
use crate::heuristic::distances::{self, BlockGraph, Distances, Layer};
use crate::index::open_cells::{Cells, OpenCells, Zone, Zones, members};
use crate::index::regions::choose;
use crate::search::{Budget, cpu};
use crate::store::Bytes;

pub(crate) const PATTERNS_IN_BANK: usize = 8;

/// A pattern's cells, tile by tile, and the blank's.
#[derive(Clone, Copy)]
pub(crate) struct Lie<'a> {
    pub cells: &'a [u8],
    pub blank: u8,
}

/// The set of `cells`, and their order.
#[inline(always)]
pub(crate) fn arrangement(cells: impl Iterator<Item = u8>) -> (Cells, u16) {
    cells.zip(FACTORIALS).fold((0, 0), |(occupied, order): (Cells, u16), (cell, weight)| {
        (occupied | 1 << (cell % 64), order + weight * (occupied >> (cell % 64)).count_ones() as u16)
    })
}

/// The tables of several patterns.
pub(crate) struct Bank {
    pub zones: Zones,
    /// The entries of each zone.
    stride: usize,
    entries: Bytes,
    /// The side on which distances count as even.
    even_side: usize,
}

/// What tells whether a pattern's next move leads away from each end: in two bits, the entry that it would then have;
/// in the third, whether its distances count as odd.
pub(crate) type Bearing = u8;

impl Bank {
    /// About the memory that building takes, and its time in nodes.
    pub fn cost(cells: usize, tiles: usize) -> [u64; 2] {
        let zones = choose(cells, tiles) * (4 + tiles as u64) / 4;
        [Self::bytes_to_build(zones, tiles), zones * (10 + u64::from(FACTORIALS[tiles]) / 2)]
    }

    fn bytes_to_build(zones: u64, tiles: usize) -> u64 {
        zones * (4 * u64::from(FACTORIALS[tiles]) + 140)
    }

    /// For patterns of one size, each at its two `ends`. With the sum of their distances from end to end.
    pub fn new(open: &OpenCells, ends: &[[Lie<'_>; 2]], budget: Budget<'_>) -> Option<(Bank, usize)> {
        let tiles = ends[0][0].cells.len();
        let (zones, listed) = Zones::new(open, tiles, &|| !budget.is_spent())?;
        (Self::bytes_to_build(listed.len() as u64, tiles) <= budget.memory).then_some(())?;
        let locate = |lie: &Lie<'_>| {
            let (occupied, order) = arrangement(lie.cells.iter().copied());
            (zones.number(zones.first(occupied), lie.blank.into()), order)
        };
        let ends = Vec::from_iter(ends.iter().flatten().map(locate));
        let (mut spans, mut edges) = (vec![0], Vec::new());
        for &[occupied, region] in &listed {
            (spans.len() % 1024 > 0 || !budget.is_spent()).then_some(())?;
            for (place, from) in members(occupied).enumerate() {
                for to in members(open.neighbours[from] & region) {
                    let moved = occupied ^ 1 << from ^ 1 << to;
                    let places = place * MOST_TILES + (moved & ((1 << to) - 1)).count_ones() as usize;
                    edges.push(u32::try_from(zones.number(zones.first(moved), from) * 64 + places).ok()?);
                }
            }
            spans.push(edges.len() as u32);
        }
        drop(listed);
        let stride = usize::from(FACTORIALS[tiles]).next_multiple_of(4);
        let graph =
            Graph { sides: zones.sides, stride, ends, spans, edges, reorderings: reorderings(tiles, tiles) };
        let (entries, _) = distances::fill(&graph, budget, &|_, _| {})?;
        let distance =
            (0..graph.ends.len() / 2).map(|pattern| graph.distance(Distances(&entries), pattern)).sum();
        Some((Bank { zones, stride, entries, even_side: graph.side(graph.ends[0].0) }, distance))
    }

    pub fn bytes(&self) -> u64 {
        (self.entries.len() + size_of::<Zone>() * (self.zones.sides[0] + self.zones.sides[1])) as u64
    }

    /// Starts fetching the entry of an `order` in the zone of `blank`.
    #[inline(always)]
    pub fn entry(&self, first: &Zone, blank: u8, order: u16, pattern: usize) -> &u8 {
        let index = self.zones.number(first, usize::from(blank % 64)) * self.stride + usize::from(order);
        let byte = &self.entries[2 * index + pattern / 4];
        cpu::prefetch(byte);
        byte
    }

    pub fn bearing(&self, open: &OpenCells, lie: Lie<'_>, pattern: usize) -> Bearing {
        let (occupied, order) = arrangement(lie.cells.iter().copied());
        let bits = self.entry(self.zones.first(occupied), lie.blank, order, pattern) >> (pattern % 4 * 2) & 3;
        if open.side(occupied) == self.even_side { bits } else { bits ^ 7 }
    }
}

/// The bearing after a move to the entry in `byte`; and a bit for each end that the move leads towards.
#[inline(always)]
pub(crate) fn follow(bearing: Bearing, byte: u8, pattern: usize) -> (Bearing, u8) {
    let bits = byte >> (pattern % 4 * 2) & 3;
    (bits ^ if bearing & 4 == 0 { 7 } else { 0 }, (bits ^ bearing) & 3)
}

/// Each zone is a block, in which each order has a piece of 16 entries.
struct Graph {
    sides: [usize; 2],
    stride: usize,
    /// The zone and the order that each entry of a piece measures from.
    ends: Vec<(usize, u16)>,
    /// Where each zone's edges begin.
    spans: Vec<u32>,
    /// A neighbouring zone times 64, plus an index into `reorderings`.
    edges: Vec<u32>,
    reorderings: Vec<Vec<u16>>,
}

impl Graph {
    fn side(&self, zone: usize) -> usize {
        usize::from(zone >= self.sides[0])
    }

    #[inline(always)]
    fn neighbours(&self, zone: usize) -> impl Iterator<Item = (usize, &[u16])> {
        let edges = &self.edges[self.spans[zone] as usize..self.spans[zone + 1] as usize];
        edges.iter().map(|&edge| (edge as usize / 64, &self.reorderings[edge as usize % 64][..]))
    }

    fn distance(&self, table: Distances<'_>, pattern: usize) -> usize {
        let entry = |(zone, order): (usize, u16)| {
            table.entry((zone * self.stride + usize::from(order)) as u64 * 16 + 2 * pattern as u64)
        };
        let far = self.ends[2 * pattern + 1];
        let is_odd = self.side(far.0) != self.side(self.ends[0].0);
        let distance = distances::measure((far, entry(far)), is_odd, |&(zone, order), nearer| {
            let moved =
                |(zone, orders): (usize, &[u16])| (zone, *orders.get(usize::from(order)).unwrap_or(&order));
            self.neighbours(zone).map(moved).find(|&next| nearer.holds_for(entry(next)))
        });
        distance.into()
    }
}

impl BlockGraph for Graph {
    fn sides(&self) -> [usize; 2] {
        self.sides
    }

    fn words_in_block(&self) -> usize {
        self.stride / 4
    }

    fn goals(&self, goal: &mut dyn FnMut(usize, usize)) {
        (0..).zip(&self.ends).for_each(|(end, &(zone, order))| goal(zone, usize::from(order) * 16 + end));
    }

    #[inline(always)]
    fn gather<'a>(&self, block: usize, frontier: &impl Fn(usize) -> Option<Layer<'a>>, reached: &mut [u64]) {
        for (zone, orders) in self.neighbours(block) {
            match frontier(zone) {
                Some(source) if orders.is_empty() => source.add_to(reached),
                Some(source) => source.add_pieces_to(orders, reached),
                None => {}
            }
        }
    }
}
