//! Where most tiles may end anywhere: fetches the few others one by one, the nearest first, and leaves the rest alone.

use super::carrier::Carrier;
use super::grid::Grid;
use super::point::{Area, Point};
use crate::model::{ANY, Metric, Move};

/// Among so many errands is the next one chosen.
const CHOICES: usize = 256;

/// Later errands may nudge the tiles of earlier ones, so some can end a few steps from home.
pub(super) fn run_errands(grid: &mut Grid, metric: Metric) {
    let mut homes: Vec<Point> = grid.misplaced().map(|(_, home)| home).collect();
    let last = grid.home_of(grid.blank);
    let mut carrier = Carrier::new(grid, Move::Up, metric);
    loop {
        let grid = &*carrier.grid;
        let walk = |&index: &usize| grid.blank.distance(grid.place_of(homes[index]));
        let Some(next) = (0..homes.len()).step_by(homes.len() / CHOICES + 1).min_by_key(walk) else { break };
        let home = carrier.frame.seen(homes.swap_remove(next));
        carrier.bring(home, Area::spanning(home, home));
    }
    if carrier.grid.goal[last.index(carrier.grid.size)] != ANY {
        // No tile is to be spared, so one off the board stands in.
        carrier.walk(carrier.frame.seen(last), Point::new(-9, -9));
    }
}
