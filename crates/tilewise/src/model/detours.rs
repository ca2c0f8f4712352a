//! How much longer the walls make the way between any two cells.

use super::{Geometry, Shape};

/// Beyond this, the table takes too long to make.
const MOST_CELLS: usize = 1024;

#[derive(Clone)]
pub(crate) struct Detours {
    cells: usize,
    /// Halved, since a detour is even; and at most what a byte holds, which is also the entry where there is no way.
    pairs: Vec<u8>,
}

impl Detours {
    /// `None` without walls, or for too large a board.
    pub fn new(shape: &Geometry) -> Option<Self> {
        let cells =
            Some(shape.cells()).filter(|&cells| cells <= MOST_CELLS && shape.as_rectangle().is_none())?;
        let from = |first: usize| {
            let detour =
                move |(second, steps): (usize, u32)| (steps - shape.distance(first, second) as u32) / 2;
            shape.steps_to(&[first]).into_iter().enumerate().map(detour).map(|pairs| pairs.min(255) as u8)
        };
        Some(Detours { cells, pairs: (0..cells).flat_map(from).collect() })
    }

    /// The steps beyond the Manhattan distance.
    #[inline(always)]
    pub fn steps(&self, cell: usize, home: usize) -> usize {
        2 * usize::from(self.pairs[home * self.cells + cell])
    }
}
