//! One board, goal or puzzle from text, by the plain rules.

use std::str::FromStr;

use super::cells::Start;
use super::chars::folded;
use super::error::{Fault, Problem, TextError};
use super::layout::{Declared, Layout, layout};
use super::scan::scan;
use crate::model::{Goal, Metric, Puzzle, PuzzleError, Rules, Size, Target};

/// How to read boards. The defaults read every usual form; the fields settle what text leaves open.
///
/// ```
/// let mut options = tilewise::ReadOptions::new();
/// options.size = Some("3x2".parse()?);
/// let puzzle = options.puzzle("1,2,3,4,0,5", Some("first"))?;
/// assert_eq!(puzzle.start().to_string(), "1 2 3/4 0 5");
/// assert_eq!(puzzle.goal().to_string(), "0 1 2/3 4 5");
/// # Ok::<(), tilewise::TextError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The size of every board. Without it, a flat list is square.
    pub size: Option<Size>,
    /// The label that stands for the blank.
    pub blank: Option<String>,
    /// The goal of a puzzle that brings none: `last` (the default), `first`, `snail`, `gap` or a board.
    pub goal: Option<String>,
    /// Whether to accept, with a named goal, numbers that are not each of 1 to the last once.
    pub any_labels: bool,
    /// Whether a file's boards are taken two at a time, as start and goal.
    pub pairs: bool,
    /// The encoding of files, by its WHATWG label, such as `gbk`. Without it, one that is not UTF-8 is guessed.
    pub encoding: Option<String>,
    /// How cells make pieces.
    pub rules: Rules,
    /// The number of empty cells. Tiles have one unless this says otherwise, and blocks any number.
    pub blanks: Option<usize>,
    /// The file of the finished picture, for screenshots whose tiles have no numbers.
    pub whole: Option<std::sync::Arc<[u8]>>,
}

/// A part of a longer text, and the line on which that text starts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span<'a> {
    pub whole: &'a str,
    pub first_line: usize,
    pub start: usize,
    pub end: usize,
}

impl<'a> Span<'a> {
    pub fn new(whole: &'a str, first_line: usize) -> Self {
        Span { whole, first_line, start: 0, end: whole.len() }
    }

    pub fn text(&self) -> &'a str {
        &self.whole[self.start..self.end]
    }

    pub fn error(&self, fault: Fault) -> TextError {
        fault.shifted(self.start).locate(self.whole, self.first_line)
    }
}

impl ReadOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// A flat start takes `flat_size` unless the options give a size.
    pub(super) fn plain_puzzle(
        &self,
        start_text: Span<'_>,
        goal_text: Option<Span<'_>>,
        flat_size: Option<Size>,
    ) -> Result<Puzzle, TextError> {
        let (layout, start) =
            self.start(start_text.text(), flat_size).map_err(|fault| start_text.error(fault))?;
        let is_apart = goal_text.is_none();
        let goal_text = goal_text.unwrap_or_else(|| Span::new(self.goal.as_deref().unwrap_or("last"), 1));
        let goal = match named_goal(goal_text.text()) {
            Some(goal) if self.any_labels => goal,
            Some(goal) => layout
                .check_numbering(&start.board, &goal)
                .map(|()| goal)
                .map_err(|fault| start_text.error(fault))?,
            None => self.target(goal_text.text(), Some(layout.size), Some(&start)).map(Goal::from).map_err(
                |fault| {
                    let error = goal_text.error(fault);
                    if is_apart { error.of_goal() } else { error }
                },
            )?,
        };
        let (puzzle, side) = (Puzzle::new(start.board, &goal)?, layout.size.height().isqrt());
        let is_unsized = !layout.is_sized && self.size.or(flat_size).is_none();
        if is_unsized
            && layout.size.width() == 1
            && side > 1
            && side * side == layout.size.height()
            && !puzzle.is_solvable()
            // A list of lists says what its rows are.
            && start_text.text().matches('[').count() <= side * side
        {
            let readings = Problem::TwoReadings(
                format!("a {side}x{side} board"),
                "a column that has no solution".into(),
            );
            return Err(start_text.error(readings.at(layout.at())));
        }
        Ok(puzzle)
    }

    pub(super) fn start<'a>(
        &self,
        text: &'a str,
        flat_size: Option<Size>,
    ) -> Result<(Layout<'a>, Start), Fault> {
        let layout = layout(text, self.size.or(flat_size))?;
        if let Some(declared) = self.size.filter(|&size| size != layout.size) {
            let (width, height) = (layout.size.width(), layout.size.height());
            return Err(Problem::SizeDisagrees { declared, width, height }.at(layout.at()));
        }
        let start = layout.start(self.blank.as_deref())?;
        Ok((layout, start))
    }

    pub(super) fn target(
        &self,
        text: &str,
        size: Option<Size>,
        start: Option<&Start>,
    ) -> Result<Target, Fault> {
        let read = || {
            let layout = layout(text, size)?;
            if let Some(start) = size.filter(|&size| size != layout.size) {
                return Err(
                    Problem::from(PuzzleError::DifferentSizes { start, goal: layout.size }).at(layout.at())
                );
            }
            layout.target(self.blank.as_deref(), start)
        };
        read().map_err(|fault| match text.trim().chars().all(|c| c.is_ascii_alphabetic()) {
            true if !text.trim().is_empty() => {
                Problem::unexpected(text.trim(), "a goal: give last, first, snail, gap or a board").at(0)
            }
            _ => fault,
        })
    }
}

pub(super) fn named_goal(text: &str) -> Option<Goal> {
    let text = folded(text);
    Goal::NAMED
        .into_iter()
        .chain([Goal::Gap])
        .find(|goal| goal.name().is_some_and(|name| name.eq_ignore_ascii_case(text.trim())))
}

/// Reads `WxH`, or `N` for a square.
impl FromStr for Size {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        match scan(text).ok().and_then(|tokens| Declared::read(&tokens)) {
            Some(Declared::Side(side)) => Ok(Size::new(side, side)?),
            Some(Declared::WidthHeight(width, height)) => Ok(Size::new(width, height)?),
            _ => Err(Problem::unexpected(text, "a size: write columns x rows, as in 4x3").into()),
        }
    }
}

/// Reads `stm` or `mtm`.
impl FromStr for Metric {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let metric = Metric::ALL.into_iter().find(|metric| metric.name().eq_ignore_ascii_case(text.trim()));
        Ok(metric.ok_or_else(|| Problem::unexpected(text, "a metric: give stm or mtm"))?)
    }
}
