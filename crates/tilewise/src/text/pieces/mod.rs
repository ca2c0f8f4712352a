//! Boards of blocks, and of tiles among several blanks.
//!
//! `grid` reads them as they are drawn, `listings` as courses list them, and `code` as Klotski's solvers number them.

mod code;
mod drawing;
mod grid;
mod listings;

use std::str::FromStr;

use self::drawing::Drawing;
pub(super) use self::listings::is_car;
use super::error::{Fault, Problem, TextError};
use super::layout::Layout;
use super::reading::{ReadOptions, Span, named_goal};
use crate::model::{Board, Cell, Goal, PieceMetric, Puzzle, Rules, Shown, Size, Target, usual_goal};

impl ReadOptions {
    /// Whether boards are read as [pieces](Board::of_pieces).
    #[doc(hidden)]
    pub fn has_pieces(&self) -> bool {
        self.rules != Rules::Tiles || self.blanks.is_some_and(|blanks| blanks != 1)
    }

    /// These options for the canonical `start` of a result that names its `rules`.
    #[doc(hidden)]
    pub fn of_result(&self, rules: Rules, start: &str) -> ReadOptions {
        let blanks = start.split([' ', '/']).filter(|word| *word == ".").count();
        ReadOptions { rules, blanks: Some(blanks).filter(|&blanks| blanks > 1), ..self.clone() }
    }

    pub(super) fn piece_board(&self, text: Span<'_>) -> Result<Board, TextError> {
        let start = self.piece_start(text.text(), None, &mut Vec::new());
        start.map(|(_, board)| board).map_err(|fault| text.error(fault))
    }

    /// A goal that has no start.
    pub(super) fn piece_target(&self, text: &str) -> Result<Target, TextError> {
        let read = || {
            let goal = self.drawing(text, self.size, None, &mut Vec::new())?;
            Target::of_pieces(goal.size, goal.cells.clone()).map_err(|error| goal.fault(error))
        };
        read().map_err(|fault| fault.locate(text, 1))
    }

    pub(super) fn piece_puzzle(
        &self,
        start_text: Span<'_>,
        goal_text: Option<Span<'_>>,
        flat_size: Option<Size>,
        notes: &mut Vec<String>,
    ) -> Result<Puzzle, TextError> {
        let in_start = |fault| start_text.error(fault);
        let (start, board) = self.piece_start(start_text.text(), flat_size, notes).map_err(in_start)?;
        let is_apart = goal_text.is_none();
        let goal_text = goal_text.unwrap_or_else(|| Span::new(self.goal.as_deref().unwrap_or("last"), 1));
        let Some(named) = named_goal(goal_text.text()) else {
            let mut read = || match goal_text.text().trim() {
                "?" => Puzzle::new(board.clone(), &Target::anything_on(&board).into())
                    .map_err(|error| start.fault(error)),
                _ => {
                    let goal = self.drawing(goal_text.text(), Some(start.size), Some(&start), notes)?;
                    let target = Target::of_pieces(goal.size, goal.cells.clone());
                    target
                        .and_then(|target| Puzzle::new(board.clone(), &target.into()))
                        .map_err(|error| goal.fault(error))
                }
            };
            return read().map_err(|fault| TextError { in_goal: is_apart, ..goal_text.error(fault) });
        };
        if let Some(layout) = start.layout.as_ref().filter(|_| !self.any_labels) {
            layout.check_numbering(&board, &named).map_err(in_start)?;
        }
        let is_freed = self.rules == Rules::RushHour && named == Goal::Last;
        let goal = is_freed.then(|| free_another_car(&board, notes)).flatten().map_or(named, Goal::from);
        Puzzle::new(board, &goal).map_err(|error| in_start(start.fault(error)))
    }

    fn piece_start<'a>(
        &self,
        text: &'a str,
        flat_size: Option<Size>,
        notes: &mut Vec<String>,
    ) -> Result<(Drawing<'a>, Board), Fault> {
        let start = self.drawing(text, self.size.or(flat_size), None, notes)?;
        let (size, at) = (start.size, start.layout.as_ref().map_or(0, Layout::at));
        if let Some(declared) = self.size.filter(|&declared| declared != size) {
            return Err(
                Problem::SizeDisagrees { declared, width: size.width(), height: size.height() }.at(at)
            );
        }
        let found = start.cells.iter().filter(|cell| **cell == Cell::Blank).count();
        match self.blanks {
            Some(expected) if expected != found => return Err(Problem::BlankCount { found, expected }.at(at)),
            _ if found == 0 && start.cells.iter().filter_map(Cell::label).any(grid::may_be_empty) => {
                return Err(Problem::NoBlank.at(at));
            }
            _ if found == 0 => {
                notes.push("no cell is empty, so nothing can move; an empty cell is `.`".into())
            }
            _ => {}
        }
        let board =
            Board::of_pieces(size, start.cells.clone(), self.rules).map_err(|error| start.fault(error))?;
        let pieces = Shown::of_start(size, board.cells(), self.rules).map_err(|error| start.fault(error))?;
        if let Some(Shown { label, .. }) =
            pieces.iter().find(|piece| piece.label.is_soldier() && piece.form.area() > 1)
        {
            notes.push(format!("cells labelled {label} that touch are one piece here; under the rules klotski each is its own"));
        }
        Ok((start, board))
    }

    /// The cells in `text`, in whichever form. A goal is read beside its `start`.
    fn drawing<'a>(
        &self,
        text: &'a str,
        size: Option<Size>,
        start: Option<&Drawing<'_>>,
        notes: &mut Vec<String>,
    ) -> Result<Drawing<'a>, Fault> {
        let unnamed = match self.rules {
            Rules::Tiles => None,
            _ => listings::read(text, start)?,
        };
        let is_coded = self.rules == Rules::Klotski && size.is_none_or(|size| size == code::size());
        match unnamed.map(Ok).or_else(|| is_coded.then(|| code::read(text, start)).flatten()) {
            Some(drawing) => drawing,
            None => self.grid(text, size, start, notes),
        }
    }

    /// Whether a `line` that shows no rows is a whole board, and so no row of a grid.
    pub(super) fn is_flat_board(&self, line: &str) -> bool {
        let Ok((start, board)) = self.piece_start(line, None, &mut Vec::new()) else { return false };
        let cells = start.size.cells();
        match self.rules {
            _ if start.layout.is_none() => line.trim().len() > 6 && line.contains(char::is_numeric),
            _ if self.size.is_some() => true,
            Rules::Tiles => cells >= 9 && Goal::Last.check_numbering(&board).is_ok(),
            Rules::Klotski => start.size == code::size(),
            Rules::RushHour => cells >= 25,
            Rules::Blocks => false,
        }
    }
}

/// The goal of a Rush Hour board that has another name for the red car than `A`.
fn free_another_car(board: &Board, notes: &mut Vec<String>) -> Option<Target> {
    let cars = Shown::of_start(board.size(), board.cells(), Rules::RushHour).ok()?;
    let goal = |car: &str| usual_goal(board, &cars, Rules::RushHour, car);
    if goal("A").is_some() {
        notes.extend(
            goal("X").map(|_| "car A is the one to free; if it is X, give the goal as a board".into()),
        );
        return None;
    }
    let has_a = cars.iter().any(|car| car.label.word() == Some("A"));
    let names = &["X", "a", "1", "R", "r"][..if has_a { 1 } else { 5 }];
    let (name, target) = names.iter().find_map(|name| Some((name, goal(name)?)))?;
    notes.push(format!("car {name} is taken as the one to free"));
    Some(target)
}

/// Reads `tiles`, `blocks`, `klotski` or `rush-hour`.
impl FromStr for Rules {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let rules = Rules::ALL.into_iter().find(|rules| rules.name().eq_ignore_ascii_case(text.trim()));
        Ok(rules.ok_or_else(|| {
            Problem::unexpected(text, "a kind of rules: give tiles, blocks, klotski or rush-hour")
        })?)
    }
}

/// Reads `step`, `slide` or `piece`.
impl FromStr for PieceMetric {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let metric =
            PieceMetric::ALL.into_iter().find(|metric| metric.name().eq_ignore_ascii_case(text.trim()));
        Ok(metric
            .ok_or_else(|| Problem::unexpected(text, "a metric of pieces: give step, slide or piece"))?)
    }
}
