//! The request layer under the command, Python and WebAssembly: options, results, progress and errors.
//!
//! The front ends are released with the library, so only what the crate's root names again is kept from one
//! release to the next.

mod calls;
mod check_record;
mod error;
mod records;
mod request;
mod settings;
mod snapshot;
mod solve_record;

pub use calls::{Failure, Session};
pub use check_record::CheckRecord;
pub use error::{Error, Wording, guess_note, notes_of, plain_wording};
pub use records::{HintRecord, ReviewRecord, ScrambleRecord, StageReviewRecord};
pub use request::{Request, Style, share_threads};
pub use settings::{SETTINGS, Setting, Takes, group};
pub use snapshot::Snapshot;
pub use solve_record::{PiecesRecord, SlideRecord, SolveRecord, StageRecord};

pub use crate::engine::textbook::TreeNode;
#[cfg(feature = "eight")]
pub use crate::heuristic::eight;
#[cfg(feature = "journal")]
pub use crate::journal::{Journal, JournalError, open_alone};
#[cfg(feature = "picture")]
pub use crate::picture::Figure;
pub use crate::search::pool::{for_each, lock};
pub use crate::solver::{Entrant, Known};
#[cfg(feature = "store")]
pub use crate::store::{HOST, Host};
pub use crate::text::{COMPOSER, Decoded, Numbered, Numbers};
