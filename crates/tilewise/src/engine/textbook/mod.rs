//! The textbook algorithms, one a file, written to be read. They share nothing with the tuned engines, so
//! each side is a check on the other.
//!
//! Each algorithm is given a puzzle that is not yet solved.

mod algorithm;
mod astar;
mod bfs;
mod bidirectional;
mod dfs;
mod footprint;
mod graph;
mod greedy;
mod idastar;
mod iddfs;
mod meter;
mod pieces;
mod problem;
mod state;
#[cfg(test)]
mod tests;
mod weighted_astar;

use self::graph::Graph;
use self::meter::{Meter, Searched};
use self::pieces::Pieces;
pub(crate) use self::pieces::piece_estimate;
use self::problem::Problem;
use self::state::{Packed, State, Wide};
use super::Engine;
use crate::heuristic::Heuristic;
use crate::heuristic::textbook::{Estimator, Estimators};
use crate::model::{Game, Slide, Tray};
use crate::search::{Budget, Incumbent, Limit};
pub use algorithm::Algorithm;

/// Which textbook search to make.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub algorithm: Algorithm,
    pub heuristic: Option<Heuristic>,
    pub weight: f64,
}

pub(crate) struct Textbook<'a> {
    incumbent: &'a Incumbent<'a>,
    choice: Choice,
    estimators: &'a Estimators,
    /// The most boards stored at once, and the limit that stopped the search.
    pub peak_states: u64,
    pub limit: Option<Limit>,
}

impl<'a> Engine<'a> for Textbook<'a> {
    type Setup = (Choice, &'a Estimators);

    /// Any shape, in a build that has these algorithms.
    fn if_supported(incumbent: &'a Incumbent<'a>, (choice, estimators): Self::Setup) -> Option<Self> {
        cfg!(feature = "textbook").then_some(Textbook {
            incumbent,
            choice,
            estimators,
            peak_states: 0,
            limit: None,
        })
    }

    fn search(&mut self, mut budget: Budget<'_>) {
        let task = self.incumbent.task;
        if task.is_goal(&task.start) {
            self.peak_states = 1;
            return self.incumbent.offer(vec![]);
        }
        let estimator =
            match self.choice.heuristic.map(|kind| self.estimators.get(kind, task, budget)).transpose() {
                Ok(estimator) => estimator,
                Err(limit) => return self.limit = Some(limit),
            };
        budget.memory = budget.memory.saturating_sub(self.estimators.bytes());
        if task.size().cells() <= Packed::MAX_CELLS {
            self.run::<Packed>(estimator.as_deref(), budget)
        } else {
            self.run::<Wide>(estimator.as_deref(), budget)
        }
    }
}

impl Textbook<'_> {
    fn run<S: State>(&mut self, estimator: Option<&Estimator>, budget: Budget<'_>) {
        let incumbent = self.incumbent;
        let problem = &Problem::<S>::new(incumbent.task, incumbent.metric, estimator);
        let (cells, raise) = (incumbent.task.size().cells(), |bound, nodes| incumbent.raise(bound, nodes));
        let meter = &mut Meter::new(cells, S::heap_bytes(cells), &raise, budget);
        let searched = self.choice.search(problem, meter);
        if let Ok(path) = &searched {
            incumbent.offer(path.iter().flat_map(|run| run.steps()).collect());
        }
        (self.peak_states, self.limit) = (meter.peak_states as u64, searched.err().flatten());
    }
}

/// The most positions stored at once; and a solution, or else as in [`Searched`].
pub(crate) fn search_pieces(
    incumbent: &Incumbent<'_, Tray>,
    choice: Choice,
    budget: Budget<'_>,
) -> (u64, Result<Vec<Slide>, Option<Limit>>) {
    if cfg!(not(feature = "textbook")) {
        unreachable!("the options were refused");
    }
    let (tray, metric, raise) =
        (incumbent.task, incumbent.metric, |bound, nodes| incumbent.raise(bound, nodes));
    let meter = &mut Meter::new(tray.size.cells(), 2 * tray.pieces.len() + 40, &raise, budget);
    let searched = choice.search(&Pieces::new(tray, metric, choice.heuristic, budget), meter);
    let mut game = Game::new(tray, &tray.start);
    let slide = |[from, to]: [u16; 2]| game.shift(from, to, metric).expect("the move was generated");
    (meter.peak_states as u64, searched.map(|path| path.into_iter().map(slide).collect()))
}

impl Choice {
    fn search<G: Graph>(self, problem: &G, meter: &mut Meter) -> Searched<G> {
        meter.prove(problem.estimate(problem.start()).max(1));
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
        searched
    }
}
