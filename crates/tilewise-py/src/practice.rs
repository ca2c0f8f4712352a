//! Checks, hints and scrambles. `_practice.py` gives them their public form.

use pyo3::prelude::*;
use tilewise::{CheckRecord, Difficulty, Goal, HintRecord, ReviewRecord, ScrambleError, ScrambleKind};

use crate::board::Board;
use crate::settings::{self, Keywords, Scope, Settings};
use crate::watch::{Watch, watch, watch_one};
use crate::{SOLVER, input_error};

/// The JSON of `tilewise check`.
#[pyfunction]
#[pyo3(signature = (start, moves, goal, review, **options))]
pub fn check(
    start: &Bound<'_, PyAny>,
    moves: &str,
    goal: Option<&Bound<'_, PyAny>>,
    review: bool,
    options: Option<&Keywords<'_>>,
) -> PyResult<String> {
    let settings = Settings::new(Scope::Limits, goal, options)?;
    let (puzzle, notation) = (settings.reader.puzzle(start)?, settings.notation);
    let record =
        start.py().detach(|| CheckRecord::new("1", &puzzle, moves, settings.search.metric, notation));
    let record = record.map_err(input_error)?;
    let mut reviewed = None;
    if review {
        let moves = notation.read(moves, &puzzle).map_err(input_error)?;
        let work = |watch: &Watch| SOLVER.review(&puzzle, &moves, &watch.options);
        reviewed = watch(start.py(), &settings, 1, work)?.whole()?.map_err(input_error)?;
    }
    serde_json::to_string(&ReviewRecord::new(record, &puzzle, reviewed.as_ref(), notation))
        .map_err(input_error)
}

/// The JSON of `tilewise hint`.
#[pyfunction]
#[pyo3(signature = (start, goal, **options))]
pub fn hint(
    start: &Bound<'_, PyAny>,
    goal: Option<&Bound<'_, PyAny>>,
    options: Option<&Keywords<'_>>,
) -> PyResult<String> {
    let settings = Settings::new(Scope::Limits, goal, options)?;
    let puzzle = settings.reader.puzzle(start)?;
    let hint = watch_one(start.py(), &settings, &puzzle, |watch| SOLVER.hint(&puzzle, &watch.options))?;
    let hint = hint.whole()?.map_err(input_error)?;
    let record = HintRecord::new("1", &puzzle, hint.as_ref(), settings.search.metric, settings.notation);
    serde_json::to_string(&record).map_err(input_error)
}

/// The first `count` boards of `seed`.
#[pyfunction]
#[pyo3(signature = (count, seed, distance, difficulty, solvable, **options))]
pub fn scramble(
    count: &Bound<'_, PyAny>,
    seed: &Bound<'_, PyAny>,
    distance: Option<[Bound<'_, PyAny>; 2]>,
    difficulty: Option<&str>,
    solvable: bool,
    options: Option<&Keywords<'_>>,
) -> PyResult<Vec<Board>> {
    let (py, settings) = (count.py(), Settings::new(Scope::Limits, None, options)?);
    let (count, seed) = (settings::count("count", count, 0)? as usize, settings::count("seed", seed, 0)?);
    let end = |end| settings::count("distance", end, 0).map(|moves| moves as usize);
    let kind = match (&distance, difficulty, solvable) {
        (None, None, true) => ScrambleKind::Solvable,
        (None, None, false) => ScrambleKind::Unsolvable,
        (Some([least, most]), None, true) => ScrambleKind::Distance(end(least)?..=end(most)?),
        (None, Some(name), true) => {
            ScrambleKind::Difficulty(settings::named("difficulty", name, Difficulty::ALL, Difficulty::name)?)
        }
        _ => return Err(input_error("give at most one of distance, difficulty and solvable=False")),
    };
    let goal = match (settings.reader.options.read_goal().map_err(input_error)?, settings.reader.options.size)
    {
        (Goal::Target(target), _) => target,
        (named, Some(size)) => named.for_size(size).map_err(input_error)?,
        (_, None) => return Err(input_error("give a size, or the goal as a board")),
    };
    let work = |watch: &Watch| -> Result<Vec<Board>, ScrambleError> {
        let boards = SOLVER.scrambles(&goal, kind, seed, &watch.options)?.take(count);
        let boards = boards.take_while(|_| !watch.is_cancelled()).inspect(|_| watch.finished(1));
        boards.map(|scramble| Ok(Board(scramble?.board))).collect()
    };
    watch(py, &settings, count, work)?.whole()?.map_err(input_error)
}
