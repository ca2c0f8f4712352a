//! `scramble`, `hint` and `check --review`.

use serde_json::{Value, json};

use crate::support::run;
use crate::teaching::records;

/// Each line is the options of `scramble`, a tab, and the first two boards of seed 1 with a tab between.
/// Users rely on these in every release: if this test fails, mend the code and never the file.
#[test]
fn seeds_give_the_boards_that_they_always_gave() {
    for (threads, line) in ["1", "3"].into_iter().cycle().zip(include_str!("seeds.tsv").lines()) {
        let (options, boards) = line.split_once('\t').unwrap();
        let command = format!("scramble --seed 1 --count 2 --threads {threads} {options}");
        let printed = run(&Vec::from_iter(command.split(' ')), "").stdout;
        assert_eq!(printed, boards.replace('\t', "\n") + "\n", "{options}");
    }
}

#[test]
fn solve_agrees_with_the_distance_of_a_scramble() {
    for (metric, options, least, most) in [
        ("stm", "--size 3x3 --goal snail --distance 28..99", 28, 30),
        ("mtm", "--size 3x3 --distance 3-5", 3, 5),
        ("stm", "--size 3x3 --difficulty hard", 19, 23),
        ("stm", "--size 4x4 --distance easy", 16, 26),
        ("stm", "--goal AAB/B.C/CCD --distance 9", 9, 9),
    ] {
        let command = format!("scramble --seed 2 --count 8 --metric {metric} {options}");
        let (_, scrambles) = records(&command);
        let input = String::from_iter(scrambles.iter().map(|scramble| format!("{scramble}\n")));
        let solved = run(&["solve", "--optimal", "--json", "--metric", metric], input).stdout;
        assert_eq!(solved.lines().count(), 8, "{options}");
        for (scramble, line) in scrambles.iter().zip(solved.lines()) {
            assert_eq!(
                serde_json::from_str::<Value>(line).unwrap()["length"],
                scramble["distance"],
                "{options}"
            );
            assert!((least..=most).contains(&scramble["distance"].as_u64().unwrap()), "{scramble}");
        }
    }
}

#[test]
fn an_order_that_cannot_be_met_is_an_error() {
    for (options, status, words) in [
        ("--size 3x3 --distance 32", 2, "the greatest distance is 31"),
        ("--size 3x3 --distance 9..3", 2, "empty"),
        ("--goal AA/B. --unsolvable", 2, "none is unsolvable"),
        ("--size 5x5 --distance 1000", 2, "beyond what can be proved"),
        ("--size 4x4 --distance 70 --time 0s", 3, "time ran out"),
        ("--count 2", 2, "size is missing"),
    ] {
        let finished = run(&Vec::from_iter(["scramble"].into_iter().chain(options.split(' '))), "");
        assert!(
            finished.status == status && finished.stdout.is_empty() && finished.stderr.contains(words),
            "{finished:?}"
        );
    }
}

#[test]
fn a_hint_is_one_move_of_the_metric() {
    let hint = |command| {
        let (status, lines) = records(command);
        json!([status, lines[0]["move"], lines[0]["length"]])
    };
    assert_eq!(hint("hint 123456078"), json!([0, "R", 2]));
    assert_eq!(hint("hint 123456078 --metric mtm --moves labels"), json!([0, "7 8", 1]));
    assert_eq!(hint("hint 123456780"), json!([0, null, 0]));
    assert_eq!(hint("hint 123456870"), json!([1, null, null]));
}

#[test]
fn a_review_goes_as_far_as_the_moves_are_possible() {
    let review = |command| {
        let (status, lines) = records(command);
        json!([status, lines[0]["distances"], lines[0]["better"]])
    };
    assert_eq!(
        review("check 123046758 RRLDR --review"),
        json!([0, [3, 2, 3, 2, 1, 0], [null, "D", null, null, null]])
    );
    assert_eq!(
        review("check 123456078 RRLR --review --metric mtm"),
        json!([0, [1, 0, 1, 0], [null, null, null]])
    );
    assert_eq!(review("check 123046758 4,6,1 --review --moves labels"), json!([1, [3, 2, 3], [null, "5"]]));
    assert_eq!(review("check 123046758 RRR --review"), json!([1, [3, 2, 3], [null, "D"]]));
    assert_eq!(review("check 123456870 L --review"), json!([1, null, null]));
}

#[test]
fn a_review_of_a_large_board_gives_bounds() {
    let board = run(&["scramble", "--size", "7x7", "--seed", "1"], "").stdout.trim().replace(' ', ",");
    let (_, solved) = records(&format!("solve {board} --nodes 1000"));
    let moves = solved[0]["moves"].as_str().unwrap();
    let (status, lines) = records(&format!("check {board} {moves} --review --nodes 100000"));
    let list = |name: &str| lines[0][name].as_array().unwrap().iter().map(Value::as_u64).collect::<Vec<_>>();
    let (distances, lower, upper) = (list("distances"), list("lower_bounds"), list("upper_bounds"));
    assert_eq!(
        (status, distances.len(), distances[0], distances[moves.len()]),
        (0, moves.len() + 1, None, Some(0))
    );
    for made in 0..=moves.len() {
        assert!(lower[made] <= upper[made] && upper[made] <= Some((moves.len() - made) as u64));
        assert_eq!(distances[made], upper[made].filter(|_| lower[made] == upper[made]));
    }
}
