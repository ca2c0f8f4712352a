//! The JavaScript package's size, its speed beside the native program's, and the page's first visit.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Bench;
use super::measure::{self, ratio, report, show_time};
use crate::process::read;
use crate::web::{build, node, npm, tools};

/// The package's default. With equal caps and a limit of work, both sides build the same tables.
const MEMORY: u64 = 256 << 20;

/// More nodes than any proof here takes.
const NO_LIMIT: u64 = 10_000_000_000;

/// Random boards, and the nodes that each may take.
struct Sample {
    size: &'static str,
    metric: &'static str,
    count: usize,
    nodes: u64,
}

const SAMPLES: [Sample; 4] = [
    Sample { size: "4x4", metric: "stm", count: 300, nodes: NO_LIMIT },
    Sample { size: "4x4", metric: "mtm", count: 5, nodes: NO_LIMIT },
    Sample { size: "10x10", metric: "stm", count: 3, nodes: 3_000_000 },
    Sample { size: "30x30", metric: "stm", count: 3, nodes: 3_000_000 },
];

pub fn run(bench: &Bench) -> Result<()> {
    let browser = tools::CHROMIUM.path()?;
    build()?;
    let packed: Value = serde_json::from_str(&read(&mut npm("pack --dry-run --ignore-scripts --json"))?)?;
    let bytes = packed[0]["size"].as_u64().context("npm gives the tarball's size")?;
    report("the tarball", format!("{} KB", bytes.div_ceil(1000)));

    let (rounds, visits) = if bench.quick { (1, 3) } else { (3, 11) };
    let rounds = bench.rounds.unwrap_or(rounds).max(1);
    SAMPLES.iter().try_for_each(|sample| compare(bench, sample, rounds))?;

    let mut page = node(&format!("scripts/bench-page.js {visits}"));
    if let Some(folder) = bench.data("screenshots") {
        let labels = fs::read_to_string(folder.join("labels.tsv"))?;
        let phones =
            labels.lines().filter(|row| row.contains("\tphone\t")).filter_map(|row| row.split('\t').next());
        page.args(phones.map(|name| folder.join(name)));
    }
    let visits = read(page.env("CHROMIUM", browser))?;
    for (what, figures) in visits.lines().filter_map(|line| line.split_once('\t')) {
        report(what, figures);
    }
    Ok(())
}

/// Solves a sample on one thread from an empty cache, natively and in Node.js by turns.
fn compare(bench: &Bench, &Sample { size, metric, count, nodes }: &Sample, rounds: usize) -> Result<()> {
    let scramble = read(&mut bench.tilewise(&format!("scramble --size {size} --count {count} --seed 1")))?;
    let mut pairs = Vec::new();
    for _ in 0..rounds {
        let folder = bench.scratch("web")?;
        let boards = folder.join("boards.txt");
        fs::write(&boards, &scramble)?;
        let limits = format!("--threads 1 --memory {MEMORY} --nodes {nodes}");
        let mut native = bench.tilewise(&format!("solve --json --metric {metric} {limits}"));
        native.env("TILEWISE_TABLES", folder.join("tables"));
        let wasm = node(&format!("scripts/bench-solve.js {metric} {nodes}"));
        pairs.push([Totals::of(native, &boards, count)?, Totals::of(wasm, &boards, count)?]);
    }
    let slowdown = |[native, wasm]: &[Totals; 2]| wasm.time.div_duration_f64(native.time);
    pairs.sort_by(|first, second| slowdown(first).total_cmp(&slowdown(second)));
    for (name, Totals { time, nodes, moves }) in ["native", "WebAssembly"].iter().zip(&pairs[rounds / 2]) {
        let figures = format!("{}, {nodes} nodes, {moves} moves", show_time(*time));
        report(format!("{count} boards of {size}, {metric}, {name}"), figures);
    }
    let [least, median, most] =
        [0, rounds / 2, rounds - 1].map(|round| ratio(pairs[round][1].time, pairs[round][0].time));
    report("  WebAssembly's time over native", format!("{median}, from {least} to {most}"));
    Ok(())
}

struct Totals {
    time: Duration,
    nodes: f64,
    moves: f64,
}

impl Totals {
    fn of(mut solver: Command, boards: &Path, count: usize) -> Result<Self> {
        let records = measure::run(&mut solver, Some(boards))?.records()?;
        ensure!(records.len() == count, "some boards were not answered");
        let sum = |field: &str| records.iter().filter_map(|record| record[field].as_f64()).sum();
        Ok(Totals {
            time: Duration::from_secs_f64(sum("seconds")),
            nodes: sum("nodes"),
            moves: sum("length"),
        })
    }
}
