//! Answers a batch under one deadline. Any answer may yet improve, so all are held until the end.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use tilewise::api::Entrant;
use tilewise::{Options, Outcome, Progress};

use super::queue::Tally;
use super::{Answer, Output, Share, refusal};
use crate::exit::{Exit, Failure};
use crate::inputs::{Inputs, Invalid, Job};
use crate::progress::{cancel_on_interrupt, say};

const TICK: Duration = Duration::from_millis(100);
/// A file is brought up to date this often, or after so many times as long as that takes.
const BETWEEN_SAVES: (Duration, u32) = (Duration::from_secs(2), 50);

/// What the searches have made of a job.
pub type Searched = Result<Outcome, Invalid>;

/// Prints what `answer` makes of each puzzle of `inputs` that `output` holds no final answer for.
pub fn run_together(
    inputs: Inputs,
    options: Options,
    total: Duration,
    mut output: Output,
    answer: impl Fn(&Job, Searched, &Share) -> Answer,
) -> Result<Exit, Failure> {
    let started = Instant::now();
    let (runs, resumed, earlier_exit) = output.begin(&inputs, &options)?;
    let mut jobs = Vec::new();
    runs.for_each(|run| run.for_each(|job| jobs.push(job)));
    let share = Share::new(options, jobs.len() != 1 || resumed > 0, 1);
    let mut tally = Tally::default();
    let mut print = |searched: Vec<Searched>, is_last: bool| {
        if !is_last && !output.can_be_revised() {
            return Ok(());
        }
        let mut text = String::new();
        for answer in jobs.iter().zip(searched).map(|(job, searched)| answer(job, searched, &share)) {
            text += &answer.text;
            if is_last {
                answer.error.iter().for_each(|error| say(&format!("error: {error}")));
                tally.add(answer.exit, answer.verdict, 1);
            }
        }
        output.write_again(&text)
    };
    let searched = search_together(&jobs, &share, total.saturating_sub(started.elapsed()), |so_far| {
        print(so_far, false)
    })?;
    print(searched, true)?;
    Ok(share.conclude(&tally, resumed, started).max(earlier_exit))
}

/// Searches for all the `jobs` within `total`, and shows `save` the answers so far now and then.
pub fn search_together(
    jobs: &[Job],
    share: &Share,
    total: Duration,
    mut save: impl FnMut(Vec<Searched>) -> Result<(), Failure>,
) -> Result<Vec<Searched>, Failure> {
    let entrants =
        jobs.iter().filter_map(|job| Some(Entrant::new(job.puzzle.as_ref().ok()?, job.earlier.clone())));
    let (entrants, closed) = (&Vec::from_iter(entrants), &AtomicUsize::new(0));
    let so_far = || {
        let mut answers = entrants.iter().map(Entrant::answer);
        let searched = |job: &Job| match &job.puzzle {
            Ok(puzzle) => Some(
                answers.next()??.map_err(|error| refusal(format_args!("a {} board", puzzle.size()), error)),
            ),
            Err(invalid) => Some(Err(invalid.clone())),
        };
        jobs.iter().map(searched).collect::<Option<Vec<_>>>()
    };
    let observer = |progress: Progress<'_>| {
        if !share.is_batch || matches!(progress, Progress::Notice(_) | Progress::Table { .. }) {
            share.watch.observe(progress);
        }
    };
    // Writing the answers takes time too.
    let total = total - (total / 100).min(Duration::from_secs(1));
    let (is_running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        std::thread::Builder::new().spawn_scoped(scope, move || {
            share.solver.solve_together(entrants, &share.options, total, closed, &observer);
            drop(is_running);
        })?;
        let mut due = Instant::now() + BETWEEN_SAVES.0;
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if share.is_batch {
                share.watch.answered(closed.load(Relaxed) as u64, Some(entrants.len() as u64));
            }
            let now = Instant::now();
            if now >= due {
                so_far().map(&mut save).transpose().inspect_err(|_| cancel_on_interrupt().cancel())?;
                due = Instant::now() + BETWEEN_SAVES.0.max(now.elapsed() * BETWEEN_SAVES.1);
            }
        }
        Ok::<(), Failure>(())
    })?;
    share.watch.finish();
    Ok(so_far().expect("the first round answers every puzzle"))
}
