use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use super::{Observer, Progress, lock};
use crate::model::{Metric, Move, PieceMetric, Slide, Task, Tray};

/// A puzzle, as far as an incumbent must know it.
pub(crate) trait Solvable: std::fmt::Debug {
    type Metric: Copy;
    type Step;

    /// `steps` as they are kept, and their length.
    fn measure(&self, metric: Self::Metric, steps: Vec<Self::Step>) -> (Vec<Self::Step>, usize);
    fn is_solution(&self, steps: &[Self::Step]) -> bool;
    fn news(steps: &[Self::Step], length: usize) -> Progress<'_>;
}

impl Solvable for Task {
    type Metric = Metric;
    type Step = Move;

    fn measure(&self, metric: Metric, moves: Vec<Move>) -> (Vec<Move>, usize) {
        let length = metric.length(&moves);
        (moves, length)
    }

    fn is_solution(&self, moves: &[Move]) -> bool {
        self.is_solved_by(moves)
    }

    fn news(moves: &[Move], length: usize) -> Progress<'_> {
        Progress::Solution { moves, slides: &[], length }
    }
}

impl Solvable for Tray {
    type Metric = PieceMetric;
    type Step = Slide;

    fn measure(&self, metric: PieceMetric, slides: Vec<Slide>) -> (Vec<Slide>, usize) {
        let slides = metric.regroup(self.size, &slides);
        let length = slides.len();
        (slides, length)
    }

    fn is_solution(&self, slides: &[Slide]) -> bool {
        self.after(slides).is_some_and(|end| self.is_goal(&end))
    }

    fn news(slides: &[Slide], length: usize) -> Progress<'_> {
        Progress::Solution { moves: &[], slides, length }
    }
}

/// The best solution and the best lower bound so far: all that the engines tell one another.
pub(crate) struct Incumbent<'a, T: Solvable = Task> {
    pub task: &'a T,
    pub metric: T::Metric,
    pub observer: Observer<'a>,
    best: Mutex<Option<Vec<T::Step>>>,
    length: AtomicUsize,
    lower_bound: AtomicUsize,
}

impl<'a, T: Solvable> Incumbent<'a, T> {
    pub fn new(task: &'a T, metric: T::Metric, observer: Observer<'a>) -> Self {
        Incumbent {
            task,
            metric,
            observer,
            best: None.into(),
            length: usize::MAX.into(),
            lower_bound: 0.into(),
        }
    }

    /// Keeps `moves` if they are shorter than the best. They are replayed first, so that no engine's fault
    /// can reach a user as a solution.
    pub fn offer(&self, moves: Vec<T::Step>) {
        let (moves, length) = self.task.measure(self.metric, moves);
        let mut best = self.best();
        if length >= self.length.load(Relaxed) {
            return;
        }
        let solves = self.task.is_solution(&moves);
        debug_assert!(solves, "an engine offered moves that do not solve {:?}", self.task);
        if solves {
            self.length.store(length, Relaxed);
            (self.observer)(T::news(best.insert(moves), length));
        }
    }

    /// Notes a proof that no solution is shorter than `bound`.
    pub fn raise(&self, bound: usize, nodes: u64) {
        if self.lower_bound.fetch_max(bound, Relaxed) < bound && bound <= self.length.load(Relaxed) {
            (self.observer)(Progress::LowerBound { bound, nodes });
        }
    }

    pub fn best(&self) -> MutexGuard<'_, Option<Vec<T::Step>>> {
        lock(&self.best)
    }

    /// The length of the best solution.
    pub fn length(&self) -> Option<usize> {
        Some(self.length.load(Relaxed)).filter(|&length| length != usize::MAX)
    }

    pub fn lower_bound(&self) -> usize {
        self.lower_bound.load(Relaxed)
    }

    /// Whether the bound has met the solution; or passed it, which the solver reports as a fault.
    pub fn is_settled(&self) -> bool {
        self.length().is_some_and(|length| length <= self.lower_bound())
    }
}
