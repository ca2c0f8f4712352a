//! The stages in which people solve.

use std::ops::Range;

use super::{Cell, Size, Target};

/// A way in which people solve. Lines are finished from the sides that are far from the blank's home, which with the usual
/// goal are the top and the left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Row after row, and then the last two by columns.
    #[default]
    Rows,
    /// A row and a column together, again and again.
    Fringe,
}

/// A rectangle of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    /// Its rows and its columns.
    lines: [Range<usize>; 2],
    board: Size,
}

/// A stage works within `open`, and puts all of that in place but the `rest`.
pub(crate) struct StagePlan {
    pub name: String,
    pub open: Part,
    pub rest: Part,
}

impl Part {
    pub fn size(&self) -> Size {
        Size::new(self.lines[1].len(), self.lines[0].len()).expect("it lies within a board")
    }

    pub fn contains(&self, cell: usize) -> bool {
        self.lines[0].contains(&self.board.row(cell)) && self.lines[1].contains(&self.board.column(cell))
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.lines[0]
            .clone()
            .flat_map(move |row| self.lines[1].clone().map(move |column| row * self.board.width() + column))
    }

    pub fn of(&self, cells: &[Cell]) -> Vec<Cell> {
        self.cells().map(|cell| cells[cell].clone()).collect()
    }
}

impl StagePlan {
    /// The cells that it puts in place.
    pub fn finished(&self) -> impl Iterator<Item = usize> {
        self.open.cells().filter(|&cell| !self.rest.contains(cell))
    }
}

impl Method {
    pub(crate) const NAMES: [&str; 2] = ["rows", "fringe"];
    /// Every method.
    pub const ALL: &[Method] = &[Method::Rows, Method::Fringe];

    /// `rows` or `fringe`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// None for a goal with walls.
    pub(crate) fn plan(self, goal: &Target) -> Option<Vec<StagePlan>> {
        let (board, last) =
            (goal.size(), |wanted: Cell| goal.cells().iter().rposition(|cell| *cell == wanted));
        let home = last(Cell::Blank).or(last(Cell::Any)).filter(|_| last(Cell::Wall).is_none())?;
        let (home, mut stages) = ([board.row(home), board.column(home)], Vec::new());
        let mut open = Part { lines: [0..board.height(), 0..board.width()], board };
        loop {
            let (mut rest, mut names) = (open.clone(), Vec::new());
            for (axis, noun) in ["row", "column"].into_iter().enumerate() {
                let lines = &mut rest.lines[axis];
                if lines.len() > 2 && !board.is_line() && (self == Method::Fringe || names.is_empty()) {
                    let line = if home[axis] > lines.start { lines.next() } else { lines.next_back() };
                    names.extend(line.map(|line| format!("{noun} {}", line + 1)));
                }
            }
            if names.is_empty() {
                let name = if board.is_line() { "the line" } else { "the last square" }.into();
                stages.push(StagePlan { name, open, rest: Part { lines: [0..0, 0..0], board } });
                return Some(stages);
            }
            stages.push(StagePlan { name: names.join(" and "), open, rest: rest.clone() });
            open = rest;
        }
    }
}
