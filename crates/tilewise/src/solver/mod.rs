//! The one front door: limits, progress, cancellation and the choice of engine.

mod branches;
mod options;
mod outcome;
mod stocking;
mod strategy;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use branches::BranchOutcome;
pub use options::{Demand, Options};
pub use outcome::{Outcome, SolveError, Status};

use self::strategy::Strategy;
use crate::anytime;
use crate::classic::{Choice, Effort, Estimators};
use crate::optimal::{Ledger, Plans, Prover};
use crate::puzzle::{Puzzle, Size, Task};
use crate::search::{Budget, Clock, Observer, Progress, Record, SystemClock, machine};
use crate::tables::{Library, TableStore};

/// Solves puzzles. It keeps the tables that it has loaded or built, so share one between calls and threads.
#[derive(Clone)]
pub struct Solver {
    clock: Arc<dyn Clock>,
    shared: Arc<Shared>,
    pub(crate) estimators: Arc<Estimators>,
}

/// What a solver and its clones keep between searches.
struct Shared {
    library: Library,
    plans: Plans,
    ledger: Ledger,
    searches_now: AtomicU64,
    most_searches_at_once: AtomicU64,
}

impl Solver {
    /// A solver that touches no file: it builds the small tables that it needs in memory.
    pub fn new() -> Self {
        Self::with_store(TableStore::none())
    }

    /// A solver that keeps its tables in `store`.
    pub fn with_store(store: TableStore) -> Self {
        let shared = Shared {
            library: Library::new(store),
            plans: Plans::default(),
            ledger: Ledger::default(),
            searches_now: 0.into(),
            most_searches_at_once: 1.into(),
        };
        Solver { clock: Arc::new(SystemClock), shared: Arc::new(shared), estimators: Arc::default() }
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
        let budget = self.open_ended_budget(options, nodes);
        options.default_time(size).map_or(budget, |time| budget.at_most_time(time))
    }

    /// A budget with only the limits that were asked for.
    fn open_ended_budget<'a>(&'a self, options: &'a Options, nodes: &'a AtomicU64) -> Budget<'a> {
        let mut budget = Budget::new(&*self.clock, options.cancel.as_ref(), nodes);
        budget.threads = options.threads.unwrap_or_else(machine::cores).max(1);
        budget.memory = options.memory.unwrap_or_else(machine::default_memory);
        let budget = options.time.map_or(budget, |time| budget.at_most_time(time));
        options.nodes.map_or(budget, |nodes| budget.at_most_nodes(nodes))
    }

    fn check_memory(size: Size, budget: Budget<'_>) -> Result<(), SolveError> {
        let needed = anytime::least_memory(size);
        if budget.memory < needed { Err(SolveError::Memory { needed, cap: budget.memory }) } else { Ok(()) }
    }

    fn prover<'a>(&'a self, task: &'a Task, options: &Options) -> Prover<'a> {
        let Shared { library, plans, ledger, .. } = &*self.shared;
        let mut prover =
            Prover::new(task, options.metric, plans.for_task(task, options.metric), library, ledger);
        prover.may_build_large_tables = options.demand != Demand::Best;
        prover
    }

    fn search(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        budget: Budget<'_>,
        observer: Observer<'_>,
    ) -> Result<Outcome, SolveError> {
        Self::check_memory(puzzle.size(), budget)?;
        let Shared { library, searches_now, most_searches_at_once, .. } = &*self.shared;
        let record = Record::new(puzzle.task(), options.metric, observer);
        if let Some(choice) = Choice::of(options)?.filter(|_| !cfg!(tilewise_slim)) {
            let Effort { peak_states, limit } = choice.search(&record, &self.estimators, budget);
            return Ok(Outcome { peak_states: Some(peak_states), limit, ..outcome_of(&record) });
        }
        let mut prover = self.prover(record.task, options);
        let spare_memory =
            &|| budget.memory.saturating_sub(library.bytes()) / most_searches_at_once.load(Relaxed);
        most_searches_at_once.fetch_max(searches_now.fetch_add(1, Relaxed) + 1, Relaxed);
        let insists = options.demand != Demand::Best;
        Strategy { record: &record, prover: &mut prover, budget, spare_memory, insists, improver: None }
            .run();
        searches_now.fetch_sub(1, Relaxed);
        let (solutions, complete) = match options.demand {
            Demand::All if record.is_proved() => {
                Some(prover.list_all(&record, budget, options.max_solutions))
            }
            Demand::All => Some((Vec::new(), false)),
            Demand::Best | Demand::Optimal => None,
        }
        .unzip();
        Ok(Outcome { solutions, complete, ..outcome_of(&record) })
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
