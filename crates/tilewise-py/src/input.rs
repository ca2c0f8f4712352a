//! Python's objects as puzzles. They are written as text for the library's reader, so that the rules and
//! the messages are those of the command line.

use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyList, PySequence, PyString, PyTuple};
use tilewise::api::{Error, Numbers, Wording, notes_of};
use tilewise::{Goal, Puzzle, ReadOptions, Size, SolveRecord, TextError, printable};

use crate::board::{Board, reading_of};
use crate::input_error;
use crate::numbered;
use crate::settings::{Keywords, Settings, scope};
use crate::solution::Solution;
use crate::watch::notice;

pub struct Reader {
    pub options: ReadOptions,
    wording: Wording,
    /// The goal of a numbered board, if it can be read without one.
    pub goal: Option<Goal>,
}

/// One puzzle of a batch, or why it cannot be read.
pub struct Entry {
    pub id: String,
    pub puzzle: Result<Puzzle, String>,
}

impl Reader {
    /// The reader of a call without options.
    #[inline]
    pub fn plain() -> Self {
        Reader { options: ReadOptions::default(), wording: crate::wording, goal: Some(Goal::Last) }
    }

    /// Reads once what all puzzles share. `goal` is a name, a board, or the path of a file that holds one.
    pub fn new(
        mut options: ReadOptions,
        goal: Option<&Bound<'_, PyAny>>,
        wording: Wording,
    ) -> PyResult<Self> {
        match goal {
            Some(path) if !path.is_instance_of::<PyString>() && is_path(path)? => {
                options = options
                    .with_goal_file(read_file(path)?.as_bytes())
                    .map_err(|error| input_error(Error::from(error).explain(wording)))?;
            }
            Some(goal) => options.goal = Some(text_of(goal, options.size.is_some())?),
            None => {}
        }
        let goal = match (&options.goal, &options.blank) {
            (_, Some(_)) => None,
            _ if options.has_pieces() => None,
            (None, None) => Some(Goal::Last),
            (Some(_), None) => options.read_goal().ok(),
        };
        Ok(Reader { options, wording, goal })
    }

    #[inline]
    pub fn puzzle(&self, start: &Bound<'_, PyAny>) -> PyResult<Puzzle> {
        if let Some(puzzle) = numbered::from_object(start).and_then(|numbers| self.with_numbers(&numbers)) {
            return Ok(puzzle);
        }
        self.try_puzzle(start, None)?.map_err(|error| input_error(self.explain(error)))
    }

    pub fn explain(&self, error: TextError) -> String {
        Error::from(error).explain(self.wording)
    }

    /// The outer error is for an object of the wrong type, the inner one for a wrong board.
    fn try_puzzle(
        &self,
        start: &Bound<'_, PyAny>,
        goal: Option<&str>,
    ) -> PyResult<Result<Puzzle, TextError>> {
        if let Ok(board) = start.cast_exact::<Board>() {
            return Ok(self.with_board(&board.get().0, goal));
        }
        if let Some(file) = file_of(start)? {
            let entry = self.only_entry(start.py(), &file, goal)?;
            notes_of(&entry, self.wording)
                .into_iter()
                .filter(|_| entry.sighting.is_none())
                .try_for_each(|note| notice(start.py(), note))?;
            return Ok(entry.puzzle);
        }
        let start = as_list(start)?;
        let numbers = goal.is_none().then(|| numbered::from_object(&start)).flatten();
        match numbers.and_then(|numbers| self.with_numbers(&numbers)) {
            Some(puzzle) => Ok(Ok(puzzle)),
            None => {
                let mut notes = Vec::new();
                let puzzle = self.options.puzzle_noting(
                    &text_of(&start, self.options.size.is_some())?,
                    goal,
                    &mut notes,
                );
                notes.into_iter().try_for_each(|note| notice(start.py(), note)).map(|()| puzzle)
            }
        }
    }

    fn only_entry(&self, py: Python<'_>, file: &[u8], goal: Option<&str>) -> PyResult<tilewise::Entry> {
        let mut options = self.options.clone();
        options.goal = goal.map(String::from).or(options.goal);
        match py.detach(|| <[_; 1]>::try_from(Vec::from_iter(options.entries(file).take(2)))) {
            Ok([entry]) => Ok(entry),
            Err(_) => Err(input_error("this takes one puzzle, and the file has more: use solve_many")),
        }
    }

    #[inline]
    pub fn with_numbers(&self, numbers: &Numbers) -> Option<Puzzle> {
        Puzzle::new(numbers.finish(self.options.size)?.board(), self.goal.as_ref()?).ok()
    }

    fn with_board(&self, board: &tilewise::Board, goal: Option<&str>) -> Result<Puzzle, TextError> {
        let is_plain = goal.is_none() && self.options.size.is_none() && board.rules().is_none();
        let is_named =
            |goal: &&Goal| is_plain && goal.name().is_some() && goal.check_numbering(board).is_ok();
        if let Some(named) = self.goal.as_ref().filter(is_named) {
            return Ok(Puzzle::new(board.clone(), named)?);
        }
        let mut options = reading_of(board, &self.options);
        options.blank = None;
        options.puzzle(&board.to_string(), goal)
    }

    /// The puzzles of a file or of an iterable.
    pub fn entries(&self, boards: &Bound<'_, PyAny>) -> PyResult<Vec<Entry>> {
        if boards.is_instance_of::<PyString>() || is_path(boards)? {
            return self.entries_in(boards);
        }
        if boards.hasattr(intern!(boards.py(), "columns"))? {
            let content = boards.py().import("tilewise._frames")?.call_method1("content", (boards,))?;
            let Ok(table) = content.cast::<PyBytes>() else { return self.entries(&content) };
            let options = &mut self.options.clone();
            options.encoding = None;
            let entry = |(number, found): (usize, tilewise::Entry)| Entry {
                id: found.id.unwrap_or_else(|| number.to_string()),
                puzzle: found.puzzle.map_err(|error| self.explain(error)),
            };
            return Ok((1..).zip(options.entries(table.as_bytes())).map(entry).collect());
        }
        if boards.is_instance_of::<PyDict>() {
            return Err(PyTypeError::new_err("give an iterable of boards or a file's name, not a dict"));
        }
        let mut items = as_list(boards)?.try_iter()?;
        let mut entries = Vec::new();
        while let Some(item) = items.next().transpose()? {
            boards.py().check_signals()?;
            let id = (entries.len() + 1).to_string();
            entries.push(if self.options.pairs {
                let goal =
                    items.next().ok_or_else(|| input_error("the last start has no goal after it"))??;
                self.entry(id, &item, Some(goal))?
            } else if let Ok(fields) = item.cast::<PyDict>() {
                self.entry_of_fields(id, fields)?
            } else {
                self.entry(id, &item, None)?
            });
        }
        Ok(entries)
    }

    fn entry_of_fields(&self, number: String, fields: &Bound<'_, PyDict>) -> PyResult<Entry> {
        let field = |name| fields.get_item(name).ok().flatten().filter(|value| !value.is_none());
        let id = field("id").map_or(number, |id| id.to_string());
        match ["start", "board", "tiles"].into_iter().find_map(field) {
            Some(start) if field("rules").is_some() && !self.options.has_pieces() => {
                let rules = field("rules")
                    .map(|rules| rules.to_string())
                    .unwrap_or_default()
                    .parse()
                    .map_err(input_error)?;
                let options = self.options.of_result(rules, &text_of(&start, false)?);
                Reader { options, goal: None, ..*self }.entry(id, &start, field("goal"))
            }
            Some(start) => self.entry(id, &start, field("goal")),
            None => Ok(Entry { id, puzzle: Err("there is no `start`, `board` or `tiles`".into()) }),
        }
    }

    fn entry(&self, id: String, start: &Bound<'_, PyAny>, goal: Option<Bound<'_, PyAny>>) -> PyResult<Entry> {
        let goal = goal.map(|goal| text_of(&goal, false)).transpose()?;
        Ok(Entry {
            id,
            puzzle: self.try_puzzle(start, goal.as_deref())?.map_err(|error| self.explain(error)),
        })
    }

    fn entries_in(&self, file: &Bound<'_, PyAny>) -> PyResult<Vec<Entry>> {
        let (py, path, bytes) = (file.py(), file.extract::<PathBuf>()?, read_file(file)?);
        let (shown, bytes) = (printable(&path.to_string_lossy()).into_owned(), bytes.as_bytes());
        let found: Vec<tilewise::Entry> = py.detach(|| self.options.entries(bytes).collect());
        for note in found.iter().flat_map(|entry| notes_of(entry, self.wording)).take(20) {
            notice(py, format!("{shown}: {note}"))?;
        }
        let name =
            path.file_name().filter(|_| found.len() == 1).map(|name| name.to_string_lossy().into_owned());
        let describe = |error: TextError| {
            if error.in_goal { self.explain(error) } else { format!("{shown}: {}", self.explain(error)) }
        };
        let entry = |(number, found): (usize, tilewise::Entry)| Entry {
            id: found.id.or(name.clone()).unwrap_or_else(|| number.to_string()),
            puzzle: found.puzzle.map_err(describe),
        };
        Ok((1..).zip(found).map(entry).collect())
    }
}

fn is_path(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    object.hasattr(intern!(object.py(), "__fspath__"))
}

/// The content of a path, or a picture as bytes or as an object that Jupyter can show, such as Pillow's.
pub fn file_of(source: &Bound<'_, PyAny>) -> PyResult<Option<Vec<u8>>> {
    let bytes = match source.cast::<PyBytes>() {
        Ok(bytes) if bytes.as_bytes().contains(&0) => bytes.clone(),
        _ if source.is_instance_of::<PyString>() || source.is_instance_of::<PyList>() => return Ok(None),
        // Asking an array for an attribute that it lacks takes longer than solving it.
        _ if source.hasattr(intern!(source.py(), "tolist"))? => return Ok(None),
        _ if is_path(source)? => read_file(source)?,
        _ if source.hasattr("_repr_png_")? => source.call_method0("_repr_png_")?.cast_into()?,
        _ => return Ok(None),
    };
    Ok(Some(bytes.as_bytes().into()))
}

/// As [`file_of`], where text can only be a path.
pub fn picture_of(source: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    file_of(source)?.map_or_else(|| Ok(read_file(source)?.as_bytes().into()), Ok)
}

/// The start, the goal and the doubtful cells of a picture, from 1.
#[pyfunction]
#[pyo3(signature = (picture, **options))]
pub fn read_picture(
    picture: &Bound<'_, PyAny>,
    options: Option<&Keywords<'_>>,
) -> PyResult<(Board, String, Vec<usize>)> {
    let Settings { reader, .. } = Settings::new(scope::READING, None, options)?;
    let entry = reader.only_entry(picture.py(), &picture_of(picture)?, None)?;
    let Some(sighting) = entry.sighting else {
        return Err(input_error(
            entry
                .puzzle
                .map_or_else(|error| reader.explain(error), |_| "this is no PNG, JPEG or WebP".into()),
        ));
    };
    Ok((
        Board(sighting.puzzle.start().clone()),
        sighting.puzzle.goal().to_string(),
        sighting.doubtful.iter().map(|cell| cell + 1).collect(),
    ))
}

/// Through Python, for its exceptions and for Ctrl-C while a pipe is silent.
fn read_file<'py>(path: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyBytes>> {
    let path = path.py().import("pathlib")?.call_method1("Path", (path,))?;
    Ok(path.call_method0("read_bytes")?.cast_into()?)
}

/// NumPy's arrays and scalars, and the like, as Python's own.
fn as_list<'py>(source: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let is_builtin = source.is_exact_instance_of::<PyString>()
        || source.is_exact_instance_of::<PyList>()
        || source.is_exact_instance_of::<PyTuple>();
    match if is_builtin { None } else { source.getattr_opt(intern!(source.py(), "tolist"))? } {
        Some(tolist) => tolist.call0(),
        None => Ok(source.clone()),
    }
}

/// A board or a goal, as it would be typed. A list of one list is a line, unless the size `is_declared`.
pub fn text_of(source: &Bound<'_, PyAny>, is_declared: bool) -> PyResult<String> {
    if let Ok(board) = source.cast::<Board>() {
        return Ok(board.get().0.to_string());
    }
    let source = as_list(source)?;
    if let Ok(text) = source.cast::<PyString>() {
        return Ok(text.to_string_lossy().into_owned());
    }
    let wrong_type = || format!("a board is a string, a list or an array, not {}", type_name(&source));
    let items = items_of(&source)?.ok_or_else(|| PyTypeError::new_err(wrong_type()))?;
    let mut words = Vec::new();
    let mut line = String::new();
    for item in &items {
        words.push(match items_of(item)? {
            None => cell_text(item)?,
            Some(row) => {
                if items.len() == 1 && !is_declared {
                    line = format!("{}x1: ", row.len());
                }
                if row.is_empty() {
                    return Err(input_error(format!("row {} has no cells", words.len() + 1)));
                }
                format!("[{}]", row.iter().map(cell_text).collect::<PyResult<Vec<_>>>()?.join(", "))
            }
        });
    }
    Ok(format!("{line}[{}]", words.join(", ")))
}

/// The items of a sequence that is not text.
fn items_of<'py>(source: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    let is_text = source.is_instance_of::<PyString>() || source.is_instance_of::<PyBytes>();
    let Some(sequence) = source.cast::<PySequence>().ok().filter(|_| !is_text) else { return Ok(None) };
    if sequence.len()? > Size::MAX_SIDE.pow(2) {
        return Err(input_error(tilewise::Problem::TooManyCells));
    }
    sequence.try_iter()?.map(|item| as_list(&item?)).collect::<PyResult<_>>().map(Some)
}

fn cell_text(cell: &Bound<'_, PyAny>) -> PyResult<String> {
    if let Ok(label) = cell.cast::<PyString>() {
        return Ok(serde_json::Value::from(label.to_string_lossy()).to_string());
    }
    if let Ok(number) = cell.cast::<PyFloat>() {
        return match number.value() {
            missing if missing.is_nan() => Ok(".".into()),
            whole if whole.fract() == 0.0 => Ok(format!("{:.0}", whole + 0.0)),
            other => Err(input_error(format!("{other} is not a whole number"))),
        };
    }
    match cell.call_method0(intern!(cell.py(), "__index__")) {
        Ok(number) if !cell.is_instance_of::<PyBool>() => Ok(number.str()?.to_string()),
        _ if cell.is_none() => Ok(".".into()),
        _ => Err(PyTypeError::new_err(format!(
            "a cell is a number, a string or None, not {}",
            type_name(cell)
        ))),
    }
}

fn type_name(object: &Bound<'_, PyAny>) -> String {
    object.get_type().name().map(|name| name.to_string()).unwrap_or_default()
}

fn canonical<'py>(py: Python<'py>, id: &str, puzzle: &Puzzle) -> PyResult<Bound<'py, PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item("id", id)?;
    fields.set_item("start", puzzle.start().to_string())?;
    fields.set_item("goal", puzzle.goal().to_string())?;
    if let Some(rules) = puzzle.start().rules() {
        fields.set_item("rules", rules.name())?;
    }
    Ok(fields)
}

/// A puzzle in canonical text, which reads back without options.
#[pyfunction]
#[pyo3(signature = (start, goal=None, **options))]
pub fn read_puzzle<'py>(
    start: &Bound<'py, PyAny>,
    goal: Option<&Bound<'py, PyAny>>,
    options: Option<&Keywords<'py>>,
) -> PyResult<Bound<'py, PyDict>> {
    canonical(start.py(), "1", &Settings::new(scope::READING, goal, options)?.reader.puzzle(start)?)
}

/// Each puzzle as `read_puzzle` gives it, or else its invalid `Solution`.
#[pyfunction]
#[pyo3(signature = (boards, **options))]
pub fn read_puzzles<'py>(
    boards: &Bound<'py, PyAny>,
    options: Option<&Keywords<'py>>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let settings = Settings::new(scope::SOLVING, None, options)?;
    let convert = |Entry { id, puzzle }| match puzzle {
        Ok(puzzle) => Ok(canonical(boards.py(), &id, &puzzle)?.into_any()),
        Err(reason) => {
            let invalid = Solution::from(SolveRecord::refused(id, reason, None, &settings.whole()));
            Ok(Bound::new(boards.py(), invalid)?.into_any())
        }
    };
    settings.reader.entries(boards)?.into_iter().map(convert).collect()
}
