//! The 5,000 boards of Google's DevQuiz under one deadline, from an empty cache.

use std::fs;

use anyhow::{Context, Result, ensure};

use super::Bench;
use super::measure::{self, report, show_memory, show_time};

const ROWS: [(&str, &str); 2] = [("five-minutes", "5m"), ("hour", "1h")];

pub fn run(bench: &Bench) -> Result<()> {
    let is_chosen = bench.choose_rows(ROWS.iter().map(|row| row.0))?;
    let Some(data) = bench.data("gdd2011") else { return Ok(()) };
    let table = fs::read_to_string(data.join("best_known.tsv"))?;
    let length = |line: &str| line.rsplit('\t').next()?.parse().ok();
    let known: Vec<u64> =
        table.lines().skip(1).map(length).collect::<Option<_>>().context("a length is missing")?;
    let rows = if bench.quick { &[("quick", "10s")][..] } else { &ROWS };
    for (name, time) in rows.iter().filter(|row| is_chosen(row.0)) {
        let mut command = bench.tilewise(&format!("solve --json --memory 4G --total-time {time}"));
        command.arg(data.join("problems.txt")).env("TILEWISE_TABLES", bench.scratch("devquiz")?);
        let run = measure::run(&mut command, None)?;
        let records = run.records()?;
        ensure!(records.len() == known.len(), "{} boards were answered", records.len());
        let (mut sums, mut counts, mut moves) = ([0; 2], [0; 3], String::new());
        for (record, &best) in records.iter().zip(&known) {
            let [length, bound] = ["length", "lower_bound"].map(|field| record[field].as_u64());
            let (length, bound) = length.zip(bound).with_context(|| format!("no solution: {record}"))?;
            ensure!(bound <= best, "a bound is above a known solution: {record}");
            sums = [sums[0] + length, sums[1] + bound];
            for (count, holds) in counts.iter_mut().zip([length == bound, length < best, length > best]) {
                *count += usize::from(holds);
            }
            moves += record["moves"].as_str().unwrap_or_default();
        }
        let ([total, bounds], [proved, shorter, longer]) = (sums, counts);
        report(name, format!("{}, {}", show_time(run.time), show_memory(run.memory)));
        report("  proved", proved);
        report("  moves", format!("{total}; bounds {bounds}; best known {}", known.iter().sum::<u64>()));
        report("  beside the best known", format!("{shorter} shorter, {longer} longer"));
        report("  L, R, U, D", format!("{:?}", ['L', 'R', 'U', 'D'].map(|way| moves.matches(way).count())));
    }
    Ok(())
}
