//! The length of `solve`'s answers by a deadline, one board at a time on every core.

mod plot;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::Bench;
use super::measure::{self, report, show_memory, show_time};
use crate::process;

#[derive(Clone, Copy)]
enum Boards {
    /// A table of the public data, and its column of lengths to compare with.
    Published(&'static str, &'static str),
    /// Uniformly random boards, compared with their Manhattan distance.
    Uniform,
}

const KORF: Boards = Boards::Published("korf/korf-felner50.tsv", "optimal_len");

/// Each row's name, side, boards, seconds a board, metric, and count of boards.
const ROWS: [(&str, usize, Boards, f64, &str, usize); 14] = [
    ("korf-quick", 5, KORF, 0.1, "stm", 50),
    ("korf", 5, KORF, 3.0, "stm", 20),
    ("deepcubea-5", 5, Boards::Published("deepcubea/puzzle24.tsv", "optimal_len"), 2.3, "stm", 20),
    ("deepcubea-6", 6, Boards::Published("deepcubea/puzzle35.tsv", "deepcubea_len"), 4.5, "stm", 15),
    ("deepcubea-7", 7, Boards::Published("deepcubea/puzzle48.tsv", "deepcubea_len"), 14.0, "stm", 6),
    ("uniform-10", 10, Boards::Uniform, 3.0, "stm", 4),
    ("uniform-20", 20, Boards::Uniform, 3.0, "stm", 4),
    ("uniform-100", 100, Boards::Uniform, 3.0, "stm", 2),
    ("uniform-256", 256, Boards::Uniform, 3.0, "stm", 1),
    ("multi-5", 5, Boards::Uniform, 1.0, "mtm", 5),
    ("multi-7", 7, Boards::Uniform, 3.0, "mtm", 3),
    ("multi-10", 10, Boards::Uniform, 3.0, "mtm", 2),
    ("multi-20", 20, Boards::Uniform, 3.0, "mtm", 2),
    ("multi-100", 100, Boards::Uniform, 3.0, "mtm", 1),
];

const PLOT_SIDES: [usize; 5] = [5, 7, 10, 20, 100];
const PLOT_SECONDS: [f64; 6] = [0.01, 0.03, 0.1, 0.3, 1.0, 3.0];

/// A board's tiles, and the length that its solutions are compared with.
type Case = (String, f64);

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
    for (name, side, boards, seconds, metric, usual) in ROWS.into_iter().filter(|row| is_chosen(row.0)) {
        let Some(cases) = cases(bench, side, boards, count(usual))? else { continue };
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
    let name = if let Boards::Published(_, column) = boards { column } else { "Manhattan" };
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
        let cases = uniform(bench, side, count)?;
        let mut points = Vec::new();
        for seconds in PLOT_SECONDS {
            let figures = solve(bench, &bench.binary, &cases, seconds, "stm")?;
            report(format!("plot: {side}x{side}, {seconds} s"), describe(&figures, Boards::Uniform));
            points.push((figures.time.as_secs_f64().max(seconds), figures.length / figures.reference));
        }
        curves.push((format!("{side}x{side}"), points));
    }
    Ok(fs::write(process::root().join("docs/deadlines.svg"), plot::svg(&curves))?)
}

fn cases(bench: &Bench, side: usize, boards: Boards, count: usize) -> Result<Option<Vec<Case>>> {
    let Boards::Published(file, column) = boards else { return uniform(bench, side, count).map(Some) };
    let Some(path) = bench.data(file) else { return Ok(None) };
    let text = fs::read_to_string(path)?;
    let mut rows = text.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let header = rows.next().context("the table is empty")?;
    let find = |name| header.iter().position(|&title| title == name).context("a column is missing");
    let (tiles, length) = (find("tiles")?, find(column)?);
    rows.take(count).map(|row| Ok(Some((row[tiles].to_owned(), row[length].parse()?)))).collect()
}

fn uniform(bench: &Bench, side: usize, count: usize) -> Result<Vec<Case>> {
    let mut command = bench.tilewise(&format!("scramble --size {side}x{side} --count {count} --seed 1"));
    let scrambled = measure::run(&mut command, None)?;
    ensure!(scrambled.status.success(), "scramble failed");
    scrambled.stdout.lines().map(|board| Ok((board.to_owned(), manhattan(board, side)? as f64))).collect()
}

fn manhattan(board: &str, side: usize) -> Result<usize> {
    let mut distance = 0;
    for (cell, tile) in board.split([' ', '/']).enumerate() {
        if let Some(home) = tile.parse::<usize>()?.checked_sub(1) {
            distance += (cell / side).abs_diff(home / side) + (cell % side).abs_diff(home % side);
        }
    }
    Ok(distance)
}

/// Solves each board in a process of its own, so that it has every core. The first finds no tables.
fn solve(bench: &Bench, program: &Path, cases: &[Case], seconds: f64, metric: &str) -> Result<Figures> {
    let folder = bench.scratch("deadlines")?;
    let (input, tables) = (folder.join("board.txt"), folder.join("tables"));
    let arguments = format!("solve --json --metric {metric} --time {}ms", (seconds * 1e3).round());
    let (mut figures, count) = (Figures::default(), cases.len() as f64);
    for (board, reference) in cases {
        fs::write(&input, board)?;
        let mut command = Command::new(program);
        let run =
            measure::run(command.args(arguments.split(' ')).env("TILEWISE_TABLES", &tables), Some(&input))?;
        let record = run.records()?.pop().context("there is no answer")?;
        let number = |field: &str| record[field].as_f64().with_context(|| format!("no {field} for {board}"));
        let moves = record["moves"].as_str().context("there are no moves")?;
        figures.length += number("length")? / count;
        figures.lower_bound += number("lower_bound")? / count;
        figures.reference += reference / count;
        figures.runs += moves.as_bytes().chunk_by(|first, second| first == second).count() as f64 / count;
        (figures.time, figures.memory) = (figures.time.max(run.time), figures.memory.max(run.memory));
    }
    Ok(figures)
}
