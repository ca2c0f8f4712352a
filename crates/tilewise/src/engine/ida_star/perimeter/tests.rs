//! Every size of pattern and of perimeter, against complete searches.

use super::*;
use crate::store::TableStore;
use crate::testing::{METRICS, Random, shortest_solutions, unlimited};
use crate::{Move, Puzzle};

/// The solutions of `length` that are found with patterns of `size`, and a perimeter `beyond` their bound.
fn count(
    puzzle: &Puzzle,
    metric: Metric,
    [size, beyond, length]: [usize; 3],
    every_path: bool,
    cache: &TableCache,
) -> usize {
    let (incumbent, mut budget) = (Incumbent::new(puzzle.task(), metric, &|_| {}), unlimited());
    budget.threads = 1 + length % 2;
    let mut both_ends = BothEnds::if_supported(&incumbent, cache).unwrap();
    both_ends.fetch_pruning(1_000_000, budget);
    both_ends.sizes = size..size + 1;
    assert!(both_ends.build_patterns(OwnPatterns::cost(puzzle.task(), size)[1], budget));
    let distance = both_ends.patterns.as_ref().unwrap().0.distance;
    assert!(distance <= length && both_ends.fill(distance + beyond, 100_000, length, budget), "{puzzle:?}");
    both_ends.is_in_use = true;
    let count = Mutex::new(0);
    let found = &|_: &[Move]| {
        *count.lock().unwrap() += 1;
        Continue(())
    };
    let iteration = Iteration { task: puzzle.task(), pass: Pass::whole(&[], length), every_path, found };
    assert!(iteration.run(&*both_ends.heuristic().unwrap(), budget));
    count.into_inner().unwrap()
}

fn check(rounds: usize, cells: usize) {
    let (mut random, cache, mut deep) = (Random::from_u64(1), TableCache::new(TableStore::none()), 0);
    for round in 0..rounds {
        let (puzzle, metric) = (random.solvable_walled_puzzle(12), METRICS[usize::from(round % 4 == 0)]);
        let Some(puzzle) =
            puzzle.trimmed().filter(|puzzle| (4..=cells).contains(&puzzle.task().shape.open_cells()))
        else {
            continue;
        };
        if puzzle.task().goal.contains(&ANY) {
            continue;
        }
        let (length, solutions) = shortest_solutions(&puzzle, metric).unwrap();
        if length > longest_path(metric) {
            continue;
        }
        let size = if metric == Metric::SingleTile { 3 + random.below(4) } else { 0 };
        let plan = [size, length / 2 + random.below(length / 2 + 1), length];
        assert_eq!(count(&puzzle, metric, plan, true, &cache), solutions, "{metric:?} {plan:?} {puzzle:?}");
        assert!((1..=solutions).contains(&count(&puzzle, metric, plan, false, &cache)), "{puzzle:?}");
        deep += usize::from(length > 12);
    }
    assert!(deep > rounds / 40, "{deep}");
}

#[test]
fn every_shortest_solution_passes_the_perimeter() {
    check(600, 9);
}

#[test]
#[ignore = "long"]
fn every_shortest_solution_passes_the_perimeter_on_larger_boards() {
    check(1500, 10);
}

/// With more patterns than a bank holds, no complete search is possible: the plain IDA* is the judge.
#[test]
fn on_large_boards_it_finds_as_many_solutions_as_the_search_without_tables() {
    let (mut random, cache) = (Random::from_u64(2), TableCache::new(TableStore::none()));
    for round in 0..24 {
        let shape = random.shape(Size::new(6, 6 + round % 3).unwrap(), [0, 12, 25][round / 3 % 3]);
        let goal = random.board_on(&shape, if round % 4 == 0 { 28 } else { 48 });
        let puzzle = random.walk_from(goal, if round % 4 == 0 { 14 } else { 28 });
        let (puzzle, metric) = (puzzle.trimmed().unwrap_or(puzzle), Metric::SingleTile);
        let plain = |length: usize| {
            let count = Mutex::new(0);
            let found = &|_: &[Move]| {
                *count.lock().unwrap() += 1;
                Continue(())
            };
            Iteration { task: puzzle.task(), pass: Pass::whole(&[], length), every_path: true, found }
                .run(&crate::engine::ida_star::plain::Plain::new(puzzle.task(), metric), unlimited());
            Some((length, count.into_inner().unwrap())).filter(|&(_, count)| count > 0)
        };
        let (length, solutions) = (0..).find_map(plain).unwrap();
        let plan = [3 + usize::from(round % 6 == 0), 2 * random.below(4), length];
        assert_eq!(count(&puzzle, metric, plan, true, &cache), solutions, "{plan:?} {puzzle:?}");
    }
}
