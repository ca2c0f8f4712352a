//! IDA*: iterative deepening on the sum of moves made and moves estimated.
//!
//! Each round is a depth-first search that turns back where the sum exceeds a bound, and the least sum
//! that did so is the next round's bound. It is guided like A* and as small as iterative deepening, so time
//! is its only limit.

use super::graph::Graph;
use super::meter::{Meter, Searched};

pub(super) fn search<G: Graph>(problem: &G, meter: &mut Meter) -> Searched<G> {
    let mut bound = problem.estimate(problem.start());
    loop {
        meter.prove(bound);
        let mut next_bound = usize::MAX;
        let mut path: Vec<G::Move> = vec![];
        // The boards still to visit, each with the moves made before the run that reaches it.
        let mut stack = vec![(problem.start().clone(), 0, None)];
        while let Some((board, made_before, last)) = stack.pop() {
            path.truncate(made_before);
            path.extend(last);
            if problem.is_goal(&board) {
                return Ok(path);
            }
            for (run, next) in problem.successors(&board, last) {
                meter.count(path.len() + stack.len() + 2, &[&stack])?;
                let sum = path.len() + 1 + problem.estimate(&next);
                if sum <= bound {
                    stack.push((next, path.len(), Some(run)));
                } else {
                    next_bound = next_bound.min(sum);
                }
            }
        }
        bound = Some(next_bound).filter(|&next| next < usize::MAX).ok_or(None)?;
    }
}
