//! `tilewise._native`: the library for Python. Its types are in python/tilewise/_native.pyi.

mod board;
mod branches;
mod input;
mod journal;
mod measures;
mod numbered;
mod practice;
mod settings;
mod solution;
mod solver;
mod solving;
mod study;
mod watch;

use std::ffi::OsString;
use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tilewise::api::{self, Setting, Takes};

use crate::solver::SOLVER;

pyo3::create_exception!(
    tilewise,
    InputError,
    PyValueError,
    "A board, moves or an option that cannot be used."
);

fn input_error(message: impl Display) -> PyErr {
    InputError::new_err(message.to_string())
}

/// An error of the library, with advice in Python's terms.
fn refusal(error: impl Into<api::Error>) -> PyErr {
    input_error(error.into().explain(wording))
}

/// How Python's user gives an option.
fn wording(option: &str, value: Option<&str>) -> String {
    let is_flag =
        Setting::find(option, u32::MAX).is_some_and(|setting| matches!(setting.takes, Takes::Flag(_)));
    format!(
        "{option}={}",
        value.map_or(if is_flag { "True" } else { "..." }.into(), |value| format!("{value:?}"))
    )
}

/// Runs the `tilewise` command, and returns its exit status.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| tilewise_cli::run(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        InputError,
        board::Board,
        branches::{branches, build_tables, search_branches, write_moves},
        input::{read_picture, read_puzzle, read_puzzles},
        journal::JournalFile,
        measures::{distance, is_solvable, lower_bound, measure_rows},
        practice::{check, hint, scramble},
        run_command,
        settings::search_options,
        solution::Solution,
        solving::{solve, solve_many},
        study::{ball, rank_rows, search_with, step_rows, successor_rows},
    };

    #[pymodule_init]
    fn init(module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        super::solver::survive_forks(module)
    }

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
