//! Boards with walls, the DevQuiz, and one deadline for a batch.

use std::fs;

use serde_json::Value;

use crate::support::{run, shared_data};

const QUIZ: &str = "90 90 90 90\n3\n3,3,413205=86\n4,3,1=3456079AB8\n3,4,1234=6789A0B\n";

fn records(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Boards with walls in canonical text, from the goal `last`.
fn scrambles(goal: &str, count: &str) -> String {
    run(&["scramble", "--goal", goal, "--count", count, "--seed", "1"], "").stdout
}

#[test]
fn every_form_of_a_board_with_walls_reads_alike() {
    for form in [
        "1 2 3/4 = 6/7 0 8",
        "123/4=6/7.8",
        "1234=67.8",
        "123\n4=6\n708\n",
        "3\r\n1\t2\t3\r\n4\t=\t6\r\n7\t\t8\r\n",
        "[[1, 2, 3], [4, \"=\", 6], [7, null, 8]]",
        "{\"tiles\": [1, 2, 3, 4, \"=\", 6, 7, 0, 8]}",
        "１ ２ ３/４ ＝ ６/７ ０ ８",
        "3,3,1234=6708",
        "\u{feff}9 9 9 9,,\r\n1,,\r\n3, 3, 1234=6708\r\n",
        "1\n3;3;1234=6708",
    ] {
        let finished = run(&["read"], form);
        assert_eq!((&*finished.stdout, &*finished.stderr), ("1 2 3/4 = 6/7 . 8\n", ""), "{form:?}");
    }
    for grid in ["= 1 2\n3 4 5\n6 7 0", "= = =\n1 2 3\n4 5 0", "1 = 2\n3 4 5\n6 0 =", "=1=\n234\n=0="] {
        let cells = |text: &str| text.replace([' ', '/', '\n'], "").replace('.', "0");
        assert_eq!(
            cells(&run(&["read"], format!("{grid}\n\n{grid}\n")).stdout),
            format!("1\t{0}2\t{0}", cells(grid)),
            "{grid}"
        );
    }
    assert_eq!(run(&["read"], "===\n123\n406\n758\n===\n").stdout, "1 2 3/4 0 6/7 5 8\n");
}

#[test]
fn both_numberings_are_solved_and_a_goal_must_have_the_same_walls() {
    for board in ["1 2 3/4 = 5/6 7 .", "1 2 3/4 = 6/7 8 ."] {
        assert_eq!(run(&["solve", board], "").stdout, "0 moves, the shortest\n");
    }
    let finished = run(&["solve", "1 2 3/4 = 5/6 7 .", "1 2 3/= 4 5/6 7 ."], "");
    assert!(finished.status == 2 && finished.stderr.contains("row 2, column 1"), "{finished:?}");
    let finished = run(&["check", "1 2 3/4 = 5/6 . 7", "U"], "");
    assert!(
        finished.status == 1 && finished.stdout.contains("there is a wall above the blank"),
        "{finished:?}"
    );
}

#[test]
fn a_table_of_answers_guards_a_leading_wall_and_reads_back() {
    let table = run(&["solve", "--csv"], "= 1 2/3 4 5/6 . 7\n").stdout;
    assert!(table.contains(",'= 1 2/3 4 5/6 . 7,"), "{table}");
    assert_eq!(run(&["read"], table).stdout, "= 1 2/3 4 5/6 . 7\n");
}

#[test]
fn a_checkpoint_tells_a_wall_from_a_tile_at_home() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("proof");
    let solve = |board: &str, nodes: &str| {
        let arguments = ["solve", board, "--json", "--nodes", nodes, "--checkpoint", file.to_str().unwrap()];
        run(&arguments, "")
    };
    let walled = scrambles("1 2 3 4/5 = 7 8/9 10 11 12/13 14 15 0", "1");
    assert_eq!(solve(&walled, "3000").status, 0);
    assert!(solve(&walled, "0").stderr.contains("going on"));
    assert_eq!(solve(&walled.replace('=', "6"), "0").stderr, "");
}

#[test]
fn the_judge_answers_a_line_a_board_within_the_budgets() {
    let finished = run(&["judge", "devquiz"], QUIZ);
    let lines = Vec::from_iter(finished.stdout.lines());
    let solved = records(&run(&["solve", "--json"], QUIZ).stdout);
    assert_eq!((finished.status, lines.len(), lines[2]), (0, 3, "R"));
    for (line, record) in lines.iter().zip(&solved) {
        assert_eq!(line.len() as u64, record["length"].as_u64().unwrap_or(0));
    }
    assert_eq!(run(&["check", "3,3,413205=86", lines[0]], "").status, 0);
    let finished = run(&["judge", "devquiz"], QUIZ.replace("90", "1"));
    assert!(finished.stdout == "\n\nR\n" && finished.stderr.contains("no room"), "{finished:?}");
    let finished = run(&["judge", "devquiz"], QUIZ.replace("=86", "=8"));
    assert!(finished.status == 2 && finished.stderr.contains("line 3") && finished.stdout.starts_with('\n'));
    assert_eq!(finished.stdout.lines().count(), 3);
}

#[test]
fn one_deadline_keeps_the_order_and_a_resumed_run_only_improves() {
    let hard = run(&["scramble", "--size", "8x8", "--seed", "1"], "").stdout;
    let input = format!("{hard}12/.3\n1 2/3\n21/3.\n{}", scrambles("1 2 3 4/5 = 6 7/8 9 10 0", "3"));
    for name in ["out.jsonl", "out.csv"] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        let answers = |limits: &str| {
            let fixed =
                ["solve", "--resume", "--moves", "labels", "-o", path.to_str().unwrap(), "--total-time"];
            assert_eq!(run(&Vec::from_iter(fixed.into_iter().chain(limits.split(' '))), &*input).status, 2);
            let text = fs::read_to_string(&path).unwrap();
            let field = |record: &Value, name: &str| record[name].to_string().replace('"', "");
            match name {
                "out.csv" => Vec::from_iter(text.lines().skip(1).map(|line| {
                    let row = csv::ReaderBuilder::new()
                        .has_headers(false)
                        .from_reader(line.as_bytes())
                        .records()
                        .next();
                    [1, 9, 10].map(|column| row.as_ref().unwrap().as_ref().unwrap()[column].to_owned())
                })),
                _ => records(&text)
                    .iter()
                    .map(|record| ["status", "length", "lower_bound"].map(|name| field(record, name)))
                    .collect(),
            }
        };
        let first = answers("0");
        let second = answers("10m --nodes 1e6");
        let statuses = Vec::from_iter(second.iter().map(|answer| &*answer[0]));
        assert_eq!(statuses, ["solved", "optimal", "invalid", "unsolvable", "optimal", "optimal", "optimal"]);
        assert!(second[0][1].parse::<u32>().unwrap() < first[0][1].parse().unwrap());
        assert_eq!(answers("0"), second);
    }
}

#[test]
fn the_quizs_own_boards_are_read_and_their_proofs_beat_no_known_solution() {
    assert_eq!(run(&["read"], QUIZ).stdout.lines().count(), 3);
    let Some(folder) = shared_data("gdd2011") else { return };
    let problems = fs::read_to_string(folder.join("problems.txt")).unwrap();
    let read = run(&["read"], &*problems);
    assert_eq!((read.stdout.lines().count(), &*read.stderr), (5000, ""));
    let first = String::from_iter(problems.lines().take(102).map(|line| format!("{line}\n")));
    let answers = records(&run(&["solve", "--json", "--nodes", "1e5"], first).stdout);
    let known = fs::read_to_string(folder.join("best_known.tsv")).unwrap();
    for (answer, line) in answers.iter().zip(known.lines().skip(1)) {
        let best: u64 = line.split('\t').nth(1).unwrap().parse().unwrap();
        assert!(answer["lower_bound"].as_u64().unwrap() <= best, "{answer}");
    }
    assert!(answers.iter().filter(|answer| answer["status"] == "optimal").count() > 20);
}
