//! Grades a class.
//!
//! | Part | Job |
//! |---|---|
//! | `files`, `sheet` | text and tables from disk |
//! | `assignment` | the puzzles, and who was dealt which |
//! | `submissions` | who answered which puzzle with what text |
//! | `answer`, `boards` | what a text says |
//! | `marks`, `slips` | the verdict, and the likely mistake |

mod answer;
mod assignment;
mod boards;
mod files;
mod marks;
mod sheet;
mod slips;
mod submissions;

pub use assignment::Assignment;
pub use files::{failure, files, read_text};
pub use marks::Grader;
pub use submissions::submissions;
