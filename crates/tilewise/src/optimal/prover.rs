//! Refutes one length after another, and takes stronger tables when they will pay for themselves.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::plain::PlainSpace;
use super::sharing::{Found, Pass, Sweep};
use super::{Plan, Space};
use crate::puzzle::{Metric, Move, Size, Task};
use crate::search::{Budget, Observer, Progress, Record};
use crate::tables::{Bytes, Cost, Library, Spec};

/// A slow machine's nodes a second on one thread, for judging what fits a deadline.
const NODES_IN_SECOND: f64 = 10e6;
/// About how many times fewer nodes each next set of tables needs.
const TIER_GAIN: f64 = 10.0;
/// A search goes on this long between the caller's looks at it, however small its passes.
const LEAST_STAGE: u64 = 2_000;

/// The nodes that a solver has spent on each kind of puzzle. Tables are built once the search without them
/// has cost about as much, so one easy board never waits for them and a batch soon has them.
#[derive(Default)]
pub(crate) struct Ledger(Mutex<FxHashMap<(Size, Metric), u64>>);

impl Ledger {
    /// Adds `nodes` and returns the sum.
    fn add(&self, size: Size, metric: Metric, nodes: u64) -> u64 {
        let mut spent = self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let spent = spent.entry((size, metric)).or_default();
        *spent += nodes;
        *spent
    }
}

pub(crate) struct Prover<'a> {
    task: &'a Task,
    metric: Metric,
    library: &'a Library,
    ledger: &'a Ledger,
    plans: Vec<Plan>,
    /// The plan in use and its tables.
    equipped: Option<(usize, Vec<Arc<Bytes>>)>,
    /// The nodes of the last pass.
    last_pass: u64,
    pub may_build_large_tables: bool,
}

impl<'a> Prover<'a> {
    pub fn new(
        task: &'a Task,
        metric: Metric,
        plans: Vec<Plan>,
        library: &'a Library,
        ledger: &'a Ledger,
    ) -> Self {
        let at_hand = |(tier, plan): (usize, &Plan)| Some((tier, library.at_hand(&plan.specs)?));
        let equipped = plans.iter().enumerate().rev().find_map(at_hand);
        Prover { task, metric, library, ledger, plans, equipped, last_pass: 0, may_build_large_tables: false }
    }

    /// The lengths between passes. A single-tile move changes the blank's colour on a chessboard, so if the
    /// blank must end on one cell, every other length is ruled out.
    fn stride(&self) -> usize {
        if self.metric == Metric::SingleTile && self.task.blank_home().is_some() { 2 } else { 1 }
    }

    fn next_possible(&self, length: usize) -> usize {
        let travel =
            self.task.blank_home().map_or(0, |home| self.task.size.distance(self.task.blank(), home));
        length + (length + travel) % self.stride()
    }

    /// About how many times larger each pass is than the last.
    fn growth(&self) -> f64 {
        let size = self.task.size;
        match self.metric {
            Metric::SingleTile if self.stride() == 2 => 6.0,
            Metric::SingleTile => 2.5,
            Metric::MultiTile => (((size.width() - 1) * (size.height() - 1)) as f64).sqrt().max(1.5),
        }
    }

    /// The nodes that the next pass should take.
    pub fn forecast(&self) -> u64 {
        ((self.last_pass as f64 * self.growth()) as u64).max(LEAST_STAGE)
    }

    /// The nodes that it should take to refute all that is shorter than the record's solution.
    pub fn forecast_of_proof(&self, record: &Record<'_>, budget: Budget<'_>) -> f64 {
        let passes =
            record.length().map_or(usize::MAX, |length| (length - record.lower_bound()) / self.stride());
        let nodes = (1..passes.min(100)).fold(self.forecast() as f64, |nodes, _| nodes * self.growth());
        let stronger = self.plans[self.next_tier()..]
            .iter()
            .filter(|plan| self.can_afford(self.library.cost(&plan.specs), budget.share(0.3)));
        stronger.fold(nodes, |nodes, _| nodes / TIER_GAIN)
    }

    fn next_tier(&self) -> usize {
        self.equipped.as_ref().map_or(0, |(tier, _)| tier + 1)
    }

    fn can_afford(&self, cost: Cost, budget: Budget<'_>) -> bool {
        let seconds = (cost.building / budget.threads as u64 + cost.loading) as f64 / NODES_IN_SECOND;
        budget.time_left().is_none_or(|time| seconds <= time.as_secs_f64())
            && cost.bytes <= budget.memory
            && (self.may_build_large_tables || !cost.lacks_large_table)
    }

    /// About how many nodes the budget has room for.
    pub fn capacity(budget: Budget<'_>) -> f64 {
        let by_time = budget
            .time_left()
            .map_or(f64::INFINITY, |time| time.as_secs_f64() * NODES_IN_SECOND * budget.threads as f64);
        by_time.min(budget.nodes_left().map_or(f64::INFINITY, |nodes| nodes as f64))
    }

    /// Takes the strongest tables that the work so far and the next pass would pay for.
    pub fn equip(&mut self, budget: Budget<'_>, observer: Observer<'_>) {
        let effort = self.ledger.add(self.task.size, self.metric, 0) + self.forecast();
        for tier in (self.next_tier()..self.plans.len()).rev() {
            let specs = &self.plans[tier].specs;
            let cost = self.library.cost(specs);
            // Stored tables are meant to be used, and checking them is soon done.
            if cost.building + cost.loading / 20 > effort || !self.can_afford(cost, budget) {
                continue;
            }
            if cost.lacks_large_table {
                let megabytes = specs.iter().map(Spec::bytes).sum::<u64>() / 1_000_000;
                observer(Progress::Notice(&format!(
                    "building about {megabytes} MB of tables, which should save time"
                )));
            }
            // The weaker tables may have to make room.
            let weaker = self.equipped.take().map(|(tier, _)| tier);
            self.equipped = self.library.fetch(specs, budget, observer).map(|tables| (tier, tables));
            if self.equipped.is_some() {
                self.last_pass /= 4;
                break;
            }
            self.equipped =
                weaker.and_then(|tier| Some((tier, self.library.at_hand(&self.plans[tier].specs)?)));
        }
        self.promote(effort, budget);
    }

    fn promote(&mut self, effort: u64, budget: Budget<'_>) {
        let Some((tier, tables)) = &mut self.equipped else { return };
        let mapped: usize = tables.iter().filter(|table| table.is_mapped()).map(|table| table.len()).sum();
        // Copying costs about a node for every 100 bytes, and then saves about a quarter of the time.
        if mapped > 0 && effort > mapped as u64 / 25 {
            for (spec, table) in self.plans[*tier].specs.iter().zip(tables) {
                self.library.promote(spec, table, budget);
            }
        }
    }

    /// Spaces that between them hold every solution of up to `length`.
    fn spaces(&self, length: usize, budget: Budget<'_>) -> Vec<Box<dyn Space + '_>> {
        let spaces = self
            .equipped
            .as_ref()
            .and_then(|(tier, tables)| self.plans[*tier].spaces(self.task, tables, budget));
        let spaces =
            spaces.filter(|spaces| spaces.iter().all(|space| space.reach() >= length.max(space.floor())));
        spaces.unwrap_or_else(|| vec![Box::new(PlainSpace::new(self.task, self.metric))])
    }

    fn sweep(
        &self,
        spaces: &[Box<dyn Space + '_>],
        pass: Sought<'_>,
        budget: Budget<'_>,
        found: Found<'_>,
    ) -> Sweep {
        let Sought { prefix, length, every_path } = pass;
        let before = budget.nodes();
        let is_whole =
            spaces.iter().filter(|space| space.floor() <= length).enumerate().all(|(count, space)| {
                let pass = Pass { space: &**space, task: self.task, prefix, length, every_path };
                (count == 0 || !budget.is_spent())
                    && space.reach() >= length
                    && pass.run(budget, found) == Sweep::Whole
            });
        // A node without tables takes about three times as long.
        let weight = if self.equipped.is_some() { 1 } else { 3 };
        self.ledger.add(self.task.size, self.metric, weight * (budget.nodes() - before));
        if is_whole { Sweep::Whole } else { Sweep::Cut }
    }

    /// Raises the record's lower bound by one pass, or by several small ones. A pass that runs far beyond its
    /// forecast is given up, so that the caller can think again.
    pub fn advance(&mut self, record: &Record<'_>, budget: Budget<'_>) {
        let spaces = self.spaces(record.lower_bound(), budget);
        let floor = spaces.iter().map(|space| space.floor()).min().unwrap_or(0);
        // With the strongest tables, looking up the start again would cost more than a small pass.
        let is_strongest = self.equipped.is_some() && self.next_tier() == self.plans.len();
        let least = spaces.len() as u64 * 100 + if is_strongest { 50 * LEAST_STAGE } else { LEAST_STAGE };
        let budget = budget.at_most_nodes(self.forecast().max(least).saturating_mul(30));
        let (mut length, mut last_pass) = (floor.max(record.lower_bound()), 0);
        loop {
            length = self.next_possible(length);
            record.raise(length, budget.nodes());
            if record.is_proved() || budget.is_spent() || last_pass >= least {
                break;
            }
            let before = budget.nodes();
            let sweep =
                self.sweep(&spaces, Sought { prefix: &[], length, every_path: false }, budget, &|moves| {
                    record.offer(moves.to_vec());
                    Break(())
                });
            last_pass = budget.nodes() - before;
            if sweep == Sweep::Cut {
                break;
            }
            length += 1;
        }
        drop(spaces);
        self.last_pass = last_pass.max(self.last_pass);
    }

    /// Up to `most` solutions of the record's proved length, in order, and whether there are no others.
    pub fn list_all(&self, record: &Record<'_>, budget: Budget<'_>, most: usize) -> (Vec<Vec<Move>>, bool) {
        let length = record.lower_bound();
        let found = Mutex::new(std::collections::BTreeSet::from_iter(record.best().clone()));
        let sweep = self.sweep(
            &self.spaces(length, budget),
            Sought { prefix: &[], length, every_path: true },
            budget,
            &|moves| {
                let mut found = found.lock().expect("no thread panics while adding a solution");
                found.insert(moves.to_vec());
                if found.len() > most { Break(()) } else { Continue(()) }
            },
        );
        let solutions = found.into_inner().expect("no thread panics while adding a solution");
        (solutions.into_iter().take(most).collect(), sweep == Sweep::Whole)
    }

    /// A solution of at most `max_length` that begins with `prefix`, and whether the search was carried through.
    pub fn search_branch(
        &mut self,
        prefix: &[Move],
        max_length: usize,
        budget: Budget<'_>,
        observer: Observer<'_>,
    ) -> (Option<Vec<Move>>, bool) {
        let solution = Mutex::new(None);
        let mut length = self.next_possible(self.metric.length(prefix));
        while length <= max_length {
            self.equip(budget, observer);
            let spaces = self.spaces(max_length, budget);
            let (mut last_pass, floor) = (0, spaces.iter().map(|space| space.floor()).min().unwrap_or(0));
            length = self.next_possible(length.max(floor));
            while length <= max_length && last_pass < 10 * LEAST_STAGE {
                let before = budget.nodes();
                let sweep =
                    self.sweep(&spaces, Sought { prefix, length, every_path: false }, budget, &|moves| {
                        *solution.lock().expect("no thread panics while storing a solution") =
                            Some(moves.to_vec());
                        Break(())
                    });
                if sweep == Sweep::Cut || (budget.is_spent() && length + self.stride() <= max_length) {
                    let solution = solution.into_inner().expect("no thread panics while storing a solution");
                    let is_complete = solution.is_some();
                    return (solution, is_complete);
                }
                (last_pass, length) = (budget.nodes() - before, length + self.stride());
            }
            drop(spaces);
            self.last_pass = last_pass;
        }
        (None, true)
    }
}

/// The paths that one sweep looks at.
#[derive(Clone, Copy)]
struct Sought<'a> {
    prefix: &'a [Move],
    length: usize,
    every_path: bool,
}
