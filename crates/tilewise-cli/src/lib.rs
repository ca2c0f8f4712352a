//! The `tilewise` command, as a function so that the Python package can ship it too.

mod commands;
mod exit;

use std::ffi::OsString;

use clap::Parser;

use crate::commands::Cli;
use crate::exit::Exit;

/// Runs the command line `arguments`, program name first, and returns the exit status.
pub fn run(arguments: Vec<OsString>) -> u8 {
    let exit = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command.run().unwrap_or_else(|failure| failure.report()),
        Err(usage) => {
            // Nobody is left to tell if the help itself cannot be written.
            let _ = usage.print();
            if usage.use_stderr() { Exit::BadInput } else { Exit::Done }
        }
    };
    exit.status()
}
