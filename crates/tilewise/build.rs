//! Computes the 3x3 distance tables that the feature `eight` embeds.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::{env, fs};

#[path = "src/heuristic/eight/entry.rs"]
mod entry;
#[path = "src/index/eight.rs"]
mod layout;

use entry::Entry;
use layout::{BOARDS, GOAL_BLANKS, index};

/// The way from every board to the one whose tiles are in order round `goal_blank`.
fn table(goal_blank: usize) -> Vec<u8> {
    let mut table = vec![u8::MAX; BOARDS];
    let mut queue = VecDeque::new();
    let mut reach = |queue: &mut VecDeque<_>, tiles: [u8; 8], blank: usize, entry: Entry| {
        let byte = &mut table[index(&tiles, blank).expect("moves keep the order even")];
        if *byte == u8::MAX {
            *byte = entry.into();
            queue.push_back((tiles, blank, entry));
        }
    };
    let solved = Entry { distance: 0, column: goal_blank as u8 % 3, is_down: false };
    reach(&mut queue, [0, 1, 2, 3, 4, 5, 6, 7], goal_blank, solved);
    while let Some((tiles, blank, entry)) = queue.pop_front() {
        let (distance, column) = (entry.distance + 1, blank as u8 % 3);
        // A move along a row keeps the tiles' order; one along a column takes a tile past two others.
        if column > 0 {
            reach(&mut queue, tiles, blank - 1, Entry { distance, ..entry });
        }
        if column < 2 {
            reach(&mut queue, tiles, blank + 1, Entry { distance, ..entry });
        }
        if blank >= 3 {
            let mut tiles = tiles;
            tiles[blank - 3..blank].rotate_left(1);
            reach(&mut queue, tiles, blank - 3, Entry { distance, column, is_down: true });
        }
        if blank < 6 {
            let mut tiles = tiles;
            tiles[blank..blank + 3].rotate_right(1);
            reach(&mut queue, tiles, blank + 3, Entry { distance, column, is_down: false });
        }
    }
    table
}

fn main() {
    println!("cargo::rerun-if-changed=src/index/eight.rs");
    println!("cargo::rerun-if-changed=src/heuristic/eight/entry.rs");
    if env::var_os("CARGO_FEATURE_EIGHT").is_none() {
        return;
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(folder.join("eight.bin"), GOAL_BLANKS.map(table).concat()).expect("OUT_DIR is writable");
}
