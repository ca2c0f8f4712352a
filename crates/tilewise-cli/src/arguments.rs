//! Options that mean the same in every command that has them.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::time::Duration;

use bytesize::ByteSize;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilewise::{Board, Goal, Metric, Move, Notation, Options, Problem, ReadOptions, Size};

use crate::exit::Failure;
use crate::inputs::{Inputs, describe, looks_like_a_file};

/// Where the puzzles come from.
#[derive(Args)]
pub struct InputArguments {
    /// START [GOAL], or files of puzzles; - or nothing reads standard input
    #[arg(value_name = "START [GOAL] | FILE")]
    inputs: Vec<OsString>,
    /// A start that is never taken for a file's name
    #[arg(long, value_name = "TEXT")]
    board: Option<String>,
    /// Take a file's boards two at a time, as start and goal
    #[arg(long, conflicts_with = "goal")]
    pairs: bool,
}

impl InputArguments {
    pub fn open(&self, puzzle: &PuzzleArguments) -> Result<Inputs, Failure> {
        let mut reading = puzzle.read_options()?;
        reading.pairs = self.pairs;
        Inputs::new(&self.inputs, self.board.as_deref(), reading)
    }
}

/// How boards are read.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Boards")]
pub struct PuzzleArguments {
    /// last (tiles in order, then the blank; the default), first, snail, a board, or a file with one;
    /// in a board, ? is any tile
    #[arg(long, value_name = "GOAL")]
    pub goal: Option<String>,
    /// Columns x rows, for boards written as a flat list that is not square
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// The label that stands for the blank
    #[arg(long, value_name = "LABEL", allow_negative_numbers = true)]
    pub blank: Option<String>,
    /// With a named goal, accept numbers that repeat or skip
    #[arg(long)]
    pub any_labels: bool,
}

impl PuzzleArguments {
    pub fn read_options(&self) -> Result<ReadOptions, Failure> {
        let mut options = ReadOptions::new();
        (options.size, options.any_labels) = (self.size, self.any_labels);
        options.blank.clone_from(&self.blank);
        let Some(goal) = &self.goal else { return Ok(options) };
        let is_named = goal.parse::<Goal>().is_ok_and(|goal| goal.name().is_some());
        if !is_named && Path::new(goal).exists() {
            let file = File::open(goal).map_err(|error| Failure::new(format!("--goal {goal}: {error}")))?;
            return options.with_goal_file(file).map_err(|error| Failure::new(describe(Some(goal), &error)));
        }
        if !is_named && looks_like_a_file(goal) {
            return Err(Failure::new(format!("--goal {}: there is no such file", tilewise::printable(goal))));
        }
        options.goal = Some(goal.clone());
        // Other faults may depend on the start, and are reported with it.
        match options.read_goal() {
            Err(error)
                if matches!(error.problem, Problem::Empty | Problem::Wall | Problem::Ragged { .. }) =>
            {
                Err(Failure::new(describe(None, &error)))
            }
            _ => Ok(options),
        }
    }
}

/// How moves are counted and written.
#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Moves")]
pub struct MoveArguments {
    /// stm counts every tile moved; mtm counts a run in one direction once
    #[arg(long, default_value = "stm", ignore_case = true, value_parser = metric_parser())]
    pub metric: Metric,
    /// U D L R as the blank goes, or as the tile goes, or the labels of the tiles moved
    #[arg(long = "moves", value_name = "NOTATION", default_value = "blank", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["blank", "tile", "labels"]).try_map(|name| name.parse::<Notation>()))]
    pub notation: Notation,
    /// Print runs with counts: R2U for RRU
    #[arg(long)]
    pub compact: bool,
}

impl MoveArguments {
    pub fn write(self, moves: &[Move], start: &Board) -> String {
        if self.compact {
            self.notation.write_compact(moves, start)
        } else {
            self.notation.write(moves, start)
        }
    }
}

/// What a search may use.
#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "Limits")]
pub struct LimitArguments {
    /// The time for each puzzle, such as 100ms or 2m [default: 30s up to 16 cells, 3s above]
    #[arg(long, value_parser = parse_time)]
    pub time: Option<Duration>,
    /// A limit on boards generated, in place of time; with --threads 1 the answer is repeatable
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub nodes: Option<u64>,
    /// A cap on the process's memory, tables included, such as 2G [default: a quarter of what is available]
    #[arg(long, value_name = "BYTES", value_parser = parse_memory)]
    pub memory: Option<u64>,
    /// A cap on threads [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl LimitArguments {
    pub fn options(self, metric: Metric) -> Options {
        let mut options = Options::new();
        (options.metric, options.time, options.nodes, options.memory) =
            (metric, self.time, self.nodes, self.memory);
        options.threads = self.threads.map(usize::from);
        options
    }
}

pub fn metric_parser() -> impl TypedValueParser<Value = Metric> {
    PossibleValuesParser::new(["stm", "mtm"]).try_map(|name| name.parse())
}

/// Reads `100ms`, `2m` or `1.5s`; a bare number is seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let seconds = text.parse::<f64>().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = seconds.or_else(|| humantime::parse_duration(text).ok());
    time.ok_or_else(|| "write a time such as 100ms, 30s or 2m".into())
}

/// Reads `500M`, `2G` or `2GiB`.
pub fn parse_memory(text: &str) -> Result<u64, String> {
    text.parse::<ByteSize>().map(|size| size.0).map_err(|_| "write an amount such as 500M or 2G".into())
}

/// Reads `1000000`, `1_000_000` or `1e6`.
fn parse_count(text: &str) -> Result<u64, String> {
    let text = text.replace(['_', ','], "");
    let whole = || text.parse::<f64>().ok().filter(|count| *count >= 0.0 && count.fract() == 0.0);
    text.parse()
        .ok()
        .or_else(|| whole().map(|count| count as u64))
        .ok_or_else(|| "write a whole number".into())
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
