//! Blocks and several blanks.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Finished, run, shared_data};

const CLASSIC: &str = "B A A C/B A A C/D F F E/D G H E/I . . J";
const JAM: &str = "B B . . . C/D . . E . C/D A A E . C/D . . E . ./F . . . G G/F . H H H .";

/// `command` is cut at its spaces.
fn with(command: &str, input: &str) -> Finished {
    run(&Vec::from_iter(command.split(' ')), input)
}

fn records(command: &str, input: &str) -> Vec<Value> {
    with(&format!("{command} --json"), input)
        .stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn lengths(command: &str, input: &str) -> Vec<i64> {
    let length = |record: &Value| match record["status"].as_str().unwrap() {
        "optimal" => record["length"].as_i64().unwrap(),
        "unsolvable" => -1,
        _ => panic!("{record}"),
    };
    records(&format!("solve --optimal {command}"), input).iter().map(length).collect()
}

#[test]
fn a_record_names_each_slide_and_reads_back() {
    let record = &records("solve --rules blocks --goal ?AA/???", "S A A/. . S")[0];
    assert_eq!(
        (&record["length"], &record["slides"], &record["rules"]),
        (&json!(0), &json!([]), &json!("blocks"))
    );
    let answer = with("solve --json --rules blocks --goal ???/AA?", "A A ./S . S").stdout;
    let record: Value = serde_json::from_str(&answer).unwrap();
    assert_eq!(
        (&record["metric"], &record["notation"], &record["length"]),
        (&json!("piece"), &json!("pieces"), &json!(3))
    );
    assert_eq!(
        record["slides"][2].as_object().unwrap().keys().map(String::as_str).collect::<Vec<_>>().len(),
        4
    );
    assert_eq!(with("check", &answer).stdout, "solves it in 3 piece moves, the shortest\n");
    let table = with("solve --csv --blanks 2 --metric slide", "1 2 3/. . 4").stdout;
    assert!(table.contains(",slide,pieces,4:LL,1,1,") && table.ends_with(",tiles\n"), "{table}");
    assert_eq!(with("check --metric step", &table).stdout, "solves it in 2 steps, the shortest\n");
    assert_eq!(
        with("solve --json --metric piece", "12/.3").stdout.split("nodes").next(),
        with("solve --json", "12/.3").stdout.split("nodes").next()
    );
}

#[test]
fn every_form_of_the_classic_is_one_puzzle() {
    for form in [
        CLASSIC,
        "BAAC/BAAC/DFFE/DGHE/I..J",
        "BAACBAACDFFEDGHEI..J",
        "HAAIHAAIJBBKJNOKP@@Q",
        "\u{feff}Level one\r\n\r\nBAAC\r\nBAAC\r\nDFFE\r\nDGHE\r\nI__J\r\n",
        "横刀立马\n张飞 曹操 曹操 马超\n张飞 曹操 曹操 马超\n赵云 关羽 关羽 黄忠\n赵云 卒 卒 黄忠\n卒 空 空 卒\n",
        "张曹曹马\n张曹曹马\n赵关关黄\n赵兵兵黄\n兵。。兵",
        "[[2, 1, 1, 3],\n [2, 1, 1, 3],\n [4, 6, 6, 5],\n [4, 7, 8, 5],\n [9, 0, 0, 10]]",
        "5 4\n2 1 1 3\n2 1 1 3\n4 6 6 5\n4 7 8 5\n9 0 0 10",
        "B,A,A,C\nB,A,A,C\nD,F,F,E\nD,G,H,E\nI,,,J\n",
        "5 4\n0 0 1 0\n0 1 1 2\n0 3 1 3\n2 0 3 0\n2 1 2 2\n2 3 3 3\n3 1 3 1\n3 2 3 2\n4 0 4 0\n4 3 4 3\n",
        "1A9BF0C00",
        "0x1a9bf0c",
        "name\tboard\nclassic\tBAAC/BAAC/DFFE/DGHE/I..J\n",
        "{\"board\": \"BAAC/BAAC/DFFE/DGHE/I..J\"}",
        "classic: BAAC/BAAC/DFFE/DGHE/I..J -> ????/????/????/?AA?/?AA?",
        "Start:\nBAAC\nBAAC\nDFFE\nDGHE\nI..J\nGoal:\n????\n????\n????\n?ZZ?\n?ZZ?\n",
    ] {
        assert_eq!(lengths("--rules klotski", form), [81], "{form}");
        if !form.contains("board") {
            assert_eq!(lengths("--rules klotski", &format!("{form}\n\n{form}\n")), [81, 81], "{form}");
        }
    }
}

#[test]
fn every_form_of_a_jam_is_one_puzzle() {
    for form in [
        JAM,
        "BBoooCDooEoCDAAEoCDooEooFoooGGFoHHHo",
        "08 BBoooCDooEoCDAAEoCDooEooFoooGGFoHHHo 1247",
        "BB...C\nD..E.C\nDXXE.C\nD..E..\nF...GG\nF.HHH.",
        "bb---c\nd--e-c\ndaae-c\nd--e--\nf---gg\nf-hhh-",
        "2 2 0 0 0 3\n4 0 0 5 0 3\n4 1 1 5 0 3\n4 0 0 5 0 0\n6 0 0 0 7 7\n6 0 8 8 8 0",
        "Jam-1\n6\n1 2 h 2\n0 1 v 3\n0 0 h 2\n3 1 v 3\n2 5 h 3\n0 4 v 2\n4 4 h 2\n5 0 v 3\n.",
    ] {
        let between = if form.lines().count() == 6 { "\n\n" } else { "\n" };
        assert_eq!(lengths("--rules rush-hour", &[form; 3].join(between)), [8; 3], "{form}");
    }
    for empty in ["-", "0", "o"] {
        let board = "....\nAAB.\n..B.\n....".replace('.', empty);
        assert_eq!(
            with("read --rules rush-hour", &board).stdout,
            ". . . ./A A B ./. . B ./. . . .\n",
            "{board}"
        );
    }
    assert_eq!(with("read --rules rush-hour", "AAx/ooo").stdout, "A A =/. . .\n");
}

#[test]
fn doubt_is_an_error_that_says_what_to_write() {
    for (command, input, advice) in [
        ("solve", "1 2 3/4 . ./5 6 7", "--blanks, and for blocks --rules"),
        ("solve --blanks 3", "1 2 3/4 . ./5 6 7", "has 2 empty cells"),
        ("solve --blanks 2", "1 2 3/4 . ./5 6 6", "6 is on the board twice"),
        ("solve --blanks 2 --metric mtm", "1 2 3/4 . ./5 6 7", "mtm is only for tiles"),
        ("solve --rules blocks", CLASSIC, "must be given as a board"),
        ("solve --rules klotski", "BAAC/BAAC/DFFE/DSSE/S..S", "write 卒"),
        ("solve --rules klotski", "BAAC/BAAC/BFFE/BGHE/I..J", "give pieces that touch different labels"),
        ("solve --rules klotski", "BAAC\nBAAC\nDFE\nDGHE\nI..J", "row 3 has 3 cells"),
        ("solve --rules klotski", "BAC\nBAAC\nDFFE\nDGHE\nI..J", "row 1 has 3 cells"),
        ("solve --rules klotski", "BAAC/BAAC/DFFE/DGHE/IooJ", "no blank"),
        ("solve --rules klotski", "3A9BF0C00", "not the code of a Klotski layout"),
        ("solve --rules blocks --goal ?A/??", "AA/..", "shows every cell of a piece"),
        ("solve --rules blocks --goal ?", "2 2\n0 0 0 1\n0 1 1 1", "line 3, column 1: this piece overlaps"),
        ("solve --rules rush-hour", "AA.B/....", "a car is a line"),
        ("solve --rules rush-hour", "AA..\n#BB.\n....", "a wall is `=`"),
        ("solve --rules rush-hour", "A A . #\nB B . #", "a wall is `=`"),
    ] {
        let finished = with(command, input);
        assert!(finished.status == 2 && finished.stderr.contains(advice), "{input}: {finished:?}");
    }
    assert!(with("read --rules blocks --goal ?", "卒 卒/. .").stderr.contains("under the rules klotski"));
}

#[test]
fn an_unsolvable_puzzle_says_how_that_is_known() {
    for (command, input, reason) in [
        ("--rules rush-hour", "AA.BB/.....", "a complete search"),
        ("--rules rush-hour", "AAx../.....", "even with every other piece taken away"),
        ("--rules blocks --goal ZZ/??", "A./A.", "too few pieces"),
    ] {
        for name in ["solve", "hint", "compare"] {
            let finished = with(&format!("{name} {command}"), input);
            assert!(
                finished.status == 1 && (name == "hint" || finished.stdout.contains(reason)),
                "{finished:?}"
            );
        }
    }
    assert_eq!(with("solve --rules klotski --nodes 10", CLASSIC).status, 3);
    assert_eq!(with("hint --rules klotski --nodes 10", CLASSIC).status, 3);
}

#[test]
fn moves_are_read_as_people_write_them() {
    let check = |moves: &str| run(&["check", "AAB./..B./....", moves, "--rules", "rush-hour"], "");
    for moves in [
        "B:D A:RR",
        "B:d, A:R, A:R",
        "B+1 A+2",
        "BD1 AR2",
        "Moves:\n1. B down\n2. A right 2\n",
        "B＠1,3：↓ A:R2",
        "[\"B:D\", \"A:RR\"]",
    ] {
        assert_eq!(check(moves).stdout, "solves it in 2 slides\n", "{moves}");
    }
    for (moves, status, words) in [
        ("A:R", 1, "move 1 is impossible: A has no room to go right"),
        ("B:DL", 1, "move 2 is impossible: B moves only along its length"),
        ("Q:D", 1, "no piece is labelled Q"),
        ("B:D", 1, "before the goal is met"),
        ("B:X", 2, "as in G:DD"),
    ] {
        let finished = check(moves);
        assert!(finished.status == status && (finished.stdout + &finished.stderr).contains(words), "{moves}");
    }
    let finished = run(&["check", "S . S/. . .", "? S ?/? ? ?", "S:D", "--rules", "blocks"], "");
    assert!(finished.status == 2 && finished.stderr.contains("S@4,2:D"), "{finished:?}");
}

#[test]
fn a_seed_keeps_its_levels_and_they_are_as_far_as_asked() {
    for (options, rules, distance) in [
        ("--rules klotski --distance 60", "--rules klotski", 60),
        ("--size 4x4 --blanks 2 --distance 12", "--blanks 2", 12),
        ("--size 6x6 --blanks 3 --distance 14", "--blanks 3", 14),
    ] {
        let levels = with(&format!("scramble --seed 1 -n 3 {options}"), "").stdout;
        assert_eq!(lengths(rules, &levels), [distance; 3], "{options}");
    }
    let finished = run(&["scramble", "--rules", "rush-hour", "--board", JAM, "--hardest", "-n", "1000"], "");
    assert!(finished.status == 2 && finished.stderr.contains("too few distinct boards"), "{finished:?}");
}

#[test]
fn a_batch_is_resumed_under_its_rules() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["out.jsonl", "out.csv"] {
        let path = folder.path().join(name);
        let solve = |options: &str| {
            with(&format!("solve --resume -o {} {options}", path.display()), &format!("{CLASSIC}\nAA/..\n"))
        };
        assert_eq!(solve("--rules klotski --nodes 10").status, 2);
        assert_eq!(solve("--rules klotski --total-time 10m").status, 2);
        assert!(fs::read_to_string(&path).unwrap().contains("optimal"));
        assert!(solve("--rules klotski --metric step").stderr.contains("another `metric`"));
    }
}

#[test]
fn a_block_is_drawn_as_one_piece() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["block.svg", "block.gif"] {
        let finished = with(
            &format!(
                "solve --rules blocks --goal ???/?AA/??A --picture {}",
                folder.path().join(name).display()
            ),
            "AA./.A./...",
        );
        assert_eq!(finished.status, 0, "{finished:?}");
    }
    let svg = fs::read_to_string(folder.path().join("block.svg")).unwrap();
    assert!(svg.matches("<text").count() == 1 && svg.contains(";100 100;100 100\""), "{svg}");
}

#[test]
fn the_published_lengths_are_matched() {
    assert_eq!(lengths("--rules rush-hour --metric step", JAM), [16]);
    let Some(folder) = shared_data("blocks") else { return };
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    for (name, rules, metric) in
        [("huarongdao.tsv", "klotski", "piece"), ("rush-hour.tsv", "rush-hour", "slide")]
    {
        let table = read(name);
        let column = table.lines().next().unwrap().split('\t').position(|name| name == metric).unwrap();
        let known = Vec::from_iter(
            table.lines().skip(1).map(|line| line.split('\t').nth(column).unwrap().parse::<i64>().unwrap()),
        );
        assert_eq!(lengths(&format!("--rules {rules}"), &table), known, "{name}");
        if rules == "rush-hour" {
            assert_eq!(
                lengths(
                    "--rules rush-hour",
                    &(read("originals/jams.txt") + "\n" + &read("originals/fogleman.txt"))
                ),
                known
            );
        }
    }
    for (tray, goal, length) in [("dads", "dads.goal", 58), ("c46", "46.goal", 71)] {
        let goal = folder.join("originals/cs61b").join(goal);
        assert_eq!(
            lengths(
                &format!("--rules blocks --goal {}", goal.display()),
                &read(&format!("originals/cs61b/{tray}"))
            ),
            [length]
        );
    }
}

#[test]
#[ignore = "takes minutes"]
fn every_known_length_is_matched_in_every_metric() {
    assert_eq!(lengths("--rules klotski --metric slide", CLASSIC), [90]);
    let Some(folder) = shared_data("blocks") else { return };
    for name in ["huarongdao", "rush-hour", "gnome-klotski", "layton", "cs61b"] {
        let table = fs::read_to_string(folder.join(format!("{name}.tsv"))).unwrap();
        let (header, rows) = table.split_once('\n').unwrap();
        for (column, metric) in
            header.split('\t').enumerate().filter(|(_, name)| ["step", "slide", "piece"].contains(name))
        {
            let command = format!(
                "--memory 4G --metric {metric} --rules {}",
                if name == "rush-hour" { name } else { "blocks" }
            );
            for row in rows.lines().filter(|row| !row.starts_with("layton-5\t")) {
                let Ok(known) = row.split('\t').nth(column).unwrap().parse::<i64>() else { continue };
                assert_eq!(lengths(&command, &format!("{header}\n{row}\n")), [known], "{metric} of {row}");
            }
        }
    }
}
