use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::HumanCount;
use serde::Serialize;
use tilewise::api::group::{BOARDS, LIMITS, METRIC, ORDER};
use tilewise::{Algorithm, Heuristic, Options, Outcome, Puzzle, SolveError, Solver};

use crate::arguments::InputArguments;
use crate::batch::{Format, OutputArguments};
use crate::exit::{Exit, Failure};
use crate::overwriting::{self, Place};
use crate::pictures::tree;
use crate::progress::{Watch, cancel_on_interrupt};
use crate::settings::Settings;
use crate::textbook::{algorithm_parser, describe_limit, heuristic_parser, parse_weight};

const EXAMPLES: &str = "Examples:
  tilewise compare 12345678. 8672543.1
  tilewise compare board.txt --algorithm astar,idastar --time 30s --memory 2G
  tilewise compare board.txt --algorithm weighted-astar --weight 1.5 --csv";

const INPUTS: &str = "START [GOAL], or a file with one puzzle; - or nothing reads standard input";

const COLUMNS: &[&str] = &[
    "algorithm",
    "heuristic",
    "weight",
    "status",
    "length",
    "shortest",
    "lower_bound",
    "nodes",
    "peak_states",
    "seconds",
    "table_seconds",
    "limit",
    "reason",
    "expanded",
];

const DEFAULT_TIME: Duration = Duration::from_secs(3);

/// Run the textbook algorithms side by side on one puzzle
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("inputs", |inputs| inputs.help(INPUTS)))]
#[command(mut_arg("time", |time| time.help("The time for each algorithm, such as 100ms or 2m [default: 3s]")))]
pub struct Arguments {
    #[command(flatten)]
    inputs: InputArguments,
    /// Only these algorithms, before the tuned engine
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = algorithm_parser())]
    algorithm: Vec<Algorithm>,
    /// These heuristics [default: all for astar and idastar, else manhattan]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = heuristic_parser())]
    heuristic: Vec<Heuristic>,
    /// The weight of weighted-astar
    #[arg(long, value_name = "W", value_parser = parse_weight, default_value_t = 2.0)]
    weight: f64,
    /// Write the search tree as .svg or .dot; give one algorithm, and one heuristic if it uses any
    #[arg(long, value_name = "FILE", value_parser = tree::parse_path, requires = "algorithm")]
    tree: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings<{ BOARDS | METRIC | LIMITS | ORDER }>,
    #[command(flatten)]
    format: OutputArguments,
}

#[derive(Serialize)]
struct Record {
    algorithm: &'static str,
    heuristic: Option<&'static str>,
    weight: Option<f64>,
    /// What the algorithm itself can claim.
    status: &'static str,
    length: Option<usize>,
    /// Whether the length is the shortest, by all that the algorithms have found.
    shortest: Option<bool>,
    lower_bound: Option<usize>,
    nodes: u64,
    expanded: Option<u64>,
    peak_states: Option<u64>,
    seconds: f64,
    /// The time for the heuristic's table, in the first line that uses it. It is no part of `seconds`.
    table_seconds: Option<f64>,
    limit: Option<&'static str>,
    reason: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let inputs = arguments.inputs.open(&arguments.settings)?;
    let written = Vec::from_iter(arguments.tree.iter().map(|path| ("the tree", Place::Path(path))));
    overwriting::refuse(&written, overwriting::sources(&inputs))?;
    if arguments.tree.is_some() && (arguments.algorithm.len() > 1 || arguments.heuristic.len() > 1) {
        return Err(Failure::new("--tree draws one search: give one algorithm, and at most one heuristic"));
    }
    let puzzle = inputs.single()?;
    let mut table = Table { format: arguments.format.format(COLUMNS, None), least: 0, most: usize::MAX };
    let (options, cancel) = (arguments.options(), cancel_on_interrupt());
    // The tuned engine is printed last but runs first, to tell the other lines what is shortest.
    let tuned = solve_tuned(&puzzle, &options.tuned())?;
    if let Some(why) = tuned.reason.as_ref().filter(|_| table.format == Format::Text) {
        writeln!(io::stdout(), "unsolvable: {why}")?;
        return Ok(Exit::No);
    }
    table.learn(&tuned)?;
    table.print_header()?;
    let (solver, mut prepared) = (Solver::new(), vec![]);
    for entry in arguments.entries(&puzzle, &options).iter().take_while(|_| !cancel.is_cancelled()) {
        let unprepared = entry.heuristic.filter(|heuristic| !prepared.contains(heuristic));
        prepared.extend(unprepared);
        let table_time = unprepared.and_then(|heuristic| {
            let started = Instant::now();
            solver.bound(&puzzle, heuristic, entry).ok().map(|_| started.elapsed())
        });
        let outcome = solver.solve(&puzzle, entry).map_err(Failure::new)?;
        arguments.tree.iter().try_for_each(|path| tree::save(path, &puzzle, &outcome))?;
        table.print(entry, &outcome, table_time)?;
    }
    table.print(&options, &tuned, None)?;
    Ok(match tuned.reason.is_none() {
        _ if cancel.is_cancelled() => Exit::Limited,
        true => Exit::Done,
        false => Exit::No,
    })
}

fn solve_tuned(puzzle: &Puzzle, options: &Options) -> Result<Outcome, Failure> {
    let (solver, watch) = (crate::store::solver(), Watch::new());
    solver.solve_watching(puzzle, options, |progress| watch.observe(progress)).map_err(Failure::new)
}

impl Arguments {
    fn options(&self) -> Options {
        let mut options = self.settings.options();
        options.time = options.time.or(options.nodes.is_none().then_some(DEFAULT_TIME));

        options.cancel = Some(cancel_on_interrupt());
        options
    }

    /// The options of each textbook line.
    fn entries(&self, puzzle: &Puzzle, options: &Options) -> Vec<Options> {
        let mut entries = vec![];
        for &algorithm in if self.algorithm.is_empty() { Algorithm::ALL } else { &self.algorithm } {
            let heuristics: &[Heuristic] = match algorithm {
                _ if algorithm.uses_heuristic() && !self.heuristic.is_empty() => &self.heuristic,
                _ if self.tree.is_some() => &[Heuristic::Manhattan],
                Algorithm::AStar | Algorithm::IdaStar if puzzle.start().rules().is_some() => {
                    &Heuristic::ALL[..2]
                }
                Algorithm::AStar | Algorithm::IdaStar => Heuristic::ALL,
                _ => &[Heuristic::default()],
            };
            for &heuristic in heuristics {
                let mut entry = options.clone();
                (entry.algorithm, entry.records_tree) = (Some(algorithm), self.tree.is_some());
                entry.heuristic = algorithm.uses_heuristic().then_some(heuristic);
                entry.weight = (algorithm == Algorithm::WeightedAStar).then_some(self.weight);
                entries.push(entry);
            }
        }
        entries
    }
}

/// Prints each line as soon as it is known.
struct Table {
    format: Format,
    /// What is known of the shortest length.
    least: usize,
    most: usize,
}

fn row([algorithm, heuristic, length, shortest, nodes, expanded, stored, time, note]: [&str; 9]) -> String {
    let row = format!(
        "{algorithm:<18} {heuristic:<16} {length:>9} {shortest:<8} {nodes:>13} {expanded:>11} {stored:>11} {time:>9}  {note}"
    );
    format!("{}\n", row.trim_end())
}

fn show_time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 1.0 => format!("{:.2} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}

impl Table {
    fn learn(&mut self, outcome: &Outcome) -> Result<(), Failure> {
        self.least = self.least.max(outcome.lower_bound.unwrap_or(0));
        self.most = self.most.min(outcome.length.unwrap_or(usize::MAX));
        SolveError::check_bound(self.least, self.most).map_err(Failure::new)
    }

    fn print_header(&self) -> io::Result<()> {
        let header = match self.format {
            Format::Text => row([
                "algorithm",
                "heuristic",
                "length",
                "shortest",
                "nodes",
                "expanded",
                "stored",
                "time",
                "",
            ]),
            format => format.header(),
        };
        io::stdout().write_all(header.as_bytes())
    }

    fn print(
        &mut self,
        entry: &Options,
        outcome: &Outcome,
        table_time: Option<Duration>,
    ) -> Result<(), Failure> {
        self.learn(outcome)?;
        let is_decided = |&length: &usize| length == self.least || length > self.most;
        let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
        let record = Record {
            algorithm: entry.algorithm.map_or("tuned", Algorithm::name),
            heuristic: entry.heuristic.map(Heuristic::name),
            weight: entry.weight,
            status: outcome.status.name(),
            length: outcome.length,
            shortest: outcome.length.filter(is_decided).map(|length| length == self.least),
            lower_bound: outcome.lower_bound,
            nodes: outcome.nodes,
            expanded: outcome.expanded,
            peak_states: outcome.peak_states,
            seconds: seconds(outcome.elapsed),
            table_seconds: table_time.map(seconds),
            limit: outcome.limit.map(|limit| limit.name()),
            reason: outcome.reason.as_ref().map(ToString::to_string),
        };
        let line = self.format.line(&record, || text_row(&record, outcome, table_time));
        Ok(io::stdout().write_all(line.as_bytes())?)
    }
}

fn text_row(record: &Record, outcome: &Outcome, table_time: Option<Duration>) -> String {
    let count = |count: Option<u64>| count.map_or("-".into(), |count| HumanCount(count).to_string());
    let shortest = match (record.shortest, record.length) {
        (Some(true), _) => "yes",
        (Some(false), _) => "no",
        (None, Some(_)) => "unknown",
        (None, None) => "-",
    };
    let stop = outcome.limit.map(|limit| format!("stopped: {}", describe_limit(limit)));
    let is_built = matches!(record.heuristic, Some("walking-distance" | "pattern-database"));
    let table = table_time.filter(|_| is_built).map(|time| format!("table: {}", show_time(time)));
    row([
        &record.weight.map_or(record.algorithm.into(), |weight| format!("{} {weight}", record.algorithm)),
        record.heuristic.unwrap_or("-"),
        &count(record.length.map(|length| length as u64)),
        shortest,
        &count(Some(record.nodes)),
        &count(record.expanded),
        &count(record.peak_states),
        &show_time(outcome.elapsed),
        &Vec::from_iter(stop.into_iter().chain(table)).join("; "),
    ])
}
