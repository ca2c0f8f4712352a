//! The library's options, as keyword arguments.

use std::fmt::Display;
use std::time::Duration;

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyString, PyTuple};
use tilewise::api::{Request, Setting, Takes, Wording, group};
use tilewise::{Algorithm, Demand, Heuristic, PieceMetric, Rules, ScrambleKind, Size};

use crate::board::{Board, reading_of};
use crate::input::{Reader, picture_of, text_of};
use crate::{input_error, refusal};

pub type Keywords<'py> = Bound<'py, PyDict>;

/// The groups of options that functions take. Each includes those before it.
pub mod scope {
    use tilewise::api::group::*;

    pub const READING: u32 = BOARDS;
    pub const MOVES: u32 = READING | METRIC | STYLE;
    pub const MEASURING: u32 = MOVES | MACHINE;
    pub const SEARCHING: u32 = MEASURING | LIMITS | PROOF;
    pub const SOLVING: u32 = SEARCHING | LISTING | TEXTBOOK | ORDER | METHOD | FILE;
    pub const SAVING: u32 = SOLVING | tilewise::api::group::SAVING;
    pub const BATCH: u32 = SAVING | tilewise::api::group::BATCH;
}

pub struct Settings {
    pub request: Request,
    pub reader: Reader,
    /// `progress`, which `_progress.py` interprets.
    pub progress: Option<Py<PyAny>>,
}

impl Settings {
    /// An option that is `None` keeps its default.
    #[inline]
    pub fn new(
        groups: u32,
        goal: Option<&Bound<'_, PyAny>>,
        keywords: Option<&Keywords<'_>>,
    ) -> PyResult<Self> {
        if goal.is_none() && keywords.is_none() {
            return Ok(Settings { request: Request::default(), reader: Reader::plain(), progress: None });
        }
        Self::read(groups, goal, keywords)
    }

    /// The request, with the options that the reader has taken.
    pub fn whole(&self) -> Request {
        Request { reading: self.reader.options.clone(), ..self.request.clone() }
    }

    fn read(groups: u32, goal: Option<&Bound<'_, PyAny>>, keywords: Option<&Keywords<'_>>) -> PyResult<Self> {
        let (mut request, mut progress, mut goal) = (Request::default(), None, goal.cloned());
        let (mut wording, mut board): (Wording, _) = (crate::wording, None);
        for (name, value) in keywords.into_iter().flatten() {
            let name = name.cast::<PyString>()?.to_str()?;
            let wrong_type = |cause: &dyn Display| PyTypeError::new_err(format!("{name}: {cause}"));
            match Setting::find(if name == "moves" { "notation" } else { name }, groups) {
                // The cluster's command has flags, which its errors should name.
                None if name == "_from_command" => wording = tilewise_cli::wording,
                None if name != "progress" || groups & group::MACHINE == 0 => {
                    return Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'")));
                }
                _ if value.is_none() => {}
                None if value.is_callable() || value.is_instance_of::<PyBool>() => {
                    progress = Some(value.unbind())
                }
                None => return Err(wrong_type(&"give True, False or a function")),
                Some(_) if name == "goal" => goal = goal.or(Some(value)),
                Some(_) if name == "whole" => request.reading.whole = Some(picture_of(&value)?.into()),
                Some(_) if name == "board" => board = Some(value),
                Some(setting) => apply(setting, &value, &mut request).map_err(|error| {
                    if error.is_instance_of::<PyTypeError>(value.py()) {
                        wrong_type(error.value(value.py()))
                    } else {
                        error
                    }
                })?,
            }
        }
        if let Some(board) = board {
            request.board = Some(text_of(&board, request.reading.size.is_some())?);
            board
                .cast::<Board>()
                .into_iter()
                .for_each(|board| request.reading = reading_of(&board.get().0, &request.reading));
        }
        // Last, since reading a goal depends on the other options.
        let reader = Reader::new(
            std::mem::take(&mut request.reading),
            goal.as_ref().filter(|goal| !goal.is_none()),
            wording,
        )?;
        Ok(Settings { request, reader, progress })
    }
}

fn apply(setting: &Setting, value: &Bound<'_, PyAny>, request: &mut Request) -> PyResult<()> {
    let name = setting.name;
    match setting.takes {
        Takes::Flag(set) if value.extract()? => set(request),
        Takes::Flag(_) => {}
        Takes::Text(set) => set(request, value.str()?.to_string()),
        Takes::File(set) => set(request, value.extract()?),
        Takes::Choice(names, set) => set(request, setting.choose(names, value.extract()?).map_err(refusal)?),
        Takes::Count(least, set) => set(request, count(name, value, least)?),
        // The search names a number that it cannot use.
        Takes::Number(_, set) => set(request, value.extract()?),
        Takes::Time(set) => set(request, time(value)?),
        Takes::Bytes(set) => set(request, memory(value)?),
        Takes::Sides(set) => set(request, size(value)?),
        Takes::Distance(set) => {
            let end = |index: usize| PyResult::Ok(count(name, &value.get_item(index)?, 0)? as usize);
            set(request, ScrambleKind::Distance(end(0)?..=end(1)?));
        }
    }
    Ok(())
}

pub fn heuristic(text: &str) -> PyResult<Heuristic> {
    named("heuristic", text, Heuristic::ALL, Heuristic::name)
}

/// The one of `choices` that is called `text`.
pub fn named<T: Copy>(option: &str, text: &str, choices: &[T], name: fn(T) -> &'static str) -> PyResult<T> {
    choices.iter().copied().find(|&choice| name(choice) == text).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().copied().map(name).collect();
        input_error(format!("{option} is one of {}, not {text:?}", names.join(", ")))
    })
}

/// A whole number of at least `least`; `1e6` is one.
pub fn count(option: &str, value: &Bound<'_, PyAny>, least: u64) -> PyResult<u64> {
    let is_whole_float = value.cast::<PyFloat>().is_ok_and(|float| float.value().fract() == 0.0);
    match if is_whole_float { value.call_method0("__int__")?.extract() } else { value.extract::<u64>() } {
        Ok(count) if count >= least => Ok(count),
        Err(error) if !error.is_instance_of::<PyOverflowError>(value.py()) => Err(error),
        _ => Err(input_error(format!("{option} is from {least} to {}, not {value}", u64::MAX))),
    }
}

/// `"4x3"`, `(4, 3)` or `4`.
pub fn size(value: &Bound<'_, PyAny>) -> PyResult<Size> {
    if let Ok(text) = value.cast::<PyString>() {
        return text.to_str()?.parse().map_err(input_error);
    }
    let (width, height) = match value.is_instance_of::<PyTuple>() && value.len()? == 2 {
        true => (value.get_item(0)?, value.get_item(1)?),
        false => (value.clone(), value.clone()),
    };
    Size::new(count("size", &width, 0)? as usize, count("size", &height, 0)? as usize).map_err(input_error)
}

/// Seconds, a `timedelta`, or text such as `100ms`.
fn time(value: &Bound<'_, PyAny>) -> PyResult<Duration> {
    if let Ok(text) = value.cast::<PyString>() {
        return tilewise_cli::parse_time(text.to_str()?).map_err(|help| input_error(format!("time: {help}")));
    }
    let seconds = value.call_method0("total_seconds").unwrap_or_else(|_| value.clone()).extract()?;
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| input_error(format!("time is a finite number of seconds from 0, not {seconds}")))
}

/// Bytes, or text such as `2G`.
fn memory(value: &Bound<'_, PyAny>) -> PyResult<u64> {
    match value.cast::<PyString>() {
        Ok(text) => {
            tilewise_cli::parse_memory(text.to_str()?).map_err(|help| input_error(format!("memory: {help}")))
        }
        Err(_) => count("memory", value, 1),
    }
}

/// The options that a search on another machine needs, checked, and each in one spelling.
#[pyfunction]
#[pyo3(signature = (**options))]
pub fn search_options<'py>(py: Python<'py>, options: Option<&Keywords<'py>>) -> PyResult<Bound<'py, PyDict>> {
    let settings = Settings::new(scope::SOLVING, None, options)?;
    let (rules, Request { search, style, .. }) = (settings.whole().rules(None), settings.request);
    let rules =
        rules.or(search.piece_metric.filter(|&metric| metric != PieceMetric::Step).map(|_| Rules::Tiles));
    let plain = PyDict::new(py);
    plain.set_item("metric", search.metric_name(rules))?;
    plain.set_item("notation", style.notation.name())?;
    plain.set_item("compact", style.is_compact)?;
    plain.set_item("memory", search.memory)?;
    plain.set_item("time", search.time.map(|time| time.as_secs_f64()))?;
    plain.set_item("nodes", search.nodes)?;
    plain.set_item("optimal", search.demand != Demand::Best)?;
    plain.set_item("all", search.demand == Demand::All)?;
    plain.set_item("max_solutions", search.max_solutions)?;
    plain.set_item("algorithm", search.algorithm.map(Algorithm::name))?;
    plain.set_item("heuristic", search.heuristic.map(Heuristic::name))?;
    plain.set_item("weight", search.weight)?;
    // Journals of the first format hold all of those. Any other option of a search goes as it was given.
    for (name, value) in options.into_iter().flatten() {
        let setting = Setting::find(name.extract()?, !(group::BOARDS | group::FILE));
        if setting.is_some_and(|setting| setting.name != "threads") && !plain.contains(&name)? {
            plain.set_item(name, value)?;
        }
    }
    Ok(plain)
}
