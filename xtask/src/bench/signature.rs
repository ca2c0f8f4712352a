//! One node count over a fixed spread of puzzles, which only a change in some search's behaviour alters.
//!
//! Nothing here depends on the machine: the boards are seeded, and each search has one thread, a fixed cap on
//! memory, and a limit of nodes in place of time.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::Bench;
use super::measure::{self, report, show_time};
use crate::process::{command, read};

/// What each row reaches, the options that scramble its boards, and the command that searches them. The
/// rows share a table folder that starts empty, so later ones load what earlier ones built.
const ROWS: &[(&str, &str, &str)] = &[
    ("additive tables, 3x3", "--size 3x3 -n 300", "solve --nodes 1e6"),
    ("additive tables, 4x4", "--size 4x4 -n 12", "solve --nodes 4e6"),
    ("additive tables, 4x3", "--size 4x3 -n 30", "solve --nodes 1e6"),
    ("additive tables, 2x7", "--size 2x7 -n 2", "solve --nodes 3e6"),
    ("additive tables, 5x5", "--size 5x5", "solve --optimal --nodes 8e6"),
    ("stored tables, 5x5", "--size 5x5 --distance 38 -n 5", "solve --optimal --nodes 1e6"),
    ("the blank first", "--size 3x5 --goal first -n 2", "solve --nodes 3e6"),
    ("a spiral goal", "--size 4x4 --goal snail -n 3", "solve --nodes 3e6"),
    ("multi-tile, 3x3", "--size 3x3 -n 50", "solve --metric mtm --nodes 1e6"),
    ("multi-tile, 4x3", "--size 4x3 -n 10", "solve --metric mtm --nodes 1e6"),
    ("multi-tile, 4x4", "--size 4x4 -n 2", "solve --metric mtm --nodes 3e6"),
    ("stored tables, multi-tile 4x4", "--size 4x4 --distance 30 -n 5", "solve --metric mtm --nodes 1e6"),
    ("multi-tile, 5x5", "--size 5x5", "solve --metric mtm --nodes 3e5"),
    ("two pairs of equal tiles", "--goal AABC/DEFG/HIJJ/KLM. -n 3", "solve --nodes 2e6"),
    ("repeated labels, 4x3", "--goal AAAB/BBCC/CDD. -n 20", "solve --nodes 1e6"),
    ("repeated labels, 4x4", "--goal AAAA/BBBB/CCCC/DDD. -n 10", "solve --nodes 1e6"),
    ("few wildcards", "--goal 123/456/?7? -n 20", "solve --nodes 1e6"),
    ("many wildcards", "--goal 1234/5678/????/???? -n 2", "solve --nodes 1e6"),
    ("wildcards, multi-tile", "--goal 123/4??/??? -n 20", "solve --metric mtm --nodes 1e6"),
    ("every shortest solution", "--size 4x3 -n 5", "solve --all --nodes 1e6"),
    ("the same, multi-tile", "--size 3x3 -n 5", "solve --all --metric mtm --nodes 1e6"),
    ("a single row", "--size 9x1 -n 3", "solve --nodes 1e6"),
    ("beam search, 6x6", "--size 6x6", "solve --nodes 5e5"),
    ("beam search, 10x10", "--size 10x10", "solve --nodes 5e5"),
    ("a sweep, 20x20", "--size 20x20", "solve --nodes 1e6"),
    ("beam search, multi-tile 6x6", "--size 6x6", "solve --metric mtm --nodes 5e5"),
    ("beam search, multi-tile 10x10", "--size 10x10", "solve --metric mtm --nodes 5e5"),
    ("a sweep, multi-tile 20x20", "--size 20x20", "solve --metric mtm --nodes 1e6"),
    ("beam search, labels and wildcards", "--goal AAAAAA/BBBBBB/CCCCCC/123456/?????.", "solve --nodes 2e5"),
    ("walls, 4x4", "--goal ABCD/E=FG/HIJ=/KLM. -n 5", "solve --nodes 2e6"),
    ("walls, multi-tile", "--goal ABCD/E=FG/HIJ. -n 3", "solve --metric mtm --nodes 1e6"),
    ("walls, 8x4", "--goal AB=CDEFG/HIJKL=MN/OP=QRSTU/VWXYZab.", "solve --nodes 5e5"),
    ("the textbook algorithms", "--size 3x3", "compare --nodes 2e5"),
    ("the same, multi-tile", "--size 3x3", "compare --metric mtm --nodes 5e4"),
    ("the same, labels and wildcards", "--goal AAB/B?C/?D.", "compare --nodes 5e4"),
];

/// Sums over some searches. One that ends at its limit of nodes shows a change mostly in its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Signature {
    pub nodes: u64,
    pub moves: u64,
}

pub fn run(bench: &Bench) -> Result<()> {
    let (Signature { nodes, .. }, time) = measure(&bench.binary, &bench.scratch("signature")?)?;
    report("time", show_time(time));
    report("signature", nodes);
    Ok(())
}

/// Runs and reports every row, in the empty `folder`.
pub fn measure(binary: &Path, folder: &Path) -> Result<(Signature, Duration)> {
    let tilewise = |arguments: &str, tables: &str| {
        let mut tilewise = command(binary);
        tilewise.args(arguments.split(' ')).args(["--json", "--threads", "1", "--memory", "200M"]);
        tilewise.env("TILEWISE_TABLES", folder.join(tables));
        tilewise
    };
    let (mut total, mut time, boards) = (Signature::default(), Duration::ZERO, folder.join("boards.jsonl"));
    for (what, scramble, search) in ROWS {
        fs::write(&boards, read(&mut tilewise(&format!("scramble --seed 7 {scramble}"), "scrambling"))?)?;
        let run = measure::run(&mut tilewise(search, "tables"), Some(&boards))?;
        // Status 3 says that the limit came before the proof.
        ensure!(matches!(run.status.code(), Some(0 | 3)), "`{search}` failed for {what}: {}", run.status);
        let mut row = Signature::default();
        for record in run.records()? {
            row.nodes += record["nodes"].as_u64().with_context(|| format!("no nodes for {what}"))?;
            row.moves += record["length"].as_u64().unwrap_or(0);
        }
        report(what, format!("{:>8} nodes, {:>6} moves", row.nodes, row.moves));
        total = Signature { nodes: total.nodes + row.nodes, moves: total.moves + row.moves };
        time += run.time;
    }
    Ok((total, time))
}
