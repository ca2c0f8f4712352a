use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use crate::puzzle::{Metric, Move, Task};

/// News from a running search.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// A solution shorter than any before it.
    #[non_exhaustive]
    Solution {
        /// Its moves.
        moves: &'a [Move],
        /// Its length in the search's metric.
        length: usize,
    },
    /// No solution is shorter than `bound`.
    #[non_exhaustive]
    LowerBound {
        /// The length proved necessary.
        bound: usize,
        /// The boards generated so far.
        nodes: u64,
    },
    /// A table is being built.
    #[non_exhaustive]
    Table {
        /// The table's name.
        name: &'a str,
        /// The entries filled in.
        done: u64,
        /// The entries in all.
        total: u64,
    },
    /// Something the user should be told, such as a damaged table that was passed over.
    Notice(&'a str),
}

pub(crate) type Observer<'a> = &'a (dyn Fn(Progress<'_>) + Sync);

/// The best solution and the best lower bound so far: all that the engines tell one another.
pub(crate) struct Record<'a> {
    pub task: &'a Task,
    pub metric: Metric,
    pub observer: Observer<'a>,
    best: Mutex<Option<Vec<Move>>>,
    length: AtomicUsize,
    lower_bound: AtomicUsize,
}

impl<'a> Record<'a> {
    pub fn new(task: &'a Task, metric: Metric, observer: Observer<'a>) -> Self {
        Record { task, metric, observer, best: None.into(), length: usize::MAX.into(), lower_bound: 0.into() }
    }

    /// Keeps `moves` if they are shorter than the best. They are replayed first, so that no engine's fault
    /// can reach a user as a solution.
    pub fn offer(&self, moves: Vec<Move>) {
        let length = self.metric.length(&moves);
        let mut best = self.best();
        if length >= self.length.load(Relaxed) {
            return;
        }
        let solves = self.task.is_solved_by(&moves);
        debug_assert!(solves, "an engine offered moves that do not solve {:?}", self.task);
        if solves {
            debug_assert!(length >= self.lower_bound(), "a bound overestimated on {:?}", self.task);
            self.length.store(length, Relaxed);
            (self.observer)(Progress::Solution { moves: best.insert(moves), length });
        }
    }

    /// Notes a proof that no solution is shorter than `bound`.
    pub fn raise(&self, bound: usize, nodes: u64) {
        debug_assert!(bound <= self.length.load(Relaxed), "a bound overestimated on {:?}", self.task);
        if self.lower_bound.fetch_max(bound, Relaxed) < bound {
            (self.observer)(Progress::LowerBound { bound, nodes });
        }
    }

    pub fn best(&self) -> MutexGuard<'_, Option<Vec<Move>>> {
        self.best.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    /// The length of the best solution.
    pub fn length(&self) -> Option<usize> {
        Some(self.length.load(Relaxed)).filter(|&length| length != usize::MAX)
    }

    pub fn lower_bound(&self) -> usize {
        self.lower_bound.load(Relaxed)
    }

    pub fn is_proved(&self) -> bool {
        self.length() == Some(self.lower_bound())
    }
}
