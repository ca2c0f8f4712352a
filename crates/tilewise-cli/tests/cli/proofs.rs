//! Proved lengths against published ones.

use std::fs;

use serde_json::Value;

use crate::support::{run, shared_data};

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

/// Proves the rows of a public table that are `chosen`, by number and text, if the table is there.
fn agrees_with(table: &str, options: &str, chosen: impl Fn(usize, &str) -> bool) {
    let Some(path) = shared_data(table) else { return };
    let text = fs::read_to_string(path).unwrap();
    let (header, rows) = text.split_once('\n').unwrap();
    let column = |name| header.split('\t').position(|title| title == name).unwrap();
    let rows: Vec<Vec<&str>> = (1..)
        .zip(rows.lines())
        .filter(|&(number, row)| chosen(number, row))
        .map(|(_, row)| row.split('\t').collect())
        .collect();
    let boards: String = rows.iter().map(|row| format!("{}\n", row[column("tiles")])).collect();
    let published: Vec<u64> = rows.iter().map(|row| row[column("optimal_len")].parse().unwrap()).collect();
    assert!(!published.is_empty());
    assert_eq!(proved_lengths(&boards, options), published);
}

#[test]
fn one_board_in_both_metrics() {
    let board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2\n";
    assert_eq!(proved_lengths(board, "--memory 100M"), [52]);
    assert_eq!(proved_lengths(board, "--metric mtm"), [31]);
}

#[test]
fn a_tenth_of_korfs_boards() {
    agrees_with("korf/korf100.tsv", "--memory 100M", |number, _| number % 10 == 5);
}

#[test]
#[ignore = "long"]
fn all_published_fifteen_puzzles() {
    agrees_with("korf/korf100.tsv", "--memory 100M", |_, _| true);
    agrees_with("korf/korf100.tsv", "", |_, _| true);
    agrees_with("deepcubea/puzzle15.tsv", "", |_, _| true);
}

#[test]
#[ignore = "long"]
fn the_deepest_fifteen_puzzles() {
    agrees_with("figures/antipodes-4x4.tsv", "", |_, row| row.starts_with("single"));
    // All sixteen take over ten minutes.
    agrees_with("figures/antipodes-4x4.tsv", "--metric mtm", |_, row| row.starts_with("multi-02"));
}

#[test]
#[ignore = "long"]
fn the_ten_easiest_published_twenty_four_puzzles() {
    agrees_with("korf/korf-felner50.tsv", "", |number, _| {
        [38, 40, 25, 32, 44, 37, 30, 13, 1, 28].contains(&number)
    });
}
