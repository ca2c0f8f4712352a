//! Computes the 3x3 distance tables that the judges embed, and links the program so that it starts sooner.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

#[path = "src/judges/eight/layout.rs"]
mod layout;

use layout::{BOARDS, GOAL_BLANKS, index};

/// The fewest moves to every board from the one whose tiles are in order round `goal_blank`.
fn distances(goal_blank: usize) -> Vec<u8> {
    let mut table = vec![u8::MAX; BOARDS];
    let mut queue = VecDeque::new();
    let mut reach = |queue: &mut VecDeque<_>, tiles: [u8; 8], blank: usize, distance: u8| {
        let entry = &mut table[index(&tiles, blank).expect("moves keep the order even")];
        if *entry == u8::MAX {
            *entry = distance;
            queue.push_back((tiles, blank, distance));
        }
    };
    reach(&mut queue, [0, 1, 2, 3, 4, 5, 6, 7], goal_blank, 0);
    while let Some((tiles, blank, distance)) = queue.pop_front() {
        // A move along a row keeps the tiles' order; one along a column takes a tile past two others.
        if blank % 3 > 0 {
            reach(&mut queue, tiles, blank - 1, distance + 1);
        }
        if blank % 3 < 2 {
            reach(&mut queue, tiles, blank + 1, distance + 1);
        }
        if blank >= 3 {
            let mut tiles = tiles;
            tiles[blank - 3..blank].rotate_left(1);
            reach(&mut queue, tiles, blank - 3, distance + 1);
        }
        if blank < 6 {
            let mut tiles = tiles;
            tiles[blank..blank + 3].rotate_right(1);
            reach(&mut queue, tiles, blank + 3, distance + 1);
        }
    }
    table
}

/// GCC's unwinder as a static library, if this is a plain native build for Linux and the compiler has one.
fn static_unwinder() -> Option<String> {
    let target = env::var("TARGET").ok()?;
    let is_static =
        env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"));
    let has_usual_linker = target == env::var("HOST").ok()? && env::var_os("RUSTC_LINKER").is_none();
    if !target.ends_with("linux-gnu") || is_static || !has_usual_linker {
        return None;
    }
    let found = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output().ok()?;
    let path = str::from_utf8(&found.stdout).ok()?.trim();
    Path::new(path).is_absolute().then(|| path.to_owned())
}

fn main() {
    // Loading the shared one, libgcc_s, takes a tenth as long as an empty program's whole run.
    if let Some(library) = static_unwinder() {
        for argument in ["-Wl,--whole-archive", &library, "-Wl,--no-whole-archive"] {
            println!("cargo::rustc-link-arg-bins={argument}");
        }
    }
    println!("cargo::rerun-if-changed=src/judges/eight/layout.rs");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(folder.join("eight.bin"), GOAL_BLANKS.map(distances).concat()).expect("OUT_DIR is writable");
}
