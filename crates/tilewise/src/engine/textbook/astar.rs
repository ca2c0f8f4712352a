//! A*: always go on from the board with the least sum of moves made and moves estimated.
//!
//! The estimate is never too high, so no solution is shorter than that least sum, and the first goal to
//! leave the queue is a nearest one. Like breadth-first search it keeps every board that it meets, but it
//! meets far fewer.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::graph::Graph;
use super::meter::{Meter, Searched};

pub(super) fn search<G: Graph>(problem: &G, meter: &mut Meter) -> Searched<G> {
    // For each board: the fewest moves that have reached it, and the last of those.
    let mut best = FxHashMap::from_iter([(problem.start().clone(), (0u32, None))]);
    // Among equal sums the longest path goes first, because it has the least left to do; and then the oldest.
    let mut age = 0u32;
    let mut entry = |board: G::Board, made: u32| {
        age = age.wrapping_add(1);
        (Reverse(made + problem.estimate(&board) as u32), made, Reverse(age), board)
    };
    let mut open = BinaryHeap::from([entry(problem.start().clone(), 0)]);
    while let Some((Reverse(sum), made, _, board)) = open.pop() {
        let (fewest, last) = best[&board];
        if made > fewest {
            // A shorter path to this board was found while it waited.
            continue;
        }
        meter.prove(sum as usize);
        if problem.is_goal(&board) {
            return Ok(problem.path_to(&board, |board| best[board].1));
        }
        meter.expand(problem, &board);
        for (run, next) in problem.successors(&board, last) {
            if best.get(&next).is_none_or(|&(fewest, _)| made + 1 < fewest) {
                best.insert(next.clone(), (made + 1, Some(run)));
                open.push(entry(next, made + 1));
            }
            meter.count(best.len(), &[&best, &open])?;
        }
    }
    Err(None)
}
