//! The textbook algorithms, one a file, written to be read. They share nothing with the tuned engines, so
//! each side is a check on the other.
//!
//! Each algorithm is given a puzzle that is solvable and not yet solved.

mod astar;
mod bfs;
mod bidirectional;
mod dfs;
mod greedy;
mod heuristics;
mod idastar;
mod iddfs;
mod meter;
mod names;
mod problem;
mod state;
#[cfg(test)]
mod tests;
mod weighted_astar;

use std::sync::atomic::AtomicU64;

use heuristics::Estimator;
pub(crate) use heuristics::Estimators;
use meter::Meter;
pub use names::{Algorithm, Heuristic, Limit};
use problem::Problem;
use state::{Packed, State, Wide};

use crate::search::{Budget, Record};
use crate::{Demand, Options, Puzzle, SolveError, Solver};

const DEFAULT_WEIGHT: f64 = 2.0;

/// The textbook search that some options ask for.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    algorithm: Algorithm,
    heuristic: Option<Heuristic>,
    weight: f64,
}

/// What a search leaves to be told besides its record.
pub(crate) struct Effort {
    pub peak_states: u64,
    pub limit: Option<Limit>,
}

impl Choice {
    pub fn of(options: &Options) -> Result<Option<Choice>, SolveError> {
        let algorithm = match (options.algorithm, options.weight, options.heuristic) {
            (None | Some(Algorithm::AStar), Some(_), _) => Algorithm::WeightedAStar,
            (Some(algorithm), ..) => algorithm,
            (None, None, Some(_)) => Algorithm::IdaStar,
            (None, None, None) => return Ok(None),
        };
        let weight = options.weight.unwrap_or(DEFAULT_WEIGHT);
        let is_inexact = matches!(algorithm, Algorithm::DepthFirst | Algorithm::Greedy)
            || (algorithm == Algorithm::WeightedAStar && weight > 1.0);
        let conflicts = [
            (options.heuristic.is_some() && !algorithm.uses_heuristic(), "uses no heuristic"),
            (options.weight.is_some() && algorithm != Algorithm::WeightedAStar, "takes no weight"),
            (!(1.0..=1e6).contains(&weight), "needs a weight from 1 to 1000000"),
            (options.demand == Demand::All, "finds one solution, and cannot list all"),
            (options.demand == Demand::Optimal && is_inexact, "cannot prove a solution shortest"),
        ];
        if let Some((_, conflict)) = conflicts.into_iter().find(|&(applies, _)| applies) {
            return Err(SolveError::Algorithm { algorithm, conflict });
        }
        let heuristic = algorithm.uses_heuristic().then(|| options.heuristic.unwrap_or_default());
        Ok(Some(Choice { algorithm, heuristic, weight }))
    }

    pub fn search(self, record: &Record<'_>, estimators: &Estimators, mut budget: Budget<'_>) -> Effort {
        let task = record.task;
        if task.is_goal(&task.start) {
            record.offer(vec![]);
            return Effort { peak_states: 1, limit: None };
        }
        let estimator = match self.heuristic.map(|kind| estimators.get(kind, task, budget)).transpose() {
            Ok(estimator) => estimator,
            Err(limit) => return Effort { peak_states: 0, limit: Some(limit) },
        };
        budget.memory = budget.memory.saturating_sub(estimators.bytes());
        if task.size.cells() <= Packed::MAX_CELLS {
            self.run::<Packed>(record, estimator.as_deref(), budget)
        } else {
            self.run::<Wide>(record, estimator.as_deref(), budget)
        }
    }

    fn run<S: State>(self, record: &Record<'_>, estimator: Option<&Estimator>, budget: Budget<'_>) -> Effort {
        let problem = &Problem::<S>::new(record.task, record.metric, estimator);
        let meter = &mut Meter::new::<S>(record, budget);
        meter.prove(problem.estimate(&problem.start).max(1));
        let searched = match self.algorithm {
            Algorithm::DepthFirst => dfs::search(problem, meter),
            Algorithm::BreadthFirst => bfs::search(problem, meter),
            Algorithm::Bidirectional => bidirectional::search(problem, meter),
            Algorithm::IterativeDeepening => iddfs::search(problem, meter),
            Algorithm::Greedy => greedy::search(problem, meter),
            Algorithm::AStar => astar::search(problem, meter),
            Algorithm::WeightedAStar => weighted_astar::search(problem, meter, self.weight),
            Algorithm::IdaStar => idastar::search(problem, meter),
        };
        meter.charge();
        if let Ok(path) = &searched {
            record.offer(
                path.iter().flat_map(|step| std::iter::repeat_n(step.way, step.tiles.into())).collect(),
            );
        }
        Effort { peak_states: meter.peak_states as u64, limit: searched.err() }
    }
}

impl Solver {
    /// A heuristic's value for `puzzle` in the metric of `options`, or the limit that kept its table from being
    /// built. No solution is shorter. For an unsolvable puzzle the value means nothing.
    ///
    /// ```
    /// use tilewise::{Board, Goal, Heuristic, Options, Puzzle, Size, Solver};
    ///
    /// let start = Board::from_numbers(Size::new(3, 3)?, &[8, 6, 7, 2, 5, 4, 3, 0, 1])?;
    /// let puzzle = Puzzle::new(start, &Goal::Last)?;
    /// assert_eq!(Solver::new().bound(&puzzle, Heuristic::Manhattan, &Options::new()), Ok(21));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bound(&self, puzzle: &Puzzle, heuristic: Heuristic, options: &Options) -> Result<usize, Limit> {
        let (task, nodes) = (puzzle.task(), AtomicU64::new(0));
        let options = Options { demand: Demand::Optimal, nodes: None, ..options.clone() };
        let estimator = self.estimators.get(heuristic, task, self.budget(task.size, &options, &nodes))?;
        Ok(estimator.moves_left(&task.start, options.metric))
    }
}
