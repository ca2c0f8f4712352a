use clap::Args;
use serde::Serialize;
use tilewise::api::group::{BOARDS, MACHINE, STYLE};
use tilewise::{Goal, Puzzle};

use crate::arguments::InputArguments;
use crate::batch::{self, Answer, Format, Output, OutputArguments, Share};
use crate::exit::{Exit, Failure};
use crate::inputs::Job;
use crate::settings::Settings;

const EXAMPLES: &str = "Examples:
  tilewise read pasted.txt
  tilewise read shot.png --json
  tilewise read boards.csv --json | tilewise solve";

const COLUMNS: &[&str] = &["id", "width", "height", "start", "goal", "reason", "rules"];

/// Print each puzzle as it is understood, without solving it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    inputs: InputArguments,
    #[command(flatten)]
    settings: Settings<{ BOARDS | STYLE | MACHINE }>,
    #[command(flatten)]
    format: OutputArguments,
}

#[derive(Serialize)]
struct Record<'a> {
    id: &'a str,
    width: Option<usize>,
    height: Option<usize>,
    start: Option<String>,
    goal: Option<String>,
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<&'static str>,
    /// For a picture: the cells that may be misread, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    doubtful: Option<Vec<usize>>,
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let columns = &COLUMNS[..COLUMNS.len() - usize::from(!arguments.settings.reading.has_pieces())];
    let (inputs, format) =
        (arguments.inputs.open(&arguments.settings)?, arguments.format.format(columns, None));
    batch::run(inputs, arguments.settings.options(), Output::new(format, None), move |job, share| {
        answer(&job, share, format)
    })
}

fn answer(job: &Job, share: &Share, format: Format) -> Answer {
    let puzzle = job.sighting.as_ref().map(|sighting| &sighting.puzzle).or(job.puzzle.as_ref().ok());
    let invalid = job.puzzle.as_ref().err().filter(|_| puzzle.is_none());
    if let (Err(doubt), Some(_)) = (&job.puzzle, puzzle) {
        crate::progress::say(&format!("warning: {}", doubt.report));
    }
    let record = Record {
        id: &job.id,
        width: puzzle.map(|puzzle| puzzle.size().width()),
        height: puzzle.map(|puzzle| puzzle.size().height()),
        start: puzzle.map(|puzzle| puzzle.start().to_string()),
        goal: puzzle.map(|puzzle| puzzle.goal().to_string()),
        reason: invalid.map(|invalid| &*invalid.reason),
        rules: puzzle.and_then(|puzzle| Some(puzzle.start().rules()?.name())),
        doubtful: job
            .sighting
            .as_ref()
            .map(|sighting| sighting.doubtful.iter().map(|cell| cell + 1).collect()),
    };
    let text = format.line(&record, || {
        share.text_line(&job.id, &puzzle.map_or("invalid".into(), words), invalid.is_some())
    });
    let (exit, verdict) = if invalid.is_some() { (Exit::BadInput, "invalid") } else { (Exit::Done, "read") };
    Answer { text, error: invalid.map(|invalid| invalid.report.clone()), exit, verdict }
}

/// The start, and the goal unless it is the usual one.
fn words(puzzle: &Puzzle) -> String {
    let is_usual = Goal::Last.for_board(puzzle.start()).as_ref() == Ok(puzzle.goal());
    if is_usual { puzzle.start().to_string() } else { format!("{} -> {}", puzzle.start(), puzzle.goal()) }
}
