use super::{Board, ImpossibleMove, Move, Puzzle};

/// Where a list of moves leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Replay {
    /// To the goal.
    Solves,
    /// To this board, which is not the goal.
    EndsElsewhere(Board),
    /// Off the board, or into a wall.
    Impossible(ImpossibleMove),
}

impl Puzzle {
    /// Plays `moves` from the start.
    pub fn replay(&self, moves: &[Move]) -> Replay {
        match self.start.after(moves) {
            Ok(board) if self.tray().map_or_else(|| self.goal.is_met_by(&board), |_| self.is_solved()) => {
                Replay::Solves
            }
            Ok(board) => Replay::EndsElsewhere(board),
            Err(impossible) => Replay::Impossible(impossible),
        }
    }
}
