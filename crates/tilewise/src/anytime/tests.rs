use std::sync::atomic::AtomicU64;

use super::Improver;
use crate::search::{Budget, Record, SystemClock};
use crate::testing::{METRICS, Random};
use crate::{Metric, Move, Puzzle, Replay, Size};

/// The best solution after `nodes` of improvement, replayed.
fn solve(puzzle: &Puzzle, metric: Metric, nodes: u64) -> Vec<Move> {
    let record = Record::new(puzzle.task(), metric, &|_| {});
    let count = AtomicU64::new(0);
    let budget = Budget::new(&SystemClock, None, &count).at_most_nodes(nodes);
    let mut improver = Improver::new(&record);
    improver.first_solution(&record, budget);
    improver.improve(&record, budget);
    let moves = record.best().take().expect("there is always a solution");
    assert_eq!(puzzle.replay(&moves), Replay::Solves, "{puzzle:?}");
    moves
}

#[test]
fn every_solvable_puzzle_has_a_first_solution() {
    let mut random = Random::new(1);
    for round in 0..3000 {
        let size = random.size_up_to([6, 12, 30, 100][round % 4]);
        solve(&random.solvable_puzzle(size), METRICS[round / 4 % 2], 0);
    }
    for (width, height) in [(256, 2), (3, 256), (256, 1), (40, 50)] {
        solve(&random.solvable_puzzle(Size::new(width, height).unwrap()), Metric::SingleTile, 0);
    }
}
