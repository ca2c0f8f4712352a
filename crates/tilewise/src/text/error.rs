//! What is wrong with a text, and where.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::chars::printable;
use super::{MAX_COUNT, MAX_LABEL, MAX_MOVES, MAX_NESTING, MAX_TEXT};
use crate::model::{PuzzleError, Size};

/// The cause of a [`TextError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Problem {
    #[error("{0}")]
    Puzzle(PuzzleError),
    #[error("{0}")]
    Numbering(PuzzleError),
    #[error("there is no board")]
    Empty,
    #[error("the board has no blank: write it as `.` or 0")]
    NoBlank,
    #[error("the board has no `{0}`, which is named as the blank")]
    BlankAbsent(String),
    #[error("either `{0}` or `{1}` could be the blank")]
    AmbiguousBlank(String, String),
    #[error("this cell is empty, but the blank is elsewhere")]
    EmptyCell,
    /// Never given.
    #[error("`=` is a wall")]
    Wall,
    #[error("{0} cells do not make a square: separate the rows with `/`")]
    NotSquare(usize),
    #[error("row {row} has {found} {}, but {expected} are expected", if *found == 1 { "cell" } else { "cells" })]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("the size is given as {declared}, but the rows make {width}x{height} (columns x rows)")]
    SizeDisagrees { declared: Size, width: usize, height: usize },
    #[error("the size {0} is not followed by a board")]
    SizeAlone(Size),
    #[error("the size could be {0}x{1} or {1}x{0}: write the board in rows")]
    AmbiguousSize(usize, usize),
    #[error("this could be {0} or {1}")]
    TwoReadings(String, String),
    #[error("`#` stands where a cell does: a wall is `=`, and a comment needs a word")]
    HashCells,
    #[error("this goal has no start just before it")]
    LoneGoal,
    #[error("`{0}` is not the name of an encoding, such as utf-8, gbk or windows-1252")]
    Encoding(String),
    #[error("`{0}` is left over after the board")]
    LeftOver(String),
    #[error("this `{0}` has no partner")]
    Unbalanced(char),
    #[error("brackets are nested more than {MAX_NESTING} deep")]
    TooDeep,
    #[error("a label has at most {MAX_LABEL} characters")]
    LabelTooLong,
    #[error("there are more cells than the largest board, {0}x{0}, has", Size::MAX_SIDE)]
    TooManyCells,
    #[error("a line, or the text of one puzzle, has at most {} MiB", MAX_TEXT >> 20)]
    TooLong,
    #[error("`{found}` is not {expected}")]
    Unexpected { found: String, expected: &'static str },
    #[error("a count follows a move, and is from 1 to {MAX_COUNT}")]
    Count,
    #[error("there are more than {MAX_MOVES} moves")]
    TooManyMoves,
    #[error("move {number} is impossible: no tile {label} is beside the blank")]
    NotBeside { number: usize, label: String },
    #[error("with so many equal tiles the labels do not tell which ones move")]
    AmbiguousLabels,
    #[error("these lines are no grid, but each could be a {0}x{0} board")]
    RowsOrBoards(usize),
    #[error("boards are read in pairs, and this start needs a goal after it")]
    Unpaired,
    #[error("a goal's file holds one board, and this is a second")]
    SecondGoal,
    #[error("there is no `tiles`, `board` or `start` here")]
    NoStart,
    #[error("`{0}` is past the header's last column; a board that holds the separator needs quotes")]
    ExtraField(String),
    #[error("two columns are called `{0}`, and they differ")]
    DoubledColumn(String),
    #[error("this is not valid JSON: {0}")]
    Json(String),
    #[error("this is binary data, not text; save a workbook as CSV")]
    Binary,
    #[error("the file cannot be read: {0}")]
    Unreadable(String),
    #[error("the board has {found} empty {}, but is said to have {expected}", if *found == 1 { "cell" } else { "cells" })]
    BlankCount { found: usize, expected: usize },
    #[error("this piece overlaps another, or does not lie within the tray, which is {0} (columns x rows)")]
    Misplaced(Size),
    #[error("several pieces are labelled {0}: say which by its row and column, as in {0}@4,2:D")]
    WhichPiece(String),
    #[error("move {number} is impossible: {cause}")]
    Blocked { number: usize, cause: String },
    #[error("{0}")]
    Picture(String),
    #[error("no numbered board of 2x2 to 10x10 is found in the picture")]
    NoBoardInPicture,
    #[error(
        "the picture is not read for certain, in {cells}; check those, and give this text, corrected: {reading}"
    )]
    Doubtful { cells: String, reading: String },
}

impl From<PuzzleError> for Problem {
    fn from(error: PuzzleError) -> Self {
        if error == PuzzleError::NoBlank { Problem::NoBlank } else { Problem::Puzzle(error) }
    }
}

impl Problem {
    pub(super) fn at(self, at: usize) -> Fault {
        Fault { problem: self, at }
    }

    pub(crate) fn unexpected(found: &str, expected: &'static str) -> Self {
        Problem::Unexpected { found: super::chars::brief(found), expected }
    }
}

/// A problem at a byte offset. Lines and columns are only worked out if it is reported.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub problem: Problem,
    pub at: usize,
}

impl Fault {
    /// The same fault, in a text that has `offset` more bytes in front.
    pub fn shifted(self, offset: usize) -> Self {
        Fault { at: self.at + offset, ..self }
    }

    /// The error in `text`, whose first line has the number `first_line`.
    pub fn locate(self, text: &str, first_line: usize) -> TextError {
        let place = Place::new(text, self.at, first_line);
        TextError { problem: self.problem, place: Some(Box::new(place)), in_goal: false }
    }
}

/// A place in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// Two lines that are safe to print: the text around the place, and a `^` under it.
    pub excerpt: String,
}

impl Place {
    fn new(text: &str, at: usize, first_line: usize) -> Self {
        const AROUND: usize = 40;
        let at = (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let before = text[..at].rsplit('\n').next().unwrap_or_default();
        let after = text[at..].lines().next().unwrap_or_default();
        let column = before.chars().count() + 1;
        let shown = |part: String| printable(&part.replace('\t', " ")).into_owned();
        let dots = |is_cut: bool| if is_cut { "..." } else { "" };
        let left = shown(before.chars().skip(column.saturating_sub(AROUND)).collect());
        let left = format!("{}{left}", dots(column > AROUND));
        let right = shown(after.chars().take(AROUND).collect()) + dots(after.chars().nth(AROUND).is_some());
        Place {
            line: first_line + text[..at].matches('\n').count(),
            column,
            excerpt: format!("{left}{right}\n{}^", " ".repeat(left.width())),
        }
    }
}

/// Why a text could not be read. It displays as one line that is safe to print.
///
/// ```
/// let error = "1 2 3/4 5/6 7 0".parse::<tilewise::Board>().unwrap_err();
/// assert_eq!(error.to_string(), "line 1, column 7: row 2 has 2 cells, but 3 are expected");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextError {
    /// The cause.
    pub problem: Problem,
    /// Where it is, if it is in one place.
    pub place: Option<Box<Place>>,
    /// Whether the place is in a goal that was given apart from the start.
    pub in_goal: bool,
}

impl TextError {
    pub(super) fn of_goal(self) -> Self {
        TextError { in_goal: true, ..self }
    }
}

impl From<Problem> for TextError {
    fn from(problem: Problem) -> Self {
        TextError { problem, place: None, in_goal: false }
    }
}

impl From<PuzzleError> for TextError {
    fn from(error: PuzzleError) -> Self {
        Problem::from(error).into()
    }
}

impl fmt::Display for TextError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            let whose = if self.in_goal { " of the goal" } else { "" };
            write!(out, "line {}, column {}{whose}: ", place.line, place.column)?;
        }
        out.write_str(&printable(&self.problem.to_string()))
    }
}

impl std::error::Error for TextError {}
