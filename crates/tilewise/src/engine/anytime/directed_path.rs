//! The blank's best path that goes one way and to either side, but never back.
//!
//! Such a path meets no cell twice, so its gain is a sum over the board as it stands. Dynamic programming finds the
//! best of them all, a line at a time.

use super::point::Point;
use crate::model::{Axis, Move, Size};

const NEVER: i32 = i32::MIN / 4;

/// What a path gains.
pub(super) struct Gains {
    pub size: Size,
    /// For each cell, as the blank enters it by each move.
    pub cells: Vec<[i32; 4]>,
    /// The price of a change of direction.
    pub turn: i32,
    pub blank: Point,
    pub last: Option<Move>,
    /// How far a path may stray to either side.
    pub reach: i16,
}

#[derive(Default)]
pub(super) struct DirectedPath {
    pub gain: i32,
    /// The last first. There are none if the blank is at that edge.
    pub moves: Vec<Move>,
    /// For each cell of each line: the most gain on entering it from the line before, and from either side.
    table: Vec<[i32; 3]>,
}

impl DirectedPath {
    /// Finds the best that ends with a move `onwards`. Returns how many cells it looked at.
    pub fn find(&mut self, gains: &Gains, onwards: Move) -> usize {
        let Gains { size, blank, turn, reach, .. } = *gains;
        let (width, height) = (size.width() as i16, size.height() as i16);
        let (sides, place, places, [aside, ahead]) = match onwards.axis() {
            Axis::Vertical => ([Move::Right, Move::Left], blank.x, width, [1, size.width()]),
            Axis::Horizontal => ([Move::Down, Move::Up], blank.y, height, [size.width(), 1]),
        };
        let lines = [blank.y, height - 1 - blank.y, blank.x, width - 1 - blank.x][onwards as usize] as usize;
        let (start, count) =
            (place.min(reach) as usize, (place.min(reach) + 1 + (places - 1 - place).min(reach)) as usize);
        // Short paths would keep the blank in one rut.
        let fewest = lines.min((size.width().max(size.height()) / 4).clamp(2, 12));
        self.table.resize(self.table.len().max((lines + 1) * count), [NEVER; 3]);
        self.table[..count].iter_mut().for_each(|entry| entry[0] = NEVER);
        self.table[start][0] = 0;
        let (mut first, mut best) = (blank.index(size) - start * aside, (NEVER, 0));
        for line in 0..lines {
            let (here, next) = self.table[line * count..][..2 * count].split_at_mut(count);
            let next_first =
                if matches!(onwards, Move::Up | Move::Left) { first - ahead } else { first + ahead };
            let mut sideways = NEVER;
            for (place, entry) in here.iter_mut().enumerate() {
                entry[1] = sideways + gains.cells[first + place * aside][sides[0] as usize];
                sideways = entry[1].max(entry[0] - turn);
            }
            let (mut sideways, mut most) = (NEVER, NEVER);
            let straight = if line == 0 && gains.last != Some(onwards) { turn } else { 0 };
            for (place, (entry, next)) in here.iter_mut().zip(next.iter_mut()).enumerate().rev() {
                entry[2] = sideways + gains.cells[first + place * aside][sides[1] as usize];
                sideways = entry[2].max(entry[0] - turn);
                next[0] = (entry[0] - straight).max(entry[1].max(entry[2]) - turn)
                    + gains.cells[next_first + place * aside][onwards as usize];
                most = most.max(next[0]);
            }
            if line + 1 >= fewest && most > best.0 {
                best = (most, line + 1);
            }
            first = next_first;
        }
        self.gain = best.0;
        self.trace(best.1, count, turn, onwards, sides);
        lines * count
    }

    /// Follows the best path back from the entry to line number `lines`.
    fn trace(&mut self, lines: usize, count: usize, turn: i32, onwards: Move, sides: [Move; 2]) {
        self.moves.clear();
        let Some(mut place) = self.table[lines * count..][..count]
            .iter()
            .position(|entry| entry[0] == self.gain)
            .filter(|_| lines > 0)
        else {
            return;
        };
        for line in self.table[..lines * count].chunks_exact(count).rev() {
            self.moves.push(onwards);
            let side = usize::from(line[place][2] > line[place][1]);
            let mut is_aside = line[place][side + 1] - turn > line[place][0];
            while is_aside {
                self.moves.push(sides[side]);
                place = place + 2 * side - 1;
                is_aside = line[place][side + 1] > line[place][0] - turn;
            }
        }
    }
}
