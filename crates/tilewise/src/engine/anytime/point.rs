//! Cells and areas by their coordinates.

use crate::model::{Move, Size};

/// A cell, or the offset between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Point {
    pub x: i16,
    pub y: i16,
}

impl Point {
    pub const fn new(x: i16, y: i16) -> Self {
        Point { x, y }
    }

    pub fn of(cell: usize, size: Size) -> Self {
        Point::new(size.column(cell) as i16, size.row(cell) as i16)
    }

    #[inline(always)]
    pub fn index(self, size: Size) -> usize {
        self.y as usize * size.width() + self.x as usize
    }

    #[inline(always)]
    pub fn step(self, step: Move) -> Self {
        Point::new(self.x + [0, 0, -1, 1][step as usize], self.y + [-1, 1, 0, 0][step as usize])
    }

    /// The offset from here to `other`.
    #[inline(always)]
    pub fn to(self, other: Point) -> Self {
        Point::new(other.x - self.x, other.y - self.y)
    }

    #[inline(always)]
    pub fn plus(self, offset: Point) -> Self {
        Point::new(self.x + offset.x, self.y + offset.y)
    }

    #[inline(always)]
    pub fn length(self) -> i32 {
        i32::from(self.x.abs() + self.y.abs())
    }

    #[inline(always)]
    pub fn pair(self) -> [i32; 2] {
        [self.x.into(), self.y.into()]
    }

    pub fn distance(self, other: Point) -> i32 {
        self.to(other).length()
    }

    pub fn squared_distance(self, other: Point) -> i32 {
        i32::from(self.x - other.x).pow(2) + i32::from(self.y - other.y).pow(2)
    }
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub min: Point,
    pub max: Point,
}

impl Area {
    #[inline(always)]
    pub fn whole(size: Size) -> Self {
        Area { min: Point::default(), max: Point::new(size.width() as i16 - 1, size.height() as i16 - 1) }
    }

    pub fn spanning(first: Point, second: Point) -> Self {
        Area { min: first, max: first }.including(second)
    }

    pub fn including(self, point: Point) -> Self {
        Area {
            min: Point::new(self.min.x.min(point.x), self.min.y.min(point.y)),
            max: Point::new(self.max.x.max(point.x), self.max.y.max(point.y)),
        }
    }

    /// With `margin` more cells on each side, as far as a board of `size` has them.
    pub fn widened(self, margin: i16, size: Size) -> Self {
        let shifted =
            |corner: Point, by: i16| Area::whole(size).nearest(Point::new(corner.x + by, corner.y + by));
        Area { min: shifted(self.min, -margin), max: shifted(self.max, margin) }
    }

    /// With one more cell on each side, on the board or not.
    pub fn with_ring(self) -> Self {
        Area { min: self.min.plus(Point::new(-1, -1)), max: self.max.plus(Point::new(1, 1)) }
    }

    /// Without so many lines on one `side`.
    pub fn without(self, side: Move, lines: i16) -> Self {
        let inwards = Point::default().step(side.opposite());
        let shift = Point::new(inwards.x * lines, inwards.y * lines);
        match side {
            Move::Up | Move::Left => Area { min: self.min.plus(shift), ..self },
            Move::Down | Move::Right => Area { max: self.max.plus(shift), ..self },
        }
    }

    pub fn contains(self, point: Point) -> bool {
        self.nearest(point) == point
    }

    pub fn nearest(self, point: Point) -> Point {
        Point::new(point.x.max(self.min.x).min(self.max.x), point.y.max(self.min.y).min(self.max.y))
    }

    pub fn size(self) -> Size {
        Size::new((self.max.x - self.min.x + 1) as usize, (self.max.y - self.min.y + 1) as usize)
            .expect("an area is part of a board")
    }

    /// The cells, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.min.y..=self.max.y).flat_map(move |y| (self.min.x..=self.max.x).map(move |x| Point::new(x, y)))
    }
}
