//! Each judge's slowest test, and how soon `stress` finds the fault in the peer `dfs`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Bench;
use super::measure::{self, race, report, show_memory, show_time};
use crate::process;

pub fn run(bench: &Bench) -> Result<()> {
    for line in process::read(&mut bench.tilewise("judge --list"))?.lines() {
        let name = line.split(' ').next().context("a judge's line starts with its name")?;
        if name == "devquiz" {
            continue;
        }
        let folder = bench.scratch("judges")?;
        process::read(bench.tilewise("judge").arg(name).arg("--make-tests").arg(&folder))?;
        report(name, worst_costs(bench, name, &folder)?);
    }
    if let Some(dfs) = bench.peer("dfs") {
        let mut stress = bench.tilewise("stress --save");
        stress.arg(bench.scratch("judges")?.join("failed.in")).arg("--").arg(dfs);
        let [run] = race(3, [(stress, None)])?;
        ensure!(run.stdout.contains("stack overflow"), "stress missed the fault:\n{}", run.stdout);
        report("stress finds the stack overflow in dfs", show_time(run.time));
    }
    Ok(())
}

fn worst_costs(bench: &Bench, name: &str, folder: &Path) -> Result<String> {
    let mut runs = Vec::new();
    for input in (1..).map(|number| folder.join(format!("{number}.in"))).take_while(|input| input.exists()) {
        let run = measure::run(bench.tilewise("judge").arg(name), Some(&input))?;
        let expected = fs::read_to_string(input.with_extension("out"))?;
        ensure!(run.stdout.len() == expected.len(), "the answer to {} has changed", input.display());
        runs.push(run);
    }
    let time = runs.iter().map(|run| run.time).max().context("there are no tests")?;
    let memory = runs.iter().map(|run| run.memory).max().unwrap_or_default();
    Ok(format!("the worst of {} tests: {}, {}", runs.len(), show_time(time), show_memory(memory)))
}
