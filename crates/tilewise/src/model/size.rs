use std::fmt;

use super::Move;

/// A board's columns and rows. Cells are numbered row by row from the top left, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    pub(super) width: u16,
    pub(super) height: u16,
}

impl Size {
    /// The longest side.
    pub const MAX_SIDE: usize = 256;

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of cells, the blank's included.
    pub fn cells(self) -> usize {
        self.width() * self.height()
    }

    pub(crate) fn row(self, cell: usize) -> usize {
        cell / self.width()
    }

    pub(crate) fn column(self, cell: usize) -> usize {
        cell % self.width()
    }

    /// A cell's row and column as people count them.
    pub(crate) fn place(self, cell: usize) -> (usize, usize) {
        (self.row(cell) + 1, self.column(cell) + 1)
    }

    /// What a step adds to the number of a cell.
    #[inline]
    pub(crate) fn stride(self, step: Move) -> isize {
        let width = self.width() as isize;
        [-width, width, -1, 1][step as usize]
    }

    /// The Manhattan distance between two cells: no way round is shorter, and each has its parity.
    pub(crate) fn distance(self, from: usize, to: usize) -> usize {
        self.row(from).abs_diff(self.row(to)) + self.column(from).abs_diff(self.column(to))
    }

    /// Whether the board is one row or one column, where no tile can pass another.
    pub(crate) fn is_line(self) -> bool {
        self.width == 1 || self.height == 1
    }

    pub(crate) fn transposed(self) -> Size {
        Size { width: self.height, height: self.width }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.width, self.height)
    }
}

/// Sorts cells by `key`, and then by number. All callers share one copy, since each costs a browser kilobytes.
pub(crate) fn sort_cells(cells: &mut [usize], key: &dyn Fn(usize) -> usize) {
    let mut keyed: Vec<u64> = cells.iter().map(|&cell| (key(cell) as u64) << 32 | cell as u64).collect();
    keyed.sort_unstable();
    cells.iter_mut().zip(keyed).for_each(|(cell, keyed)| *cell = keyed as u32 as usize);
}

/// By heapsort, for short or rare lists: in WebAssembly, each type's quicksort costs kilobytes.
pub(crate) fn sorted<T: Ord>(items: Vec<T>) -> Vec<T> {
    std::collections::BinaryHeap::from(items).into_sorted_vec()
}
