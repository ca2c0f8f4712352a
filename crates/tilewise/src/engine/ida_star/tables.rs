//! Takes stronger tables when they will pay for themselves, and makes heuristics of them.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::abstractions::Abstractions;
use super::additive::{self, Start};
use super::plain::Plain;
use super::survey::{Plan, Survey};
use super::worker::HeuristicState;
use crate::heuristic::{Cost, Group, Method, Shelf, Spec, TableCache, TableSet, TableSets};
use crate::model::{Metric, Size, Task};
use crate::search::{Budget, Incumbent, Observer, Progress, lock};
use crate::store::{Bytes, TableStore};

/// A slow machine's nodes a second on one thread, for judging what fits a deadline.
pub(super) const NODES_IN_SECOND: f64 = 10e6;

/// Listing the collections takes a tenth of a second, and cannot be interrupted. It waits for this many nodes, and
/// needs this much time left.
const EFFORT_FOR_COLLECTIONS: u64 = 1_000_000;
const TIME_FOR_COLLECTIONS: Duration = Duration::from_secs(1);

/// What a solver keeps from one search to the next.
pub(crate) struct Resources {
    pub cache: TableCache,
    pub sets: TableSets,
    /// The nodes spent on each kind of puzzle. Tables are built once the search without them has cost about
    /// as much, so one easy board never waits for them and a batch soon has them.
    nodes_spent: Mutex<FxHashMap<(Size, Metric), u64>>,
}

impl Resources {
    pub fn new(store: TableStore) -> Self {
        Resources { cache: TableCache::new(store), sets: TableSets::default(), nodes_spent: Mutex::default() }
    }

    /// Adds `nodes` to those spent on puzzles like the incumbent's, and returns the sum.
    pub(super) fn spend(&self, incumbent: &Incumbent<'_>, nodes: u64) -> u64 {
        let mut spent = lock(&self.nodes_spent);
        let spent = spent.entry((incumbent.task.size(), incumbent.metric)).or_default();
        *spent += nodes;
        *spent
    }
}

/// The sets of tables that would serve one search, from the weakest.
pub(super) struct Tables<'a> {
    cache: &'a TableCache,
    sets: Vec<TableSet>,
    has_collections: bool,
    /// The set in use and its tables.
    pub in_use: Option<(usize, Vec<Arc<Bytes>>)>,
    /// How it is used, if not in the usual way.
    pub plan: Option<Plan>,
    may_build_large: bool,
    /// The task from its goal to its start, while that is searched.
    turned: Option<Task>,
}

impl<'a> Tables<'a> {
    pub fn new(cache: &'a TableCache, sets: Vec<TableSet>, may_build_large: bool) -> Self {
        let at_hand = |(tier, set): (usize, &TableSet)| Some((tier, cache.at_hand(&set.specs)?));
        let in_use = sets.iter().enumerate().rev().find_map(at_hand);
        Tables { cache, sets, has_collections: false, in_use, plan: None, may_build_large, turned: None }
    }

    /// Adds the sets that `list` gives, once `effort` is worth it.
    pub fn add_collections(&mut self, effort: u64, budget: Budget<'_>, list: impl FnOnce() -> Vec<TableSet>) {
        let has_time = budget.time_left().is_none_or(|time| time >= TIME_FOR_COLLECTIONS);
        if effort >= EFFORT_FOR_COLLECTIONS && has_time && !std::mem::replace(&mut self.has_collections, true)
        {
            self.sets.extend(list());
        }
    }

    /// Has a task that no table serves searched from the goal or from the start, if it has only one goal.
    pub fn turn(&mut self, task: &Task, is_backward: bool) {
        self.turned =
            (is_backward && self.sets.is_empty() && task.homes().is_some()).then(|| task.reversed());
    }

    fn shelf(&self) -> Option<Shelf<'_>> {
        self.in_use.as_ref().map(|(tier, tables)| Shelf { set: &self.sets[*tier], tables })
    }

    pub fn prepare(&mut self, survey: Survey<'_>, budget: Budget<'_>) {
        let plan = self.shelf().and_then(|shelf| survey.plan(shelf, self.plan.as_ref(), budget));
        self.plan = plan.or(self.plan.take());
    }

    fn stronger(&self) -> std::ops::Range<usize> {
        self.in_use.as_ref().map_or(0, |(tier, _)| tier + 1)..self.sets.len()
    }

    pub fn are_strongest(&self) -> bool {
        self.in_use.is_some() && self.stronger().is_empty()
    }

    /// How many stronger sets could be had within `budget`.
    pub fn upgrades_within(&self, budget: Budget<'_>) -> usize {
        self.stronger()
            .filter(|&tier| self.can_afford(self.cache.cost(&self.sets[tier].specs), budget))
            .count()
    }

    fn can_afford(&self, cost: Cost, budget: Budget<'_>) -> bool {
        let seconds = (cost.building / budget.threads as u64 + cost.loading) as f64 / NODES_IN_SECOND;
        budget.time_left().is_none_or(|time| seconds <= time.as_secs_f64())
            && cost.bytes <= budget.room_for_tables()
            && (self.may_build_large || !cost.lacks_large_table)
    }

    /// Takes the strongest set that `effort` nodes would pay for, and says whether that is a new one.
    pub fn upgrade(&mut self, effort: u64, budget: Budget<'_>, observer: Observer<'_>) -> bool {
        let is_new = self.stronger().rev().any(|tier| {
            let specs = &self.sets[tier].specs;
            let cost = self.cache.cost(specs);
            // Stored tables are meant to be used, and checking them is soon done, unless they are a collection.
            let loading = cost.loading / if self.sets[tier].collection().is_some() { 3 } else { 20 };
            if cost.building + loading > effort || !self.can_afford(cost, budget) {
                return false;
            }
            if cost.lacks_large_table {
                let megabytes = specs.iter().map(Spec::bytes).sum::<u64>() / 1_000_000;
                let notice = format!("building about {megabytes} MB of tables, which should save time");
                observer(Progress::Notice(&notice));
            }
            // The weaker tables may have to make room.
            let weaker = self.in_use.take().map(|(tier, _)| tier);
            self.plan = None;
            let fetched = self.cache.fetch(specs, budget, observer).map(|tables| (tier, tables));
            let is_new = fetched.is_some();
            self.in_use = fetched.or_else(|| weaker.zip(self.cache.at_hand(&self.sets[weaker?].specs)));
            is_new
        });
        let Some((tier, tables)) = &mut self.in_use else { return false };
        let mapped: usize = tables.iter().filter(|table| table.is_mapped()).map(|table| table.len()).sum();
        // Copying costs about a node for every 100 bytes, and then saves about a quarter of the time. Of a collection,
        // few tables are read at any one time.
        if mapped > 0 && effort > mapped as u64 / 25 && self.sets[*tier].collection().is_none() {
            for (spec, table) in self.sets[*tier].specs.iter().zip(tables) {
                self.cache.promote(spec, table, budget);
            }
        }
        is_new
    }

    /// Heuristics that between them hold every solution of up to `length`.
    pub fn heuristics<'b>(
        &'b self,
        incumbent: &'b Incumbent<'_>,
        length: usize,
        budget: Budget<'_>,
    ) -> Heuristics<'b> {
        let found =
            self.shelf().and_then(|shelf| heuristics_of(shelf, self.plan.as_ref(), incumbent.task, budget));
        let found =
            found.filter(|all| all.iter().all(|one| one.longest_path() >= length.max(one.lower_bound())));
        let plain = || match &self.turned {
            Some(turned) => Plain::backward(turned, incumbent.metric),
            None => Plain::new(incumbent.task, incumbent.metric),
        };
        found.unwrap_or_else(|| vec![Box::new(plain())])
    }
}

pub(super) type Heuristics<'a> = Vec<Box<dyn HeuristicState + 'a>>;

/// Heuristics that between them hold every solution. There can be thousands to look up, so this is `None` if the
/// time runs out.
pub(super) fn heuristics_of<'a>(
    shelf: Shelf<'a>,
    plan: Option<&'a Plan>,
    task: &Task,
    budget: Budget<'_>,
) -> Option<Heuristics<'a>> {
    match &shelf.set.method {
        Method::Abstractions(endings) => {
            let tables: Vec<&Arc<Bytes>> = shelf.tables.iter().collect();
            endings
                .iter()
                .map(|ending| {
                    Some(Box::new(Abstractions::new(task, ending, &tables)) as Box<dyn HeuristicState>)
                })
                .collect()
        }
        Method::Additive { groups, backward } => {
            let is_backward = plan.is_some_and(|plan| plan.is_backward);
            let of_group = |group @ Group { catalogue, assignments, .. }: &'a Group| {
                let lookups = plan.map_or_else(|| group.usual_lookups(), |plan| &plan.lookups);
                assignments.iter().map(move |homes| {
                    additive::heuristic(Start { catalogue, shelf, homes }, lookups, is_backward)
                })
            };
            let groups = if is_backward { backward.as_slice() } else { groups };
            (groups.iter().flat_map(of_group).enumerate())
                .map(|(count, heuristic)| (count == 0 || !budget.is_overdue()).then_some(heuristic))
                .collect()
        }
    }
}
