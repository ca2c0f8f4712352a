use std::time::Duration;

use super::SolveError;
use crate::engine::textbook::{Algorithm, Choice};
use crate::heuristic::Heuristic;
use crate::model::{Method, Metric, Move, PieceMetric, Puzzle, Rules, Size};
use crate::search::{Cancel, memory, pool};

/// What a search must reach before it may stop of its own accord.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Demand {
    /// The shortest solution if it can be proved in time, else the best found.
    #[default]
    Best,
    /// A solution proved shortest; there is no time limit unless one is given.
    Optimal,
    /// Every shortest solution, up to [`Options::max_solutions`]; no time limit unless one is given.
    All,
}

/// The metric and the limits of a search.
///
/// ```
/// let mut options = tilewise::Options::new();
/// options.time = Some(std::time::Duration::from_millis(100));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How moves are counted.
    pub metric: Metric,
    /// How they are counted on a board of pieces; by default as is usual under its rules.
    pub piece_metric: Option<PieceMetric>,
    /// When the search is done.
    pub demand: Demand,
    /// The time limit. With none, no node limit and [`Demand::Best`]: 30 s up to 16 cells, 3 s above.
    pub time: Option<Duration>,
    /// A limit on the boards generated, which with one thread gives the same answer on every machine.
    pub nodes: Option<u64>,
    /// A cap in bytes, tables included; by default a quarter of the memory available. Searches that one solver
    /// makes at once share the greatest of their caps.
    pub memory: Option<u64>,
    /// A cap on threads; by default every core.
    pub threads: Option<usize>,
    /// The most solutions that [`Demand::All`] lists; by default 10,000.
    pub max_solutions: usize,
    /// A switch that ends the search early.
    pub cancel: Option<Cancel>,
    /// A textbook algorithm in place of the tuned engines.
    pub algorithm: Option<Algorithm>,
    /// That algorithm's heuristic; by default Manhattan distance. Alone, it chooses IDA*.
    pub heuristic: Option<Heuristic>,
    /// The weight of weighted A*, from 1; by default 2. Alone or with A*, it chooses weighted A*.
    pub weight: Option<f64>,
    /// The order in which that algorithm tries the blank's moves; by default up, right, down, left. Alone, it chooses IDA*.
    pub order: Option<[Move; 4]>,
    /// Whether that algorithm's search tree is kept. Alone, it chooses A*.
    #[doc(hidden)]
    pub records_tree: bool,
    /// A way in which people solve, in place of the shortest. The outcome then has [stages](crate::Outcome::stages).
    pub method: Option<Method>,
    /// Where a proof is saved as it goes, and goes on from.
    #[cfg(feature = "journal")]
    pub checkpoint: Option<crate::journal::Checkpoint>,
    /// The memory for each move of an answer, with the text that the caller will make of it.
    #[doc(hidden)]
    pub bytes_a_move: fn(&Puzzle) -> u64,
    /// Whether this is one of many brief searches under one deadline.
    pub(crate) is_in_rounds: bool,
}

impl Options {
    /// The defaults: single-tile moves, and the best solution within the default time.
    pub fn new() -> Self {
        Options {
            metric: Metric::default(),
            piece_metric: None,
            demand: Demand::default(),
            time: None,
            nodes: None,
            memory: None,
            threads: None,
            max_solutions: 10_000,
            cancel: None,
            algorithm: None,
            heuristic: None,
            weight: None,
            order: None,
            records_tree: false,
            method: None,
            #[cfg(feature = "journal")]
            checkpoint: None,
            bytes_a_move: |_| 3,
            is_in_rounds: false,
        }
    }

    #[doc(hidden)]
    pub fn memory_cap(&self) -> u64 {
        self.memory.unwrap_or_else(memory::default_memory)
    }

    #[doc(hidden)]
    pub fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(pool::cores).max(1)
    }

    /// Up to this many cells, every search ends within moments.
    #[doc(hidden)]
    pub fn brief_cells(&self) -> usize {
        if self.names_algorithm() { 0 } else { 9 }
    }

    pub(crate) fn names_algorithm(&self) -> bool {
        self.algorithm.is_some()
            || self.heuristic.is_some()
            || self.weight.is_some()
            || self.order.is_some()
            || self.records_tree
    }

    /// These options for the tuned engines and a single solution.
    #[doc(hidden)]
    pub fn tuned(&self) -> Options {
        let demand = if self.demand == Demand::Best { Demand::Best } else { Demand::Optimal };
        Options {
            demand,
            algorithm: None,
            heuristic: None,
            weight: None,
            order: None,
            records_tree: false,
            method: None,
            ..self.clone()
        }
    }

    /// The textbook search that is asked for, if any.
    pub(crate) fn textbook(&self) -> Result<Option<Choice>, SolveError> {
        let algorithm = match (self.algorithm, self.weight, self.heuristic) {
            (None | Some(Algorithm::AStar), Some(_), _) => Algorithm::WeightedAStar,
            (Some(algorithm), ..) => algorithm,
            (None, None, Some(_)) => Algorithm::IdaStar,
            (None, None, None) if self.records_tree => Algorithm::AStar,
            (None, None, None) if self.order.is_some() => Algorithm::IdaStar,
            (None, None, None) => return Ok(None),
        };
        let weight = self.weight.unwrap_or(2.0);
        let order = self.order.unwrap_or([Move::Up, Move::Right, Move::Down, Move::Left]);
        let is_inexact = matches!(algorithm, Algorithm::DepthFirst | Algorithm::Greedy)
            || (algorithm == Algorithm::WeightedAStar && weight > 1.0);
        let conflicts = [
            (self.heuristic.is_some() && !algorithm.uses_heuristic(), "uses no heuristic"),
            (self.weight.is_some() && algorithm != Algorithm::WeightedAStar, "takes no weight"),
            (!(1.0..=1e6).contains(&weight), "needs a weight from 1 to 1000000"),
            (!Move::ALL.iter().all(|way| order.contains(way)), "needs an order that has each move once"),
            (self.demand == Demand::All, "finds one solution, and cannot list all"),
            (self.demand == Demand::Optimal && is_inexact, "cannot prove a solution shortest"),
            #[cfg(feature = "journal")]
            (self.checkpoint.is_some(), "keeps no checkpoint"),
        ];
        if let Some((_, conflict)) = conflicts.into_iter().find(|&(applies, _)| applies) {
            return Err(SolveError::Algorithm { algorithm, conflict });
        }
        let heuristic = algorithm.uses_heuristic().then(|| self.heuristic.unwrap_or_default());
        Ok(Some(Choice { algorithm, heuristic, weight, order, records_tree: self.records_tree }))
    }

    /// The metric of a board of pieces.
    #[doc(hidden)]
    pub fn metric_under(&self, rules: Rules) -> Result<PieceMetric, SolveError> {
        match self.metric {
            Metric::SingleTile => Ok(self.piece_metric.unwrap_or(rules.usual_metric())),
            Metric::MultiTile => Err(SolveError::OnlyForTiles { what: "the metric mtm" }),
        }
    }

    /// The name of the metric for a board that has these [rules](crate::Board::rules).
    #[doc(hidden)]
    pub fn metric_name(&self, rules: Option<Rules>) -> &'static str {
        rules.and_then(|rules| self.metric_under(rules).ok()).map_or(self.metric.name(), PieceMetric::name)
    }

    /// As [`Options::textbook`]. It also refuses what only tiles have.
    pub(crate) fn textbook_for_pieces(&self) -> Result<Option<Choice>, SolveError> {
        let what = match self.heuristic {
            #[cfg(feature = "journal")]
            _ if self.checkpoint.is_some() => "a checkpoint",
            _ if self.order.is_some() => "an order of the blank's moves",
            _ if self.method.is_some() => "a method",
            None | Some(Heuristic::Hamming | Heuristic::Manhattan) => match self.textbook()? {
                Some(Choice { algorithm, .. }) if cfg!(not(feature = "textbook")) => {
                    return Err(SolveError::Algorithm { algorithm, conflict: "is not in this build" });
                }
                choice => return Ok(choice),
            },
            Some(heuristic) => heuristic.name(),
        };
        Err(SolveError::OnlyForTiles { what })
    }

    /// The time limit that applies when none is given.
    pub(crate) fn default_time(&self, size: Size) -> Option<Duration> {
        let applies = self.time.is_none() && self.nodes.is_none() && self.demand == Demand::Best;
        applies.then(|| Duration::from_secs(if size.cells() <= 16 { 30 } else { 3 }))
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl Choice {
    pub(super) fn check_size(&self, size: Size) -> Result<(), SolveError> {
        let conflict = "draws its tree only for boards of up to 100 cells";
        if self.records_tree && size.cells() > 100 {
            Err(SolveError::Algorithm { algorithm: self.algorithm, conflict })
        } else {
            Ok(())
        }
    }
}
