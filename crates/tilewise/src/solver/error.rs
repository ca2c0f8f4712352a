use std::fmt;

use crate::engine::textbook::Algorithm;

/// Why a search has no outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolveError {
    /// The memory cap is too small for any solution.
    #[non_exhaustive]
    Memory {
        /// The bytes needed.
        needed: u64,
        /// The bytes allowed.
        cap: u64,
    },
    /// The chosen textbook algorithm cannot do what the other options ask.
    #[non_exhaustive]
    Algorithm {
        /// The algorithm.
        algorithm: Algorithm,
        /// What it cannot do, in words.
        conflict: &'static str,
    },
    /// The chosen [`Method`](crate::Method) does not suit the puzzle, or the other options.
    #[non_exhaustive]
    Method {
        /// Why, in words.
        conflict: &'static str,
    },
    /// A lower bound is above a known solution, so a table or the solver is at fault.
    #[non_exhaustive]
    FalseBound {
        /// The bound.
        bound: usize,
        /// The solution's length.
        length: usize,
    },
    /// The checkpoint's file cannot serve. It is left as it was.
    #[non_exhaustive]
    Checkpoint {
        /// Why, in words.
        reason: String,
    },
    /// It cannot be done for blocks, or with several blanks.
    #[non_exhaustive]
    OnlyForTiles {
        /// What was asked for, in words.
        what: &'static str,
    },
    /// On a board of pieces, a limit came before the solution that a hint or a distance needs.
    #[non_exhaustive]
    Stopped {
        /// No solution is shorter.
        bound: usize,
    },
}

impl SolveError {
    /// The error, if `bound` is above the `length` of a known solution.
    #[doc(hidden)]
    pub fn check_bound(bound: usize, length: usize) -> Result<(), SolveError> {
        if bound > length { Err(SolveError::FalseBound { bound, length }) } else { Ok(()) }
    }
}

impl fmt::Display for SolveError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SolveError::Memory { needed, cap } => {
                let (needed, cap) = (needed.div_ceil(1_000_000), cap / 1_000_000);
                write!(out, "this needs at least {needed} MB of memory, but the cap is {cap} MB")
            }
            SolveError::Algorithm { algorithm, conflict } => write!(out, "{} {conflict}", algorithm.name()),
            SolveError::Method { conflict } => write!(out, "a method {conflict}"),
            SolveError::OnlyForTiles { what } => write!(out, "{what} is only for tiles with one blank"),
            SolveError::Stopped { bound } => {
                write!(out, "a limit ended the search with no solution; at least {bound} moves are needed")
            }
            SolveError::Checkpoint { reason } => out.write_str(reason),
            SolveError::FalseBound { bound, length } => write!(
                out,
                "a solution has {length} moves, but the lower bound is {bound}: a table is wrong, or else the solver"
            ),
        }
    }
}

impl std::error::Error for SolveError {}
