use clap::Args;
use serde::Serialize;
use tilewise::api::group::{BOARDS, LIMITS, METRIC};
use tilewise::{Heuristic, Obstacle, Puzzle};

use crate::arguments::InputArguments;
use crate::batch::{self, Answer, Format, Output, OutputArguments, Share};
use crate::exit::{Exit, Failure};
use crate::inputs::Job;
use crate::progress::say;
use crate::settings::Settings;
use crate::textbook::{describe_limit, heuristic_parser};

const EXAMPLES: &str = "Examples:
  tilewise bound 867254301
  tilewise bound boards.txt --heuristic manhattan,linear-conflict --csv";

const COLUMNS: &[&str] = &[
    "id",
    "status",
    "metric",
    "hamming",
    "manhattan",
    "linear_conflict",
    "walking_distance",
    "pattern_database",
    "lower_bound",
    "reason",
];

/// Print each heuristic's value, without searching
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    inputs: InputArguments,
    /// Only these heuristics
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = heuristic_parser())]
    heuristic: Vec<Heuristic>,
    #[command(flatten)]
    settings: Settings<{ BOARDS | METRIC | LIMITS }>,
    #[command(flatten)]
    format: OutputArguments,
}

#[derive(Default, Serialize)]
struct Record {
    id: String,
    /// `solvable`, `unsolvable` or `invalid`; `unknown` for pieces, where only a search can tell.
    status: &'static str,
    metric: &'static str,
    hamming: Option<usize>,
    manhattan: Option<usize>,
    linear_conflict: Option<usize>,
    walking_distance: Option<usize>,
    pattern_database: Option<usize>,
    /// The greatest of them, for a solvable puzzle.
    lower_bound: Option<usize>,
    reason: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let inputs = arguments.inputs.open(&arguments.settings)?;
    let format = arguments.format.format(COLUMNS, None);
    let options = arguments.settings.options();
    let chosen = if arguments.heuristic.is_empty() { Heuristic::ALL.to_vec() } else { arguments.heuristic };
    batch::run(inputs, options, Output::new(format, None), move |job, share| {
        answer(job, &chosen, share, format)
    })
}

fn answer(job: Job, chosen: &[Heuristic], share: &Share, format: Format) -> Answer {
    let rules = job.puzzle.as_ref().ok().and_then(|puzzle| puzzle.start().rules());
    let record = Record { id: job.id, metric: share.options.metric_name(rules), ..Record::default() };
    let metric = rules.map(|rules| share.options.metric_under(rules)).transpose();
    let puzzle = match metric.map_err(|error| batch::refusal("", error)).and(job.puzzle) {
        Ok(puzzle) => puzzle,
        Err(invalid) => {
            let record = Record { status: "invalid", reason: Some(invalid.reason), ..record };
            let text = format.line(&record, || share.text_line(&record.id, record.status, true));
            return Answer {
                text,
                error: Some(invalid.report),
                exit: Exit::BadInput,
                verdict: record.status,
            };
        }
    };
    let unsolvable = puzzle.why_unsolvable();
    // A board of the wrong parity still has values, which a student's program should match.
    let lacks_tiles =
        unsolvable.as_ref().is_some_and(|why| matches!(why.obstacle, Obstacle::DifferentTiles { .. }));
    let applies = |heuristic: &Heuristic| {
        rules.is_none() || unsolvable.is_none() && Heuristic::ALL[..2].contains(heuristic)
    };
    let chosen =
        &Vec::from_iter(chosen.iter().copied().filter(|heuristic| !lacks_tiles && applies(heuristic)));
    let values = measure(&puzzle, chosen, share);
    let value = |wanted| values.iter().find(|&&(heuristic, _)| heuristic == wanted).map(|&(_, value)| value);
    let record = Record {
        status: if unsolvable.is_some() { "unsolvable" } else { rules.map_or("solvable", |_| "unknown") },
        hamming: value(Heuristic::Hamming),
        manhattan: value(Heuristic::Manhattan),
        linear_conflict: value(Heuristic::LinearConflict),
        walking_distance: value(Heuristic::WalkingDistance),
        pattern_database: value(Heuristic::PatternDatabase),
        lower_bound: values.iter().map(|&(_, value)| value).max().filter(|_| unsolvable.is_none()),
        reason: unsolvable.map(|why| why.to_string()),
        ..record
    };
    let text = format.line(&record, || {
        let (pad, separator) = if share.is_batch { (0, "\t") } else { (17, "\n") };
        let values = values.iter().map(|(heuristic, value)| format!("{:pad$} {value}", heuristic.name()));
        let parts: Vec<_> =
            values.chain(record.reason.iter().map(|why| format!("unsolvable: {why}"))).collect();
        share.text_line(&record.id, &parts.join(separator), false)
    });
    let exit = match record.reason {
        _ if values.len() < chosen.len() => Exit::Limited,
        Some(_) => Exit::No,
        None => Exit::Done,
    };
    Answer { text, error: None, exit, verdict: record.status }
}

/// The values of those heuristics whose tables the limits allow.
fn measure(puzzle: &Puzzle, chosen: &[Heuristic], share: &Share) -> Vec<(Heuristic, usize)> {
    let value = |&heuristic: &Heuristic| {
        let value = share.solver.bound(puzzle, heuristic, &share.options);
        let note =
            |&limit: &_| say(&format!("note: no value of {}: {}", heuristic.name(), describe_limit(limit)));
        Some((heuristic, value.inspect_err(note).ok()?))
    };
    chosen.iter().filter_map(value).collect()
}
