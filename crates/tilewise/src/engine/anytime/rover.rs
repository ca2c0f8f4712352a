//! A position that short beam searches take across a large board, each steered anew.

use super::beam_search::{lay_out, network_for};
use super::layout::Layout;
use super::parent_links::Link;
use super::point::{Area, Point};
use super::position::Position;
use crate::model::{ANY, Metric, Task};

pub(super) struct Rover {
    pub layout: Layout<'static>,
    pub position: Position,
    /// The moves so far.
    pub links: Vec<Link>,
}

impl Rover {
    pub fn new(task: &Task, metric: Metric) -> Self {
        let (layout, position) = lay_out(task, metric, network_for(task, metric));
        Rover { layout, position, links: Vec::new() }
    }

    pub fn play(&mut self, links: &[Link]) {
        let mut sliding = self.position.sliding(&self.layout);
        links.iter().for_each(|link| link.play(&self.layout, &mut sliding));
        sliding.end(None);
        self.links.extend(links);
    }

    /// Takes back all but so many moves.
    pub fn rewind(&mut self, moves: usize) {
        let mut sliding = self.position.sliding(&self.layout);
        self.links.drain(moves..).rev().for_each(|link| link.take_back(&self.layout, &mut sliding));
        sliding.end(None);
    }

    pub fn blank(&self) -> Point {
        self.layout.point(self.position.blank)
    }

    /// Whether `point` holds its own tile.
    pub fn is_done(&self, point: Point) -> bool {
        let cell = self.layout.cell(point);
        let home = if self.layout.spots[cell].kind == ANY { self.layout.nowhere() } else { cell };
        cell != self.position.blank && self.position.homes[cell] as usize == home
    }

    /// Where the tile with this `home` is, unless any spare one will do.
    pub fn place_of(&self, home: Point) -> Option<Point> {
        let cell = Some(self.layout.cell(home)).filter(|&cell| self.layout.spots[cell].kind != ANY)?;
        [1, 3, 8, 256].into_iter().find_map(|margin| {
            let mut around = Area::spanning(home, home).widened(margin, self.layout.size).points();
            around.find(|&point| self.position.home(&self.layout, self.layout.cell(point)) == cell)
        })
    }
}
