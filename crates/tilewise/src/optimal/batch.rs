//! A depth-first search that expands the deepest few dozen nodes together.
//!
//! A table lookup waits on memory far longer than it computes. With a batch, all the addresses are worked
//! out and prefetched first, and the waits overlap.

use super::Explorer;
use crate::puzzle::Move;

/// The most nodes in a batch.
const MOST_PARENTS: usize = 64;

/// Nodes that carry all their state, so that any can be expanded at any time.
pub(super) trait Expander {
    type Node: Copy;

    /// The node after `prefix` on the way to a solution of exactly `length`, unless the bounds rule it out.
    fn node_after(&mut self, prefix: &[Move], length: usize) -> Option<Self::Node>;

    /// Appends the children that the bounds allow, in their parents' order, and counts all generated.
    fn expand(&mut self, parents: &[Self::Node], children: &mut Vec<Self::Node>) -> u64;

    fn is_leaf(node: &Self::Node) -> bool;

    fn path(&self, node: &Self::Node) -> Vec<Move>;
}

pub(super) struct BatchExplorer<E: Expander> {
    expander: E,
    /// Deeper nodes lie higher.
    stack: Vec<E::Node>,
    parents: Vec<E::Node>,
    generated: u64,
}

impl<E: Expander> BatchExplorer<E> {
    pub fn new(expander: E) -> Self {
        BatchExplorer { expander, stack: Vec::new(), parents: Vec::new(), generated: 0 }
    }
}

impl<E: Expander> Explorer for BatchExplorer<E> {
    fn enter(&mut self, prefix: &[Move], length: usize) {
        self.stack.clear();
        self.stack.extend(self.expander.node_after(prefix, length));
    }

    fn advance(&mut self, quota: u64, candidate: &mut dyn FnMut(&[Move])) -> u64 {
        let before = self.generated;
        while self.generated - before < quota {
            let Some(top) = self.stack.last() else { break };
            if E::is_leaf(top) {
                candidate(&self.expander.path(top));
                self.stack.pop();
                break;
            }
            // The rest of a batch is wasted when one node leads to the goal, so short searches take few.
            let width = (1 + self.generated / 32).min(MOST_PARENTS as u64) as usize;
            self.parents.clear();
            self.parents.extend(self.stack.drain(self.stack.len().saturating_sub(width)..));
            self.generated += self.expander.expand(&self.parents, &mut self.stack);
        }
        self.generated - before
    }

    fn is_done(&self) -> bool {
        self.stack.is_empty()
    }

    fn donate(&mut self) -> Option<Vec<Move>> {
        (self.stack.len() > 1).then(|| self.expander.path(&self.stack.remove(0)))
    }
}
