use std::borrow::Cow;

use super::board::find_blank;
use super::{Board, Cell, Geometry, Move, PuzzleError, Rules, Shape, Shown, Size};

/// Where the tiles should go.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Tiles in order, then the blank. Under [`Rules::Klotski`] and [`Rules::RushHour`], their usual goal.
    #[default]
    Last,
    /// The blank, then the tiles in order.
    First,
    /// Tiles in order along a clockwise spiral, with the blank at its end.
    Snail,
    /// A goal written out cell by cell.
    Target(Target),
    /// Tiles in order, with the blank in the place of the first number that is missing, as in a picture that lacks a piece.
    Gap,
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

    /// `last`, `first`, `snail` or `gap`; `None` for a goal that is written out.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Goal::Last => Some("last"),
            Goal::First => Some("first"),
            Goal::Snail => Some("snail"),
            Goal::Gap => Some("gap"),
            Goal::Target(_) => None,
        }
    }

    /// This goal for the tiles and the walls of `board`.
    pub fn for_board(&self, board: &Board) -> Result<Target, PuzzleError> {
        let (size, is_wall) = (board.size(), |cell: &Cell| matches!(cell, Cell::Wall));
        if self.name().is_none() {
            let target = self.for_size(size)?;
            if board.rules.is_none() {
                target.check_blank()?;
            }
            let differs = |(found, wanted)| is_wall(found) != is_wall(wanted);
            return match board.cells().iter().zip(target.cells()).position(differs) {
                Some(cell) => Err(PuzzleError::DifferentWalls {
                    row: size.row(cell) + 1,
                    column: size.column(cell) + 1,
                }),
                None => Ok(target),
            };
        }
        if let Some(rules) = board.rules.filter(|&rules| rules != Rules::Tiles) {
            let pieces = Shown::of_start(size, board.cells(), rules)?;
            let usual = usual_goal(board, &pieces, rules, "A").filter(|_| *self == Goal::Last);
            return usual.ok_or(PuzzleError::NoGoal { rules });
        }
        // Blanks sort first.
        let mut tiles = Vec::from_iter(board.cells().iter().filter(|cell| !is_wall(cell)).cloned());
        tiles.sort_unstable();
        let is_in_place = |(tile, number): &(&Cell, u32)| **tile == Cell::of_number(*number);
        let before_blanks = match self {
            Goal::First => 0,
            Goal::Gap => tiles[board.blanks()..].iter().zip(1..).take_while(is_in_place).count(),
            _ => tiles.len() - board.blanks(),
        };
        tiles[..board.blanks() + before_blanks].rotate_left(board.blanks());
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
            Goal::Last | Goal::Gap => Ok(numbered(size, (1..size.cells() as u32).chain([0]))),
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

/// The goal that `rules` set for the `pieces` of `board`, where `car` is the label of the car to free.
pub(crate) fn usual_goal(board: &Board, pieces: &[Shown], rules: Rules, car: &str) -> Option<Target> {
    let (size, car) = (board.size(), super::Label::new(car));
    let (width, height) = (size.width(), size.height());
    let mut wanted = pieces.iter().filter(|piece| match rules {
        Rules::Klotski => piece.form.area() == 4 && width.is_multiple_of(2),
        _ => rules == Rules::RushHour && piece.label == car,
    });
    let piece = wanted.next().filter(|_| wanted.next().is_none())?;
    let anchor = match piece.form.extent() {
        _ if rules == Rules::Klotski => (height - 2) * width + width / 2 - 1,
        (length, 1) => (size.row(piece.anchor.into()) + 1) * width - length,
        _ => return None,
    };
    let mut target = Target::anything_on(board);
    for cell in piece.form.cells(anchor as u16) {
        target.cells.to_mut()[cell] = Cell::Tile(piece.label.clone());
    }
    Some(target)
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
        let target = Target { size, cells: cells.into() };
        target.check_blank().map(|()| target)
    }

    /// The goal of a board [of pieces](Board::of_pieces), which may show any number of blanks. A label that the start
    /// lacks stands for any block of that shape.
    pub fn of_pieces(size: Size, cells: Vec<Cell>) -> Result<Self, PuzzleError> {
        match cells.len() {
            found if found != size.cells() => Err(PuzzleError::CellCount { size, found }),
            _ => Ok(Target { size, cells: cells.into() }),
        }
    }

    /// The goal that asks for nothing but the walls of `board`.
    pub(crate) fn anything_on(board: &Board) -> Self {
        let wild = |cell: &Cell| if *cell == Cell::Wall { Cell::Wall } else { Cell::Any };
        Target { size: board.size(), cells: board.cells().iter().map(wild).collect() }
    }

    /// Sees that it has a place for exactly one blank.
    pub(crate) fn check_blank(&self) -> Result<(), PuzzleError> {
        let has_place = find_blank(self.size, &self.cells)?.is_some() || self.cells.contains(&Cell::Any);
        if has_place { Ok(()) } else { Err(PuzzleError::NoBlank) }
    }

    /// The columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells, row by row from the top left.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Whether `board` has what this goal shows, cell by cell.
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
