//! What every engine shares: the limits of a search, what it has found, and its threads.

mod budget;
mod clock;
pub(crate) mod cpu;
mod frontier;
mod incumbent;
mod ledger;
pub(crate) mod memory;
pub(crate) mod pool;
mod progress;
mod random;

pub(crate) use budget::Budget;
pub use budget::{Cancel, Limit};
pub use clock::Clock;
pub(crate) use clock::SystemClock;
pub(crate) use frontier::Frontier;
pub(crate) use incumbent::{Incumbent, Solvable};
pub(crate) use ledger::{Ledger, Loan};
pub(crate) use pool::lock;
pub(crate) use progress::Observer;
pub use progress::Progress;
pub(crate) use random::Generator;
