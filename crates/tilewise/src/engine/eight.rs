//! A 3x3 board whose tiles all differ, for which the tables in the program hold a shortest solution.

use super::Engine;
use crate::heuristic::eight::Turned;
use crate::search::{Budget, Incumbent};

/// It leaves the incumbent as it is if tiles repeat, or if there is no solution.
pub(crate) struct Eight<'a>(&'a Incumbent<'a>, Turned);

impl<'a> Engine<'a> for Eight<'a> {
    type Setup = ();

    fn if_supported(incumbent: &'a Incumbent<'a>, (): ()) -> Option<Self> {
        Some(Eight(incumbent, Turned::of(incumbent.task, incumbent.metric)?))
    }

    fn search(&mut self, budget: Budget<'_>) {
        let Some(moves) = self.1.solution() else { return };
        // It is as long as the distance that was looked up.
        self.0.raise(moves.len(), budget.nodes());
        budget.spend(moves.len() as u64);
        self.0.offer(moves);
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Random;
    use crate::{Board, Options, Puzzle, Replay, Size, Solver, Status};

    #[test]
    fn a_looked_up_solution_is_as_short_as_a_searched_one() {
        let (mut random, solver, mut solved) = (Random::from_u64(8), Solver::new(), 0);
        let mut board = || {
            let mut numbers = Vec::from_iter(0..9);
            random.shuffle(&mut numbers);
            Board::from_numbers(Size::new(3, 3).unwrap(), &numbers).unwrap()
        };
        let searching = Options { nodes: Some(u64::MAX), ..Options::new() };
        for round in 0..4000 {
            let start = board();
            let goal = if round == 0 { start.clone() } else { board() };
            let puzzle = Puzzle::new(start, &goal.into()).unwrap();
            let found = solver.solve(&puzzle, &Options::new()).unwrap();
            assert_eq!(found.length, solver.solve(&puzzle, &searching).unwrap().length, "{puzzle:?}");
            if let Some(moves) = found.moves {
                assert_eq!(puzzle.replay(&moves), Replay::Solves);
                assert_eq!((found.status, found.nodes), (Status::Optimal, moves.len() as u64));
                solved += 1;
            }
        }
        assert!(solved > 1500);
    }
}
