//! Moves of tiles in the three notations, and the slides of pieces.

mod decoration;
mod directions;
mod labels;
mod slides;
mod words;

use std::fmt::Write;
use std::str::FromStr;

pub(crate) use self::directions::A_MOVE;
pub(crate) use self::slides::Slid;
use super::error::{Problem, TextError};
use super::print::write_label;
use crate::model::{Board, Move, Puzzle};

/// How moves are written.
///
/// ```
/// use tilewise::{Notation, ReadOptions};
/// let puzzle = ReadOptions::new().puzzle("123/456/.78", None)?;
/// let moves = Notation::Blank.read("r2", &puzzle)?;
/// assert_eq!(Notation::Tile.write(&moves, puzzle.start()), "LL");
/// assert_eq!(Notation::Tile.write_compact(&moves, puzzle.start()), "L2");
/// assert_eq!(Notation::Labels.write(&moves, puzzle.start()), "7 8");
/// # Ok::<(), tilewise::TextError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `U`, `D`, `L` or `R`: the way the blank goes.
    #[default]
    Blank,
    /// `U`, `D`, `L` or `R`: the way the tile goes.
    Tile,
    /// The labels of the tiles moved, apart by spaces.
    Labels,
}

impl Notation {
    pub(crate) const NAMES: [&str; 3] = ["blank", "tile", "labels"];
    pub(crate) const ALL: [Notation; 3] = [Notation::Blank, Notation::Tile, Notation::Labels];

    /// `blank`, `tile` or `labels`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// One letter or label for each of `moves`, played from `start`. Labels end at an impossible move.
    pub fn write(self, moves: &[Move], start: &Board) -> String {
        if self != Notation::Labels {
            let letters = Move::ALL.map(|step| self.direction(step).letter() as u8);
            let bytes = moves.iter().map(|&step| letters[step as usize]).collect();
            return String::from_utf8(bytes).expect("the letters are ASCII");
        }
        let (mut board, mut text) = (start.clone(), String::new());
        for &step in moves {
            let Some(label) = board.slide(step) else { break };
            if !text.is_empty() {
                text.push(' ');
            }
            write_label(label, true, &mut text);
        }
        text
    }

    /// As [`Notation::write`], with a count for each run of one letter: `R2U`.
    pub fn write_compact(self, moves: &[Move], start: &Board) -> String {
        if self == Notation::Labels {
            return self.write(moves, start);
        }
        let mut text = String::new();
        for run in moves.chunk_by(Move::eq) {
            text.push(self.direction(run[0]).letter());
            if run.len() > 1 {
                write!(text, "{}", run.len()).expect("a string takes any text");
            }
        }
        text
    }

    /// The moves in `text`: letters, words or arrows, perhaps with counts, under a heading or in a numbered
    /// list. Directions are not checked against the board. Where equal tiles leave labels open, a reading that
    /// solves `puzzle` is preferred.
    pub fn read(self, text: &str, puzzle: &Puzzle) -> Result<Vec<Move>, TextError> {
        let mut moves = Vec::new();
        let stuck =
            self.read_runs(text, puzzle, &mut |step, count| moves.resize(moves.len() + count, step))?;
        stuck.map_or(Ok(moves), |(_, error)| Err(error))
    }

    /// Gives `visit` each move and its count, which may stand for far more memory than the text has. If a label
    /// cannot move, the moves end there, and this returns the number of labels and the fault.
    pub(crate) fn read_runs(
        self,
        text: &str,
        puzzle: &Puzzle,
        visit: &mut dyn FnMut(Move, usize),
    ) -> Result<Option<(usize, TextError)>, TextError> {
        let stuck = match self {
            Notation::Labels => labels::read(text, puzzle).map(|(moves, stuck)| {
                moves.into_iter().for_each(|step| visit(step, 1));
                stuck
            }),
            _ => directions::read(text, self.name(), &mut |step, count| visit(self.direction(step), count))
                .map(|()| None),
        };
        Ok(stuck.map_err(|fault| fault.locate(text, 1))?.map(|(count, fault)| (count, fault.locate(text, 1))))
    }

    /// Turns the blank's direction into this notation's, and back.
    fn direction(self, step: Move) -> Move {
        if self == Notation::Tile { step.opposite() } else { step }
    }
}

/// Reads `blank`, `tile` or `labels`.
impl FromStr for Notation {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let notation =
            Notation::ALL.into_iter().find(|notation| notation.name().eq_ignore_ascii_case(text.trim()));
        Ok(notation.ok_or_else(|| Problem::unexpected(text, "a notation: give blank, tile or labels"))?)
    }
}
