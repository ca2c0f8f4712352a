use std::time::Duration;

use super::SolveError;
use crate::model::{Move, Unsolvable};
use crate::search::{Incumbent, Limit};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// With a solution that is proved shortest.
    Optimal,
    /// With a solution that is not proved shortest.
    Solved,
    /// There is no solution.
    Unsolvable,
    /// A limit ended a chosen textbook algorithm before it had a solution.
    Stopped,
}

impl Status {
    /// `optimal`, `solved`, `unsolvable` or `stopped`.
    pub fn name(self) -> &'static str {
        match self {
            Status::Optimal => "optimal",
            Status::Solved => "solved",
            Status::Unsolvable => "unsolvable",
            Status::Stopped => "stopped",
        }
    }
}

/// What a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// How it ended.
    pub status: Status,
    /// The best solution, one move for every tile moved in either metric.
    pub moves: Option<Vec<Move>>,
    /// That solution's length in the search's metric.
    pub length: Option<usize>,
    /// No solution is shorter. It equals `length` exactly when the status is optimal.
    pub lower_bound: Option<usize>,
    /// With [`Demand::All`](crate::Demand::All): the shortest solutions found, in order.
    pub solutions: Option<Vec<Vec<Move>>>,
    /// With [`Demand::All`](crate::Demand::All): whether `solutions` is all of them.
    pub complete: Option<bool>,
    /// The boards generated.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// Why there is no solution.
    pub reason: Option<Unsolvable>,
    /// With a textbook algorithm: the most boards stored at once.
    pub peak_states: Option<u64>,
    /// With [`Status::Stopped`]: the limit that was reached.
    pub limit: Option<Limit>,
}

impl Outcome {
    pub(super) fn of(incumbent: &Incumbent<'_>) -> Result<Self, SolveError> {
        Self::timed(incumbent, 0, Duration::ZERO)
    }

    /// The status is derived here, and nowhere asserted.
    pub(super) fn timed(
        incumbent: &Incumbent<'_>,
        nodes: u64,
        elapsed: Duration,
    ) -> Result<Self, SolveError> {
        let (length, bound) = (incumbent.length(), incumbent.lower_bound());
        SolveError::check_bound(bound, length.unwrap_or(usize::MAX))?;
        let status = match length {
            None => Status::Stopped,
            Some(length) if length == bound => Status::Optimal,
            Some(_) => Status::Solved,
        };
        Ok(Outcome {
            moves: incumbent.best().take(),
            length,
            lower_bound: Some(bound),
            nodes,
            elapsed,
            ..Outcome::empty(status)
        })
    }

    pub(crate) fn empty(status: Status) -> Self {
        Outcome {
            status,
            moves: None,
            length: None,
            lower_bound: None,
            solutions: None,
            complete: None,
            nodes: 0,
            elapsed: Duration::ZERO,
            reason: None,
            peak_states: None,
            limit: None,
        }
    }
}
