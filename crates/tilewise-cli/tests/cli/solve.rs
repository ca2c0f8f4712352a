//! `solve`, for typed boards.

use serde_json::{Value, json};

use crate::support::{Finished, run};

/// The lines of standard output, as JSON.
pub fn records(finished: &Finished) -> Vec<Value> {
    finished.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn solve(arguments: &[&str]) -> (i32, Value) {
    let finished = run(&[&["solve", "--json"], arguments].concat(), "");
    (finished.status, records(&finished).pop().unwrap_or_else(|| panic!("{finished:?}")))
}

/// A 6x6 board that is far too hard to prove.
pub fn hard_board() -> String {
    let mut tiles: Vec<String> = (0..36).rev().map(|tile| tile.to_string()).collect();
    tiles.swap(0, 1);
    tiles.join(" ")
}

#[test]
fn the_record_has_every_field() {
    let (status, mut record) = solve(&["12345678.", "123.46758"]);
    assert!(record["nodes"].take().is_u64() && record["seconds"].take().is_f64());
    let expected = json!({
        "id": "1", "status": "optimal", "width": 3, "height": 3, "start": "1 2 3/4 5 6/7 8 0",
        "goal": "1 2 3/0 4 6/7 5 8", "metric": "stm", "notation": "blank", "moves": "LUL", "length": 3,
        "lower_bound": 3, "solutions": null, "complete": null, "nodes": null, "seconds": null, "reason": null,
        "version": 1,
    });
    assert_eq!((status, record), (0, expected));
}

#[test]
fn moves_come_in_the_notation_and_metric_asked_for() {
    for (options, moves, length) in [
        (&["--moves", "tile"][..], "LL", 2),
        (&["--moves", "labels"], "7 8", 2),
        (&["--metric", "mtm"], "RR", 1),
        (&["--compact"], "R2", 2),
    ] {
        let (_, record) = solve(&[&["123456.78"], options].concat());
        assert_eq!((&record["moves"], &record["length"]), (&json!(moves), &json!(length)));
    }
}

#[test]
fn each_ending_has_its_exit_status() {
    let hard = hard_board();
    for (arguments, status, name) in [
        (&["-1 1/3 2"][..], 0, "optimal"),
        (&["12345678. 123.46758"], 0, "optimal"),
        (&["21345678."], 1, "unsolvable"),
        (&["11345678."], 2, "invalid"),
        (&["11345678.", "--any-labels"], 0, "optimal"),
        (&[&hard, "--memory", "1K"], 2, "invalid"),
        (&[&hard, "--nodes", "1e3"], 0, "solved"),
        (&[&hard, "--nodes", "1000", "--optimal"], 3, "solved"),
        (&["867254301", "--all", "--max-solutions", "2"], 3, "optimal"),
    ] {
        let (found, record) = solve(arguments);
        assert_eq!((found, &record["status"]), (status, &json!(name)), "{arguments:?}");
    }
}

#[test]
fn all_lists_both_ways_round_a_square() {
    let (status, record) = solve(&[".3/21", "--all"]);
    assert_eq!((status, &record["complete"]), (0, &json!(true)));
    assert_eq!(record["solutions"], json!(["DRULDR", "RDLURD"]));
}

#[test]
fn a_missing_file_is_not_a_board() {
    for name in ["input.txt", "boards/week1.xyz", "A.CSV"] {
        let finished = run(&["solve", name], "");
        assert!(finished.status == 2 && finished.stderr.contains("no such file"), "{finished:?}");
    }
    assert_eq!(solve(&["--board", "input.txt"]).1["start"], "i n p/u t ./t x t");
    assert_eq!(solve(&["abcdef.gh"]).1["moves"], "RR");
}

#[test]
fn bad_usage_is_refused() {
    for arguments in [
        &["123.", "123.", "--goal", "first"][..],
        &["1", "2", "3", "0"],
        &["123.", "--threads", "0"],
        &["123.", "--time", "soon"],
        &["123.", "--size", "2x999"],
        &["123.", "--goal", "spiral"],
        &["123.", "--goal", "missing.txt"],
        &["123.", "--resume"],
    ] {
        let finished = run(&[&["solve"], arguments].concat(), "");
        assert!(finished.status == 2 && finished.stdout.is_empty(), "{finished:?}");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let file = "id,tiles,goal\n\x1bc\u{9b},a \x07/b .,a \u{9b}/b .\nb,1 \x1b/2 0,\nc,a \x07/. b,\n";
    for options in [&["--moves", "labels"][..], &["--json"], &["--csv"]] {
        let finished = run(&[&["solve"], options].concat(), file);
        let printed = finished.stdout + &finished.stderr;
        assert!(
            printed.contains("u001b")
                && !printed.contains(|c: char| c.is_control() && !c.is_ascii_whitespace())
        );
    }
}
