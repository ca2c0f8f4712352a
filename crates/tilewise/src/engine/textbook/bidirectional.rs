//! Bidirectional search: one breadth-first search from the start and one from the goal, until they meet.
//!
//! Each goes only half as deep, and the number of boards grows exponentially with the depth, so the two
//! together hold about the square root of what one would. They take turns a whole layer at a time, which
//! makes the first meeting a shortest path.

use super::footprint::Footprint;
use super::graph::{Graph, ParentLinks};
use super::meter::{Meter, Searched};

struct Side<G: Graph> {
    parents: ParentLinks<G>,
    layer: Vec<(G::Board, Option<G::Move>)>,
}

impl<G: Graph> Side<G> {
    fn new() -> Self {
        Side { parents: ParentLinks::<G>::default(), layer: vec![] }
    }

    /// Takes on `board`, and says whether it is new to this side.
    fn reach(&mut self, board: &G::Board, run: Option<G::Move>) -> bool {
        let is_new = !self.parents.contains_key(board);
        if is_new {
            self.parents.insert(board.clone(), run);
            self.layer.push((board.clone(), run));
        }
        is_new
    }
}

impl<G: Graph> Footprint for Side<G> {
    fn bytes(&self, more: usize) -> usize {
        self.parents.bytes(more) + self.layer.bytes(more)
    }
}

pub(super) fn search<G: Graph>(problem: &G, meter: &mut Meter) -> Searched<G> {
    let (mut forward, mut backward) = (Side::<G>::new(), Side::new());
    forward.reach(problem.start(), None);
    for goal in problem.goals() {
        backward.reach(&goal, None);
        meter.count(1 + backward.parents.len(), &[&backward])?;
    }
    meter.check()?;
    let mut length = 0;
    let meeting = 'search: loop {
        length += 1;
        meter.prove(length);
        let (near, far) = match forward.layer.len() <= backward.layer.len() {
            true => (&mut forward, &backward),
            false => (&mut backward, &forward),
        };
        if near.layer.is_empty() {
            return Err(None);
        }
        let layer_bytes = size_of_val(&near.layer[..]);
        for (board, last) in std::mem::take(&mut near.layer) {
            meter.expand(problem, &board);
            for (run, next) in problem.successors(&board, last) {
                let is_new = near.reach(&next, Some(run));
                meter.count(near.parents.len() + far.parents.len(), &[near, far, &layer_bytes])?;
                if is_new && far.parents.contains_key(&next) {
                    break 'search next;
                }
            }
        }
    };
    let mut path = problem.path_to(&meeting, |board| forward.parents[board]);
    let from_goal = problem.path_to(&meeting, |board| backward.parents[board]);
    path.extend(from_goal.into_iter().rev().map(G::reversed));
    Ok(path)
}
