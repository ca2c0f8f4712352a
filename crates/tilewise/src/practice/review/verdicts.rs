//! What a review says.

use crate::model::{Move, Slide};
use crate::solver::MovesLeft;

/// What a move did to the distance from the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It begins a shortest solution.
    Best,
    /// The goal is as far as before, which wastes one move.
    Idle,
    /// The goal is further than before, which wastes two.
    Lost,
    /// The bounds do not tell.
    Unknown,
}

impl Verdict {
    /// `best`, `idle`, `lost` or `unknown`.
    pub fn name(self) -> &'static str {
        ["best", "idle", "lost", "unknown"][self as usize]
    }
}

/// One move of a [`Review`]. Moves have one entry for each tile that they slide; pieces have slides instead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The move that was made.
    pub played: Vec<Move>,
    /// The moves left after it.
    pub left: MovesLeft,
    /// What it achieved.
    pub verdict: Verdict,
    /// After an idle or lost move: the first move of a shortest solution, unless the board was solved.
    pub better: Option<Vec<Move>>,
    /// On a board of pieces, what `played` is for tiles.
    pub slide: Option<Slide>,
    /// On a board of pieces, what `better` is for tiles.
    pub better_slide: Option<Slide>,
}

/// Somebody's moves, each held against the best.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The moves left before the first move.
    pub start: MovesLeft,
    /// Each move of the metric, up to the first that is impossible.
    pub moves: Vec<ReviewedMove>,
}

impl Review {
    /// The least and the most that the efficiency can be: the ground gained for each move made, from 0 to 1.
    /// For moves that solve the puzzle, that is the shortest length over theirs.
    pub fn efficiency(&self) -> (f64, f64) {
        let Some(last) = self.moves.last() else { return (1.0, 1.0) };
        let share =
            |before: usize, after| (before.saturating_sub(after) as f64 / self.moves.len() as f64).min(1.0);
        (share(self.start.least, last.left.most), share(self.start.most, last.left.least))
    }
}
