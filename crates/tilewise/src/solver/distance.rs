use super::{Options, SolveError, Solver};
use crate::model::Puzzle;
use crate::search::Progress;

/// What is known of the fewest moves that solve a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MovesLeft {
    /// No solution is shorter.
    pub least: usize,
    /// A solution of this length is known.
    pub most: usize,
}

impl MovesLeft {
    /// The fewest moves, if they are proved.
    pub fn exact(self) -> Option<usize> {
        (self.least == self.most).then_some(self.most)
    }
}

impl Solver {
    /// The fewest moves that solve `puzzle`, as far as the limits of `options` allow; `None` if it is
    /// unsolvable. With the feature `eight`, the single-tile distance of a 3x3 board is looked up, not searched.
    ///
    /// ```
    /// use tilewise::{Goal, Options, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::new("8672543.1".parse()?, &Goal::Last)?;
    /// assert_eq!(Solver::new().distance(&puzzle, &Options::new())?.and_then(|left| left.exact()), Some(31));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn distance(&self, puzzle: &Puzzle, options: &Options) -> Result<Option<MovesLeft>, SolveError> {
        self.distance_watching(puzzle, options, |_| {})
    }

    /// As [`Solver::distance`], telling `observer` of the search's progress.
    pub fn distance_watching(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        observer: impl Fn(Progress<'_>) + Sync,
    ) -> Result<Option<MovesLeft>, SolveError> {
        #[cfg(feature = "eight")]
        if puzzle.tray().is_none()
            && let Some(turned) = crate::heuristic::eight::Turned::of(puzzle.task(), options.metric)
        {
            return Ok(turned.distance().map(|moves| MovesLeft { least: moves.into(), most: moves.into() }));
        }
        let outcome = self.solve_watching(puzzle, &options.tuned(), observer)?;
        Ok(outcome.moves_left()?.map(|(least, most)| MovesLeft { least, most }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;
    use crate::testing::{METRICS, Random};

    #[test]
    fn a_looked_up_distance_is_the_searched_one() {
        let (mut random, solver) = (Random::from_u64(19), Solver::new());
        for round in 0..600 {
            let puzzle = random.any_puzzle(Size::new(3, 3).unwrap());
            let options = Options { metric: METRICS[usize::from(round % 20 == 0)], ..Options::new() };
            let distance = solver.distance(&puzzle, &options).unwrap().map(|left| left.exact().unwrap());
            let searching = Options { nodes: Some(u64::MAX), ..options };
            assert_eq!(distance, solver.solve(&puzzle, &searching).unwrap().length, "{puzzle:?}");
        }
    }
}
