//! One proof, in pieces that other processes or machines can take.

use std::sync::atomic::AtomicU64;
use std::time::Duration;

use super::{Options, SolveError, Solver, check_memory};
use crate::engine::ida_star;
use crate::model::{Metric, Move, Puzzle};
use crate::search::Incumbent;

/// What the search of one branch found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BranchOutcome {
    /// A whole solution within the length asked for.
    pub moves: Option<Vec<Move>>,
    /// False if a limit or a cancellation ended the search first. Such a branch proves nothing.
    pub complete: bool,
    /// The boards generated.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

impl Solver {
    /// Cuts the search for a shortest solution into `at_least` branches (at most a million are sought), each
    /// named by its first moves. A puzzle too easy to cut has one branch, with no moves.
    pub fn branches(&self, puzzle: &Puzzle, metric: Metric, at_least: usize) -> Vec<Vec<Move>> {
        if puzzle.tray().is_some() {
            return vec![Vec::new()];
        }
        ida_star::branches(puzzle.task(), metric, at_least.min(1_000_000))
    }

    /// Looks in one of [`Solver::branches`] for a solution of at most `max_length`. If every branch is complete
    /// and has none, there is none. One branch alone proves nothing: it leaves out paths that others cover.
    /// `prefix` ends with a whole move, which no solution in its branch prolongs. There is no time limit unless `options` has one.
    ///
    /// ```
    /// use tilewise::{Goal, Metric, Options, Puzzle, Solver};
    ///
    /// let (solver, puzzle) = (Solver::new(), Puzzle::new("8672543.1".parse()?, &Goal::Last)?);
    /// for prefix in solver.branches(&puzzle, Metric::SingleTile, 10) {
    ///     let branch = solver.search_branch(&puzzle, &prefix, 30, &Options::new())?;
    ///     assert!(branch.complete && branch.moves.is_none());
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search_branch(
        &self,
        puzzle: &Puzzle,
        prefix: &[Move],
        max_length: usize,
        options: &Options,
    ) -> Result<BranchOutcome, SolveError> {
        if puzzle.tray().is_some() {
            return Err(SolveError::OnlyForTiles { what: "a proof in branches" });
        }
        let (started, nodes) = (self.clock.now(), AtomicU64::new(0));
        let budget = self.open_ended_budget(options, &nodes);
        check_memory(puzzle.size(), 0, budget.memory)?;
        let incumbent = &Incumbent::new(puzzle.task(), options.metric, &|_| {});
        let is_empty = !puzzle.is_solvable() || puzzle.task().after(prefix).is_none();
        let complete =
            is_empty || self.ida_star(incumbent, options).search_branch(prefix, max_length, budget);
        let moves = incumbent.best().take();
        Ok(BranchOutcome {
            moves,
            complete,
            nodes: budget.nodes(),
            elapsed: self.clock.now().saturating_sub(started),
        })
    }
}
