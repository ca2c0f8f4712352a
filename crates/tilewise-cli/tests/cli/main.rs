//! The command line, run as its users run it: a module a topic.

#[cfg(unix)]
mod manual;
pub mod support;
