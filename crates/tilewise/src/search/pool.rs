//! The one place that starts threads.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, RwLock, RwLockWriteGuard};

pub(crate) fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}

/// Locks `mutex` even if a thread has panicked with it, since that panic is reported elsewhere.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on this thread and `help` on up to `helpers` others, and waits for all. Fewer help where the
/// system refuses a thread, so `help` should take its jobs from a shared queue.
pub(crate) fn with_helpers(helpers: usize, help: &(dyn Fn() + Sync), work: impl FnOnce()) {
    if helpers == 0 {
        return work();
    }
    std::thread::scope(|scope| {
        let start = || std::thread::Builder::new().spawn_scoped(scope, help);
        (0..helpers).map_while(|_| start().ok()).for_each(drop);
        work();
    });
}

/// Runs `work` on every job, on up to `threads` threads, the caller's among them.
pub fn for_each<T>(threads: usize, jobs: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let jobs = Mutex::new(jobs);
    let next = || lock(&jobs).next();
    let take_jobs = || std::iter::from_fn(next).for_each(&work);
    with_helpers(threads.saturating_sub(1), &take_jobs, take_jobs);
}

/// Threads that stay for many rounds of jobs, each too short to repay starting a thread. Between the rounds, the
/// leader has the state to itself.
pub(crate) struct Team<'a, S> {
    state: RwLock<S>,
    /// Given the state, the number of a thread and that of a job.
    work: &'a (dyn Fn(&S, usize, usize) + Sync),
    /// Of this round's jobs.
    unclaimed: AtomicUsize,
    unfinished: AtomicUsize,
    /// The leader counts as one, until it leaves.
    leaders: AtomicUsize,
}

/// Counts down even if its thread panics, so that no other waits for ever.
struct Countdown<'a>(&'a AtomicUsize);

impl Drop for Countdown<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, SeqCst);
    }
}

impl<'a, S: Send + Sync> Team<'a, S> {
    /// Runs `lead` on this thread, which is number 0 of up to `threads`.
    pub fn lead(
        threads: usize,
        state: S,
        work: &'a (dyn Fn(&S, usize, usize) + Sync),
        lead: impl FnOnce(&Self),
    ) {
        let [unclaimed, unfinished, leaders, members] = [0, 0, 1, 1].map(AtomicUsize::new);
        let team = Team { state: RwLock::new(state), work, unclaimed, unfinished, leaders };
        with_helpers(
            threads.saturating_sub(1),
            &|| team.work_while(members.fetch_add(1, SeqCst), &team.leaders),
            || {
                let _leaving = Countdown(&team.leaders);
                lead(&team);
            },
        );
    }

    pub fn state(&self) -> RwLockWriteGuard<'_, S> {
        self.state.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Has all of so many `jobs` done.
    pub fn run(&self, jobs: usize) {
        self.unfinished.store(jobs, SeqCst);
        self.unclaimed.store(jobs, SeqCst);
        self.work_while(0, &self.unfinished);
    }

    fn work_while(&self, member: usize, count: &AtomicUsize) {
        let mut waits = 0u32;
        while count.load(SeqCst) > 0 {
            if let Ok(left) = self.unclaimed.fetch_update(SeqCst, SeqCst, |left| left.checked_sub(1)) {
                let _finishing = Countdown(&self.unfinished);
                (self.work)(&self.state.read().unwrap_or_else(PoisonError::into_inner), member, left - 1);
                waits = 0;
            } else if cfg!(not(target_family = "wasm")) {
                // A short round would be over before a sleeper woke.
                waits += 1;
                match waits {
                    ..500 => std::hint::spin_loop(),
                    500..1000 => std::thread::yield_now(),
                    _ => std::thread::sleep(std::time::Duration::from_micros(50)),
                }
            }
        }
    }
}

/// Runs `work` once in each `period`, on a thread of its own if there is one, until the result is dropped.
#[cfg(all(feature = "store", not(target_family = "wasm")))]
pub(crate) fn every(
    period: std::time::Duration,
    work: impl Fn() + Send + 'static,
) -> std::sync::mpsc::Sender<()> {
    let (switch, signal) = std::sync::mpsc::channel();
    let _ = std::thread::Builder::new().spawn(move || {
        while signal.recv_timeout(period) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
            work();
        }
    });
    switch
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_team_does_each_job_of_each_round_once() {
        let work = |(round, sums): &(usize, Vec<AtomicUsize>), _, job: usize| {
            sums[job].fetch_add(*round, SeqCst);
        };
        Team::lead(3, (0, (0..7).map(|_| AtomicUsize::new(0)).collect()), &work, |team| {
            for round in 1..=500 {
                team.state().0 = round;
                team.run(7);
                assert!(team.state().1.iter().all(|sum| sum.load(SeqCst) == round * (round + 1) / 2));
            }
        });
    }

    #[test]
    fn a_panic_in_a_team_ends_it() {
        let work = |_: &(), _, job: usize| assert_ne!(job, 5);
        assert!(std::panic::catch_unwind(|| Team::lead(3, (), &work, |team| team.run(9))).is_err());
    }
}
