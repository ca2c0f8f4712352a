//! The benchmarks of the Python package, which are in python/benchmarks.

use std::process::Command;

use anyhow::Result;

use super::Bench;
use crate::process;
use crate::python::Python;

pub fn package(bench: &Bench) -> Result<()> {
    let mut script = script(bench, "package")?;
    script.arg("--command").arg(&bench.binary);
    if let Some(python) = bench.peer("slidingpuzzle") {
        script.arg("--peer").arg(python);
    }
    process::run(&mut script)
}

pub fn cluster(bench: &Bench) -> Result<()> {
    let Some(boards) = bench.data("korf/korf-felner50.tsv") else { return Ok(()) };
    process::run(script(bench, "cluster")?.arg(boards))
}

fn script(bench: &Bench, name: &str) -> Result<Command> {
    let quick = if bench.quick { "--quick" } else { "" };
    let mut script = Python::set_up("release")?.command(&format!("python/benchmarks/{name}.py {quick}"));
    // The same table folder as the command's.
    script.envs(bench.tilewise("").get_envs().filter_map(|(name, value)| Some((name, value?))));
    Ok(script)
}
