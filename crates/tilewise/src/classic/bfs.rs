//! Breadth-first search: finish all boards at one distance before any at the next.
//!
//! The first path to reach a board is now a shortest one, so the visited set loses nothing. The price is
//! memory: every board nearer than the goal is kept.

use std::collections::hash_map::Entry;

use super::meter::{Meter, Searched};
use super::problem::{Problem, Trail};
use super::state::State;

pub(super) fn search<S: State>(problem: &Problem<S>, meter: &mut Meter) -> Searched {
    let mut trail = Trail::from_iter([(problem.start.clone(), None)]);
    let mut layer = vec![(problem.start.clone(), None)];
    let mut next_layer = vec![];
    let mut depth = 0;
    while !layer.is_empty() {
        depth += 1;
        meter.prove(depth);
        for (board, last) in layer.drain(..) {
            for (step, next) in problem.successors(&board, last) {
                meter.count(trail.len() + 1)?;
                let Entry::Vacant(unseen) = trail.entry(next.clone()) else { continue };
                unseen.insert(Some(step));
                if problem.is_goal(&next) {
                    return Ok(problem.path_to(&next, |board| trail[board]));
                }
                next_layer.push((next, Some(step)));
            }
        }
        std::mem::swap(&mut layer, &mut next_layer);
    }
    unreachable!("the puzzle is solvable")
}
