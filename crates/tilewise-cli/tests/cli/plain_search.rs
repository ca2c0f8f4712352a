//! The judges' reference: breadth-first search on strings of bytes, sharing no code with the program.

use std::collections::{HashMap, VecDeque};

/// The board after the blank goes the way that `letter` names.
pub fn slide(board: &[u8], width: usize, blank: u8, letter: u8) -> Option<Vec<u8>> {
    let from = board.iter().position(|&cell| cell == blank).unwrap();
    let to = match letter.to_ascii_lowercase() {
        b'u' if from >= width => from - width,
        b'd' if from + width < board.len() => from + width,
        b'l' if from % width > 0 => from - 1,
        b'r' if from % width < width - 1 => from + 1,
        _ => return None,
    };
    let mut next = board.to_vec();
    next.swap(from, to);
    Some(next)
}

/// The fewest moves between `origin` and every board that it can reach; all are three cells wide.
pub fn distances(origin: &[u8], blank: u8) -> HashMap<Vec<u8>, u32> {
    let mut known = HashMap::from([(origin.to_vec(), 0)]);
    let mut queue = VecDeque::from([(origin.to_vec(), 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        for next in b"udlr".iter().filter_map(|&letter| slide(&board, 3, blank, letter)) {
            known.entry(next).or_insert_with_key(|next| {
                queue.push_back((next.clone(), distance + 1));
                distance + 1
            });
        }
    }
    known
}
