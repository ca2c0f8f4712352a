//! Somebody's moves, each held against the best.

mod games;
mod reviewer;
mod stages;
mod verdicts;

use self::games::{Pieces, Tiles};
use self::reviewer::review;
pub use self::stages::ReviewedStage;
pub use self::verdicts::{Review, ReviewedMove, Verdict};
use crate::model::{Move, Puzzle, Run, Slide};
use crate::solver::{Options, SolveError, Solver, check_memory};

impl Solver {
    /// Rates each of `moves`, or returns `None` if the puzzle is unsolvable. The limits of `options` hold
    /// for the review as a whole; what is not proved within them gets bounds.
    ///
    /// ```
    /// use tilewise::{Board, Goal, Move::*, Options, Puzzle, Size, Solver, Verdict};
    ///
    /// let start = Board::from_numbers(Size::new(3, 3)?, &[1, 2, 3, 4, 5, 6, 7, 0, 8])?;
    /// let puzzle = Puzzle::new(start, &Goal::Last)?;
    /// let review = Solver::new().review(&puzzle, &[Up, Down, Right], &Options::new())?.expect("solvable");
    /// assert_eq!(review.moves[0].verdict, Verdict::Lost);
    /// assert_eq!(review.moves[0].better, Some(vec![Right]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(
        &self,
        puzzle: &Puzzle,
        moves: &[Move],
        options: &Options,
    ) -> Result<Option<Review>, SolveError> {
        if puzzle.tray().is_some() {
            return Err(SolveError::OnlyForTiles { what: "a review of the blank's moves" });
        }
        let possible =
            puzzle.start().after(moves).map_or_else(|impossible| impossible.number - 1, |_| moves.len());
        if !puzzle.is_solvable() {
            return Ok(None);
        }
        let options =
            &Self::options_of_review(puzzle, options.metric.length(&moves[..possible]), possible, options)?;
        let played = Vec::from_iter(options.metric.split(&moves[..possible]).map(Run::of));
        review(self, &Tiles { puzzle, metric: options.metric }, &played, options)
    }

    /// As [`Solver::review`], for a board of pieces. Slides that make one move of the metric are rated together.
    pub fn review_slides(
        &self,
        puzzle: &Puzzle,
        slides: &[Slide],
        options: &Options,
    ) -> Result<Option<Review>, SolveError> {
        let Some(tray) = puzzle.tray() else { return self.review(puzzle, &[], options) };
        let (metric, mut game) =
            (options.metric_under(tray.rules)?, crate::model::Game::new(tray, &tray.start));
        let possible = slides.iter().take_while(|slide| game.play(slide)).count();
        let played = metric.regroup(tray.size, &slides[..possible]);
        let options = &Self::options_of_review(puzzle, 2 * played.len(), 0, options)?;
        review(self, &Pieces { puzzle, tray, metric }, &played, options)
    }

    /// About the memory that a review takes for each move, with its record and its text.
    #[doc(hidden)]
    pub const BYTES_A_REVIEWED_MOVE: u64 = 560;

    /// `options`, less the memory for reviewing `length` moves of the metric, which slide so many `tiles`.
    pub(crate) fn options_of_review(
        puzzle: &Puzzle,
        length: usize,
        tiles: usize,
        options: &Options,
    ) -> Result<Options, SolveError> {
        let bytes =
            length as u64 * Self::BYTES_A_REVIEWED_MOVE + tiles as u64 * (1 + (options.bytes_a_move)(puzzle));
        check_memory(puzzle.size(), bytes, options.memory_cap())?;
        Ok(Options { memory: Some(options.memory_cap() - bytes), bytes_a_move: |_| 3, ..options.clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{METRICS, Random, shortest_length};

    #[test]
    fn agrees_with_a_plain_search_after_every_move() {
        let mut random = Random::from_u64(9);
        let mut verdicts = [0; 4];
        for case in 0..120 {
            let metric = METRICS[case % 2];
            let size = random.size_up_to(6);
            let mut puzzle = random.solvable_puzzle(size);
            let mut board = puzzle.start().clone();
            let tried = (0..20).map(|_| Move::ALL[random.below(4)]);
            let moves: Vec<Move> = tried.filter(|&step| board.slide(step).is_some()).collect();
            let options = Options { metric, ..Options::new() };
            let review = Solver::new().review(&puzzle, &moves, &options).unwrap().unwrap();
            assert_eq!(review.moves.len(), metric.length(&moves));
            let mut before = shortest_length(&puzzle, metric).unwrap();
            assert_eq!(review.start.exact(), Some(before));
            for reviewed in review.moves {
                let by_better = reviewed.better.map(|better| puzzle.after(&better).unwrap());
                puzzle = puzzle.after(&reviewed.played).unwrap();
                let after = shortest_length(&puzzle, metric).unwrap();
                assert_eq!(reviewed.left.exact(), Some(after));
                assert_eq!(reviewed.verdict as usize, after + 1 - before);
                let gain = by_better.map(|better| before - shortest_length(&better, metric).unwrap());
                assert_eq!(gain, (after >= before && before > 0).then_some(1));
                verdicts[reviewed.verdict as usize] += 1;
                before = after;
            }
        }
        assert!(verdicts[..3].iter().all(|&count| count > 10), "{verdicts:?}");
    }
}
