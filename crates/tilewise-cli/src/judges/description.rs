//! What sets one online judge apart from another.

use tilewise::Move;

use super::grid::{ANY, BLANK, Case, Grid, Shape};

pub struct Judge {
    pub name: &'static str,
    pub title: &'static str,
    pub shape: Shape,
    pub tiles: Tiles,
    /// How the blank is written.
    pub blank: u8,
    pub layout: Layout,
    pub cases: Cases,
    pub goal: Goal,
    pub answer: Answer,
    /// The answer when no moves reach the goal.
    pub unsolvable: &'static str,
    /// Whether the judge's own tests hold such cases.
    pub asks_unsolvable: bool,
    /// The most moves that its tests need, if it promises a limit.
    pub most_moves: Option<usize>,
    /// The strictest limits known.
    pub seconds: Option<u64>,
    pub mebibytes: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tiles {
    /// Each number from 1 up, once.
    Numbers,
    /// These characters, in any order.
    Characters(&'static str),
    /// Any characters at all, although the judge's own tests use digits.
    Any,
}

/// How a board is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// `12345678.`
    Word,
    /// `1 2 3 4 5 6 7 8 x`
    Line,
    /// A line of numbers a row.
    Rows,
    /// A line of characters a row, where a space is a cell.
    Picture,
    /// `[[1,2,3],[4,5,0]]`
    List,
}

/// How many cases an input holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cases {
    /// One; we answer any that follow too.
    One,
    UntilEnd,
    /// As many as its first line says.
    Counted,
    /// As `Counted`, with an empty line before each case and between answers.
    CountedApart,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// The tiles in order, then the blank.
    Ordered,
    /// These numbers, with 0 for the blank.
    Fixed(&'static [u8]),
    /// A second board follows the start.
    Given,
    /// These two tiles change places, and the rest go anywhere.
    Exchange(u8, u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    /// The fewest moves.
    Count,
    /// `1` if the goal can be reached.
    Reachable,
    Moves(Moves),
}

/// An answer that spells out the blank's moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Moves {
    pub capitals: bool,
    /// Whether a line `Case k: n` comes first.
    pub heading: bool,
    pub accepts: Accepts,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Accepts {
    AnyLength,
    AtMost(usize),
    AnyShortest,
    /// Only the alphabetically first of the shortest.
    FirstShortest,
}

impl Moves {
    pub fn letter(self, step: Move) -> char {
        if self.capitals { step.letter() } else { step.letter().to_ascii_lowercase() }
    }

    /// The moves, with those to prefer first.
    pub fn preference(self) -> [Move; 4] {
        match self.accepts {
            Accepts::FirstShortest => [Move::Down, Move::Left, Move::Right, Move::Up],
            _ => Move::ALL,
        }
    }
}

impl Cases {
    pub fn are_counted(self) -> bool {
        matches!(self, Cases::Counted | Cases::CountedApart)
    }
}

impl Judge {
    /// The tiles of the judge's tests in order, then the blank.
    pub fn ordered(&self) -> Grid {
        let count = self.shape.cells() - 1;
        let tiles = match self.tiles {
            Tiles::Numbers => &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
            Tiles::Characters(characters) => characters.as_bytes(),
            Tiles::Any => b"123456789ABCDEF",
        };
        Grid::new(self.shape, &tiles[..count])
    }

    /// The case that begins at `start`. A judge that is given its goal gets the ordered board.
    pub fn case(&self, start: Grid) -> Case {
        let goal = match self.goal {
            Goal::Ordered | Goal::Given => self.ordered(),
            Goal::Fixed(numbers) => Grid::new(self.shape, numbers),
            Goal::Exchange(first, second) => {
                let wanted = |tile| match tile {
                    _ if tile == first => second,
                    _ if tile == second => first,
                    _ => ANY,
                };
                Grid { cells: start.cells.map(wanted), ..start }
            }
        };
        Case { start, goal }
    }

    /// A cell as the judge writes it.
    pub fn symbol(&self, tile: u8) -> String {
        match (tile, self.tiles) {
            (BLANK, _) => char::from(self.blank).to_string(),
            (_, Tiles::Numbers) => tile.to_string(),
            _ => char::from(tile).to_string(),
        }
    }
}
