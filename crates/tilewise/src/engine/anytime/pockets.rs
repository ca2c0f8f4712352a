//! What walls make of the board below a band.

use super::frame::Frame;
use super::point::{Area, Point};
use crate::model::{Geometry, Move, Shape, UNREACHED, components};

/// A pocket further below the band than this is not of its making.
const DEPTH: i16 = 4;

pub(super) struct Pockets {
    /// In the frame's view: the cells that no tile could enter or leave once the band is closed.
    pub cells: Vec<Point>,
    frame: Frame,
    /// The board without the band, and with it.
    shapes: [Geometry; 2],
}

impl Pockets {
    /// Below the top so many `lines` of the frame's view.
    pub fn new(shape: &Geometry, frame: Frame, lines: i16) -> Self {
        let (size, seen) = (**shape, |cell: usize| frame.seen(Point::of(cell, **shape)));
        let below = Geometry::of_open(size, &|cell| shape.is_open(cell) && seen(cell).y >= lines);
        let roomiest = (0..size.cells()).max_by_key(|&cell| {
            (
                below.neighbours(cell).count(),
                -seen(cell).distance(Point::new(frame.view.max.x / 2, lines + DEPTH)),
            )
        });
        let parts = components(&below, roomiest.unwrap_or(0));
        let mut is_pocket = vec![true; size.cells()];
        parts
            .iter()
            .max_by_key(|part| part.cells.len())
            .iter()
            .flat_map(|part| &part.cells)
            .for_each(|&cell| is_pocket[cell] = false);
        let cells = (0..size.cells()).filter(|&cell| is_pocket[cell] && shape.is_open(cell)).map(seen);
        let cells = cells.filter(|point| (lines..lines + DEPTH).contains(&point.y)).collect();
        Pockets { cells, frame, shapes: [below, shape.clone()] }
    }

    /// The blank's moves into an `area` of the view: below the band if it can, and never to a cell that the area's
    /// walls cut off from most of it.
    pub fn way_into(&self, area: Area, blank: Point) -> impl Iterator<Item = Move> {
        let (size, whole) = (*self.shapes[1], &self.shapes[1]);
        let is_inside =
            |cell: usize| whole.is_open(cell) && area.contains(self.frame.seen(Point::of(cell, size)));
        let inside = Geometry::of_open(size, &is_inside);
        let middle =
            self.frame.real(Point::new((area.min.x + area.max.x) / 2, (area.min.y + area.max.y) / 2));
        let hub = (0..size.cells()).min_by_key(|&cell| {
            (inside.neighbours(cell).count() < 3, Point::of(cell, size).distance(middle))
        });
        let steps = inside.steps_to(hub.as_slice());
        let ends = Vec::from_iter((0..size.cells()).filter(|&cell| steps[cell] != UNREACHED));
        let mut blank = blank.index(size);
        let ways = self.shapes.iter().map(|shape| (shape, shape.steps_to(&ends)));
        let way = ways.into_iter().find(|(_, steps)| steps[blank] != UNREACHED);
        std::iter::from_fn(move || {
            let (shape, steps) = way.as_ref()?;
            let (step, next) = shape.neighbours(blank).find(|&(_, next)| steps[next] < steps[blank])?;
            blank = next;
            Some(step)
        })
    }
}
