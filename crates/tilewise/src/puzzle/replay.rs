use super::{Board, Move, Puzzle};

/// A move that would take the blank off the board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} is impossible: the blank is at the {} edge", edge(*step))]
#[non_exhaustive]
pub struct ImpossibleMove {
    /// Which move it is, counting single tiles from 1.
    pub number: usize,
    /// The move.
    pub step: Move,
    /// The board just before it.
    pub board: Board,
}

fn edge(step: Move) -> &'static str {
    match step {
        Move::Up => "top",
        Move::Down => "bottom",
        Move::Left => "left",
        Move::Right => "right",
    }
}

/// Where a list of moves leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Replay {
    /// To the goal.
    Solves,
    /// To this board, which is not the goal.
    EndsElsewhere(Board),
    /// Off the board.
    Impossible(ImpossibleMove),
}

impl Puzzle {
    /// Plays `moves` from the start.
    pub fn replay(&self, moves: &[Move]) -> Replay {
        match self.start.after(moves) {
            Ok(board) if self.goal.is_met_by(&board) => Replay::Solves,
            Ok(board) => Replay::EndsElsewhere(board),
            Err(impossible) => Replay::Impossible(impossible),
        }
    }
}
