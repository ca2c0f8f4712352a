//! Fills a domain abstraction's table.

use super::{AbstractCell, Abstraction, Indexer, Slide, pack, sides};
use crate::heuristic::distances::{self, BlockGraph, Filled, Layer, set_bit};
use crate::index::regions::members;
use crate::index::sequences::{Colours, Halves, MOST_COLOURS, Ranks, Sequence, code, outer_tiles, planes};
use crate::model::Axis;
use crate::search::Budget;

/// The tiles in a low half, by which a plane's sequences are gone through.
const LOW_TILES: usize = 8;

/// For each tile of a plane, its lower bit in a neighbouring block's plane.
type Permutation = [u32; 16];

/// A permutation, as where each byte of a plane goes.
struct Shuffle([[u32; 256]; 4]);

impl Shuffle {
    #[inline(always)]
    fn set(&mut self, permutation: &Permutation) {
        for (bytes, bits) in self.0.iter_mut().zip(permutation.as_chunks::<4>().0) {
            let nibbles = |low: u32, high: u32| -> [u32; 16] {
                std::array::from_fn(|nibble| (nibble as u32 & 3) * low + (nibble as u32 >> 2) * high)
            };
            let lows = nibbles(bits[0], bits[1]);
            for (row, high) in bytes.as_chunks_mut::<16>().0.iter_mut().zip(nibbles(bits[2], bits[3])) {
                row.iter_mut().zip(lows).for_each(|(bits, low)| *bits = low | high);
            }
        }
    }

    /// Where the half of `plane` that begins at the byte `first` goes.
    #[inline(always)]
    fn apply(&self, plane: u32, first: usize) -> u32 {
        let part = |byte: usize| self.0[byte][(plane >> (8 * byte) & 255) as usize];
        part(first) | part(first + 1)
    }
}

/// What becomes of an outer plane, and how the inner plane that goes with it is permuted.
#[inline(always)]
fn split(permutation: &Permutation, outer: u32) -> (u32, Permutation) {
    let moved = (0..16).map(|tile| (outer >> (2 * tile) & 3) * permutation[tile]).sum();
    let (mut inner, gaps) = ([0; 16], outer_tiles(moved));
    for (bit, from) in inner.iter_mut().zip(members(0x5555_5555 & !outer_tiles(outer))) {
        let to = permutation[from / 2];
        *bit = to >> (2 * (gaps & to.wrapping_sub(1)).count_ones());
    }
    (moved, inner)
}

struct AbstractGraph<'a> {
    abstraction: &'a Abstraction,
    ranks: Ranks<'a>,
    inner: Halves,
    outer: Vec<u32>,
    /// For each block: the blocks that lead to it, and how unless the sequence stays as it is.
    edges: Vec<Vec<(usize, Option<Permutation>)>>,
}

impl<'a> AbstractGraph<'a> {
    fn new(abstraction: &'a Abstraction, ranks: Ranks<'a>) -> Self {
        let Abstraction { shape, metric, .. } = *abstraction;
        let mut edges: Vec<Vec<_>> = (0..sides(shape, metric).iter().sum()).map(|_| Vec::new()).collect();
        let mut is_done = vec![false; edges.len()];
        for (blank, next) in (0..shape.cells()).flat_map(|blank| Axis::BOTH.map(|next| (blank, next))) {
            let indexer = Indexer::new(shape, metric, blank, next);
            if std::mem::replace(&mut is_done[indexer.block as usize], true) {
                continue;
            }
            for slide in Slide::all(shape, metric, blank, next) {
                let mut permutation = [0; 16];
                let mut is_identity = true;
                for cell in (0..shape.cells()).filter(|&cell| cell != blank) {
                    let lone_tile = pack(shape, |other| u8::from(other == cell));
                    let (from, to) =
                        (indexer.sequence(lone_tile).ilog2(), slide.indexer.sequence(slide.apply(lone_tile)));
                    is_identity &= to.ilog2() == from;
                    permutation[from as usize / 2] = to as u32;
                }
                edges[slide.indexer.block as usize]
                    .push((indexer.block as usize, (!is_identity).then_some(permutation)));
            }
        }
        let [inner, outer] = planes(abstraction.counts).map(|counts| Halves::new(counts, LOW_TILES));
        AbstractGraph { abstraction, ranks, inner, outer: outer.sequences().collect(), edges }
    }

    /// Each way of finishing a sequence, of which the cells before `cell` are done.
    fn complete(
        &self,
        blank: usize,
        cell: usize,
        left: Colours,
        sequence: Sequence,
        found: &mut dyn FnMut(Sequence),
    ) {
        let goal = &self.abstraction.goal;
        let shift = 2 * (cell - usize::from(cell > blank));
        match goal.get(cell) {
            None => found(sequence),
            Some(_) if cell == blank => self.complete(blank, cell + 1, left, sequence, found),
            Some(&AbstractCell::Colour(colour)) => {
                self.complete(blank, cell + 1, left, sequence | code(colour) << shift, found)
            }
            Some(_) => {
                for colour in (0..MOST_COLOURS).filter(|&colour| left[colour] > 0) {
                    let mut left = left;
                    left[colour] -= 1;
                    self.complete(blank, cell + 1, left, sequence | code(colour as u8) << shift, found);
                }
            }
        }
    }
}

impl BlockGraph for AbstractGraph<'_> {
    fn sides(&self) -> [usize; 2] {
        sides(self.abstraction.shape, self.abstraction.metric)
    }

    fn words_in_block(&self) -> usize {
        self.abstraction.stride() as usize / 64
    }

    fn goals(&self, goal: &mut dyn FnMut(usize, usize)) {
        let (Abstraction { shape, metric, .. }, for_wildcards) =
            (self.abstraction, self.abstraction.unplaced());
        for blank in self.abstraction.blank_homes() {
            let block = Indexer::new(*shape, *metric, blank, Axis::Horizontal).block as usize;
            self.complete(blank, 0, for_wildcards, 0, &mut |sequence| {
                goal(block, self.ranks.rank(sequence) as usize)
            });
        }
    }

    #[inline(always)]
    fn gather<'b>(&self, block: usize, frontier: &impl Fn(usize) -> Option<Layer<'b>>, reached: &mut [u64]) {
        let (mut shuffle, count) = (Shuffle([[0; 256]; 4]), self.ranks.inner_sequences as usize);
        for (source, permutation) in &self.edges[block] {
            let Some(source) = frontier(*source) else { continue };
            let Some(permutation) = permutation else {
                source.add_to(reached);
                continue;
            };
            for (mut start, &outer) in (0..).step_by(count).zip(&self.outer) {
                if !source.may_have(start..start + count) {
                    continue;
                }
                let (outer, inner) = split(permutation, outer);
                shuffle.set(&inner);
                let (ranks, first_rank) = (self.ranks.inner, self.ranks.first_rank(outer));
                for (high, span) in &self.inner.highs {
                    let (high, lows) = (shuffle.apply(*high, 2), &self.inner.lows[span.clone()]);
                    source.each_in(start..start + lows.len(), |index| {
                        set_bit(
                            reached,
                            (first_rank + ranks.rank(high | shuffle.apply(lows[index], 0))) as usize,
                        )
                    });
                    start += lows.len();
                }
            }
        }
    }
}

pub(in crate::heuristic) fn build(
    abstraction: &Abstraction,
    ranks: &[u8],
    budget: Budget<'_>,
    report: &dyn Fn(u64, u64),
) -> Option<Filled> {
    distances::fill(&AbstractGraph::new(abstraction, Ranks::new(abstraction.counts, ranks)), budget, report)
}
