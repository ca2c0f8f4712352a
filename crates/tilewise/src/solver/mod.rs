//! The one front door: limits, progress, cancellation and the choice of engine.

mod admission;
mod branches;
mod distance;
mod error;
mod one_blank;
mod options;
mod outcome;
mod pieces;
mod relaxation;
#[cfg(feature = "text")]
mod rounds;
#[cfg(feature = "journal")]
mod saving;
mod stages;
mod strategy;
mod tables;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub(crate) use admission::check_memory;
pub use branches::BranchOutcome;
pub use distance::MovesLeft;
pub use error::SolveError;
pub use options::{Demand, Options};
pub use outcome::{Outcome, Stage, Status};
#[cfg(feature = "text")]
pub use rounds::{Entrant, Known};

use self::admission::{TRIFLE, admit};
pub(crate) use self::pieces::piece_bound;
pub(crate) use self::stages::{shares, with_blank};
use self::strategy::Strategy;
use crate::engine::Engine;
use crate::engine::ida_star::{IdaStar, Resources};
use crate::engine::textbook::Textbook;
use crate::heuristic::Heuristic;
use crate::heuristic::piece_distances::PieceDistances;
use crate::heuristic::textbook::Estimators;
use crate::model::{Move, Puzzle, Size};
use crate::search::{Budget, Clock, Incumbent, Limit, Observer, Progress, SystemClock};
use crate::store::TableStore;

/// What an answer takes beside its moves: its boards in all their forms, and its place in lists.
const BYTES_A_CELL: u64 = 240;
const BYTES_A_SOLUTION: u64 = 240;

/// Solves puzzles. It keeps the tables that it has loaded or built, so share one between calls and threads.
#[derive(Clone)]
pub struct Solver {
    clock: Arc<dyn Clock>,
    shared: Arc<Shared>,
}

/// What a solver and its clones keep between searches.
struct Shared {
    resources: Resources,
    estimators: Estimators,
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
            resources: Resources::new(store),
            estimators: Estimators::default(),
            searches_now: 0.into(),
            most_searches_at_once: 1.into(),
        };
        Solver { clock: Arc::new(SystemClock), shared: Arc::new(shared) }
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
        self.solve_from(puzzle, options, None, &observer)
    }

    /// The same, going on from a solution and a lower bound that are `known`.
    #[inline]
    fn solve_from(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        known: Option<(&[Move], usize)>,
        observer: Observer<'_>,
    ) -> Result<Outcome, SolveError> {
        if let Some(tray) = puzzle.tray() {
            return self.solve_pieces((puzzle, tray), options, None, observer);
        }
        let started = self.clock.now();
        #[cfg(feature = "eight")]
        if options.method.is_none() {
            let incumbent = Incumbent::new(puzzle.task(), options.metric, observer);
            if let Some(nodes) = self.look_up(&incumbent, options) {
                return Outcome::timed(&incumbent, nodes, self.clock.now().saturating_sub(started));
            }
        }
        let nodes = AtomicU64::new(0);
        let budget = self.budget(puzzle.size(), options, &nodes);
        let outcome = match puzzle.why_unsolvable() {
            Some(reason) => Outcome { reason: Some(reason), ..Outcome::empty(Status::Unsolvable) },
            None if options.method.is_some() => self.solve_in_stages(puzzle, options, budget, observer)?,
            None => {
                let (trimmed, bytes_a_move) = (puzzle.trimmed(), (options.bytes_a_move)(puzzle));
                let puzzle = trimmed.as_ref().unwrap_or(puzzle);
                let incumbent = Incumbent::new(puzzle.task(), options.metric, observer);
                if let Some((moves, bound)) = known
                    .filter(|(moves, _)| !options.names_algorithm() && incumbent.task.is_solved_by(moves))
                {
                    incumbent.offer(moves.to_vec());
                    incumbent.raise(bound, 0);
                }
                self.search((puzzle, &incumbent), options, bytes_a_move, budget)?
            }
        };
        Ok(Outcome { nodes: budget.nodes(), elapsed: self.clock.now().saturating_sub(started), ..outcome })
    }

    /// Settles `incumbent` from the 3x3 tables, in less time than setting up a search, and returns the nodes.
    /// Under a limit of nodes it does not, so that builds with and without the tables agree.
    #[cfg(feature = "eight")]
    fn look_up(&self, incumbent: &Incumbent<'_>, options: &Options) -> Option<u64> {
        if options.names_algorithm() || options.nodes.is_some() || options.demand == Demand::All {
            return None;
        }
        check_memory(incumbent.task.size(), 0, options.memory_cap()).ok()?;
        let nodes = AtomicU64::new(0);
        crate::engine::eight::Eight::if_supported(incumbent, ())?.search(Budget::new(
            &*self.clock,
            None,
            &nodes,
        ));
        incumbent.is_settled().then(|| nodes.into_inner())
    }

    pub(crate) fn budget<'a>(&'a self, size: Size, options: &'a Options, nodes: &'a AtomicU64) -> Budget<'a> {
        let budget = self.open_ended_budget(options, nodes);
        options.default_time(size).map_or(budget, |time| budget.at_most_time(time))
    }

    /// A budget with only the limits that were asked for.
    fn open_ended_budget<'a>(&'a self, options: &'a Options, nodes: &'a AtomicU64) -> Budget<'a> {
        let mut budget = Budget::new(&*self.clock, options.cancel.as_ref(), nodes);
        budget.threads = options.thread_count();
        budget.memory = options.memory_cap();
        budget.ledger = Some(&self.shared.resources.cache.ledger);
        let budget = options.time.map_or(budget, |time| budget.at_most_time(time));
        options.nodes.map_or(budget, |nodes| budget.at_most_nodes(nodes))
    }

    fn ida_star<'a>(&'a self, incumbent: &'a Incumbent<'a>, options: &Options) -> IdaStar<'a> {
        let setup = (&self.shared.resources, options.demand != Demand::Best, options.is_in_rounds);
        IdaStar::if_supported(incumbent, setup).expect("IDA* supports every puzzle")
    }

    fn search(
        &self,
        (puzzle, incumbent): (&Puzzle, &Incumbent<'_>),
        options: &Options,
        bytes_a_move: u64,
        budget: Budget<'_>,
    ) -> Result<Outcome, SolveError> {
        let Incumbent { task, observer, .. } = *incumbent;
        check_memory(task.size(), 0, budget.memory)?;
        let Shared { resources, estimators, searches_now, most_searches_at_once } = &*self.shared;
        if let Some(choice) = options.textbook()? {
            let absent =
                SolveError::Algorithm { algorithm: choice.algorithm, conflict: "is not in this build" };
            let mut engine = Textbook::if_supported(incumbent, (choice, estimators)).ok_or(absent)?;
            choice.check_size(task.size())?;
            // These algorithms have no use for the tables of earlier searches.
            resources.cache.bytes_within(budget.memory / 8);
            engine.search(budget);
            let outcome = Outcome { limit: engine.limit, ..Outcome::of(incumbent)? };
            return Ok(outcome.counted(engine.counts, &|tiles| puzzle.board_of(&tiles)));
        }
        let mut loan = admit(task.size(), &resources.cache, budget);
        #[cfg(feature = "journal")]
        let (saving, frontier) = (options.checkpoint.as_ref())
            .map(|checkpoint| saving::Saving::resume(checkpoint, incumbent, budget))
            .transpose()?
            .unzip();
        #[cfg(feature = "journal")]
        let keeper = |frontier: &_| saving.iter().for_each(|saving| saving.save_if_due(frontier));
        let mut ida_star = self.ida_star(incumbent, options);
        #[cfg(feature = "journal")]
        frontier.into_iter().for_each(|frontier| ida_star.keep(frontier, &keeper));
        let spare_memory = &|| {
            budget.memory.saturating_sub(resources.cache.bytes_within(u64::MAX))
                / most_searches_at_once.load(Relaxed)
        };
        let insists = options.demand != Demand::Best;
        let mut strategy = Strategy {
            incumbent,
            ida_star: &mut ida_star,
            budget,
            spare_memory,
            insists,
            is_in_rounds: options.is_in_rounds,
            anytime: None,
        };
        let answer_bytes = || incumbent.best().as_ref().map_or(0, Vec::len) as u64 * bytes_a_move;
        let first_bytes = if strategy.begin() { answer_bytes() } else { budget.memory.max(TRIFLE) };
        let needed = first_bytes.saturating_add(BYTES_A_CELL * task.size().cells() as u64);
        if needed > budget.memory.max(TRIFLE) {
            return Err(SolveError::Memory { needed, cap: budget.memory });
        }
        loan.insist(needed);
        most_searches_at_once.fetch_max(searches_now.fetch_add(1, Relaxed) + 1, Relaxed);
        strategy.run();
        searches_now.fetch_sub(1, Relaxed);
        #[cfg(feature = "journal")]
        saving.iter().for_each(|saving| saving.finish(&ida_star.frontier));
        let all = || {
            if !incumbent.is_settled() {
                return (Vec::new(), false);
            }
            let (each, wanted) = (BYTES_A_SOLUTION + answer_bytes(), options.max_solutions as u64);
            let room = loan.grow(each.saturating_mul(wanted).min(spare_memory())).max(TRIFLE);
            let most = wanted.min((room / each).max(1));
            let (solutions, complete) = ida_star.list_all(budget, most as usize);
            if !complete && most < wanted && solutions.len() as u64 == most {
                observer(Progress::Notice("the cap on memory has no room for more solutions"));
            }
            (solutions, complete)
        };
        let (solutions, complete) = (options.demand == Demand::All).then(all).unzip();
        Ok(Outcome { solutions, complete, ..Outcome::of(incumbent)? })
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A heuristic's value for `puzzle` in the metric of `options`, or the limit that kept its table from being
    /// built. No solution is shorter. For an unsolvable puzzle the value means nothing. Among pieces, Hamming
    /// distance counts those that must move, and every other heuristic adds up the moves that each would need alone.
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
        if let Some(tray) = puzzle.tray() {
            let metric = options.piece_metric.unwrap_or(tray.rules.usual_metric());
            return Ok(crate::engine::textbook::piece_estimate(
                &PieceDistances::new(tray, metric),
                heuristic,
                &tray.start,
            ));
        }
        let (task, nodes) = (puzzle.task(), AtomicU64::new(0));
        let options = Options { demand: Demand::Optimal, nodes: None, ..options.clone() };
        let estimator =
            self.shared.estimators.get(heuristic, task, self.budget(task.size(), &options, &nodes))?;
        Ok(estimator.moves_left(&task.start, options.metric))
    }
}
