//! Boards, moves and files as people write them, and answers as programs read them.
//!
//! Text becomes a puzzle in three steps: `scan` cuts it into tokens, `rows` and `shape` lay them out as a
//! rectangle of words, and `cells` decides which word is the blank.

mod cells;
mod chars;
mod check;
mod error;
mod file;
mod moves;
mod print;
mod reading;
mod record;
mod rows;
mod scan;
mod shape;

pub use chars::printable;
pub use check::CheckRecord;
pub use error::{Place, Problem, TextError};
pub use file::{Entries, Entry};
pub use moves::Notation;
pub use reading::ReadOptions;
pub use record::SolveRecord;

/// The most characters in a label.
const MAX_LABEL: usize = 100;
/// The most bytes in a line, or in the text of one puzzle.
const MAX_TEXT: usize = 8 << 20;
/// The most brackets open at once.
const MAX_NESTING: usize = 16;
