use clap::Args;
use tilewise::{Hint, HintRecord, Move, Puzzle, printable};

use super::solve::count_moves;
use crate::arguments::{InputArguments, LimitArguments, MoveArguments, PuzzleArguments};
use crate::batch::{self, Answer, Format, Output, OutputArguments, Share};
use crate::exit::{Exit, Failure};
use crate::inputs::{Invalid, Job};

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
    puzzle: PuzzleArguments,
    #[command(flatten)]
    moves: MoveArguments,
    #[command(flatten)]
    limits: LimitArguments,
    #[command(flatten)]
    format: OutputArguments,
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let inputs = arguments.inputs.open(&arguments.puzzle)?;
    let (moves, format) = (arguments.moves, arguments.format.format(COLUMNS, None));
    let options = arguments.limits.options(moves.metric);
    batch::run(inputs, options, Output::new(format, None), move |job, share| {
        answer(&job, share, moves, format)
    })
}

fn answer(job: &Job, share: &Share, moves: MoveArguments, format: Format) -> Answer {
    let hinted = job.puzzle.as_ref().map_err(Invalid::clone).and_then(|puzzle| {
        let hint =
            share.solver.hint(puzzle, &share.options).map_err(|error| Invalid::plain(error.to_string()))?;
        Ok((puzzle, hint))
    });
    let (record, words, exit, error) = match hinted {
        Ok((puzzle, hint)) => {
            let mut record = HintRecord::new(&job.id, puzzle, hint.as_ref(), moves.metric, moves.notation);
            let Some(hint) = hint else {
                let words = format!("unsolvable: {}", record.reason.as_deref().unwrap_or_default());
                return finish(&record, &words, share, format, Exit::No, None);
            };
            record.next = record.next.map(|_| moves.write(&hint.next, puzzle.start()));
            let words = describe(&record, &hint, puzzle, moves);
            (record, words, Exit::Done, None)
        }
        Err(Invalid { reason, report }) => {
            let record = HintRecord::invalid(&job.id, reason, moves.metric, moves.notation);
            (record, "invalid".into(), Exit::BadInput, Some(report))
        }
    };
    finish(&record, &words, share, format, exit, error)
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

fn describe(record: &HintRecord, hint: &Hint, puzzle: &Puzzle, moves: MoveArguments) -> String {
    let Some(&step) = hint.next.first() else { return "solved; 0 moves left".into() };
    let way = match step {
        Move::Up => "down",
        Move::Down => "up",
        Move::Left => "right",
        Move::Right => "left",
    };
    let tiles = record.tiles.as_deref().unwrap_or_default().join(" ");
    let left = count_moves(hint.left.most, record.metric);
    let doubt = match hint.left.exact() {
        Some(_) => String::new(),
        None => format!(", not proved shortest; at least {} are needed", hint.left.least),
    };
    let next = moves.write(&hint.next, puzzle.start());
    format!("{next} (slide {} {way}); {left} left{doubt}", printable(&tiles))
}
