//! Lists of textbook algorithms, and the trace of a search.

use std::sync::Mutex;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::HumanCount;
use tilewise::api::lock;
use tilewise::{Algorithm, Heuristic, Limit, Options, Outcome, Progress, Puzzle};

use crate::batch::Share;
use crate::inputs::Invalid;
use crate::progress::say;

#[derive(Args, Clone, Copy)]
pub struct Trace {
    /// Print the boards generated at each bound, on standard error
    #[arg(long, help_heading = "Textbook algorithms")]
    trace: bool,
}

pub fn algorithm_parser() -> impl TypedValueParser<Value = Algorithm> {
    PossibleValuesParser::new(Algorithm::ALL.iter().map(|algorithm| algorithm.name()))
        .try_map(|name| Algorithm::from_name(&name).ok_or("no such algorithm"))
}

pub fn heuristic_parser() -> impl TypedValueParser<Value = Heuristic> {
    PossibleValuesParser::new(Heuristic::ALL.iter().map(|heuristic| heuristic.name()))
        .try_map(|name| Heuristic::from_name(&name).ok_or("no such heuristic"))
}

pub fn parse_weight(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|weight| (1.0..=1e6).contains(weight)).ok_or("write a number from 1 to 1000000")
}

/// What a limit did, in the words of the command line.
pub fn describe_limit(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "out of time",
        Limit::Nodes => "out of nodes",
        Limit::Memory => "out of memory",
        _ => "interrupted",
    }
}

/// Whether the chosen algorithm may fill the memory cap, so that a batch must run one at a time.
pub fn fills_memory(options: &Options) -> bool {
    let is_small = |algorithm| matches!(algorithm, Algorithm::IdaStar | Algorithm::IterativeDeepening);
    options.weight.is_some() || options.records_tree || !options.algorithm.is_none_or(is_small)
}

impl Trace {
    /// Solves `puzzle`, with the trace if that was asked for, and says which limit stopped an algorithm.
    pub fn solve(self, id: &str, puzzle: &Puzzle, share: &Share) -> Result<Outcome, Invalid> {
        let prefix = || if share.is_batch { format!("{}: ", tilewise::printable(id)) } else { String::new() };
        // The bound being searched, and the boards generated before it.
        let round = Mutex::new(None);
        let begin_round = |bound: usize, nodes: u64| {
            if let Some((last, before)) =
                lock(&round).replace((bound, nodes)).filter(|&(_, before)| nodes > before)
            {
                say(&format!(
                    "{}bound {last:>3}: {:>13} nodes",
                    prefix(),
                    HumanCount(nodes - before).to_string()
                ));
            }
        };
        let outcome = share.solve_watching(puzzle, |progress| {
            if let (true, Progress::LowerBound { bound, nodes, .. }) = (self.trace, progress) {
                begin_round(bound, nodes);
            }
        })?;
        begin_round(0, outcome.nodes);
        if let Some(limit) = outcome.limit.filter(|&limit| limit != Limit::Cancel) {
            say(&format!("note: {}{}; see --{}", prefix(), describe_limit(limit), limit.name()));
        }
        Ok(outcome)
    }
}
