//! Presorting: brings all the tiles of a large board near their homes together.
//!
//! Carrying one tile takes three to five moves a step. But while tiles are far from home, the blank can find paths
//! on which most moves help the tile that they move. It takes the [directed path](DirectedPath) that most lowers the
//! sum of squared distances, beyond what as many moves have gained of late. That favours the tiles with furthest to
//! go, and a toll drives the blank on from cells where it has often been.

use std::sync::Mutex;

use super::directed_path::DirectedPath;
use super::field::{Field, Prices};
use super::grid::Grid;
use super::pace::Pace;
use crate::model::{Metric, Move};
use crate::search::pool::Team;
use crate::search::{Budget, lock};

/// A look at one cell is this many times cheaper than a node of the beam search.
const LOOKS_IN_A_NODE: u64 = 40;
/// With fewer for each step, a path is no better than the best next move.
const LEAST_LOOKS: u64 = 28;
/// A thread pays only with this many cells to look at for each path.
const LOOKS_FOR_A_THREAD: usize = 2000;
/// The gain of a move that helps a typical tile.
const GAIN: f64 = 4096.0;

/// When presorting ends.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    /// At this Manhattan distance;
    pub near_enough: u64,
    /// or, near home, once a step of that takes more than so many moves.
    pub worth: f64,
}

/// With a budget it looks as widely as that affords, and stops when it is spent; with none it only takes the best
/// next move.
pub(super) fn presort(grid: &mut Grid, metric: Metric, aim: Aim, budget: Option<Budget<'_>>) {
    let (size, cells, pace) = (grid.size, grid.size.cells(), budget.map(Pace::start));
    // Long runs save moves, but take memory.
    let most_steps = budget
        .map_or(u64::MAX, |budget| (cells * (size.width() + size.height())) as u64 + budget.memory / 16);
    let paths: [Mutex<DirectedPath>; 4] = Default::default();
    let find = |field: &Field<'_>, _, step: usize| {
        let looks = lock(&paths[step]).find(&field.gains, Move::ALL[step]) as u64;
        budget.inspect(|budget| budget.count(1 + looks / LOOKS_IN_A_NODE));
    };
    let threads = budget.map_or(1, |budget| budget.threads.min(cells / LOOKS_FOR_A_THREAD).min(4));
    Team::lead(threads, Field::new(grid), &find, |team| {
        let (mut field, mut gauge) = (team.state(), Gauge::new(metric, cells));
        while !budget.is_some_and(|budget| budget.is_spent()) && (field.grid.moves.len() as u64) < most_steps
        {
            let [tiles, distance, squares] = field.sums();
            let typical = (squares as f64 / tiles as f64 / 2.0).sqrt();
            if distance <= aim.near_enough || !gauge.pays(tiles, typical, aim.worth) {
                break;
            }
            let nodes = budget.zip(pace.as_ref()).map_or(0, |(budget, pace)| pace.nodes_left(budget));
            let looks = nodes.saturating_mul(LOOKS_IN_A_NODE)
                / (distance * if metric == Metric::SingleTile { 3 } else { 10 } / 2);
            let reach = if looks < LEAST_LOOKS { 0 } else { (looks - LEAST_LOOKS / 2).min(255) as i16 };
            let prices = prices(metric, reach, typical, gauge.rate);
            field.set_prices(prices, reach);
            let steps = (cells / 4).max(distance as usize / 32);
            while field.tally.steps < steps && !budget.is_some_and(|budget| budget.is_spent()) {
                if reach == 0 {
                    field.wander(steps.min(1024));
                    budget.inspect(|budget| budget.count(steps.min(1024) as u64 / 8));
                } else {
                    drop(field);
                    team.run(4);
                    field = team.state();
                    let path = paths.iter().max_by_key(|path| lock(path).gain).expect("there are four");
                    field.follow(lock(path).moves.iter().rev().copied());
                }
            }
            let tally = std::mem::take(&mut field.tally);
            let length = if metric == Metric::SingleTile { tally.steps } else { tally.turns };
            gauge.note(length, tally.progress as f64 * f64::from(prices.progress));
        }
        field.close();
    });
}

/// For tiles that are `typical` steps from home along an axis, and moves that gain at this `rate`.
fn prices(metric: Metric, reach: i16, typical: f64, rate: f64) -> Prices {
    let [visit, step, turn] = match (metric, reach) {
        // Without foresight the blank must be driven on hard.
        (Metric::SingleTile, 0) => [GAIN * 1.2, 0.0, 0.0],
        (Metric::MultiTile, 0) => [GAIN * 1.2, 0.0, GAIN * 2.0],
        (Metric::SingleTile, _) => [GAIN * 0.015, rate * 0.92, 0.0],
        (Metric::MultiTile, _) => [GAIN * 0.01, GAIN * 0.05, rate * 0.95],
    }
    .map(|price| price as i32);
    Prices { progress: (GAIN / 2.0 / typical.max(0.5)).round() as i32, visit, step, turn }
}

/// How well presorting goes.
struct Gauge {
    /// What a move has gained of late.
    rate: f64,
    /// The moves for each verdict, and those made since the last.
    period: usize,
    length: usize,
    /// The work that was left then, in steps of Manhattan distance.
    left: f64,
    poor_periods: usize,
}

impl Gauge {
    fn new(metric: Metric, cells: usize) -> Self {
        let period = if metric == Metric::SingleTile { cells } else { cells / 4 };
        Gauge { rate: GAIN, period, length: period, left: f64::INFINITY, poor_periods: 0 }
    }

    fn note(&mut self, length: usize, gain: f64) {
        self.length += length;
        self.rate = (self.rate + (gain / length.max(1) as f64).max(GAIN / 100.0)) / 2.0;
    }

    fn pays(&mut self, tiles: u64, typical: f64, worth: f64) -> bool {
        // Far from home the only other way is to carry the tiles, and a poor spell soon passes.
        let (worth, patience) = if typical > 4.0 {
            (8.0, 4)
        } else {
            (worth * (typical / 2.0).max(1.0).powi(2), if typical > 2.0 { 2 } else { 1 })
        };
        if self.length >= self.period {
            // The root mean square tells this better than the mean, as the furthest tiles cost most.
            let left = 1.6 * typical * tiles as f64;
            let is_poor = (self.left - left) * worth < self.length as f64;
            (self.left, self.length, self.poor_periods) =
                (left, 0, if is_poor { self.poor_periods + 1 } else { 0 });
        }
        self.poor_periods < patience
    }
}
