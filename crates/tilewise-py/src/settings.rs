//! The command line's options, as keyword arguments.

use std::time::Duration;

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyString, PyTuple};
use tilewise::{Algorithm, Demand, Heuristic, Notation, Options, Size};

use crate::input::Reader;
use crate::input_error;

pub type Keywords<'py> = Bound<'py, PyDict>;

/// How many of the options a function takes. Each scope includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Scope {
    Reading,
    Moves,
    Machine,
    Limits,
    Solving,
}

#[derive(Default)]
pub struct Settings {
    pub reader: Reader,
    pub search: Options,
    pub notation: Notation,
    pub is_compact: bool,
    /// `progress`, which `_progress.py` interprets.
    pub progress: Option<Py<PyAny>>,
}

impl Settings {
    /// An option that is `None` keeps its default.
    pub fn new(
        scope: Scope,
        goal: Option<&Bound<'_, PyAny>>,
        keywords: Option<&Keywords<'_>>,
    ) -> PyResult<Self> {
        let mut settings = Settings::default();
        for (name, value) in keywords.into_iter().flatten() {
            let name = name.cast::<PyString>()?.to_str()?;
            if scope_of(name).is_none_or(|needed| needed > scope) {
                return Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'")));
            }
            if !value.is_none() {
                settings.set(name, &value).map_err(|error| {
                    match error.is_instance_of::<PyTypeError>(value.py()) {
                        true => PyTypeError::new_err(format!("{name}: {}", error.value(value.py()))),
                        false => error,
                    }
                })?;
            }
        }
        // Last, since reading a goal depends on the other options.
        let keyword = keywords.map(|keywords| keywords.get_item("goal")).transpose()?.flatten();
        if let Some(goal) = goal.or(keyword.as_ref()).filter(|goal| !goal.is_none()) {
            settings.reader.set_goal(goal)?;
        }
        settings.reader.prepare();
        Ok(settings)
    }

    fn set(&mut self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let (read, search) = (&mut self.reader.options, &mut self.search);
        let text = || value.extract::<&str>();
        match name {
            "size" => read.size = Some(size(value)?),
            "blank" => read.blank = Some(value.str()?.to_string()),
            "any_labels" => read.any_labels = value.extract()?,
            "pairs" => read.pairs = value.extract()?,
            "metric" => search.metric = text()?.parse().map_err(input_error)?,
            "notation" | "moves" => self.notation = text()?.parse().map_err(input_error)?,
            "compact" => self.is_compact = value.extract()?,
            "memory" => search.memory = Some(memory(value)?),
            "threads" => search.threads = Some(count(name, value, 1)? as usize),
            "progress" if value.is_callable() || value.is_instance_of::<PyBool>() => {
                self.progress = Some(value.clone().unbind());
            }
            "progress" => return Err(PyTypeError::new_err("give True, False or a function")),
            "time" => search.time = Some(time(value)?),
            "nodes" => search.nodes = Some(count(name, value, 1)?),
            "optimal" if value.extract()? && search.demand == Demand::Best => search.demand = Demand::Optimal,
            "all" if value.extract()? => search.demand = Demand::All,
            "max_solutions" => search.max_solutions = count(name, value, 1)? as usize,
            "algorithm" => search.algorithm = Some(named(name, text()?, Algorithm::ALL, Algorithm::name)?),
            "heuristic" => search.heuristic = Some(heuristic(text()?)?),
            "weight" => search.weight = Some(value.extract()?),
            _ => {}
        }
        Ok(())
    }
}

fn scope_of(name: &str) -> Option<Scope> {
    Some(match name {
        "goal" | "size" | "blank" | "any_labels" => Scope::Reading,
        "metric" | "notation" | "moves" => Scope::Moves,
        "memory" | "threads" | "progress" => Scope::Machine,
        "time" | "nodes" | "optimal" => Scope::Limits,
        "all" | "max_solutions" | "algorithm" | "heuristic" | "weight" | "pairs" | "compact" => {
            Scope::Solving
        }
        _ => return None,
    })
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
    let Settings { search, notation, is_compact, .. } = Settings::new(Scope::Solving, None, options)?;
    let plain = PyDict::new(py);
    plain.set_item("metric", search.metric.name())?;
    plain.set_item("notation", notation.name())?;
    plain.set_item("compact", is_compact)?;
    plain.set_item("memory", search.memory)?;
    plain.set_item("time", search.time.map(|time| time.as_secs_f64()))?;
    plain.set_item("nodes", search.nodes)?;
    plain.set_item("optimal", search.demand != Demand::Best)?;
    plain.set_item("all", search.demand == Demand::All)?;
    plain.set_item("max_solutions", search.max_solutions)?;
    plain.set_item("algorithm", search.algorithm.map(Algorithm::name))?;
    plain.set_item("heuristic", search.heuristic.map(Heuristic::name))?;
    plain.set_item("weight", search.weight)?;
    Ok(plain)
}
