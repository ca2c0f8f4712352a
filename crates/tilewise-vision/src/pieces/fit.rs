//! How well a grid on the screenshot matches a grid on the whole picture.

use super::sums::{Area, Colour, Sums, difference};
use crate::assignment::Assignment;

/// So much of a piece's side is passed over at each end, where borders and rounded corners lie.
const RIM: f32 = 0.12;
/// A greater difference counts no more, since a number or a highlight may cover a part of a tile.
const MOST_DIFFERENCE: f32 = 48.0;

#[derive(Clone, Copy)]
pub struct Fit {
    pub columns: usize,
    pub rows: usize,
    pub board: Area,
    /// The rim of a cell, which is wider than a piece's where tiles are scaled to leave gaps.
    pub rim: f32,
    /// The part of the whole picture that is used.
    pub crop: Area,
}

/// The colours of each cell and of each piece.
pub struct Looks {
    pub count: usize,
    pub cells: Vec<Colour>,
    pub pieces: Vec<Colour>,
}

pub fn distance(one: &[Colour], other: &[Colour]) -> f32 {
    one.iter().zip(other).map(|(one, other)| difference(one, other).min(MOST_DIFFERENCE)).sum::<f32>()
        / one.len() as f32
}

impl Fit {
    pub fn new(columns: usize, rows: usize, board: Area, crop: Area) -> Self {
        Fit { columns, rows, board, rim: RIM, crop }
    }

    /// With about `detail` samples along each side of the board.
    fn cut(&self, picture: &Sums, [left, top, right, bottom]: Area, rim: f32, detail: usize) -> Vec<Colour> {
        let (width, height, mut colours) =
            ((right - left) / self.columns as f32, (bottom - top) / self.rows as f32, Vec::new());
        for cell in 0..self.columns * self.rows {
            let (x, y) =
                (left + (cell % self.columns) as f32 * width, top + (cell / self.columns) as f32 * height);
            let area = [x + rim * width, y + rim * height, x + (1.0 - rim) * width, y + (1.0 - rim) * height];
            picture.describe(
                area,
                [self.columns, self.rows].map(|count| detail.div_ceil(count).max(2)),
                &mut colours,
            );
        }
        colours
    }

    pub fn looks(&self, shot: &Sums, whole: &Sums, detail: usize) -> Looks {
        Looks {
            count: self.columns * self.rows,
            cells: self.cut(shot, self.board, self.rim, detail),
            pieces: self.cut(whole, self.crop, RIM, detail),
        }
    }

    /// Moves the board's sides and the rim in ever smaller steps, for as long as the match gains.
    pub fn refined(mut self, shot: &Sums, whole: &Sums, detail: usize, steps: &[f32]) -> Fit {
        let mut looks = self.looks(shot, whole, detail);
        for &step in steps {
            let (pairs, mut least) = (looks.pairs(), f32::INFINITY);
            let cell = [
                (self.board[2] - self.board[0]) / self.columns as f32,
                (self.board[3] - self.board[1]) / self.rows as f32,
            ];
            // What each trial does to the left, top, right, bottom and rim.
            let trials = [
                [0, 0, 0, 0, 0],
                [1, 0, 1, 0, 0],
                [0, 1, 0, 1, 0],
                [1, 0, 0, 0, 0],
                [0, 1, 0, 0, 0],
                [0, 0, 1, 0, 0],
                [0, 0, 0, 1, 0],
                [0, 0, 0, 0, 1],
            ];
            for (trial, step) in trials.into_iter().flat_map(|trial: [u8; 5]| [(trial, step), (trial, -step)])
            {
                for _ in 0..4 {
                    let board = [0, 1, 2, 3]
                        .map(|side| self.board[side] + f32::from(trial[side]) * step * cell[side % 2]);
                    let rim = (self.rim + f32::from(trial[4]) * step / 2.0).clamp(RIM - 0.04, RIM + 0.16);
                    let cells = std::mem::replace(&mut looks.cells, self.cut(shot, board, rim, detail));
                    let cost = pairs.iter().map(|&(cell, piece)| looks.distance(cell, piece)).sum();
                    if cost >= least || board[2] - board[0] < 8.0 || board[3] - board[1] < 8.0 {
                        looks.cells = cells;
                        break;
                    }
                    (least, self.board, self.rim) = (cost, board, rim);
                }
            }
        }
        self
    }
}

impl Looks {
    pub fn of<'a>(&self, colours: &'a [Colour], index: usize) -> &'a [Colour] {
        &colours[index * (colours.len() / self.count)..][..colours.len() / self.count]
    }

    pub fn distance(&self, cell: usize, piece: usize) -> f32 {
        distance(self.of(&self.cells, cell), self.of(&self.pieces, piece))
    }

    /// A row for each cell and a last for the missing piece's home; a column for each piece and a last for the blank.
    pub fn costs(&self) -> Vec<f32> {
        let cost = |cell: usize, piece: usize| match (cell == self.count, piece == self.count) {
            (false, false) => self.distance(cell, piece),
            (true, true) => 10.0 * MOST_DIFFERENCE,
            _ => 0.0,
        };
        (0..=self.count).flat_map(|cell| (0..=self.count).map(move |piece| cost(cell, piece))).collect()
    }

    /// Each cell but the blank, with its piece.
    pub fn pairs(&self) -> Vec<(usize, usize)> {
        let pieces = Assignment::new(self.count + 1, &self.costs()).tiles;
        (0..self.count).zip(pieces).filter(|&(_, piece)| piece < self.count).collect()
    }

    /// The matched cells' distance from their pieces, as a share of their distance from any: 0 is perfect, and 1 chance.
    /// And the blank's cell.
    pub fn mismatch(&self) -> (f32, usize) {
        let costs = self.costs();
        let pieces = Assignment::new(self.count + 1, &costs).tiles;
        let rows = || {
            costs
                .chunks(self.count + 1)
                .zip(&pieces)
                .take(self.count)
                .filter(|(_, piece)| **piece < self.count)
        };
        let own: f32 = rows().map(|(row, &piece)| row[piece] + 0.5).sum();
        let others: f32 = rows()
            .map(|(row, &piece)| (row.iter().sum::<f32>() - row[piece]) / (self.count - 1) as f32 + 0.5)
            .sum();
        (own / others, pieces.iter().position(|&piece| piece == self.count).expect("some cell is the blank"))
    }
}
