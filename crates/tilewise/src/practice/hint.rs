use crate::model::{Board, Metric, Move, Puzzle, Shape, Slide};
use crate::solver::{MovesLeft, Options, SolveError, Solver};

/// What to play next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The next move, with one entry for each tile that it slides. Empty on a solved board, and on a board of pieces.
    pub next: Vec<Move>,
    /// On a board of pieces that is not solved, the next move.
    pub slide: Option<Slide>,
    /// The moves left, the next one included. Following the hints of a [`Guide`] takes `left.most`.
    pub left: MovesLeft,
}

impl Solver {
    /// The first move of the best solution within the limits of `options`, or `None` if the puzzle is
    /// unsolvable. To give hint after hint, use a [`Guide`].
    pub fn hint(&self, puzzle: &Puzzle, options: &Options) -> Result<Option<Hint>, SolveError> {
        Guide::new(self, options).hint(puzzle)
    }
}

/// Gives hints through a game, and is cheap enough to ask in every frame.
///
/// It keeps its solution, and searches again only when the player leaves it. So its hints always lead to
/// the goal, even on boards where each search would find another long way round. Set [`Options::time`] to
/// what a frame can spare.
///
/// ```
/// use tilewise::{Board, Goal, Guide, Options, Puzzle, Size, Solver};
///
/// let start = Board::from_numbers(Size::new(3, 3)?, &[1, 2, 3, 0, 4, 6, 7, 5, 8])?;
/// let mut puzzle = Puzzle::new(start, &Goal::Last)?;
/// let mut guide = Guide::new(&Solver::new(), &Options::new());
/// for left in [3, 2, 1, 0] {
///     let hint = guide.hint(&puzzle)?.expect("the puzzle is solvable");
///     assert_eq!(hint.left.exact(), Some(left));
///     puzzle = puzzle.after(&hint.next)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Guide {
    solver: Solver,
    pub(crate) options: Options,
    route: Option<Route>,
    /// For pieces: a solution, and the bound on its start.
    slides: Option<(Vec<Slide>, usize, Puzzle)>,
}

#[derive(Clone)]
struct Route {
    puzzle: Puzzle,
    /// The solution, last move first, so that following it moves nothing in memory.
    reversed: Vec<Move>,
    left: MovesLeft,
}

impl Guide {
    /// A guide that searches with `solver`, within the limits of `options` each time.
    pub fn new(solver: &Solver, options: &Options) -> Self {
        Guide { solver: solver.clone(), options: options.tuned(), route: None, slides: None }
    }

    /// The hint for `puzzle`, or `None` if it is unsolvable.
    pub fn hint(&mut self, puzzle: &Puzzle) -> Result<Option<Hint>, SolveError> {
        if puzzle.tray().is_some() {
            return self.hint_for_pieces(puzzle);
        }
        let metric = self.options.metric;
        self.route = match self.route.take().and_then(|route| route.continued_to(puzzle, metric)) {
            Some((route, true)) => Some(route),
            detour => self.search(puzzle)?.map(|found| match detour {
                Some((detour, _)) => found.or_shorter(detour),
                None => found,
            }),
        };
        if let Some(Route { left, .. }) = self.route.take_if(|route| route.left.least > route.left.most) {
            SolveError::check_bound(left.least, left.most)?;
        }
        Ok(self.route.as_ref().map(|route| {
            let next = metric.split(&route.reversed[route.reversed.len().saturating_sub(MAX_RUN)..]).last();
            Hint { next: next.unwrap_or_default().to_vec(), slide: None, left: route.left }
        }))
    }

    fn hint_for_pieces(&mut self, puzzle: &Puzzle) -> Result<Option<Hint>, SolveError> {
        let kept = self.slides.take().and_then(|(mut slides, least, start)| {
            let is_reached =
                |&made: &usize| start.after_slides(&slides[..made]).is_some_and(|at| at.is_like(puzzle));
            let made = (0..=slides.len().min(1)).find(is_reached)?;
            Some((slides.split_off(made), least.saturating_sub(made)))
        });
        let (slides, least) = match kept {
            Some(kept) => kept,
            None => {
                let outcome = self.solver.solve(puzzle, &self.options)?;
                let Some((least, _)) = outcome.moves_left()? else { return Ok(None) };
                (outcome.slides().unwrap_or_default().to_vec(), least)
            }
        };
        let hint = Hint {
            next: Vec::new(),
            slide: slides.first().cloned(),
            left: MovesLeft { least, most: slides.len() },
        };
        self.slides = Some((slides, least, puzzle.clone()));
        Ok(Some(hint))
    }

    fn search(&self, puzzle: &Puzzle) -> Result<Option<Route>, SolveError> {
        let outcome = self.solver.solve(puzzle, &self.options)?;
        let left = MovesLeft { least: outcome.lower_bound.unwrap_or(0), most: outcome.length.unwrap_or(0) };
        Ok(outcome.moves.map(|mut reversed| {
            reversed.reverse();
            Route { puzzle: puzzle.clone(), reversed, left }
        }))
    }
}

const MAX_RUN: usize = crate::Size::MAX_SIDE;

impl Route {
    /// This route from `puzzle`, if that is at most one straight slide away, and whether the slide follows it.
    fn continued_to(mut self, puzzle: &Puzzle, metric: Metric) -> Option<(Route, bool)> {
        if self.puzzle.goal() != puzzle.goal() {
            return None;
        }
        let slide = straight_slide(&self.puzzle, puzzle.start().blank())?;
        if self.puzzle.start().after(&slide).ok()? != *puzzle.start() {
            return None;
        }
        if slide.is_empty() {
            return Some((self, true));
        }
        let follows = self.reversed.ends_with(&slide);
        let was_proved = self.left.exact().is_some();
        // Only this end of the route changes, so only it is counted again.
        let unchanged = self.reversed.len().saturating_sub(3 * MAX_RUN);
        self.left.most -= metric.length(&self.reversed[unchanged..]);
        for &step in &slide {
            if self.reversed.pop_if(|next| *next == step).is_none() {
                self.reversed.push(step.opposite());
            }
        }
        self.left.most += metric.length(&self.reversed[unchanged..]);
        self.left.least = self.left.least.saturating_sub(metric.length(&slide));
        // Part of a multi-tile move keeps to the route, but loses the proof.
        let is_current = follows && (!was_proved || self.left.exact().is_some());
        Some((Route { puzzle: puzzle.clone(), ..self }, is_current))
    }

    fn or_shorter(self, other: Route) -> Route {
        let least = self.left.least.max(other.left.least);
        let route = if other.left.most < self.left.most { other } else { self };
        Route { left: MovesLeft { least, ..route.left }, ..route }
    }
}

/// The moves that take the blank straight to `cell`.
fn straight_slide(puzzle: &Puzzle, cell: usize) -> Option<Vec<Move>> {
    let Board { shape, .. } = puzzle.start();
    let found = shape.moves(puzzle.start().blank(), Metric::MultiTile, None).find(|&(_, to)| to == cell);
    found.map(|(run, _)| run.steps().collect()).or((cell == puzzle.start().blank()).then_some(Vec::new()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{METRICS, Random, shortest_length};

    #[test]
    fn stays_right_when_the_player_strays() {
        let mut random = Random::from_u64(8);
        for case in 0..60 {
            let metric = METRICS[case % 2];
            let size = random.size_up_to(6);
            let mut puzzle = random.solvable_puzzle(size);
            let mut guide = Guide::new(&Solver::new(), &Options { metric, ..Options::new() });
            for _ in 0..15 {
                let hint = guide.hint(&puzzle).unwrap().unwrap();
                let left = shortest_length(&puzzle, metric);
                assert_eq!(hint.left.exact(), left, "{puzzle:?}");
                let followed = puzzle.after(&hint.next).unwrap();
                assert_eq!(shortest_length(&followed, metric), left.map(|left| left.saturating_sub(1)));
                let stray = vec![Move::ALL[random.below(4)]; random.below(3)];
                puzzle = puzzle.after(&stray).ok().filter(|_| random.below(2) == 0).unwrap_or(followed);
            }
        }
    }
}
