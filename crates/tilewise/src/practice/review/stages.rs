//! A player's solve, cut into the stages of a method.

use std::sync::atomic::AtomicU64;

use crate::model::{Cell, Move, Puzzle};
use crate::solver::{Options, SolveError, Solver, Stage, shares, with_blank};

/// One stage of somebody's solve.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedStage {
    /// The moves up to the first moment at which this stage and all before it were done, or else to the end.
    pub played: Vec<Move>,
    /// Whether that moment came.
    pub is_done: bool,
    /// The best that was found for it, from the board on which the player began it.
    pub best: Stage,
}

impl Solver {
    /// Cuts `moves` into the stages of [`Options::method`], by default rows, up to the first that is not done or has an
    /// impossible move. An unsolvable puzzle has none. The limits of `options` hold for them all together.
    pub fn review_stages(
        &self,
        puzzle: &Puzzle,
        moves: &[Move],
        options: &Options,
    ) -> Result<Vec<ReviewedStage>, SolveError> {
        if puzzle.tray().is_some() {
            return Err(SolveError::OnlyForTiles { what: "a method" });
        }
        let goal = &with_blank(puzzle);
        let (plan, nodes) = (options.method.unwrap_or_default().stages_of(goal)?, AtomicU64::new(0));
        let budget = self.budget(puzzle.size(), options, &nodes);
        let (mut board, mut moves, mut finished, mut reviewed) =
            (puzzle.start().clone(), moves.iter(), Vec::new(), Vec::new());
        for (stage, share) in plan.iter().zip(shares(&plan)).filter(|_| puzzle.is_solvable()) {
            let (best, mut played) =
                (self.solve_stage(stage, &board, goal, options, budget.share(share))?, Vec::new());
            finished.extend(stage.finished().filter(|&cell| goal.cells()[cell] != Cell::Any));
            let is_done = loop {
                let is_open = stage.rest.contains(board.blank()) || stage.rest.cells().next().is_none();
                if is_open && finished.iter().rev().all(|&cell| board.cells()[cell] == goal.cells()[cell]) {
                    break true;
                }
                let Some(&step) = moves.next().filter(|&&step| board.slide(step).is_some()) else {
                    break false;
                };
                played.push(step);
            };
            let is_beaten = is_done && options.metric.length(&played) < options.metric.length(&best.moves);
            let best =
                if is_beaten { Stage { moves: played.clone(), is_shortest: false, ..best } } else { best };
            reviewed.push(ReviewedStage { played, is_done, best });
            if !is_done {
                break;
            }
        }
        Ok(reviewed)
    }
}
