//! `tilewise.Board`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use pyo3::{IntoPyObjectExt, intern};
use tilewise::{Cell, Goal, Notation, Picture, Puzzle, ReadOptions, Rules, Target};

use crate::input::text_of;
use crate::{input_error, refusal, settings};

/// An arrangement of tiles around one blank, or of pieces under other `rules` or among several `blanks`.
/// It never changes, and can be hashed and pickled.
///
/// `cells` is text in any form that the command line reads, a flat or nested list, or an array.
#[pyclass(module = "tilewise", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Board(pub tilewise::Board);

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (cells, *, size=None, blank=None, rules=None, blanks=None))]
    fn new(
        cells: &Bound<'_, PyAny>,
        size: Option<&Bound<'_, PyAny>>,
        blank: Option<&Bound<'_, PyAny>>,
        rules: Option<&str>,
        blanks: Option<usize>,
    ) -> PyResult<Self> {
        let mut options = match cells.cast::<Board>() {
            Ok(board) => reading_of(&board.get().0, &ReadOptions::new()),
            Err(_) => ReadOptions::new(),
        };
        options.rules = rules.map_or(Ok(options.rules), str::parse).map_err(input_error)?;
        options.blanks = blanks.or(options.blanks);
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

    /// The rules of a board of pieces; None for tiles with one blank.
    #[getter]
    fn rules(&self) -> Option<&'static str> {
        self.0.rules().map(Rules::name)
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
        if self.0.rules().is_some() {
            let puzzle = self.sorting()?;
            let end = puzzle.after_slides(&puzzle.read_slides(moves).map_err(refusal)?);
            return Ok(Board(end.expect("they were played as they were read").start().clone()));
        }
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
        let options = match self.0.rules() {
            None => String::new(),
            Some(Rules::Tiles) => {
                format!(", blanks={}", self.0.cells().iter().filter(|cell| **cell == Cell::Blank).count())
            }
            Some(rules) => format!(", rules='{}'", rules.name()),
        };
        Ok(format!("Board({}{options})", self.__str__().into_pyobject(py)?.repr()?))
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        Ok(Picture::new(&self.sorting()?, &[]).map_err(input_error)?.svg())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (class, text) = (py.get_type::<Self>(), self.__str__());
        match self.rules() {
            None => (class, (text,)).into_bound_py_any(py),
            Some(rules) => (class.getattr("_of_pieces")?, (text, rules)).into_bound_py_any(py),
        }
    }

    /// Opens the pickle of a board of pieces, where those with one label may have come to touch.
    #[classmethod]
    fn _of_pieces(_class: &Bound<'_, PyType>, text: &str, rules: &str) -> PyResult<Self> {
        let mut options = ReadOptions::new().of_result(rules.parse().map_err(input_error)?, text);
        options.goal = Some(text.into());
        let Goal::Target(shown) = options.read_goal().map_err(refusal)? else {
            return Err(input_error("this is no board"));
        };
        tilewise::Board::of_pieces(shown.size(), shown.cells().to_vec(), options.rules)
            .map(Board)
            .map_err(input_error)
    }
}

/// `options`, with the rules of `board` unless they name some.
pub fn reading_of(board: &tilewise::Board, options: &ReadOptions) -> ReadOptions {
    let rules = board.rules().filter(|_| !options.has_pieces());
    rules.map_or_else(|| options.clone(), |rules| options.of_result(rules, &board.to_string()))
}

impl Board {
    fn is_numbered(&self) -> bool {
        let is_number = |cell: &Cell| cell.label().is_none_or(|label| label.number().is_some());
        self.0.rules().is_none_or(|rules| rules == Rules::Tiles)
            && self.0.cells().iter().all(is_number)
            && self.0.check_numbering().is_ok()
    }

    /// The puzzle of putting these tiles in order. Blocks may have no such goal, and then stay as they are.
    fn sorting(&self) -> PyResult<Puzzle> {
        let still = |_| Puzzle::new(self.0.clone(), &Target::from(self.0.clone()).into());
        Puzzle::new(self.0.clone(), &Goal::Last).or_else(still).map_err(input_error)
    }
}
