//! `solve` and `solve_many`.

use pyo3::prelude::*;
use tilewise::{Outcome, Puzzle, SolveError, SolveRecord};

use crate::input::Entry;
use crate::settings::{Keywords, Settings, scope};
use crate::solution::Solution;
use crate::watch::{Watched, watch, watch_one};
use crate::{SOLVER, input_error};

/// The shortest solution if it can be proved in time, or else the best found.
///
/// `start` is text, a flat or nested list, an array or a `Board`. `goal` is "last", "first", "snail" or a
/// board. The options are those of `tilewise solve`:
///
///     size, blank, any_labels             how boards are read
///     rules, blanks                       for blocks, and for tiles among several blanks
///     metric, notation or moves, compact  how moves are counted and written
///     time, nodes, memory, threads        limits, such as time=0.1 or memory="2G"
///     optimal, all, max_solutions         what must be reached
///     algorithm, heuristic, weight, order a textbook algorithm in place of the tuned ones
///     method                              "rows" or "fringe": in stages, as people solve
///     progress                            True, False, or a function that takes a `Progress`
///
/// An unsolvable puzzle is an answer, and bad input raises `InputError`. After Ctrl-C, the exception's
/// `partial` is the best solution so far.
#[pyfunction]
#[pyo3(signature = (start, goal=None, **options))]
pub fn solve<'py>(
    start: &Bound<'py, PyAny>,
    goal: Option<&Bound<'_, PyAny>>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Bound<'py, Solution>> {
    let (py, settings) = (start.py(), Settings::new(scope::SAVING, goal, options)?);
    let puzzle = settings.reader.puzzle(start)?;
    let watched = watch_one(py, &settings, &puzzle, |watch| {
        SOLVER.solve_watching(&puzzle, &watch.options, |progress| watch.observe(progress))
    })?;
    let Watched { value, interruption } = watched;
    let solution = value.map(|outcome| Bound::new(py, Solution::new("1".into(), puzzle, outcome, &settings)));
    match interruption {
        None => solution.map_err(input_error)?,
        Some(error) => Err(with_partial(py, error, solution.ok().transpose()?)),
    }
}

/// Solves each of `boards` on all cores, and returns the answers in order. The options are those of `solve`.
///
/// `boards` is the name of a file of puzzles, an array with a board in each row, or an iterable of boards or
/// of dicts with `start` and perhaps `id` and `goal`. With `pairs=True`, boards are starts and goals in turn.
/// One that cannot be read gets the status `invalid`. After Ctrl-C, the exception's `partial` has the
/// answers so far, with None for the puzzles not begun. `total_time` limits the whole batch, and gives most to
/// the puzzles that need it.
#[pyfunction]
#[pyo3(signature = (boards, **options))]
pub fn solve_many(
    boards: &Bound<'_, PyAny>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Vec<Option<Solution>>> {
    let (py, settings) = (boards.py(), Settings::new(scope::BATCH, None, options)?);
    let entries = settings.reader.entries(boards)?;
    let mut solutions: Vec<Option<Solution>> = entries.iter().map(|_| None).collect();
    let watched = watch(py, &settings, entries.len(), |watch| {
        if let Some(total) = settings.request.total_time {
            let mut outcomes =
                watch.solve_together(entries.iter().flat_map(|entry| &entry.puzzle), total).into_iter();
            let answer =
                |entry| Some(answer(entry, &settings, |_| outcomes.next().expect("each puzzle has one")));
            return solutions = entries.into_iter().map(answer).collect();
        }
        watch.for_each(entries.into_iter().zip(&mut solutions), |(entry, solution), options| {
            let solve =
                |puzzle: &Puzzle| SOLVER.solve_watching(puzzle, options, |progress| watch.observe(progress));
            *solution = Some(answer(entry, &settings, solve));
            watch.finished(1);
        });
    })?;
    match watched.interruption {
        None => Ok(solutions),
        Some(error) => Err(with_partial(py, error, solutions)),
    }
}

fn answer(
    Entry { id, puzzle }: Entry,
    settings: &Settings,
    solve: impl FnOnce(&Puzzle) -> Result<Outcome, SolveError>,
) -> Solution {
    let searched = puzzle.and_then(|puzzle| Ok((solve(&puzzle).map_err(|error| error.to_string())?, puzzle)));
    match searched {
        Ok((outcome, puzzle)) => Solution::new(id.into(), puzzle, outcome, settings),
        Err(reason) => SolveRecord::refused(id, reason, None, &settings.whole()).into(),
    }
}

fn with_partial<'py>(py: Python<'py>, error: PyErr, partial: impl IntoPyObject<'py>) -> PyErr {
    // An exception that takes no attributes is still the one to raise.
    let _ = error.value(py).setattr("partial", partial);
    error
}
