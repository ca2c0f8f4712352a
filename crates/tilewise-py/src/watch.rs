//! Long work, with the GIL released, progress shown and Ctrl-C obeyed.
//!
//! Python handles signals only on its main thread and only with the GIL. So the work gets a thread of its
//! own, and the caller's wakes now and then to look for them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use tilewise::api::{self, Entrant, Snapshot, lock};
use tilewise::{Cancel, Options, Outcome, Progress, Puzzle, SolveError, Solver};

use crate::SOLVER;
use crate::settings::Settings;

const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

/// The work's side: its options, and where it leaves news.
pub struct Watch {
    pub options: Options,
    total: usize,
    done: AtomicUsize,
    news: Mutex<Snapshot>,
    /// Tells a forked child that the solver was at work.
    _solver: Arc<Solver>,
}

/// What the work returned, and the exception that cut it short.
pub struct Watched<T> {
    pub value: T,
    pub interruption: Option<PyErr>,
}

impl<T> Watched<T> {
    pub fn whole(self) -> PyResult<T> {
        self.interruption.map_or(Ok(self.value), Err)
    }
}

impl Watch {
    #[inline]
    fn new(settings: &Settings, total: usize) -> Self {
        let mut options = settings.request.search.clone();
        options.bytes_a_move = settings.request.style.bytes_a_move(false);
        // This is found once for the process; under the GIL, no fork can come in the middle.
        options.memory = Some(options.memory_cap());
        Watch { options, total, done: 0.into(), news: Mutex::default(), _solver: SOLVER.current().clone() }
    }

    #[inline]
    pub fn observe(&self, progress: Progress<'_>) {
        // The bounds of puzzles that run side by side would only flicker.
        if self.total == 1 || matches!(progress, Progress::Notice(_) | Progress::Table { .. }) {
            lock(&self.news).observe(progress);
        }
    }

    /// Does `work` on each job, side by side, until the watch is cancelled.
    pub fn for_each<J>(
        &self,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        work: impl Fn(J, &Options) + Sync,
    ) {
        let mut options = self.options.clone();
        let at_once = api::share_threads(&mut options, Some(jobs.len()));
        api::for_each(at_once, jobs.take_while(|_| !self.is_cancelled()), |job| work(job, &options));
    }

    /// The outcomes of `puzzles` that share a `total` time.
    pub fn solve_together<'a>(
        &self,
        puzzles: impl Iterator<Item = &'a Puzzle>,
        total: Duration,
    ) -> Vec<Result<Outcome, SolveError>> {
        let entrants = Vec::from_iter(puzzles.map(|puzzle| Entrant::new(puzzle, None)));
        SOLVER
            .solve_together(&entrants, &self.options, total, &self.done, &|progress| self.observe(progress));
        entrants.iter().filter_map(Entrant::answer).collect()
    }

    pub fn finished(&self, count: usize) {
        self.done.fetch_add(count, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.options.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    fn log_notices(&self, py: Python<'_>) -> PyResult<()> {
        let notices = std::mem::take(&mut lock(&self.news).notices);
        notices.into_iter().try_for_each(|message| notice(py, message))
    }

    fn report(&self, reporter: &Bound<'_, PyAny>, elapsed: Duration) -> PyResult<()> {
        let (py, seconds) = (reporter.py(), elapsed.as_secs_f64());
        let news = lock(&self.news);
        let (done, total, unit) = match &news.table {
            Some((name, done, total)) => (*done, *total, format!("entries of table {name}")),
            None => (self.done.load(Relaxed) as u64, self.total as u64, "puzzles".into()),
        };
        let (share, left) = news.iteration.map(|(share, left)| (share, left.as_secs_f64())).unzip();
        let fields = (done, total, unit, seconds, news.length, news.lower_bound, share, left);
        drop(news);
        self.log_notices(py)?;
        reporter.call1((py.import("tilewise._progress")?.call_method1("Progress", fields)?,)).map(drop)
    }
}

/// Tells the user something, through `logging`.
pub fn notice(py: Python<'_>, message: String) -> PyResult<()> {
    py.import("logging")?
        .call_method1("getLogger", ("tilewise",))?
        .call_method1("warning", (message,))
        .map(drop)
}

/// Does `work` on one puzzle. Brief work stays on this thread, since starting another would take longer.
#[inline]
pub fn watch_one<T: Send>(
    py: Python<'_>,
    settings: &Settings,
    puzzle: &Puzzle,
    work: impl FnOnce(&Watch) -> T + Send,
) -> PyResult<Watched<T>> {
    if puzzle.size().cells() > settings.request.search.brief_cells() || puzzle.start().rules().is_some() {
        return watch(py, settings, 1, work);
    }
    let watch = Watch::new(settings, 0);
    let value = py.detach(|| work(&watch));
    watch.log_notices(py)?;
    Ok(Watched { value, interruption: None })
}

/// Does `work` on `total` puzzles. An exception from a signal or from `progress` cancels it.
pub fn watch<T: Send>(
    py: Python<'_>,
    settings: &Settings,
    total: usize,
    work: impl FnOnce(&Watch) -> T + Send,
) -> PyResult<Watched<T>> {
    let (mut watch, cancel) = (Watch::new(settings, total), Cancel::new());
    watch.options.cancel = Some(cancel.clone());
    let watch = &watch;
    let mut onlooker = Onlooker { py, settings, watch, started: Instant::now(), reports: 0, reporter: None };
    let (sender, mut receiver) = sync_channel(1);
    let watched = thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, move || sender.send(work(watch)).is_ok())?;
        let mut interruption = None;
        loop {
            let receiver = &mut receiver;
            match py.detach(move || receiver.recv_timeout(BETWEEN_LOOKS)) {
                Ok(value) => return PyResult::Ok(Watched { value, interruption }),
                Err(RecvTimeoutError::Disconnected) => panic!("the search failed"),
                Err(RecvTimeoutError::Timeout) if interruption.is_some() => {}
                Err(RecvTimeoutError::Timeout) => {
                    interruption = onlooker.look().inspect_err(|_| cancel.cancel()).err()
                }
            }
        }
    })?;
    let closed = onlooker.close();
    Ok(Watched { interruption: watched.interruption.or(closed.err()), ..watched })
}

/// The caller's side.
struct Onlooker<'a, 'py> {
    py: Python<'py>,
    settings: &'a Settings,
    watch: &'a Watch,
    started: Instant,
    reports: u128,
    reporter: Option<Bound<'py, PyAny>>,
}

impl Onlooker<'_, '_> {
    fn look(&mut self) -> PyResult<()> {
        self.py.check_signals()?;
        let elapsed = self.started.elapsed();
        let due = elapsed.as_nanos() / BETWEEN_REPORTS.as_nanos();
        if std::mem::replace(&mut self.reports, due) == due {
            return Ok(());
        }
        let reporter = match self.reporter.take() {
            Some(reporter) => reporter,
            None => {
                self.py.import("tilewise._progress")?.call_method1("Reporter", (&self.settings.progress,))?
            }
        };
        self.watch.report(self.reporter.insert(reporter), elapsed)
    }

    fn close(self) -> PyResult<()> {
        self.reporter.map(|reporter| reporter.call_method0("close")).transpose()?;
        self.watch.log_notices(self.py)
    }
}
