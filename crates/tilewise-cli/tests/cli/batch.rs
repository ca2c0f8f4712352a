//! `solve`, for files and streams.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::solve::{hard_board, records};
use crate::support::{BINARY, run, shared_data, tables_folder};

const MIXED: &str = "id,tiles\n=1+1,123.46758\nodd,21345678.\ntypo,11345678.\n\"a,b\",12/.3\n";

fn column(records: &[Value], name: &str) -> Value {
    records.iter().map(|record| record[name].clone()).collect()
}

fn write(folder: &Path, name: &str, text: &str) -> String {
    fs::write(folder.join(name), text).unwrap();
    folder.join(name).to_str().unwrap().into()
}

fn spawn(arguments: &[&str]) -> Child {
    let mut command = Command::new(BINARY);
    command.env("TILEWISE_TABLES", tables_folder()).args(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn answers_keep_their_order_on_many_threads() {
    let boards = ["867254301", "12345678.", "123.46758", "1 2/3"];
    let input: String = (0..400).map(|index| format!("{}\n", boards[index % 4])).collect();
    let records = records(&run(&["solve", "--json", "--threads", "5"], input));
    assert_eq!(column(&records, "id"), (1..=400).map(|id| id.to_string()).collect::<Value>());
    assert_eq!(
        column(&records, "length"),
        [Some(31), Some(0), Some(3), None].repeat(100).into_iter().collect::<Value>()
    );
}

#[test]
fn boards_in_runs_get_the_answers_of_boards_one_by_one() {
    let scrambles = run(&["scramble", "--size", "3x3", "--seed", "1", "--count", "3000"], "").stdout;
    let others = ["2 1 3/4 5 6/7 8 0", "1 1 3/4 5 6/7 8 0", "1 2 3 4/5 6 7 8/9 10 0 11", "A B/. C"];
    let mut boards = Vec::from_iter(scrambles.lines());
    (0..40).for_each(|count| boards.insert(count * 73 + 5, others[count % 4]));
    let answers = |input: String, threads: &str| {
        let finished = run(&["solve", "--json", "--threads", threads], input);
        assert_eq!((finished.status, finished.stderr.matches("error:").count()), (2, 10));
        ["id", "status", "start", "goal", "length"].map(|name| column(&records(&finished), name))
    };
    let in_a_table = answers(format!("tiles\n{}\n", boards.join("\n")), "1");
    assert!(answers(boards.join("\n"), "1") == in_a_table && answers(boards.join("\r\n"), "3") == in_a_table);
}

#[test]
fn a_batch_exits_with_its_gravest_status() {
    let hard = hard_board();
    for (lines, status) in
        [(["12/3.", "12/.3"], 0), (["21/3.", "12/3."], 1), (["21/3.", &hard], 3), (["1/1 0", &hard], 2)]
    {
        let finished = run(&["solve", "--optimal", "--nodes", "1000"], lines.join("\n"));
        assert_eq!((finished.status, finished.stdout.lines().count()), (status, 2), "{finished:?}");
    }
}

#[test]
fn a_puzzle_is_named_by_its_id_its_file_or_its_number() {
    let folder = tempfile::tempdir().unwrap();
    let one = write(folder.path(), "one.txt", "2\n1 2\n0 3\n");
    let two = write(folder.path(), "two", "12345678.\n123.46758\n");
    let named = write(folder.path(), "named.json", r#"{"id": 9, "start": "12/3."}"#);
    let finished = run(&["solve", "--json", &two, &one, "gone.txt", &named], "");
    assert_eq!(column(&records(&finished), "id"), json!(["1", "2", "one.txt", "gone.txt", "9"]));
    assert!(finished.status == 2 && finished.stderr.contains("--pairs"), "{finished:?}");
    let paired = run(&["solve", "--json", "--pairs", &two], "");
    assert_eq!((column(&records(&paired), "length"), &*paired.stderr), (json!([3]), ""));
    assert_eq!(column(&records(&run(&["hint", "--json", "--pairs", &two], "")), "length"), json!([3]));
    assert_eq!(records(&run(&["solve", "--json", "12/3.", "--goal", &one], ""))[0]["moves"], "L");
}

#[test]
fn csv_keeps_formulas_as_text() {
    let printed = run(&["solve", "--csv"], MIXED).stdout;
    let rows: Vec<_> =
        csv::Reader::from_reader(printed.as_bytes()).into_records().map(Result::unwrap).collect();
    let rows: Vec<_> = rows.iter().map(|row| (&row[0], &row[1])).collect();
    assert_eq!(rows, [("'=1+1", "optimal"), ("odd", "unsolvable"), ("typo", "invalid"), ("a,b", "optimal")]);
}

#[test]
fn a_run_resumes_from_wherever_its_output_was_cut() {
    let folder = tempfile::tempdir().unwrap();
    let input = write(folder.path(), "in.csv", MIXED);
    for name in ["out.jsonl", "out.csv"] {
        let output = write(folder.path(), name, "");
        let resume = || {
            (
                run(&["solve", &input, "--output", &output, "--resume"], "").status,
                fs::read_to_string(&output).unwrap(),
            )
        };
        let openings = |text: &str| text.lines().map(|line| line[..20].to_owned()).collect::<Vec<_>>();
        let (_, whole) = resume();
        let ends = whole.match_indices('\n').map(|(end, _)| end);
        for cut in ends.flat_map(|end| [end - 30, end, end + 1]).chain([3]) {
            write(folder.path(), name, &whole[..cut]);
            let (status, resumed) = resume();
            assert_eq!((status, openings(&resumed)), (2, openings(&whole)), "cut at {cut}");
            assert!(resumed.starts_with(&whole[..whole[..cut].rfind('\n').unwrap_or(0)]));
        }
    }
}

#[test]
fn no_other_file_is_resumed_or_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let input = write(folder.path(), "in.txt", "12/3.\n12/.3\n");
    let answers = run(&["solve", &input, "--json"], "").stdout;
    for (text, options) in [
        ("my notes", &[][..]),
        (&answers, &["--goal", "first"]),
        (&answers, &["--csv"]),
        (&answers.repeat(2), &[]),
    ] {
        let output = write(folder.path(), "out", text);
        assert_eq!(
            run(&[&["solve", &input, "--output", &output, "--resume"], options].concat(), "").status,
            2
        );
        assert_eq!(fs::read_to_string(&output).unwrap(), text);
    }
    assert_eq!(run(&["solve", &input, "--output", &input], "").status, 2);
    assert_eq!(fs::read_to_string(&input).unwrap(), "12/3.\n12/.3\n");
}

#[test]
fn a_program_that_waits_gets_its_answer() {
    let mut child = spawn(&["solve", "--json"]);
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    for count in [1, 1, 1, 300, 1, 77].repeat(4) {
        input.write_all("123.46758\n".repeat(count).as_bytes()).unwrap();
        for _ in 0..count {
            let mut line = String::new();
            output.read_line(&mut line).unwrap();
            assert!(line.contains("\"RDR\""), "{line}");
        }
    }
    drop(output);
    // Another test's child may hold the pipe open between its fork and its exec, so one line may not do.
    while writeln!(input, "123.46758").is_ok() {}
    let finished = child.wait_with_output().unwrap();
    assert!(finished.status.success() && finished.stderr.is_empty(), "a closed pipe is a quiet exit");
}

#[cfg(unix)]
#[test]
fn an_interrupt_prints_what_is_known() {
    let mut child = spawn(&["solve", "--json", "--optimal", "--threads", "1", "--memory", "100M"]);
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    input.write_all(format!("{}{}\n", "12/3.\n".repeat(200), hard_board()).as_bytes()).unwrap();
    assert!(output.by_ref().take(200).all(|line| line.unwrap().contains("optimal")));
    // Time for the last search to begin; the input stays open all along.
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    assert!(output.next().unwrap().unwrap().contains("\"solved\""));
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

/// The rows of a table, by column name.
fn rows(path: &Path) -> Vec<std::collections::HashMap<String, String>> {
    let reader = csv::ReaderBuilder::new().delimiter(b'\t').from_path(path).unwrap();
    reader.into_deserialize().map(Result::unwrap).collect()
}

/// Whether each puzzle of a file is solvable, if all can be read.
fn verdicts(file: impl Read, goal: &str) -> Option<Vec<bool>> {
    let mut options = tilewise::ReadOptions::new();
    options.goal = Some(goal.into());
    options.entries(file).map(|entry| Some(entry.puzzle.ok()?.is_solvable())).collect()
}

#[test]
fn files_of_courses_get_their_verdicts() {
    for (text, last, snail) in [
        ("3\n 1  2  3\n 4  0  6\n 7  5  8\n", Some(true), Some(false)),
        ("# a comment\n3\n1 2 3 # another\n0 8 4\n7 6 5\n", Some(false), Some(true)),
        ("2\r\n1 2\r\n0 3\r\n\r\n", Some(true), Some(true)),
        ("2\n2 1\n0 3", Some(false), Some(false)),
        ("", None, None),
        ("# only a comment\n", None, None),
        ("3\n1 2 3\n4 0 6\n", None, None),
        ("3\n1 2\n3 4\n5 0\n", None, None),
        ("3\n1 2 3\n4 0 6\n7 5 5\n", None, None),
        ("3\n1 2 3\n4 0 6\n7 5 19\n", None, None),
    ] {
        let found = ["last", "snail"].map(|goal| verdicts(text.as_bytes(), goal));
        assert_eq!(found, [last, snail].map(|verdict| Some(vec![verdict?])), "{text:?}");
    }
    for (folder, goal, verdict) in [
        ("princeton", "last", "optimal_len"),
        ("school42", "snail", "snail"),
        ("school42", "last", "blank_last"),
    ] {
        let Some(folder) = shared_data(folder) else { continue };
        for row in rows(&folder.join("EXPECTED.tsv")) {
            let found = verdicts(fs::File::open(folder.join(&row["file"])).unwrap(), goal);
            match &*row[verdict] {
                // It lacks only its size line.
                _ if row["file"] == "go0h-bad-no_side" => assert_eq!(found.map(|found| found.len()), Some(1)),
                "invalid" => assert_eq!(found, None, "{row:?}"),
                verdict => assert_eq!(found, Some(vec![verdict != "unsolvable"]), "{row:?}"),
            }
        }
    }
}

#[test]
fn tables_of_boards_are_read_as_they_are() {
    let tables = [
        "korf/korf100",
        "korf/korf-felner50",
        "deepcubea/puzzle15",
        "deepcubea/puzzle24",
        "deepcubea/puzzle35",
        "deepcubea/puzzle48",
        "figures/antipodes-4x4",
    ];
    let ours = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/lengths.tsv");
    for path in tables.iter().filter_map(|name| shared_data(&format!("{name}.tsv"))).chain([ours]) {
        let entries = tilewise::ReadOptions::new().entries(fs::File::open(&path).unwrap());
        let found = entries
            .map(|entry| (entry.id.unwrap(), entry.puzzle.unwrap().start().to_string().replace('/', " ")));
        assert!(
            found.eq(rows(&path).iter().map(|row| (row["id"].clone(), row["tiles"].clone()))),
            "{path:?}"
        );
    }
}
