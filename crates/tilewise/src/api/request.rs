//! What a user asks for, whichever front end they use.

use super::error::Error;
use crate::model::Puzzle;
use crate::model::{Board, Goal, Move, Target};
use crate::practice::ScrambleKind;
use crate::solver::Options;
use crate::text::{Notation, ReadOptions, TextError};

/// The value of every option of [`SETTINGS`](super::SETTINGS).
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub reading: ReadOptions,
    pub search: Options,
    pub style: Style,
    /// The kinds of scramble asked for, of which there should be at most one.
    pub kinds: Vec<ScrambleKind>,
    pub seed: Option<u64>,
    pub total_time: Option<std::time::Duration>,
}

/// How moves are written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub notation: Notation,
    pub is_compact: bool,
}

impl Style {
    pub fn write(self, moves: &[Move], start: &Board) -> String {
        if self.is_compact {
            self.notation.write_compact(moves, start)
        } else {
            self.notation.write(moves, start)
        }
    }
}

impl Request {
    /// The goal of work that has no start.
    pub fn target(&self) -> Result<Target, Error> {
        match (self.reading.read_goal()?, self.reading.size) {
            (Goal::Target(target), _) => Ok(target),
            (named, size) => Ok(named.for_size(size.ok_or(Error::NoSize)?).map_err(TextError::from)?),
        }
    }

    /// The board that `moves` make of the goal.
    pub fn scrambled(&self, moves: &str) -> Result<Board, Error> {
        let goal = self.target()?;
        let solved = Board::new(goal.size(), goal.cells().to_vec()).map_err(TextError::from)?;
        let puzzle = Puzzle::new(solved, &goal.into()).map_err(TextError::from)?;
        Ok(puzzle.start().after(&self.style.notation.read(moves, &puzzle)?)?)
    }

    pub fn scramble_kind(&self) -> Result<ScrambleKind, Error> {
        if self.kinds.len() > 1 {
            Err(Error::SeveralKinds)
        } else {
            Ok(self.kinds.first().cloned().unwrap_or_default())
        }
    }
}

/// Divides the threads between `count` puzzles, or an unknown number. Returns how many to answer at once.
pub fn share_threads(options: &mut Options, count: Option<usize>) -> usize {
    let threads = options.thread_count();
    let at_once = count.unwrap_or(threads).clamp(1, threads);
    options.threads = Some(threads / at_once);
    at_once
}
