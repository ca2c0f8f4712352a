//! One solution from scratch, as good as its budget affords.

use super::beam_search::{self, End, nodes_a_width};
use super::errands::run_errands;
use super::grid::Grid;
use super::pace::Pace;
use super::presorting::{Aim, presort};
use super::remainder::Remainder;
use super::sweep::sweep_a_band;
use crate::model::{Metric, Move, Shape, Size, Task};
use crate::search::Budget;

/// The most cells, and the least width, with which the beam brings tiles near home in fewer moves than presorting.
const MOST_CELLS_TO_APPROACH: usize = 2000;
const LEAST_WIDTH_TO_APPROACH: u64 = 25;

/// Whether one beam would leave stray tiles behind, far from its blank.
pub(super) fn is_large(size: Size) -> bool {
    size.width().max(size.height()) > 12
}

/// The quickest solution, if it fits in `memory`.
pub(super) fn hasty(task: &Task, metric: Metric, memory: u64) -> Option<Vec<Move>> {
    let mut rest = Remainder::new(task, metric, memory);
    if rest.task.size().cells() >= 100 {
        bring_near(&mut rest, 3.0, None);
    }
    rest.finish(task)
}

/// Searches with a beam. Where that gets stuck, an outer line is solved the sure way, and the beam goes on
/// with the rest. A large board is first cut down.
///
/// Also returns whether the search was so wide that no other can do better.
pub(super) fn thorough(task: &Task, metric: Metric, budget: Budget<'_>) -> (Remainder, bool) {
    let mut rest = Remainder::new(task, metric, budget.memory);
    if is_large(rest.task.size()) {
        approach(&mut rest, budget);
        bring_near(&mut rest, sweeping_cost(metric), Some(budget.share(0.5)));
        let pace = Pace::start(budget);
        while !budget.is_spent() && !rest.is_over() && sweep_a_band(&mut rest, budget, &pace) {}
    }
    // What a search leaves goes to the next, or to segments, which gain more the larger the board.
    let share = 0.75 + 0.18 * (50.0 / rest.task.size().cells() as f64).min(1.0);
    let mut is_whole = rest.task == *task;
    while !rest.is_over() && !budget.is_spent() {
        let allowance = budget.share(share);
        let (moves, end) = beam_search::solve(&rest.task, metric, usize::MAX, allowance);
        rest.play(&moves);
        if end == End::GoalUncut && is_whole {
            return (rest, true);
        }
        is_whole = false;
        if moves.is_empty() || !allowance.is_spent() {
            rest.solve_a_line();
        }
    }
    (rest, false)
}

/// The moves that a sweep takes for a step of Manhattan distance.
fn sweeping_cost(metric: Metric) -> f64 {
    if metric == Metric::SingleTile { 1.8 } else { 1.0 }
}

/// Has the beam bring the tiles near their homes, if `budget` affords that. Where it gets into a rut, a spell of
/// presorting, which looks much further, takes it elsewhere.
fn approach(rest: &mut Remainder, budget: Budget<'_>) {
    let (metric, cells, pace) = (rest.metric, rest.task.size().cells(), Pace::start(budget));
    let (mut is_fruitful, worth) = (cells <= MOST_CELLS_TO_APPROACH, sweeping_cost(metric));
    while is_fruitful && !budget.is_spent() {
        let grid = Grid::new(&rest.task);
        let (before, named) = (grid.distance(), grid.named() as u64);
        let width = pace.nodes_left(budget) / nodes_a_width(metric, cells, before);
        if before <= 2 * named || width < LEAST_WIDTH_TO_APPROACH || is_sparse(&grid) {
            return;
        }
        rest.play(&beam_search::approach(
            &rest.task,
            metric,
            width.min(1 << 22) as usize,
            named * 3 / 2,
            budget,
        ));
        rest.on_grid(|grid| {
            let distance = grid.distance();
            if distance > 2 * named {
                presort(grid, metric, Aim { near_enough: distance - distance / 15, worth }, Some(budget));
            }
            is_fruitful = grid.distance() < before;
        });
    }
}

/// Whether so few tiles have homes that the blank seldom meets one by chance.
fn is_sparse(grid: &Grid) -> bool {
    10 * grid.named() < grid.size.cells()
}

/// Brings the tiles near their homes in the cheap way that suits the goal, while a step takes fewer moves than it is
/// `worth`.
fn bring_near(rest: &mut Remainder, worth: f64, budget: Option<Budget<'_>>) {
    let (metric, mut goes_on) = (rest.metric, true);
    while std::mem::take(&mut goes_on) && !rest.is_over() {
        rest.on_grid(|grid| {
            let (named, distance) = (grid.named() as u64, grid.distance());
            if is_sparse(grid) {
                if grid.shape.as_broad_rectangle().is_some() {
                    run_errands(grid, metric);
                }
            } else if distance > 4 * named {
                // Equal tiles get new homes now and then, since the paths carry them sideways too.
                let near_enough = if grid.equals > 0 && distance > 6 * named { distance / 2 } else { 0 };
                presort(grid, metric, Aim { near_enough, worth }, budget);
                goes_on = grid.distance() <= near_enough;
            }
        });
    }
    rest.narrow();
}
