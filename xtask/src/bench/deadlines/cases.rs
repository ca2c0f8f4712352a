//! The puzzles of a row, and the lengths that their solutions are compared with.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::bench::{Bench, measure};

#[derive(Clone, Copy)]
pub enum Boards {
    /// A table of the public data, and its column of lengths to compare with.
    Published(&'static str, &'static str),
    /// Uniformly random boards of this width and height, compared with the Manhattan distance of distinct tiles.
    Uniform([usize; 2], Goal),
}

#[derive(Clone, Copy)]
pub enum Goal {
    Distinct,
    /// The tiles bear so many labels, in turn.
    Labels(usize),
    /// Only the blank and the first so many tiles have homes.
    Named(usize),
}

pub struct Case {
    pub puzzle: String,
    pub reference: f64,
}

pub const fn square(side: usize) -> Boards {
    Boards::Uniform([side, side], Goal::Distinct)
}

impl Boards {
    /// The first `count` cases, unless the data is missing.
    pub fn cases(self, bench: &Bench, count: usize) -> Result<Option<Vec<Case>>> {
        match self {
            Boards::Published(file, column) => {
                bench.data(file).map(|path| published(&fs::read_to_string(path)?, column, count)).transpose()
            }
            Boards::Uniform([width, height], goal) => {
                let words = format!("scramble --size {width}x{height} --count {count} --seed 1");
                let scrambled = measure::run(&mut bench.tilewise(&words), None)?;
                ensure!(scrambled.status.success(), "scramble failed");
                scrambled.stdout.lines().map(|board| goal.case(board, width).map(Some)).collect()
            }
        }
    }
}

fn published(table: &str, column: &str, count: usize) -> Result<Vec<Case>> {
    let mut rows = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let header = rows.next().context("the table is empty")?;
    let find = |name| header.iter().position(|&title| title == name).context("a column is missing");
    let (tiles, length) = (find("tiles")?, find(column)?);
    rows.take(count)
        .map(|row| Ok(Case { puzzle: row[tiles].to_owned(), reference: row[length].parse()? }))
        .collect()
}

impl Goal {
    fn case(self, board: &str, width: usize) -> Result<Case> {
        let start = board.split([' ', '/']).map(str::parse).collect::<Result<Vec<usize>, _>>()?;
        let goal: Vec<usize> = (1..start.len()).chain([0]).collect();
        let steps = |(cell, tile): (usize, &usize)| {
            let home = tile.checked_sub(1)?;
            Some((cell / width).abs_diff(home / width) + (cell % width).abs_diff(home % width))
        };
        let distance: usize = start.iter().enumerate().filter_map(steps).sum();
        let text = |tiles: &[usize], is_goal: bool| {
            let label = |&tile: &usize| match self {
                Goal::Labels(count) if tile > 0 => ((tile - 1) % count + 1).to_string(),
                Goal::Named(count) if is_goal && tile > count => "?".to_owned(),
                _ => tile.to_string(),
            };
            let row = |row: &[usize]| row.iter().map(label).collect::<Vec<_>>().join(" ");
            tiles.chunks(width).map(row).collect::<Vec<_>>().join("/")
        };
        let puzzle = json!({ "start": text(&start, false), "goal": text(&goal, true) }).to_string();
        Ok(Case { puzzle, reference: distance as f64 })
    }
}
