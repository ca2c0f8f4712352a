//! Real pictures, which no weight was trained on.

use std::fs;
use std::time::Duration;

use anyhow::Result;

use super::Bench;
use super::measure::{race, report, show_time};

pub fn run(bench: &Bench) -> Result<()> {
    for name in ["screenshots", "screenshots/pictures"] {
        let Some(folder) = bench.data(name) else { continue };
        let table = fs::read_to_string(folder.join("labels.tsv"))?;
        let rows = Vec::from_iter(table.lines().map(|row| Vec::from_iter(row.split('\t'))));
        let (mut right, mut flagged, mut silent, mut slowest, mut on_phones) =
            (0, Vec::new(), Vec::new(), Duration::ZERO, Duration::ZERO);
        for row in &rows[1..] {
            let cell = |name: &str| rows[0].iter().position(|&found| found == name).map(|column| row[column]);
            let mut command = bench.tilewise("read --json");
            command.arg(folder.join(row[0])).stderr(std::process::Stdio::null());
            command.args(
                cell("whole").map(|whole| ["--whole".into(), folder.join(whole)]).into_iter().flatten(),
            );
            let [run] = race(if bench.quick { 1 } else { 5 }, [(command, None)])?;
            let (record, board) = (&run.records()?[0], cell("board").unwrap_or_default());
            let is_sure = record["doubtful"].as_array().is_some_and(Vec::is_empty);
            match record["start"].as_str() {
                Some(start) if is_sure && start == board => right += 1,
                Some(_) if is_sure => silent.push(row[0]),
                None if board == "none"
                    || board == "several" && record["reason"].to_string().contains(board) =>
                {
                    right += 1
                }
                _ => flagged.push(row[0]),
            }
            slowest = slowest.max(run.time);
            on_phones = on_phones.max(if cell("kind") == Some("phone") { run.time } else { Duration::ZERO });
        }
        report(name, format!("{right} right; flagged {flagged:?}; silently wrong {silent:?}"));
        report(
            "  the slowest, and the slowest of a phone",
            format!("{}, {}", show_time(slowest), show_time(on_phones)),
        );
    }
    Ok(())
}
