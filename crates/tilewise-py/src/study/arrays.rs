//! Moves on whole arrays of boards.

use std::collections::hash_map::Entry;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use rustc_hash::FxHashMap;

use super::grid::Grid;
use crate::input_error;

type Bytes<'py> = Bound<'py, PyByteArray>;

/// Has `fill` write `each` bytes for every board, from its number, its cells and its blank.
#[inline(always)]
fn map_rows<'py>(
    py: Python<'py>,
    grid: &Grid,
    rows: &[u8],
    each: usize,
    mut fill: impl FnMut(usize, &[u8], usize, &mut [u8]),
) -> PyResult<Bytes<'py>> {
    PyByteArray::new_with(py, rows.len() / grid.cells * each, |out| {
        // With a constant length the loops over cells are unrolled.
        macro_rules! run {
            ($cells:expr) => {
                for (index, (board, out)) in
                    rows.chunks_exact($cells).zip(out.chunks_exact_mut(each)).enumerate()
                {
                    let fault = || {
                        input_error(format!(
                            "board {index} does not have each of 0 to {} once",
                            grid.cells - 1
                        ))
                    };
                    fill(index, board, grid.blank(board).ok_or_else(fault)?, out);
                }
            };
        }
        match grid.cells {
            9 => run!(9),
            16 => run!(16),
            cells => run!(cells),
        }
        Ok(())
    })
}

#[inline(always)]
fn write_after(grid: &Grid, board: &[u8], blank: usize, step: usize, out: &mut [u8]) -> u8 {
    let target = usize::from(grid.targets[blank][step]);
    out[..board.len()].copy_from_slice(board);
    (out[blank], out[target]) = (board[target], 0);
    u8::from(target != blank)
}

/// For each board its four successors, and whether each move is possible.
#[pyfunction]
pub fn successor_rows<'py>(
    py: Python<'py>,
    rows: &[u8],
    size: (usize, usize),
) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
    let grid = &Grid::new(size)?;
    let mut possible = Vec::with_capacity(rows.len() / grid.cells);
    let boards = map_rows(
        py,
        grid,
        rows,
        4 * grid.cells,
        #[inline(always)]
        |_, board, blank, out| {
            possible.push([0, 1, 2, 3].map(
                #[inline(always)]
                |step| write_after(grid, board, blank, step, &mut out[step * board.len()..]),
            ));
        },
    )?;
    Ok((boards, PyByteArray::new(py, possible.as_flattened())))
}

/// Each board after its own move, and two bits: whether that was possible, and whether it gives `goal`.
#[pyfunction]
pub fn step_rows<'py>(
    py: Python<'py>,
    rows: &[u8],
    size: (usize, usize),
    moves: &[u8],
    goal: &[u8],
) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
    let (grid, mut flags) = (&Grid::new(size)?, Vec::with_capacity(moves.len()));
    if moves.len() * grid.cells != rows.len() || moves.iter().any(|&step| step > 3) {
        return Err(input_error("give a move from 0 to 3 for each board"));
    }
    let boards = map_rows(
        py,
        grid,
        rows,
        grid.cells,
        #[inline(always)]
        |index, board, blank, out| {
            let is_possible = write_after(grid, board, blank, moves[index].into(), out);
            flags.push(is_possible | u8::from(out.iter().eq(goal)) << 1);
        },
    )?;
    Ok((boards, PyByteArray::new(py, &flags)))
}

/// Each board's place in the dictionary, in 32 bits, for up to 12 cells.
#[pyfunction]
pub fn rank_rows<'py>(py: Python<'py>, rows: &[u8], size: (usize, usize)) -> PyResult<Bytes<'py>> {
    let grid = &Some(Grid::new(size)?)
        .filter(|grid| grid.cells <= 12)
        .ok_or_else(|| input_error("ranks need at most 12 cells"))?;
    map_rows(
        py,
        grid,
        rows,
        4,
        #[inline(always)]
        |_, board, _, out| {
            // Four bits for each number count the smaller ones that have not come yet.
            let (mut smaller, mut rank) = (0xfedc_ba98_7654_3210u64, 0u32);
            for (cell, &tile) in board.iter().enumerate() {
                rank = rank * (board.len() - cell) as u32 + (smaller >> (4 * tile) & 15) as u32;
                smaller -= 0x1111_1111_1111_1110 << (4 * tile);
            }
            out.copy_from_slice(&rank.to_ne_bytes());
        },
    )
}

/// The `most` boards that are nearest to `goal`, in order; and in 32 bits the distance of each, and its four neighbours'
/// indices or -1.
#[pyfunction]
pub fn ball<'py>(
    py: Python<'py>,
    goal: &[u8],
    size: (usize, usize),
    most: usize,
) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
    let grid = Some(Grid::new(size)?).filter(|grid| goal.len() == grid.cells && grid.blank(goal).is_some());
    let grid = grid.ok_or_else(|| input_error("the goal does not have each number once"))?;
    let (mut boards, mut facts, mut known) =
        (goal.to_vec(), vec![[0, -1, -1, -1, -1]], FxHashMap::from_iter([(Box::from(goal), 0)]));
    for index in (0..).take_while(|&index| index < most) {
        let Some(board) = boards.get(index * grid.cells..(index + 1) * grid.cells).map(<[u8]>::to_vec) else {
            break;
        };
        for (step, next) in grid.successors(&board, [0, 1, 2, 3], None) {
            facts[index][1 + usize::from(step)] = match known.entry(next) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(_) if facts.len() >= most => -1,
                Entry::Vacant(entry) => {
                    boards.extend_from_slice(entry.key());
                    facts.push([facts[index][0] + 1, -1, -1, -1, -1]);
                    *entry.insert(facts.len() as i32 - 1)
                }
            };
        }
        py.check_signals()?;
    }
    let facts = Vec::from_iter(facts.as_flattened().iter().flat_map(|fact| fact.to_ne_bytes()));
    Ok((PyByteArray::new(py, &boards), PyByteArray::new(py, &facts)))
}
