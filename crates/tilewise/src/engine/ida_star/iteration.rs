//! One iteration of IDA*. Threads that run dry are given subtrees by those that have some to spare.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard};

use super::gauge::Gauge;
use super::worker::{HeuristicState, Worker};
use crate::model::{Move, Task};
use crate::search::{Budget, lock, pool};

/// Nodes between looks at the clock and at the other threads.
const QUOTA: u64 = 1024;
/// An iteration stays on the calling thread this long, because starting another costs about as much.
const NODES_ALONE: u64 = 8 * QUOTA;

pub(super) type Found<'a> = &'a (dyn Fn(&[Move]) -> ControlFlow<()> + Sync);

/// The paths that begin with `prefix` and are exactly as long as `threshold`.
#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub prefix: &'a [Move],
    pub threshold: usize,
    pub gauge: Option<&'a Gauge<'a>>,
}

impl<'a> Pass<'a> {
    pub fn whole(prefix: &'a [Move], threshold: usize) -> Self {
        Pass { prefix, threshold, gauge: None }
    }
}

/// A depth-first search for the solutions among the paths of a pass.
pub(super) struct Iteration<'a> {
    pub task: &'a Task,
    pub pass: Pass<'a>,
    pub every_path: bool,
    pub found: Found<'a>,
}

impl Iteration<'_> {
    /// Whether every path was looked at before the budget or the receiver of solutions ended it.
    pub fn run(&self, heuristic: &dyn HeuristicState, budget: Budget<'_>) -> bool {
        let subtrees = Subtrees::default();
        let thread =
            Thread { iteration: self, subtrees: &subtrees, is_backward: heuristic.is_backward(), budget };
        let mut worker = heuristic.worker(self.every_path);
        worker.enter(self.pass.prefix, self.pass.threshold);
        thread.explore(&mut *worker, if budget.threads > 1 { NODES_ALONE } else { u64::MAX });
        if !worker.is_done() && !subtrees.is_cut.load(Relaxed) {
            subtrees.queue().busy = 1;
            let help = || thread.serve(&mut *heuristic.worker(self.every_path));
            pool::with_helpers(budget.threads - 1, &help, || {
                thread.finish_subtree(&mut *worker);
                thread.serve(&mut *worker);
            });
        }
        !subtrees.is_cut.load(Relaxed)
    }
}

/// The work that threads have given up, and whether any is wanted.
#[derive(Default)]
struct Subtrees {
    queue: Mutex<Queue>,
    changed: Condvar,
    is_hungry: AtomicBool,
    is_cut: AtomicBool,
}

#[derive(Default)]
struct Queue {
    prefixes: Vec<Vec<Move>>,
    /// Threads inside a subtree.
    busy: usize,
}

impl Subtrees {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        lock(&self.queue)
    }

    /// Waits for a subtree; `None` once there can be no more.
    fn take(&self) -> Option<Vec<Move>> {
        let mut queue = self.queue();
        while !self.is_cut.load(Relaxed) {
            if let Some(prefix) = queue.prefixes.pop() {
                queue.busy += 1;
                return Some(prefix);
            }
            if queue.busy == 0 {
                break;
            }
            self.is_hungry.store(true, Relaxed);
            queue = self.changed.wait(queue).unwrap_or_else(|poisoned| poisoned.into_inner());
        }
        None
    }

    fn give(&self, prefix: Vec<Move>) {
        let mut queue = self.queue();
        queue.prefixes.push(prefix);
        self.is_hungry.store(false, Relaxed);
        self.changed.notify_all();
    }
}

/// Tells the others that a thread has left its subtree, even by a panic, so that no other waits for ever.
struct Leaving<'a>(&'a Subtrees);

impl Drop for Leaving<'_> {
    fn drop(&mut self) {
        self.0.queue().busy -= 1;
        self.0.changed.notify_all();
    }
}

struct Thread<'a> {
    iteration: &'a Iteration<'a>,
    subtrees: &'a Subtrees,
    is_backward: bool,
    budget: Budget<'a>,
}

impl Thread<'_> {
    fn serve(&self, worker: &mut dyn Worker) {
        while let Some(prefix) = self.subtrees.take() {
            worker.enter(&prefix, self.iteration.pass.threshold);
            self.finish_subtree(worker);
        }
    }

    fn finish_subtree(&self, worker: &mut dyn Worker) {
        let _leaving = Leaving(self.subtrees);
        self.explore(worker, u64::MAX);
    }

    fn explore(&self, worker: &mut dyn Worker, mut nodes_left: u64) {
        let cut = || self.subtrees.is_cut.store(true, Relaxed);
        while nodes_left > 0 && !worker.is_done() && !self.subtrees.is_cut.load(Relaxed) {
            let quota = self.budget.nodes_left().map_or(QUOTA, |left| left.clamp(1, QUOTA));
            let nodes = worker.advance(quota, &mut |path| {
                let retraced: Vec<Move>;
                let moves = if self.is_backward {
                    retraced = path.iter().rev().map(|step| step.opposite()).collect();
                    &retraced
                } else {
                    path
                };
                if self.iteration.task.is_solved_by(moves) && (self.iteration.found)(moves).is_break() {
                    cut();
                }
            });
            nodes_left = nodes_left.saturating_sub(nodes);
            if !self.budget.spend(nodes) && !worker.is_done() {
                cut();
            }
            self.iteration.pass.gauge.inspect(|gauge| gauge.report_if_due());
            if self.subtrees.is_hungry.load(Relaxed)
                && let Some(prefix) = worker.donate()
            {
                self.subtrees.give(prefix);
            }
        }
    }
}
