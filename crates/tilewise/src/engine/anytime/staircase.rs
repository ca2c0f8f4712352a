//! The solved staircase in one corner of a zone: the cells that are right, with all between them and the corner.
//!
//! A pair of tiles that is left swapped behind the front costs twenty moves or more, long after the network's
//! windows have lost sight of it. A reward for the staircase makes it cost at once.

use wide::u8x16;

use super::point::{Area, Point};
use crate::eval::network::Code;

/// The most rows and columns of it.
pub(super) const SIDE: usize = 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Staircase {
    /// The first cell of the row that has the corner, and the way to the next row.
    first: usize,
    stride: isize,
    rows: i16,
    columns: u32,
    is_from_right: bool,
    /// For each cell.
    reward: i32,
}

impl Staircase {
    /// From `corner` towards `end`. A row of the board is numbered on from the `cell` of its first point.
    pub fn new(corner: Point, end: Point, reward: i32, cell: impl Fn(Point) -> usize) -> Self {
        let reach = Point::new(SIDE as i16 - 1, SIDE as i16 - 1);
        let end = Area::spanning(reach.to(corner), corner.plus(reach)).nearest(end);
        let (area, first) = (Area::spanning(corner, end), Point::new(corner.x.min(end.x), corner.y));
        Staircase {
            first: cell(first),
            stride: cell(first.plus(Point::new(0, (end.y - corner.y).signum()))) as isize
                - cell(first) as isize,
            rows: area.size().height() as i16,
            columns: area.size().width() as u32,
            is_from_right: end.x < corner.x,
            reward,
        }
    }

    /// What it adds to the estimate of a board with these `codes`, if a solved one has those of `goal`.
    #[inline(always)]
    pub fn estimate(&self, codes: &[Code], goal: &[Code]) -> i32 {
        let (mut first, mut wrong, mut cells) = (self.first, 0u32, 0);
        for _ in 0..self.rows {
            let row = |codes: &[Code]| {
                u8x16::new(codes[first..first + SIDE].try_into().expect("the length is right"))
            };
            wrong |= !row(codes).cmp_eq(row(goal)).move_mask() as u32;
            let run = if self.is_from_right {
                (wrong << (32 - self.columns)).leading_zeros()
            } else {
                wrong.trailing_zeros()
            };
            if run == 0 {
                break;
            }
            (first, cells) = (first.wrapping_add_signed(self.stride), cells + run.min(self.columns));
        }
        -self.reward * cells as i32
    }
}
