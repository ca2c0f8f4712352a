//! Damaged text must give puzzles or errors that are safe to print, and never a panic.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use tilewise::{Board, CheckRecord, Metric, Notation, Puzzle, ReadOptions, Target, TextError};

use crate::text::{BOARD, FORMS};

const FILES: &[&str] = &[
    "Title\nid,tiles,goal,moves\na,\"1,2,3,0\",first,R2\nb,\"1 2\n0 3\",,\n",
    "id tiles moves\n1 1 2 3 0 R\n",
    "[{\"id\":1,\"tiles\":[[1,2],[3,0]]},\n{\"start\":\"12\\n3.\",\"goal\":\"1?/??\"}]",
    "{\"set\":[{\"board\":\"123.\"}]}\n",
    "1 1 2 3 4 0 6 7 5 8\n2. 1234.6758 -> 12345678.\n",
    "2 2\n1 2\n3 0\n1\n0\n",
    "R2 U, left",
    "5 8 \"6\" 3",
];

const SPLINTERS: &[&str] = &[
    "\n",
    "\r",
    "\n\n",
    " ",
    "\t",
    ",",
    ";",
    "|",
    "/",
    "[",
    "]",
    "{",
    "}",
    "(",
    "\"",
    "'",
    "\\",
    "\\u",
    "#",
    ":",
    "=",
    "?",
    ".",
    "0",
    "x",
    "-1",
    "2",
    "256",
    "99999999999999999999",
    "2x2",
    "2x2:",
    "１",
    "，",
    "é",
    "\u{301}",
    "\u{200d}",
    "\u{feff}",
    "\x1b",
    "\0",
    "tiles",
    "null",
    "--",
    "->",
    "1.0",
];

fn damaged(random: &mut ChaCha8Rng) -> Vec<u8> {
    let mut below = |end: usize| random.next_u32() as usize % end;
    let seeds = [FORMS, FILES];
    let mut bytes = Vec::new();
    for _ in 0..=below(2) {
        let seeds = seeds[below(2)];
        bytes.extend(seeds[below(seeds.len())].bytes().chain([b'\n']));
    }
    for _ in 0..=below(5) {
        let start = below(bytes.len() + 1);
        let reach = [1, 2, 4, 40][below(4)];
        let end = bytes.len().min(start + below(reach));
        let new = match below(8) {
            0 => vec![below(256) as u8],
            1 => bytes[start..end].repeat(2),
            2 => Vec::new(),
            _ => SPLINTERS[below(SPLINTERS.len())].into(),
        };
        bytes.splice(start..end, new);
    }
    bytes
}

fn is_safe(text: &str) -> bool {
    !text.chars().any(|c| c.is_control() && c != '\n')
}

fn inspect(result: Result<Puzzle, TextError>) {
    match result {
        Ok(puzzle) => {
            assert_eq!(puzzle.start().to_string().parse::<Board>().as_ref(), Ok(puzzle.start()));
            assert_eq!(puzzle.goal().to_string().parse::<Target>().as_ref(), Ok(puzzle.goal()));
        }
        Err(error) => {
            assert!(is_safe(&error.to_string()) && error.place.is_none_or(|place| is_safe(&place.excerpt)))
        }
    }
}

fn try_all_readers(bytes: &[u8], choice: u32) {
    let mut options = ReadOptions::new();
    options.size = ["3x3", "2x2", "1x3", "4x1"].get(choice as usize % 12).and_then(|size| size.parse().ok());
    options.blank = ["0", "", "?"].get((choice >> 8) as usize % 24).map(|&blank| blank.into());
    (options.pairs, options.any_labels) = (choice >> 16 & 3 == 0, choice >> 18 & 3 == 0);
    assert!(options.entries(bytes).map(|entry| inspect(entry.puzzle)).count() > 0);
    let text = String::from_utf8_lossy(bytes);
    inspect(options.puzzle(&text, None));
    inspect(options.puzzle(BOARD, Some(&text)));
    let puzzle = ReadOptions::new().puzzle(BOARD, None).unwrap();
    for notation in [Notation::Blank, Notation::Labels] {
        let record = CheckRecord::new("", &puzzle, &text, Metric::MultiTile, notation);
        assert!(is_safe(
            &record.map_or_else(|error| error.to_string(), |record| record.reason.unwrap_or_default())
        ));
    }
}

fn fuzz(seed: u64, cases: usize) {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut fails = |_: &usize| {
        let (bytes, choice) = (damaged(&mut random), random.next_u32());
        let has_failed = std::panic::catch_unwind(|| try_all_readers(&bytes, choice)).is_err();
        if has_failed {
            eprintln!("with options {choice}: {:?}", String::from_utf8_lossy(&bytes));
        }
        has_failed
    };
    assert_eq!((0..cases).filter(&mut fails).take(8).count(), 0);
}

#[test]
fn damaged_text_is_read_or_refused() {
    fuzz(1, 3_000);
}

#[test]
#[ignore = "long"]
fn much_damaged_text_is_read_or_refused() {
    fuzz(2, 500_000);
}
