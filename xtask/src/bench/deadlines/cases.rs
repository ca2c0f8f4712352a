//! The puzzles of a row, and the lengths that their solutions are compared with.

use std::collections::BTreeSet;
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
    /// The same on squares of this side, a tenth of them walls, compared with the tiles' distances round the walls.
    Walled(usize),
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
            Boards::Walled(side) => {
                (0..count).map(|seed| walled(bench, side, seed as u64).map(Some)).collect()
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

fn walled(bench: &Bench, side: usize, seed: u64) -> Result<Case> {
    let (cells, mut state) = (side * side, seed);
    let mut walls = BTreeSet::new();
    while walls.len() < cells / 10 {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        // The blank's corner stays open, lest it be walled in.
        walls.extend(
            Some((state >> 33) as usize % cells)
                .filter(|cell| cell / side + 3 < side || cell % side + 3 < side),
        );
    }
    let word =
        |cell: usize| if walls.contains(&cell) { "=".into() } else { ((cell + 1) % cells).to_string() };
    let row = |row: usize| Vec::from_iter((row * side..(row + 1) * side).map(word)).join(" ");
    let mut command = bench.tilewise("scramble --seed 1 --goal");
    let puzzle = measure::run(command.arg(Vec::from_iter((0..side).map(row)).join("/")), None)?.stdout;
    let steps = |(cell, tile): (usize, &str)| {
        let (home, mut seen, mut layer) = (tile.parse::<usize>().ok()? - 1, walls.clone(), vec![cell]);
        (0..cells).find(|_| {
            let beside = |&cell: &usize| {
                let near = [cell.wrapping_sub(side), cell + side, cell.wrapping_sub(1), cell + 1].into_iter();
                near.filter(move |&next| {
                    next < cells && (next / side == cell / side || next % side == cell % side)
                })
            };
            let next = layer.iter().flat_map(beside).filter(|&next| seen.insert(next)).collect();
            std::mem::replace(&mut layer, next).contains(&home)
        })
    };
    let reference = puzzle.trim().split([' ', '/']).enumerate().filter_map(steps).sum::<usize>() as f64;
    Ok(Case { puzzle, reference })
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
