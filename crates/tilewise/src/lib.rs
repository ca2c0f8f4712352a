//! A sliding-tile puzzle solver: the shortest solution, proved, or a short one and a lower bound by a
//! deadline.
//!
//! ```
//! use tilewise::{Board, Goal, Options, Puzzle, Size, Solver, Status};
//!
//! let start = Board::from_numbers(Size::new(3, 3)?, &[1, 2, 3, 0, 4, 6, 7, 5, 8])?;
//! let outcome = Solver::new().solve(&Puzzle::new(start, &Goal::Last)?, &Options::new())?;
//! assert_eq!(outcome.status, Status::Optimal);
//! assert_eq!(outcome.length, Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![warn(missing_docs)]

mod anytime;
mod census;
mod classic;
mod optimal;
mod picture;
mod practice;
mod puzzle;
mod search;
mod solver;
mod tables;
#[cfg(test)]
mod testing;
mod text;

pub use census::{Census, CensusError};
pub use classic::{Algorithm, Heuristic, Limit};
pub use picture::Picture;
pub use practice::{
    Difficulty, Guide, Hint, HintRecord, MovesLeft, Review, ReviewRecord, ReviewedMove, Scramble,
    ScrambleError, ScrambleKind, ScrambleRecord, Scrambles, Verdict,
};
pub use puzzle::{
    Board, Cell, Goal, ImpossibleMove, Label, Metric, Move, Obstacle, Puzzle, PuzzleError, Replay, Size,
    Target, Unsolvable,
};
pub use search::{Cancel, Clock, Progress};
pub use solver::{BranchOutcome, Demand, Options, Outcome, SolveError, Solver, Status};
pub use tables::{StoredTable, TableError, TableStore};
pub use text::{
    CheckRecord, Entries, Entry, Notation, Place, Problem, ReadOptions, SolveRecord, TextError, printable,
};

#[cfg(feature = "train")]
#[doc(hidden)]
pub use anytime::training::train;
