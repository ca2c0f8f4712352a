//! Proofs, one thread against one thread, beside other optimal solvers.

use std::fs;

use anyhow::{Context, Result, ensure};

use super::Bench;
use super::measure::{self, report, show_time};
use super::store::{Store, scrambles};

/// A column of a public table.
type Column = Vec<String>;

pub fn fifteen(bench: &Bench) -> Result<()> {
    let store = Store::build(bench, "large", "--size 4x4 --memory 600M")?;
    let random = scrambles(bench, "4x4", if bench.quick { 200 } else { 2000 }, 1)?;
    for (name, boards) in
        [("Korf's 100", column(bench, "korf/korf100.tsv", "tiles")?), ("random", random.clone())]
    {
        store.compare(name, &boards, "", "kociemba")?;
    }
    store.scaling("a batch", &random)
}

pub fn small_tables(bench: &Bench) -> Result<()> {
    let random = scrambles(bench, "4x4", 100, 1)?;
    let mut times = Vec::new();
    for board in &random[..9] {
        let store = Store::empty(bench, "small")?;
        times.push(measure::run(store.tilewise("solve").arg(board), None)?.time);
    }
    times.sort_unstable();
    report(
        "one board from an empty cache, median of 9",
        format!("{}; at most {}", show_time(times[4]), show_time(times[8])),
    );
    let store = Store::build(bench, "small", "--size 4x4 --memory 100M")?;
    store.compare("Korf's 100", &column(bench, "korf/korf100.tsv", "tiles")?, "--memory 100M", "slidy")?;
    let store = Store::build(bench, "small", "--size 4x4 --metric mtm --memory 100M")?;
    store.compare(
        "random, multi-tile",
        &random[..if bench.quick { 10 } else { 40 }],
        "--metric mtm",
        "slidy-mtm",
    )
}

pub fn multi_tile(bench: &Bench) -> Result<()> {
    let rows = [("4x4", "1G", 300), ("2x7", "1G", 30), ("2x8", "1G", 30), ("4x4", "4G", 300)];
    for (size, memory, count) in rows.into_iter().take(if bench.quick { 1 } else { rows.len() }) {
        let options = format!("--size {size} --metric mtm --memory {memory}");
        let store = Store::build(bench, "large", &options)?;
        let boards = scrambles(bench, size, count, 1)?;
        let ours = store.solve(&boards, &format!("--threads 1 {options}"))?.context("there are boards")?;
        store.report_beside(
            &format!("random {size}"),
            &boards,
            &ours,
            (size == "4x4").then_some("slidy-mtm"),
        )?;
    }
    Ok(())
}

pub fn deepest(bench: &Bench) -> Result<()> {
    let store = Store::build(bench, "large", "--size 4x4 --memory 600M")?;
    let mut boards = column(bench, "figures/antipodes-4x4.tsv", "tiles")?;
    boards.truncate(if bench.quick { 2 } else { 17 });
    store.compare("80 moves", &boards, "", "kociemba")?;
    store.scaling("one hard board", &boards[..boards.len().min(1)])
}

pub fn nineteen(bench: &Bench) -> Result<()> {
    let options = "--size 5x4 --memory 8G";
    let store = Store::build(bench, "large", options)?;
    let boards = scrambles(bench, "5x4", bench.boards.unwrap_or(if bench.quick { 2 } else { 20 }), 1)?;
    let ours = store.solve(&boards, &format!("--threads 1 {options}"))?.context("there are boards")?;
    store.report_beside("random 5x4", &boards, &ours, None)?;
    store.report_beside_build(&boards, &ours, options)
}

pub fn twenty_four(bench: &Bench) -> Result<()> {
    let (table, options) = ("korf/korf-felner50.tsv", "--size 5x5 --memory 8G");
    let numbers = |name| -> Result<Vec<u64>> {
        column(bench, table, name)?.iter().map(|text| Ok(text.parse()?)).collect()
    };
    let mut published: Vec<((u64, u64), String)> = numbers("nodes")?
        .into_iter()
        .zip(numbers("optimal_len")?)
        .zip(column(bench, table, "tiles")?)
        .collect();
    published.sort_unstable();
    let ((nodes, lengths), boards): ((Vec<u64>, Vec<u64>), Column) = published.into_iter().unzip();
    let is_chosen = bench.choose_rows(["five", "ten", "thirty"].into_iter())?;
    let store = Store::build(bench, "large", options)?;
    let checkpoint = format!("--checkpoint {}", store.folder.join("proofs").display());
    for (row, count, more) in
        [("five", 5, "--threads 1"), ("ten", 10, "--threads 1"), ("thirty", 30, &checkpoint)]
    {
        let count = bench.boards.unwrap_or(if bench.quick { 2 } else { count }).min(boards.len());
        let boards = &boards[..count * usize::from(is_chosen(row))];
        let Some(ours) = store.solve(boards, &format!("{options} {more}"))? else { continue };
        ensure!(ours.lengths == lengths[..count], "the published lengths are not {:?}", ours.lengths);
        store.report_beside(
            "the easiest of Korf and Felner's",
            boards,
            &ours,
            (row == "five").then_some("clausecker"),
        )?;
        let easiest = nodes[..count].iter().sum::<u64>() as f64;
        let all =
            ours.process.time.mul_f64(nodes.iter().sum::<u64>() as f64 / easiest).as_secs_f64() / 3600.0;
        let share = easiest / ours.nodes as f64;
        report(
            "  the paper's nodes",
            format!("{share:.1} times ours; at that rate all 50 would take {all:.1} hours"),
        );
        if row == "ten" {
            store.report_beside_build(boards, &ours, options)?;
        }
    }
    Ok(())
}

fn column(bench: &Bench, table: &str, name: &str) -> Result<Column> {
    let Some(path) = bench.data(table) else { return Ok(Vec::new()) };
    let text = fs::read_to_string(path)?;
    let mut rows = text.lines().map(|row| row.split('\t'));
    let index = rows
        .next()
        .and_then(|mut header| header.position(|title| title == name))
        .context("a column is missing")?;
    Ok(rows.filter_map(|mut row| row.nth(index).map(str::to_owned)).collect())
}
