//! IDA* (Korf, 1985): depth-first iterations under a rising threshold, each of which refutes one length.

mod abstractions;
mod additive;
mod batch;
mod branches;
mod gauge;
mod iteration;
mod perimeter;
mod pieces;
mod plain;
mod survey;
mod tables;
#[cfg(test)]
mod tests;
mod waiting;
mod worker;

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;

pub(crate) use self::branches::branches;
pub(crate) use self::tables::Resources;

use self::iteration::{Iteration, Pass};
use self::perimeter::BothEnds;
use self::pieces::{Keeper, LONGEST_UNSAVED, Pieces};
use self::survey::Survey;
use self::tables::{Heuristics, NODES_IN_SECOND, Tables};
use super::Engine;
use crate::heuristic::TableSet;
use crate::model::{Metric, Move, Shape};
use crate::search::{Budget, Frontier, Incumbent, lock};

/// About how many times fewer nodes each next set of tables needs.
const TIER_GAIN: f64 = 10.0;
/// A search goes on this long between the caller's looks at it, however small its iterations.
const LEAST_STAGE: u64 = 2_000;
/// Most large rectangles are beyond proof, so their own tables wait for this many nodes without.
const EFFORT_ON_A_RECTANGLE: u64 = 30_000_000;

pub(crate) struct IdaStar<'a> {
    incumbent: &'a Incumbent<'a>,
    resources: &'a Resources,
    tables: Tables<'a>,
    /// What serves in place of stored tables.
    both_ends: Option<BothEnds<'a>>,
    effort_for_both_ends: u64,
    /// The nodes of the last iteration.
    last_iteration: u64,
    /// The end to try next without tables. Round a blank in a corner most moves are wrong, so the goal comes first.
    tries_backward: bool,
    pub frontier: Frontier,
    keeper: Option<Keeper<'a>>,
}

impl<'a> Engine<'a> for IdaStar<'a> {
    /// With whether large tables may be built, and whether the search is one of many brief ones.
    type Setup = (&'a Resources, bool, bool);

    /// Any shape; only a rectangle has stored tables.
    fn if_supported(
        incumbent: &'a Incumbent<'a>,
        (resources, may_build_large, is_brief): Self::Setup,
    ) -> Option<Self> {
        let Incumbent { task, metric, .. } = *incumbent;
        let both_ends = BothEnds::if_supported(incumbent, &resources.cache);
        let mut sets = resources.sets.for_task(task, metric);
        // A brief search cannot wait for large tables to be built.
        let is_unbuilt = |set: &TableSet| resources.cache.cost(&set.specs).building > 0;
        let prefers_own = is_brief
            && task.size().cells() > 16
            && metric == Metric::SingleTile
            && task.homes().is_some()
            && sets.last().is_none_or(is_unbuilt);
        let is_alone = both_ends.is_some() && (task.shape.as_rectangle().is_none() || prefers_own);
        sets.retain(|_| !is_alone);
        let both_ends = both_ends.filter(|_| sets.is_empty());
        let tables = Tables::new(&resources.cache, sets, may_build_large);
        Some(IdaStar {
            incumbent,
            resources,
            tables,
            both_ends,
            effort_for_both_ends: if is_alone { 0 } else { EFFORT_ON_A_RECTANGLE },
            last_iteration: 0,
            tries_backward: true,
            frontier: Frontier::default(),
            keeper: None,
        })
    }

    /// Raises the lower bound by one iteration, or by several small ones; at least to the start's, even on a
    /// spent budget. An iteration that runs far beyond its forecast is given up, so that the caller can think
    /// again.
    fn search(&mut self, budget: Budget<'_>) {
        self.upgrade_tables(self.first_threshold(&Vec::new(), self.incumbent.lower_bound()), budget);
        let (incumbent, mut frontier) = (self.incumbent, std::mem::take(&mut self.frontier));
        let threshold = self.first_threshold(&Vec::new(), incumbent.lower_bound());
        let is_backward = frontier.is_amid(threshold).then_some(frontier.is_backward);
        self.tables
            .prepare(Survey { prefix: &[], threshold, forecast: self.forecast(), is_backward }, budget);
        self.tables.turn(incumbent.task, is_backward.unwrap_or(self.tries_backward));
        let heuristics = self.heuristics(incumbent.lower_bound(), budget);
        // With the strongest tables, looking up the start again would cost more than a small iteration.
        let least =
            heuristics.len() as u64 * 100 + LEAST_STAGE * if self.tables.are_strongest() { 50 } else { 1 };
        let budget = budget.at_most_nodes(self.forecast().max(least).saturating_mul(30));
        let (mut threshold, mut nodes) = (self.first_threshold(&heuristics, incumbent.lower_bound()), 0);
        let mut tries_backward = self.tries_backward;
        loop {
            incumbent.raise(threshold, budget.nodes());
            if incumbent.is_settled() || budget.is_spent() || nodes >= least {
                break;
            }
            frontier.turn_to(threshold, heuristics.iter().any(|heuristic| heuristic.is_backward()));
            let before = budget.nodes();
            let is_refuted = Pieces {
                incumbent,
                keeper: self.keeper,
                stride: self.stride(),
                growth: self.growth(),
                capacity: Self::capacity(budget),
                refute: &|pass, budget| self.refute(&heuristics, pass, budget),
            }
            .exhaust(&mut frontier, budget);
            nodes = frontier.nodes.max(budget.nodes() - before);
            if !is_refuted {
                tries_backward = !frontier.is_backward;
                break;
            }
            threshold += self.stride();
        }
        drop(heuristics);
        self.tries_backward = tries_backward;
        let is_whole = frontier.subtrees.is_empty();
        self.both_ends.iter_mut().for_each(|both_ends| both_ends.note(frontier.threshold, nodes, is_whole));
        (self.frontier, self.last_iteration) = (frontier, nodes.max(self.last_iteration));
    }
}

impl<'a> IdaStar<'a> {
    /// Goes on from `frontier`, and shows `keeper` each step.
    #[cfg(feature = "journal")]
    pub fn keep(&mut self, frontier: Frontier, keeper: Keeper<'a>) {
        self.last_iteration = frontier.earlier_nodes[1].max(frontier.nodes);
        (self.frontier, self.keeper) = (frontier, Some(keeper));
    }

    /// `budget`, for work that a kill would lose.
    pub fn unsaved<'b>(&self, budget: Budget<'b>) -> Budget<'b> {
        self.keeper.map_or(budget, |_| budget.at_most_time(LONGEST_UNSAVED))
    }

    /// The step between thresholds. A single-tile move changes the blank's colour on a chessboard, so if the
    /// blank must end on one cell, every other length is ruled out.
    fn stride(&self) -> usize {
        let Incumbent { task, metric, .. } = *self.incumbent;
        if metric == Metric::SingleTile && task.blank_home().is_some() { 2 } else { 1 }
    }

    /// The first length from `least` on that the heuristics and the parity allow.
    fn first_threshold(&self, heuristics: &Heuristics<'_>, least: usize) -> usize {
        let task = self.incumbent.task;
        let length = heuristics.iter().map(|heuristic| heuristic.lower_bound()).min().unwrap_or(0).max(least);
        let travel = task.blank_home().map_or(0, |home| task.shape.distance(task.blank(), home));
        length + (length + travel) % self.stride()
    }

    /// About how many times larger each iteration is than the last.
    fn growth(&self) -> f64 {
        let size = self.incumbent.task.size();
        if let Some(both_ends) = self.both_ends.as_ref().filter(|both_ends| both_ends.is_in_use) {
            return both_ends.growth.powi(self.stride() as i32);
        }
        match self.incumbent.metric {
            Metric::SingleTile if self.stride() == 2 => 6.0,
            Metric::SingleTile => 2.5,
            Metric::MultiTile => (((size.width() - 1) * (size.height() - 1)) as f64).sqrt().max(1.5),
        }
    }

    /// Whether the puzzle's own tables are in use, or are about to be.
    pub fn has_both_ends(&self) -> bool {
        self.both_ends.as_ref().is_some_and(|both_ends| both_ends.is_in_use || self.effort_for_both_ends == 0)
    }

    /// The nodes that the next iteration should take.
    pub fn forecast(&self) -> u64 {
        ((self.last_iteration as f64 * self.growth()) as u64).max(LEAST_STAGE)
    }

    /// The nodes that it should take to refute all that is shorter than the incumbent.
    pub fn forecast_of_proof(&self, budget: Budget<'_>) -> f64 {
        let gap = self.incumbent.length().unwrap_or(usize::MAX).saturating_sub(self.incumbent.lower_bound());
        // Two ends share the growth, and larger patterns are to come.
        let (growth, gain) =
            if self.has_both_ends() { (self.growth().sqrt(), TIER_GAIN) } else { (self.growth(), 1.0) };
        let nodes = (1..(gap / self.stride()).min(100))
            .fold(self.forecast() as f64 / gain, |nodes, _| nodes * growth);
        (0..self.tables.upgrades_within(budget.share(0.3))).fold(nodes, |nodes, _| nodes / TIER_GAIN)
    }

    /// About how many nodes the budget has room for.
    pub fn capacity(budget: Budget<'_>) -> f64 {
        let by_time = budget
            .time_left()
            .map_or(f64::INFINITY, |time| time.as_secs_f64() * NODES_IN_SECOND * budget.threads as f64);
        by_time.min(budget.nodes_left().map_or(f64::INFINITY, |nodes| nodes as f64))
    }

    /// Takes the strongest tables that the work so far and the next iteration would pay for.
    fn upgrade_tables(&mut self, threshold: usize, budget: Budget<'_>) {
        let effort = self.resources.spend(self.incumbent, 0) + self.forecast();
        let Incumbent { task, metric, .. } = *self.incumbent;
        if self.both_ends.is_none() {
            self.tables.add_collections(effort, budget, || self.resources.sets.collections(task, metric));
        }
        if self.tables.upgrade(effort, budget, self.incumbent.observer) {
            self.last_iteration /= 4;
        }
        let plain = self.forecast();
        if let Some(both_ends) = self.both_ends.as_mut().filter(|_| effort >= self.effort_for_both_ends) {
            both_ends.prepare(threshold, plain, effort, budget);
            let forecast = both_ends.forecast(threshold);
            self.last_iteration =
                forecast.map_or(self.last_iteration, |nodes| (nodes / self.growth()) as u64);
        }
    }

    /// Heuristics that between them hold every solution of up to `length`.
    fn heuristics(&self, length: usize, budget: Budget<'_>) -> Heuristics<'_> {
        let own = self.both_ends.as_ref().and_then(BothEnds::heuristic);
        let own = own.filter(|own| own.longest_path() >= length.max(own.lower_bound()));
        own.map_or_else(|| self.tables.heuristics(self.incumbent, length, budget), |own| vec![own])
    }

    /// Whether `iteration` ran to its end under every heuristic, and the nodes that it took.
    fn iterate(
        &self,
        heuristics: &Heuristics<'_>,
        iteration: Iteration<'_>,
        budget: Budget<'_>,
    ) -> (bool, u64) {
        let before = budget.nodes();
        let within =
            heuristics.iter().filter(|heuristic| heuristic.lower_bound() <= iteration.pass.threshold);
        let is_whole = within.enumerate().all(|(count, heuristic)| {
            (count == 0 || !budget.is_spent())
                && heuristic.longest_path() >= iteration.pass.threshold
                && iteration.run(&**heuristic, budget)
        });
        let nodes = budget.nodes() - before;
        // A node without tables takes about three times as long.
        self.resources.spend(self.incumbent, if self.tables.in_use.is_some() { nodes } else { 3 * nodes });
        (is_whole, nodes)
    }

    /// An iteration that ends at its first solution, which goes to the incumbent.
    fn refute(&self, heuristics: &Heuristics<'_>, pass: Pass<'_>, budget: Budget<'_>) -> (bool, u64) {
        let Self { incumbent, .. } = self;
        let found = &|moves: &[Move]| {
            incumbent.offer(moves.to_vec());
            Break(())
        };
        self.iterate(heuristics, Iteration { task: incumbent.task, pass, every_path: false, found }, budget)
    }

    /// Up to `most` solutions of the incumbent's proved length, in order, and whether there are no others.
    pub fn list_all(&mut self, budget: Budget<'_>, most: usize) -> (Vec<Vec<Move>>, bool) {
        // A proof that came from a checkpoint has taken no tables.
        if self.keeper.is_some() {
            self.upgrade_tables(self.incumbent.lower_bound(), budget);
        }
        let (task, threshold) = (self.incumbent.task, self.incumbent.lower_bound());
        let solutions = Mutex::new(std::collections::BTreeSet::new());
        lock(&solutions).extend(self.incumbent.best().clone());
        let found = &|moves: &[Move]| {
            let mut solutions = lock(&solutions);
            solutions.insert(moves.to_vec());
            if solutions.len() > most { Break(()) } else { Continue(()) }
        };
        let iteration = Iteration { task, pass: Pass::whole(&[], threshold), every_path: true, found };
        let (is_whole, _) = self.iterate(&self.heuristics(threshold, budget), iteration, budget);
        (std::mem::take(&mut *lock(&solutions)).into_iter().take(most).collect(), is_whole)
    }

    /// Offers a solution of at most `max_length` that begins with `prefix`, and says whether the search was
    /// carried through. It raises no bound, since other branches may hold shorter solutions.
    pub fn search_branch(&mut self, prefix: &[Move], max_length: usize, budget: Budget<'_>) -> bool {
        let mut threshold = self.first_threshold(&Vec::new(), self.incumbent.metric.length(prefix));
        while threshold <= max_length {
            self.upgrade_tables(threshold, budget);
            let survey = Survey { prefix, threshold, forecast: self.forecast(), is_backward: Some(false) };
            self.tables.prepare(survey, budget);
            let (heuristics, mut nodes) = (self.heuristics(max_length, budget), 0);
            threshold = self.first_threshold(&heuristics, threshold);
            while threshold <= max_length && nodes < 10 * LEAST_STAGE {
                let is_refuted;
                (is_refuted, nodes) = self.refute(&heuristics, Pass::whole(prefix, threshold), budget);
                threshold += self.stride();
                if !is_refuted || (budget.is_spent() && threshold <= max_length) {
                    return self.incumbent.length().is_some();
                }
            }
            drop(heuristics);
            let last = threshold.saturating_sub(self.stride());
            self.both_ends.iter_mut().for_each(|both_ends| both_ends.note(last, nodes, true));
            self.last_iteration = nodes;
        }
        true
    }
}
