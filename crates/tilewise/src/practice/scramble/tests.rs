use std::collections::HashMap;

use super::*;
use crate::testing::{METRICS, Random, shortest_length};
use crate::{Goal, Metric, Puzzle, Size};

fn last(width: usize, height: usize) -> Target {
    Goal::Last.for_size(Size::new(width, height).unwrap()).unwrap()
}

fn at(distance: usize) -> ScrambleKind {
    ScrambleKind::Distance(distance..=distance)
}

fn scrambles(goal: &Target, kind: ScrambleKind, metric: Metric) -> Result<Scrambles, ScrambleError> {
    Solver::new().scrambles(goal, kind, 1, &Options { metric, ..Options::new() })
}

fn puzzle(scramble: &Scramble, goal: &Target) -> Puzzle {
    Puzzle::new(scramble.board.clone(), &goal.clone().into()).unwrap()
}

/// Pearson's test, with a limit of four standard deviations.
#[test]
fn every_board_is_equally_likely() {
    let cases = [
        ("1 2 3/4 5 0", ScrambleKind::Solvable, 360),
        ("1 2/0 3/5 4", ScrambleKind::Unsolvable, 360),
        ("A A B/B . C", ScrambleKind::Solvable, 180),
        ("1 ?/? ?", ScrambleKind::Solvable, 24),
        ("4x1: ? 1 ? ?", ScrambleKind::Solvable, 16),
        ("1x4: 1 2 3 0", ScrambleKind::Unsolvable, 20),
        ("1 2 3/4 5 6/7 8 0", at(8), 116),
        ("1 ? ?/? ? 0", at(1), 48),
        ("1 2 3/4 = 5/6 7 0", ScrambleKind::Solvable, 56),
        ("1 2 =/3 4 5/= 6 0", ScrambleKind::Solvable, 63),
        ("1 2 3/4 5 6/= = 0", ScrambleKind::Solvable, 420),
        ("A ? B/? = A/= = 0", ScrambleKind::Solvable, 12),
        ("1 2/= 3/4 0", ScrambleKind::Unsolvable, 115),
    ];
    for (goal, kind, boards) in cases {
        let goal: Target = goal.parse().unwrap();
        let mut counts: HashMap<Board, f64> = HashMap::new();
        for scramble in scrambles(&goal, kind.clone(), Metric::SingleTile).unwrap().take(boards * 100) {
            let scramble = scramble.unwrap();
            assert_eq!(puzzle(&scramble, &goal).is_solvable(), kind != ScrambleKind::Unsolvable);
            *counts.entry(scramble.board).or_default() += 1.0;
        }
        assert_eq!(counts.len(), boards, "{goal}");
        let chi_squared: f64 = counts.values().map(|count| (count - 100.0).powi(2) / 100.0).sum();
        let freedom = boards as f64 - 1.0;
        assert!(chi_squared < freedom + 4.0 * (2.0 * freedom).sqrt(), "{goal}: {chi_squared}");
    }
}

#[test]
fn any_goal_gets_its_distances_and_its_unsolvable_boards() {
    let mut random = Random::from_u64(5);
    for case in 0..200 {
        let (size, metric) = (random.size_up_to(6), METRICS[case % 2]);
        let goal =
            if case % 4 < 2 { random.any_puzzle(size) } else { random.walled_puzzle(7) }.goal().clone();
        let Err(ScrambleError::TooFar { greatest, .. }) = scrambles(&goal, at(99), metric) else {
            panic!("{goal}")
        };
        for distance in [0, greatest / 2, greatest] {
            let scramble = scrambles(&goal, at(distance), metric).unwrap().next().unwrap().unwrap();
            assert_eq!(shortest_length(&puzzle(&scramble, &goal), metric), Some(distance), "{goal}");
        }
        let set = TileSet::new(&goal);
        let exists =
            (0..200).any(|index| !Position::shuffled(&set, &mut Generator::new(0, index)).is_solvable());
        assert_eq!(scrambles(&goal, ScrambleKind::Unsolvable, metric).is_ok(), exists, "{goal}");
    }
}

#[test]
fn larger_boards_are_at_their_distance() {
    let cases = [(4, 3, 34, 0), (4, 3, 12, 1), (4, 4, 24, 0), (5, 5, 20, 0), (5, 5, 60, 0), (7, 3, 6, 1)];
    for (width, height, distance, metric) in cases {
        let (goal, metric) = (last(width, height), METRICS[metric]);
        let scramble = scrambles(&goal, at(distance), metric).unwrap().next().unwrap().unwrap();
        let mut options = Options { metric, demand: Demand::Optimal, ..Options::new() };
        options.heuristic = Some(crate::Heuristic::LinearConflict);
        assert_eq!(Solver::new().solve(&puzzle(&scramble, &goal), &options).unwrap().length, Some(distance));
    }
}

#[test]
fn large_boards_with_walls_are_solvable_or_not_as_ordered() {
    let mut random = Random::from_u64(6);
    for round in 0..60 {
        let goal = random.walled_puzzle([40, 100, 900][round % 3]).goal().clone();
        let set = TileSet::new(&goal);
        let exists =
            (0..60).any(|index| !Position::shuffled(&set, &mut Generator::new(0, index)).is_solvable());
        assert!(Position::can_be_unsolvable(&set) || !exists, "{goal}");
        let scramble =
            scrambles(&goal, ScrambleKind::Solvable, Metric::SingleTile).unwrap().next().unwrap().unwrap();
        assert!(puzzle(&scramble, &goal).is_solvable(), "{goal}");
    }
}

#[test]
fn impossible_orders_are_refused_at_once() {
    let refusal = |goal, kind, metric| scrambles(&goal, kind, metric).err().unwrap().to_string();
    assert!(refusal(last(3, 3), at(32), Metric::SingleTile).ends_with("the greatest distance is 31"));
    assert!(refusal(last(3, 3), at(25), Metric::MultiTile).ends_with("the greatest distance is 24"));
    assert!(refusal(last(4, 3), at(54), Metric::SingleTile).ends_with("the greatest distance is 53"));
    assert!(refusal(last(4, 4), at(usize::MAX), Metric::SingleTile).ends_with("the greatest distance is 80"));
    let snail = Goal::Snail.for_size(Size::new(5, 3).unwrap()).unwrap();
    assert!(refusal(snail, at(90), Metric::SingleTile).ends_with("at most 86"));
}
