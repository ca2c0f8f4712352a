use crate::model::{Move, Shape, Task};

/// How far an iteration of IDA* has come.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frontier {
    pub threshold: usize,
    /// Whether its paths lead from the goal to the start.
    pub is_backward: bool,
    /// The prefixes of the subtrees that are still to be searched, the next one last.
    pub subtrees: Vec<Vec<Move>>,
    /// The nodes of the others.
    pub nodes: u64,
    /// The nodes of the two iterations before, the earlier first; 0 where there was none.
    pub earlier_nodes: [u64; 2],
}

impl Frontier {
    /// Begins the iteration of `threshold`, unless that is under way in this direction.
    pub fn turn_to(&mut self, threshold: usize, is_backward: bool) {
        if (threshold, is_backward) != (self.threshold, self.is_backward) || self.subtrees.is_empty() {
            let earlier_nodes =
                if self.subtrees.is_empty() { [self.earlier_nodes[1], self.nodes] } else { [0; 2] };
            *self = Frontier { threshold, is_backward, subtrees: vec![Vec::new()], nodes: 0, earlier_nodes };
        }
    }

    /// Whether the iteration of `threshold` has been divided, and is not over.
    pub fn is_amid(&self, threshold: usize) -> bool {
        threshold == self.threshold && self.subtrees.iter().any(|prefix| !prefix.is_empty())
    }

    /// The blank's cell after `prefix`, if it stays on the board.
    pub fn blank_after(&self, task: &Task, prefix: &[Move]) -> Option<usize> {
        let first = if self.is_backward { task.blank_home()? } else { task.blank() };
        prefix.iter().try_fold(first, |cell, &step| task.shape.neighbour(cell, step))
    }

    /// The nodes that this iteration should take in all, if they usually grow by `growth`.
    pub fn expected_nodes(&self, growth: f64) -> f64 {
        let [earlier, last] = self.earlier_nodes.map(|nodes| nodes as f64);
        last * if earlier > 0.0 { (last / earlier).clamp(growth / 2.0, growth * 2.0) } else { growth }
    }
}
