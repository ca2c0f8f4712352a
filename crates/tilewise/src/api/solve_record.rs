//! The answer to a puzzle, as every front end reports it.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::request::{Request, Style};
use crate::model::{Board, Cell, Label, Metric, Move, Puzzle, Size, Slide};
use crate::solver::{Outcome, Stage};
use crate::text::{Notation, canonical};

/// One line of `tilewise solve --json`. A field that does not apply is `None`.
///
/// ```
/// use tilewise::{Metric, Notation, Options, ReadOptions, SolveRecord, Solver};
/// let puzzle = ReadOptions::new().puzzle("123/456/.78", None)?;
/// let outcome = Solver::new().solve(&puzzle, &Options::new())?;
/// let record = SolveRecord::new("1", &puzzle, &outcome, Metric::SingleTile, Notation::Blank);
/// assert_eq!((record.status, record.moves.as_deref()), ("optimal", Some("RR")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SolveRecord {
    /// The puzzle's name.
    pub id: String,
    /// `optimal`, `solved`, `unsolvable`, `invalid` or `stopped`.
    pub status: &'static str,
    /// The number of columns.
    pub width: Option<usize>,
    /// The number of rows.
    pub height: Option<usize>,
    /// The start, in canonical text.
    pub start: Option<String>,
    /// The goal, in canonical text.
    pub goal: Option<String>,
    /// `stm` or `mtm`; for pieces `step`, `slide` or `piece`.
    pub metric: &'static str,
    /// `blank`, `tile` or `labels`; for pieces `pieces`.
    pub notation: &'static str,
    /// The solution, with a letter or label for every tile moved.
    pub moves: Option<String>,
    /// Its length in the metric.
    pub length: Option<usize>,
    /// No solution is shorter.
    pub lower_bound: Option<usize>,
    /// The shortest solutions, if all were asked for.
    pub solutions: Option<Vec<String>>,
    /// Whether `solutions` is all of them.
    pub complete: Option<bool>,
    /// The boards generated.
    pub nodes: Option<u64>,
    /// The time taken.
    pub seconds: Option<f64>,
    /// Why the puzzle is unsolvable or invalid.
    pub reason: Option<String>,
    /// The version of this format, for results that are stored.
    pub version: u32,
    /// With a textbook algorithm: the boards whose successors it tried. JSON has this field only then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expanded: Option<u64>,
    /// With a method: the parts of `moves`. JSON has this field only then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stages: Option<Vec<StageRecord>>,
    /// The fields that only a board of pieces has.
    #[serde(flatten)]
    pub pieces: Option<PiecesRecord>,
}

/// A [`Stage`], as results show it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StageRecord {
    /// What it puts in place.
    pub name: String,
    /// Its moves, in the record's notation.
    pub moves: String,
    /// Their length in the metric.
    pub length: usize,
    /// Whether that is proved shortest, of the ways that leave the earlier stages alone.
    pub shortest: bool,
}

impl StageRecord {
    fn all(stages: &[Stage], start: &Board, metric: Metric, style: Style) -> Vec<Self> {
        let mut board = start.clone();
        let record = |Stage { name, moves, is_shortest }: &Stage| {
            let written = style.write(moves, &board);
            moves.iter().for_each(|&step| _ = board.slide(step));
            StageRecord {
                name: name.clone(),
                moves: written,
                length: metric.length(moves),
                shortest: *is_shortest,
            }
        };
        stages.iter().map(record).collect()
    }
}

/// What a [`SolveRecord`] adds for blocks, and for tiles among several blanks.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PiecesRecord {
    /// `tiles`, `blocks`, `klotski` or `rush-hour`.
    pub rules: &'static str,
    /// The solution, with an entry for each move of the metric.
    pub slides: Option<Vec<SlideRecord>>,
}

/// A [`Slide`], as results show it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SlideRecord {
    /// The piece's label.
    pub piece: String,
    /// The row of its first cell before the move, from 1.
    pub row: usize,
    /// The column of that cell, from 1.
    pub column: usize,
    /// The way that it goes, a letter a cell.
    pub path: String,
}

impl SlideRecord {
    /// The record of `slide` on a board of `size`.
    pub fn new(slide: &Slide, size: Size) -> Self {
        let (row, column) = size.place(slide.cell);
        SlideRecord {
            piece: slide.piece.to_string(),
            row,
            column,
            path: slide.path.iter().map(|way| way.letter()).collect(),
        }
    }
}

impl SolveRecord {
    /// The version of the format that this release writes.
    pub const VERSION: u32 = 1;

    /// The record of a search of `puzzle` in `metric`.
    pub fn new(
        id: impl Into<String>,
        puzzle: &Puzzle,
        outcome: &Outcome,
        metric: Metric,
        notation: Notation,
    ) -> Self {
        Self::styled(id, puzzle, outcome, metric, Style { notation, is_compact: false })
    }

    #[doc(hidden)]
    pub fn styled(
        id: impl Into<String>,
        puzzle: &Puzzle,
        outcome: &Outcome,
        metric: Metric,
        style: Style,
    ) -> Self {
        let write = |moves: &Vec<Move>| style.write(moves, puzzle.start());
        let record = SolveRecord {
            id: id.into(),
            status: outcome.status.name(),
            width: Some(puzzle.size().width()),
            height: Some(puzzle.size().height()),
            start: Some(canonical(puzzle.size(), puzzle.start().cells())),
            goal: Some(canonical(puzzle.size(), puzzle.goal().cells())),
            metric: metric.name(),
            notation: style.notation.name(),
            moves: outcome.moves.as_ref().map(write),
            length: outcome.length,
            lower_bound: outcome.lower_bound,
            solutions: outcome.solutions.as_ref().map(|solutions| solutions.iter().map(write).collect()),
            complete: outcome.complete,
            nodes: Some(outcome.nodes),
            seconds: Some(outcome.elapsed.as_micros() as f64 / 1e6),
            reason: outcome.reason.as_ref().map(ToString::to_string),
            version: Self::VERSION,
            expanded: outcome.expanded,
            stages: outcome.stages().map(|stages| StageRecord::all(stages, puzzle.start(), metric, style)),
            pieces: None,
        };
        let Some((rules, pieces)) = puzzle.start().rules().zip(outcome.pieces.as_ref()) else {
            return record;
        };
        let write = puzzle.slide_writer(style.is_compact);
        let slides = outcome
            .slides()
            .map(|slides| slides.iter().map(|slide| SlideRecord::new(slide, puzzle.size())).collect());
        SolveRecord {
            metric: pieces.metric.name(),
            notation: style.name(Some(rules)),
            moves: outcome.slides().map(&write),
            solutions: outcome.all_slides().map(|all| all.iter().map(|slides| write(slides)).collect()),
            pieces: Some(PiecesRecord { rules: rules.name(), slides }),
            ..record
        }
    }

    /// The record of input that could not be searched as `request` asks, with the `puzzle` if it was read.
    #[doc(hidden)]
    pub fn refused(
        id: impl Into<String>,
        reason: impl Display,
        puzzle: Option<&Puzzle>,
        request: &Request,
    ) -> Self {
        let rules = request.rules(puzzle);
        SolveRecord {
            start: puzzle.map(|puzzle| puzzle.start().to_string()),
            goal: puzzle.map(|puzzle| puzzle.goal().to_string()),
            metric: request.search.metric_name(rules),
            notation: request.style.name(rules),
            pieces: rules.map(|rules| PiecesRecord { rules: rules.name(), slides: None }),
            ..Self::invalid(id, reason, request.search.metric, request.style.notation)
        }
    }

    /// The record of input that could not be searched.
    pub fn invalid(id: impl Into<String>, reason: impl Display, metric: Metric, notation: Notation) -> Self {
        SolveRecord {
            id: id.into(),
            status: "invalid",
            metric: metric.name(),
            notation: notation.name(),
            reason: Some(reason.to_string()),
            version: Self::VERSION,
            ..Self::default()
        }
    }
}

impl Style {
    /// For [`Options::bytes_a_move`](crate::Options): the move, and its text in a record and in the line made of
    /// that. A cell of CSV is copied twice more.
    pub fn bytes_a_move(self, is_csv: bool) -> fn(&Puzzle) -> u64 {
        match (self.notation, is_csv) {
            (Notation::Labels, false) => |puzzle| 1 + 2 * label_bytes(puzzle),
            (Notation::Labels, true) => |puzzle| 1 + 4 * label_bytes(puzzle),
            (_, false) => |_| 3,
            (_, true) => |_| 5,
        }
    }
}

/// The mean length of a label and its space.
fn label_bytes(puzzle: &Puzzle) -> u64 {
    let digits = |number: u32| number.max(1).ilog10() as usize + 1;
    let length = |label: &Label| label.number().map_or_else(|| label.to_string().len(), digits);
    let total: usize = puzzle.start().cells().iter().filter_map(Cell::label).map(length).sum();
    total.div_ceil(puzzle.size().cells()) as u64 + 1
}
