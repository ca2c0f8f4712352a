//! Calls and replies as JSON, for the front ends that pass only bytes: WebAssembly and C.

mod call;
mod failure;
mod reading;
mod session;

pub use failure::Failure;
pub use session::Session;
