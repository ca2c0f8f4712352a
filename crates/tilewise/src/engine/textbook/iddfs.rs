//! Iterative deepening: depth-first search to depth 1, then 2, then 3, with no visited set.
//!
//! The first solution is a shortest one, and only the current path is stored. Repeating the shallow rounds
//! costs little, because each round is larger than the last by a constant factor. What does cost is meeting
//! the same board by many paths.

use super::graph::Graph;
use super::meter::{Meter, Searched};
use crate::search::Limit;

pub(super) fn search<G: Graph>(problem: &G, meter: &mut Meter) -> Searched<G> {
    let mut path = vec![];
    let mut depth = 0;
    while !descend(problem, meter, problem.start(), depth, &mut path)? {
        depth += 1;
        meter.prove(depth);
    }
    Ok(path)
}

/// Whether `moves_left` more moves lead from `board` to the goal. If so, they are added to `path`.
fn descend<G: Graph>(
    problem: &G,
    meter: &mut Meter,
    board: &G::Board,
    moves_left: usize,
    path: &mut Vec<G::Move>,
) -> Result<bool, Limit> {
    if moves_left == 0 {
        return Ok(problem.is_goal(board));
    }
    meter.expand(problem, board);
    for (run, next) in problem.successors(board, path.last().copied()) {
        path.push(run);
        meter.count(path.len() + 1, &[])?;
        if descend(problem, meter, &next, moves_left - 1, path)? {
            return Ok(true);
        }
        path.pop();
    }
    Ok(false)
}
