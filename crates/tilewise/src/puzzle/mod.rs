//! Boards, goals, moves and whether one leads to the other. Nothing here searches.

mod board;
mod error;
mod goal;
mod label;
mod moves;
mod replay;
mod size;
mod solvability;
mod symmetry;
mod task;
mod unsolvable;

pub use board::{Board, Cell};
pub use error::PuzzleError;
pub use goal::{Goal, Target};
pub use label::Label;
pub(crate) use moves::Axis;
pub use moves::{Metric, Move};
pub use replay::{ImpossibleMove, Replay};
pub use size::Size;
pub(crate) use solvability::is_even;
pub(crate) use symmetry::Symmetry;
pub(crate) use task::{ANY, BLANK, Task, Tile};
pub use unsolvable::{Obstacle, Unsolvable};

/// A start and a goal of the same size. It may be unsolvable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    start: Board,
    goal: Target,
    task: Task,
}

impl Puzzle {
    /// The puzzle of taking `start` to `goal`. Any labels are accepted; [`Board::check_numbering`] looks
    /// for typos.
    pub fn new(start: Board, goal: &Goal) -> Result<Self, PuzzleError> {
        let goal = goal.for_board(&start)?;
        let task = Task::new(&start, &goal);
        Ok(Puzzle { start, goal, task })
    }

    /// The board before any move.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The goal, with a named one written out.
    pub fn goal(&self) -> &Target {
        &self.goal
    }

    /// The size of both boards.
    pub fn size(&self) -> Size {
        self.start.size()
    }

    /// The same goal from the board that `moves` lead to.
    pub fn after(&self, moves: &[Move]) -> Result<Puzzle, ImpossibleMove> {
        let start = self.start.after(moves)?;
        let task = Task::new(&start, &self.goal);
        Ok(Puzzle { start, goal: self.goal.clone(), task })
    }

    /// Whether any moves lead to the goal, in time linear in the cells.
    pub fn is_solvable(&self) -> bool {
        self.task.is_solvable()
    }

    pub(crate) fn task(&self) -> &Task {
        &self.task
    }
}
