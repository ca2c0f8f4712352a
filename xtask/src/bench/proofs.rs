//! Proofs, one thread against one thread, beside other optimal solvers.
//!
//! A peer is a program that reads boards, one a line with the blank last in the goal, prints a line for each
//! that begins with its length, and ends its standard error with the seconds that its searches took.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::Bench;
use super::measure::{self, ratio, report, show_memory, show_time};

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

pub fn twenty_four(bench: &Bench) -> Result<()> {
    let table = "korf/korf-felner50.tsv";
    let published =
        column(bench, table, "nodes")?.iter().map(|nodes| nodes.parse()).collect::<Result<Vec<u64>, _>>()?;
    let mut boards: Vec<(u64, String)> =
        published.iter().copied().zip(column(bench, table, "tiles")?).collect();
    boards.sort_unstable();
    let (nodes, boards): (Vec<u64>, Column) =
        boards.into_iter().take(bench.boards.unwrap_or(if bench.quick { 2 } else { 3 })).unzip();
    let store = Store::build(bench, "large", "--size 5x5 --memory 4G")?;
    let Some(ours) = store.solve(&boards, "--threads 1 --memory 4G")? else { return Ok(()) };
    store.report_beside("the easiest of Korf and Felner's", &boards, &ours, Some("clausecker"))?;
    let easiest = nodes.iter().sum::<u64>() as f64;
    report("nodes", format!("{}, 1/{:.1} of the paper's {easiest}", ours.nodes, easiest / ours.nodes as f64));
    let all = ours.search.mul_f64(published.iter().sum::<u64>() as f64 / easiest);
    report(
        "all 50, projected from the paper's nodes",
        format!("{:.1} hours on one thread", all.as_secs_f64() / 3600.0),
    );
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

fn scrambles(bench: &Bench, size: &str, count: usize, seed: u64) -> Result<Column> {
    let run = measure::run(
        &mut bench.tilewise(&format!("scramble --size {size} --count {count} --seed {seed}")),
        None,
    )?;
    Ok(run.stdout.lines().map(|board| board.replace('/', " ")).collect())
}

struct Solved {
    lengths: Vec<u64>,
    nodes: u64,
    search: Duration,
    process: measure::Run,
}

/// A folder of tables that only this benchmark uses.
struct Store<'a> {
    bench: &'a Bench,
    folder: std::path::PathBuf,
}

impl<'a> Store<'a> {
    fn empty(bench: &'a Bench, name: &str) -> Result<Self> {
        Ok(Store { bench, folder: bench.scratch(name)? })
    }

    fn build(bench: &'a Bench, name: &str, options: &str) -> Result<Self> {
        let store = Store::empty(bench, name)?;
        let run = measure::run(&mut store.tilewise(&format!("tables build --json {options}")), None)?;
        ensure!(run.status.success(), "the tables could not be built");
        let bytes = run.records()?.iter().filter_map(|table| table["bytes"].as_u64()).sum();
        let figures =
            format!("{} in {}, using {}", show_memory(bytes), show_time(run.time), show_memory(run.memory));
        report(format!("tables build {options}"), figures);
        Ok(store)
    }

    fn tilewise(&self, arguments: &str) -> Command {
        let mut command = self.bench.tilewise(arguments);
        command.env("TILEWISE_TABLES", &self.folder);
        command
    }

    fn input(&self, boards: &[String]) -> Result<std::path::PathBuf> {
        let path = self.folder.join("boards.txt");
        fs::write(&path, boards.join("\n") + "\n")?;
        Ok(path)
    }

    /// The peers' search times leave out loading tables. Where that matters, ours is from a second run in which
    /// other boards go first.
    fn solve(&self, boards: &[String], options: &str) -> Result<Option<Solved>> {
        if boards.is_empty() {
            return Ok(None);
        }
        let prove = |boards: &[String]| {
            let run = measure::run(
                &mut self.tilewise(&format!("solve --optimal --json {options}")),
                Some(&self.input(boards)?),
            )?;
            ensure!(run.status.success(), "some board was not proved");
            Ok(run)
        };
        let process = prove(boards)?;
        let records = if boards.len() >= 100 {
            let warm_up = scrambles(self.bench, "4x4", 1000, 2)?;
            prove(&[&warm_up, boards].concat())?.records()?.split_off(warm_up.len())
        } else {
            process.records()?
        };
        let numbers = |field: &'static str| records.iter().filter_map(move |record| record[field].as_f64());
        Ok(Some(Solved {
            lengths: numbers("length").map(|length| length as u64).collect(),
            nodes: numbers("nodes").sum::<f64>() as u64,
            search: Duration::from_secs_f64(numbers("seconds").sum()),
            process,
        }))
    }

    fn compare(&self, name: &str, boards: &[String], options: &str, peer: &str) -> Result<()> {
        let ours = self.solve(boards, &format!("--threads 1 {options}"))?;
        ours.map_or(Ok(()), |ours| self.report_beside(name, boards, &ours, Some(peer)))
    }

    fn report_beside(&self, name: &str, boards: &[String], ours: &Solved, peer: Option<&str>) -> Result<()> {
        let count = boards.len() as u32;
        let figures = |search: Duration, process: &measure::Run| {
            let (whole, memory) = (show_time(process.time), show_memory(process.memory));
            format!("{} a board; whole process {whole}, {memory}", show_time(search / count))
        };
        let rate = ours.nodes as f64 / ours.search.as_secs_f64() / 1e6;
        let nodes = format!("{} nodes a board, {rate:.1} million a second", ours.nodes / u64::from(count));
        report(
            format!("{name}, {count} boards"),
            format!("{}; {nodes}", figures(ours.search, &ours.process)),
        );
        let Some((peer, program)) = peer.and_then(|name| Some((name, self.bench.peer(name)?))) else {
            return Ok(());
        };
        let (theirs, search) = self.run_peer(&program, boards)?;
        let lengths: Vec<u64> =
            theirs.stdout.lines().filter_map(|line| line.split(' ').next()?.parse().ok()).collect();
        ensure!(
            lengths == ours.lengths,
            "{peer} finds other lengths: {lengths:?} beside our {:?}",
            ours.lengths
        );
        report(
            format!("  {peer}"),
            format!("{}; {} ours", figures(search, &theirs), ratio(search, ours.search)),
        );
        Ok(())
    }

    fn run_peer(&self, program: &Path, boards: &[String]) -> Result<(measure::Run, Duration)> {
        let (program, notes) = (std::path::absolute(program)?, self.folder.join("peer.txt"));
        let mut command = Command::new(&program);
        command
            .current_dir(program.parent().context("a program is in a folder")?)
            .stderr(File::create(&notes)?);
        let run = measure::run(&mut command, Some(&self.input(boards)?))?;
        let seconds = fs::read_to_string(notes)?.lines().last().and_then(|line| line.trim().parse().ok());
        Ok((run, Duration::from_secs_f64(seconds.context("the peer did not end with its seconds")?)))
    }

    fn scaling(&self, name: &str, boards: &[String]) -> Result<()> {
        if !boards.is_empty() {
            let input = self.input(boards)?;
            let entries = [1, 2].map(|threads| {
                (self.tilewise(&format!("solve --optimal --threads {threads}")), Some(&*input))
            });
            let [one, two] = measure::race(if boards.len() > 1 { 3 } else { 1 }, entries)?;
            report(
                format!("two threads on {name}"),
                format!("{} one thread, which takes {}", ratio(one.time, two.time), show_time(one.time)),
            );
        }
        Ok(())
    }
}
