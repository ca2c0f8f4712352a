//! Chooses the partitions that suit one board, by how they prune a sample of its search.
//!
//! The tiles that hinder each other at the start mostly go on doing so, and a partition that keeps them together
//! bounds best all the way. Any choice gives true bounds, so a poor sample costs only time.

use super::sampling::{self, BLOCK, Block, Bytes, GROWTH, greater};
use super::state::Start;
use crate::heuristic::catalogue::Catalogue;
use crate::heuristic::catalogue::SPAN;
use crate::heuristic::lookups::{Lookups, MOST_SUMS};
use crate::index::regions::{Cells, members};
use crate::search::{Budget, cpu};

/// A node has room for this many patterns for each lookup of a move.
const MOST_PATTERNS: usize = 4;

pub(in crate::engine::ida_star) struct Choice {
    pub lookups: Lookups,
    /// About in proportion to the nodes that the search will take.
    pub cost: f32,
}

impl Choice {
    /// For a search of `length`, from a sample of `width` nodes a layer. `None` if the budget runs out.
    pub fn new(start: Start<'_, '_>, length: usize, width: usize, budget: Budget<'_>) -> Option<Self> {
        let blocks = sampling::sample(start, length, width, budget)?;
        let (catalogue, mut chosen, mut cost) = (start.catalogue, Vec::new(), 0.0);
        // The first to be chosen knew nothing of the later ones, so each must then win its place again.
        for _ in 0..=catalogue.width {
            chosen.drain(..chosen.len().min(1));
            while let Some((partition, least)) = cpu::with_best_instructions(
                #[inline(always)]
                || best_addition(catalogue, &chosen, &blocks),
            ) {
                chosen.push(partition);
                cost = least;
            }
            if budget.is_spent() {
                return None;
            }
        }
        Some(Choice { lookups: Lookups::new(catalogue, &chosen), cost })
    }
}

/// The partition that leaves the least cost, of those that there is room for, and that cost.
#[inline(always)]
fn best_addition(catalogue: &Catalogue, chosen: &[usize], blocks: &[Block]) -> Option<(usize, f32)> {
    let mut costs: Vec<(usize, f32)> =
        additions(catalogue, chosen).map(|partition| (partition, 0.0)).collect();
    for block in blocks {
        let mut bounds = [0; BLOCK];
        for &partition in chosen {
            bounds = greater(bounds, block.sums(&catalogue.partitions[partition]));
        }
        for (partition, cost) in &mut costs {
            let bounds = greater(bounds, block.sums(&catalogue.partitions[*partition]));
            *cost += block.weight * f32::from(subtrees(bounds, block.bounds));
        }
    }
    costs.into_iter().min_by(|first, second| first.1.total_cmp(&second.1))
}

/// The partitions that can be added without a tile being in too many patterns.
fn additions(catalogue: &Catalogue, chosen: &[usize]) -> impl Iterator<Item = usize> {
    let (mut is_taken, mut patterns_of, mut taken) = (vec![false; catalogue.slots.len()], [0; SPAN], 0);
    for &slot in chosen.iter().flat_map(|&partition| &catalogue.partitions[partition]) {
        if !std::mem::replace(&mut is_taken[slot], true) {
            members(catalogue.slots[slot].tiles).for_each(|tile| patterns_of[tile] += 1);
            taken += 1;
        }
    }
    let full: Cells = (0..SPAN).map(|tile| Cells::from(patterns_of[tile] == catalogue.width) << tile).sum();
    (0..catalogue.partitions.len()).filter(move |partition| {
        let mut new = catalogue.partitions[*partition].iter().filter(|&&slot| !is_taken[slot]);
        chosen.len() < MOST_SUMS
            && taken + new.clone().count() <= MOST_PATTERNS * catalogue.width
            && new.all(|&slot| catalogue.slots[slot].tiles & full == 0)
            && !chosen.contains(partition)
    })
}

/// The size of the nodes' subtrees under `bounds`, where each has 1 under the `best`.
#[inline(always)]
fn subtrees(bounds: Bytes, best: Bytes) -> u16 {
    let mut sizes = [1u8; BLOCK];
    for (gap, size) in [(2, GROWTH), (4, GROWTH.pow(2)), (6, GROWTH.pow(3)), (8, GROWTH.pow(4))] {
        for place in 0..BLOCK {
            sizes[place] = sizes[place].max(u8::from(best[place].wrapping_sub(bounds[place]) >= gap) * size);
        }
    }
    sizes.iter().map(|&size| u32::from(size)).sum::<u32>() as u16
}
