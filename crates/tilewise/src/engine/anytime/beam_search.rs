//! Beam searches: to the goal, towards it, or some moves ahead.

use std::ops::ControlFlow::{self, Break, Continue};

use super::beam::{Beam, Litter};
use super::grid::Grid;
use super::layout::Layout;
use super::pace::Pace;
use super::parent_links::{Link, ParentLinks, Path, moves_of};
use super::position::Position;
use crate::eval::network::{Network, UNIT};
use crate::model::{Metric, Move, Shape, Task};
use crate::search::Budget;
use crate::search::pool::Team;

/// A thread pays only with this many boards of each layer.
const BOARDS_FOR_A_THREAD: usize = 12;

/// How a beam search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Goal,
    /// At the goal, with no board dropped on the way: no wider beam can do better.
    GoalUncut,
    /// At the most promising board, for want of progress or of budget.
    Short,
}

pub(super) fn network_for(task: &Task, metric: Metric) -> &'static Network {
    Network::trained(metric, task.shape.as_rectangle().is_none())
}

/// The start and the layout of a search for the whole of `task`.
pub(super) fn lay_out<'a>(task: &Task, metric: Metric, network: &'a Network) -> (Layout<'a>, Position) {
    let grid = Grid::new(task);
    let layout = Layout::new(&grid, metric, network);
    let start = Position::new(&layout, &grid);
    (layout, start)
}

/// Searches for the whole of `task`.
pub(super) fn solve(task: &Task, metric: Metric, widest: usize, budget: Budget<'_>) -> (Vec<Move>, End) {
    let (layout, start) = lay_out(task, metric, network_for(task, metric));
    let (links, end) = beam_search(&layout, &start, widest, budget);
    (moves_of(&links), end)
}

/// Searches until the goal, spreading the budget evenly over the moves that seem to be left.
pub(super) fn beam_search(
    layout: &Layout<'_>,
    start: &Position,
    widest: usize,
    budget: Budget<'_>,
) -> (Vec<Link>, End) {
    let (pace, size) = (Pace::start(budget), layout.zone().size());
    let mut layers = layers_left(layout, start.distance(layout));
    let patience = 24 + 3 * (size.width().min(32) + size.height().min(32));
    let (mut best, mut best_path, mut best_depth, mut narrowest) = (i32::MAX, Path::default(), 0, 1);
    let expected = (pace.nodes_left(budget) / layers / 3).min(widest as u64) as usize;
    steered(layout, start, expected, budget, &mut |beam, litter, depth| {
        if let Some(leader) = litter.leader.filter(|leader| leader.summary.estimate < best) {
            (best, best_path, best_depth) = (leader.summary.estimate, beam.links.path(leader.link), depth);
        }
        if litter.leader.is_none() || depth > best_depth + patience || budget.is_spent() {
            return Break(beam.links.along(&best_path));
        }
        // Looking at the board costs as much as a few nodes for each row.
        if depth.is_multiple_of(8) || beam.width() > size.cells() {
            layers = layers_left(layout, beam.distance());
        }
        let width =
            (pace.nodes_left(budget) / layers).saturating_mul(beam.width() as u64) / litter.count as u64;
        // Better to stop and let the caller go on than to spoil the way with a starved beam.
        narrowest = narrowest.max(beam.width() as u64 / 16);
        Continue(width.max(narrowest).min(widest as u64) as usize)
    })
}

/// Brings the tiles of a large board within a Manhattan distance of `near_enough`, or as far as that goes briskly.
pub(super) fn approach(
    task: &Task,
    metric: Metric,
    width: usize,
    near_enough: u64,
    budget: Budget<'_>,
) -> Vec<Move> {
    let ((layout, start), cells) =
        (lay_out(task, metric, network_for(task, metric)), task.size().cells() as u64);
    let (mut best, mut best_path, mut best_depth) = (i32::MAX, Path::default(), 0);
    let (mut distance, mut due) = (start.distance(&layout), 0);
    let steer = &mut |beam: &Beam<'_>, litter: &Litter, depth: usize| {
        if depth.is_multiple_of(8) {
            distance = beam.distance();
        }
        // The further the tiles are from home, the more each move should gain.
        due += (UNIT as u64 * distance.min(10 * cells) / (5 * cells)) as i32;
        if let Some(leader) = litter.leader.filter(|leader| leader.summary.estimate + due < best) {
            (best, best_path, best_depth) =
                (leader.summary.estimate + due, beam.links.path(leader.link), depth);
        }
        let is_stuck = litter.leader.is_none() || depth > best_depth + 40;
        if is_stuck || distance <= near_enough || budget.is_spent() {
            Break(beam.links.along(&best_path))
        } else {
            Continue(width)
        }
    };
    moves_of(&steered(&layout, &start, width, budget, steer).0)
}

/// The way to the goal if that is within so many `layers`; else the best way so far, less its last `doubtful` moves.
pub(super) fn look_ahead(
    layout: &Layout<'_>,
    start: &Position,
    width: usize,
    [layers, doubtful]: [usize; 2],
    budget: Budget<'_>,
) -> Vec<Link> {
    let steer = &mut |beam: &Beam<'_>, litter: &Litter, depth| match litter.leader {
        Some(_) if depth < layers && !budget.is_spent() => Continue(width),
        leader => {
            let mut links =
                leader.map_or(Vec::new(), |leader| beam.links.along(&beam.links.path(leader.link)));
            links.truncate(links.len().saturating_sub(doubtful));
            Break(links)
        }
    };
    steered(layout, start, width, budget, steer).0
}

/// Given a beam, its children and its depth: the width of the next layer, or the way to end with. It must end if
/// there is no child.
type Steer<'a> = dyn FnMut(&Beam<'_>, &Litter, usize) -> ControlFlow<Vec<Link>, usize> + 'a;

/// Searches until the goal, or until `steer` ends it. Its layers should have about the `expected` width.
fn steered(
    layout: &Layout<'_>,
    start: &Position,
    expected: usize,
    budget: Budget<'_>,
    steer: &mut Steer<'_>,
) -> (Vec<Link>, End) {
    let (size, threads) = (layout.zone().size(), budget.threads.min(expected / BOARDS_FOR_A_THREAD).max(1));
    let (each, widest) =
        (Beam::bytes_a_board(size, layout.metric), Beam::widest(size, layout.metric, budget.memory));
    let mut found = (Vec::new(), End::Short);
    let expand = |beam: &Beam<'_>, seat, batch| beam.expand(seat, batch, budget);
    Team::lead(threads, Beam::new(layout, start, threads), &expand, |team| {
        let (mut loan, mut batches) = (budget.loan(), 1);
        for depth in 1.. {
            team.run(batches);
            let beam = &mut *team.state();
            let litter = beam.gather();
            if let Some(goal) = litter.goal {
                let end =
                    if beam.selection.has_cut || budget.is_spent() { End::Goal } else { End::GoalUncut };
                return found = (beam.links.along(&beam.links.path(goal.link)), end);
            }
            let width = match steer(beam, &litter, depth) {
                Continue(width) => width.min(widest) as u64,
                Break(links) => return found.0 = links,
            };
            // Other searches may hold memory that was free when this began.
            let wanted = width.min(8 * litter.count as u64);
            let granted = loan.grow(wanted * each) / each;
            let leader = litter.leader.expect("a beam without children has been ended");
            batches = beam.advance(leader, if granted < wanted { granted } else { width }.max(1) as usize);
            if batches > 0 && depth % ParentLinks::LAYERS_BETWEEN_PRUNINGS == 0 {
                beam.links.prune();
            }
        }
    });
    found
}

/// How many more layers to keep nodes for, at this Manhattan `distance`.
fn layers_left(layout: &Layout<'_>, distance: u64) -> u64 {
    let cells = layout.zone().size().cells() as u64;
    let single = distance * 9 / 8 + (distance * 3 / 4).min(cells);
    let single = if layout.has_walls { single * 3 / 2 } else { single };
    let layers = (if layout.metric == Metric::SingleTile { single } else { single / 2 }).max(10);
    // The larger the board, the more is lost in getting stuck.
    layers + (layers + cells) * cells.saturating_sub(49).min(300) / 800
}

/// The nodes that a beam of width 1 needs for a large board of so many `cells`, at this Manhattan `distance`.
pub(super) fn nodes_a_width(metric: Metric, cells: usize, distance: u64) -> u64 {
    match metric {
        Metric::SingleTile => (distance * 5 / 4 + 4 * cells as u64) * 10 / 3,
        Metric::MultiTile => (distance / 3 + 2 * cells as u64) * 14,
    }
}
