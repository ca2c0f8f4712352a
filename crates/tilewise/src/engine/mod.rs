//! The searches. None knows another: they tell each other only what is in the incumbent.

pub(crate) mod anytime;
#[cfg(feature = "eight")]
pub(crate) mod eight;
pub(crate) mod ida_star;
pub(crate) mod layered;
pub(crate) mod line;
pub(crate) mod textbook;

use crate::search::{Budget, Incumbent};

/// A search of one solvable puzzle.
pub(crate) trait Engine<'a>: Sized {
    /// What it needs besides the puzzle.
    type Setup;

    /// The engine, ready for the incumbent's puzzle and metric; `None` if it does not support them.
    fn if_supported(incumbent: &'a Incumbent<'a>, setup: Self::Setup) -> Option<Self>;

    /// Offers solutions to the incumbent, or raises its lower bound, within `budget`.
    fn search(&mut self, budget: Budget<'_>);
}
