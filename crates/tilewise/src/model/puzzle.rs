use super::{Board, Cell, Goal, ImpossibleMove, Move, PuzzleError, Shape, Size, Target, Task, UNREACHED};

/// A start and a goal of the same size. It may be unsolvable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) start: Board,
    pub(super) goal: Target,
    pub(super) task: Task,
}

impl Puzzle {
    /// The puzzle of taking `start` to `goal`. Any labels are accepted; [`Goal::check_numbering`] looks
    /// for typos.
    #[inline]
    pub fn new(start: Board, goal: &Goal) -> Result<Self, PuzzleError> {
        if matches!(goal, Goal::Last | Goal::First) && start.is_numbered {
            let goal = goal.for_size(start.size())?;
            return Ok(Puzzle { task: Task::in_order(&start, &goal), start, goal });
        }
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

    /// Whether any moves lead to the goal, without a search.
    pub fn is_solvable(&self) -> bool {
        self.task.is_solvable()
    }

    /// For a solvable puzzle with walls: the least frame round all that the blank can reach, in which everything else
    /// is a wall. It has the same solutions, and may be a rectangle, which has the strongest engines.
    pub(crate) fn trimmed(&self) -> Option<Puzzle> {
        let (size, shape) =
            (self.size(), Some(&self.task.shape).filter(|shape| shape.as_rectangle().is_none())?);
        let steps = shape.steps_to(&[self.start.blank()]);
        let span = |line: fn(Size, usize) -> usize| {
            let lines =
                (0..steps.len()).filter(|&cell| steps[cell] != UNREACHED).map(|cell| line(size, cell));
            Some(lines.clone().min()?..lines.max()? + 1)
        };
        let (rows, columns) = (span(Size::row)?, span(Size::column)?);
        let frame = Size::new(columns.len(), rows.len()).ok()?;
        let part = |cells: &[Cell]| {
            let kept =
                rows.clone().flat_map(|row| columns.clone().map(move |column| row * size.width() + column));
            kept.map(|cell| if steps[cell] == UNREACHED { Cell::Wall } else { cells[cell].clone() }).collect()
        };
        let goal = Target::new(frame, part(self.goal.cells())).ok()?;
        Puzzle::new(Board::new(frame, part(self.start.cells())).ok()?, &goal.into()).ok()
    }

    pub(crate) fn task(&self) -> &Task {
        &self.task
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Random;

    #[test]
    fn a_named_goal_gives_the_puzzle_that_it_gives_written_out() {
        let mut random = Random::from_u64(3);
        for _ in 0..300 {
            let size = random.size_up_to(40);
            let mut numbers = Vec::from_iter(0..size.cells() as u32);
            random.shuffle(&mut numbers);
            let start = Board::from_numbers(size, &numbers).unwrap();
            for goal in Goal::NAMED {
                let written = goal.for_board(&start).unwrap().into();
                assert_eq!(Puzzle::new(start.clone(), &goal), Puzzle::new(start.clone(), &written));
            }
        }
    }
}
