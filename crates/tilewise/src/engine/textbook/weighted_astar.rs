//! Weighted A*: A* that multiplies the estimate by a weight of 1 or more.
//!
//! Trusting the estimate more draws the search towards the goal sooner. The solution is at most `weight`
//! times as long as the shortest, and usually much less. That holds even though no board is expanded twice,
//! because one move changes each of our estimates by at most one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Graph, ParentLinks};
use super::meter::{Meter, Searched};

pub(super) fn search<G: Graph>(problem: &G, meter: &mut Meter, weight: f64) -> Searched<G> {
    let mut closed = ParentLinks::<G>::default();
    // Floats that are not negative sort as their bits do.
    let priority =
        |board: &G::Board, made: u32| (f64::from(made) + weight * problem.estimate(board) as f64).to_bits();
    // Ties are broken as in A*.
    let mut age = 0u32;
    let mut open = BinaryHeap::from([(Reverse(0), 0, Reverse(age), None, problem.start().clone())]);
    while let Some((_, made, _, last, board)) = open.pop() {
        if closed.contains_key(&board) {
            continue;
        }
        closed.insert(board.clone(), last);
        if problem.is_goal(&board) {
            // The margin keeps a rounding error from claiming one move too many.
            meter.prove((f64::from(made) / weight - 1e-6).ceil() as usize);
            return Ok(problem.path_to(&board, |board| closed[board]));
        }
        meter.expand(problem, &board);
        for (run, next) in problem.successors(&board, last) {
            if !closed.contains_key(&next) {
                age = age.wrapping_add(1);
                open.push((Reverse(priority(&next, made + 1)), made + 1, Reverse(age), Some(run), next));
            }
            meter.count(closed.len() + open.len(), &[&closed, &open])?;
        }
    }
    Err(None)
}
