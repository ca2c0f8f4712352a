//! When a search is saved to its checkpoint.

use std::cell::Cell;
use std::time::Duration;

use super::SolveError;
use crate::journal::Checkpoint;
use crate::search::{Budget, Frontier, Incumbent};

const BETWEEN_SAVES: Duration = Duration::from_secs(5);
/// A proof of fewer nodes is made again in less time than saving it takes.
const LEAST_PROOF: u64 = 100_000;

pub(super) struct Saving<'a> {
    checkpoint: &'a Checkpoint,
    incumbent: &'a Incumbent<'a>,
    budget: Budget<'a>,
    is_resumed: bool,
    last_save: Cell<Duration>,
}

impl<'a> Saving<'a> {
    /// With the iteration to go on from. What else was saved goes to the incumbent.
    pub fn resume(
        checkpoint: &'a Checkpoint,
        incumbent: &'a Incumbent<'a>,
        budget: Budget<'a>,
    ) -> Result<(Self, Frontier), SolveError> {
        let frontier = checkpoint.resume(incumbent).map_err(|reason| SolveError::Checkpoint { reason })?;
        let (is_resumed, last_save) = (frontier.is_some(), budget.now().into());
        Ok((Saving { checkpoint, incumbent, budget, is_resumed, last_save }, frontier.unwrap_or_default()))
    }

    pub fn save_if_due(&self, frontier: &Frontier) {
        if self.budget.now().saturating_sub(self.last_save.get()) >= BETWEEN_SAVES {
            self.checkpoint.save(self.incumbent, frontier);
            self.last_save.set(self.budget.now());
        }
    }

    pub fn finish(&self, frontier: &Frontier) {
        if self.is_resumed || self.budget.nodes() >= LEAST_PROOF || !self.incumbent.is_settled() {
            self.checkpoint.save(self.incumbent, frontier);
        }
    }
}
