//! `tilewise < in`, beside an empty Rust program and the peer `bfs`, a published breadth-first answer.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, time::Duration};

use anyhow::{Result, ensure};

use super::Bench;
use super::measure::{self, Run, race, ratio, report, show_memory, show_time};
use crate::process;

/// What each question is, its input and its answer. The first is the measure of a million pairs.
const QUESTIONS: [(&str, &str, &str); 5] = [
    ("31 moves", "12345678.\n8672543.1\n", "31"),
    ("unsolvable", "12345678.\n12345687.\n", "-1"),
    // With one pair of equal tiles, a search has as many boards to visit as with none.
    ("two equal tiles, 31 moves", "11345678.\n8671543.1\n", "31"),
    ("two equal tiles, no solution", "11345678.\n11345679.\n", "-1"),
    ("two sets of four equal tiles", "aaaabbbb.\n.bbbbaaaa\n", "20"),
];

pub fn run(bench: &Bench) -> Result<()> {
    let folder = bench.scratch("prev19")?;
    let (empty, bfs) = (build_empty_program(&folder)?, bench.peer("bfs"));
    let input = folder.join("in.txt");
    let mut baselines = Vec::new();
    for (what, question, answer) in QUESTIONS {
        fs::write(&input, question)?;
        let rounds = if bench.quick { 50 } else { 500 };
        let [ours, idle] =
            race(rounds, [(bench.tilewise(""), Some(&input)), (Command::new(&empty), Some(&input))])?;
        ensure!(ours.stdout.trim() == answer, "the answer for {what} is {}", ours.stdout);
        let mut figures = format!("{}, {} an empty program", cost(&ours), ratio(ours.time, idle.time));
        if let Some(bfs) = &bfs {
            let [theirs] = race(3, [(Command::new(bfs), Some(&input))])?;
            ensure!(theirs.stdout.trim() == answer, "the answer of bfs for {what} is {}", theirs.stdout);
            figures += &format!("; bfs {}, {} ours", show_time(theirs.time), ratio(theirs.time, ours.time));
            baselines.push(theirs.time);
        }
        report(what, figures);
    }
    many_pairs(bench, &input, baselines.first().copied())
}

fn many_pairs(bench: &Bench, input: &Path, one_by_bfs: Option<Duration>) -> Result<()> {
    for pairs in [10_000, 1_000_000] {
        write_random_pairs(input, pairs)?;
        // The first run's memory counts: later ones are charged with the output that we then hold.
        let memory = measure::run(&mut bench.tilewise("judge prev19"), Some(input))?.memory;
        let [ours] = race(5, [(bench.tilewise("judge prev19"), Some(input))])?;
        ensure!(ours.status.success() && ours.stdout.lines().count() == pairs, "some pairs have no answer");
        let beside =
            one_by_bfs.map(|time| format!(", {} bfs on one pair of 31 moves", ratio(ours.time, time)));
        report(format!("{pairs} random pairs"), cost(&Run { memory, ..ours }) + &beside.unwrap_or_default());
    }
    Ok(())
}

fn cost(run: &Run) -> String {
    format!("{}, {}", show_time(run.time), show_memory(run.memory))
}

fn build_empty_program(folder: &Path) -> Result<PathBuf> {
    let (source, program) =
        (folder.join("empty.rs"), folder.join(format!("empty{}", env::consts::EXE_SUFFIX)));
    fs::write(&source, "fn main() {}\n")?;
    process::read(
        process::command("rustc").args(["-O", "-Cstrip=debuginfo", "-o"]).args([&program, &source]),
    )?;
    Ok(program)
}

fn write_random_pairs(path: &Path, pairs: usize) -> Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    let (mut line, mut state) = (*b"12345678.\n", 1_u64);
    for _ in 0..2 * pairs {
        for last in 1..9 {
            // Knuth's MMIX generator.
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            line.swap((state >> 33) as usize % (last + 1), last);
        }
        out.write_all(&line)?;
    }
    Ok(out.flush()?)
}
