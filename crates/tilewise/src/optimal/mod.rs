//! The proving search: iterative deepening over a [`Space`], shared between threads.

mod additive;
mod assignments;
mod batch;
mod branches;
mod coloured;
mod crossings;
mod layouts;
mod paintings;
mod plain;
mod plans;
mod prover;
mod sharing;
#[cfg(test)]
mod tests;
mod views;

pub(crate) use branches::branches;
pub(crate) use plans::{Plan, Plans};
pub(crate) use prover::{Ledger, Prover};

use crate::puzzle::Move;

/// A puzzle together with a way of bounding the moves left.
trait Space: Sync {
    /// No solution is shorter than this.
    fn floor(&self) -> usize;

    /// The longest path that it can hold.
    fn reach(&self) -> usize;

    /// A searcher for one thread. Unless `every_path`, it may pass over a path if an earlier one that is no
    /// longer has the same effect.
    fn explorer(&self, every_path: bool) -> Box<dyn Explorer + '_>;
}

/// A depth-first search for solutions of one exact length, which can pause and give work away.
trait Explorer {
    /// Takes on the paths that begin with the whole moves `prefix` and have `length` in all.
    fn enter(&mut self, prefix: &[Move], length: usize);

    /// Generates about `quota` boards and returns how many. Paths that the bounds cannot tell from solutions
    /// go to `candidate`; the search pauses after one.
    fn advance(&mut self, quota: u64, candidate: &mut dyn FnMut(&[Move])) -> u64;

    fn is_done(&self) -> bool;

    /// Gives up the largest subtree that it has not begun, if it can spare one, and returns its prefix.
    fn donate(&mut self) -> Option<Vec<Move>>;
}
