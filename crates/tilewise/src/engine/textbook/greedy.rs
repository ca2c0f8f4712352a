//! Greedy best-first search: always go on from the board that looks nearest to the goal.
//!
//! It ignores the moves already made, so it is quick and its solutions are long.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Graph, ParentLinks};
use super::meter::{Meter, Searched};

pub(super) fn search<G: Graph>(problem: &G, meter: &mut Meter) -> Searched<G> {
    let mut parents = ParentLinks::<G>::from_iter([(problem.start().clone(), None)]);
    // Among boards that look equally near, the oldest goes first.
    let mut open = BinaryHeap::from([Reverse((0, 0, problem.start().clone()))]);
    while let Some(Reverse((_, _, board))) = open.pop() {
        if problem.is_goal(&board) {
            return Ok(problem.path_to(&board, |board| parents[board]));
        }
        meter.expand(problem, &board);
        for (run, next) in problem.successors(&board, parents[&board]) {
            if !parents.contains_key(&next) {
                parents.insert(next.clone(), Some(run));
                open.push(Reverse((problem.estimate(&next) as u32, parents.len() as u32, next)));
            }
            meter.count(parents.len(), &[&parents, &open])?;
        }
    }
    Err(None)
}
