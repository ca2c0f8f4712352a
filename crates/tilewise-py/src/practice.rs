//! Checks, hints and scrambles. `_practice.py` gives them their public form.

use pyo3::prelude::*;
use tilewise::api::{Error, Request, group};
use tilewise::{CheckRecord, HintRecord, ReviewRecord};

use crate::board::Board;
use crate::settings::{self, Keywords, Settings, scope};
use crate::watch::{Watch, watch, watch_one};
use crate::{SOLVER, input_error, refusal, wording};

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
    let settings = Settings::new(scope::SEARCHING | group::METHOD, goal, options)?;
    let (puzzle, notation) = (settings.reader.puzzle(start)?, settings.request.style.notation);
    let record = start
        .py()
        .detach(|| CheckRecord::worded("1", &puzzle, moves, &settings.request.search, notation, wording));
    let record = record.map_err(refusal)?;
    let work = |watch: &Watch| {
        ReviewRecord::of_text(record.clone(), &puzzle, (moves, notation), &SOLVER, &watch.options)
    };
    let reviewed = if review {
        watch(start.py(), &settings, 1, work)?.whole()?.map_err(refusal)?
    } else {
        record.into()
    };
    serde_json::to_string(&reviewed).map_err(input_error)
}

/// The JSON of `tilewise hint`.
#[pyfunction]
#[pyo3(signature = (start, goal, **options))]
pub fn hint(
    start: &Bound<'_, PyAny>,
    goal: Option<&Bound<'_, PyAny>>,
    options: Option<&Keywords<'_>>,
) -> PyResult<String> {
    let settings = Settings::new(scope::SEARCHING, goal, options)?;
    let puzzle = settings.reader.puzzle(start)?;
    let hint = watch_one(start.py(), &settings, &puzzle, |watch| SOLVER.hint(&puzzle, &watch.options))?;
    let hint = hint.whole()?.map_err(input_error)?;
    let Request { search, style, .. } = settings.request;
    let record = HintRecord::styled("1", &puzzle, hint.as_ref(), &search, style);
    serde_json::to_string(&record).map_err(input_error)
}

/// The first `count` boards of the option `seed`.
#[pyfunction]
#[pyo3(signature = (count, **options))]
pub fn scramble(count: &Bound<'_, PyAny>, options: Option<&Keywords<'_>>) -> PyResult<Vec<Board>> {
    let (py, settings) =
        (count.py(), Settings::new(scope::SEARCHING | group::SCRAMBLE | group::METHOD, None, options)?);
    let (count, seed) =
        (settings::count("count", count, 0)? as usize, settings.request.seed.unwrap_or_default());
    let request = settings.whole();
    let work = |watch: &Watch| -> Result<Vec<Board>, Error> {
        let (_, boards) = request.scrambles(&SOLVER, seed, count, &watch.options)?;
        let boards = boards.take_while(|_| !watch.is_cancelled()).inspect(|_| watch.finished(1));
        boards.map(|scramble| Ok(Board(scramble?.board))).collect()
    };
    watch(py, &settings, count, work)?.whole()?.map_err(refusal)
}
