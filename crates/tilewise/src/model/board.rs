use super::label::are_numbered;
use super::{Geometry, Label, Move, PuzzleError, Rules, Shape, Size};

/// What one cell of a board or a goal holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Cell {
    /// The empty cell.
    Blank,
    /// A tile. Tiles with equal labels are interchangeable.
    Tile(Label),
    /// In a goal only: any tile, or the blank if the goal shows none.
    Any,
    /// A cell that nothing enters.
    Wall,
}

impl Cell {
    /// The tile with this number, or the blank for 0.
    #[inline]
    pub(super) const fn of_number(number: u32) -> Cell {
        if number == 0 { Cell::Blank } else { Cell::Tile(Label::of_number(number)) }
    }

    /// The tile's label, if this is a tile.
    pub fn label(&self) -> Option<&Label> {
        match self {
            Cell::Tile(label) => Some(label),
            _ => None,
        }
    }
}

/// Tiles, exactly one blank, and perhaps walls; or, from [`Board::of_pieces`], pieces and any number of blanks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) shape: Geometry,
    cells: Vec<Cell>,
    blank: usize,
    /// Whether the tiles are each of 1 to the last once.
    pub(crate) is_numbered: bool,
    /// None for tiles with one blank.
    pub(crate) rules: Option<Rules>,
}

/// Checks that `cells` fill `size` and hold at most one blank, and finds it.
pub(super) fn find_blank(size: Size, cells: &[Cell]) -> Result<Option<usize>, PuzzleError> {
    if cells.len() != size.cells() {
        return Err(PuzzleError::CellCount { size, found: cells.len() });
    }
    let mut blanks = (0..cells.len()).filter(|&cell| matches!(cells[cell], Cell::Blank));
    let first = blanks.next();
    match blanks.next() {
        Some(cell) => {
            Err(PuzzleError::SecondBlank { row: size.row(cell) + 1, column: size.column(cell) + 1 })
        }
        None => Ok(first),
    }
}

impl Board {
    /// The board with these cells, row by row from the top left.
    pub fn new(size: Size, cells: Vec<Cell>) -> Result<Self, PuzzleError> {
        let blank = find_blank(size, &cells)?.ok_or(PuzzleError::NoBlank)?;
        Board::under(size, cells, blank, None)
    }

    /// The board with these cells under `rules`. Unless it is of tiles with one blank, its moves are
    /// [`Slide`](crate::Slide)s, and [`Board::slide`] moves nothing.
    pub fn of_pieces(size: Size, cells: Vec<Cell>, rules: Rules) -> Result<Self, PuzzleError> {
        let mut blanks = (0..cells.len()).filter(|&cell| cells[cell] == Cell::Blank);
        let (first, second) = (blanks.next(), blanks.next());
        if rules == Rules::Tiles && second.is_none() || cells.len() != size.cells() {
            return Board::new(size, cells);
        }
        Board::under(size, cells, first.unwrap_or(0), Some(rules))
    }

    fn under(size: Size, cells: Vec<Cell>, blank: usize, rules: Option<Rules>) -> Result<Self, PuzzleError> {
        if cells.contains(&Cell::Any) {
            return Err(PuzzleError::WildcardInStart);
        }
        let is_numbered =
            rules.is_none() && are_numbered(cells.iter().filter_map(Cell::label), cells.len() - 1);
        let shape = match cells.contains(&Cell::Wall) {
            true => Geometry::of_open(size, &|cell| cells[cell] != Cell::Wall),
            false => Geometry::new(size),
        };
        Ok(Board { shape, cells, blank, is_numbered, rules })
    }

    /// The rules of a board of pieces; `None` for tiles with one blank.
    pub fn rules(&self) -> Option<Rules> {
        self.rules
    }

    pub(crate) fn blanks(&self) -> usize {
        self.cells.iter().filter(|cell| **cell == Cell::Blank).count()
    }

    /// The board with these numbers, row by row, where 0 is the blank.
    #[inline]
    pub fn from_numbers(size: Size, numbers: &[u32]) -> Result<Self, PuzzleError> {
        Self::of_numbers(size, numbers.iter().copied())
    }

    /// Small boards come by the million, so one pass finds their blank and that they are numbered.
    #[inline]
    pub(crate) fn of_numbers(
        size: Size,
        numbers: impl Iterator<Item = u32> + Clone,
    ) -> Result<Self, PuzzleError> {
        let cells = Vec::from_iter(numbers.clone().map(Cell::of_number));
        let (mut seen, mut blank) = (0u64, 0);
        for (cell, number) in numbers.enumerate() {
            seen |= 1 << number.min(63);
            blank |= cell * usize::from(number == 0);
        }
        if cells.len() == size.cells() && cells.len() < 64 && seen == (1 << cells.len()) - 1 {
            return Ok(Board { shape: Geometry::new(size), cells, blank, is_numbered: true, rules: None });
        }
        Board::new(size, cells)
    }

    /// The columns and rows.
    pub fn size(&self) -> Size {
        *self.shape
    }

    /// The cells, row by row from the top left.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The blank's index in [`Board::cells`]; of several, the first.
    pub fn blank(&self) -> usize {
        self.blank
    }

    /// Makes a move and returns the moved tile's label; or, at the edge or a wall, returns `None` and changes nothing.
    pub fn slide(&mut self, step: Move) -> Option<&Label> {
        let from = self.blank;
        self.blank = self.shape.neighbour(from, step).filter(|_| self.rules.is_none())?;
        self.cells.swap(from, self.blank);
        self.cells[from].label()
    }

    /// The board that `moves` lead to.
    pub fn after(&self, moves: &[Move]) -> Result<Board, ImpossibleMove> {
        let mut board = self.clone();
        for (index, &step) in moves.iter().enumerate() {
            if board.slide(step).is_none() {
                return Err(ImpossibleMove { number: index + 1, step, board });
            }
        }
        Ok(board)
    }

    /// This board's `cells` in another order.
    pub(crate) fn rearranged(&self, cells: Vec<Cell>) -> Board {
        let blank = cells.iter().position(|cell| *cell == Cell::Blank).unwrap_or(0);
        Board { shape: self.shape.clone(), cells, blank, ..*self }
    }

    /// The board with the contents of two cells exchanged.
    ///
    /// # Panics
    /// If either index is not on the board.
    pub fn with_swap(&self, first: usize, second: usize) -> Board {
        let mut board = self.clone();
        board.cells.swap(first, second);
        if [first, second].iter().any(|&cell| self.cells[cell] == Cell::Wall) {
            board.shape = Geometry::of_open(self.size(), &|cell| board.cells[cell] != Cell::Wall);
        }
        if self.blank == first || self.blank == second {
            board.blank = first + second - self.blank;
        }
        board
    }
}

/// A move that would take the blank off the board, or into a wall.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImpossibleMove {
    /// Which move it is, counting single tiles from 1.
    pub number: usize,
    /// The move.
    pub step: Move,
    /// The board just before it.
    pub board: Board,
}

impl std::fmt::Display for ImpossibleMove {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.board.rules.is_some() {
            return write!(
                out,
                "move {} is impossible: on this board, a move must name its piece",
                self.number
            );
        }
        if Geometry::new(self.board.size()).room(self.board.blank, self.step) > 0 {
            let side = ["above", "below", "on the left of", "on the right of"][self.step as usize];
            return write!(out, "move {} is impossible: there is a wall {side} the blank", self.number);
        }
        let edge = ["top", "bottom", "left", "right"][self.step as usize];
        write!(out, "move {} is impossible: the blank is at the {edge} edge", self.number)
    }
}

impl std::error::Error for ImpossibleMove {}
