//! Tiles among several blanks, by the engines for one: the other blanks become tiles, whose moves cost nothing.

use super::{Demand, Options, Solver, Status};
use crate::engine::layered::{self, Halt};
use crate::model::{Board, Cell, Game, Label, Move, Puzzle, Shape, Slide, Target, Tray};
use crate::search::{Budget, Incumbent};

/// Where there is no other limit.
const MOST_NODES: u64 = 4_000_000;

impl Solver {
    pub(super) fn as_one_blank(
        &self,
        incumbent: &Incumbent<'_, Tray>,
        insists: bool,
        budget: Budget<'_>,
    ) -> Result<(), Halt> {
        let (tray, is_same) = (incumbent.task, incumbent.task.blanks() == 1);
        // Exchanging the true blank with a false one changes the parity if both are on one colour of a chessboard, as they
        // are either now or after any step.
        let openings = [Some(Vec::new()), any_step(tray).map(|step| vec![step])].into_iter().flatten();
        let mut puzzles = openings.flat_map(|opening| {
            let tray = Tray { start: tray.after(&opening).expect("the step is possible"), ..tray.clone() };
            (0..tray.blanks().min(2))
                .filter_map(move |blank| Some((with_one_blank(&tray, blank)?, tray.clone(), opening.clone())))
        });
        let Some((puzzle, opened, opening)) = puzzles.find(|(puzzle, ..)| is_same || puzzle.is_solvable())
        else {
            return Ok(());
        };
        let part = budget.share(if is_same {
            0.95
        } else if layered::is_small(tray) {
            0.15
        } else {
            0.7
        });
        let is_endless = part.time_left().is_none() && !is_same;
        let options = Options {
            demand: if is_same && insists { Demand::Optimal } else { Demand::Best },
            time: part.time_left(),
            nodes: part.nodes_left().or(is_endless.then_some(MOST_NODES)),
            memory: Some(budget.memory / 2),
            threads: Some(budget.threads),
            cancel: budget.switch().cloned(),
            ..Options::new()
        };
        let Ok(outcome) = self.solve(&puzzle, &options) else { return Ok(()) };
        budget.count(outcome.nodes);
        if outcome.status == Status::Unsolvable {
            return Err(Halt::Exhausted(0));
        }
        // With one blank, no tile can go two cells, and so the metrics agree.
        incumbent.raise(outcome.lower_bound.filter(|_| is_same).unwrap_or(0), budget.nodes());
        let fits = |moves: &Vec<Move>| moves.len() as u64 <= budget.memory / 200;
        outcome
            .moves
            .filter(fits)
            .into_iter()
            .for_each(|moves| incumbent.offer(true_moves(&opened, opening.clone(), puzzle.start(), &moves)));
        Ok(())
    }
}

/// The puzzle in which only the blank with this number is one. None if a spot takes several kinds.
fn with_one_blank(tray: &Tray, blank: usize) -> Option<Puzzle> {
    let (tile, false_blank) = (|kind: usize| Cell::Tile(Label::from(kind as u32)), tray.kinds.len());
    let but_one = |cells: &mut [Cell], kept: usize| {
        let blanks = cells.iter_mut().filter(|cell| **cell == Cell::Blank).enumerate();
        blanks.filter(|&(number, _)| number != kept).for_each(|(_, cell)| *cell = tile(false_blank));
    };
    let (mut start, mut goal) = (tray.cells(&tray.start), tray.goal.cells().to_vec());
    for (number, kind) in tray.kinds.iter().enumerate() {
        tray.start[kind.pieces.clone()].iter().for_each(|&cell| start[usize::from(cell)] = tile(number));
        kind.spots.iter().for_each(|&cell| goal[usize::from(cell)] = tile(number));
    }
    but_one(&mut start, blank);
    but_one(&mut goal, tray.blanks_in_goal().saturating_sub(1));
    (tray.kinds.iter().map(|kind| kind.spots.len()).sum::<usize>() == tray.spots.len()).then_some(())?;
    Puzzle::new(Board::new(tray.size, start).ok()?, &Target::new(tray.size, goal).ok()?.into()).ok()
}

fn any_step(tray: &Tray) -> Option<Slide> {
    let mut game = Game::new(tray, &tray.start);
    let mut steps = (0..tray.pieces.len()).flat_map(|piece| Move::ALL.map(|way| (piece, way)));
    let (piece, way) = steps.find(|&(piece, way)| game.try_path(piece, &[way]).0 == 1)?;
    Some(Slide::new(tray.pieces[piece].label.clone(), tray.start[piece].into(), vec![way]))
}

/// `slides`, and then the steps of true tiles among `moves`, less those that undo the last.
fn true_moves(tray: &Tray, mut slides: Vec<Slide>, start: &Board, moves: &[Move]) -> Vec<Slide> {
    let (mut game, mut blank) = (Game::new(tray, &tray.start), start.blank());
    for &step in moves {
        let cell = start.shape.neighbour(blank, step).expect("the moves were replayed");
        if let Some(piece) = game.piece_at(cell) {
            game.put(piece, blank as u16);
            if slides.pop_if(|last| last.cell == blank && last.path == [step]).is_none() {
                slides.push(Slide::new(tray.pieces[piece].label.clone(), cell, vec![step.opposite()]));
            }
        }
        blank = cell;
    }
    slides
}
