//! Finding a board at a given distance in a puzzle too large to list.

use super::error::ScrambleError;
use super::position::Position;
use crate::model::{Metric, Move, Puzzle, Shape};
use crate::practice::census::TileSet;
use crate::practice::within;
use crate::search::{Budget, Generator};
use crate::solver::{Demand, Options, Solver, Status};

/// On boards of more than 16 cells, the most moves that a search is asked to prove.
const SEARCHED_MOVES: usize = 40;
/// After this many tries any distance in the range will do, if the one drawn is still not reached.
const PATIENCE: usize = 24;
/// An outward walk ends after this many dead ends without getting further.
const DEAD_ENDS: usize = 50_000;

pub(super) struct Sampler<'a> {
    pub solver: &'a Solver,
    pub set: &'a TileSet,
    pub options: &'a Options,
    pub budget: Budget<'a>,
    pub random: Generator,
    /// The distance to look for, and the least that will do.
    pub aim: usize,
    pub least: usize,
}

type Found<'a> = Result<(Position<'a>, usize), ScrambleError>;

impl<'a> Sampler<'a> {
    pub fn sample(&mut self) -> Found<'a> {
        let cells = self.set.size().cells();
        let is_single_tile = self.options.metric == Metric::SingleTile;
        let solved = Position::solved(self.set);
        if self.set.task.shape.as_rectangle().is_none() {
            return self.wander_among_walls(solved);
        }
        if cells <= 16 {
            let near = if is_single_tile { cells * 5 / 2 } else { cells * 3 / 2 };
            return if self.aim <= near { self.wander(solved, 0) } else { self.draw_and_descend() };
        }
        let walks = self.aim > SEARCHED_MOVES && is_single_tile && self.set.is_plain();
        let (position, distance) = if walks { self.walk_outwards()? } else { (solved, 0) };
        if walks && distance >= self.least {
            return Ok((position, distance));
        }
        let reach = distance + SEARCHED_MOVES;
        if self.least > reach {
            return Err(ScrambleError::OutOfReach { distance: self.least, reach });
        }
        self.aim = if walks { self.least } else { self.aim.min(reach) };
        self.wander(position, distance)
    }

    /// Corridors make small boards deep and their proofs easy, so only a large one walks outwards first.
    fn wander_among_walls(&mut self, solved: Position<'a>) -> Found<'a> {
        if self.aim > 0 && solved.moves(self.options.metric, None).is_empty() {
            let too_far = ScrambleError::TooFar { distance: self.least, greatest: 0 };
            return if self.least == 0 { Ok((solved, 0)) } else { Err(too_far) };
        }
        let walks =
            self.set.open.len() > 25 && self.options.metric == Metric::SingleTile && self.set.is_plain();
        let (position, distance) =
            if walks && self.aim > SEARCHED_MOVES { self.walk_outwards()? } else { (solved, 0) };
        let reach = distance + if self.set.open.len() > 25 { SEARCHED_MOVES } else { 4 * SEARCHED_MOVES };
        if self.least > reach {
            return Err(ScrambleError::OutOfReach { distance: self.least, reach });
        }
        self.aim = self.aim.min(reach);
        self.wander(position, distance)
    }

    /// The true distance. A limit can end the search with an error, but never changes the answer.
    fn measure(&self, position: &Position<'_>) -> Result<usize, ScrambleError> {
        let puzzle =
            Puzzle::new(position.board(), &self.set.goal.clone().into()).expect("the goal's own size");
        self.check_budget()?;
        // Up to 16 cells a proof comes first anyway, and demanding one would allow a large table to be built.
        let is_modest = self.options.demand == Demand::Best && puzzle.size().cells() <= 16;
        let demand = if is_modest { Demand::Best } else { Demand::Optimal };
        let outcome = self.solver.solve(&puzzle, &Options { demand, ..within(self.options, self.budget) })?;
        self.budget.spend(outcome.nodes);
        outcome.length.filter(|_| outcome.status == Status::Optimal).ok_or(ScrambleError::Stopped)
    }

    fn check_budget(&self) -> Result<(), ScrambleError> {
        if self.budget.is_spent() { Err(ScrambleError::Stopped) } else { Ok(()) }
    }

    fn is_good_enough(&self, distance: usize, tries: usize) -> bool {
        distance >= if tries < PATIENCE { self.aim } else { self.least }
    }

    /// Makes as many random moves as the distance falls short, which cannot overshoot, and measures again.
    fn wander(&mut self, mut position: Position<'a>, mut distance: usize) -> Found<'a> {
        let metric = self.options.metric;
        let mut tries = 0;
        while !self.is_good_enough(distance, tries) {
            let mut last: Option<Move> = None;
            for _ in distance..self.aim {
                let run = self.random.pick(&position.moves(metric, last));
                run.steps().for_each(|step| position.slide(step));
                last = Some(run.step);
            }
            distance = self.measure(&position)?;
            tries += 1;
        }
        Ok((position, distance))
    }

    /// Draws ever more scattered boards until one is deep enough, and then comes down to the aim.
    fn draw_and_descend(&mut self) -> Found<'a> {
        let mut tries = 0;
        let (mut position, mut distance) = loop {
            let position = self.scattered((tries * tries / 2).min(120));
            let distance = self.measure(&position)?;
            if self.is_good_enough(distance, tries) {
                break (position, distance);
            }
            tries += 1;
        };
        while distance > self.aim {
            position = self.step_down(&position, distance)?;
            distance -= 1;
        }
        Ok((position, distance))
    }

    /// A shuffled board, after `effort` tries at a swap that spreads it more.
    fn scattered(&mut self, effort: usize) -> Position<'a> {
        let cells = self.set.size().cells();
        loop {
            let mut position = Position::shuffled(self.set, &mut self.random);
            for _ in 0..effort {
                let (first, second) = (self.random.below(cells), self.random.below(cells));
                let spread = position.spread();
                position.swap(first, second);
                if position.spread() < spread {
                    position.swap(first, second);
                }
            }
            if position.is_solvable() {
                return position;
            }
        }
    }

    /// A random one of the neighbours that are nearer to the goal.
    fn step_down(&mut self, position: &Position<'a>, distance: usize) -> Result<Position<'a>, ScrambleError> {
        let mut moves = position.moves(self.options.metric, None);
        self.random.shuffle(&mut moves);
        for run in moves {
            let mut neighbour = position.clone();
            run.steps().for_each(|step| neighbour.slide(step));
            if self.measure(&neighbour)? < distance {
                return Ok(neighbour);
            }
        }
        unreachable!("a shortest solution has a first move")
    }

    /// Walks as far towards the aim as it can by moves that each take a tile further from home. The walk's
    /// length is then the Manhattan distance, so no way back is shorter, and no search is needed.
    fn walk_outwards(&mut self) -> Found<'a> {
        let mut position = Position::solved(self.set);
        let (mut path, mut longest): (Vec<Move>, Vec<Move>) = (vec![], vec![]);
        let (mut shared, mut dead_ends) = (0, 0);
        while longest.len() < self.aim && dead_ends < DEAD_ENDS {
            let mut ways = Move::ALL.into_iter().filter(|&step| position.leads_outwards(step));
            let count = ways.clone().count();
            if let Some(step) = (count > 0).then(|| self.random.below(count)).and_then(|way| ways.nth(way)) {
                position.slide(step);
                path.push(step);
            } else {
                self.check_budget()?;
                dead_ends += 1;
                // Mostly a short way back, and now and then a long one.
                let scale = 1 << self.random.below(1 << 16).trailing_zeros().min(dead_ends.ilog2());
                let kept = path.len().saturating_sub(1 + self.random.below(4 * scale));
                path.drain(kept..).rev().for_each(|step| position.slide(step.opposite()));
                shared = shared.min(kept);
            }
            if path.len() > longest.len() {
                longest.truncate(shared);
                longest.extend(&path[shared..]);
                (shared, dead_ends) = (path.len(), 0);
            }
        }
        let mut position = Position::solved(self.set);
        longest.iter().for_each(|&step| position.slide(step));
        Ok((position, longest.len()))
    }
}
