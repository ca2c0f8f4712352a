//! An area, turned so that one of its sides is the top.

use super::point::{Area, Point};
use crate::model::{Axis, Move};

#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The board's cell at the top left of the view, and the board's moves for the view's.
    pub origin: Point,
    pub moves: [Move; 4],
    pub view: Area,
}

impl Frame {
    /// The left end of the top is the one nearer to `blank`.
    pub fn new(area: Area, side: Move, blank: Point) -> Self {
        let (Area { min, max }, is_row) = (area, side.axis() == Axis::Vertical);
        let back = match is_row {
            true if blank.x - min.x <= max.x - blank.x => Move::Left,
            true => Move::Right,
            false if blank.y - min.y <= max.y - blank.y => Move::Up,
            false => Move::Down,
        };
        let towards = |step| side == step || back == step;
        Frame {
            origin: Point::new(
                if towards(Move::Left) { min.x } else { max.x },
                if towards(Move::Up) { min.y } else { max.y },
            ),
            moves: [side, side.opposite(), back, back.opposite()],
            view: Area::whole(if is_row { area.size() } else { area.size().transposed() }),
        }
    }

    /// Where a cell of the area is in the view.
    #[inline]
    pub fn seen(&self, point: Point) -> Point {
        let (x, y) = ((point.x - self.origin.x).abs(), (point.y - self.origin.y).abs());
        if self.moves[0].axis() == Axis::Vertical { Point::new(x, y) } else { Point::new(y, x) }
    }

    /// Where a cell of the view is on the board.
    pub fn real(&self, Point { x, y }: Point) -> Point {
        let [down, right] = [self.moves[1], self.moves[3]].map(|step| Point::default().step(step));
        self.origin.plus(Point::new(right.x * x + down.x * y, right.y * x + down.y * y))
    }
}
