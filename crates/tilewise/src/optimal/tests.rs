//! Every bound and every pruning rule, against complete searches of small boards.

use std::collections::{HashMap, VecDeque};
use std::ops::ControlFlow::Continue;
use std::sync::Mutex;

use super::plain::PlainSpace;
use super::sharing::Pass;
use super::views::Catalogue;
use super::{Plans, Space};
use crate::tables::Library;
use crate::testing::{METRICS, Random, neighbours, shortest_solutions, unlimited};
use crate::{Board, Metric, Puzzle, Size, TableStore};

/// Calls `check` with the spaces of each plan, and with the space that needs no tables.
fn with_every_plan(
    library: &Library,
    puzzle: &Puzzle,
    metric: Metric,
    check: impl Fn(&[Box<dyn Space + '_>]),
) {
    check(&[Box::new(PlainSpace::new(puzzle.task(), metric))]);
    let plans = Plans::default().for_task(puzzle.task(), metric);
    for plan in plans.iter().filter(|plan| library.cost(&plan.specs).bytes < 12_000_000) {
        check(
            &plan
                .spaces(
                    puzzle.task(),
                    &library.fetch(&plan.specs, unlimited(), &|_| {}).unwrap(),
                    unlimited(),
                )
                .unwrap(),
        );
    }
}

fn count_solutions(
    spaces: &[Box<dyn Space + '_>],
    puzzle: &Puzzle,
    length: usize,
    every_path: bool,
    threads: usize,
) -> usize {
    let count = Mutex::new(0);
    let mut budget = unlimited();
    budget.threads = threads;
    for space in spaces.iter().filter(|space| space.floor() <= length) {
        Pass { space: &**space, task: puzzle.task(), prefix: &[], length, every_path }.run(budget, &|_| {
            *count.lock().unwrap() += 1;
            Continue(())
        });
    }
    count.into_inner().unwrap()
}

#[test]
fn every_plan_finds_every_shortest_solution() {
    let (mut random, library) = (Random::new(7), Library::new(TableStore::none()));
    for round in 0..240 {
        let size = random.size_up_to(if round % 12 == 0 { 8 } else { 6 });
        let puzzle = random.solvable_puzzle(size);
        for metric in METRICS {
            let (length, solutions) = shortest_solutions(&puzzle, metric).unwrap();
            with_every_plan(&library, &puzzle, metric, |spaces| {
                if length < 24 || spaces[0].reach() < usize::MAX {
                    assert!(count_solutions(spaces, &puzzle, length, false, 1) > 0, "{puzzle:?}");
                    // The empty solution has no ending, so each ending finds it.
                    let found = count_solutions(spaces, &puzzle, length, true, 1);
                    assert!(
                        found == solutions || length == 0,
                        "{found} of {solutions} in {metric:?} {puzzle:?}"
                    );
                }
            });
        }
    }
}

fn all_distances(goal: &Board, metric: Metric) -> HashMap<Board, usize> {
    let (mut distances, mut queue) = (HashMap::from([(goal.clone(), 0)]), VecDeque::from([goal.clone()]));
    while let Some(board) = queue.pop_front() {
        let next_distance = distances[&board] + 1;
        for next in neighbours(&board, metric) {
            distances.entry(next).or_insert_with_key(|next| {
                queue.push_back(next.clone());
                next_distance
            });
        }
    }
    distances
}

#[test]
fn no_table_overestimates_on_any_board_and_whole_ones_are_exact() {
    let (mut random, library) = (Random::new(8), Library::new(TableStore::none()));
    for (size, metric) in
        [(2, 2), (3, 2), (2, 4), (4, 2)].into_iter().flat_map(|size| METRICS.map(|metric| (size, metric)))
    {
        let size = Size::new(size.0, size.1).unwrap();
        let goal = random.board(size, size.cells());
        let plans = Plans::default();
        for (board, distance) in all_distances(&goal, metric) {
            let puzzle = Puzzle::new(board, &goal.clone().into()).unwrap();
            for plan in plans.for_task(puzzle.task(), metric) {
                let tables = library.fetch(&plan.specs, unlimited(), &|_| {}).unwrap();
                let floor = plan
                    .spaces(puzzle.task(), &tables, unlimited())
                    .unwrap()
                    .iter()
                    .map(|space| space.floor())
                    .min()
                    .unwrap();
                assert!(floor == distance || (floor < distance && metric == Metric::MultiTile), "{puzzle:?}");
            }
        }
    }
}

#[test]
fn all_plans_and_thread_counts_agree_on_larger_boards() {
    let (mut random, library) = (Random::new(9), Library::new(TableStore::none()));
    for (width, height) in
        [(3, 3), (5, 2), (3, 4), (4, 4), (5, 3), (2, 8), (4, 5), (5, 5), (7, 4), (3, 9), (14, 2)]
    {
        let size = Size::new(width, height).unwrap();
        for (metric, steps, kinds) in [
            (Metric::SingleTile, 30, size.cells()),
            (Metric::SingleTile, 18, 4),
            (Metric::MultiTile, 14, size.cells()),
        ] {
            let goal = random.board(size, kinds);
            let puzzle = random.walk_from(goal, steps);
            let plain: [Box<dyn Space>; 1] = [Box::new(PlainSpace::new(puzzle.task(), metric))];
            let count = |length| count_solutions(&plain, &puzzle, length, true, 1);
            let length = (0..).find(|&length| count(length) > 0).unwrap();
            let solutions = count(length);
            with_every_plan(&library, &puzzle, metric, |spaces| {
                assert_eq!(count_solutions(spaces, &puzzle, length, true, 3), solutions, "{puzzle:?}");
                assert!(count_solutions(spaces, &puzzle, length, false, 1) > 0, "{puzzle:?}");
            });
        }
    }
}

#[test]
fn every_catalogue_fits_a_node_and_has_each_tile_once_in_each_view() {
    for size in
        (2..=14).flat_map(|width| (2..=28 / width).map(move |height| Size::new(width, height).unwrap()))
    {
        for catalogue in (0..size.cells()).flat_map(|home| Catalogue::tiers(size, home)) {
            let (slots, views) = (catalogue.slots.len(), catalogue.views.len());
            assert!(if slots <= 16 { views <= 4 } else { slots <= 32 && views <= 8 }, "{size}");
            assert!(size.cells() > 16 || (slots <= 8 && views <= 2), "{size}");
            for view in 0..views {
                let patterns =
                    || catalogue.slots.iter().filter(|slot| slot.view == view).map(|slot| slot.homes);
                assert_eq!(
                    patterns().fold(0, |all, homes| all | homes).count_ones() as usize,
                    size.cells() - 1
                );
                assert_eq!(patterns().map(u32::count_ones).sum::<u32>() as usize, size.cells() - 1);
            }
        }
    }
}

#[test]
fn threads_share_a_long_pass_without_losing_or_doubling_a_path() {
    let (mut random, library) = (Random::new(10), Library::new(TableStore::none()));
    for (metric, length) in [(Metric::SingleTile, 36), (Metric::MultiTile, 24)] {
        let goal = random.board(Size::new(3, 3).unwrap(), 9);
        let puzzle = random.walk_from(goal, 8);
        let counts = Mutex::new(Vec::new());
        with_every_plan(&library, &puzzle, metric, |spaces| {
            counts
                .lock()
                .unwrap()
                .extend([1, 4].map(|threads| count_solutions(spaces, &puzzle, length, true, threads)));
        });
        let counts = counts.into_inner().unwrap();
        assert!(counts[0] > 100 && counts.iter().all(|&count| count == counts[0]), "{counts:?}");
    }
}
