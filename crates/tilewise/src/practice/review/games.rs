//! What a review needs to know of tiles, and of pieces.

use super::verdicts::{ReviewedMove, Verdict};
use crate::model::{Anchor, Board, Metric, PieceMetric, Puzzle, Run, Slide, Tray};
use crate::solver::{MovesLeft, Outcome, piece_bound};

pub(super) trait Game {
    /// One move of the metric.
    type Move: Clone + PartialEq;
    type Position;

    fn start(&self) -> Self::Position;
    fn puzzle(&self, position: &Self::Position) -> Puzzle;
    fn play(&self, position: &mut Self::Position, played: &Self::Move);
    fn reversed(&self, played: &Self::Move) -> Self::Move;
    fn solution(&self, outcome: &Outcome) -> impl Iterator<Item = Self::Move>;
    /// Without a search: a bound before the first move and after each, which is 0 only at the goal. And the end.
    fn bounds(&self, played: &[Self::Move]) -> (Vec<usize>, Self::Position);
    fn rated(
        played: &Self::Move,
        better: Option<&Self::Move>,
        left: MovesLeft,
        verdict: Verdict,
    ) -> ReviewedMove;
}

pub(super) struct Tiles<'a> {
    pub puzzle: &'a Puzzle,
    pub metric: Metric,
}

impl Game for Tiles<'_> {
    type Move = Run;
    type Position = Board;

    fn start(&self) -> Board {
        self.puzzle.start().clone()
    }

    fn puzzle(&self, board: &Board) -> Puzzle {
        Puzzle::new(board.clone(), &self.puzzle.goal().clone().into()).expect("the same size")
    }

    fn play(&self, board: &mut Board, run: &Run) {
        run.steps().for_each(|step| _ = board.slide(step));
    }

    fn reversed(&self, run: &Run) -> Run {
        run.reversed()
    }

    fn solution(&self, outcome: &Outcome) -> impl Iterator<Item = Run> {
        self.metric.split(outcome.moves.as_deref().unwrap_or_default()).map(Run::of)
    }

    fn bounds(&self, played: &[Run]) -> (Vec<usize>, Board) {
        let (size, mut end, mut homes) = (self.puzzle.size(), self.start(), self.puzzle.task().homes());
        let tiles = homes.iter().flatten().enumerate().filter(|&(cell, _)| cell != end.blank());
        let mut manhattan: usize = tiles.map(|(cell, &home)| size.distance(cell, home)).sum();
        let longest_run = match self.metric {
            Metric::SingleTile => 1,
            Metric::MultiTile => size.width().max(size.height()).max(2) - 1,
        };
        let bound_after = |run: Option<&Run>| {
            for step in run.into_iter().flat_map(|run| run.steps()) {
                let to = end.blank();
                end.slide(step);
                if let Some(homes) = &mut homes {
                    homes.swap(to, end.blank());
                    manhattan =
                        manhattan + size.distance(to, homes[to]) - size.distance(end.blank(), homes[to]);
                }
            }
            let is_solved = manhattan == 0 && self.puzzle.goal().is_met_by(&end);
            manhattan.div_ceil(longest_run).max(usize::from(!is_solved))
        };
        ([None].into_iter().chain(played.iter().map(Some)).map(bound_after).collect(), end)
    }

    fn rated(played: &Run, better: Option<&Run>, left: MovesLeft, verdict: Verdict) -> ReviewedMove {
        let better = better.map(|run| run.steps().collect());
        ReviewedMove {
            played: played.steps().collect(),
            left,
            verdict,
            better,
            slide: None,
            better_slide: None,
        }
    }
}

pub(super) struct Pieces<'a> {
    pub puzzle: &'a Puzzle,
    pub tray: &'a Tray,
    pub metric: PieceMetric,
}

impl Game for Pieces<'_> {
    type Move = Slide;
    type Position = Vec<Anchor>;

    fn start(&self) -> Vec<Anchor> {
        self.tray.start.clone()
    }

    fn puzzle(&self, position: &Vec<Anchor>) -> Puzzle {
        self.puzzle.at(position.clone())
    }

    fn play(&self, position: &mut Vec<Anchor>, slide: &Slide) {
        let moved = position.iter_mut().find(|anchor| usize::from(**anchor) == slide.cell);
        *moved.expect("the slides were replayed") = slide.end(self.tray.size) as Anchor;
    }

    fn reversed(&self, slide: &Slide) -> Slide {
        slide.reversed(self.tray.size)
    }

    fn solution(&self, outcome: &Outcome) -> impl Iterator<Item = Slide> {
        outcome.slides().into_iter().flatten().cloned()
    }

    fn bounds(&self, played: &[Slide]) -> (Vec<usize>, Vec<Anchor>) {
        let (bound, mut end) = (piece_bound(self.tray, self.metric), self.start());
        let bound_after = |slide: Option<&Slide>| {
            slide.into_iter().for_each(|slide| self.play(&mut end, slide));
            bound(&end)
        };
        ([None].into_iter().chain(played.iter().map(Some)).map(bound_after).collect(), end)
    }

    fn rated(played: &Slide, better: Option<&Slide>, left: MovesLeft, verdict: Verdict) -> ReviewedMove {
        let (slide, better_slide) = (Some(played.clone()), better.cloned());
        ReviewedMove { played: Vec::new(), left, verdict, better: None, slide, better_slide }
    }
}
