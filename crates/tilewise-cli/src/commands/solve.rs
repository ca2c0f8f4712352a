use std::path::{Path, PathBuf};

use clap::Args;
use tilewise::api::Request;
use tilewise::api::group::{
    BATCH, BOARDS, LIMITS, LISTING, METHOD, METRIC, ORDER, PROOF, SAVING, STYLE, TEXTBOOK,
};
use tilewise::{Checkpoint, Demand, Goal, Outcome, Puzzle, SolveRecord, StageRecord, Status, printable};

use crate::arguments::InputArguments;
use crate::batch::{self, Answer, Format, Output, OutputArguments, Resume, Searched, Share};
use crate::exit::{Exit, Failure};
use crate::inputs::Invalid;
use crate::overwriting::{self, Place};
use crate::pictures::PictureArguments;
use crate::settings::Settings;
use crate::textbook::{Trace, fills_memory};

const EXAMPLES: &str = "Examples:
  tilewise solve 12345678. 123.46758              a start and a goal
  tilewise solve \"4 1 2/5 0 3\" --moves labels     the tiles to move
  tilewise solve 867254301 --all                  every shortest solution
  tilewise solve board.txt --goal snail --time 1s
  tilewise solve board.txt --method rows          in stages, as people solve
  tilewise solve BAAC/BAAC/DFFE/DGHE/I..J --rules klotski
  tilewise solve boards.csv --output answers.jsonl --resume";

macro_rules! fields {
    ($($name:ident)*) => {
        const COLUMNS: &[&str] = &[$(stringify!($name)),*];
        const PIECE_COLUMNS: &[&str] = &[$(stringify!($name),)* "rules"];

        /// What serde makes of the `record` of tiles, without searching each of its keys for something to escape.
        fn write_json(record: &SolveRecord, bytes: &mut Vec<u8>) -> serde_json::Result<()> {
            $(
                bytes.extend_from_slice(concat!(",\"", stringify!($name), "\":").as_bytes());
                serde_json::to_writer(&mut *bytes, &record.$name)?;
            )*
            bytes[0] = b'{';
            bytes.push(b'}');
            Ok(())
        }
    };
}

fields!(id status width height start goal metric notation moves length lower_bound solutions complete nodes
    seconds reason version);

/// Solve a typed board, or every puzzle in files or on standard input
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("all", |all| all.conflicts_with_all(["algorithm", "heuristic", "weight", "order", "tree"])))]
#[command(mut_arg("checkpoint", |file| file.conflicts_with_all(["algorithm", "heuristic", "weight", "order", "tree"])))]
#[command(mut_arg("method", |method| method.conflicts_with_all(["algorithm", "heuristic", "weight", "order", "tree", "optimal", "all", "checkpoint"])))]
#[command(mut_arg("total_time", |time| time.conflicts_with("trace")))]
pub struct Arguments {
    #[command(flatten)]
    inputs: InputArguments,
    #[command(flatten)]
    settings: Settings<
        { BATCH | BOARDS | METRIC | STYLE | LIMITS | PROOF | SAVING | LISTING | TEXTBOOK | ORDER | METHOD },
    >,
    #[command(flatten)]
    format: OutputArguments,
    /// Write the answers to a file, as JSON Lines or, with --csv or that ending, as CSV
    #[arg(long, short, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// Keep the answers that --output already holds, and go on after them
    #[arg(long, requires = "output", help_heading = "Output")]
    resume: bool,
    #[command(flatten)]
    trace: Trace,
    #[command(flatten)]
    pictures: PictureArguments,
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let inputs = arguments.inputs.open(&arguments.settings)?;
    let mut options = arguments.settings.options();
    options.records_tree = arguments.pictures.tree.is_some();
    if fills_memory(&options) {
        options.threads = Some(1);
    }
    let columns = if arguments.settings.reading.has_pieces() { PIECE_COLUMNS } else { COLUMNS };
    let format = arguments.format.format(columns, arguments.output.as_deref());
    options.bytes_a_move = arguments.settings.style.bytes_a_move(matches!(format, Format::Csv { .. }));
    let mut output = Output::new(format, arguments.output.clone());
    let (metric, notation) = (options.metric, arguments.settings.style.notation);
    if arguments.resume {
        output = output.resuming(Resume(Request::clone(&arguments.settings)));
    }
    let pictures = arguments.pictures.clone();
    let is_named = |goal: &str| goal.parse::<Goal>().is_ok_and(|goal| goal.name().is_some());
    let goal = arguments.settings.reading.goal.as_deref().filter(|goal| !is_named(goal)).map(Path::new);
    let goal = goal.filter(|path| path.is_file()).map(|path| ("the goal", Place::Path(path)));
    let checkpoint = options.checkpoint.as_ref().map(|file| ("the checkpoint", Place::Path(file.path())));
    let written = Vec::from_iter([output.role()].into_iter().chain(pictures.roles()).chain(checkpoint));
    overwriting::refuse(&written, overwriting::sources(&inputs).chain(goal))?;
    pictures.check_count(&inputs)?;
    options
        .checkpoint
        .iter()
        .try_for_each(Checkpoint::open)
        .map_err(|reason| Failure::new(printable(&reason)))?;
    let exit = match arguments.settings.total_time {
        Some(total) => batch::run_together(inputs, options, total, output, |job, searched, share| {
            let afford = job.puzzle.iter().try_for_each(|puzzle| pictures.afford(puzzle, share));
            arguments.answer(job.id.clone(), job.puzzle.as_ref().ok(), afford.and(searched), share, format)
        }),
        None => batch::run(inputs, options, output, move |job, share| {
            let searched = job.puzzle.as_ref().map_err(Invalid::clone).and_then(|puzzle| {
                arguments.pictures.afford(puzzle, share)?;
                arguments.trace.solve(&job.id, puzzle, share)
            });
            arguments.answer(job.id, job.puzzle.as_ref().ok(), searched, share, format)
        }),
    }?;
    pictures.draw_kept(metric, notation).map(|()| exit)
}

impl Arguments {
    fn answer(
        &self,
        id: String,
        puzzle: Option<&Puzzle>,
        searched: Searched,
        share: &Share,
        format: Format,
    ) -> Answer {
        let outcome = match searched {
            Ok(outcome) => outcome,
            Err(invalid) => {
                let record = SolveRecord::refused(id, &invalid.reason, puzzle, &self.settings);
                let text =
                    format.line(&record, || if share.is_batch { batch_line(&record) } else { String::new() });
                return Answer {
                    text,
                    error: Some(invalid.report),
                    exit: Exit::BadInput,
                    verdict: record.status,
                };
            }
        };
        let puzzle = puzzle.expect("only a puzzle has an outcome");
        self.pictures.keep(puzzle, &outcome);
        let record = SolveRecord::styled(id, puzzle, &outcome, share.options.metric, self.settings.style);
        let text = match format {
            Format::Json
                if record.pieces.is_none() && record.stages.is_none() && record.expanded.is_none() =>
            {
                batch::json_line_by(|bytes| write_json(&record, bytes))
            }
            _ => format.line(&record, || if share.is_batch { batch_line(&record) } else { report(&record) }),
        };
        Answer { text, error: None, exit: exit(&outcome, share.options.demand), verdict: record.status }
    }
}

fn exit(outcome: &Outcome, demand: Demand) -> Exit {
    match (outcome.status, demand) {
        (Status::Unsolvable, _) => Exit::No,
        (Status::Optimal, Demand::All) if outcome.complete != Some(true) => Exit::Limited,
        (Status::Optimal, _) | (Status::Solved, Demand::Best) => Exit::Done,
        _ => Exit::Limited,
    }
}

/// `1 move`, `3 multi-tile moves` or `90 slides`.
pub fn count_moves(length: usize, metric: &str) -> String {
    let noun = match metric {
        "mtm" => "multi-tile move",
        "step" | "slide" => metric,
        "piece" => "piece move",
        _ => "move",
    };
    format!("{length} {noun}{}", if length == 1 { "" } else { "s" })
}

fn headline(record: &SolveRecord) -> String {
    let bound = record.lower_bound.unwrap_or(0);
    let headline = match (record.status, record.length.map(|length| count_moves(length, record.metric))) {
        ("optimal", Some(moves)) => format!("{moves}, the shortest"),
        (_, Some(moves)) if record.stages.is_some() => {
            format!("{moves} in stages; the shortest takes at least {bound}")
        }
        (_, Some(moves)) => format!("{moves}, not proved shortest; at least {bound} are needed"),
        ("stopped", _) => format!("stopped with no solution; at least {bound} moves are needed"),
        ("unsolvable", _) => format!("unsolvable: {}", record.reason.as_deref().unwrap_or_default()),
        (status, _) => status.into(),
    };
    match (record.solutions.as_ref().map(Vec::len), record.complete) {
        (Some(1), Some(true)) => format!("{headline}; the only such solution"),
        (Some(count), Some(true)) => format!("{headline}; all {count} such solutions"),
        (Some(count), _) => format!("{headline}; {count} of its solutions, and there may be more"),
        (None, _) => headline,
    }
}

fn solutions(record: &SolveRecord) -> impl Iterator<Item = &String> {
    let listed = record.solutions.as_deref().filter(|solutions| !solutions.is_empty());
    listed.unwrap_or(record.moves.as_slice()).iter().filter(|moves| !moves.is_empty())
}

fn report(record: &SolveRecord) -> String {
    if let Some(stages) = &record.stages {
        let width = stages.iter().map(|stage| stage.name.len()).max().unwrap_or(0);
        let line = |stage: &StageRecord| {
            format!("{:<width$} {:>4}  {}", stage.name, stage.length, stage.moves).trim_end().to_owned()
                + "\n"
        };
        return stages.iter().map(line).fold(headline(record) + "\n", |text, line| text + &line);
    }
    solutions(record).fold(headline(record) + "\n", |text, moves| text + moves + "\n")
}

fn batch_line(record: &SolveRecord) -> String {
    let start = format!("{}\t{}", printable(&record.id), headline(record));
    solutions(record).fold(start, |text, moves| text + "\t" + moves) + "\n"
}

#[cfg(test)]
mod tests {
    use tilewise::{Metric, Notation, ReadOptions, Solver};

    use super::*;

    #[test]
    fn the_json_is_that_of_serde() {
        let mut options = tilewise::Options::new();
        options.demand = Demand::All;
        for board in ["123/405/678", "21/30"] {
            let puzzle = ReadOptions::new().puzzle(board, None).unwrap();
            let outcome = Solver::new().solve(&puzzle, &options).unwrap();
            let record =
                SolveRecord::new("\"\u{9b}é", &puzzle, &outcome, Metric::SingleTile, Notation::Blank);
            assert_eq!(batch::json_line_by(|bytes| write_json(&record, bytes)), batch::json_line(&record));
        }
    }
}
