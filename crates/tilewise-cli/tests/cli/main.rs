//! The command line, run as its users run it: a module a topic.

mod batch;
mod blocks;
mod check;
mod checkpoints;
mod classes;
#[cfg(unix)]
mod contestants;
mod faults;
mod judges;
#[cfg(unix)]
mod kept_files;
mod lessons;
#[cfg(unix)]
mod manual;
mod memory;
mod pictures;
mod plain_search;
mod practice;
mod prev19;
mod proofs;
mod reading;
mod released;
mod resuming;
mod screenshots;
mod settings;
mod solve;
mod spreadsheets;
#[cfg(unix)]
mod stress;
pub mod support;
mod tables;
mod teaching;
mod walls;
