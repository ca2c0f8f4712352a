//! The subcommands, one a file.

mod completions;

use clap::{Parser, Subcommand};

use crate::exit::{Exit, Failure};

/// Solves sliding-tile puzzles: the shortest solution, proved, or a short one by a deadline.
#[derive(Parser)]
#[command(name = "tilewise", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    Completions(completions::Arguments),
}

impl Command {
    pub fn run(self) -> Result<Exit, Failure> {
        match self {
            Command::Completions(arguments) => completions::run(arguments),
        }
    }
}
