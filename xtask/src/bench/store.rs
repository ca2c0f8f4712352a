//! Proves boards with tables that were built for the purpose, and has a peer prove the same.
//!
//! A peer is a program that reads boards, one a line with the blank last in the goal, prints a line for each
//! that begins with its length, and ends its standard error with the seconds that its searches took.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::Bench;
use super::measure::{self, ratio, report, show_memory, show_time};

pub fn scrambles(bench: &Bench, size: &str, count: usize, seed: u64) -> Result<Vec<String>> {
    let run = measure::run(
        &mut bench.tilewise(&format!("scramble --size {size} --count {count} --seed {seed}")),
        None,
    )?;
    Ok(run.stdout.lines().map(|board| board.replace('/', " ")).collect())
}

pub struct Solved {
    pub lengths: Vec<u64>,
    pub nodes: u64,
    pub search: Duration,
    pub process: measure::Run,
}

/// A folder of tables that only this benchmark uses.
pub struct Store<'a> {
    bench: &'a Bench,
    program: PathBuf,
    pub folder: PathBuf,
}

impl<'a> Store<'a> {
    pub fn empty(bench: &'a Bench, name: &str) -> Result<Self> {
        Ok(Store { bench, program: bench.binary.clone(), folder: bench.scratch(name)? })
    }

    pub fn build(bench: &'a Bench, name: &str, options: &str) -> Result<Self> {
        Store::empty(bench, name)?.filled(options)
    }

    fn filled(self, options: &str) -> Result<Self> {
        let run = measure::run(&mut self.tilewise(&format!("tables build --json {options}")), None)?;
        ensure!(run.status.success(), "the tables could not be built");
        let bytes = run.records()?.iter().filter_map(|table| table["bytes"].as_u64()).sum();
        let figures =
            format!("{} in {}, using {}", show_memory(bytes), show_time(run.time), show_memory(run.memory));
        report(format!("tables build {options}"), figures);
        Ok(self)
    }

    pub fn tilewise(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(arguments.split_whitespace()).env("TILEWISE_TABLES", &self.folder);
        command
    }

    fn input(&self, boards: &[String]) -> Result<PathBuf> {
        let path = self.folder.join("boards.txt");
        fs::write(&path, boards.join("\n") + "\n")?;
        Ok(path)
    }

    /// The peers' search times leave out loading tables. Where that matters, ours is from a second run in which
    /// other boards go first.
    pub fn solve(&self, boards: &[String], options: &str) -> Result<Option<Solved>> {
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

    pub fn compare(&self, name: &str, boards: &[String], options: &str, peer: &str) -> Result<()> {
        let ours = self.solve(boards, &format!("--threads 1 {options}"))?;
        ours.map_or(Ok(()), |ours| self.report_beside(name, boards, &ours, Some(peer)))
    }

    pub fn report_beside(
        &self,
        name: &str,
        boards: &[String],
        ours: &Solved,
        peer: Option<&str>,
    ) -> Result<()> {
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

    /// Has the peer `tilewise` build its own tables with `options`, and prove `boards`.
    pub fn report_beside_build(&self, boards: &[String], ours: &Solved, options: &str) -> Result<()> {
        let Some(program) = self.bench.peer("tilewise") else { return Ok(()) };
        let store = Store { program, ..Store::empty(self.bench, "peer")? }.filled(options)?;
        let theirs = store.solve(boards, &format!("--threads 1 {options}"))?.context("there are boards")?;
        ensure!(theirs.lengths == ours.lengths, "the other build finds {:?}", theirs.lengths);
        store.report_beside("  tilewise", boards, &theirs, None)?;
        report("  its time", format!("{} ours", ratio(theirs.search, ours.search)));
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

    pub fn scaling(&self, name: &str, boards: &[String]) -> Result<()> {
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
