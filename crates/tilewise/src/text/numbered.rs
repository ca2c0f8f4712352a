//! A short cut for the usual boards: 0 to n - 1 once each, plainly written.
//!
//! The full reader costs more than the solution of a 3x3 board. Whatever is not recognised here, errors
//! included, is left to it.

use crate::model::{Board, Size};

const MOST_CELLS: usize = u64::BITS as usize;

/// Distinct small numbers, in rows of one length. A step that gives `None` shows that they are not.
pub struct Numbers {
    cells: [u8; MOST_CELLS],
    count: usize,
    seen: u64,
    width: usize,
    rows: usize,
}

/// A usual board. It holds no allocation, so many can wait cheaply.
#[derive(Clone, Copy)]
pub struct Numbered {
    size: Size,
    cells: [u8; MOST_CELLS],
}

impl Default for Numbers {
    fn default() -> Self {
        Numbers { cells: [0; MOST_CELLS], count: 0, seen: 0, width: 0, rows: 0 }
    }
}

impl Numbers {
    /// Reads `1 2 3/4 5 0`, `1,2,3,0` or `123/45.`.
    #[inline]
    pub fn from_text(text: &[u8]) -> Option<Self> {
        let mut numbers = Self::default();
        let is_spaced = text.iter().any(|byte| matches!(byte, b' ' | b','));
        let mut rest = text;
        loop {
            let (number, after) = match *rest {
                [tens @ b'0'..=b'9', ones @ b'0'..=b'9', ref after @ ..] if is_spaced => {
                    ((tens - b'0') * 10 + (ones - b'0'), after)
                }
                [digit @ b'0'..=b'9', ref after @ ..] => (digit - b'0', after),
                [b'.', ref after @ ..] if !is_spaced => (0, after),
                _ => return None,
            };
            numbers.push(number.into())?;
            rest = match after {
                [] if numbers.rows == 0 => return Some(numbers),
                [] => return numbers.end_row().map(|()| numbers),
                [b'/', rest @ ..] => numbers.end_row().map(|()| rest)?,
                [b' ' | b',', rest @ ..] => rest,
                _ if is_spaced => return None,
                _ => after,
            };
        }
    }

    /// Adds a cell.
    #[inline]
    pub fn push(&mut self, number: u32) -> Option<()> {
        let bit = 1u64.checked_shl(number).filter(|bit| self.seen & bit == 0)?;
        self.seen |= bit;
        self.cells[self.count] = number as u8;
        self.count += 1;
        Some(())
    }

    /// Ends a row. Without any, the numbers are a flat list.
    #[inline]
    pub fn end_row(&mut self) -> Option<()> {
        if self.rows == 0 {
            self.width = self.count;
        }
        self.rows += 1;
        (self.count == self.rows * self.width).then_some(())
    }

    pub(super) fn has_rows(&self) -> bool {
        self.rows > 0
    }

    /// The board, if it has at least two rows and columns, and agrees with any `declared` size.
    #[inline]
    pub fn finish(&self, declared: Option<Size>) -> Option<Numbered> {
        let size = match (self.rows, declared) {
            (0, Some(size)) => size,
            (0, None) => Size::new(self.count.isqrt(), self.count.isqrt()).ok()?,
            (rows, _) => Size::new(self.width, rows).ok()?,
        };
        let is_usual = self.seen.trailing_ones() as usize == self.count
            && size.cells() == self.count
            && !size.is_line()
            && declared.is_none_or(|declared| declared == size);
        is_usual.then_some(Numbered { size, cells: self.cells })
    }
}

impl Numbered {
    /// The columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The numbers, row by row.
    pub fn numbers(&self) -> &[u8] {
        &self.cells[..self.size.cells()]
    }

    /// The board, with 0 as its blank.
    pub fn board(&self) -> Board {
        let numbers = self.numbers().iter().map(|&number| number.into());
        Board::of_numbers(self.size, numbers).expect("the numbers fill the size, with one 0")
    }
}
