//! What every engine shares: the limits of a search, what it has found, and its threads.

mod budget;
mod clock;
pub(crate) mod machine;
mod record;

pub(crate) use budget::Budget;
pub use budget::Cancel;
pub use clock::Clock;
pub(crate) use clock::SystemClock;
pub use record::Progress;
pub(crate) use record::{Observer, Record};
