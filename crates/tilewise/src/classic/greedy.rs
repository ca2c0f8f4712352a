//! Greedy best-first search: always go on from the board that looks nearest to the goal.
//!
//! It ignores the moves already made, so it is quick and its solutions are long.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::meter::{Meter, Searched};
use super::problem::{Problem, Trail};
use super::state::State;

pub(super) fn search<S: State>(problem: &Problem<S>, meter: &mut Meter) -> Searched {
    let mut trail = Trail::from_iter([(problem.start.clone(), None)]);
    // Among boards that look equally near, the oldest goes first.
    let mut open = BinaryHeap::from([Reverse((0, 0, problem.start.clone()))]);
    while let Some(Reverse((_, _, board))) = open.pop() {
        if problem.is_goal(&board) {
            return Ok(problem.path_to(&board, |board| trail[board]));
        }
        for (step, next) in problem.successors(&board, trail[&board]) {
            if !trail.contains_key(&next) {
                trail.insert(next.clone(), Some(step));
                open.push(Reverse((problem.estimate(&next) as u32, trail.len() as u32, next)));
            }
            meter.count(trail.len())?;
        }
    }
    unreachable!("the puzzle is solvable")
}
