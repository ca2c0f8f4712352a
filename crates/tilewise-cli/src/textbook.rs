//! The options that choose a textbook algorithm, and the trace of a search.

use std::sync::Mutex;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::HumanCount;
use tilewise::{Algorithm, Heuristic, Limit, Options, Outcome, Progress, Puzzle};

use crate::batch::Share;
use crate::inputs::Invalid;
use crate::progress::{lock, say};

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Textbook algorithms")]
pub struct TextbookArguments {
    /// A textbook algorithm in place of the tuned engine
    #[arg(long, value_name = "NAME", value_parser = algorithm_parser(), conflicts_with = "all")]
    algorithm: Option<Algorithm>,
    /// Its heuristic [default: manhattan]; alone, this chooses idastar
    #[arg(long, value_name = "NAME", value_parser = heuristic_parser(), conflicts_with = "all")]
    heuristic: Option<Heuristic>,
    /// The weight of weighted-astar [default: 2]; alone or with astar, this chooses weighted-astar
    #[arg(long, value_name = "W", value_parser = parse_weight, conflicts_with = "all")]
    weight: Option<f64>,
    /// Print the boards generated at each bound, on standard error
    #[arg(long)]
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

impl TextbookArguments {
    pub fn choose(self, options: &mut Options) {
        (options.algorithm, options.heuristic, options.weight) =
            (self.algorithm, self.heuristic, self.weight);
        // Each of these may fill the memory cap, so a batch runs them one at a time.
        let is_small = |algorithm| matches!(algorithm, Algorithm::IdaStar | Algorithm::IterativeDeepening);
        if self.weight.is_some() || !self.algorithm.is_none_or(is_small) {
            options.threads = Some(1);
        }
    }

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
