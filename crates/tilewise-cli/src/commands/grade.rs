use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use tilewise::Notation;
use tilewise::api::group::{BOARDS, LIMITS, METRIC};

use crate::batch::{Format, OutputArguments};
use crate::exit::{Exit, Failure};
use crate::grade::{self, Assignment, Grader};
use crate::overwriting::{self, Place};
use crate::progress::say;
use crate::settings::Settings;

const EXAMPLES: &str = "Examples:
  tilewise grade form.csv                             each row has a student, a board and an answer
  tilewise grade form.csv --puzzles puzzles.csv       or a puzzle's id, or a column for each puzzle
  tilewise grade homework/ --puzzles puzzles.csv -o marks.csv        a file a student";

const COLUMNS: &[&str] =
    &["student", "id", "verdict", "length", "shortest", "notation", "failed_at", "slip", "reason"];

/// Grade a class's answers, however they are written
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("json", |json| json.help("Print a JSON object for each answer, in place of the table")))]
pub struct Arguments {
    /// Tables of answers, a file for each student, or folders of either
    #[arg(required = true)]
    answers: Vec<PathBuf>,
    /// The puzzles that were set, in any form that solve reads
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,
    /// Whether directions name the way of the blank or of the tile [default: worked out for each student]
    #[arg(long, value_name = "WHOSE", value_parser = ["blank", "tile"], help_heading = "Moves")]
    moves: Option<String>,
    #[command(flatten)]
    settings: Settings<{ BOARDS | METRIC | LIMITS }>,
    #[command(flatten)]
    format: OutputArguments,
    /// Write the marks to this file
    #[arg(long, short, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let mut assignment = Assignment::read(arguments.puzzles.as_deref(), arguments.settings.read_options()?)?;
    let mut files = grade::files(&arguments.answers)?;
    // A folder of answers may hold the puzzles too, and the marks of the last run.
    let is = |own: &Option<PathBuf>, path: &PathBuf| {
        own.iter().any(|own| same_file::is_same_file(own, path).unwrap_or(false))
    };
    let has_marks =
        |path: &PathBuf| grade::read_text(path, None).is_ok_and(|text| text.starts_with(&COLUMNS.join(",")));
    let is_ours =
        |path: &PathBuf| is(&arguments.puzzles, path) || is(&arguments.output, path) && has_marks(path);
    files.retain(|file| arguments.answers.contains(&file.path) || !is_ours(&file.path));
    let written = [("the output", arguments.output.as_deref().map_or(Place::Stdout, Place::Path))];
    let read = files.iter().map(|file| &file.path).chain(&arguments.puzzles);
    overwriting::refuse(&written, read.map(|path| ("an input", Place::Path(path))))?;

    let submissions = grade::submissions(&files, &mut assignment)?;
    let convention = arguments.moves.as_deref().map(str::parse::<Notation>).transpose()?;
    let marks = Grader::new(&assignment, arguments.settings.options(), convention).marks(&submissions)?;
    let format = match arguments.format.json {
        true => Format::Json,
        false => Format::Csv { columns: COLUMNS, has_mark: arguments.format.excel },
    };
    let text = marks.iter().fold(format.header(), |text, mark| text + &format.line(mark, String::new));
    match &arguments.output {
        Some(path) => std::fs::write(path, text).map_err(|error| grade::failure(path, error))?,
        None => std::io::stdout().write_all(text.as_bytes())?,
    }
    if arguments.output.is_some() {
        let count =
            |verdict| format!("{} {verdict}", marks.iter().filter(|mark| mark.verdict == verdict).count());
        say(&["shortest", "longer", "wrong", "unreadable", "missing"].map(count).join(", "));
    }
    Ok(Exit::Done)
}
