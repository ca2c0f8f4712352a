//! Parts of a file that know their place in it.

use std::ops::Range;
use std::sync::Arc;

use crate::model::{Puzzle, Rules, Size};

use crate::text::error::{Problem, TextError};
use crate::text::moves::Notation;
use crate::text::reading::{ReadOptions, Span};

/// A part of one or more lines of the file.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub lines: Arc<str>,
    pub first_line: usize,
    pub range: Range<usize>,
}

impl Piece {
    pub fn new(lines: impl Into<Arc<str>>, first_line: usize) -> Self {
        let lines = lines.into();
        Piece { range: 0..lines.len(), lines, first_line }
    }

    pub fn text(&self) -> &str {
        &self.lines[self.range.clone()]
    }

    /// The piece at `range` of this one's text.
    pub fn part(&self, range: Range<usize>) -> Piece {
        Piece { range: self.range.start + range.start..self.range.start + range.end, ..self.clone() }
    }

    /// The piece `text`, shown in errors where this one is.
    pub fn replaced(&self, text: &str) -> Piece {
        let before = &self.lines[..self.range.start];
        let before = &before[before.rfind('\n').map_or(0, |end| end + 1)..];
        Piece::new(format!("{before}{text}"), self.line()).part(before.len()..before.len() + text.len())
    }

    pub fn line(&self) -> usize {
        self.first_line + self.lines[..self.range.start].matches('\n').count()
    }

    pub fn span(&self) -> Span<'_> {
        Span { whole: &self.lines, first_line: self.first_line, start: self.range.start, end: self.range.end }
    }

    pub fn error(&self, problem: Problem) -> TextError {
        self.span().error(problem.at(self.text().len() - self.text().trim_start().len()))
    }
}

/// The text of one puzzle.
#[derive(Clone, Debug)]
pub(super) struct Found {
    pub id: Option<String>,
    pub start: Result<Piece, TextError>,
    pub goal: Option<Piece>,
    /// The size of a flat start.
    pub size: Option<Size>,
    pub moves: Option<String>,
    pub notation: Option<Notation>,
    /// The rules that a result of pieces names.
    pub rules: Option<Rules>,
    /// For a picture: the indices of the cells that may be misread.
    pub doubtful: Option<Vec<usize>>,
    pub title_line: Option<usize>,
    pub notes: Vec<String>,
    /// Whether it is a line that stands alone, and whether the plain rules are known to read it.
    pub is_line: bool,
    pub is_checked: bool,
}

impl Found {
    pub fn new(start: Result<Piece, TextError>) -> Self {
        Found {
            id: None,
            start,
            goal: None,
            size: None,
            moves: None,
            notation: None,
            rules: None,
            doubtful: None,
            title_line: None,
            notes: Vec::new(),
            is_line: false,
            is_checked: false,
        }
    }

    pub fn board(start: Piece) -> Self {
        Found::new(Ok(start))
    }

    pub fn error(error: TextError) -> Self {
        Found::new(Err(error))
    }

    pub fn read(&self, options: &ReadOptions, notes: &mut Vec<String>) -> Result<Puzzle, TextError> {
        let start = self.start.as_ref().map_err(Clone::clone)?;
        let own =
            self.rules.filter(|_| !options.has_pieces()).map(|rules| options.of_result(rules, start.text()));
        own.as_ref().unwrap_or(options).puzzle_in(
            start.span(),
            self.goal.as_ref().map(Piece::span),
            self.size,
            notes,
        )
    }
}
