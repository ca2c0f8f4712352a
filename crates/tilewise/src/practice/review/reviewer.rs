//! Finds the distance after each move, and lets each search serve its neighbours.

use std::sync::atomic::AtomicU64;

use super::games::Game;
use super::verdicts::{Review, Verdict};
use crate::practice::within;
use crate::search::Budget;
use crate::solver::{MovesLeft, Options, SolveError, Solver, Status};

/// More moves than any solution has, with room to add to it.
const NO_SOLUTION: usize = usize::MAX / 2;

/// What is known of the board after some number of moves.
struct Knowledge<M> {
    left: MovesLeft,
    /// The first move of the solution that is `left.most` long.
    first: Option<M>,
}

struct Reviewer<'a, G: Game> {
    solver: &'a Solver,
    game: &'a G,
    options: &'a Options,
    played: &'a [G::Move],
    known: Vec<Knowledge<G::Move>>,
    is_unsolvable: bool,
}

/// None if a search finds the puzzle unsolvable.
pub(super) fn review<G: Game>(
    solver: &Solver,
    game: &G,
    played: &[G::Move],
    options: &Options,
) -> Result<Option<Review>, SolveError> {
    let (nodes, start, (bounds, mut position)) = (AtomicU64::new(0), game.start(), game.bounds(played));
    let budget = solver.budget(game.puzzle(&start).size(), options, &nodes);
    let unsearched = |least| Knowledge {
        left: MovesLeft { least, most: if least == 0 { 0 } else { NO_SOLUTION } },
        first: None,
    };
    let known = bounds.into_iter().map(unsearched).collect();
    let mut reviewer = Reviewer { solver, game, options, played, known, is_unsolvable: false };
    (0..=played.len()).for_each(|index| reviewer.spread_from(index));
    // The start goes first, with time enough to load the tables that the other boards will use.
    reviewer.search(0, &start, budget.share(0.4))?;
    // From the last board, where proofs are cheapest, each gets some times an equal share of what is left.
    for generosity in [4.0, f64::INFINITY] {
        for index in (0..=played.len()).rev() {
            if !budget.is_spent() {
                reviewer.search(
                    index,
                    &position,
                    budget.share((generosity / (index + 1) as f64).min(1.0)),
                )?;
            }
            played[..index]
                .last()
                .into_iter()
                .for_each(|last| game.play(&mut position, &game.reversed(last)));
        }
        played.iter().for_each(|next| game.play(&mut position, next));
    }
    match reviewer.known[0].left {
        _ if reviewer.is_unsolvable => Ok(None),
        MovesLeft { least, most: NO_SOLUTION.. } => Err(SolveError::Stopped { bound: least }),
        _ => reviewer.finish().map(Some),
    }
}

impl<G: Game> Reviewer<'_, G> {
    fn search(&mut self, index: usize, position: &G::Position, budget: Budget<'_>) -> Result<(), SolveError> {
        if self.known[index].left.exact().is_some() || self.is_unsolvable {
            return Ok(());
        }
        let outcome = self.solver.solve(&self.game.puzzle(position), &within(self.options, budget))?;
        budget.spend(outcome.nodes);
        self.is_unsolvable = outcome.status == Status::Unsolvable;
        let least = &mut self.known[index].left.least;
        *least = outcome.lower_bound.unwrap_or(0).max(*least);
        self.spread_from(index);
        // The solution serves every board that it shares with the moves under review.
        let (game, length) = (self.game, outcome.length.unwrap_or(0));
        for (shared, next) in game.solution(&outcome).enumerate() {
            let is_shared = self.played.get(index + shared) == Some(&next);
            self.offer(index + shared, length - shared, next);
            self.spread_from(index + shared);
            if !is_shared {
                break;
            }
        }
        Ok(())
    }

    fn offer(&mut self, index: usize, length: usize, first: G::Move) -> bool {
        let known = &mut self.known[index];
        let is_shorter = length < known.left.most;
        if is_shorter {
            (known.left.most, known.first) = (length, Some(first));
        }
        is_shorter
    }

    /// Boards that are one move apart differ in distance by at most one.
    fn spread_from(&mut self, index: usize) {
        for from in index..self.played.len() {
            if !self.pass_on(from, from + 1, self.game.reversed(&self.played[from])) {
                break;
            }
        }
        for to in (0..index).rev() {
            if !self.pass_on(to + 1, to, self.played[to].clone()) {
                break;
            }
        }
    }

    fn pass_on(&mut self, from: usize, to: usize, way_back: G::Move) -> bool {
        let MovesLeft { least, most } = self.known[from].left;
        let is_raised = least > self.known[to].left.least + 1;
        if is_raised {
            self.known[to].left.least = least - 1;
        }
        self.offer(to, most + 1, way_back) | is_raised
    }

    fn finish(self) -> Result<Review, SolveError> {
        self.known.iter().try_for_each(|known| SolveError::check_bound(known.left.least, known.left.most))?;
        let moves = self.played.iter().zip(self.known.windows(2)).map(|(played, pair)| {
            let (before, left) = (pair[0].left, pair[1].left);
            let verdict = match (before.exact(), left.exact()) {
                (Some(before), Some(after)) if after < before => Verdict::Best,
                (Some(before), Some(after)) if after == before => Verdict::Idle,
                (Some(_), Some(_)) => Verdict::Lost,
                _ => Verdict::Unknown,
            };
            let better = pair[0].first.as_ref().filter(|_| matches!(verdict, Verdict::Idle | Verdict::Lost));
            G::rated(played, better, left, verdict)
        });
        Ok(Review { start: self.known[0].left, moves: moves.collect() })
    }
}
