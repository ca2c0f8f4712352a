//! Boards, moves and files as people write them.
//!
//! The plain rules take three steps: `scan` cuts text into tokens, `rows` and `layout` make a rectangle of words,
//! and `cells` decides which word is the blank. Where they fail, or would drop something, `rereading` asks
//! `candidates` for the one other reading that explains it all. `file` cuts a stream into the texts of puzzles.
//! `numbered` is a short cut for the usual boards, and `pieces` reads blocks.

mod candidates;
mod cells;
mod chars;

#[cfg_attr(not(feature = "encodings"), path = "no_decoding.rs")]
mod decoding;
mod error;
mod file;
mod moves;
mod numbered;
mod pieces;
mod print;
mod quiz;
mod reading;

mod layout;
mod rereading;
mod roles;
mod rows;
mod scan;

pub use chars::{COMPOSER, printable};

pub use decoding::Decoded;
pub use error::{Place, Problem, TextError};
pub use file::{Entries, Entry, Sighting};
pub(crate) use moves::A_MOVE;
pub use moves::Notation;
pub(crate) use moves::Slid;
pub use numbered::{Numbered, Numbers};
pub(crate) use print::canonical;
pub use reading::ReadOptions;

/// The most characters in a label.
const MAX_LABEL: usize = 100;
/// The most bytes in a line, or in the text of one puzzle.
const MAX_TEXT: usize = 8 << 20;
/// The most brackets open at once.
const MAX_NESTING: usize = 16;

/// The greatest count after a move, and the most moves.
const MAX_COUNT: usize = 9_999;
const MAX_MOVES: usize = 200_000_000;
