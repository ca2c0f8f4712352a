//! Depth-first search with a visited set: always go on from the newest board.
//!
//! It finds a solution, but seldom a short one. The first path to reach a board claims it, however long
//! that path is, and the visited set then turns away every shorter path. The path grows to tens of thousands
//! of moves even on 3x3, so it is kept on a stack of our own; as recursion it would overflow the call stack.

use rustc_hash::FxHashSet;

use super::graph::Graph;
use super::meter::{Meter, Searched};

pub(super) fn search<G: Graph>(problem: &G, meter: &mut Meter) -> Searched<G> {
    let mut visited = FxHashSet::from_iter([problem.start().clone()]);
    // The boards on the path, each with the number of its successors that have been tried.
    let mut stack = vec![(problem.start().clone(), 0)];
    let mut path: Vec<G::Move> = vec![];
    while let Some((board, tried)) = stack.last_mut() {
        if problem.is_goal(board) {
            return Ok(path);
        }
        if *tried == 0 {
            meter.expand(problem, board);
        }
        let untried = problem.successors(board, path.last().copied()).nth(*tried);
        *tried += 1;
        let Some((run, next)) = untried else {
            stack.pop();
            path.pop();
            continue;
        };
        if visited.insert(next.clone()) {
            stack.push((next, 0));
            path.push(run);
        }
        meter.count(visited.len(), &[&visited, &stack, &path])?;
    }
    Err(None)
}
