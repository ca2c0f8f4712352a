//! The moves of boards that are rows of bytes.

use pyo3::prelude::*;

use crate::input_error;

pub struct Grid {
    pub cells: usize,
    /// For each cell and move, where the blank goes; at an edge, nowhere.
    pub targets: Vec<[u8; 4]>,
}

impl Grid {
    pub fn new((width, height): (usize, usize)) -> PyResult<Self> {
        let cells = width.checked_mul(height).filter(|cells| (1..=256).contains(cells));
        let cells = cells.ok_or_else(|| input_error("these functions take boards of up to 256 cells"))?;
        let targets = |cell: usize| {
            let steps = [
                (cell >= width, -(width as isize)),
                (cell + width < cells, width as isize),
                (!cell.is_multiple_of(width), -1),
                (cell % width + 1 < width, 1),
            ];
            steps
                .map(|(is_possible, step)| cell.wrapping_add_signed(if is_possible { step } else { 0 }) as u8)
        };
        Ok(Grid { cells, targets: (0..cells).map(targets).collect() })
    }

    /// The blank's cell, if `board` has each number once.
    #[inline(always)]
    pub fn blank(&self, board: &[u8]) -> Option<usize> {
        let (mut seen, mut blank) = ([0u64; 4], 0);
        if board.len() < 64 {
            for (cell, &tile) in board.iter().enumerate() {
                seen[0] |= 1 << tile.min(63);
                blank |= cell * usize::from(tile == 0);
            }
            return (seen[0] + 1 == 1 << board.len()).then_some(blank);
        }
        board
            .iter()
            .filter(|&&tile| usize::from(tile) < self.cells)
            .for_each(|&tile| seen[usize::from(tile / 64)] |= 1 << (tile % 64));
        board
            .iter()
            .position(|&tile| tile == 0)
            .filter(|_| seen.iter().map(|word| word.count_ones() as usize).sum::<usize>() == self.cells)
    }

    /// Each possible move in `order`, but the one that undoes `last`, with the board after it.
    pub fn successors<'a>(
        &'a self,
        board: &'a [u8],
        order: [u8; 4],
        last: Option<u8>,
    ) -> impl Iterator<Item = (u8, Box<[u8]>)> + 'a {
        let blank = board.iter().take_while(|&&tile| tile != 0).count();
        order.into_iter().filter(move |&step| last != Some(step ^ 1)).filter_map(move |step| {
            let target = Some(usize::from(self.targets[blank][usize::from(step)]))
                .filter(|&target| target != blank)?;
            let mut next = Box::<[u8]>::from(board);
            next.swap(blank, target);
            Some((step, next))
        })
    }
}
