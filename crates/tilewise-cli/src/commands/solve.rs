use std::path::PathBuf;

use clap::Args;
use tilewise::{Demand, Move, Outcome, Puzzle, SolveRecord, Status, printable};

use crate::arguments::{InputArguments, LimitArguments, MoveArguments, PuzzleArguments};
use crate::batch::{self, Answer, Format, Output, OutputArguments, Resume, Share};
use crate::exit::{Exit, Failure};
use crate::inputs::{Invalid, Job};
use crate::pictures::PictureArguments;
use crate::textbook::TextbookArguments;

const EXAMPLES: &str = "Examples:
  tilewise solve 12345678. 123.46758              a start and a goal
  tilewise solve \"4 1 2/5 0 3\" --moves labels     the tiles to move
  tilewise solve 867254301 --all                  every shortest solution
  tilewise solve board.txt --goal snail --time 1s
  tilewise solve boards.csv --output answers.jsonl --resume";

const COLUMNS: &[&str] = &[
    "id",
    "status",
    "width",
    "height",
    "start",
    "goal",
    "metric",
    "notation",
    "moves",
    "length",
    "lower_bound",
    "solutions",
    "complete",
    "nodes",
    "seconds",
    "reason",
    "version",
];

/// Solve a typed board, or every puzzle in files or on standard input
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    inputs: InputArguments,
    /// Go on until the length is proved; there is no time limit unless one is given
    #[arg(long)]
    optimal: bool,
    /// As --optimal, and list every shortest solution
    #[arg(long)]
    all: bool,
    /// The most solutions that --all lists
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..))]
    max_solutions: u32,
    #[command(flatten)]
    puzzle: PuzzleArguments,
    #[command(flatten)]
    moves: MoveArguments,
    #[command(flatten)]
    limits: LimitArguments,
    #[command(flatten)]
    format: OutputArguments,
    /// Write the answers to a file, as JSON Lines or, with --csv or that ending, as CSV
    #[arg(long, short, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// Keep the answers that --output already holds, and go on after them
    #[arg(long, requires = "output", help_heading = "Output")]
    resume: bool,
    #[command(flatten)]
    textbook: TextbookArguments,
    #[command(flatten)]
    pictures: PictureArguments,
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let inputs = arguments.inputs.open(&arguments.puzzle)?;
    let mut options = arguments.limits.options(arguments.moves.metric);
    options.max_solutions = arguments.max_solutions as usize;
    options.demand = match (arguments.all, arguments.optimal) {
        (true, _) => Demand::All,
        (false, true) => Demand::Optimal,
        (false, false) => Demand::Best,
    };
    arguments.textbook.choose(&mut options);
    let format = arguments.format.format(COLUMNS, arguments.output.as_deref());
    let mut output = Output::new(format, arguments.output.clone());
    if arguments.resume {
        let MoveArguments { metric, notation, .. } = arguments.moves;
        output = output.resuming(Resume { metric, notation, demand: options.demand });
    }
    let (pictures, moves) = (arguments.pictures.clone(), arguments.moves);
    pictures.check_count(&inputs)?;
    let exit = batch::run(inputs, options, output, move |job, share| arguments.answer(job, share, format))?;
    pictures.draw_kept(moves).map(|()| exit)
}

impl Arguments {
    fn answer(&self, job: Job, share: &Share, format: Format) -> Answer {
        let refuse = |invalid: Invalid, puzzle: Option<&Puzzle>| {
            let mut record =
                SolveRecord::invalid(&job.id, &invalid.reason, self.moves.metric, self.moves.notation);
            record.start = puzzle.map(|puzzle| puzzle.start().to_string());
            record.goal = puzzle.map(|puzzle| puzzle.goal().to_string());
            let text =
                format.line(&record, || if share.is_batch { batch_line(&record) } else { String::new() });
            Answer { text, error: Some(invalid.report), exit: Exit::BadInput, verdict: record.status }
        };
        let puzzle = match &job.puzzle {
            Ok(puzzle) => puzzle,
            Err(invalid) => return refuse(invalid.clone(), None),
        };
        let outcome = match self.textbook.solve(&job.id, puzzle, share) {
            Ok(outcome) => outcome,
            Err(invalid) => return refuse(invalid, Some(puzzle)),
        };
        self.pictures.keep(puzzle, &outcome);
        let record = self.record(job.id, puzzle, &outcome);
        let text =
            format.line(&record, || if share.is_batch { batch_line(&record) } else { report(&record) });
        Answer { text, error: None, exit: exit(&outcome, share.options.demand), verdict: record.status }
    }

    fn record(&self, id: String, puzzle: &Puzzle, outcome: &Outcome) -> SolveRecord {
        let mut record = SolveRecord::new(id, puzzle, outcome, self.moves.metric, self.moves.notation);
        if self.moves.compact {
            let write = |moves: &Vec<Move>| self.moves.write(moves, puzzle.start());
            record.moves = outcome.moves.as_ref().map(write);
            record.solutions =
                outcome.solutions.as_ref().map(|solutions| solutions.iter().map(write).collect());
        }
        record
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

/// `1 move`, `3 moves` or `3 multi-tile moves`.
pub fn count_moves(length: usize, metric: &str) -> String {
    format!(
        "{length} {}move{}",
        if metric == "mtm" { "multi-tile " } else { "" },
        if length == 1 { "" } else { "s" }
    )
}

fn headline(record: &SolveRecord) -> String {
    let bound = record.lower_bound.unwrap_or(0);
    let headline = match (record.status, record.length.map(|length| count_moves(length, record.metric))) {
        ("optimal", Some(moves)) => format!("{moves}, the shortest"),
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
    solutions(record).fold(headline(record) + "\n", |text, moves| text + moves + "\n")
}

fn batch_line(record: &SolveRecord) -> String {
    let start = format!("{}\t{}", printable(&record.id), headline(record));
    solutions(record).fold(start, |text, moves| text + "\t" + moves) + "\n"
}
