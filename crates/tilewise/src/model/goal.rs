use std::borrow::Cow;

use super::board::find_blank;
use super::{Board, Cell, Geometry, Move, PuzzleError, Shape, Size};

/// Where the tiles should go.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Tiles in order, then the blank.
    #[default]
    Last,
    /// The blank, then the tiles in order.
    First,
    /// Tiles in order along a clockwise spiral, with the blank at its end.
    Snail,
    /// A goal written out cell by cell.
    Target(Target),
}

/// The usual goal of 3x3, which takes longer to write out than a distance to look up.
static EIGHT: [Cell; 9] = {
    const fn cell(number: u32) -> Cell {
        Cell::of_number(number)
    }
    [cell(1), cell(2), cell(3), cell(4), cell(5), cell(6), cell(7), cell(8), cell(0)]
};

impl Goal {
    pub(crate) const NAMED: [Goal; 3] = [Goal::Last, Goal::First, Goal::Snail];

    /// `last`, `first` or `snail`; `None` for a goal that is written out.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Goal::Last => Some("last"),
            Goal::First => Some("first"),
            Goal::Snail => Some("snail"),
            Goal::Target(_) => None,
        }
    }

    /// This goal for the tiles and the walls of `board`.
    pub fn for_board(&self, board: &Board) -> Result<Target, PuzzleError> {
        let (size, is_wall) = (board.size(), |cell: &Cell| matches!(cell, Cell::Wall));
        if self.name().is_none() {
            let target = self.for_size(size)?;
            let differs = |(found, wanted)| is_wall(found) != is_wall(wanted);
            return match board.cells().iter().zip(target.cells()).position(differs) {
                Some(cell) => Err(PuzzleError::DifferentWalls {
                    row: size.row(cell) + 1,
                    column: size.column(cell) + 1,
                }),
                None => Ok(target),
            };
        }
        let mut tiles = Vec::from_iter(board.cells().iter().filter(|cell| cell.label().is_some()).cloned());
        tiles.sort_unstable();
        tiles.insert(if *self == Goal::First { 0 } else { tiles.len() }, Cell::Blank);
        let (mut cells, mut places) = (board.cells().to_vec(), self.order(size));
        places.retain(|&place| !is_wall(&cells[place]));
        places.into_iter().zip(tiles).for_each(|(place, tile)| cells[place] = tile);
        Ok(Target { size, cells: cells.into() })
    }

    /// This goal for a board of `size` whose tiles are numbered from 1.
    #[inline]
    pub fn for_size(&self, size: Size) -> Result<Target, PuzzleError> {
        match self {
            Goal::Target(target) if target.size == size => Ok(target.clone()),
            Goal::Target(target) => Err(PuzzleError::DifferentSizes { start: size, goal: target.size }),
            Goal::Last if (size.width(), size.height()) == (3, 3) => {
                Ok(Target { size, cells: (&EIGHT).into() })
            }
            Goal::First => Ok(numbered(size, 0..size.cells() as u32)),
            Goal::Last => Ok(numbered(size, (1..size.cells() as u32).chain([0]))),
            Goal::Snail => {
                let mut numbers = vec![0; size.cells()];
                (1..size.cells() as u32).zip(spiral(size)).for_each(|(number, cell)| numbers[cell] = number);
                Ok(numbered(size, numbers.into_iter()))
            }
        }
    }

    /// The cells in the order in which this named goal fills them.
    pub(super) fn order(&self, size: Size) -> Vec<usize> {
        if *self == Goal::Snail { spiral(size) } else { (0..size.cells()).collect() }
    }
}

#[inline]
fn numbered(size: Size, numbers: impl Iterator<Item = u32>) -> Target {
    Target { size, cells: numbers.map(Cell::of_number).collect() }
}

/// Every cell, clockwise and inwards from the top left.
fn spiral(size: Size) -> Vec<usize> {
    let (frame, mut visited) = (Geometry::new(size), vec![false; size.cells()]);
    let mut order = vec![0];
    visited[0] = true;
    for heading in [Move::Right, Move::Down, Move::Left, Move::Up].into_iter().cycle() {
        if order.len() == size.cells() {
            break;
        }
        while let Some(next) = frame.neighbour(order[order.len() - 1], heading).filter(|&cell| !visited[cell])
        {
            visited[next] = true;
            order.push(next);
        }
    }
    order
}

/// A goal written out: a board in which some cells may be [`Cell::Any`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    size: Size,
    cells: Cow<'static, [Cell]>,
}

impl Target {
    /// The goal with these cells, row by row. It needs a blank, or a wildcard to stand for it.
    pub fn new(size: Size, cells: Vec<Cell>) -> Result<Self, PuzzleError> {
        if find_blank(size, &cells)?.is_none() && !cells.contains(&Cell::Any) {
            return Err(PuzzleError::NoBlank);
        }
        Ok(Target { size, cells: cells.into() })
    }

    /// The columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells, row by row from the top left.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Whether `board` meets this goal.
    pub fn is_met_by(&self, board: &Board) -> bool {
        self.size == board.size()
            && self
                .cells
                .iter()
                .zip(board.cells())
                .all(|(wanted, found)| *wanted == Cell::Any || wanted == found)
    }
}

impl From<Board> for Target {
    fn from(board: Board) -> Self {
        Target { size: board.size(), cells: board.cells().to_vec().into() }
    }
}

impl From<Target> for Goal {
    fn from(target: Target) -> Self {
        Goal::Target(target)
    }
}

impl From<Board> for Goal {
    fn from(board: Board) -> Self {
        Goal::Target(board.into())
    }
}
