//! A sample of an iteration's nodes, each with its distance in every pattern of a catalogue.
//!
//! It is stratified sampling (Chen, 1992): a breadth-first search that keeps so many nodes of each layer, which then
//! stand for the rest. All partitions prune, so the sample favours none.

use super::state::Start;
use crate::heuristic::MovePruning;
use crate::heuristic::catalogue::SPAN;
use crate::heuristic::distances::Entry;
use crate::heuristic::pattern_database::Pattern;
use crate::index::regions::{LARGE, members};
use crate::model::{Move, Shape};
use crate::search::{Budget, cpu};

/// Nodes are handled side by side, a byte each.
pub(super) const BLOCK: usize = 32;
pub(super) type Bytes = [u8; BLOCK];
/// About how many times more nodes lie under one that has two more moves to spare.
pub(super) const GROWTH: u8 = 3;
/// A search with fewer moves to spare has too few nodes to judge by.
const LEAST_SPARE: usize = 6;
/// Neighbouring layers are much alike, so one in this many is kept.
const LAYERS_APART: usize = 4;
/// The sampling ends at a layer with less than this part of the weight so far.
const NEGLIGIBLE: f32 = 0.004;

pub(super) struct Block {
    /// For each slot.
    pub distances: Vec<Bytes>,
    /// The greatest of all partitions' sums.
    pub bounds: Bytes,
    /// A partition that gives it.
    best: [usize; BLOCK],
    /// What each node stands for.
    pub weight: f32,
}

impl Block {
    /// The nodes are repeated to fill it.
    #[inline(always)]
    fn new(nodes: &[Node], partitions: &[Vec<usize>]) -> Self {
        let mut distances = vec![[0; BLOCK]; nodes[0].distances.len()];
        for (place, node) in nodes.iter().cycle().take(BLOCK).enumerate() {
            distances.iter_mut().zip(&node.distances).for_each(|(row, &distance)| row[place] = distance);
        }
        let weight = nodes.iter().map(Node::importance).sum::<f32>() / BLOCK as f32;
        let mut block = Block { distances, bounds: [0; _], best: [0; _], weight };
        for (partition, slots) in partitions.iter().enumerate() {
            let bounds = greater(block.bounds, block.sums(slots));
            if bounds != block.bounds {
                (0..BLOCK)
                    .filter(|&place| bounds[place] > block.bounds[place])
                    .for_each(|place| block.best[place] = partition);
                block.bounds = bounds;
            }
        }
        block
    }

    #[inline(always)]
    pub fn sums(&self, slots: &[usize]) -> Bytes {
        let mut sums = [0u8; BLOCK];
        for &slot in slots {
            sums.iter_mut().zip(&self.distances[slot]).for_each(|(sum, more)| *sum = sum.wrapping_add(*more));
        }
        sums
    }
}

#[inline(always)]
pub(super) fn greater(mut first: Bytes, second: Bytes) -> Bytes {
    first.iter_mut().zip(second).for_each(|(first, second)| *first = second.max(*first));
    first
}

#[derive(Clone)]
struct Node {
    /// The home of each cell's content, and the cell of each home's.
    homes: [u8; SPAN],
    cells: [u8; SPAN],
    distances: Vec<u8>,
    state: u32,
    /// A partition that leaves it no move to spare.
    tight: Option<usize>,
    /// The nodes of its layer that it stands for.
    count: f32,
    /// How many times more nodes lie under it than if it had no move to spare.
    growth: f32,
}

impl Node {
    fn importance(&self) -> f32 {
        self.count * self.growth
    }
}

/// A pattern with its tiles in its table's order, and where that has each real cell.
struct Reader<'a> {
    pattern: Pattern<'a, LARGE>,
    tiles: Vec<u8>,
    turned: &'a [u8; SPAN],
}

struct Sampler<'a, 'b> {
    start: Start<'a, 'b>,
    pruning: MovePruning<'a>,
    readers: Vec<Reader<'a>>,
    slots_of_tile: Vec<Vec<usize>>,
}

/// About `width` nodes of some layers of the search for solutions of `length`; `None` if the budget runs out.
pub(super) fn sample(
    start: Start<'_, '_>,
    length: usize,
    width: usize,
    budget: Budget<'_>,
) -> Option<Vec<Block>> {
    let (sampler, root) = Sampler::new(start);
    let partitions = &start.catalogue.partitions;
    let bound = Block::new(std::slice::from_ref(&root), partitions).bounds[0];
    let length = length.max(usize::from(bound) + LEAST_SPARE);
    let (mut layer, mut blocks, mut total) = (vec![root], Vec::new(), 0.0);
    for (depth, moves_left) in (0..length).rev().enumerate() {
        let children = cpu::with_best_instructions(
            #[inline(always)]
            || sampler.children(&layer, moves_left),
        );
        if !budget.spend(children.len() as u64) {
            return None;
        }
        let weight: f32 = children.iter().map(Node::importance).sum();
        total += weight;
        if weight <= NEGLIGIBLE * total {
            break;
        }
        layer = thinned(children, weight / width as f32);
        if depth % LAYERS_APART == 0 {
            blocks.extend(layer.chunks(BLOCK).map(|nodes| Block::new(nodes, partitions)));
        }
    }
    Some(blocks)
}

/// A node for each `unit` of importance, by systematic resampling.
fn thinned(mut nodes: Vec<Node>, unit: f32) -> Vec<Node> {
    let mut credit = 0.5;
    nodes.retain_mut(|node| {
        let chance = (node.importance() / unit).min(1.0);
        node.count /= chance;
        credit += chance;
        let is_kept = credit >= 1.0;
        credit -= f32::from(u8::from(is_kept));
        is_kept
    });
    nodes
}

impl<'a, 'b> Sampler<'a, 'b> {
    fn new(start: Start<'a, 'b>) -> (Self, Node) {
        let mut root = Node {
            homes: [0; _],
            cells: [0; _],
            distances: Vec::new(),
            state: 0,
            tight: None,
            count: 1.0,
            growth: 1.0,
        };
        for (cell, &home) in start.homes.iter().enumerate() {
            (root.homes[cell], root.cells[home]) = (home as u8, cell as u8);
        }
        let (mut readers, mut slots_of_tile) = (Vec::new(), vec![Vec::new(); SPAN]);
        for (index, slot) in start.catalogue.slots.iter().enumerate() {
            let (pattern, turned) = (start.pattern(slot), start.catalogue.turned(slot.turn));
            let mut tiles: Vec<u8> = members(slot.tiles).map(|tile| tile as u8).collect();
            tiles.sort_unstable_by_key(|&tile| turned[usize::from(tile)]);
            members(slot.tiles).for_each(|tile| slots_of_tile[tile].push(index));
            root.distances.push(start.place(slot, &pattern).distance());
            readers.push(Reader { pattern, tiles, turned });
        }
        (Sampler { start, pruning: start.pruning(), readers, slots_of_tile }, root)
    }

    #[inline(always)]
    fn entry(&self, slot: usize, cells: &[u8; SPAN], blank: usize) -> Entry<'a> {
        let Reader { pattern, tiles, turned } = &self.readers[slot];
        let cell = |&tile: &u8| turned[usize::from(cells[usize::from(tile) % SPAN]) % SPAN];
        pattern.entry_at(tiles.iter().map(cell), self.start.catalogue.grid.region_at(turned[blank].into()))
    }

    /// The children that every partition allows.
    #[inline(always)]
    fn children(&self, parents: &[Node], moves_left: usize) -> Vec<Node> {
        let catalogue = self.start.catalogue;
        let (mut children, mut entries) = (Vec::new(), Vec::new());
        for parent in parents {
            let from = usize::from(parent.cells[catalogue.blank_home]);
            for (step, state) in Move::ALL.into_iter().zip(self.pruning.next(parent.state)) {
                let to = catalogue.real.neighbour(from, step).filter(|_| state != MovePruning::REFUSED);
                let Some(to) = to else { continue };
                let (mut homes, mut cells, tile) =
                    (parent.homes, parent.cells, usize::from(parent.homes[to]));
                homes.swap(from, to);
                cells.swap(tile, catalogue.blank_home);
                // Half of all children are ruled out by this one lookup.
                let mut tight = parent.tight.iter().flat_map(|&partition| &catalogue.partitions[partition]);
                let slot = tight.find(|&&slot| catalogue.slots[slot].tiles >> tile & 1 == 1);
                if slot.is_some_and(|&slot| self.entry(slot, &cells, to).is_farther(parent.distances[slot])) {
                    continue;
                }
                entries.clear();
                for &slot in &self.slots_of_tile[tile] {
                    entries.push(self.entry(slot, &cells, to));
                }
                let mut child = Node { homes, cells, state, ..parent.clone() };
                for (&slot, entry) in self.slots_of_tile[tile].iter().zip(&entries) {
                    let distance = &mut child.distances[slot];
                    *distance =
                        distance.wrapping_add(2 * u8::from(entry.is_farther(*distance))).wrapping_sub(1);
                }
                children.push(child);
            }
        }
        for nodes in children.chunks_mut(BLOCK) {
            let Block { bounds, best, .. } = Block::new(nodes, &catalogue.partitions);
            for (place, node) in nodes.iter_mut().enumerate() {
                let spare = moves_left.checked_sub(bounds[place].into());
                node.tight = (spare == Some(0)).then_some(best[place]);
                node.growth = spare.map_or(0.0, |spare| (0..spare / 2).map(|_| f32::from(GROWTH)).product());
            }
        }
        children.retain(|child| child.growth > 0.0);
        children
    }
}
