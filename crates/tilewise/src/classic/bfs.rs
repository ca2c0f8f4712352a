//! Breadth-first search: finish all boards at one distance before any at the next.
//!
//! The first path to reach a board is now a shortest one, so the visited set loses nothing. The price is
//! memory: every board nearer than the goal is kept.
//!
//! Every move can be undone, so a board that was seen before is in this layer, the last or the next. Only
//! those three are hashed, which keeps the sets small enough for the processor's cache.

use rustc_hash::FxHashSet;

use super::meter::{Meter, Searched};
use super::problem::{Problem, Step};
use super::state::State;

pub(super) fn search<S: State>(problem: &Problem<S>, meter: &mut Meter) -> Searched {
    let (mut layer, mut next_layer) = (vec![(problem.start.clone(), None)], vec![]);
    let mut recent: [FxHashSet<S>; 3] = Default::default();
    recent[1].insert(problem.start.clone());
    let mut history: Vec<Vec<S>> = vec![];
    let mut stored = 1;
    while !layer.is_empty() {
        history.push(layer.iter().map(|(board, _)| board.clone()).collect());
        meter.prove(history.len());
        let [in_last, in_this, in_next] = &mut recent;
        for (board, last) in layer.drain(..) {
            for (step, next) in problem.successors(&board, last) {
                let is_new =
                    !in_last.contains(&next) && !in_this.contains(&next) && in_next.insert(next.clone());
                stored += usize::from(is_new);
                meter.count(stored)?;
                if problem.is_goal(&next) {
                    return Ok(retrace(problem, next, &history));
                }
                if is_new {
                    next_layer.push((next, Some(step)));
                }
            }
        }
        in_last.clear();
        recent.rotate_left(1);
        std::mem::swap(&mut layer, &mut next_layer);
    }
    unreachable!("the puzzle is solvable")
}

/// The path to `board`, found by stepping back to a neighbour in each earlier layer.
fn retrace<S: State>(problem: &Problem<S>, mut board: S, history: &[Vec<S>]) -> Vec<Step> {
    let mut path = vec![];
    for layer in history.iter().rev() {
        let back = problem.successors(&board, None).find(|(_, neighbour)| layer.contains(neighbour));
        let (step, neighbour) = back.expect("each board was reached from the layer before");
        path.push(step.reversed());
        board = neighbour;
    }
    path.reverse();
    path
}
