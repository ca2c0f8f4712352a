//! `tilewise.Solution`.

use std::borrow::Cow;
use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::PyType;
use serde_json::Value;
use tilewise::api::{Request, Style};
use tilewise::{
    Metric, Move, Notation, Outcome, Picture, PieceMetric, Puzzle, ReadOptions, Slide, SolveRecord,
};

use crate::board::Board;
use crate::input_error;
use crate::settings::{Settings, named};

/// A puzzle and its solution: the moves of tiles, or the slides of pieces.
type Play = (Puzzle, Vec<Move>, Vec<Slide>);

/// The answer to one puzzle, with the fields of `tilewise solve --json`. One that does not apply is None.
#[pyclass(module = "tilewise", frozen)]
pub struct Solution {
    search: Option<Search>,
    /// Made on first use, since its text takes longer than a small search.
    record: OnceLock<Box<SolveRecord>>,
}

struct Search {
    id: Cow<'static, str>,
    puzzle: Puzzle,
    outcome: Outcome,
    metric: Metric,
    style: Style,
}

impl From<SolveRecord> for Solution {
    fn from(record: SolveRecord) -> Self {
        Solution { search: None, record: Box::new(record).into() }
    }
}

impl Solution {
    #[inline]
    pub fn new(id: Cow<'static, str>, puzzle: Puzzle, outcome: Outcome, settings: &Settings) -> Self {
        let (metric, style) = (settings.request.search.metric, settings.request.style);
        Solution { search: Some(Search { id, puzzle, outcome, metric, style }), record: OnceLock::new() }
    }

    fn record(&self) -> &SolveRecord {
        self.record.get_or_init(|| {
            let Search { id, puzzle, outcome, metric, style } =
                self.search.as_ref().expect("there is a search or a record");
            Box::new(SolveRecord::styled(&**id, puzzle, outcome, *metric, *style))
        })
    }

    fn play(&self) -> PyResult<Option<Play>> {
        if let Some(Search { puzzle, outcome, .. }) = &self.search {
            let (moves, slides) =
                (outcome.moves.clone().unwrap_or_default(), outcome.slides().unwrap_or_default());
            return Ok(outcome.length.map(|_| (puzzle.clone(), moves, slides.to_vec())));
        }
        let SolveRecord { start: Some(start), goal, moves: Some(moves), notation, .. } = self.record() else {
            return Ok(None);
        };
        let read = || {
            let options = ReadOptions::new().of_result(self.rules().unwrap_or("tiles").parse()?, start);
            let puzzle = options.puzzle(start, goal.as_deref())?;
            match options.has_pieces() {
                true => puzzle.read_slides(moves).map(|slides| (puzzle, Vec::new(), slides)),
                false => notation
                    .parse::<Notation>()?
                    .read(moves, &puzzle)
                    .map(|moves| (puzzle, moves, Vec::new())),
            }
        };
        read().map(Some).map_err(input_error)
    }
}

#[pymethods]
impl Solution {
    /// The input's id, or else the puzzle's number from 1.
    #[getter]
    fn id(&self) -> &str {
        &self.record().id
    }

    /// `optimal` (proved shortest), `solved` (not proved), `unsolvable`, `invalid` or `stopped`.
    #[getter]
    fn status(&self) -> &str {
        self.search.as_ref().map_or_else(|| self.record().status, |search| search.outcome.status.name())
    }

    /// The version of the JSON format.
    #[getter]
    fn version(&self) -> u32 {
        SolveRecord::VERSION
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> Option<usize> {
        self.record().width
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> Option<usize> {
        self.record().height
    }

    /// The start as it was understood, in canonical text.
    #[getter]
    fn start(&self) -> Option<&str> {
        self.record().start.as_deref()
    }

    /// The goal, in canonical text.
    #[getter]
    fn goal(&self) -> Option<&str> {
        self.record().goal.as_deref()
    }

    /// `stm` or `mtm`; for pieces `step`, `slide` or `piece`.
    #[getter]
    fn metric(&self) -> &str {
        self.record().metric
    }

    /// `blank`, `tile` or `labels`; for pieces `pieces`.
    #[getter]
    fn notation(&self) -> &str {
        self.record().notation
    }

    /// For blocks, or several blanks: the rules.
    #[getter]
    fn rules(&self) -> Option<&str> {
        self.record().pieces.as_ref().map(|pieces| pieces.rules)
    }

    /// For blocks, or several blanks: a dict for each move, with `piece`, `row`, `column` and `path`.
    #[getter]
    fn slides<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.to_dict(py)?.call_method1("get", ("slides",))
    }

    /// The solution, with a letter or label for every tile moved.
    #[getter]
    fn moves(&self) -> Option<String> {
        let Some(search) = self.search.as_ref().filter(|search| search.outcome.moves.is_some()) else {
            return self.record().moves.clone();
        };
        search.outcome.moves.as_ref().map(|moves| search.style.write(moves, search.puzzle.start()))
    }

    /// The solution's length in the metric.
    #[getter]
    fn length(&self) -> Option<usize> {
        self.search.as_ref().map_or_else(|| self.record().length, |search| search.outcome.length)
    }

    /// No solution is shorter. It equals `length` exactly when the status is `optimal`.
    #[getter]
    fn lower_bound(&self) -> Option<usize> {
        self.record().lower_bound
    }

    /// With `all=True`: the shortest solutions.
    #[getter]
    fn solutions(&self) -> Option<Vec<String>> {
        self.record().solutions.clone()
    }

    /// With `all=True`: whether `solutions` is all of them.
    #[getter]
    fn complete(&self) -> Option<bool> {
        self.record().complete
    }

    /// The boards generated.
    #[getter]
    fn nodes(&self) -> Option<u64> {
        self.record().nodes
    }

    /// With a textbook algorithm: the boards whose successors it tried.
    #[getter]
    fn expanded(&self) -> Option<u64> {
        self.record().expanded
    }

    /// With a `method`: a dict for each part of the solution, with `name`, `moves`, `length` and `shortest`.
    #[getter]
    fn stages<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.to_dict(py)?.call_method1("get", ("stages",))
    }

    /// The time that the search took.
    #[getter]
    fn seconds(&self) -> Option<f64> {
        self.record().seconds
    }

    /// Why the puzzle is unsolvable or invalid.
    #[getter]
    fn reason(&self) -> Option<&str> {
        self.record().reason.as_deref()
    }

    /// The start, and the board after each tile moved or each move of a piece. Empty if there is no solution.
    fn boards(&self) -> PyResult<Vec<Board>> {
        const MOST_CELLS: usize = 1 << 27;
        let Some((mut puzzle, moves, slides)) = self.play()? else { return Ok(Vec::new()) };
        if (moves.len() + slides.len()).saturating_mul(puzzle.size().cells()) > MOST_CELLS {
            return Err(input_error("these boards would take gigabytes: step through them with Board.after"));
        }
        let mut boards = vec![Board(puzzle.start().clone())];
        for step in moves {
            boards.push(Board(boards[boards.len() - 1].0.after(&[step]).map_err(input_error)?));
        }
        for slide in slides.chunks(1) {
            puzzle = puzzle.after_slides(slide).expect("a solution is possible");
            boards.push(Board(puzzle.start().clone()));
        }
        Ok(boards)
    }

    /// The line that `tilewise solve --json` prints.
    fn to_json(&self) -> PyResult<String> {
        serde_json::to_string(self.record()).map_err(input_error)
    }

    /// The fields by name.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("json")?.call_method1("loads", (self.to_json()?,))
    }

    /// Reads a line of `tilewise solve --json`.
    #[classmethod]
    fn from_json(_class: &Bound<'_, PyType>, line: &str) -> PyResult<Self> {
        read_record(&serde_json::from_str(line).map_err(input_error)?).map(Self::from)
    }

    /// Pickles are that JSON, whose fields every release keeps.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("from_json")?, (self.to_json()?,)))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.record() == other.record()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        const SHOWN: usize = 60;
        let quoted = |text: &str, most| {
            let shown: String = text.chars().take(most).collect();
            (if shown.len() < text.len() { shown + "..." } else { shown }).into_pyobject(py)?.repr()
        };
        let SolveRecord { status, length, lower_bound, moves, solutions, reason, .. } = self.record();
        let parts = [
            Some(format!("status='{status}'")),
            length.map(|length| format!("length={length}")),
            lower_bound.filter(|_| lower_bound != length).map(|bound| format!("lower_bound={bound}")),
            moves
                .as_deref()
                .map(|moves| quoted(moves, SHOWN))
                .transpose()?
                .map(|moves| format!("moves={moves}")),
            solutions.as_ref().map(|solutions| format!("solutions=<{}>", solutions.len())),
            reason
                .as_deref()
                .map(|why| quoted(why, usize::MAX))
                .transpose()?
                .map(|why| format!("reason={why}")),
        ];
        Ok(format!("Solution({})", parts.into_iter().flatten().collect::<Vec<_>>().join(", ")))
    }

    /// The moves as an animation. Without a solution there is no picture, so that Jupyter shows the reason.
    fn _repr_svg_(&self) -> PyResult<Option<String>> {
        let Some((puzzle, moves, slides)) = self.play()? else { return Ok(None) };
        Ok(Some(
            Picture::of_slides(&puzzle, &slides)
                .map_or_else(|| Picture::new(&puzzle, &moves), Ok)
                .map_err(input_error)?
                .svg(),
        ))
    }
}

fn read_record(json: &Value) -> PyResult<SolveRecord> {
    let malformed = |error| input_error(format!("this is not a line of `solve --json`: {error}"));
    macro_rules! field {
        ($name:ident) => {
            serde_json::from_value(json[stringify!($name)].clone()).map_err(malformed)?
        };
    }
    let version: Option<u32> = field!(version);
    if let Some(version) = version.filter(|&version| version > SolveRecord::VERSION) {
        return Err(input_error(format!(
            "this result has format version {version}: upgrade tilewise to read it"
        )));
    }
    let (id, status, metric, notation): (String, String, String, String) =
        (field!(id), field!(status), field!(metric), field!(notation));
    let rules: Option<String> = field!(rules);
    let mut record = match rules {
        None => SolveRecord::invalid(
            id,
            "",
            metric.parse().map_err(input_error)?,
            notation.parse().map_err(input_error)?,
        ),
        Some(rules) => {
            let mut request = Request::default();
            (request.reading.rules, request.reading.blanks) = (rules.parse().map_err(input_error)?, Some(2));
            match metric.parse::<PieceMetric>() {
                Ok(metric) => request.search.piece_metric = Some(metric),
                Err(_) => request.search.metric = metric.parse().map_err(input_error)?,
            }
            SolveRecord::refused(id, "", None, &request)
        }
    };
    if let Some(pieces) = &mut record.pieces {
        pieces.slides = field!(slides);
    }
    let statuses = ["optimal", "solved", "unsolvable", "invalid", "stopped"];
    record.status = named("status", &status, &statuses, |status| status)?;
    (record.width, record.height) = (field!(width), field!(height));
    (record.start, record.goal) = (field!(start), field!(goal));
    (record.moves, record.length, record.lower_bound) = (field!(moves), field!(length), field!(lower_bound));
    (record.solutions, record.complete) = (field!(solutions), field!(complete));
    (record.nodes, record.seconds, record.reason) = (field!(nodes), field!(seconds), field!(reason));
    (record.expanded, record.stages) = (field!(expanded), field!(stages));
    Ok(record)
}
