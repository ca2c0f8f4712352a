use super::{
    Anchor, Board, Cell, Goal, ImpossibleMove, Move, PuzzleError, Shape, Size, Slide, Target, Task, Tray,
    UNREACHED,
};

/// A start and a goal of the same size. It may be unsolvable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) start: Board,
    pub(super) goal: Target,
    inner: Inner,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Inner {
    /// With one blank.
    Tiles(Task),
    Pieces(Box<Tray>),
}

impl Puzzle {
    /// The puzzle of taking `start` to `goal`. Any labels are accepted; [`Goal::check_numbering`] looks
    /// for typos.
    #[inline]
    pub fn new(start: Board, goal: &Goal) -> Result<Self, PuzzleError> {
        if matches!(goal, Goal::Last | Goal::First) && start.is_numbered {
            let goal = goal.for_size(start.size())?;
            return Ok(Puzzle { inner: Inner::Tiles(Task::in_order(&start, &goal)), start, goal });
        }
        let goal = goal.for_board(&start)?;
        let inner = match start.rules {
            Some(rules) => Inner::Pieces(Tray::new(&start, &goal, rules)?.into()),
            None => Inner::Tiles(Task::new(&start, &goal)),
        };
        Ok(Puzzle { start, goal, inner })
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
        if self.tray().is_some() {
            return Ok(self.clone());
        }
        let inner = Inner::Tiles(Task::new(&start, &self.goal));
        Ok(Puzzle { start, goal: self.goal.clone(), inner })
    }

    /// For a board [of pieces](Board::of_pieces): the same goal from where `slides` lead, unless one is impossible.
    /// Pieces stay apart even if their labels are equal and they come to touch.
    pub fn after_slides(&self, slides: &[Slide]) -> Option<Puzzle> {
        Some(self.at(self.tray()?.after(slides)?))
    }

    /// A board that has these kinds of tile. Tiles of one kind keep their order.
    pub(crate) fn board_of(&self, tiles: &[super::Tile]) -> Board {
        let mut cells = Vec::from_iter(self.task().start.iter().zip(self.start.cells()));
        let mut take = |kind| {
            cells
                .remove(cells.iter().position(|(own, _)| *own == kind).expect("the kinds are the start's"))
                .1
                .clone()
        };
        self.start.rearranged(tiles.iter().map(&mut take).collect())
    }

    /// This puzzle of pieces from another position.
    pub(crate) fn at(&self, start: Vec<Anchor>) -> Puzzle {
        self.with_tray(Tray { start, ..self.tray().expect("only pieces have positions").clone() })
    }

    pub(crate) fn with_tray(&self, tray: Tray) -> Puzzle {
        let start = self.start.rearranged(tray.cells(&tray.start));
        Puzzle { start, goal: self.goal.clone(), inner: Inner::Pieces(tray.into()) }
    }

    /// Whether both have the same pieces in the same places, however they are numbered, and the same goal.
    pub(crate) fn is_like(&self, other: &Puzzle) -> bool {
        let anchors = |puzzle: &Puzzle| puzzle.tray().map(|tray| super::sorted(tray.start.clone()));
        self.start == other.start && self.goal == other.goal && anchors(self) == anchors(other)
    }

    /// Whether the start meets the goal.
    pub fn is_solved(&self) -> bool {
        self.tray().map_or_else(|| self.goal.is_met_by(&self.start), |tray| tray.is_goal(&tray.start))
    }

    /// Whether any moves lead to the goal, without a search. For a board [of pieces](Board::of_pieces) only a search
    /// can tell, and this says whether it has the pieces and the blanks that the goal asks for.
    pub fn is_solvable(&self) -> bool {
        match &self.inner {
            Inner::Tiles(task) => task.is_solvable(),
            Inner::Pieces(tray) => tray.lacking.is_none() && tray.blanks_in_goal() <= tray.blanks(),
        }
    }

    /// For a solvable puzzle with walls: the least frame round all that the blank can reach, in which everything else
    /// is a wall. It has the same solutions, and may be a rectangle, which has the strongest engines.
    pub(crate) fn trimmed(&self) -> Option<Puzzle> {
        let (size, shape) =
            (self.size(), Some(&self.task().shape).filter(|shape| shape.as_rectangle().is_none())?);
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

    /// Every caller has asked for [`Puzzle::tray`] first, so that pieces never reach code for one blank.
    #[inline]
    pub(crate) fn task(&self) -> &Task {
        let Inner::Tiles(task) = &self.inner else { unreachable!("pieces have a tray, and no task") };
        task
    }

    #[inline]
    pub(crate) fn tray(&self) -> Option<&Tray> {
        if let Inner::Pieces(tray) = &self.inner { Some(tray) } else { None }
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
