//! Fills a pattern database.

use super::{FACTORIALS, MOST_TILES, reorderings, slide};
use crate::heuristic::distances::{self, BlockGraph, Filled, Layer, set_bit};
use crate::index::regions::{BitGrid, BlankRegions, Cells, LARGE, SMALL};
use crate::model::Rectangle;
use crate::search::{Budget, pool};
use crate::store::{Bytes, Words};

/// While a table is filled, each region is a block of all its orders.
struct PatternGraph {
    sides: [usize; 2],
    tiles: usize,
    block_of_region: Vec<usize>,
    goal_block: usize,
    /// For each block, its span of `edges`.
    spans: Vec<(u32, u32)>,
    /// A neighbouring block times 64, plus an index into `reorderings`.
    edges: Vec<u32>,
    reorderings: Vec<Vec<u16>>,
}

impl PatternGraph {
    fn new<const HALVES: usize>(
        shape: Rectangle,
        homes: Cells,
        blank_home: usize,
        regions: BlankRegions<'_, HALVES>,
        budget: Budget<'_>,
    ) -> Option<Self> {
        let (grid, tiles) = (BitGrid::new(shape), homes.count_ones() as usize);
        let (mut sides, mut edges) = ([Vec::new(), Vec::new()], Vec::new());
        for (count, occupied) in grid.sets(tiles).enumerate() {
            if count % 1024 == 0 && budget.is_spent() {
                return None;
            }
            for region in grid.regions(occupied) {
                let first_edge = edges.len() as u32;
                edges.extend(grid.slides(occupied, region).map(|(from, to)| {
                    let (neighbour, place_here, place_there) = slide(occupied, from, to);
                    regions.rank(neighbour, grid.region_at(from)) as u32 * 64
                        + (place_there * MOST_TILES + place_here) as u32
                }));
                let rank = regions.rank(occupied, grid.region_at(region.trailing_zeros() as usize)) as usize;
                sides[grid.side(occupied)].push((rank, (first_edge, edges.len() as u32)));
            }
        }
        let mut block_of_region = vec![0; sides[0].len() + sides[1].len()];
        sides.iter().flatten().enumerate().for_each(|(block, &(region, _))| block_of_region[region] = block);
        edges
            .iter_mut()
            .for_each(|edge| *edge = block_of_region[*edge as usize / 64] as u32 * 64 + *edge % 64);
        Some(PatternGraph {
            spans: sides.iter().flatten().map(|&(_, span)| span).collect(),
            sides: sides.map(|regions| regions.len()),
            tiles,
            goal_block: block_of_region[regions.rank(homes, grid.region_at(blank_home)) as usize],
            block_of_region,
            edges,
            reorderings: reorderings(tiles, shape.width()),
        })
    }

    /// Turns filled blocks into a row of regions for each order, each row padded to whole bytes.
    fn by_order(&self, blocks: &[u8], budget: Budget<'_>) -> Option<Bytes> {
        let (blocks, row) = (blocks.as_chunks().0, self.block_of_region.len().div_ceil(8));
        let length = row * usize::from(FACTORIALS[self.tiles]);
        let mut table = Words::zeroed(length.div_ceil(8))?;
        let bands = bytemuck::cast_slice_mut::<u64, u8>(table.get_mut())[..length].chunks_mut(64 * row);
        pool::for_each(budget.threads.min(1 + length / 1_000_000), bands.enumerate(), |(word, band)| {
            for (group, regions) in self
                .block_of_region
                .chunks(64)
                .enumerate()
                .take_while(|&(group, _)| group > 0 || !budget.is_spent())
            {
                let word_of =
                    |block: &usize| u64::from_le_bytes(blocks[block * self.words_in_block() + word]);
                let square = transposed(std::array::from_fn(|region| regions.get(region).map_or(0, word_of)));
                for (row, bits) in band.chunks_mut(row).zip(square) {
                    match row[8 * group..].first_chunk_mut() {
                        Some(whole) => *whole = bits.to_le_bytes(),
                        None => row[8 * group..]
                            .iter_mut()
                            .zip(bits.to_le_bytes())
                            .for_each(|(byte, bits)| *byte = bits),
                    }
                }
            }
        });
        (!budget.is_spent()).then_some(Bytes::Owned(table, length))
    }
}

/// Swaps the off-diagonal halves of a square of bits, then of its quarters, and so on.
fn transposed(mut rows: [u64; 64]) -> [u64; 64] {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << half) + 1);
        for (upper, lower) in rows.chunks_mut(2 * half).map(|rows| rows.split_at_mut(half)) {
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = ((*upper >> half) ^ *lower) & low_halves;
                *upper ^= difference << half;
                *lower ^= difference;
            }
        }
    }
    rows
}

impl BlockGraph for PatternGraph {
    fn sides(&self) -> [usize; 2] {
        self.sides
    }

    fn words_in_block(&self) -> usize {
        usize::from(FACTORIALS[self.tiles]).div_ceil(64)
    }

    fn goals(&self, goal: &mut dyn FnMut(usize, usize)) {
        goal(self.goal_block, 0);
    }

    #[inline(always)]
    fn gather<'a>(&self, block: usize, frontier: &impl Fn(usize) -> Option<Layer<'a>>, reached: &mut [u64]) {
        let (first, end) = self.spans[block];
        for &edge in &self.edges[first as usize..end as usize] {
            let Some(source) = frontier(edge as usize / 64) else { continue };
            match &self.reorderings[edge as usize % 64][..] {
                [] => source.add_to(reached),
                reordering => source.each(|order| set_bit(reached, reordering[order].into())),
            }
        }
    }
}

pub(in crate::heuristic) fn build(
    shape: Rectangle,
    homes: Cells,
    blank_home: usize,
    regions: &[u8],
    budget: Budget<'_>,
    report: &dyn Fn(u64, u64),
) -> Option<Filled> {
    let graph = if shape.cells() <= 16 {
        PatternGraph::new(shape, homes, blank_home, BlankRegions::<SMALL>::new(regions), budget)
    } else {
        PatternGraph::new(shape, homes, blank_home, BlankRegions::<LARGE>::new(regions), budget)
    }?;
    let (blocks, ones) = distances::fill(&graph, budget, report)?;
    Some((graph.by_order(&blocks, budget)?, ones))
}
