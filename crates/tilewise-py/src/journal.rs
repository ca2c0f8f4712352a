//! The library's journals, for the cluster.

use std::path::{Path, PathBuf};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tilewise::api::{Journal, JournalError};

use crate::input_error;

/// A journal on disk. Its facts come and go as JSON text.
#[pyclass(module = "tilewise._native")]
pub struct JournalFile(Option<Journal>);

fn refusal(path: &Path, error: JournalError) -> PyErr {
    match error {
        JournalError::Io(error) if error.kind() != std::io::ErrorKind::ResourceBusy => {
            std::io::Error::new(error.kind(), format!("{}: {error}", path.display())).into()
        }
        error => input_error(format!("{} {error}", path.display())),
    }
}

#[pymethods]
impl JournalFile {
    #[staticmethod]
    fn open(path: PathBuf, job: &str) -> PyResult<(JournalFile, Vec<String>)> {
        let mut facts = Vec::new();
        let journal = Journal::open(&path, job, |fact| facts.push(fact.into()));
        Ok((JournalFile(Some(journal.map_err(|error| refusal(&path, error))?)), facts))
    }

    #[staticmethod]
    fn read(path: PathBuf) -> PyResult<Vec<String>> {
        let mut facts = Vec::new();
        Journal::read(&path, |fact| facts.push(fact.into())).map_err(|error| refusal(&path, error))?;
        Ok(facts)
    }

    fn add(&mut self, py: Python<'_>, facts: Vec<String>) -> PyResult<()> {
        let journal = self.0.as_mut().ok_or_else(|| PyValueError::new_err("the journal is closed"))?;
        Ok(py.detach(|| journal.add(&facts))?)
    }

    fn close(&mut self) {
        self.0 = None;
    }
}
