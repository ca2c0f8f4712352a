//! Breadth-first search: finish all boards at one distance before any at the next.
//!
//! The first path to reach a board is now a shortest one, so the visited set loses nothing. The price is
//! memory: every board nearer than the goal is kept.
//!
//! Every move can be undone, so a board that was seen before is in this layer, the last or the next. Only
//! those three are hashed, which keeps the set small enough for the processor's cache.

use rustc_hash::FxHashSet;

use super::graph::Graph;
use super::meter::{Meter, Searched};

pub(super) fn search<G: Graph>(problem: &G, meter: &mut Meter) -> Searched<G> {
    let (mut layer, mut next_layer) = (vec![(problem.start().clone(), None)], vec![]);
    let mut recent = FxHashSet::default();
    let mut history: Vec<Vec<G::Board>> = vec![];
    let mut stored = 1;
    while !layer.is_empty() {
        history.push(layer.iter().map(|(board, _)| board.clone()).collect());
        meter.prove(history.len());
        let this_and_last = history.iter().rev().take(2);
        recent.clear();
        recent.extend(this_and_last.skip(usize::from(problem.is_bipartite())).flatten().cloned());
        let layer_bytes = size_of_val(&layer[..]);
        for (board, last) in layer.drain(..) {
            meter.expand(problem, &board);
            for (run, next) in problem.successors(&board, last) {
                let is_new = recent.insert(next.clone());
                stored += usize::from(is_new);
                meter.count(
                    stored,
                    &[&recent, &next_layer, &(layer_bytes + stored * size_of::<G::Board>())],
                )?;
                if problem.is_goal(&next) {
                    return Ok(retrace(problem, next, &history));
                }
                if is_new {
                    next_layer.push((next, Some(run)));
                }
            }
        }

        std::mem::swap(&mut layer, &mut next_layer);
    }
    Err(None)
}

/// The path to `board`, found by stepping back to a neighbour in each earlier layer.
fn retrace<G: Graph>(problem: &G, mut board: G::Board, history: &[Vec<G::Board>]) -> Vec<G::Move> {
    let mut path = vec![];
    for layer in history.iter().rev() {
        let back = problem.successors(&board, None).find(|(_, neighbour)| layer.contains(neighbour));
        let (run, neighbour) = back.expect("each board was reached from the layer before");
        path.push(G::reversed(run));
        board = neighbour;
    }
    path.reverse();
    path
}
