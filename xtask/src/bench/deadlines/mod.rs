//! The length of `solve`'s answers by a deadline, one board at a time on every core.

mod cases;
mod plot;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use self::cases::Boards::{self, Published, Uniform, Walled};
use self::cases::{Case, Goal, square};
use super::Bench;
use super::measure::{self, report, show_memory, show_time};
use crate::process;

const KORF: Boards = Published("korf/korf-felner50.tsv", "optimal_len");

/// Each row's name, boards, seconds a board, metric, and count of boards.
const ROWS: [(&str, Boards, f64, &str, usize); 21] = [
    ("korf-quick", KORF, 0.1, "stm", 50),
    ("deepcubea-5", Published("deepcubea/puzzle24.tsv", "optimal_len"), 2.3, "stm", 50),
    ("deepcubea-6", Published("deepcubea/puzzle35.tsv", "deepcubea_len"), 4.5, "stm", 50),
    ("deepcubea-7", Published("deepcubea/puzzle48.tsv", "deepcubea_len"), 14.0, "stm", 50),
    ("uniform-10", square(10), 3.0, "stm", 50),
    ("uniform-20", square(20), 3.0, "stm", 10),
    ("uniform-100", square(100), 3.0, "stm", 10),
    ("uniform-256", square(256), 3.0, "stm", 2),
    ("narrow", Uniform([2, 30], Goal::Distinct), 1.0, "stm", 10),
    ("labels-20", Uniform([20, 20], Goal::Labels(16)), 3.0, "stm", 3),
    ("labels-100", Uniform([100, 100], Goal::Labels(16)), 3.0, "stm", 3),
    ("named-100", Uniform([100, 100], Goal::Named(100)), 3.0, "stm", 3),
    ("blank-256", Uniform([256, 256], Goal::Named(0)), 3.0, "stm", 2),
    ("walls-10", Walled(10), 3.0, "stm", 10),
    ("walls-20", Walled(20), 3.0, "stm", 10),
    ("walls-100", Walled(100), 3.0, "stm", 2),
    ("multi-5", square(5), 1.0, "mtm", 5),
    ("multi-7", square(7), 3.0, "mtm", 5),
    ("multi-10", square(10), 3.0, "mtm", 50),
    ("multi-20", square(20), 3.0, "mtm", 10),
    ("multi-100", square(100), 3.0, "mtm", 10),
];

const PLOT_SIDES: [usize; 5] = [5, 7, 10, 20, 100];
const PLOT_SECONDS: [f64; 6] = [0.01, 0.03, 0.1, 0.3, 1.0, 3.0];

/// Means over some boards, and the worst time and memory.
#[derive(Default)]
struct Figures {
    length: f64,
    lower_bound: f64,
    reference: f64,
    /// The same solutions, with each run counted once.
    runs: f64,
    time: Duration,
    memory: u64,
}

pub fn run(bench: &Bench) -> Result<()> {
    let is_chosen = bench.choose_rows(ROWS.iter().map(|row| row.0).chain(["plot"]))?;
    let peer = bench.peer("tilewise");
    let count = |usual: usize| bench.boards.unwrap_or(if bench.quick { 1 } else { usual }).max(1);
    for (name, boards, seconds, metric, usual) in ROWS.into_iter().filter(|row| is_chosen(row.0)) {
        let Some(cases) = boards.cases(bench, count(usual))? else { continue };
        let figures = solve(bench, &bench.binary, &cases, seconds, metric)?;
        report(format!("{name}: {} boards, {seconds} s each", cases.len()), describe(&figures, boards));
        if let Some(peer) = &peer {
            report("  tilewise", describe(&solve(bench, peer, &cases, seconds, metric)?, boards));
        }
    }
    if is_chosen("plot") && !bench.quick {
        draw(bench, count(2))?;
    }
    Ok(())
}

fn describe(figures: &Figures, boards: Boards) -> String {
    let Figures { length, lower_bound, reference, runs, time, memory } = *figures;
    let name = if let Published(_, column) = boards { column } else { "the distances" };
    format!(
        "{length:.2}, {:.4}x {name} ({reference:.2}); bound {lower_bound:.1}; {runs:.1} runs; at most {}, {}",
        length / reference,
        show_time(time),
        show_memory(memory)
    )
}

fn draw(bench: &Bench, count: usize) -> Result<()> {
    let mut curves = Vec::new();
    for side in PLOT_SIDES {
        let cases = square(side).cases(bench, count)?.context("random boards need no data")?;
        let mut points = Vec::new();
        for seconds in PLOT_SECONDS {
            let figures = solve(bench, &bench.binary, &cases, seconds, "stm")?;
            report(format!("plot: {side}x{side}, {seconds} s"), describe(&figures, square(side)));
            points.push((figures.time.as_secs_f64().max(seconds), figures.length / figures.reference));
        }
        curves.push((format!("{side}x{side}"), points));
    }
    Ok(fs::write(process::root().join("docs/deadlines.svg"), plot::svg(&curves))?)
}

/// Solves each board in a process of its own, so that it has every core. The first finds no tables.
fn solve(bench: &Bench, program: &Path, cases: &[Case], seconds: f64, metric: &str) -> Result<Figures> {
    let folder = bench.scratch("deadlines")?;
    let (input, tables) = (folder.join("board.txt"), folder.join("tables"));
    let arguments = format!("solve --json --metric {metric} --time {}ms", (seconds * 1e3).round());
    let (mut figures, count) = (Figures::default(), cases.len() as f64);
    for Case { puzzle, reference } in cases {
        fs::write(&input, puzzle)?;
        let mut command = Command::new(program);
        let run =
            measure::run(command.args(arguments.split(' ')).env("TILEWISE_TABLES", &tables), Some(&input))?;
        let record = run.records()?.pop().context("there is no answer")?;
        let number = |field: &str| record[field].as_f64().with_context(|| format!("no {field} for {puzzle}"));
        let moves = record["moves"].as_str().context("there are no moves")?;
        figures.length += number("length")? / count;
        figures.lower_bound += number("lower_bound")? / count;
        figures.reference += reference / count;
        figures.runs += moves.as_bytes().chunk_by(|first, second| first == second).count() as f64 / count;
        (figures.time, figures.memory) = (figures.time.max(run.time), figures.memory.max(run.memory));
    }
    Ok(figures)
}
