//! Tells the observer how far a long iteration has come.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::search::{Budget, Frontier, Observer, Progress};

const NODES_BETWEEN_REPORTS: u64 = 1 << 20;
/// An iteration that outlasts its forecast is taken to be this far on.
const GREATEST_SHARE: f64 = 0.99;

pub(super) struct Gauge<'a> {
    observer: Observer<'a>,
    budget: Budget<'a>,
    threshold: usize,
    expected: f64,
    /// The iteration's nodes, the budget's nodes and the time, when the gauge was made.
    began: (u64, u64, Duration),
    next_report: AtomicU64,
}

impl<'a> Gauge<'a> {
    pub fn new(frontier: &Frontier, growth: f64, observer: Observer<'a>, budget: Budget<'a>) -> Option<Self> {
        let expected = frontier.expected_nodes(growth);
        (expected > NODES_BETWEEN_REPORTS as f64).then(|| Gauge {
            observer,
            budget,
            threshold: frontier.threshold,
            expected,
            began: (frontier.nodes, budget.nodes(), budget.now()),
            next_report: (budget.nodes() + NODES_BETWEEN_REPORTS).into(),
        })
    }

    pub fn report_if_due(&self) {
        let nodes = self.budget.nodes();
        let advance = |due: u64| (due <= nodes).then_some(nodes + NODES_BETWEEN_REPORTS);
        if self.next_report.fetch_update(Relaxed, Relaxed, advance).is_err() {
            return;
        }
        let (before, first_node, start) = self.began;
        let (done, since) = ((before + nodes - first_node) as f64, (nodes - first_node) as f64);
        let share = (done / self.expected).min(GREATEST_SHARE);
        let seconds = self.budget.now().saturating_sub(start).as_secs_f64() * (done / share - done) / since;
        let time_left = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        (self.observer)(Progress::Iteration { bound: self.threshold, nodes, share, time_left });
    }
}
