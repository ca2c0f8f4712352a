//! A teacher deals boards and grades the answers.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::support::{Finished, finish, run, tilewise};

/// Its only shortest solution is `RDR`, which slides 4, 5 and 8.
const BOARD: &str = "1 2 3/0 4 6/7 5 8";

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn grade_in(files: &[(&str, &[u8])], arguments: &str) -> Finished {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    finish(tilewise().current_dir(&folder).arg("grade").args(arguments.split(' ')))
}

/// These fields of each mark, apart by spaces.
fn marks(files: &[(&str, &str)], arguments: &str, fields: &str) -> Vec<String> {
    let files = Vec::from_iter(files.iter().map(|(name, text)| (*name, text.as_bytes())));
    let finished = grade_in(&files, &format!("{arguments} --json"));
    assert_eq!(finished.status, 0, "{finished:?}");
    let shown = |mark: &Value| {
        Vec::from_iter(fields.split(' ').map(|field| mark[field].to_string().replace('"', ""))).join(" ")
    };
    lines(&finished.stdout).iter().map(shown).collect()
}

fn mark_each(board: &str, answers: &[&str], fields: &str) -> Vec<String> {
    let row =
        |(number, answer): (usize, &&str)| format!("s{number},{board},\"{}\"\n", answer.replace('"', "\"\""));
    let table = "student,board,answer\n".to_owned() + &String::from_iter(answers.iter().enumerate().map(row));
    marks(&[("form.csv", &table)], "form.csv", fields)
}

#[test]
fn a_right_answer_is_read_however_it_is_written() {
    let by_notation: [(&str, &[&str]); 5] = [
        (
            "blank",
            &[
                "RDR",
                "r d r",
                "right, down, right",
                "['Right', 'Down', 'Right']",
                "[RIGHT, DOWN, RIGHT]",
                "[\"R\",\"D\",\"R\"]",
                "→↓→",
                "右下右",
                "1. Right\n2. Down\n3. Right",
                "R -> D -> R",
                "RDR (3 moves)",
                "3 moves: RDR",
                "My answer is RDR.",
                "Name: Ada\nRDR",
                "[<Move.RIGHT: 1>, <Move.DOWN: 2>, <Move.RIGHT: 1>]",
                "I moved the blank right, then down, and then right",
            ],
        ),
        ("tile", &["LUL", "left up left", "('L', 'U', 'L')"]),
        (
            "labels",
            &[
                "4 5 8",
                "[4, 5, 8]",
                "458",
                "4-5-8",
                "move 4, then 5, then 8",
                "4 left, 5 up, 8 left",
                "4L 5U 8L",
                "4 5 8 (3 moves)",
            ],
        ),
        (
            "boards",
            &[
                "123046758 123406758 123456708 123456780",
                "[(1,1),(2,1),(2,2)]",
                "(1, 2) -> (2, 2) -> (2, 3) -> (3, 3)",
                "123/4.6/758 -> 123/456/7.8 -> 123/456/78.",
                "[[[1,2,3],[0,4,6],[7,5,8]], [[1,2,3],[4,0,6],[7,5,8]], [[1,2,3],[4,5,6],[7,0,8]], [[1,2,3],[4,5,6],[7,8,0]]]",
                "Minimum number of moves = 3\n3\n1 2 3\n0 4 6\n7 5 8\n\n3\n1 2 3\n4 0 6\n7 5 8\n\n3\n1 2 3\n4 5 6\n7 0 8\n\n3\n1 2 3\n4 5 6\n7 8 0",
                "Step 1:\n1 2 3\n4 _ 6\n7 5 8\nStep 2:\n1 2 3\n4 5 6\n7 _ 8\nStep 3:\n1 2 3\n4 5 6\n7 8 _",
            ],
        ),
        ("count", &["3", "3.0", "3 moves", "It takes 3 moves.", "3步", "３"]),
    ];
    for (notation, answers) in by_notation {
        for (mark, answer) in
            mark_each(BOARD, answers, "verdict length shortest notation").iter().zip(answers)
        {
            assert_eq!(*mark, format!("shortest 3 3 {notation}"), "{answer}");
        }
    }
    let denials = ["no solution", "Unsolvable!", "无解", "-1", "None", "It can't be solved"];
    assert_eq!(mark_each("2 1/3 0", &denials, "verdict notation"), ["shortest none"; 6]);
    assert_eq!(mark_each(BOARD, &denials, "verdict notation"), ["wrong none"; 6]);
}

#[test]
fn a_wrong_answer_gets_its_first_wrong_move_and_its_likely_slip() {
    let answers = [
        ("RDDR", "wrong 3 move 3 is one too many"),
        ("RD", "wrong null the last move is missing"),
        ("RDRU", "wrong null it reaches the goal at move 3, and goes on"),
        ("RUR", "wrong null up and down are exchanged"),
        ("4 8 5", "wrong 2 null"),
        ("RLRDR", "longer null move 2 undoes move 1"),
        ("4", "wrong null off by one: it may count the boards, the start included, and not the moves"),
        ("123046758 123456708 123456780", "wrong 1 a board is left out"),
        ("", "missing null null"),
        ("[(0,2),(2,1)]", "unreadable null null"),
        ("see my drawing", "unreadable null null"),
    ];
    assert_eq!(
        mark_each(BOARD, &answers.map(|pair| pair.0), "verdict failed_at slip"),
        answers.map(|pair| pair.1)
    );
}

const PUZZLES: (&str, &str) = ("puzzles.csv", "id,board\n1,123/.46/758\n2,123/456/.78\n3,213/456/78.\n");

#[test]
fn whose_way_a_student_names_is_decided_once() {
    let form = "Student ID;Puzzle;Answer\nada;1;LUL\nada;2;LL\nada;1;RDR\nbo;Q2;RR\nbo;9;RR\n";
    assert_eq!(
        marks(
            &[PUZZLES, ("form.csv", form)],
            "form.csv --puzzles puzzles.csv",
            "student id verdict notation"
        ),
        [
            "ada 1 shortest tile",
            "ada 2 shortest tile",
            "ada 1 wrong tile",
            "bo 2 shortest blank",
            "bo 9 unreadable null"
        ]
    );
}

#[test]
fn a_form_may_have_a_column_for_each_puzzle() {
    let form = "\u{feff}Quiz 4,,,\r\nTimestamp,Your name,Puzzle 2: your moves,3. Solve the board\r\n2024/1/2,Ada,RR,\r\n,,,\r\n";
    assert_eq!(
        marks(&[PUZZLES, ("form.csv", form)], "form.csv --puzzles puzzles.csv", "student id verdict"),
        ["Ada 2 shortest", "Ada 3 missing"]
    );
    assert_eq!(
        marks(
            &[("form.tsv", "Email\tSolve 1 2 3/4 5 6/0 7 8\na@example.org\t7 8\n")],
            "form.tsv",
            "student verdict"
        ),
        ["a@example.org shortest"]
    );
}

#[test]
fn a_folder_has_a_file_or_a_folder_for_each_student() {
    let files = [
        PUZZLES,
        ("in/ada.txt", "Puzzle 1\n1. Right\n2. Down\n3. Right\n\nPuzzle 3: no solution\n"),
        ("in/bo.txt", "1: 4 5 8\r\n2: 7 8\r\n3: 12\r\n"),
        ("in/cy.txt", "3\n2\nimpossible"),
        ("in/di/p2.txt", "RR"),
        ("in/.DS_Store", "\0"),
    ];
    let expected = "ada 1 shortest,ada 3 shortest,bo 1 shortest,bo 2 shortest,bo 3 wrong,cy 1 shortest,cy 2 shortest,cy 3 shortest,\
                    di 2 shortest,di 1 missing,ada 2 missing,di 3 missing";
    assert_eq!(marks(&files, "in --puzzles puzzles.csv", "student id verdict").join(","), expected);
}

#[test]
fn the_table_keeps_a_students_text_from_running_and_overwrites_no_input() {
    let form = "student,board,answer\n=HYPERLINK(1),123/456/7.8,R\n".as_bytes();
    let table = grade_in(&[("form.csv", form)], "form.csv").stdout;
    assert_eq!(
        table,
        "student,id,verdict,length,shortest,notation,failed_at,slip,reason\n'=HYPERLINK(1),1,shortest,1,1,blank,,,\n"
    );
    assert!(grade_in(&[("form.csv", form)], "form.csv -o form.csv").stderr.contains("overwrite"));
    assert_eq!(grade_in(&[("form.csv", b"a,b\n1,2\n")], "form.csv").status, 2);
}

#[test]
fn each_student_is_dealt_other_boards_whose_key_is_right() {
    let dealt = run(
        &"scramble --size 3x3 --distance 8 --seed 1 -n 2 --students - --key --csv"
            .split(' ')
            .collect::<Vec<_>>(),
        "Ada\n\nBo\n",
    )
    .stdout;
    let rows = Vec::from_iter(dealt.lines().skip(1).map(|row| Vec::from_iter(row.split(','))));
    assert_eq!(BTreeSet::from_iter(rows.iter().map(|row| row[2])).len(), 4);
    let form = String::from_iter(rows[..3].iter().map(|row| format!("{},{},{}\n", row[1], row[0], row[9])));
    assert_eq!(
        marks(
            &[("dealt.csv", &dealt), ("form.csv", &format!("name,id,moves\n{form}"))],
            "form.csv --puzzles dealt.csv",
            "student verdict shortest"
        ),
        ["Ada shortest 8", "Ada shortest 8", "Bo shortest 8", "Bo missing 8"]
    );
}

#[test]
fn distinct_boards_are_those_of_the_seed_without_repeats() {
    let scramble =
        |options: &str| run(&Vec::from_iter(format!("scramble --seed 3 {options}").split(' ')), "");
    let (plain, mut seen) = (scramble("--size 2x2 -n 400").stdout, BTreeSet::new());
    assert!(
        plain
            .lines()
            .filter(|board| seen.insert(*board))
            .eq(scramble("--size 2x2 -n 12 --distinct").stdout.lines())
    );
    for (options, found) in [
        ("--size 2x2 -n 13", 12),
        ("--size 3x3 --hardest -n 3", 2),
        ("--size 4x4 --distance 2 -n 5", 4),
        ("--size 3x3 -n 999999", 181_440),
    ] {
        let finished = scramble(&format!("{options} --distinct"));
        assert!(
            finished.status == 2
                && finished.stdout.is_empty()
                && finished.stderr.contains(&format!("only {found} ")),
            "{finished:?}"
        );
    }
}
