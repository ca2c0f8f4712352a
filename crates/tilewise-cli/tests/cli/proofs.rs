//! Proved lengths against our own known ones, and against published ones where those are at hand.

use std::fs;

use serde_json::Value;

use crate::support::{run, shared_data};

/// Seeded boards, with the lengths that a plain IDA* with Manhattan distance finds.
const OURS: &str = include_str!("lengths.tsv");

fn proved_lengths(boards: &str, options: &str) -> Vec<u64> {
    let arguments: Vec<&str> =
        "solve --optimal --json".split(' ').chain(options.split_whitespace()).collect();
    let finished = run(&arguments, boards);
    assert_eq!(finished.status, 0, "{}", finished.stderr);
    let length = |record: Value| {
        assert!(record["status"] == "optimal" && record["length"] == record["lower_bound"], "{record}");
        record["length"].as_u64().unwrap()
    };
    finished.stdout.lines().map(|line| length(line.parse().unwrap())).collect()
}

fn agrees_with_ours(kind: &str, options: &str) {
    agrees_with_rows(OURS, options, |_, row| row.starts_with(kind));
}

/// As `agrees_with_rows`, for a public table if it is there.
fn agrees_with(table: &str, options: &str, chosen: impl Fn(usize, &str) -> bool) {
    if let Some(path) = shared_data(table) {
        agrees_with_rows(&fs::read_to_string(path).unwrap(), options, chosen);
    }
}

/// Proves the rows of a table that are `chosen`, by number and text.
fn agrees_with_rows(text: &str, options: &str, chosen: impl Fn(usize, &str) -> bool) {
    let (header, rows) = text.split_once('\n').unwrap();
    let column = |name| header.trim_end().split('\t').position(|title| title == name).unwrap();
    let rows: Vec<Vec<&str>> = (1..)
        .zip(rows.lines())
        .filter(|&(number, row)| chosen(number, row))
        .map(|(_, row)| row.split('\t').collect())
        .collect();
    let boards: String = rows.iter().map(|row| format!("{}\n", row[column("tiles")])).collect();
    let known: Vec<u64> = rows.iter().map(|row| row[column("optimal_len")].parse().unwrap()).collect();
    assert!(!known.is_empty());
    assert_eq!(proved_lengths(&boards, options), known);
}

#[test]
fn one_board_in_both_metrics() {
    let board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2\n";
    assert_eq!(proved_lengths(board, "--memory 100M"), [52]);
    assert_eq!(proved_lengths(board, "--metric mtm"), [31]);
}

#[test]
fn our_fifteen_puzzles_and_a_tenth_of_korfs() {
    agrees_with_ours("fifteen", "--memory 100M");
    agrees_with("korf/korf100.tsv", "--memory 100M", |number, _| number % 10 == 5);
}

#[test]
#[ignore = "long"]
fn many_fifteen_puzzles_with_small_tables_and_with_large() {
    let boards = run(&["scramble", "--size", "4x4", "--seed", "1", "--count", "100"], "").stdout;
    let lengths = proved_lengths(&boards, "--memory 100M");
    assert_eq!((lengths.len(), &lengths), (100, &proved_lengths(&boards, "")));
    agrees_with_ours("fifteen", "");
    agrees_with("korf/korf100.tsv", "--memory 100M", |_, _| true);
    agrees_with("korf/korf100.tsv", "", |_, _| true);
    agrees_with("deepcubea/puzzle15.tsv", "", |_, _| true);
}

#[test]
#[ignore = "long"]
fn the_deepest_fifteen_puzzles() {
    // The goal turned half way round.
    assert_eq!(proved_lengths("0 15 14 13/12 11 10 9/8 7 6 5/4 3 2 1\n", ""), [78]);
    agrees_with("figures/antipodes-4x4.tsv", "", |_, row| row.starts_with("single"));
    // The strongest tables would take longer to build than one proof does.
    agrees_with("figures/antipodes-4x4.tsv", "--metric mtm --memory 1G", |_, row| {
        row.starts_with("multi-02")
    });
}

#[test]
#[ignore = "long"]
fn our_twenty_four_puzzles_and_the_ten_easiest_published() {
    agrees_with_ours("twenty-four", "");
    agrees_with("korf/korf-felner50.tsv", "", |number, _| {
        [38, 40, 25, 32, 44, 37, 30, 13, 1, 28].contains(&number)
    });
}

#[test]
#[ignore = "long"]
fn multi_tile_lengths_are_the_same_with_more_colours() {
    for (size, count, memory) in [("4x4", "100", "1G"), ("2x7", "10", "600M")] {
        let boards = run(&["scramble", "--size", size, "--seed", "1", "--count", count], "").stdout;
        let lengths = proved_lengths(&boards, "--metric mtm --memory 100M");
        assert_eq!(
            run(&["tables", "build", "--size", size, "--metric", "mtm", "--memory", memory], "").status,
            0
        );
        assert_eq!(proved_lengths(&boards, &format!("--metric mtm --memory {memory}")), lengths);
    }
}
