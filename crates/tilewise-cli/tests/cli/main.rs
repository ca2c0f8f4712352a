//! The command line, run as its users run it: a module a topic.

mod judges;
#[cfg(unix)]
mod manual;
mod plain_search;
mod prev19;
mod proofs;
#[cfg(unix)]
mod stress;
pub mod support;
mod tables;
