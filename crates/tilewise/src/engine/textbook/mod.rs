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
mod tree;
mod weighted_astar;

use self::graph::Graph;
use self::meter::{Meter, Searched};
use self::pieces::Pieces;
pub(crate) use self::pieces::piece_estimate;
use self::problem::Problem;
use self::state::{Packed, State, Wide};
use self::tree::Recorder;
pub use self::tree::TreeNode;
use super::Engine;
use crate::heuristic::Heuristic;
use crate::heuristic::textbook::{Estimator, Estimators};
use crate::model::{Game, Move, Run, Slide, Tile, Tray};
use crate::search::{Budget, Incumbent, Limit};
pub use algorithm::Algorithm;

/// Which textbook search to make.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub algorithm: Algorithm,
    pub heuristic: Option<Heuristic>,
    pub weight: f64,
    /// In which the blank's moves are tried.
    pub order: [Move; 4],
    pub records_tree: bool,
}

/// What a search tells beside its solution. Its boards are the kind of tile in each cell, or the cell of each piece.
#[derive(Default)]
pub(crate) struct Counts {
    /// The most boards stored at once.
    pub peak_states: u64,
    pub expanded: u64,
    pub tree: Vec<TreeNode<Vec<Tile>>>,
}

pub(crate) struct Textbook<'a> {
    incumbent: &'a Incumbent<'a>,
    choice: Choice,
    estimators: &'a Estimators,
    pub counts: Counts,
    /// What stopped the search.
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
            counts: Counts::default(),
            limit: None,
        })
    }

    fn search(&mut self, mut budget: Budget<'_>) {
        let task = self.incumbent.task;
        if task.is_goal(&task.start) {
            let root =
                TreeNode { board: task.start.clone(), parent: None, made: 0, estimate: 0, expansion: None };
            self.counts = Counts { peak_states: 1, expanded: 0, tree: vec![root] };
            return self.incumbent.offer(vec![]);
        }
        let estimator =
            match self.choice.heuristic.map(|kind| self.estimators.get(kind, task, budget)).transpose() {
                Ok(estimator) => estimator,
                Err(limit) => return self.limit = Some(limit),
            };
        budget.memory = budget.memory.saturating_sub(self.estimators.bytes());
        let (estimator, cells, choice) = (estimator.as_deref(), task.size().cells(), self.choice);
        if choice.records_tree {
            self.run::<Wide>(estimator, budget, |problem, meter, tree| {
                choice.record(problem, meter, tree, |board| (0..cells).map(|cell| board.tile(cell)).collect())
            })
        } else if cells <= Packed::MAX_CELLS {
            self.run::<Packed>(estimator, budget, |problem, meter, _| choice.search(problem, meter))
        } else {
            self.run::<Wide>(estimator, budget, |problem, meter, _| choice.search(problem, meter))
        }
    }
}

type Tree = Vec<TreeNode<Vec<Tile>>>;

impl Textbook<'_> {
    fn run<S: State>(
        &mut self,
        estimator: Option<&Estimator>,
        budget: Budget<'_>,
        search: impl FnOnce(&Problem<'_, S>, &mut Meter, &mut Tree) -> Result<Vec<Run>, Option<Limit>>,
    ) {
        let incumbent = self.incumbent;
        let problem = &Problem::<S>::new(incumbent.task, incumbent.metric, estimator, self.choice.order);
        let (cells, raise) = (incumbent.task.size().cells(), |bound, nodes| incumbent.raise(bound, nodes));
        let (meter, mut tree) = (&mut Meter::new(cells, S::heap_bytes(cells), &raise, budget), Vec::new());
        let searched = search(problem, meter, &mut tree);
        if let Ok(path) = &searched {
            incumbent.offer(path.iter().flat_map(|run| run.steps()).collect());
        }
        self.counts = Counts { peak_states: meter.peak_states as u64, expanded: meter.expanded, tree };
        self.limit = searched.err().flatten();
    }
}

/// The counts; and a solution, or else as in [`Searched`].
pub(crate) fn search_pieces(
    incumbent: &Incumbent<'_, Tray>,
    choice: Choice,
    budget: Budget<'_>,
) -> (Counts, Result<Vec<Slide>, Option<Limit>>) {
    if cfg!(not(feature = "textbook")) {
        unreachable!("the options were refused");
    }
    let (tray, metric, raise) =
        (incumbent.task, incumbent.metric, |bound, nodes| incumbent.raise(bound, nodes));
    let meter = &mut Meter::new(tray.size.cells(), 2 * tray.pieces.len() + 40, &raise, budget);
    let (problem, mut tree) = (&Pieces::new(tray, metric, choice.heuristic, budget), Vec::new());
    let searched = match choice.records_tree {
        true => {
            choice.record(problem, meter, &mut tree, |board| board.iter().map(|&cell| cell.into()).collect())
        }
        false => choice.search(problem, meter),
    };
    let mut game = Game::new(tray, &tray.start);
    let slide = |[from, to]: [u16; 2]| game.shift(from, to, metric).expect("the move was generated");
    let counts = Counts { peak_states: meter.peak_states as u64, expanded: meter.expanded, tree };
    (counts, searched.map(|path| path.into_iter().map(slide).collect()))
}

impl Choice {
    fn record<G: Graph>(
        self,
        problem: &G,
        meter: &mut Meter,
        tree: &mut Tree,
        unpack: impl Fn(G::Board) -> Vec<Tile>,
    ) -> Searched<G> {
        let recorder = Recorder::new(problem);
        let searched = self.search(&recorder, meter);
        tree.extend(recorder.nodes.into_inner().into_iter().map(|node| node.map(&unpack)));
        searched
    }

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
