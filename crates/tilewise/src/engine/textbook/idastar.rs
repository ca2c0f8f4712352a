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
        // The boards on the path, each with the number of its successors that have been tried.
        let mut stack = vec![(problem.start().clone(), 0)];
        while let Some((board, tried)) = stack.last_mut() {
            if *tried == 0 {
                if problem.is_goal(board) {
                    return Ok(path);
                }
                meter.expand(problem, board);
            }
            let mut within_bound = None;
            for (run, next) in problem.successors(board, path.last().copied()).skip(*tried) {
                *tried += 1;
                meter.count(path.len() + 2, &[&path, &(2 * path.len() * size_of::<(G::Board, usize)>())])?;
                let sum = path.len() + 1 + problem.estimate(&next);
                if sum <= bound {
                    within_bound = Some((run, next));
                    break;
                }
                next_bound = next_bound.min(sum);
            }
            if let Some((run, next)) = within_bound {
                stack.push((next, 0));
                path.push(run);
            } else {
                stack.pop();
                path.pop();
            }
        }
        bound = Some(next_bound).filter(|&next| next < usize::MAX).ok_or(None)?;
    }
}
