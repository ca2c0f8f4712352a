use std::io::{self, Write};

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Cli;
use crate::exit::{Exit, Failure};

/// Print a script that completes tilewise's commands in a shell
#[derive(Args)]
#[command(after_help = "Example:\n  source <(tilewise completions bash)")]
pub struct Arguments {
    /// The shell to write for
    shell: Shell,
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    // The generator panics on a failed write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Cli::command(), "tilewise", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Done)
}
