use std::time::Duration;

use crate::model::{Move, Slide};

/// News from a running search.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// A solution shorter than any before it.
    #[non_exhaustive]
    Solution {
        /// Its moves.
        moves: &'a [Move],
        /// In their place, on a board of pieces.
        slides: &'a [Slide],
        /// Its length in the search's metric.
        length: usize,
    },
    /// No solution is shorter than `bound`.
    #[non_exhaustive]
    LowerBound {
        /// The length proved necessary.
        bound: usize,
        /// The boards generated so far.
        nodes: u64,
    },
    /// A long search for solutions of `bound` moves is under way. The estimates come from the size of those
    /// before it, and it ends sooner if there is such a solution.
    #[non_exhaustive]
    Iteration {
        /// The length in question.
        bound: usize,
        /// The boards generated so far.
        nodes: u64,
        /// About how much of it is done, from 0 to below 1.
        share: f64,
        /// About how long the rest will take.
        time_left: Duration,
    },
    /// A table is being built.
    #[non_exhaustive]
    Table {
        /// The table's name.
        name: &'a str,
        /// The entries filled in.
        done: u64,
        /// The entries in all.
        total: u64,
    },
    /// Something the user should be told, such as a damaged table that was passed over.
    Notice(&'a str),
}

pub(crate) type Observer<'a> = &'a (dyn Fn(Progress<'_>) + Sync);
