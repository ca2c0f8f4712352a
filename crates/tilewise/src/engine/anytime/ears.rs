//! An ear decomposition: a cycle, and then paths that each join two cells of what came before.
//!
//! Without its last ear a component is still biconnected, so its ears can be solved and closed in reverse.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::point::Point;
use crate::model::{Component, Geometry, Move, Shape};

pub(super) struct Ears {
    /// A square, if the component has one. Else it begins where the first ear does, which then has three inner cells
    /// or more.
    pub cycle: Vec<usize>,
    /// Each with both its ends. They wind outwards from the cycle, so that one lies near the next.
    pub paths: Vec<Vec<usize>>,
}

struct Growth<'a> {
    shape: &'a Geometry,
    /// For each cell of the component, whether it is in the cycle or in an ear yet.
    is_grown: FxHashMap<usize, bool>,
}

impl Ears {
    pub fn new(shape: &Geometry, component: &Component) -> Self {
        if component.is_ring {
            return Ears { cycle: component.cells.clone(), paths: Vec::new() };
        }
        let mut growth =
            Growth { shape, is_grown: component.cells.iter().map(|&cell| (cell, false)).collect() };
        let mut ears = Ears { cycle: growth.first_cycle(&component.cells), paths: Vec::new() };
        let (centre, mut frontier) = (Point::of(ears.cycle[0], **shape), BinaryHeap::new());
        let mut grown = ears.cycle.clone();
        loop {
            for cell in grown.drain(..) {
                growth.is_grown.insert(cell, true);
                let beside = growth.neighbours(cell, false);
                frontier.extend(beside.map(|next| Reverse((winding(shape, centre, next), next, cell))));
            }
            let Some(Reverse((_, next, cell))) = frontier.pop() else { break };
            if !growth.is_grown[&next] {
                let path = growth.shortest_ear(cell, next);
                grown.extend(&path[1..path.len() - 1]);
                ears.paths.push(path);
            }
        }
        if ears.cycle.len() > 4 {
            ears.make_longest_the_first_ear();
        }
        ears
    }

    /// The cycle and the first ear are three paths between two cells.
    fn make_longest_the_first_ear(&mut self) {
        let (cycle, ear) = (&mut self.cycle, &mut self.paths[0]);
        let place = |cycle: &[usize], end: usize| cycle.iter().take_while(|&&cell| cell != end).count();
        let first = place(cycle, ear[0]);
        cycle.rotate_left(first);
        for _ in 0..2 {
            let last = place(cycle, ear[ear.len() - 1]);
            if last >= ear.len() {
                *ear = cycle.splice(..=last, std::mem::take(ear)).collect();
            }
            cycle[1..].reverse();
        }
    }
}

/// The place of `cell` in an order that goes to and fro along ever larger squares round `centre`.
fn winding(shape: &Geometry, centre: Point, cell: usize) -> (i16, i16) {
    // The squares begin at the nearest corner, where they leave the board.
    let towards_corner = |place: i16, side: usize| if 2 * place as usize + 2 >= side { 1 } else { -1 };
    let Point { x, y } = centre.to(Point::of(cell, **shape));
    let (x, y) = (x * towards_corner(centre.x, shape.width()), y * towards_corner(centre.y, shape.height()));
    let radius = x.abs().max(y.abs());
    let around = if y > x { 2 * radius - x - y } else { 6 * radius + x + y };
    (radius, if radius % 2 == 0 { around } else { -around })
}

impl Growth<'_> {
    fn neighbours(&self, cell: usize, is_grown: bool) -> impl Iterator<Item = usize> {
        let beside = self.shape.neighbours(cell).map(|(_, next)| next);
        beside.filter(move |next| self.is_grown.get(next) == Some(&is_grown))
    }

    /// The square nearest to the entry, or else a cycle through that.
    fn first_cycle(&mut self, cells: &[usize]) -> Vec<usize> {
        let square = |&corner: &usize| {
            let next =
                |cell, step| self.shape.neighbour(cell, step).filter(|next| self.is_grown.contains_key(next));
            let right = next(corner, Move::Right)?;
            Some([corner, right, next(right, Move::Down)?, next(corner, Move::Down)?])
        };
        let distance = |cell: &usize| self.shape.distance(*cell, cells[0]);
        if let Some(mut square) =
            cells.iter().filter_map(square).min_by_key(|square| square.iter().map(distance).sum::<usize>())
        {
            let nearest = (0..4).min_by_key(|&corner| distance(&square[corner])).unwrap_or(0);
            square.rotate_left(nearest);
            return square.into();
        }
        let beside = Vec::from_iter(self.neighbours(cells[0], false));
        self.is_grown.extend([(cells[0], true), (beside[1], true)]);
        self.shortest_ear(cells[0], beside[0])
    }

    /// From the grown cell `first` by way of `second` to another grown one.
    fn shortest_ear(&self, first: usize, second: usize) -> Vec<usize> {
        // Each cell with the index of the one before it.
        let (mut queue, mut seen) = (vec![(first, 0), (second, 0)], FxHashSet::default());
        let mut index = 1;
        let last = loop {
            let cell = queue[index].0;
            if let Some(last) = self.neighbours(cell, true).find(|&last| last != first) {
                break last;
            }
            let new = self.neighbours(cell, false).filter(|&next| next != second && seen.insert(next));
            queue.extend(new.map(|next| (next, index)));
            index += 1;
        };
        let mut path = vec![last];
        while index > 0 {
            path.push(queue[index].0);
            index = queue[index].1;
        }
        path.push(first);
        path.reverse();
        path
    }
}
