//! A researcher's heuristic, and the counts and limits of a search that it drives.

use std::time::Instant;

use pyo3::prelude::*;
use pyo3::types::PyBytes;

/// Why a search ends without a solution.
pub enum Stop {
    /// The name of a limit; or that there is nothing left to try.
    Limit(&'static str),
    Error(PyErr),
}

pub struct Researcher<'py> {
    /// From rows of bytes to a 64-bit float for each.
    pub heuristic: Bound<'py, PyAny>,
    pub most_nodes: u64,
    pub most_stored: usize,
    pub deadline: Option<Instant>,
    pub nodes: u64,
    pub expanded: u64,
    pub evaluations: u64,
}

impl Researcher<'_> {
    pub fn estimates<'a>(&mut self, boards: impl Iterator<Item = &'a [u8]>) -> Result<Vec<f64>, Stop> {
        let (py, rows) = (
            self.heuristic.py(),
            Vec::from_iter(boards.inspect(|_| self.evaluations += 1).flatten().copied()),
        );
        if rows.is_empty() {
            return Ok(Vec::new());
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Stop::Limit("time"));
        }
        let call = || -> PyResult<Vec<f64>> {
            py.check_signals()?;
            let values = self.heuristic.call1((PyBytes::new(py, &rows),))?.cast_into::<PyBytes>()?;
            Ok(values.as_bytes().as_chunks().0.iter().copied().map(f64::from_ne_bytes).collect())
        };
        call().map_err(Stop::Error)
    }

    /// Counts one board, while so many are `stored`.
    pub fn generate(&mut self, stored: usize) -> Result<(), Stop> {
        if self.nodes == self.most_nodes {
            return Err(Stop::Limit("nodes"));
        }
        self.nodes += 1;
        if stored > self.most_stored { Err(Stop::Limit("memory")) } else { Ok(()) }
    }
}
