//! The graph of tiles with one blank.

use super::graph::Graph;
use super::state::State;
use crate::heuristic::textbook::Estimator;
use crate::model::{ANY, Metric, Move, Run, Shape, Task, Tile};

pub(super) struct Problem<'a, S> {
    start: S,
    task: &'a Task,
    metric: Metric,
    estimator: Option<&'a Estimator>,
    /// The goal, if only one board meets it.
    goal: Option<S>,
    /// For each cell of the blank, the cells next to it.
    exits: Vec<Vec<(Move, usize)>>,
    unpacked: std::cell::RefCell<Vec<Tile>>,
}

impl<'a, S: State> Problem<'a, S> {
    pub fn new(task: &'a Task, metric: Metric, estimator: Option<&'a Estimator>, order: [Move; 4]) -> Self {
        let exits =
            |cell| order.into_iter().filter_map(move |way| Some((way, task.shape.neighbour(cell, way)?)));
        Problem {
            start: S::pack(&task.start),
            goal: (!task.goal.contains(&ANY)).then(|| S::pack(&task.goal)),
            exits: (0..task.size().cells()).map(|cell| exits(cell).collect()).collect(),
            unpacked: task.start.clone().into(),
            task,
            metric,
            estimator,
        }
    }
}

impl<S: State> Graph for Problem<'_, S> {
    type Board = S;
    type Move = Run;

    fn start(&self) -> &S {
        &self.start
    }

    fn reversed(run: Run) -> Run {
        run.reversed()
    }

    fn is_goal(&self, board: &S) -> bool {
        match &self.goal {
            Some(goal) => goal == board,
            None => (0..).zip(&self.task.goal).all(|(cell, &tile)| tile == ANY || tile == board.tile(cell)),
        }
    }

    /// A single-tile move always takes the blank to the other colour of a chessboard.
    fn is_bipartite(&self) -> bool {
        self.metric == Metric::SingleTile
    }

    fn goals(&self) -> impl Iterator<Item = S> {
        let surplus = (0..).zip(self.task.surplus());
        let spare: Vec<Tile> =
            surplus.flat_map(|(kind, count)| std::iter::repeat_n(kind, count as usize)).collect();
        std::iter::successors(Some(spare), |spare| next_order(spare)).map(|spare| {
            let mut spare = spare.into_iter();
            let fill =
                |&tile: &Tile| if tile == ANY { spare.next().expect("a tile a wildcard") } else { tile };
            S::pack(&self.task.goal.iter().map(fill).collect::<Vec<_>>())
        })
    }

    fn estimate(&self, board: &S) -> usize {
        let Some(estimator) = self.estimator else { return 0 };
        let mut tiles = self.unpacked.borrow_mut();
        tiles.iter_mut().enumerate().for_each(|(cell, tile)| *tile = board.tile(cell));
        estimator.moves_left(&tiles, self.metric)
    }

    fn successors<'s>(&'s self, board: &'s S, last: Option<Run>) -> impl Iterator<Item = (Run, S)> {
        let (blank, is_multi_tile) = (board.blank(), self.metric == Metric::MultiTile);
        let bit = |way: Move| 1 << way as u8;
        let barred =
            last.map_or(0, |last| bit(last.step.opposite()) | if is_multi_tile { bit(last.step) } else { 0 });
        let exits = self.exits[blank].iter();
        Successors { problem: self, board, blank, exits, barred, run: None }
    }

    fn after(&self, board: &S, run: Run) -> S {
        (0..run.count).fold(board.clone(), |board, _| {
            let blank = board.blank();
            board.slide(blank, self.task.shape.neighbour(blank, run.step).expect("a run that was made"))
        })
    }
}

struct Successors<'a, S> {
    problem: &'a Problem<'a, S>,
    board: &'a S,
    blank: usize,
    exits: std::slice::Iter<'a, (Move, usize)>,
    /// A bit for each direction that is left out.
    barred: u8,
    /// A multi-tile move that may go on: the move so far, its board and its blank.
    run: Option<(Run, S, usize)>,
}

impl<S: State> Iterator for Successors<'_, S> {
    type Item = (Run, S);

    #[inline(always)]
    fn next(&mut self) -> Option<(Run, S)> {
        let longer = self.run.take().and_then(|(run, board, blank)| {
            let cell = self.problem.task.shape.neighbour(blank, run.step)?;
            Some((Run { count: run.count + 1, ..run }, board.slide(blank, cell), cell))
        });
        let (run, board, blank) = longer.or_else(|| {
            let &(way, cell) = self.exits.find(|&&(way, _)| self.barred >> way as u8 & 1 == 0)?;
            Some((Run { step: way, count: 1 }, self.board.slide(self.blank, cell), cell))
        })?;
        if self.problem.metric == Metric::MultiTile {
            self.run = Some((run, board.clone(), blank));
        }
        Some((run, board))
    }
}

/// The next order of `tiles` in the dictionary, if there is one.
fn next_order(tiles: &[Tile]) -> Option<Vec<Tile>> {
    let pivot = tiles.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let mut next = tiles.to_vec();
    next.swap(pivot, tiles.iter().rposition(|&tile| tile > tiles[pivot])?);
    next[pivot + 1..].reverse();
    Some(next)
}
