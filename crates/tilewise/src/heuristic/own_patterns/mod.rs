//! A puzzle's own additive patterns: which tiles go together, and their tables.

mod detours;
mod grouping;
#[cfg(test)]
mod tests;
mod trials;

use std::ops::Range;

use self::detours::Detours;
use self::trials::Position;
use super::pattern_database::two_way::{Bank, Lie, PATTERNS_IN_BANK};
use crate::index::open_cells::OpenCells;
use crate::model::{BLANK, Task, Tile};
use crate::search::Budget;

/// The ends of a puzzle, as indexes.
pub(crate) const GOAL: usize = 0;
pub(crate) const START: usize = 1;

pub(crate) struct OwnPatterns {
    pub open: OpenCells,
    /// The tiles are numbered pattern by pattern, and those with an equal come last. Their kinds, and at each end
    /// their cells and the blank's.
    pub kinds: Vec<Tile>,
    pub cells: [Vec<u8>; 2],
    pub blanks: [u8; 2],
    /// The tiles of each pattern, its bank, and its place there.
    pub patterns: Vec<(Range<usize>, usize, usize)>,
    pub banks: Vec<Bank>,
    /// The sum of the patterns' distances from end to end.
    pub distance: usize,
}

impl OwnPatterns {
    /// How many tiles have no equal.
    pub fn distinct(task: &Task) -> usize {
        (0..task.start.len())
            .filter(|&cell| task.shape.is_open(cell) && is_distinct(task, task.start[cell]))
            .count()
    }

    /// The memory and the time, in nodes, that patterns of `size` tiles take to build.
    pub fn cost(task: &Task, size: usize) -> [u64; 2] {
        let banks = Self::distinct(task).checked_div(size).unwrap_or(0).div_ceil(PATTERNS_IN_BANK) as u64;
        let [bytes, work] = Bank::cost(task.shape.open_cells(), size);
        // The tiles left over have a smaller bank.
        [bytes * banks + bytes / 4 + (1 << 16), work * banks]
    }

    pub fn bytes(&self) -> u64 {
        self.banks.iter().map(Bank::bytes).sum()
    }

    /// For a solvable task without wildcards; with no patterns if their `size` is 0. Choosing their tiles takes the time
    /// of `care` nodes. `None` if the time or the memory ran out.
    pub fn new(task: &Task, size: usize, care: u64, mut budget: Budget<'_>) -> Option<Self> {
        let open = OpenCells::new(&task.shape);
        // Equal tiles are paired in any way, since only their kinds are ever compared.
        let by_kind = [&task.goal, &task.start].map(|tiles| {
            crate::model::sorted(Vec::from_iter(
                (0u8..).zip(&open.in_frame).map(|(cell, &at)| (tiles[at], cell)),
            ))
        });
        let tile = |index: usize| (by_kind[GOAL][index].0, [by_kind[GOAL][index].1, by_kind[START][index].1]);
        let (mut tiles, equal): (Vec<_>, Vec<_>) =
            (1..open.count()).map(tile).partition(|&(kind, _)| size > 0 && is_distinct(task, kind));
        let size = size.max(1);
        let blanks = tile(0).1;
        let ends = [GOAL, START].map(|end| Position {
            cells: tiles.iter().map(|(_, cells)| cells[end]).collect(),
            blank: blanks[end],
        });
        let order = grouping::order(Detours::new(&open, &task.shape), ends, size, care, budget);
        tiles = order.into_iter().map(|index| tiles[index]).collect();
        let spans = (0..tiles.len()).step_by(size).map(|first| first..tiles.len().min(first + size));
        let spans = Vec::from_iter(spans);
        tiles.extend(equal);
        let cells = [GOAL, START].map(|end| Vec::from_iter(tiles.iter().map(|(_, cells)| cells[end])));
        let (mut patterns, mut banks, mut distance) = (Vec::new(), Vec::new(), 0);
        let alike = spans.chunk_by(|first, second| first.len() == second.len());
        for spans in alike.flat_map(|spans| spans.chunks(PATTERNS_IN_BANK)) {
            let ends = |span: &Range<usize>| {
                [GOAL, START].map(|end| Lie { cells: &cells[end][span.clone()], blank: blanks[end] })
            };
            let (bank, sum) = Bank::new(&open, &Vec::from_iter(spans.iter().map(ends)), budget)?;
            patterns.extend(spans.iter().zip(0..).map(|(span, place)| (span.clone(), banks.len(), place)));
            budget.memory -= bank.bytes();
            banks.push(bank);
            distance += sum;
        }
        let kinds = tiles.iter().map(|&(kind, _)| kind).collect();
        Some(OwnPatterns { open, kinds, cells, blanks, patterns, banks, distance })
    }
}

fn is_distinct(task: &Task, kind: Tile) -> bool {
    kind != BLANK && task.start.iter().filter(|&&other| other == kind).count() == 1
}
