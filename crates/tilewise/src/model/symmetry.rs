use super::{Axis, Move, Rectangle};

/// A way of turning a board over. Turned puzzles have the same distances, so they can share tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    flips_rows: bool,
    flips_columns: bool,
    pub transposes: bool,
}

impl Symmetry {
    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Symmetry> + Clone {
        (0..8).map(|bits| Symmetry {
            flips_rows: bits & 1 != 0,
            flips_columns: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    /// Its place among all.
    pub fn number(self) -> usize {
        usize::from(self.flips_rows)
            | usize::from(self.flips_columns) << 1
            | usize::from(self.transposes) << 2
    }

    pub fn shape(self, shape: Rectangle) -> Rectangle {
        if self.transposes { shape.transposed() } else { shape }
    }

    /// Where `cell` of `shape` lands.
    pub fn cell(self, shape: Rectangle, cell: usize) -> usize {
        let (row, column) = (shape.row(cell), shape.column(cell));
        let row = if self.flips_rows { shape.height() - 1 - row } else { row };
        let column = if self.flips_columns { shape.width() - 1 - column } else { column };
        if self.transposes { column * shape.height() + row } else { row * shape.width() + column }
    }

    /// Whether just one of the rows and the columns is put in reverse order.
    pub fn flips_once(self) -> bool {
        self.flips_rows != self.flips_columns
    }

    /// What `step` becomes.
    pub fn step(self, step: Move) -> Move {
        let is_flipped = if step.axis() == Axis::Vertical { self.flips_rows } else { self.flips_columns };
        Move::ALL[step as usize ^ usize::from(is_flipped) ^ (2 * usize::from(self.transposes))]
    }

    /// The turned copy of a board's cells.
    pub fn turn<T: Copy>(self, shape: Rectangle, cells: &[T]) -> Vec<T> {
        let mut turned = cells.to_vec();
        (0..cells.len()).for_each(|cell| turned[self.cell(shape, cell)] = cells[cell]);
        turned
    }
}
