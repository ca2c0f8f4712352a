//! Workers that each read a run of puzzles, answer it, and print every answer whose turn has come.
//!
//! There is no reading or writing thread to hand over to, which would cost more than an easy puzzle.

use std::collections::{BTreeMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use tilewise::api::{for_each, lock};

use super::{Answer, Output, Run, Share, Stream};
use crate::exit::{Exit, Failure};
use crate::inputs::Job;
use crate::progress::say;

/// The bytes of answers that may wait behind a slow puzzle.
const MAX_WAITING: usize = 2 << 20;
const TICK: Duration = Duration::from_millis(50);

pub struct Queue {
    state: Mutex<State>,
    has_room: Condvar,
    is_idle: Condvar,
}

struct State {
    output: Output,
    /// Answers that are ahead of their turn; none for one that is not to be kept.
    waiting: BTreeMap<u64, Option<Answers>>,
    /// The number of the run to print next.
    turn: u64,
    waiting_bytes: usize,
    /// The least memory of each run that is begun and not yet printed, and the sum.
    needs: VecDeque<u64>,
    needed: u64,
    blocked_workers: usize,
    busy_workers: usize,
    is_done: bool,
    tally: Tally,
    failure: Option<Failure>,
    is_closed: bool,
}

/// The answers printed.
#[derive(Default)]
pub struct Tally {
    pub exit: Exit,
    count: u64,
    verdicts: BTreeMap<&'static str, u64>,
}

/// The answers to a run.
#[derive(Default)]
struct Answers {
    text: String,
    /// Messages for standard error, each with the place in `text` before which it is due.
    errors: Vec<(usize, String)>,
    tally: Tally,
}

impl Answers {
    fn to(run: Run, answer: impl Fn(Job) -> Answer) -> Self {
        let (mut answers, count) = (Answers::default(), run.len());
        run.for_each(|job| {
            let Answer { text, error, exit, verdict } = answer(job);
            answers.errors.extend(error.map(|error| (answers.text.len(), error)));
            answers.tally.add(exit, verdict, 1);
            if answers.text.is_empty() {
                answers.text = text;
                answers.text.reserve((count - 1) * answers.text.len() * 9 / 8);
            } else {
                answers.text += &text;
            }
        });
        answers
    }

    fn weight(&self) -> usize {
        // The tally's map takes a block of its own.
        const FIXED: usize = 400;
        FIXED + self.text.capacity() + self.errors.iter().map(|(_, error)| error.len()).sum::<usize>()
    }
}

impl Tally {
    pub fn add(&mut self, exit: Exit, verdict: &'static str, count: u64) {
        self.exit = self.exit.max(exit);
        self.count += count;
        *self.verdicts.entry(verdict).or_default() += count;
    }

    pub fn summary(&self, resumed: u64, time: Duration) -> String {
        let counts = self.verdicts.iter().map(|(verdict, count)| format!("{count} {verdict}"));
        let counts: Vec<String> =
            counts.chain((resumed > 0).then(|| format!("{resumed} from before"))).collect();
        format!("{} puzzles in {:.2} s: {}", self.count + resumed, time.as_secs_f64(), counts.join(", "))
    }
}

impl Queue {
    /// The workers are never joined, since one may be waiting for input that does not come.
    pub fn start(
        jobs: Stream,
        output: Output,
        share: &Arc<Share>,
        answer: impl Fn(Job, &Share) -> Answer + Send + Sync + 'static,
    ) -> Result<Arc<Queue>, Failure> {
        let state = State {
            output,
            waiting: BTreeMap::new(),
            turn: 0,
            waiting_bytes: 0,
            needs: VecDeque::new(),
            needed: 0,
            blocked_workers: 0,
            busy_workers: 0,
            is_done: false,
            tally: Tally::default(),
            failure: None,
            is_closed: false,
        };
        let queue =
            Arc::new(Queue { state: Mutex::new(state), has_room: Condvar::new(), is_idle: Condvar::new() });
        let (workers, share) = (Arc::clone(&queue), Arc::clone(share));
        std::thread::Builder::new().spawn(move || workers.work(jobs, &share, answer))?;
        Ok(queue)
    }

    /// Waits for the last answer, telling `tick` the count now and then.
    pub fn wait(&self, share: &Share, tick: impl Fn(u64)) -> Result<Tally, Failure> {
        let mut state = lock(&self.state);
        let is_stopped = |state: &State| {
            share.is_interrupted() && state.busy_workers == 0 && (share.is_batch || state.tally.count > 0)
        };
        while !state.is_done && state.failure.is_none() && !is_stopped(&state) {
            tick(state.tally.count);
            state = self.is_idle.wait_timeout(state, TICK).unwrap_or_else(PoisonError::into_inner).0;
        }
        state.is_closed = true;
        state.failure.take().map_or_else(|| Ok(std::mem::take(&mut state.tally)), Err)
    }

    fn work(&self, jobs: Stream, share: &Share, answer: impl Fn(Job, &Share) -> Answer + Sync) {
        let runs =
            (0..).zip(jobs).take_while(|(_, run)| self.begin(run.weight(&share.options), share)).fuse();
        self.guard(|| {
            for_each(share.workers, runs, |(index, run)| {
                self.guard(|| self.deliver(index, Answers::to(run, |job| answer(job, share)), share))
            })
        });
        lock(&self.state).is_done = true;
        self.is_idle.notify_one();
    }

    /// Ends the batch if `work` panics.
    fn guard(&self, work: impl FnOnce()) {
        if catch_unwind(AssertUnwindSafe(work)).is_err() {
            lock(&self.state).failure =
                Some(Failure::new("tilewise has a bug; please report it with the message above"));
            self.is_idle.notify_one();
        }
    }

    /// Whether another run may be begun. It waits until those before it leave the memory that it needs.
    fn begin(&self, need: u64, share: &Share) -> bool {
        let mut state = lock(&self.state);
        while !(state.is_closed || state.failure.is_some() || share.is_batch && share.is_interrupted()) {
            if state.needs.is_empty() || state.needed + need <= share.options.memory_cap() {
                state.needs.push_back(need);
                state.needed += need;
                state.busy_workers += 1;
                return true;
            }
            state.blocked_workers += 1;
            state = self.has_room.wait_timeout(state, TICK).unwrap_or_else(PoisonError::into_inner).0;
            state.blocked_workers -= 1;
        }
        false
    }

    fn deliver(&self, index: u64, answers: Answers, share: &Share) {
        let mut state = lock(&self.state);
        // A search that was cut short is left out of a file, so that --resume does it properly.
        let is_kept = !(share.is_batch && share.is_interrupted() && state.output.is_file());
        state.waiting_bytes += if is_kept { answers.weight() } else { 0 };
        state.waiting.insert(index, is_kept.then_some(answers));
        state.busy_workers -= 1;
        if let Err(failure) = state.print_ready() {
            state.failure.get_or_insert(failure);
            self.is_idle.notify_one();
        }
        if state.blocked_workers > 0 {
            self.has_room.notify_all();
        }
        state.blocked_workers += 1;
        let is_full = |state: &mut State| state.waiting_bytes > MAX_WAITING;
        self.has_room.wait_while(state, is_full).unwrap_or_else(PoisonError::into_inner).blocked_workers -= 1;
    }
}

impl State {
    fn print_ready(&mut self) -> Result<(), Failure> {
        while let Some(next) =
            self.waiting.first_entry().filter(|next| *next.key() == self.turn && next.get().is_some())
        {
            let answers = next.remove().unwrap_or_default();
            self.turn += 1;
            self.waiting_bytes -= answers.weight();
            self.needed -= self.needs.pop_front().unwrap_or(0);
            let Answers { text, errors, tally } = answers;
            tally
                .verdicts
                .into_iter()
                .for_each(|(verdict, count)| self.tally.add(tally.exit, verdict, count));
            let mut written = 0;
            for (place, error) in errors {
                self.output.write(&text[written..place])?;
                say(&format!("error: {error}"));
                written = place;
            }
            self.output.write(&text[written..])?;
        }
        Ok(())
    }
}
