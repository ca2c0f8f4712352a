//! The way down a 3x3 table. Each look-up waits for the one before, so a round is short and has no branch.

use super::entry::Entry;
use crate::index::eight::{ORDERS, index};
use crate::model::Move;

/// What the first four tiles of an order add to its index, and what the last four do. Each takes three bits.
static HALVES: [[u16; 4096]; 2] = {
    let (mut halves, mut four) = ([[0; 4096]; 2], 0);
    while four < 4096 {
        let (mut place, mut first, mut last) = (0, 0, 0);
        while place < 4 {
            let tile: usize = four >> (3 * place) & 7;
            let (mut other, mut smaller) = (0, [0, 0]);
            while other < 4 {
                smaller[(other > place) as usize] += ((four >> (3 * other) & 7) < tile) as usize;
                other += 1;
            }
            // A digit of the rank counts the smaller tiles that come later.
            first += tile.saturating_sub(smaller[0]) * [5040, 720, 120, 24][place];
            last += smaller[1] * [6, 2, 1, 0][place];
            place += 1;
        }
        (halves[0][four], halves[1][four]) = ((first / 2) as u16, (last / 2) as u16);
        four += 1;
    }
    halves
};

/// A shortest solution of the board that [`index`] places by `order` and `blank`, if there is one. The moves
/// are named by `names`, in the order of [`Move::ALL`].
pub fn descend(entries: &[u8], order: [u8; 8], blank: usize, names: [Move; 4]) -> Option<Vec<Move>> {
    let mut entry = Entry::from(entries[index(&order, blank)?]);
    let mut tiles = order.iter().rfold(0, |tiles, &tile| tiles << 3 | usize::from(tile));
    let (length, mut column) = (usize::from(entry.distance), blank % 3);
    let (mut row_start, mut moves, mut made) = (blank - column, [Move::Up; 36], 0);
    loop {
        // Three moves are written, and those that are made are counted.
        let (to, down) = (usize::from(entry.column), usize::from(entry.is_down));
        moves[made..made + 2].fill(names[2 + usize::from(to > column)]);
        made += to.abs_diff(column) + 1;
        moves[made - 1] = names[down];
        if made >= length {
            return Some(moves[..length].to_vec());
        }
        // The step takes a tile past two others, which turns those three in the order.
        let (first, turn) = (3 * (row_start + to + 3 * down - 3), 3 + 3 * down);
        let three = tiles >> first & 0o777;
        tiles ^= (three ^ (three * 0o1001) >> turn & 0o777) << first;
        (row_start, column) = (row_start + 6 * down - 3, to);
        let rank = HALVES[0][tiles & 0o7777] + HALVES[1][tiles >> 12 & 0o7777];
        entry = entries[(row_start + column) * ORDERS + usize::from(rank)].into();
    }
}
