use crate::practice::census::CensusError;
use crate::solver::SolveError;

/// Why there is no board to order.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "their messages say it")]
pub enum ScrambleError {
    #[non_exhaustive]
    TooFar {
        distance: usize,
        greatest: usize,
    },
    #[non_exhaustive]
    AboveCeiling {
        distance: usize,
        ceiling: usize,
    },
    #[non_exhaustive]
    OutOfReach {
        distance: usize,
        reach: usize,
    },
    EmptyRange,
    AlwaysSolvable,
    Stopped,
    Census(CensusError),
    Solve(SolveError),
    #[non_exhaustive]
    TooFew {
        found: usize,
    },
    NoGoalPosition,
}

impl std::fmt::Display for ScrambleError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::TooFar { distance, greatest } => write!(
                out,
                "no board is {distance} moves from this goal: the greatest distance is {greatest}"
            ),
            Self::AboveCeiling { distance, ceiling } => write!(
                out,
                "no board is {distance} moves from this goal: the greatest distance is at most {ceiling}"
            ),
            Self::OutOfReach { distance, reach } => write!(
                out,
                "a distance of {distance} is beyond what can be proved on this board: the reach is about {reach}"
            ),
            Self::EmptyRange => write!(out, "the range of distances is empty: its start is after its end"),
            Self::AlwaysSolvable => {
                write!(out, "every board with these tiles can reach the goal, so none is unsolvable")
            }
            Self::Stopped => {
                write!(out, "the search was stopped before it had proved a board to be at that distance")
            }
            Self::TooFew { found } => {
                write!(out, "too few distinct boards: only {found} of this kind were found")
            }
            Self::NoGoalPosition => write!(out, "no position of these pieces meets the goal"),
            Self::Census(error) => error.fmt(out),
            Self::Solve(error) => error.fmt(out),
        }
    }
}

impl std::error::Error for ScrambleError {}

impl From<SolveError> for ScrambleError {
    fn from(error: SolveError) -> Self {
        Self::Solve(error)
    }
}
