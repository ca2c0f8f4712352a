//! `solve --algorithm bfs` and `census`, beside the peer `bfs`, a published breadth-first search.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use super::Bench;
use super::measure::{self, race, ratio, report, show_memory, show_time};

/// The peer visits all but a few of these on its way to a board of 31 moves.
const BOARDS_OF_3X3: f64 = 181_440.0;

pub fn run(bench: &Bench) -> Result<()> {
    let input = bench.scratch("textbook")?.join("in.txt");
    fs::write(&input, "12345678.\n8672543.1\n")?;
    let ours = || (bench.tilewise("solve 12345678. 8672543.1 --algorithm bfs --json"), None);
    let rounds = if bench.quick { 3 } else { 15 };
    let (ours, theirs) = match bench.peer("bfs") {
        Some(peer) => race(rounds, [ours(), (Command::new(peer), Some(&input))])
            .map(|[ours, theirs]| (ours, Some(theirs)))?,
        None => race(rounds, [ours()]).map(|[ours]| (ours, None))?,
    };
    ensure!(ours.records()?[0]["length"] == 31, "our answer is {}", ours.stdout);
    ensure!(theirs.as_ref().is_none_or(|theirs| theirs.stdout.trim() == "31"), "the peer's answer is wrong");
    let baseline = theirs.map(|theirs| theirs.time);
    let beside = baseline.map(|time| format!("; bfs {}, {} ours", show_time(time), ratio(time, ours.time)));
    report("breadth-first search, 31 moves", show_time(ours.time) + &beside.unwrap_or_default());

    let full = ["3x4", "3x4 --metric mtm", "2x6", "2x6 --metric mtm"];
    for puzzle in if bench.quick { &["2x5"] } else { &full[..] } {
        let census = measure::run(&mut bench.tilewise(&format!("census --json --size {puzzle}")), None)?;
        ensure!(census.status.success(), "the census of {puzzle} failed");
        let boards: f64 = census.records()?.iter().filter_map(|record| record["positions"].as_f64()).sum();
        let rate = boards / census.time.as_secs_f64();
        let beside = baseline
            .map(|time| format!(", {} bfs", ratio(time.mul_f64(boards / BOARDS_OF_3X3), census.time)));
        let cost = format!("{}, {}", show_time(census.time), show_memory(census.memory));
        report(
            format!("census of {puzzle}"),
            format!("{cost}, {:.0} million boards a second{}", rate / 1e6, beside.unwrap_or_default()),
        );
    }
    Ok(())
}
