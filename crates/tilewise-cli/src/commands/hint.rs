use clap::Args;
use tilewise::api::Request;
use tilewise::api::group::{BOARDS, LIMITS, METRIC, STYLE};
use tilewise::{Hint, HintRecord, Move, SolveError, printable};

use super::solve::count_moves;
use crate::arguments::InputArguments;
use crate::batch::{self, Answer, Format, Output, OutputArguments, Share};
use crate::exit::{Exit, Failure};
use crate::inputs::{Invalid, Job};
use crate::settings::Settings;

const EXAMPLES: &str = "Examples:
  tilewise hint 123.46758
  tilewise hint board.txt --moves labels --time 100ms";

const COLUMNS: &[&str] =
    &["id", "status", "metric", "notation", "move", "tiles", "length", "lower_bound", "reason"];

/// Print the next move, and the moves left
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    inputs: InputArguments,
    #[command(flatten)]
    settings: Settings<{ BOARDS | METRIC | STYLE | LIMITS }>,
    #[command(flatten)]
    format: OutputArguments,
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let inputs = arguments.inputs.open(&arguments.settings)?;
    let format = arguments.format.format(COLUMNS, None);
    let options = arguments.settings.options();
    batch::run(inputs, options, Output::new(format, None), move |job, share| {
        answer(&job, share, &arguments.settings, format)
    })
}

fn answer(job: &Job, share: &Share, request: &Request, format: Format) -> Answer {
    let refuse = |Invalid { reason, report }| {
        let record = HintRecord::refused(&job.id, reason, job.puzzle.as_ref().ok(), request);
        finish(&record, "invalid", share, format, Exit::BadInput, Some(report))
    };
    let puzzle = match &job.puzzle {
        Ok(puzzle) => puzzle,
        Err(invalid) => return refuse(invalid.clone()),
    };
    let hint = match share.solver.hint(puzzle, &share.options) {
        Ok(hint) => hint,
        Err(error @ SolveError::Stopped { bound, .. }) => {
            let mut record = HintRecord::refused(&job.id, "", Some(puzzle), request);
            (record.status, record.lower_bound, record.reason) = ("stopped", Some(bound), None);
            return finish(&record, &error.to_string(), share, format, Exit::Limited, None);
        }
        Err(error) => return refuse(batch::refusal("this hint", error)),
    };
    let record = HintRecord::styled(&job.id, puzzle, hint.as_ref(), &share.options, request.style);
    let (words, exit) = match hint {
        Some(hint) => (describe(&record, &hint), Exit::Done),
        None => (format!("unsolvable: {}", record.reason.as_deref().unwrap_or_default()), Exit::No),
    };
    finish(&record, &words, share, format, exit, None)
}

fn finish(
    record: &HintRecord,
    words: &str,
    share: &Share,
    format: Format,
    exit: Exit,
    error: Option<String>,
) -> Answer {
    let text = format.line(record, || share.text_line(&record.id, words, error.is_some()));
    Answer { text, error, exit, verdict: record.status }
}

fn describe(record: &HintRecord, hint: &Hint) -> String {
    let of_tiles = || Vec::from_iter(hint.next.first().map(|step| step.opposite()));
    let path = hint.slide.as_ref().map_or_else(of_tiles, |slide| slide.path.clone());
    let word = |run: &[Move]| {
        let way = ["up", "down", "left", "right"][run[0] as usize];
        if run.len() > 1 { format!("{way} {}", run.len()) } else { way.into() }
    };
    let way = Vec::from_iter(path.chunk_by(Move::eq).map(word)).join(", ");
    if way.is_empty() {
        return "solved; 0 moves left".into();
    }
    let tiles = record.tiles.as_deref().unwrap_or_default().join(" ");
    let left = count_moves(hint.left.most, record.metric);
    let doubt = match hint.left.exact() {
        Some(_) => String::new(),
        None => format!(", not proved shortest; at least {} are needed", hint.left.least),
    };
    let next = record.next.as_deref().unwrap_or_default();
    format!("{next} (slide {} {way}); {left} left{doubt}", printable(&tiles))
}
