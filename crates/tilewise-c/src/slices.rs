//! Lets a search run for a slice of time, and then holds it. It has a thread of its own, which waits whenever it looks at a
//! clock that has no time left. So the engines need not know of slices, and between them the search uses no processor.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tilewise::Clock;

#[derive(Default)]
struct State {
    /// The start and the length of the latest slice, and the time of those before it.
    slice: Option<(Instant, Duration)>,
    earlier: Duration,
    /// Whether the search has ended, or should.
    is_over: bool,
}

#[derive(Clone, Default)]
pub struct SlicedClock(Arc<(Mutex<State>, Condvar)>);

impl State {
    fn used(&self) -> Duration {
        self.slice.map_or(Duration::ZERO, |(start, length)| start.elapsed().min(length))
    }

    fn is_paused(&self) -> bool {
        !self.is_over && self.slice.is_none_or(|(start, length)| start.elapsed() >= length)
    }
}

impl SlicedClock {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns after `length`, or sooner if the search ends.
    pub fn grant(&self, length: Duration) {
        let mut state = self.state();
        (state.earlier, state.slice) = (state.earlier + state.used(), Some((Instant::now(), length)));
        self.0.1.notify_all();
        drop(self.0.1.wait_timeout_while(state, length, |state| !state.is_over));
    }

    pub fn end(&self) {
        self.state().is_over = true;
        self.0.1.notify_all();
    }
}

impl Clock for SlicedClock {
    fn now(&self) -> Duration {
        let state = self
            .0
            .1
            .wait_while(self.state(), |state| state.is_paused())
            .unwrap_or_else(PoisonError::into_inner);
        state.earlier + state.used()
    }
}
