//! Cuts a board into its biconnected components: the parts that no single cell divides.
//!
//! To leave a component the blank must go back through the cell where it came in, which undoes its entry. So no tile
//! ever leaves its component, and each is a puzzle of its own, whose blank is lent to it.

use super::{Geometry, Move, Shape};

#[derive(Clone, Debug)]
pub(crate) struct Component {
    /// The first is its *entry*, which it shares with the component before it. Those of a ring are in order.
    pub cells: Vec<usize>,
    /// Whether it is a single loop.
    pub is_ring: bool,
}

/// The components that the blank reaches from `root`, each after all that lie beyond it (Hopcroft and Tarjan, 1973).
pub(crate) fn components(shape: &Geometry, root: usize) -> Vec<Component> {
    // When each cell was met, from 1; and the earliest that it or a cell beyond it touches.
    let (mut met, mut lowest) = (vec![0; shape.cells()], vec![0; shape.cells()]);
    let (mut path, mut pending, mut found) = (vec![(root, 0)], Vec::new(), Vec::new());
    let mut time = 1;
    met[root] = time;
    while let Some((cell, tried)) = path.pop() {
        if let Some(&step) = Move::ALL.get(tried) {
            path.push((cell, tried + 1));
            match shape.neighbour(cell, step) {
                Some(next) if met[next] == 0 => {
                    time += 1;
                    (met[next], lowest[next]) = (time, time);
                    pending.push(next);
                    path.push((next, 0));
                }
                Some(next) => lowest[cell] = met[next].min(lowest[cell]),
                None => {}
            }
        } else if let Some(&(parent, _)) = path.last() {
            lowest[parent] = lowest[cell].min(lowest[parent]);
            if lowest[cell] == met[parent] {
                let first = pending.partition_point(|&other| met[other] < met[cell]);
                let cells = Vec::from_iter([parent].into_iter().chain(pending.drain(first..)));
                let edges_back =
                    |&cell: &usize| shape.neighbours(cell).filter(|&(_, next)| met[next] < met[cell]).count();
                let is_ring = cells[1..].iter().map(edges_back).sum::<usize>() == cells.len();
                found.push(Component { cells, is_ring });
            }
        }
    }
    found
}

impl Component {
    /// The index of the cell that holds none of its tiles while the blank is at `end`. Asked of all the components in
    /// their order, it brings `end` back to the root.
    pub fn hole_towards(&self, end: &mut usize) -> usize {
        let hole = self.cells.iter().position(|cell| cell == end);
        *end = hole.map_or(*end, |_| self.cells[0]);
        hole.unwrap_or(0)
    }
}
