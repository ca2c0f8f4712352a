//! The `tilewise` command, as a function so that the Python package can ship it too.

mod allocator;
mod arguments;
mod batch;
mod commands;
mod exit;
mod grade;
mod inputs;
mod judges;
mod overwriting;
mod pictures;
mod progress;
mod review;
mod settings;
mod store;
mod stress;
mod textbook;
mod values;

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use clap::Parser;

use crate::commands::Cli;
#[doc(hidden)]
pub use crate::exit::wording;
use crate::exit::{Exit, Failure};
use crate::judges::catalogue;
#[doc(hidden)]
pub use crate::values::{parse_memory, parse_time};

/// Runs the command line `arguments`, program name first, and returns the exit status.
pub fn run(mut arguments: Vec<OsString>) -> u8 {
    exit::survive_file_size_limit();
    // Setting up the parser of arguments takes longer than a judge's whole answer, so those go round it.
    let result = match arguments.get(1..).unwrap_or_default() {
        [] if io::stdin().is_terminal() => {
            arguments.push("--help".into());
            parse_and_run(arguments)
        }
        [] => judges::answer(&catalogue::PREV19),
        [command, name] if command == "judge" => match name.to_str().and_then(catalogue::find) {
            Some(judge) => judges::answer(judge),
            None => match name.to_str().and_then(judges::blocks::find) {
                Some(judge) => judge.answer_input(),
                None => parse_and_run(arguments),
            },
        },
        _ => parse_and_run(arguments),
    };
    result.unwrap_or_else(|failure| failure.report()).status()
}

// Inlined, its large frame would cost the judges page faults.
#[inline(never)]
fn parse_and_run(mut arguments: Vec<OsString>) -> Result<Exit, Failure> {
    arguments::shield_boards(&mut arguments);
    stress::source::put_options_first(&mut arguments);
    match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command.run(),
        Err(usage) => {
            // Nobody is left to tell if the help itself cannot be written.
            let _ = usage.print();
            Ok(if usage.use_stderr() { Exit::BadInput } else { Exit::Done })
        }
    }
}
