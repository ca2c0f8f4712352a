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
//!
//! With `default-features = false` it still solves, hints and scrambles. The features `text`, `encodings`,
//! `picture`, `store`, `journal`, `system-memory`, `eight` and `textbook` add the rest; `Cargo.toml` describes each.
#![warn(missing_docs)]

#[cfg(feature = "text")]
#[doc(hidden)]
pub mod api;
mod engine;
mod eval;
mod heuristic;
mod index;
#[cfg(feature = "journal")]
mod journal;
mod model;
#[cfg(feature = "picture")]
mod picture;
mod practice;
mod search;
mod solver;
mod store;
#[cfg(test)]
mod testing;
#[cfg(feature = "text")]
mod text;

#[cfg(feature = "text")]
pub use api::{
    CheckRecord, HintRecord, PiecesRecord, ReviewRecord, ScrambleRecord, SlideRecord, SolveRecord,
    StageRecord, StageReviewRecord,
};
#[cfg(feature = "train")]
#[doc(hidden)]
pub use engine::anytime::training::{Course, Training};
pub use engine::textbook::Algorithm;
pub use heuristic::Heuristic;
#[cfg(feature = "journal")]
pub use journal::Checkpoint;
pub use model::{
    Board, Cell, Goal, ImpossibleMove, Label, Method, Metric, Move, Obstacle, PieceMetric, Puzzle,
    PuzzleError, Replay, Rules, Size, Slide, Target, Unsolvable,
};
#[cfg(feature = "picture")]
pub use picture::Picture;
pub use practice::{
    Census, CensusError, Difficulty, Guide, Hint, Review, ReviewedMove, ReviewedStage, Scramble,
    ScrambleError, ScrambleKind, Scrambles, Verdict,
};
pub use search::{Cancel, Clock, Limit, Progress};
pub use solver::{BranchOutcome, Demand, MovesLeft, Options, Outcome, SolveError, Solver, Stage, Status};
pub use store::{StoredTable, TableError, TableStore};
#[cfg(feature = "text")]
pub use text::{Entries, Entry, Notation, Place, Problem, ReadOptions, Sighting, TextError, printable};
