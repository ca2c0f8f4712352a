//! Solvability, distances and lower bounds.

use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tilewise::api::eight;
use tilewise::{Cancel, Cell, Demand, Heuristic, Metric, Options, Progress, Puzzle, Size, Status};

use crate::numbered;
use crate::settings::{self, Keywords, Settings, scope};
use crate::watch::{Watch, watch, watch_one};
use crate::{SOLVER, input_error};

const CELL_BYTES: usize = size_of::<i32>();
const UNSOLVABLE: i32 = -1;

/// Whether any moves lead from `start` to the goal. Only blocks, or several blanks, need a search for this.
#[pyfunction]
#[pyo3(signature = (start, goal=None, **options))]
pub fn is_solvable(
    start: &Bound<'_, PyAny>,
    goal: Option<&Bound<'_, PyAny>>,
    options: Option<&Keywords<'_>>,
) -> PyResult<bool> {
    let mut settings = Settings::new(scope::READING, goal, options)?;
    let puzzle = settings.reader.puzzle(start)?;
    if puzzle.start().rules().is_none() {
        return Ok(puzzle.is_solvable());
    }
    // No limit but the first solution.
    settings.request.search.nodes = Some(u64::MAX);
    let work = |watch: &Watch| {
        SOLVER.solve_watching(&puzzle, &watch.options, |progress| {
            let is_found = matches!(progress, Progress::Solution { .. });
            watch.options.cancel.iter().filter(|_| is_found).for_each(Cancel::cancel);
        })
    };
    match watch(start.py(), &settings, 1, work)?.whole()?.map_err(input_error)?.status {
        Status::Stopped => Err(input_error("the memory ran out before a search could tell")),
        status => Ok(status != Status::Unsolvable),
    }
}

/// The length of the shortest solution, however long the proof takes; None if there is no solution.
#[pyfunction]
#[pyo3(signature = (start, goal=None, **options))]
pub fn distance(
    start: &Bound<'_, PyAny>,
    goal: Option<&Bound<'_, PyAny>>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Option<usize>> {
    measure_one(start, exact_settings(goal, options)?, None)
}

/// A heuristic's value, which no solution is shorter than; None if there is no solution.
///
/// `heuristic` is "hamming", "manhattan", "linear-conflict", "walking-distance" or "pattern-database".
#[pyfunction]
#[pyo3(signature = (start, goal=None, *, heuristic="linear-conflict", **options))]
pub fn lower_bound(
    start: &Bound<'_, PyAny>,
    goal: Option<&Bound<'_, PyAny>>,
    heuristic: &str,
    options: Option<&Keywords<'_>>,
) -> PyResult<Option<usize>> {
    measure_one(start, exact_settings(goal, options)?, Some(settings::heuristic(heuristic)?))
}

/// The distance, or else the value of `heuristic`, for each row of `cells` 32-bit integers in `rows`.
#[pyfunction]
#[pyo3(signature = (rows, cells, heuristic, **options))]
pub fn measure_rows<'py>(
    py: Python<'py>,
    rows: &[u8],
    cells: std::num::NonZeroUsize,
    heuristic: Option<&str>,
    options: Option<&Keywords<'py>>,
) -> PyResult<Bound<'py, PyBytes>> {
    let (settings, heuristic) =
        (exact_settings(None, options)?, heuristic.map(settings::heuristic).transpose()?);
    let row_bytes = cells.get() * CELL_BYTES;
    let count = rows.len() / row_bytes;
    let row = |index: usize| &rows[index * row_bytes..][..row_bytes];
    let puzzle = |index: usize| {
        read_row(row(index), &settings)
            .map_err(|error| format!("board {index}: {}", settings.reader.explain(error)))
    };
    let tabled_goal = tabled_goal(&settings).filter(|_| heuristic.is_none());
    // Making a puzzle takes longer than looking up its distance.
    let look_up = |index: usize| {
        let goal = tabled_goal.as_ref()?;
        let board = numbered::from_cells(cells_of(row(index)))?.finish(settings.reader.options.size)?;
        Some(eight::distance(board.numbers().try_into().ok()?, goal).map(usize::from))
    };
    // Boards of a few cells take about as long as a turn at the queue, so they go in runs.
    let run = if cells.get() <= 9 || heuristic.is_some() { (count / 64).clamp(1, 256) } else { 1 };
    let mut values = vec![UNSOLVABLE; count];
    let failure = OnceLock::new();
    let work = |watch: &Watch| {
        // A bad row is refused before hours go into the others.
        if run == 1 {
            (0..count).take_while(|_| !watch.is_cancelled()).try_for_each(|index| puzzle(index).map(drop))?;
        }
        watch.for_each(values.chunks_mut(run).enumerate(), |(number, values), options| {
            for (index, value) in (number * run..).zip(&mut *values).take_while(|_| failure.get().is_none()) {
                let search = || puzzle(index).and_then(|puzzle| measure(&puzzle, heuristic, options, watch));
                match look_up(index).map_or_else(search, Ok) {
                    Ok(moves) => *value = moves.map_or(UNSOLVABLE, |moves| moves as i32),
                    Err(error) => drop(failure.set(error)),
                }
            }
            watch.finished(values.len());
        });
        failure.get().cloned().map_or(Ok(()), Err)
    };
    watch(py, &settings, count, work)?.whole()?.map_err(|error: String| input_error(error))?;
    Ok(PyBytes::new(py, &values.into_iter().flat_map(i32::to_ne_bytes).collect::<Vec<u8>>()))
}

/// The goal of a numbered 3x3 board, if the tables in the program serve it.
fn tabled_goal(settings: &Settings) -> Option<[u8; 9]> {
    let goal =
        settings.reader.goal.as_ref().filter(|_| settings.request.search.metric == Metric::SingleTile)?;
    let number = |cell: &Cell| match cell {
        Cell::Blank => Some(0),
        _ => u8::try_from(cell.label()?.number()?).ok().filter(|&number| number > 0),
    };
    let goal = goal.for_size(Size::new(3, 3).ok()?).ok()?;
    goal.cells().iter().map(number).collect::<Option<Vec<u8>>>()?.try_into().ok()
}

fn cells_of(row: &[u8]) -> impl Iterator<Item = i32> {
    row.as_chunks().0.iter().copied().map(i32::from_ne_bytes)
}

fn read_row(row: &[u8], settings: &Settings) -> Result<Puzzle, tilewise::TextError> {
    let cells = || cells_of(row);
    match numbered::from_cells(cells()).and_then(|numbers| settings.reader.with_numbers(&numbers)) {
        Some(puzzle) => Ok(puzzle),
        None => settings.reader.options.puzzle(&format!("{:?}", cells().collect::<Vec<_>>()), None),
    }
}

fn exact_settings(goal: Option<&Bound<'_, PyAny>>, options: Option<&Keywords<'_>>) -> PyResult<Settings> {
    let mut settings = Settings::new(scope::MEASURING, goal, options)?;
    settings.request.search.demand = Demand::Optimal;
    Ok(settings)
}

fn measure_one(
    start: &Bound<'_, PyAny>,
    settings: Settings,
    heuristic: Option<Heuristic>,
) -> PyResult<Option<usize>> {
    let puzzle = settings.reader.puzzle(start)?;
    let work = |watch: &Watch| measure(&puzzle, heuristic, &watch.options, watch);
    watch_one(start.py(), &settings, &puzzle, work)?.whole()?.map_err(input_error)
}

fn measure(
    puzzle: &Puzzle,
    heuristic: Option<Heuristic>,
    options: &Options,
    watch: &Watch,
) -> Result<Option<usize>, String> {
    if let Some(heuristic) = heuristic {
        let bound = puzzle.is_solvable().then(|| SOLVER.bound(puzzle, heuristic, options)).transpose();
        return bound.map_err(|limit| {
            format!("the table for {} exceeds the {} limit", heuristic.name(), limit.name())
        });
    }
    let left = SOLVER
        .distance_watching(puzzle, options, |progress| watch.observe(progress))
        .map_err(|error| error.to_string())?;
    left.map(|left| left.exact().ok_or_else(|| "the search ended before the distance was proved".into()))
        .transpose()
}
