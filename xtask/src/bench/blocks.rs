//! Klotski, Rush Hour and the larger trays.
//!
//! A peer reads a board a line, in canonical text, and prints a line with its length and its seconds for each.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::Bench;
use super::measure::{self, ratio, report, show_memory, show_time};
use crate::process;

/// Each row's name, table, the start of its ids, rules and peer.
const RACES: [[&str; 5]; 4] = [
    ["classic", "huarongdao", "fayaa-1\t", "klotski", "klotski"],
    ["huarongdao", "huarongdao", "", "klotski", "klotski"],
    ["cards", "rush-hour", "card-", "rush-hour", "rush"],
    ["rush-hour", "rush-hour", "", "rush-hour", "rush"],
];
const TRAYS: [&str; 3] = ["gnome-klotski", "layton", "cs61b"];
/// The tray that two threads are measured on.
const LARGE: (&str, &str) = ("gnome-klotski", "gnome-23\t");

pub fn run(bench: &Bench) -> Result<()> {
    let is_chosen =
        bench.choose_rows(RACES.iter().map(|row| row[0]).chain(TRAYS).chain(["threads", "two-blanks"]))?;
    let file = &bench.scratch("blocks")?.join("boards.txt");
    if is_chosen("two-blanks") {
        let count = bench.boards.unwrap_or(if bench.quick { 5 } else { 100 });
        fs::write(
            file,
            process::read(
                &mut bench.tilewise(&format!("scramble --size 4x4 --blanks 2 --seed 1 -n {count}")),
            )?,
        )?;
        let mut seconds = Vec::from_iter(ours(bench, "--blanks 2", file)?.into_iter().map(|(_, time)| time));
        seconds.sort();
        let mean = seconds.iter().sum::<Duration>() / count as u32;
        report(
            "two-blanks",
            format!("mean {}, the worst of {count} {}", show_time(mean), show_time(seconds[count - 1])),
        );
    }
    let Some(data) = bench.data("blocks") else { return Ok(()) };
    // Lines that each hold a start and its goal.
    let puzzles = |table: &str, prefix: &str| -> Result<Vec<[String; 3]>> {
        let text = fs::read_to_string(data.join(format!("{table}.tsv")))?;
        let at = text.split('\t').position(|name| name == "board").context("the table has no boards")?;
        let rows = text.lines().skip(1).filter(|row| row.starts_with(prefix));
        Ok(rows
            .map(|row| [0, at, at + 1].map(|column| row.split('\t').nth(column).unwrap_or_default().into()))
            .collect())
    };
    for [name, table, prefix, rules, peer] in RACES.into_iter().filter(|row| is_chosen(row[0])) {
        fs::write(
            file,
            String::from_iter(puzzles(table, prefix)?.iter().map(|[_, board, _]| format!("{board}\n"))),
        )?;
        race(bench, name, &format!("--rules {rules}"), bench.peer(peer).as_deref(), file)?;
    }
    let solve = |[_, board, goal]: &[String; 3], options: &str| {
        let mut command = bench.tilewise(&format!("solve --json --rules blocks --memory 4G {options}"));
        measure::run(command.args([board, goal]), None)
    };
    for table in TRAYS.into_iter().filter(|table| is_chosen(table)) {
        let mut worst = (Duration::ZERO, 0);
        for puzzle in puzzles(table, "")? {
            let run =
                solve(&puzzle, if bench.quick { "--threads 1 --time 1s" } else { "--threads 1 --time 1m" })?;
            let record = &run.records()?[0];
            if record["status"] != "optimal" || run.time.as_secs() >= 3 {
                let figures = format!(
                    "{}, at least {}; {}, {}",
                    record["length"],
                    record["lower_bound"],
                    show_time(run.time),
                    show_memory(run.memory)
                );
                report(format!("  {}", puzzle[0]), figures);
            } else {
                worst = (worst.0.max(run.time), worst.1.max(run.memory));
            }
        }
        report(
            format!("{table}, the worst of the others"),
            format!("{}, {}", show_time(worst.0), show_memory(worst.1)),
        );
    }
    for puzzle in puzzles(LARGE.0, LARGE.1)?.iter().filter(|_| is_chosen("threads")) {
        let (one, two) =
            (solve(puzzle, "--optimal --threads 1")?.time, solve(puzzle, "--optimal --threads 2")?.time);
        report(
            "threads",
            format!("{}: {} with one, {} with two", ratio(one, two), show_time(one), show_time(two)),
        );
    }
    Ok(())
}

/// Each board's length, or -1, and the time that it took inside the process.
type Answers = Vec<(i64, Duration)>;

fn ours(bench: &Bench, options: &str, file: &Path) -> Result<Answers> {
    let run = measure::run(
        &mut bench.tilewise(&format!("solve --json --optimal --threads 1 {options}")),
        Some(file),
    )?;
    let answer = |record: &serde_json::Value| {
        Some((record["length"].as_i64().unwrap_or(-1), Duration::from_secs_f64(record["seconds"].as_f64()?)))
    };
    run.records()?.iter().map(answer).collect::<Option<_>>().context("a board was not searched")
}

fn race(bench: &Bench, name: &str, options: &str, peer: Option<&Path>, file: &Path) -> Result<()> {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..bench.rounds.unwrap_or(if bench.quick { 1 } else { 11 }).max(1) {
        let answers = ours(bench, options, file)?;
        times[0].push(answers.iter().map(|answer| answer.1).sum::<Duration>());
        let Some(peer) = peer else { continue };
        let parse = |line: &str| {
            line.split_once(' ').and_then(|(length, seconds)| {
                Some((length.parse().ok()?, Duration::from_secs_f64(seconds.parse().ok()?)))
            })
        };
        let theirs: Answers =
            measure::run(&mut Command::new(peer), Some(file))?.stdout.lines().filter_map(parse).collect();
        ensure!(
            theirs.iter().map(|answer| answer.0).eq(answers.iter().map(|answer| answer.0)),
            "the peer has other lengths"
        );
        times[1].push(theirs.iter().map(|answer| answer.1).sum());
    }
    let [Some(ours), theirs] = times.map(|mut times| {
        times.sort();
        times.get(times.len() / 2).copied()
    }) else {
        return Ok(());
    };
    let beside = theirs.map(|theirs| format!(", the peer {}: {}", show_time(theirs), ratio(theirs, ours)));
    report(name, show_time(ours) + &beside.unwrap_or_default());
    Ok(())
}
