use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::{Clock, Ledger, Loan};

/// A switch that ends a search early, from any thread. The search returns the best that it has found.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends every search that was given this switch or a clone of it.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether the switch has been thrown.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// What an engine may use. Copies share one count of nodes.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub threads: usize,
    /// Bytes that the engine may allocate or map.
    pub memory: u64,
    /// What others hold of the same cap.
    pub ledger: Option<&'a Ledger>,
    clock: &'a dyn Clock,
    cancel: Option<&'a Cancel>,
    nodes: &'a AtomicU64,
    deadline: Option<Duration>,
    node_limit: Option<u64>,
}

impl<'a> Budget<'a> {
    /// One thread, with no other limit.
    pub fn new(clock: &'a dyn Clock, cancel: Option<&'a Cancel>, nodes: &'a AtomicU64) -> Self {
        Budget {
            threads: 1,
            memory: u64::MAX,
            ledger: None,
            clock,
            cancel,
            nodes,
            deadline: None,
            node_limit: None,
        }
    }

    /// This budget, ending `time` from now at the latest.
    pub fn at_most_time(self, time: Duration) -> Self {
        let end = self.now().saturating_add(time);
        Budget { deadline: Some(self.deadline.map_or(end, |deadline| deadline.min(end))), ..self }
    }

    /// This budget, ending after `nodes` more at the latest.
    pub fn at_most_nodes(self, nodes: u64) -> Self {
        let end = self.nodes().saturating_add(nodes);
        Budget { node_limit: Some(self.node_limit.map_or(end, |limit| limit.min(end))), ..self }
    }

    /// This budget for brief work that is worth finishing, whatever the limits say.
    pub fn unending(self) -> Self {
        Budget { deadline: None, node_limit: None, cancel: None, ..self }
    }

    /// This budget with a count of nodes of its own, and no limit on them.
    pub fn apart(self, nodes: &'a AtomicU64) -> Self {
        Budget { nodes, node_limit: None, ..self }
    }

    /// A `fraction` of the time and nodes that are left.
    pub fn share(self, fraction: f64) -> Self {
        // The longest times round up to more than a duration holds.
        let part =
            |time: Duration| Duration::try_from_secs_f64(time.as_secs_f64() * fraction).unwrap_or(time);
        let timed = self.time_left().map_or(self, |time| self.at_most_time(part(time)));
        self.nodes_left().map_or(timed, |nodes| timed.at_most_nodes((nodes as f64 * fraction) as u64))
    }

    pub fn switch(&self) -> Option<&'a Cancel> {
        self.cancel
    }

    pub fn loan(&self) -> Loan<'a> {
        Loan::new(self.ledger, self.memory)
    }

    pub fn room_for_tables(&self) -> u64 {
        self.ledger.map_or(self.memory, |ledger| ledger.room_for_tables(self.memory))
    }

    /// Counts generated boards and says whether to go on. It reads the clock: call it every few hundred nodes.
    pub fn spend(&self, nodes: u64) -> bool {
        self.count(nodes);
        !self.is_spent()
    }

    pub fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub fn is_spent(&self) -> bool {
        self.is_overdue() || self.nodes_left() == Some(0)
    }

    /// Whether even work that generates no nodes must stop.
    pub fn is_overdue(&self) -> bool {
        self.is_cancelled() || self.time_left() == Some(Duration::ZERO)
    }

    pub fn is_cancelled(&self) -> bool {
        // With no other thread to throw the switch, the clock does, so it is read even without a deadline.
        if cfg!(target_family = "wasm") && self.deadline.is_none() {
            self.now();
        }
        self.cancel.is_some_and(Cancel::is_cancelled)
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_sub(self.now()))
    }

    pub fn nodes_left(&self) -> Option<u64> {
        self.node_limit.map(|limit| limit.saturating_sub(self.nodes()))
    }

    /// The boards generated so far by all engines.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn now(&self) -> Duration {
        self.clock.now()
    }
}

/// What stopped a textbook algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// [`Options::time`](crate::Options::time), or its default.
    Time,
    /// [`Options::nodes`](crate::Options::nodes).
    Nodes,
    /// [`Options::memory`](crate::Options::memory), or its default.
    Memory,
    /// [`Options::cancel`](crate::Options::cancel).
    Cancel,
}

impl Limit {
    /// `time`, `nodes`, `memory` or `cancel`.
    pub fn name(self) -> &'static str {
        ["time", "nodes", "memory", "cancel"][self as usize]
    }

    /// Why a budget that is spent is so.
    pub(crate) fn of(budget: Budget<'_>) -> Limit {
        match budget.nodes_left() {
            _ if budget.is_cancelled() => Limit::Cancel,
            Some(0) => Limit::Nodes,
            _ => Limit::Time,
        }
    }

    pub(crate) fn check(budget: Budget<'_>) -> Result<(), Limit> {
        if budget.is_spent() { Err(Limit::of(budget)) } else { Ok(()) }
    }
}
