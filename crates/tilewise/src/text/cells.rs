//! Decides which word is the blank, and makes boards and goals of words.

use std::collections::HashSet;

use super::chars::{brief, composed, folded, is_mark};
use super::error::{Fault, Problem};
use super::layout::Layout;
use super::scan::{Kind, Token};
use crate::model::{Board, Cell, Goal, Label, PuzzleError, Target, are_numbered};

pub(super) fn label(word: &Token<'_>) -> Label {
    // An accented letter is one label however it is encoded; quotes keep a label exactly as it is.
    let is_exact = word.text.is_ascii() || word.kind == Kind::Quoted;
    if is_exact { Label::new(&word.text) } else { Label::new(&composed(&word.text)) }
}

/// A start, with what a goal and an error message need to know of how it was written.
pub(super) struct Start {
    pub board: Board,
    blank: Label,
}

impl Layout<'_> {
    pub fn at(&self) -> usize {
        self.words[0].at
    }

    pub fn shows_blank(&self) -> bool {
        self.words.iter().any(|word| is_mark(&word.text))
    }

    pub fn start(&self, blank: Option<&str>) -> Result<Start, Fault> {
        let labels = self.labels();
        let found = match blank {
            Some(blank) => Some(
                self.chosen(&labels, blank)
                    .ok_or_else(|| Problem::BlankAbsent(brief(blank)).at(self.at()))?,
            ),
            None => self.marked(&labels, |_| true)?.or_else(|| highest(&labels)),
        };
        let blank = found.map(|cell| labels[cell].clone());
        let board = Board::new(self.size, self.cells(labels, found)?).map_err(|error| self.fault(error))?;
        Ok(Start { board, blank: blank.expect("a board has a blank") })
    }

    /// The goal for `start`, whose tiles stay tiles here even if they look like a blank.
    pub fn target(&self, blank: Option<&str>, start: Option<&Start>) -> Result<Target, Fault> {
        let labels = self.labels();
        let tiles: HashSet<&Label> =
            start.iter().flat_map(|start| start.board.cells()).filter_map(Cell::label).collect();
        let is_free = |cell: &usize| !tiles.contains(&labels[*cell]);
        let found = match blank.and_then(|blank| self.chosen(&labels, blank)) {
            Some(cell) => Some(cell),
            None => self.marked(&labels, |cell| is_free(&cell))?,
        };
        let as_in_start = || labels.iter().position(|label| start.is_some_and(|start| start.blank == *label));
        let found = found.or_else(|| as_in_start().or_else(|| highest(&labels)).filter(is_free));
        let target = Target::new(self.size, self.cells(labels, found)?);
        match start {
            Some(start) => target.and_then(|target| Goal::from(target).for_board(&start.board)),
            None => target,
        }
        .map_err(|error| self.fault(error))
    }

    /// Refuses a numbered board with a typo.
    pub fn check_numbering(&self, board: &Board, goal: &Goal) -> Result<(), Fault> {
        goal.check_numbering(board).map_err(|error| {
            let (label, nth) = match &error {
                PuzzleError::DoubledNumber { doubled, .. } => (Some(doubled), 1),
                PuzzleError::StrayLabel { label, .. } | PuzzleError::NumberOfNoTile { label, .. } => {
                    (Some(label), 0)
                }
                _ => (None, 0),
            };
            let word =
                self.words.iter().zip(board.cells()).filter(|(_, cell)| cell.label() == label).nth(nth);
            Problem::Numbering(error).at(word.map_or(self.at(), |(word, _)| word.at))
        })
    }

    fn labels(&self) -> Vec<Label> {
        self.words.iter().map(label).collect()
    }

    fn chosen(&self, labels: &[Label], blank: &str) -> Option<usize> {
        let blank = label(&Token { kind: Kind::Bare, text: folded(blank.trim()), at: 0 });
        let cells = || (0..labels.len()).filter(|&cell| labels[cell] == blank);
        cells().find(|&cell| self.words[cell].kind == Kind::Bare).or_else(|| cells().next())
    }

    /// The first cell with a `.`, else with the only other mark that there is.
    fn marked(&self, labels: &[Label], may_be_blank: impl Fn(usize) -> bool) -> Result<Option<usize>, Fault> {
        let text = |cell: usize| &*self.words[cell].text;
        let is_marked = |cell: usize| {
            self.words[cell].kind == Kind::Bare && (is_mark(text(cell)) || text(cell).is_empty())
        };
        let marks = || (0..labels.len()).filter(|&cell| is_marked(cell) && may_be_blank(cell));
        if let Some(dot) = marks().find(|&cell| text(cell) == ".") {
            return Ok(Some(dot));
        }
        let Some(first) = marks().next() else { return Ok(None) };
        let Some(other) = marks().find(|&cell| labels[cell] != labels[first]) else { return Ok(Some(first)) };
        Err(match [first, other].into_iter().find(|&cell| text(cell).is_empty()) {
            Some(empty) => Problem::EmptyCell.at(self.words[empty].at),
            None => Problem::AmbiguousBlank(brief(text(first)), brief(text(other))).at(self.words[other].at),
        })
    }

    fn cells(&self, labels: Vec<Label>, blank: Option<usize>) -> Result<Vec<Cell>, Fault> {
        let blank = blank.map(|cell| (labels[cell].clone(), self.words[cell].kind));
        let cell = |(label, word): (Label, &Token<'_>)| match &*word.text {
            "=" if word.kind == Kind::Bare => Ok(Cell::Wall),
            _ if blank.as_ref().is_some_and(|(blank, kind)| *blank == label && *kind == word.kind) => {
                Ok(Cell::Blank)
            }
            "?" if word.kind == Kind::Bare => Ok(Cell::Any),
            "" => Err(Problem::EmptyCell.at(word.at)),
            _ => Ok(Cell::Tile(label)),
        };
        labels.into_iter().zip(&self.words).map(cell).collect()
    }

    pub fn fault(&self, error: PuzzleError) -> Fault {
        let cell = match error {
            PuzzleError::SecondBlank { row, column }
            | PuzzleError::DifferentWalls { row, column }
            | PuzzleError::ForbiddenShape { row, column, .. }
            | PuzzleError::DoubtfulPiece { row, column, .. }
            | PuzzleError::ShapeInGoal { row, column, .. } => (row - 1) * self.size.width() + column - 1,
            PuzzleError::WildcardInStart => self.words.iter().position(|word| word.text == "?").unwrap_or(0),
            _ => 0,
        };
        Problem::from(error).at(self.words[cell].at)
    }
}

/// The cell of the highest number, if the labels are 1 to their count.
fn highest(labels: &[Label]) -> Option<usize> {
    let is_numbered = are_numbered(labels.iter(), labels.len());
    labels.iter().position(|label| is_numbered && label.number() == Some(labels.len() as u32))
}
