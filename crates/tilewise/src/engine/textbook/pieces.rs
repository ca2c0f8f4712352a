//! The graph of blocks, or of tiles among several blanks.

use std::cell::RefCell;
use std::rc::Rc;

use super::graph::Graph;
use crate::heuristic::Heuristic;
use crate::heuristic::piece_distances::PieceDistances;
use crate::model::{Anchor, Floor, Packings, PieceMetric, Tray};
use crate::search::Budget;

pub(super) struct Pieces<'a> {
    tray: &'a Tray,
    metric: PieceMetric,
    start: Rc<[Anchor]>,
    heuristic: Option<(Heuristic, PieceDistances<'a>)>,
    floor: RefCell<Floor>,
    budget: Budget<'a>,
}

/// Hamming distance counts the pieces that must move; the others add up what each would need alone.
pub(crate) fn piece_estimate(alone: &PieceDistances<'_>, heuristic: Heuristic, position: &[Anchor]) -> usize {
    let most = if heuristic == Heuristic::Hamming { 1 } else { u16::MAX };
    alone.each(position).map(|moves| usize::from(moves.min(most))).sum()
}

impl<'a> Pieces<'a> {
    pub fn new(
        tray: &'a Tray,
        metric: PieceMetric,
        heuristic: Option<Heuristic>,
        budget: Budget<'a>,
    ) -> Self {
        let mut start = tray.start.clone();
        tray.normalize(&mut start);
        let heuristic = heuristic.map(|heuristic| (heuristic, PieceDistances::new(tray, metric)));
        Pieces { tray, metric, start: start.into(), heuristic, floor: Floor::new(tray).into(), budget }
    }
}

impl Graph for Pieces<'_> {
    type Board = Rc<[Anchor]>;
    /// A piece's anchor before and after.
    type Move = [Anchor; 2];

    fn start(&self) -> &Self::Board {
        &self.start
    }

    fn is_goal(&self, board: &Self::Board) -> bool {
        self.tray.is_goal(board)
    }

    /// Packing may take long between two goals, so it ends early when the budget does.
    fn goals(&self) -> impl Iterator<Item = Self::Board> {
        let mut packings = Packings::new(self.tray, 0);
        std::iter::from_fn(move || {
            loop {
                packings.tries_left = 1 << 16;
                let goal = packings.next();
                if goal.is_some() || packings.tries_left > 0 || !self.budget.spend(1) {
                    return goal.map(Rc::from);
                }
            }
        })
    }

    fn is_bipartite(&self) -> bool {
        self.metric == PieceMetric::Step
    }

    fn estimate(&self, board: &Self::Board) -> usize {
        self.heuristic.as_ref().map_or(0, |(heuristic, alone)| piece_estimate(alone, *heuristic, board))
    }

    fn successors<'s>(
        &'s self,
        board: &'s Self::Board,
        last: Option<Self::Move>,
    ) -> impl Iterator<Item = (Self::Move, Self::Board)> {
        let (mut floor, mut moves) = (self.floor.borrow_mut(), Vec::new());
        floor.mark_all(self.tray, board, false);
        for (piece, &from) in board.iter().enumerate() {
            let reached = floor.reach(&self.tray.kind(piece).form, from, self.metric);
            moves.extend(reached.iter().map(|to| [from, to.anchor]));
        }
        floor.mark_all(self.tray, board, true);
        if let Some([before, now]) = last {
            moves.retain(|&[from, to]| from != now || to != before && self.metric != PieceMetric::Piece);
        }
        moves.into_iter().map(|made| (made, self.after(board, made)))
    }

    fn reversed([from, to]: Self::Move) -> Self::Move {
        [to, from]
    }

    fn after(&self, board: &Self::Board, [from, to]: Self::Move) -> Self::Board {
        let mut next = Vec::from_iter(board.iter().map(|&anchor| if anchor == from { to } else { anchor }));
        self.tray.normalize(&mut next);
        next.into()
    }
}
