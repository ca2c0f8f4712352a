//! A search that expands a few dozen nodes together, the most promising first.
//!
//! A table lookup waits on memory far longer than it computes. With a batch, all the addresses are worked
//! out and prefetched first, and the waits overlap. The order changes nothing in an iteration that finds no
//! solution, but ends the last iteration, which is the largest, much sooner.

use super::waiting::{Place, Waiting};
use super::worker::Worker;
use crate::model::Move;

/// The most nodes in a batch.
pub(super) const MOST_PARENTS: usize = 64;
/// A batch waits for memory about as long as it takes to expand this many.
const LEAST_PARENTS: usize = 8;

/// Nodes that carry all their state, so that any can be expanded at any time.
pub(super) trait Expander {
    type Node: Copy;

    /// The node after `prefix` on the way to a solution of exactly `length`, unless the bounds rule it out.
    fn node_after(&mut self, prefix: &[Move], length: usize) -> Option<Self::Node>;

    /// Adds the children that the bounds allow, and counts all generated.
    fn expand(&mut self, parents: &[Place], nodes: &mut Waiting<Self::Node>) -> u64;

    fn moves_left(node: &Self::Node) -> usize;

    fn path(&self, node: &Self::Node) -> Vec<Move>;
}

pub(super) struct BatchWorker<E: Expander> {
    expander: E,
    waiting: Waiting<E::Node>,
    parents: Vec<Place>,
    generated: u64,
}

impl<E: Expander> BatchWorker<E> {
    pub fn new(expander: E) -> Self {
        BatchWorker { expander, waiting: Waiting::new(), parents: Vec::new(), generated: 0 }
    }
}

impl<E: Expander> Worker for BatchWorker<E> {
    fn enter(&mut self, prefix: &[Move], length: usize) {
        self.waiting.clear();
        if let Some(node) = self.expander.node_after(prefix, length) {
            self.waiting.start(node, E::moves_left(&node));
        }
    }

    fn advance(&mut self, quota: u64, candidate: &mut dyn FnMut(&[Move])) -> u64 {
        let before = self.generated;
        while self.generated - before < quota && !self.is_done() {
            if let Some(leaf) = self.waiting.pop_leaf() {
                candidate(&self.expander.path(&leaf));
                break;
            }
            // The rest of a batch is wasted when one node leads to the goal, so short searches take few.
            let width = (LEAST_PARENTS as u64 + self.generated / 32).min(MOST_PARENTS as u64) as usize;
            self.waiting.take(width, &mut self.parents);
            self.generated += self.expander.expand(&self.parents, &mut self.waiting);
            self.waiting.release(&self.parents);
        }
        self.generated - before
    }

    fn is_done(&self) -> bool {
        self.waiting.is_empty()
    }

    fn donate(&mut self) -> Option<Vec<Move>> {
        // The shallowest node has about the largest subtree.
        self.waiting.spare(E::moves_left).map(|node| self.expander.path(&node))
    }
}
