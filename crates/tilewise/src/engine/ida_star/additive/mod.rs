//! The search with additive pattern databases: single-tile moves, every tile with one home.

mod children;
mod expansion;
mod slack;
mod state;

use std::sync::Arc;

use self::expansion::Expansion;
use self::slack::Slack;
use self::state::Additive;
use super::batch::BatchWorker;
use super::worker::{HeuristicState, Worker};
use crate::heuristic::MovePruning;
use crate::heuristic::catalogue::Catalogue;
use crate::index::regions::{LARGE, SMALL};
use crate::store::Bytes;

/// The heuristic of a board on which the content of each cell must go to `homes[cell]`.
pub(super) fn heuristic<'a>(
    catalogue: &'a Catalogue,
    tables: &[&'a Arc<Bytes>],
    homes: &[usize],
    blank: usize,
) -> Box<dyn HeuristicState + 'a> {
    // Nodes are copied, so they come in a few sizes.
    match (homes.len(), catalogue.slots.len(), catalogue.lanes) {
        (..=16, ..=4, 1) => Box::new(Additive::<16, SMALL, 4, 1, 1>::new(catalogue, tables, homes, blank)),
        (..=16, ..=8, 1) => Box::new(Additive::<16, SMALL, 8, 1, 1>::new(catalogue, tables, homes, blank)),
        (17.., ..=16, 1) => Box::new(Additive::<32, LARGE, 16, 1, 1>::new(catalogue, tables, homes, blank)),
        (17.., ..=32, 1) => Box::new(Additive::<32, LARGE, 32, 1, 1>::new(catalogue, tables, homes, blank)),
        (17.., ..=32, 4) => Box::new(Additive::<32, LARGE, 32, 4, 2>::new(catalogue, tables, homes, blank)),
        _ => unreachable!("a test checks that every catalogue fits a node"),
    }
}

impl<const CELLS: usize, const HALVES: usize, const SLOTS: usize, const LANES: usize, const WORDS: usize>
    HeuristicState for Additive<'_, CELLS, HALVES, SLOTS, LANES, WORDS>
{
    fn lower_bound(&self) -> usize {
        self.bounds.iter().copied().max().unwrap_or(0)
    }

    fn longest_path(&self) -> usize {
        (4 * 3 * CELLS).min(self.bounds.iter().min().unwrap_or(&0) + 2 * Slack::<WORDS>::MOST)
    }

    fn worker(&self, every_path: bool) -> Box<dyn Worker + '_> {
        let pruning = if every_path { MovePruning::NO_REVERSAL } else { self.pruning };
        Box::new(BatchWorker::new(Expansion::new(self, pruning)))
    }
}
