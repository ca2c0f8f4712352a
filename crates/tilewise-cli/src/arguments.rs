//! The arguments that give puzzles.

use std::ffi::OsString;

use clap::Args;

use tilewise::Cell;
use tilewise::api::group;

use crate::exit::Failure;
use crate::inputs::Inputs;
use crate::settings::Settings;

/// A start that is given by an option.
#[derive(Args)]
pub struct StartArguments {
    /// A start that is never taken for a file's name
    #[arg(long, value_name = "TEXT")]
    board: Option<String>,
    /// A start as the moves that make it of the goal; give --size too
    #[arg(long, value_name = "MOVES", conflicts_with = "board")]
    scramble: Option<String>,
}

impl StartArguments {
    pub fn is_given(&self) -> bool {
        self.board.is_some() || self.scramble.is_some()
    }

    pub fn text<const GROUPS: u32>(&self, settings: &Settings<GROUPS>) -> Result<Option<String>, Failure> {
        let Some(moves) = &self.scramble else { return Ok(self.board.clone()) };
        let board = settings.scrambled(moves)?;
        let word = |cell: &Cell| {
            cell.label().map_or_else(|| settings.reading.blank.clone(), |label| Some(label.to_string()))
        };
        // With --blank, the start must show that mark too.
        let words: Option<Vec<String>> = board.cells().iter().map(word).collect();
        Ok(Some(
            words.map_or_else(|| board.to_string(), |words| format!("{}: {}", board.size(), words.join(" "))),
        ))
    }
}

/// Where the puzzles come from.
#[derive(Args)]
#[command(mut_arg("pairs", |pairs| pairs.conflicts_with("goal")))]
pub struct InputArguments {
    /// START [GOAL], or files of puzzles; - or nothing reads standard input
    #[arg(value_name = "START [GOAL] | FILE")]
    inputs: Vec<OsString>,
    #[command(flatten)]
    start: StartArguments,
    #[command(flatten)]
    file: Settings<{ group::FILE }>,
}

impl InputArguments {
    pub fn open<const GROUPS: u32>(&self, settings: &Settings<GROUPS>) -> Result<Inputs, Failure> {
        let mut reading = settings.read_options()?;
        reading.pairs = self.file.reading.pairs;
        Inputs::new(&self.inputs, self.start.text(settings)?.as_deref(), reading)
    }
}

/// Keeps a board that starts with the blank `-1` from being taken for an option.
pub fn shield_boards(arguments: &mut [OsString]) {
    for argument in arguments.iter_mut().take_while(|argument| *argument != "--") {
        let rest = argument.to_str().and_then(|text| text.strip_prefix("-1"));
        if let Some(rest) = rest.filter(|rest| rest.starts_with([' ', ',', '/', '\t', '\n'])) {
            *argument = format!(" -1{rest}").into();
        }
    }
}
