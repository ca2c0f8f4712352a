//! A search from both ends, with tables that serve one puzzle: for the shapes that have no stored tables.
//!
//! Seen from one end, a board's *priority* is twice its depth, plus its bound towards the far end, less its bound
//! towards the near one (Kaindl and Kainz, 1997; Sadhukhan, 2012). It never falls along a path, and on a solution the
//! two priorities of each board add up to twice the length. The *perimeter* holds every board whose priority from the
//! goal is within a radius. So a board whose priority from the start is too high must be in it, and each end searches
//! half the gap. A Bloom filter is enough, since a board that only seems to be in it is merely searched further.

mod expansion;
mod filter;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow::Continue;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use self::expansion::{Role, Search, longest_path};
use self::filter::Filter;
use super::iteration::{Iteration, Pass};
use super::tables::NODES_IN_SECOND;
use super::worker::HeuristicState;
use crate::heuristic::own_patterns::OwnPatterns;
use crate::heuristic::{MovePruning, Spec, TableCache};
use crate::index::open_cells::{MOST_CELLS, MOST_TILES};
use crate::model::{ANY, Geometry, Metric, Shape, Size};
use crate::search::{Budget, Incumbent, Loan};
use crate::store::Bytes;

/// No more patterns than a node has room for.
const LEAST_TILES: usize = 3;
/// The filter has a word for so many nodes, about half of which are added; or for so many, if memory is short.
const NODES_A_WORD: [u64; 2] = [8, 32];
/// A perimeter is filled afresh, so each has about this many times the nodes of the last, or more.
const LEAST_FACTOR: f64 = 2.5;
/// Choosing the tiles of patterns gets a node for so many of effort.
const EFFORT_TO_CARE: u64 = 2;
/// Patterns of one size are chosen again once that can have so many times more care.
const MORE_CARE: u64 = 16;

struct Perimeter<'a> {
    filter: Filter,
    radius: usize,
    nodes: u64,
    _loan: Loan<'a>,
}

/// A puzzle's own tables, which grow with its search.
pub(super) struct BothEnds<'a> {
    incumbent: &'a Incumbent<'a>,
    cache: &'a TableCache,
    /// With its depth.
    pruning: Option<(u8, Arc<Bytes>)>,
    patterns: Option<(OwnPatterns, Loan<'a>)>,
    /// The sizes of pattern that are still to be had.
    sizes: Range<usize>,
    /// The nodes that went into the last choice of patterns.
    care: u64,
    perimeter: Option<Perimeter<'a>>,
    /// How many times more nodes a search takes for each two of priority.
    pub growth: f64,
    /// How many times more nodes the search from the start takes than that from the goal, to the same priority.
    skew: f64,
    /// Whether it has taken over from the search without tables: at once with patterns for most tiles, and otherwise
    /// when the perimeter has come half way.
    pub is_in_use: bool,
    work: u64,
}

impl<'a> BothEnds<'a> {
    pub fn if_supported(incumbent: &'a Incumbent<'a>, cache: &'a TableCache) -> Option<Self> {
        let task = incumbent.task;
        (task.shape.open_cells() <= MOST_CELLS && !task.goal.contains(&ANY)).then(|| BothEnds {
            incumbent,
            cache,
            pruning: None,
            patterns: None,
            // Moves of several tiles are no sum of single ones.
            sizes: match incumbent.metric {
                Metric::SingleTile => {
                    LEAST_TILES..OwnPatterns::distinct(task).clamp(LEAST_TILES, MOST_TILES) + 1
                }
                Metric::MultiTile => 0..1,
            },
            care: 0,
            perimeter: None,
            growth: 3.0,
            skew: 1.0,
            is_in_use: false,
            work: 0,
        })
    }

    pub fn heuristic(&self) -> Option<Box<dyn HeuristicState + '_>> {
        let perimeter = self.perimeter.as_ref().filter(|_| self.is_in_use)?;
        Some(Box::new(self.search(Role::Probes(perimeter.filter.words()), perimeter.radius)?))
    }

    fn search<'b>(&'b self, role: Role<'b>, radius: usize) -> Option<Search<'b>> {
        let pruning =
            self.pruning.as_ref().map_or(MovePruning::NO_REVERSAL, |(_, table)| MovePruning::new(table));
        Some(Search { own: &self.patterns.as_ref()?.0, metric: self.incumbent.metric, pruning, role, radius })
    }

    /// The nodes that the iteration of `threshold` should take, once this is in use.
    pub fn forecast(&self, threshold: usize) -> Option<f64> {
        let Perimeter { radius, nodes, .. } = self.perimeter.as_ref().filter(|_| self.is_in_use)?;
        Some(self.skew * (*nodes).max(16) as f64 * self.growth.powi(threshold as i32 - 1 - *radius as i32))
    }

    /// Learns from the `nodes` of an iteration, which may have been cut short.
    pub fn note(&mut self, threshold: usize, nodes: u64, is_whole: bool) {
        self.work += nodes;
        let error = self.forecast(threshold).filter(|_| nodes > 1000).map(|forecast| nodes as f64 / forecast);
        self.skew *= error.filter(|&error| is_whole || error > 1.0).unwrap_or(1.0);
    }

    /// Builds what will pay for itself before the iteration of `threshold`, which would take `plain` nodes without
    /// tables. Puzzles like this one have had `effort` nodes.
    pub fn prepare(&mut self, threshold: usize, plain: u64, effort: u64, budget: Budget<'_>) {
        let longest = self.incumbent.length().unwrap_or(usize::MAX).min(longest_path(self.incumbent.metric));
        while threshold <= longest && !budget.is_spent() {
            let (radius, nodes) =
                self.perimeter.as_ref().map_or((0, 16), |old| (old.radius, old.nodes.max(16)));
            let forecast = self.forecast(threshold);
            // Both ends together, once the perimeter has its best size. Far from that, the growth is a poor guide.
            let ahead = forecast.map_or(plain as f64, |far| {
                far.min(2.0 * (far * nodes as f64).sqrt()).min(30.0 * nodes as f64)
            });
            let effort_here = self.work.saturating_add(ahead as u64);
            self.fetch_pruning(effort.max(effort_here), budget);
            let steps = LEAST_FACTOR.log(self.growth).round().max(1.0);
            let (wider, factor) = (radius + 2 * steps as usize, self.growth.powf(steps));
            let saving = forecast.map_or(plain as f64, |far| far - far / factor);
            if self.build_patterns(effort_here, budget) {
                if !self.fill(radius, nodes / 2, longest, budget) {
                    return;
                }
            } else if nodes as f64 * factor <= saving
                && radius < 2 * threshold
                && self.fill(wider, (nodes as f64 * factor) as u64, longest, budget)
            {
                let grown = self.perimeter.as_ref().map_or(0, |new| new.nodes) as f64 / nodes as f64;
                self.growth = if nodes > 200 { grown.powf(1.0 / steps).clamp(1.1, 5.0) } else { self.growth };
                self.is_in_use |= wider + 2 >= threshold;
            } else {
                return;
            }
        }
    }

    /// Takes the deepest automaton that `effort` pays for. One serves every shape, and so is stored.
    fn fetch_pruning(&mut self, effort: u64, budget: Budget<'_>) {
        let shape =
            Size::new(5, 5).ok().and_then(|size| Geometry::new(size).as_rectangle()).expect("a rectangle");
        let held = self.pruning.as_ref().map_or(0, |&(depth, _)| depth);
        let fetch = |depth: u8| {
            let specs = [Spec::MovePruning { shape, has_walls: true, depth }];
            let cost = self.cache.cost(&specs);
            let pays = 2 * cost.building + cost.loading / 20 <= effort
                && fits(2 * cost.building, budget)
                && cost.bytes <= budget.room_for_tables();
            Some((depth, pays.then(|| self.cache.fetch(&specs, budget, self.incumbent.observer))??.pop()?))
        };
        let is_wanted = |&depth: &u8| depth > held && self.incumbent.metric == Metric::SingleTile;
        self.pruning = [14, 12, 10, 8].into_iter().filter(is_wanted).find_map(fetch).or(self.pruning.take());
    }

    /// Takes the largest patterns that `effort` nodes would pay for, and says whether they are new.
    fn build_patterns(&mut self, effort: u64, mut budget: Budget<'_>) -> bool {
        let task = self.incumbent.task;
        let pays = |&size: &usize| {
            let [bytes, work] = OwnPatterns::cost(task, size);
            work <= effort && fits(2 * work, budget) && bytes / 2 <= budget.memory / 3
        };
        let seconds = budget.time_left().map_or(f64::INFINITY, |time| time.as_secs_f64());
        let care = (effort / EFFORT_TO_CARE).min((seconds * NODES_IN_SECOND / 4.0) as u64);
        let held = self.patterns.as_ref().map(|_| self.sizes.start - 1);
        let again = held.filter(|&size| size > 0 && care / MORE_CARE > self.care);
        let Some(size) = again.into_iter().chain(self.sizes.clone()).rfind(pays) else { return false };
        let (scratch, room) = self.borrow(2 * OwnPatterns::cost(task, size)[0], budget);
        self.care = care;
        let cap = std::mem::replace(&mut budget.memory, room);
        let Some(patterns) = OwnPatterns::new(task, size, care, budget) else {
            self.sizes.end = if budget.is_spent() { self.sizes.end } else { size };
            return false;
        };
        drop(scratch);
        let mut loan = Loan::new(Some(&self.cache.ledger), cap);
        loan.insist(patterns.bytes());
        let covered: usize = patterns.patterns.iter().map(|(tiles, ..)| tiles.len()).sum();
        self.is_in_use |= 4 * covered >= 3 * patterns.kinds.len();
        (self.patterns, self.perimeter, self.sizes.start) = (Some((patterns, loan)), None, size + 1);
        true
    }

    /// Up to `bytes`, and at most a third of the cap.
    fn borrow(&self, bytes: u64, budget: Budget<'_>) -> (Loan<'a>, u64) {
        let mut loan = Loan::new(Some(&self.cache.ledger), budget.memory);
        let granted = loan.grow(bytes.min(budget.memory / 3));
        (loan, granted)
    }

    /// Replaces the perimeter by one that should take `nodes` and serves up to the `longest` threshold, if memory and
    /// time allow.
    fn fill(&mut self, radius: usize, nodes: u64, longest: usize, budget: Budget<'_>) -> bool {
        let filled = || {
            let radius =
                radius.max(Some(self.patterns.as_ref()?.0.distance).filter(|&bound| bound <= longest)?);
            let [wanted, least] = NODES_A_WORD.map(|each| 8 * (nodes / each + 64).min(u32::MAX.into()));
            let (loan, bytes) = self.borrow(wanted, budget);
            let filter = (bytes >= least && fits(nodes, budget))
                .then(|| Filter::new(usize::try_from(bytes / 8).ok()?))??;
            let (filter, before) = (Mutex::new(filter), budget.nodes());
            let (task, pass) = (self.incumbent.task, Pass::whole(&[], longest));
            let iteration = Iteration { task, pass, every_path: false, found: &|_| Continue(()) };
            iteration.run(&self.search(Role::Fills(&filter), radius)?, budget).then_some(())?;
            let filter = filter.into_inner().unwrap_or_else(PoisonError::into_inner);
            Some(Perimeter { filter, radius, nodes: budget.nodes() - before, _loan: loan })
        };
        let Some(new) = filled() else { return false };
        self.work += new.nodes;
        self.perimeter = Some(new);
        true
    }
}

/// Whether there may be time for the `work` of so many nodes.
fn fits(work: u64, budget: Budget<'_>) -> bool {
    let speed = 3.0 * NODES_IN_SECOND * budget.threads as f64;
    budget.time_left().is_none_or(|time| work as f64 <= speed * time.as_secs_f64())
}
