//! Which cells are open, and which are neighbours: the rules that every search follows.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

use super::{Metric, Move, Run, Size};

/// Open cells within a frame, whose [`Size`] numbers them.
pub(crate) trait Shape: Clone + Deref<Target = Size> {
    /// How many cells the blank can go from `cell` in the direction of `step`.
    fn room(&self, cell: usize, step: Move) -> usize;

    /// The proof that no cell of the frame is closed, if none is.
    fn as_rectangle(&self) -> Option<Rectangle>;

    /// The same, if it has two or more rows and columns, so that any tile can pass any other.
    fn as_broad_rectangle(&self) -> Option<Rectangle> {
        self.as_rectangle().filter(|shape| !shape.is_line())
    }

    /// The open cells that the blank passes on its way from `cell` in one direction.
    #[inline]
    fn ray(&self, cell: usize, step: Move) -> impl Iterator<Item = usize> + use<Self> {
        let stride = self.stride(step);
        (1..self.room(cell, step) as isize + 1).map(move |count| cell.wrapping_add_signed(count * stride))
    }

    #[inline]
    fn neighbour(&self, cell: usize, step: Move) -> Option<usize> {
        self.ray(cell, step).next()
    }

    #[inline]
    fn neighbours(&self, cell: usize) -> impl Iterator<Item = (Move, usize)> {
        Move::ALL.into_iter().filter_map(move |step| Some((step, self.neighbour(cell, step)?)))
    }

    /// Each move of `metric` that a shortest solution may make after `last`, with the blank's new cell.
    /// Seeded scrambles rest on this order.
    fn moves(&self, blank: usize, metric: Metric, last: Option<Move>) -> impl Iterator<Item = (Run, usize)> {
        Move::ALL.into_iter().flat_map(move |step| {
            let runs = (1..=u8::MAX).map(move |count| Run { step, count });
            runs.zip(self.ray(blank, step)).take(metric.longest_run(last, step))
        })
    }
}

/// Any shape of board, as data.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Geometry {
    size: Size,
    is_full: bool,
    /// For each cell and move: [`Shape::room`].
    room: Cow<'static, [[u8; 4]]>,
}

/// Fills in the room of each cell of a full frame, counting rows and columns so as not to divide.
const fn fill_room(room: &mut [[u8; 4]], width: usize, height: usize) {
    let (mut cell, mut row, mut column) = (0, 0, 0);
    while row < height {
        room[cell] = [row as u8, (height - 1 - row) as u8, column as u8, (width - 1 - column) as u8];
        cell += 1;
        (row, column) = if column + 1 < width { (row, column + 1) } else { (row + 1, 0) };
    }
}

const fn square_room<const CELLS: usize>() -> [[u8; 4]; CELLS] {
    let mut room = [[0; 4]; CELLS];
    fill_room(&mut room, CELLS.isqrt(), CELLS.isqrt());
    room
}

impl Geometry {
    /// The frame with every cell open. Every board makes one, so those that come by the million are ready.
    #[inline]
    pub fn new(size: Size) -> Self {
        let room = match (size.width(), size.height()) {
            (3, 3) => Cow::Borrowed(&const { square_room::<9>() }[..]),
            (4, 4) => Cow::Borrowed(&const { square_room::<16>() }[..]),
            (width, height) => {
                let mut room = vec![[0; 4]; size.cells()];
                fill_room(&mut room, width, height);
                room.into()
            }
        };
        Geometry { size, is_full: true, room }
    }

    /// The frame with only some cells open.
    pub fn of_open(size: Size, is_open: &dyn Fn(usize) -> bool) -> Self {
        let (mut room, mut is_full) = (vec![[0; 4]; size.cells()], true);
        for cell in 0..size.cells() {
            is_full &= is_open(cell);
            let earlier = [(Move::Up, size.row(cell), size.width()), (Move::Left, size.column(cell), 1)];
            for (step, place, stride) in earlier {
                if place > 0 && is_open(cell) && is_open(cell - stride) {
                    room[cell][step as usize] = room[cell - stride][step as usize] + 1;
                }
            }
        }
        for cell in (0..size.cells()).rev() {
            for (step, stride) in [(Move::Down, size.width()), (Move::Right, 1)] {
                if let Some(next) = room.get(cell + stride).filter(|next| next[step.opposite() as usize] > 0)
                {
                    room[cell][step as usize] = next[step as usize] + 1;
                }
            }
        }
        Geometry { size, is_full, room: room.into() }
    }

    /// Whether the blank can leave `cell`. One that is walled in is as good as a wall.
    #[inline]
    pub fn is_open(&self, cell: usize) -> bool {
        self.is_full || self.room[cell] != [0; 4]
    }

    pub fn open_cells(&self) -> usize {
        if self.is_full { self.cells() } else { (0..self.cells()).filter(|&cell| self.is_open(cell)).count() }
    }

    /// For each cell, the steps round the walls to the nearest of `ends`, or [`UNREACHED`].
    pub fn steps_to(&self, ends: &[usize]) -> Vec<u32> {
        let (mut steps, mut queue, mut next) = (vec![UNREACHED; self.cells()], ends.to_vec(), 0);
        ends.iter().for_each(|&end| steps[end] = 0);
        while let Some(&cell) = queue.get(next) {
            for (_, neighbour) in self.neighbours(cell) {
                if steps[neighbour] == UNREACHED {
                    steps[neighbour] = steps[cell] + 1;
                    queue.push(neighbour);
                }
            }
            next += 1;
        }
        steps
    }
}

pub(crate) const UNREACHED: u32 = u32::MAX;

impl Shape for Geometry {
    #[inline]
    fn room(&self, cell: usize, step: Move) -> usize {
        self.room[cell][step as usize].into()
    }

    fn as_rectangle(&self) -> Option<Rectangle> {
        self.is_full.then_some(Rectangle(self.size))
    }
}

/// A full rectangle with one blank. Move pruning, reflections and row-by-row construction
/// are wrong on anything else, so they take this, which comes only from [`Shape::as_rectangle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rectangle(Size);

impl Rectangle {
    pub fn transposed(self) -> Rectangle {
        Rectangle(self.0.transposed())
    }
}

impl Shape for Rectangle {
    #[inline]
    fn room(&self, cell: usize, step: Move) -> usize {
        let (row, column) = (self.row(cell), self.column(cell));
        [row, self.height() - 1 - row, column, self.width() - 1 - column][step as usize]
    }

    fn as_rectangle(&self) -> Option<Rectangle> {
        Some(*self)
    }
}

impl Deref for Geometry {
    type Target = Size;

    fn deref(&self) -> &Size {
        &self.size
    }
}

impl Deref for Rectangle {
    type Target = Size;

    fn deref(&self) -> &Size {
        &self.0
    }
}

impl fmt::Debug for Geometry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.size, if self.is_full { "" } else { " with walls" })
    }
}
