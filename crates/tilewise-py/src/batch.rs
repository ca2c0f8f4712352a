//! Many puzzles, side by side.

use std::sync::Mutex;
use std::thread;

use tilewise::Options;

use crate::watch::{STACK_BYTES, Watch};

/// Does `work` on each job until the watch is cancelled. The threads are divided between the jobs.
pub fn for_each<J>(
    watch: &Watch,
    jobs: impl ExactSizeIterator<Item = J> + Send,
    work: impl Fn(J, &Options) + Sync,
) {
    let threads =
        watch.options.threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
    let lanes = threads.min(jobs.len()).max(1);
    let mut options = watch.options.clone();
    options.threads = Some(threads / lanes);
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().ok()?.next().filter(|_| !watch.is_cancelled());
    let lane = || std::iter::from_fn(next).for_each(|job| work(job, &options));
    thread::scope(|scope| {
        // If the system refuses a thread, the others take its jobs.
        (1..lanes)
            .take_while(|_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, lane).is_ok())
            .for_each(drop);
        lane();
    });
}
