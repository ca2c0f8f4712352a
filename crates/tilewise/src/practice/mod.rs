//! Help for people who play: boards made to order, hints and reviews. All of it rests on
//! [`Solver::solve`](crate::Solver::solve).

pub(crate) mod census;

mod hint;

mod review;
mod scramble;

pub use census::{Census, CensusError};

pub use hint::{Guide, Hint};
pub use review::{Review, ReviewedMove, ReviewedStage, Verdict};
pub use scramble::{Difficulty, Scramble, ScrambleError, ScrambleKind, Scrambles};

use crate::search::Budget;
use crate::solver::Options;

/// `options` for one search of the tuned engines, as part of a longer job that has `budget` left.
fn within(options: &Options, budget: Budget<'_>) -> Options {
    Options { time: budget.time_left(), nodes: budget.nodes_left(), ..options.tuned() }
}
