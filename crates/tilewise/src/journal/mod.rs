//! What a long run has established so far, kept on disk so that a killed run can go on.
//!
//! A journal is JSON Lines: a header, then facts. Each fact is true on its own and carries a checksum, so a torn or
//! damaged line is passed over and costs only the work of finding it again.

mod checkpoint;
mod exclusive;
mod file;

pub use checkpoint::Checkpoint;
pub use exclusive::open_alone;
pub use file::{Journal, JournalError};
