//! The one front door: limits, progress, cancellation and the choice of engine.

mod options;
mod outcome;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

pub use options::{Demand, Options};
pub use outcome::{Outcome, SolveError, Status};

use crate::anytime::{self, Improver};
use crate::classic::{Choice, Effort, Estimators};
use crate::optimal;
use crate::puzzle::{Puzzle, Size};
use crate::search::{Budget, Clock, Observer, Progress, Record, SystemClock, machine};
use crate::tables::TableStore;

/// Solves puzzles. It keeps the tables that it has loaded or built, so share one between calls and threads.
#[derive(Clone)]
pub struct Solver {
    clock: Arc<dyn Clock>,
    store: TableStore,
    pub(crate) estimators: Arc<Estimators>,
}

impl Solver {
    /// A solver that touches no file: it builds the small tables that it needs in memory.
    pub fn new() -> Self {
        Self::with_store(TableStore::none())
    }

    /// A solver that keeps its tables in `store`.
    pub fn with_store(store: TableStore) -> Self {
        Solver { clock: Arc::new(SystemClock), store, estimators: Arc::default() }
    }

    /// Takes the time from `clock`. In WebAssembly, time limits need one.
    pub fn with_clock(self, clock: impl Clock + 'static) -> Self {
        Solver { clock: Arc::new(clock), ..self }
    }

    /// Searches within the limits of `options`.
    pub fn solve(&self, puzzle: &Puzzle, options: &Options) -> Result<Outcome, SolveError> {
        self.solve_watching(puzzle, options, |_| {})
    }

    /// As [`Solver::solve`], telling `observer` of each improvement, from any of the search's threads.
    pub fn solve_watching(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        observer: impl Fn(Progress<'_>) + Sync,
    ) -> Result<Outcome, SolveError> {
        let started = self.clock.now();
        let nodes = AtomicU64::new(0);
        let budget = self.budget(puzzle.size(), options, &nodes);
        let outcome = match puzzle.why_unsolvable() {
            Some(reason) => Outcome { reason: Some(reason), ..Outcome::empty(Status::Unsolvable) },
            None => self.search(puzzle, options, budget, &observer)?,
        };
        Ok(Outcome { nodes: budget.nodes(), elapsed: self.clock.now().saturating_sub(started), ..outcome })
    }

    pub(crate) fn budget<'a>(&'a self, size: Size, options: &'a Options, nodes: &'a AtomicU64) -> Budget<'a> {
        let mut budget = Budget::new(&*self.clock, options.cancel.as_ref(), nodes);
        budget.threads = options.threads.unwrap_or_else(machine::cores).max(1);
        budget.memory = options.memory.unwrap_or_else(machine::default_memory);
        let budget = options.time_limit(size).map_or(budget, |time| budget.at_most_time(time));
        options.nodes.map_or(budget, |nodes| budget.at_most_nodes(nodes))
    }

    fn search(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        budget: Budget<'_>,
        observer: Observer<'_>,
    ) -> Result<Outcome, SolveError> {
        let needed = anytime::least_memory(puzzle.size());
        if budget.memory < needed {
            return Err(SolveError::Memory { needed, cap: budget.memory });
        }
        let record = Record::new(puzzle.task(), options.metric, observer);
        if let Some(choice) = Choice::of(options)? {
            let Effort { peak_states, limit } = choice.search(&record, &self.estimators, budget);
            return Ok(Outcome { peak_states: Some(peak_states), limit, ..outcome_of(&record) });
        }
        let mut improver = Improver::new(&record);
        improver.first_solution(&record, budget);
        let space = optimal::PlainSpace::new(record.task, record.metric);
        optimal::deepen(&space, &record, budget);
        improver.improve(&record, budget);
        let mut outcome = outcome_of(&record);
        if options.demand == Demand::All && record.is_proved() {
            let (solutions, complete) = optimal::list_all(&space, &record, budget, options.max_solutions);
            (outcome.solutions, outcome.complete) = (Some(solutions), Some(complete));
        }
        Ok(outcome)
    }
}

fn outcome_of(record: &Record<'_>) -> Outcome {
    let status = match record.length() {
        None => Status::Stopped,
        Some(_) if record.is_proved() => Status::Optimal,
        Some(_) => Status::Solved,
    };
    Outcome {
        moves: record.best().take(),
        length: record.length(),
        lower_bound: Some(record.lower_bound()),
        ..Outcome::empty(status)
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}
