//! Methods for learners, and trees and counts for lectures.

use std::fs;

use serde_json::Value;

use crate::support::{run, shared_data};

fn record(arguments: &[&str]) -> Value {
    let finished = run(&[arguments, &["--json"]].concat(), "");
    serde_json::from_str(&finished.stdout).unwrap_or_else(|_| panic!("{finished:?}"))
}

fn each<'a>(record: &'a Value, field: &'a str) -> impl Iterator<Item = &'a Value> {
    record["stages"].as_array().unwrap().iter().map(move |stage| &stage[field])
}

fn joined(record: &Value, field: &str, between: &str) -> String {
    Vec::from_iter(each(record, field).map(|text| text.as_str().unwrap())).join(between)
}

const FIFTEEN: &str = "13 6 8 12/15 14 0 10/11 7 4 5/9 1 3 2";

#[test]
fn stages_have_names_and_make_up_the_solution() {
    for (method, goal, names) in [
        ("rows", "last", "row 1, row 2, column 1, column 2, the last square"),
        ("fringe", "last", "row 1 and column 1, row 2 and column 2, the last square"),
        (
            "rows",
            "0 1 2 3/4 5 6 7/8 9 10 11/12 13 15 14",
            "row 4, row 3, column 4, column 3, the last square",
        ),
    ] {
        let solved = record(&["solve", FIFTEEN, goal, "--method", method]);
        assert_eq!(
            (joined(&solved, "name", ", "), &*joined(&solved, "moves", "")),
            (names.into(), solved["moves"].as_str().unwrap())
        );
        assert!(each(&solved, "shortest").all(|shortest| shortest == true));
        let reviewed = record(&[
            "check",
            FIFTEEN,
            goal,
            solved["moves"].as_str().unwrap(),
            "--review",
            "--method",
            method,
            "--nodes",
            "3e6",
        ]);
        assert!(
            reviewed["solves"] == true && each(&reviewed, "length").eq(each(&solved, "length")),
            "{reviewed}"
        );
    }
    let large = run(&["scramble", "--size", "12x9", "--seed", "1"], "").stdout;
    let solved = record(&["solve", &large, "--method", "fringe", "--nodes", "50000"]);
    assert_eq!(record(&["check", &large, &joined(&solved, "moves", "")])["solves"], true);
    assert_eq!(record(&["solve", "1 2 3/4 = 5/6 . 7", "--method", "rows"])["status"], "invalid");
}

#[test]
fn a_review_says_where_the_moves_went() {
    let reviewed = record(&["check", "1.3/426/758", "LRDLRDL", "--review", "--method", "rows"]);
    assert_eq!(joined(&reviewed, "moves", " ") + "|" + &joined(&reviewed, "best", " "), "LRD  LRDL|D  DR");
    assert!(each(&reviewed, "done").eq([true, true, false]));
}

#[test]
fn a_scramble_keeps_stages_solved_and_is_made_again_by_its_moves() {
    let options = ["--size", "4x4", "--moves", "tile"];
    let made = record(
        &[&["scramble", "--keep", "1", "--method", "fringe", "--as-moves", "--compact"], &options[..]]
            .concat(),
    );
    let rows = Vec::from_iter(made["start"].as_str().unwrap().split('/'));
    assert!(
        rows[0] == "1 2 3 4"
            && rows[1..].iter().zip(["5 ", "9 ", "13 "]).all(|(row, first)| row.starts_with(first)),
        "{made}"
    );
    assert_eq!(
        record(&[&["solve", "--scramble", made["scramble"].as_str().unwrap()], &options[..]].concat())["start"],
        made["start"]
    );
    assert_eq!(run(&["scramble", "--size", "3x3", "--keep", "3"], "").status, 2);
}

#[test]
fn the_gap_is_at_the_home_of_the_missing_piece() {
    assert_eq!(
        record(&["solve", "1 3 2/4 5 6/7 8 9", "--blank", "3", "--goal", "gap"])["goal"],
        "1 2 ./4 5 6/7 8 9"
    );
    assert_eq!(record(&["solve", "2 ./3 4", "gap"])["moves"], "L");
    assert_eq!(record(&["solve", "12/.3", "gap"])["goal"], "1 2/3 0");
    assert!(run(&["solve", "1 3 2/4 5 6/7 8 9", "--blank", "3"], "").stderr.contains("--goal gap"));
    assert_eq!(record(&["solve", "2 ./4 4", "gap"])["status"], "invalid");
}

#[test]
fn ida_star_has_the_published_counts() {
    let search = |board: &str, order| record(&["solve", board, "--algorithm", "idastar", "--order", order]);
    assert_eq!(
        ["RDLU", "ULDR"]
            .map(|order| search("123/.46/758", order))
            .map(|found| (found["nodes"].clone(), found["expanded"].clone())),
        [(4.into(), 3.into()), (7.into(), 3.into())]
    );
    let Some(file) = shared_data("korf/korf100.tsv") else { return };
    let table = fs::read_to_string(file).unwrap();
    for (id, nodes) in [(79, 540_859), (12, 546_343), (42, 877_822), (55, 927_211)] {
        assert_eq!(
            search(table.lines().nth(id).unwrap().split('\t').nth(1).unwrap(), "DRLU")["nodes"],
            nodes
        );
    }
}

#[test]
fn a_tree_has_each_board_that_was_generated_and_changes_no_count() {
    let folder = tempfile::tempdir().unwrap();
    let [dot, svg] =
        ["tree.dot", "tree.svg"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    for algorithm in ["dfs", "bfs", "bidirectional", "iddfs", "greedy", "astar", "weighted-astar", "idastar"]
    {
        let search = ["solve", "4 1 2/0 5 3", "5 4 2/1 3 0", "--algorithm", algorithm];
        let (plain, drawn) = (record(&search), record(&[&search[..], &["--tree", &dot]].concat()));
        let text = fs::read_to_string(&dot).unwrap();
        for (field, mark) in [("nodes", " -> "), ("expanded", "[label=\"#")] {
            // A search from both ends also generates the goal, which is a root.
            let roots = usize::from(algorithm == "bidirectional" && field == "nodes");
            assert!(
                plain[field] == drawn[field] && drawn[field] == text.matches(mark).count() + roots,
                "{algorithm} {field} {drawn}"
            );
        }
    }
    record(&["solve", "\"<b>\" \"\\\"&\"/. c", "\"<b>\" \"\\\"&\"/c .", "--tree", &svg]);
    let text = fs::read_to_string(&svg).unwrap();
    assert!(text.contains("&lt;b&gt;") && !text.contains("<b>") && text.contains("g=1 h=0"));
}
