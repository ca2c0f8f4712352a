//! `check`.

use serde_json::json;

use crate::solve::records;
use crate::support::run;

#[test]
fn moves_are_right_wrong_impossible_or_unreadable() {
    for (moves, status, expected) in [
        ("r, d r", 0, json!([true, 3, null])),
        ("R", 1, json!([false, 1, null])),
        ("", 1, json!([false, 0, null])),
        ("R3", 1, json!([false, 3, 3])),
        ("RQ", 2, json!([false, null, null])),
    ] {
        for finished in [
            run(&["check", "123.46758", moves, "--json"], ""),
            run(&["check", "123.46758", "-", "--json"], moves),
        ] {
            let record = &records(&finished)[0];
            assert_eq!(
                (finished.status, json!([record["solves"], record["length"], record["failed_at"]])),
                (status, expected.clone())
            );
            assert_eq!(record["reason"].is_null(), status == 0);
        }
    }
}

#[test]
fn a_goal_may_stand_between_the_start_and_the_moves() {
    assert_eq!(run(&["check", "12345678.", "123.46758", "LUL"], "").status, 0);
    assert_eq!(run(&["check", "--board", "123.46758", "RDR"], "").status, 0);
    assert!(run(&["check", "123.46758"], "").stderr.contains("the moves are missing"));
}

#[test]
fn a_table_is_graded_against_the_shortest() {
    let table =
        "id,board,moves\nbest,123.46758,RDR\nlong,123.46758,UDRDR\nnone,123.46758,\nbad,123.46758,R?\n";
    let finished = run(&["check", "--json"], table);
    let grades: Vec<_> = records(&finished)
        .iter()
        .map(|row| json!([row["id"], row["solves"], row["shortest"], row["excess"]]))
        .collect();
    let expected = json!([
        ["best", true, 3, 0],
        ["long", true, 3, 2],
        ["none", false, 3, null],
        ["bad", false, null, null]
    ]);
    assert_eq!((finished.status, json!(grades)), (2, expected));
    assert!(finished.stderr.contains("line 5"), "{finished:?}");
}

#[test]
fn what_solve_prints_checks_out() {
    for format in ["--json", "--csv"] {
        let answers =
            run(&["solve", format, "--moves", "labels"], "867254301\nab/.c\n4x1: 0 1 2 3\n12/3. first\n")
                .stdout;
        let verdicts: Vec<_> =
            records(&run(&["check", "--json"], answers)).iter().map(|row| row["excess"].clone()).collect();
        assert_eq!(json!(verdicts), json!([0, 0, 0, null]));
    }
}
