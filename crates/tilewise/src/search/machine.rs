//! The cores and memory at hand.

use std::sync::OnceLock;

pub(crate) fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}

/// A quarter of the memory that was available at the first call.
pub(crate) fn default_memory() -> u64 {
    static MEMORY: OnceLock<u64> = OnceLock::new();
    *MEMORY.get_or_init(|| available_memory().unwrap_or(1 << 30) / 4)
}

#[cfg(not(target_family = "wasm"))]
fn available_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    Some(system.available_memory().min(container)).filter(|&bytes| bytes > 0)
}

#[cfg(target_family = "wasm")]
fn available_memory() -> Option<u64> {
    None
}

/// Runs `work` on up to `threads` threads, the caller's among them, and waits for all. Fewer run where
/// the system refuses a thread, so `work` should take its jobs from a shared queue.
pub(crate) fn in_parallel(threads: usize, work: impl Fn() + Sync) {
    if threads <= 1 {
        return work();
    }
    std::thread::scope(|scope| {
        for _ in 1..threads {
            if std::thread::Builder::new().spawn_scoped(scope, &work).is_err() {
                break;
            }
        }
        work();
    });
}

/// Runs `work` on every job, on up to `threads` threads.
pub(crate) fn for_each<T>(threads: usize, jobs: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let jobs = std::sync::Mutex::new(jobs);
    let next = || jobs.lock().expect("no thread panics while taking a job").next();
    in_parallel(threads, || std::iter::from_fn(next).for_each(&work));
}

/// Runs `work`, which must be inlined, compiled for the newer instructions that this CPU has.
#[inline(always)]
pub(crate) fn with_best_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[allow(unsafe_code, reason = "docs/architecture.md has the measured gain")]
        // SAFETY: the CPU has the instructions that the function is compiled for.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// Starts fetching `item` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code, reason = "docs/architecture.md has the measured gain")]
    // SAFETY: a prefetch reads nothing and cannot fault; every x86-64 has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
