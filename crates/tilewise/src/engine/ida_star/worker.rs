//! What an iteration needs of a heuristic.

use crate::model::Move;

/// A puzzle together with a way of bounding the moves left.
pub(super) trait HeuristicState: Sync {
    /// No solution is shorter than this.
    fn lower_bound(&self) -> usize;

    /// Whether its paths lead from the goal to the start.
    fn is_backward(&self) -> bool {
        false
    }

    /// The longest path that it can hold.
    fn longest_path(&self) -> usize;

    /// A searcher for one thread. Unless `every_path`, it may pass over a path if an earlier one that is no
    /// longer has the same effect.
    fn worker(&self, every_path: bool) -> Box<dyn Worker + '_>;
}

/// A depth-first search for solutions of one exact length, which can pause and give work away.
pub(super) trait Worker {
    /// Takes on the paths that begin with the whole moves `prefix` and have `length` in all.
    fn enter(&mut self, prefix: &[Move], length: usize);

    /// Generates about `quota` boards and returns how many. Paths that the bounds cannot tell from solutions
    /// go to `candidate`; the search pauses after one.
    fn advance(&mut self, quota: u64, candidate: &mut dyn FnMut(&[Move])) -> u64;

    fn is_done(&self) -> bool;

    /// Gives up the largest subtree that it has not begun, if it can spare one, and returns its prefix.
    fn donate(&mut self) -> Option<Vec<Move>>;
}
