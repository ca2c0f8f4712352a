//! Answers a stream of puzzles on all cores, in order, in constant memory.

mod format;
mod output;
mod queue;
mod resume;
mod revision;
mod run;
mod saved;
mod together;

use std::fmt::Display;
use std::io::IsTerminal;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use tilewise::api::share_threads;
use tilewise::{Options, Outcome, Progress, Puzzle, SolveError, Solver};

pub use self::format::{Format, json_line, json_line_by};
pub use self::output::{Output, OutputArguments};
use self::queue::{Queue, Tally};
pub use self::resume::Resume;
use self::run::Run;
pub use self::together::{Searched, run_together, search_together};
use crate::exit::{Exit, Failure};
use crate::inputs::{Inputs, Invalid, Job};
use crate::progress::{Watch, cancel_on_interrupt, say};

/// What the program, its buffers and its stacks take of `--memory`.
pub const PROCESS_MEMORY: u64 = 6_000_000;

/// `error` in the command's terms. `what` is the work that it refuses.
pub fn refusal(what: impl Display, error: SolveError) -> Invalid {
    match error {
        SolveError::Memory { needed, .. } => too_little_memory(what, needed),
        other => Invalid::plain(other.to_string()),
    }
}

pub fn too_little_memory(what: impl Display, needed: u64) -> Invalid {
    Invalid::plain(format!("{what} needs at least {} MB of memory: raise --memory", megabytes(needed)))
}

/// The `--memory` that leaves the library `bytes`.
pub fn megabytes(bytes: u64) -> u64 {
    (bytes + PROCESS_MEMORY).div_ceil(1_000_000)
}

/// What is printed for one puzzle.
#[derive(Default)]
pub struct Answer {
    /// Whole lines, for the output.
    pub text: String,
    /// A message for standard error.
    pub error: Option<String>,
    pub exit: Exit,
    /// The word under which the summary counts it.
    pub verdict: &'static str,
}

/// The solver, and one puzzle's share of the limits.
pub struct Share {
    pub solver: Solver,
    pub options: Options,
    pub watch: Watch,
    /// Whether there are, or may yet be, other puzzles.
    pub is_batch: bool,
    workers: usize,
}

impl Share {
    /// With the switch of Ctrl-C.
    pub fn new(mut options: Options, is_batch: bool, workers: usize) -> Self {
        options.cancel = Some(cancel_on_interrupt());
        Share { solver: crate::store::solver(), options, watch: Watch::new(), is_batch, workers }
    }

    /// Sums up a batch that has `resumed` answers from before, and gives its status.
    fn conclude(&self, tally: &Tally, resumed: u64, started: Instant) -> Exit {
        if self.is_interrupted() {
            say("Interrupted.");
        }
        if self.is_batch && self.watch.is_shown() {
            say(&tally.summary(resumed, started.elapsed()));
        }
        tally.exit.max(if self.is_batch && self.is_interrupted() { Exit::Limited } else { Exit::Done })
    }

    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome, Invalid> {
        self.solve_watching(puzzle, |_| {})
    }

    pub fn solve_watching(
        &self,
        puzzle: &Puzzle,
        observer: impl Fn(Progress<'_>) + Sync,
    ) -> Result<Outcome, Invalid> {
        // A batch shows no search's bounds, and the workers of brief searches would queue to tell them.
        let is_quiet = self.is_batch && puzzle.size().cells() <= self.options.brief_cells();
        let result = self.solver.solve_watching(puzzle, &self.options, |progress| {
            if !is_quiet || matches!(progress, Progress::Notice(_) | Progress::Table { .. }) {
                self.watch.observe(progress);
            }
            observer(progress);
        });
        result.map_err(|error| refusal(format_args!("a {} board", puzzle.size()), error))
    }

    /// An answer for people: `words` alone, or in a batch after the puzzle's id. An error is its own answer.
    pub fn text_line(&self, id: &str, words: &str, is_error: bool) -> String {
        match self.is_batch {
            true => format!("{}\t{words}\n", tilewise::printable(id)),
            false if is_error => String::new(),
            false => format!("{words}\n"),
        }
    }

    pub fn is_interrupted(&self) -> bool {
        self.options.cancel.as_ref().is_some_and(|cancel| cancel.is_cancelled())
    }
}

/// Prints `answer` for each puzzle of `inputs` that `output` does not hold yet.
pub fn run(
    inputs: Inputs,
    mut options: Options,
    mut output: Output,
    answer: impl Fn(Job, &Share) -> Answer + Send + Sync + 'static,
) -> Result<Exit, Failure> {
    let started = Instant::now();
    let (jobs, resumed, earlier_exit) = output.begin(&inputs, &options)?;
    let (jobs, known) = look_ahead(jobs, &options, inputs.may_wait().then(|| wait_for_more(&output)));
    let workers = share_threads(&mut options, known);
    let is_batch = known != Some(1) || resumed > 0;
    let share = Arc::new(Share::new(options, is_batch, workers));
    let total = Arc::new(AtomicU64::new(0));
    if is_batch && share.watch.is_shown() {
        let total = Arc::clone(&total);
        share.watch.answered(resumed, None);
        std::thread::spawn(move || total.store(inputs.count().unwrap_or(0), Relaxed));
    }
    let queue = Queue::start(jobs, output, &share, answer)?;
    let tally = queue.wait(&share, |count| {
        if is_batch {
            share.watch.answered(resumed + count, Some(total.load(Relaxed)).filter(|&total| total > 0));
        }
    });
    share.watch.finish();
    Ok(share.conclude(&tally?, resumed, started).max(earlier_exit))
}

type Stream = Box<dyn Iterator<Item = Run> + Send>;

/// How long a stream may pause after its first puzzle, and still count as one puzzle alone.
fn wait_for_more(output: &Output) -> Duration {
    // Text looks different in a batch, so a slow program gets time to close its pipe. Others await each answer.
    Duration::from_millis(if output.is_text() && !std::io::stdin().is_terminal() { 500 } else { 25 })
}

/// The same jobs, and their number if they are few: a few puzzles share out all the threads.
fn look_ahead(mut jobs: Stream, options: &Options, wait: Option<Duration>) -> (Stream, Option<usize>) {
    const BYTES_A_CELL: u64 = 64;
    let (limit, room) = (options.thread_count() + 2, options.memory_cap() / 32);
    let is_enough =
        move |count: usize, cells: usize| count >= limit || count > 1 && cells as u64 * BYTES_A_CELL > room;
    let known = move |first: &[Run]| {
        let count = first.iter().map(Run::len).sum();
        (!is_enough(count, first.iter().map(Run::cells).sum())).then_some(count)
    };
    let (sender, receiver) = mpsc::channel();
    let read = move || {
        let (mut count, mut total) = (0, 0);
        while !is_enough(count, total)
            && let Some(run) = jobs.next()
        {
            (count, total) = (count + run.len(), total + run.cells());
            drop(sender.send(run));
        }
        jobs
    };
    let Some(wait) = wait else {
        let (rest, first) = (read(), Vec::from_iter(receiver));
        let known = known(&first);
        return (Box::new(first.into_iter().chain(rest)), known);
    };
    let reader = std::thread::spawn(read);
    let mut first: Vec<Run> = receiver.recv().into_iter().collect();
    let deadline = Instant::now() + wait;
    let end = loop {
        match receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(run) => first.push(run),
            Err(end) => break end,
        }
    };
    let known = known(&first).filter(|_| end == mpsc::RecvTimeoutError::Disconnected);
    let rest = std::iter::once(reader).flat_map(|reader| reader.join().expect("reading does not panic"));
    (Box::new(first.into_iter().chain(receiver).chain(rest)), known)
}
