//! The search without tables: for boards of any size that are near their goal, and for easy small ones.

use super::worker::{HeuristicState, Worker};
use crate::heuristic::Crossings;
use crate::model::{Geometry, Metric, Move, Shape, Task};

pub(super) struct Plain<'a> {
    shape: &'a Geometry,
    start: Crossings<'a>,
    metric: Metric,
    is_backward: bool,
}

impl<'a> Plain<'a> {
    pub fn new(task: &'a Task, metric: Metric) -> Self {
        Plain { shape: &task.shape, start: Crossings::new(task), metric, is_backward: false }
    }

    /// For a task whose start and goal have been `turned` round.
    pub fn backward(turned: &'a Task, metric: Metric) -> Self {
        Plain { is_backward: true, ..Plain::new(turned, metric) }
    }
}

impl HeuristicState for Plain<'_> {
    fn lower_bound(&self) -> usize {
        self.start.bound(self.metric, None)
    }

    fn is_backward(&self) -> bool {
        self.is_backward
    }

    fn longest_path(&self) -> usize {
        usize::MAX
    }

    fn worker(&self, _every_path: bool) -> Box<dyn Worker + '_> {
        Box::new(PlainWorker {
            shape: self.shape,
            board: self.start.clone(),
            metric: self.metric,
            path: vec![],
            pending: vec![],
        })
    }
}

/// A node still to visit: `run` tiles go by `step` after the first `kept` of the current path.
#[derive(Clone, Copy)]
struct Branch {
    kept: u32,
    step: Move,
    run: u8,
    moves_left: u32,
}

/// Large boards are too costly to copy, so one board follows the path up and down.
struct PlainWorker<'a> {
    shape: &'a Geometry,
    board: Crossings<'a>,
    metric: Metric,
    path: Vec<Move>,
    pending: Vec<Branch>,
}

impl PlainWorker<'_> {
    fn push(&mut self, step: Move) {
        self.board.slide(step);
        self.path.push(step);
    }

    fn back_up_to(&mut self, kept: usize) {
        for step in self.path.drain(kept..).rev() {
            self.board.slide(step.opposite());
        }
    }

    fn queue_children(&mut self, moves_left: u32) {
        let (last, blank) = (self.path.last().copied(), self.board.blank_cell());
        for step in Move::ALL.into_iter().rev() {
            for run in 1..=self.metric.longest_run(last, step).min(self.shape.room(blank, step)) {
                self.pending.push(Branch { kept: self.path.len() as u32, step, run: run as u8, moves_left });
            }
        }
    }
}

impl Worker for PlainWorker<'_> {
    fn enter(&mut self, prefix: &[Move], length: usize) {
        self.back_up_to(0);
        prefix.iter().for_each(|&step| self.push(step));
        self.pending.clear();
        if let Some(moves_left) = length.checked_sub(self.metric.length(prefix)) {
            self.pending.push(Branch {
                kept: prefix.len() as u32,
                step: Move::Up,
                run: 0,
                moves_left: moves_left as u32,
            });
        }
    }

    fn advance(&mut self, quota: u64, candidate: &mut dyn FnMut(&[Move])) -> u64 {
        for nodes in 0..quota {
            let Some(branch) = self.pending.pop() else { return nodes };
            self.back_up_to(branch.kept as usize);
            (0..branch.run).for_each(|_| self.push(branch.step));
            let next_axis = self.path.last().map(|step| step.axis().other());
            if self.board.bound(self.metric, next_axis) > branch.moves_left as usize {
                continue;
            }
            if branch.moves_left == 0 {
                candidate(&self.path);
                return nodes + 1;
            }
            self.queue_children(branch.moves_left - 1);
        }
        quota
    }

    fn is_done(&self) -> bool {
        self.pending.is_empty()
    }

    fn donate(&mut self) -> Option<Vec<Move>> {
        let branch = (self.pending.len() > 1).then(|| self.pending.remove(0))?;
        let mut prefix = self.path[..branch.kept as usize].to_vec();
        prefix.extend(std::iter::repeat_n(branch.step, branch.run.into()));
        Some(prefix)
    }
}
