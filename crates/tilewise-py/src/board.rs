//! `tilewise.Board`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use pyo3::{IntoPyObjectExt, intern};
use tilewise::{Cell, Goal, Notation, Picture, Puzzle, ReadOptions};

use crate::input::text_of;
use crate::{input_error, refusal, settings};

/// An arrangement of tiles around one blank. It never changes, and can be hashed and pickled.
///
/// `cells` is text in any form that the command line reads, a flat or nested list, or an array.
#[pyclass(module = "tilewise", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Board(pub tilewise::Board);

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (cells, *, size=None, blank=None))]
    fn new(
        cells: &Bound<'_, PyAny>,
        size: Option<&Bound<'_, PyAny>>,
        blank: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let mut options = ReadOptions::new();
        options.size = size.map(settings::size).transpose()?;
        options.blank = blank.map(ToString::to_string);
        options.board(&text_of(cells, size.is_some())?).map(Board).map_err(refusal)
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> usize {
        self.0.size().width()
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> usize {
        self.0.size().height()
    }

    /// The labels, row by row. The blank is 0 among the numbers from 1 up, and otherwise None. A wall is "=".
    fn tolist(&self, py: Python<'_>) -> PyResult<Vec<Vec<Py<PyAny>>>> {
        let blank = self.is_numbered().then_some(0);
        let convert = |cell: &Cell| match cell.label().map(|label| (label, label.number())) {
            None if *cell == Cell::Wall => "=".into_py_any(py),
            None => blank.into_py_any(py),
            Some((_, Some(number))) => number.into_py_any(py),
            Some((word, None)) => word.to_string().into_py_any(py),
        };
        self.0.cells().chunks(self.width()).map(|row| row.iter().map(convert).collect()).collect()
    }

    /// The board after `moves`. An impossible move raises `InputError`.
    #[pyo3(signature = (moves, *, notation="blank"))]
    fn after(&self, moves: &str, notation: &str) -> PyResult<Self> {
        let notation: Notation = notation.parse().map_err(input_error)?;
        let moves = notation.read(moves, &self.sorting()?).map_err(refusal)?;
        self.0.after(&moves).map(Board).map_err(input_error)
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(input_error("a board becomes an array only as a copy"));
        }
        let keywords = PyDict::new(py);
        keywords.set_item("dtype", dtype)?;
        py.import("numpy")?.call_method(intern!(py, "array"), (self.tolist(py)?,), Some(&keywords))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Board({})", self.__str__().into_pyobject(py)?.repr()?))
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        Ok(Picture::new(&self.sorting()?, &[]).map_err(input_error)?.svg())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.__str__(),))
    }
}

impl Board {
    fn is_numbered(&self) -> bool {
        let is_number = |cell: &Cell| cell.label().is_none_or(|label| label.number().is_some());
        self.0.cells().iter().all(is_number) && self.0.check_numbering().is_ok()
    }

    /// The puzzle of putting these tiles in order.
    fn sorting(&self) -> PyResult<Puzzle> {
        Puzzle::new(self.0.clone(), &Goal::Last).map_err(input_error)
    }
}
