//! The JavaScript package's size, its speed beside the native program's, and the page's first visit.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Bench;
use super::measure::{self, ratio, report, show_time};
use crate::process::read;
use crate::web::{build, node, npm, tools};

/// The package's default. With equal caps and a limit of work, both sides build the same tables.
const MEMORY: u64 = 256 << 20;

pub fn run(bench: &Bench) -> Result<()> {
    let browser = tools::browser()?;
    build()?;
    let packed: Value = serde_json::from_str(&read(&mut npm("pack --dry-run --ignore-scripts --json"))?)?;
    let bytes = packed[0]["size"].as_u64().context("npm gives the tarball's size")?;
    report("the tarball", format!("{} KB", bytes.div_ceil(1000)));

    let share = if bench.quick { 5 } else { 1 };
    compare(bench, "4x4", 50 / share, 10_000_000_000)?;
    compare(bench, "10x10", 5 / share, 3_000_000)?;

    let visits = read(node(&format!("scripts/bench-page.js {}", 10 / share)).env("CHROMIUM", browser))?;
    for (what, figures) in visits.lines().filter_map(|line| line.split_once('\t')) {
        report(what, figures);
    }
    Ok(())
}

/// Solves random boards on one thread from an empty cache, natively and in Node.js.
fn compare(bench: &Bench, size: &str, count: usize, nodes: u64) -> Result<()> {
    let folder = bench.scratch("web")?;
    let boards = folder.join("boards.txt");
    fs::write(
        &boards,
        read(&mut bench.tilewise(&format!("scramble --size {size} --count {count} --seed 1")))?,
    )?;
    let mut native = bench.tilewise(&format!("solve --json --threads 1 --memory {MEMORY} --nodes {nodes}"));
    native.env("TILEWISE_TABLES", folder.join("tables"));
    let native = measure::run(&mut native, Some(&boards))?.records()?;
    let wasm =
        measure::run(&mut node(&format!("scripts/bench-solve.js {nodes}")), Some(&boards))?.records()?;
    ensure!(native.len() == count && wasm.len() == count, "some boards were not answered");

    let sum = |records: &[Value], field: &str| {
        records.iter().filter_map(|record| record[field].as_f64()).sum::<f64>()
    };
    let time = |records: &[Value]| Duration::from_secs_f64(sum(records, "seconds"));
    for (name, records) in [("native", &native), ("WebAssembly", &wasm)] {
        let work = format!("{} nodes, {} moves", sum(records, "nodes"), sum(records, "length"));
        report(format!("{count} boards of {size}, {name}"), format!("{}, {work}", show_time(time(records))));
    }
    report("  WebAssembly's time over native", ratio(time(&wasm), time(&native)));
    Ok(())
}
