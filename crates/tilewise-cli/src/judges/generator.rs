//! Test inputs for a judge: the traps that catch most programs, and random cases. All keep the judge's
//! promises, and a seed always gives the same ones.

use std::collections::BTreeSet;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use tilewise::Move;
use tilewise::api::eight;

use super::description::{Cases, Goal, Judge};
use super::exam::{Test, Tests};
use super::grid::{BLANK, Case, Grid, RowEnds, Shape};
use super::oracle::Oracle;
use crate::exit::Failure;

/// The most cases that hdu3567 allows; no other judge names a number.
const LONG_INPUT: usize = 200;

/// A step in making the traps, so that the dear ones are made only when the cheap ones have been used.
type Stage = (&'static str, fn(&mut Generator) -> Result<Vec<Case>, Failure>);

/// Easy ones first.
const TRAPS: [Stage; 8] = [
    ("already solved", |generator| Ok(generator.solved())),
    ("one move", |generator| Ok(generator.one_move())),
    ("shallowest", |generator| generator.shallowest()),
    ("the blank in every cell", |generator| Ok(generator.blank_in_every_cell())),
    ("the goal's blank in every cell", |generator| Ok(generator.goal_blank_in_every_cell())),
    ("a false short cut round a row's end", |generator| Ok(generator.row_ends())),
    ("unsolvable", |generator| generator.unsolvable()),
    ("deepest", |generator| generator.deepest()),
];

pub struct Generator<'a> {
    judge: &'a Judge,
    oracle: &'a Oracle,
    random: ChaCha8Rng,
    stage: usize,
    ready: Vec<Test<Case>>,
    /// Every trap so far.
    used: Vec<Case>,
}

impl Tests<Case> for Generator<'_> {
    /// The last, if the judge's inputs may hold many cases, is all of them in one.
    fn trap(&mut self) -> Result<Option<Test<Case>>, Failure> {
        while self.ready.is_empty() && self.stage <= TRAPS.len() {
            match TRAPS.get(self.stage) {
                Some(&(purpose, make)) => {
                    for case in make(self)? {
                        self.offer(purpose, case)?;
                    }
                }
                None if self.judge.cases == Cases::One => {}
                None => {
                    self.ready.push(Test { purpose: "many cases in one input", cases: self.used.clone() })
                }
            }
            self.stage += 1;
        }
        Ok((!self.ready.is_empty()).then(|| self.ready.remove(0)))
    }

    fn random(&mut self) -> Result<Test<Case>, Failure> {
        let count = if self.judge.cases == Cases::One { 1 } else { 1 + self.below(4) };
        Ok(Test {
            purpose: "random",
            cases: (0..count).map(|_| self.random_case()).collect::<Result<_, _>>()?,
        })
    }

    fn long(&mut self) -> Result<Option<Test<Case>>, Failure> {
        if self.judge.cases == Cases::One {
            return Ok(None);
        }
        let cases = (0..LONG_INPUT).map(|_| self.random_case()).collect::<Result<_, _>>()?;
        Ok(Some(Test { purpose: "a long input", cases }))
    }
}

impl<'a> Generator<'a> {
    pub fn new(judge: &'a Judge, oracle: &'a Oracle, seed: u64) -> Self {
        let random = ChaCha8Rng::seed_from_u64(seed);
        Generator { judge, oracle, random, stage: 0, ready: Vec::new(), used: Vec::new() }
    }

    fn offer(&mut self, purpose: &'static str, case: Case) -> Result<(), Failure> {
        if !self.used.contains(&case) && self.is_allowed(&case)? {
            self.used.push(case);
            self.ready.push(Test { purpose, cases: vec![case] });
        }
        Ok(())
    }

    fn is_allowed(&self, case: &Case) -> Result<bool, Failure> {
        let distance = self.oracle.distance(case)?;
        let is_near = |distance| self.judge.most_moves.is_none_or(|most| distance <= most);
        Ok(distance.map_or(self.judge.asks_unsolvable, is_near))
    }

    fn random_case(&mut self) -> Result<Case, Failure> {
        let goal = if self.judge.goal == Goal::Given { self.shuffled() } else { self.home() };
        // Half are near the goal, where a mistake is easy to see, and half are anywhere.
        let start = match (self.judge.most_moves, self.below(2)) {
            (None, 0) => self.shuffled(),
            (most, _) => {
                let steps = 2 + self.below(most.unwrap_or(20) - 1);
                self.walk(goal, steps)
            }
        };
        let case = self.case(start, goal);
        let wants_solvable = !self.judge.asks_unsolvable || self.below(6) > 0;
        Ok(if self.oracle.is_solvable(&case)? == wants_solvable {
            case
        } else {
            self.case(flipped(start), goal)
        })
    }

    /// The usual goal; or, where the goal depends on the start, the ordered board.
    fn home(&self) -> Grid {
        let ordered = self.judge.ordered();
        if matches!(self.judge.goal, Goal::Exchange(..)) { ordered } else { self.judge.case(ordered).goal }
    }

    fn case(&self, start: Grid, goal: Grid) -> Case {
        if self.judge.goal == Goal::Given { Case { start, goal } } else { self.judge.case(start) }
    }

    fn going_home(&self, starts: impl IntoIterator<Item = Grid>) -> Vec<Case> {
        starts.into_iter().map(|start| self.judge.case(start)).collect()
    }

    fn solved(&self) -> Vec<Case> {
        let mut cases = self.going_home([self.home()]);
        cases.retain(|case| case.start.meets(&case.goal));
        cases
    }

    fn one_move(&self) -> Vec<Case> {
        let neighbours = |board: Grid| Move::ALL.into_iter().filter_map(move |step| board.after(step));
        let mut cases = self.going_home(neighbours(self.home()));
        cases.retain(|case| neighbours(case.start).any(|next| next.meets(&case.goal)));
        cases
    }

    /// For a puzzle that is never solved, nor one move from it.
    fn shallowest(&self) -> Result<Vec<Case>, Failure> {
        if !self.used.is_empty() {
            return Ok(Vec::new());
        }
        Ok(self.going_home(self.extremes(|distances| distances.iter().min())?.into_iter().take(2)))
    }

    /// The boards that the blank's shortest trips from home to each cell leave, nearest first.
    fn trips(&self) -> Vec<Grid> {
        let mut boards = vec![self.home()];
        for next in 0..self.judge.shape.cells() {
            let board = boards[next];
            for neighbour in Move::ALL.into_iter().filter_map(|step| board.after(step)) {
                if boards.iter().all(|known| known.blank() != neighbour.blank()) {
                    boards.push(neighbour);
                }
            }
        }
        boards
    }

    fn blank_in_every_cell(&self) -> Vec<Case> {
        self.going_home(self.trips())
    }

    fn goal_blank_in_every_cell(&self) -> Vec<Case> {
        let goals = if self.judge.goal == Goal::Given { self.trips() } else { Vec::new() };
        goals.into_iter().map(|goal| Case { start: self.home(), goal }).collect()
    }

    /// Boards that are close to home only for a program that lets the blank wrap.
    fn row_ends(&self) -> Vec<Case> {
        let wrap = |board: Grid, step| {
            board.after_with(step, RowEnds::Joined).filter(|_| board.after(step).is_none())
        };
        let wrapped = |board| [Move::Left, Move::Right].into_iter().filter_map(move |step| wrap(board, step));
        self.going_home(self.trips().into_iter().flat_map(wrapped))
    }

    fn unsolvable(&mut self) -> Result<Vec<Case>, Failure> {
        let (home, far) = (self.home(), self.shuffled());
        // A blank on another row catches a parity rule that forgets the row.
        let raised = home.after(Move::Up).unwrap_or(home);
        let mut cases = Vec::new();
        for case in self.going_home([flipped(home), flipped(raised), far, flipped(far)]) {
            if !self.oracle.is_solvable(&case)? {
                cases.push(case);
            }
        }
        Ok(cases)
    }

    fn deepest(&mut self) -> Result<Vec<Case>, Failure> {
        let mut boards = match self.judge.most_moves {
            Some(most) => vec![self.at_distance(most)?, self.at_distance(most)?],
            None if self.judge.shape == Shape::THREE_BY_THREE => eight::farthest(self.home().nine())
                .iter()
                .map(|tiles| Grid::new(Shape::THREE_BY_THREE, tiles))
                .collect(),
            None => self.extremes(|distances| distances.iter().max())?,
        };
        boards.truncate(4);
        Ok(self.going_home(boards))
    }

    fn at_distance(&mut self, wanted: usize) -> Result<Grid, Failure> {
        let (mut board, mut distance) = (self.home(), 0);
        while distance < wanted {
            board = self.walk(board, wanted - distance);
            distance = self.oracle.distance(&self.judge.case(board))?.unwrap_or(wanted);
        }
        Ok(board)
    }

    /// The boards at the distance that `pick` chooses, for a puzzle so small that all can be solved.
    fn extremes(&self, pick: fn(&[usize]) -> Option<&usize>) -> Result<Vec<Grid>, Failure> {
        let mut orders = BTreeSet::from([self.home().cells]);
        let board = |&cells: &[u8; 16]| Grid { cells, shape: self.judge.shape };
        for last in 1..self.judge.shape.cells() {
            let swaps = |cells| (0..=last).map(move |cell| board(cells).with_swap(cell, last).cells);
            orders = orders.iter().flat_map(swaps).collect();
        }
        let measure = |start| Ok((self.oracle.distance(&self.judge.case(start))?, start));
        let all: Vec<_> = orders.iter().map(board).map(measure).collect::<Result<_, Failure>>()?;
        let extreme = pick(&Vec::from_iter(all.iter().filter_map(|&(distance, _)| distance))).copied();
        Ok(all.into_iter().filter(|&(distance, _)| distance == extreme).map(|(_, start)| start).collect())
    }

    /// Random moves, none of which undoes the last.
    fn walk(&mut self, mut board: Grid, steps: usize) -> Grid {
        let mut last = board;
        for _ in 0..steps {
            let mut choices = Vec::from_iter(Move::ALL.into_iter().filter_map(|step| board.after(step)));
            choices.retain(|&next| next != last);
            (last, board) = (board, choices[self.below(choices.len())]);
        }
        board
    }

    fn shuffled(&mut self) -> Grid {
        (1..self.judge.shape.cells())
            .fold(self.home(), |board, last| board.with_swap(self.below(last + 1), last))
    }

    fn below(&mut self, limit: usize) -> usize {
        (self.random.next_u64() % limit as u64) as usize
    }
}

/// The board with its last two tiles exchanged, which turns solvable to unsolvable and back.
pub fn flipped(board: Grid) -> Grid {
    let tiles = Vec::from_iter((0..board.shape.cells()).rev().filter(|&cell| board.cells[cell] != BLANK));
    board.with_swap(tiles[0], tiles[1])
}
