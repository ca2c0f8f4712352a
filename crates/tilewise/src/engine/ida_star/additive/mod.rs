//! The search with additive pattern databases: single-tile moves, every tile with one home.

mod children;
mod choice;
mod expansion;
mod sampling;
mod slack;
mod state;

pub(super) use self::choice::Choice;
pub(super) use self::state::Start;

use self::expansion::Expansion;
use self::slack::Slack;
use self::state::Additive;
use super::batch::BatchWorker;
use super::worker::{HeuristicState, Worker};
use crate::heuristic::lookups::Lookups;
use crate::heuristic::{ARE_ADDRESSABLE, MovePruning};
use crate::index::regions::{LARGE, SMALL};

pub(super) fn heuristic<'a>(
    start: Start<'a, '_>,
    lookups: &'a Lookups,
    is_backward: bool,
) -> Box<dyn HeuristicState + 'a> {
    // Nodes are copied, so they come in a few sizes.
    let make = match (start.homes.len(), lookups.slots.len(), lookups.lanes) {
        (..=16, ..=4, 1) => Additive::<16, SMALL, 4, 1, 1>::boxed,
        (..=16, ..=8, 1) => Additive::<16, SMALL, 8, 1, 1>::boxed,
        (17.., ..=16, 1) => Additive::<32, LARGE, 16, 1, 1>::boxed,
        (17.., ..=32, 1) => Additive::<32, LARGE, 32, 1, 1>::boxed,
        (17.., ..=16, 2) if ARE_ADDRESSABLE => Additive::<32, LARGE, 16, 2, 1>::boxed,
        (17.., ..=32, 4) => Additive::<32, LARGE, 32, 4, 2>::boxed,
        _ => unreachable!("a test checks that every catalogue fits a node"),
    };
    make(start, lookups, is_backward)
}

impl<'a, const CELLS: usize, const HALVES: usize, const SLOTS: usize, const LANES: usize, const WORDS: usize>
    Additive<'a, CELLS, HALVES, SLOTS, LANES, WORDS>
{
    fn boxed(start: Start<'a, '_>, lookups: &'a Lookups, is_backward: bool) -> Box<dyn HeuristicState + 'a> {
        Box::new(Self::new(start, lookups, is_backward))
    }
}

impl<const CELLS: usize, const HALVES: usize, const SLOTS: usize, const LANES: usize, const WORDS: usize>
    HeuristicState for Additive<'_, CELLS, HALVES, SLOTS, LANES, WORDS>
{
    fn lower_bound(&self) -> usize {
        self.bounds.iter().copied().max().unwrap_or(0)
    }

    fn is_backward(&self) -> bool {
        self.is_backward
    }

    fn longest_path(&self) -> usize {
        (4 * 3 * CELLS).min(self.bounds.iter().min().unwrap_or(&0) + 2 * Slack::<WORDS>::MOST)
    }

    fn worker(&self, every_path: bool) -> Box<dyn Worker + '_> {
        let pruning = if every_path { MovePruning::NO_REVERSAL } else { self.pruning };
        Box::new(BatchWorker::new(Expansion::new(self, pruning)))
    }
}
