//! Every bound and every pruning rule, against complete searches of small boards.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::ControlFlow::Continue;
use std::sync::Mutex;

use super::iteration::{Iteration, Pass};
use super::plain::Plain;
use super::survey::Survey;
use super::tables::heuristics_of;
use super::worker::HeuristicState;
use crate::heuristic::catalogue::Catalogue;
use crate::heuristic::lookups::{Lookups, MOST_SUMS};
use crate::heuristic::{Group, Method, Shelf, Spec, TableCache, TableSets};
use crate::store::TableStore;
use crate::testing::{METRICS, Random, neighbours, rectangle, shortest_solutions, unlimited};
use crate::{Board, Goal, Metric, Move, Puzzle, Size};

/// Calls `check` with the heuristics of each set, and with the heuristic that needs no tables.
fn with_every_table_set(
    cache: &TableCache,
    puzzle: &Puzzle,
    metric: Metric,
    check: impl Fn(&[Box<dyn HeuristicState + '_>]),
) {
    check(&[Box::new(Plain::new(puzzle.task(), metric))]);
    let sets = TableSets::default().for_task(puzzle.task(), metric);
    for set in sets.iter().filter(|set| cache.cost(&set.specs).bytes < 12_000_000) {
        let tables = &cache.fetch(&set.specs, unlimited(), &|_| {}).unwrap();
        check(&heuristics_of(Shelf { set, tables }, None, puzzle.task(), unlimited()).unwrap());
    }
}

fn count_solutions(
    heuristics: &[Box<dyn HeuristicState + '_>],
    puzzle: &Puzzle,
    length: usize,
    every_path: bool,
    threads: usize,
) -> usize {
    let count = Mutex::new(0);
    let mut budget = unlimited();
    budget.threads = threads;
    for heuristic in heuristics.iter().filter(|heuristic| heuristic.lower_bound() <= length) {
        let found = &|_: &[Move]| {
            *count.lock().unwrap() += 1;
            Continue(())
        };
        Iteration { task: puzzle.task(), pass: Pass::whole(&[], length), every_path, found }
            .run(&**heuristic, budget);
    }
    count.into_inner().unwrap()
}

#[test]
fn every_plan_finds_every_shortest_solution() {
    let (mut random, cache) = (Random::from_u64(7), TableCache::new(TableStore::none()));
    for round in 0..240 {
        let size = random.size_up_to(if round % 12 == 0 { 8 } else { 6 });
        let puzzle = random.solvable_puzzle(size);
        for metric in METRICS {
            let (length, solutions) = shortest_solutions(&puzzle, metric).unwrap();
            with_every_table_set(&cache, &puzzle, metric, |heuristics| {
                if length < 24 || heuristics[0].longest_path() < usize::MAX {
                    assert!(count_solutions(heuristics, &puzzle, length, false, 1) > 0, "{puzzle:?}");
                    // The empty solution has no ending, so each ending finds it.
                    let found = count_solutions(heuristics, &puzzle, length, true, 1);
                    assert!(
                        found == solutions || length == 0,
                        "{found} of {solutions} in {metric:?} {puzzle:?}"
                    );
                }
            });
        }
    }
}

fn distances_within(goal: &Board, metric: Metric, depth: usize) -> HashMap<Board, usize> {
    let (mut distances, mut queue) = (HashMap::from([(goal.clone(), 0)]), VecDeque::from([goal.clone()]));
    while let Some(board) = queue.pop_front().filter(|board| distances[board] < depth) {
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
    let (mut random, cache) = (Random::from_u64(8), TableCache::new(TableStore::none()));
    for (size, metric) in
        [(2, 2), (3, 2), (2, 4), (4, 2)].into_iter().flat_map(|size| METRICS.map(|metric| (size, metric)))
    {
        let size = Size::new(size.0, size.1).unwrap();
        let goal = random.board(size, size.cells());
        let sets = TableSets::default();
        for (board, distance) in distances_within(&goal, metric, usize::MAX) {
            let puzzle = Puzzle::new(board, &goal.clone().into()).unwrap();
            for set in sets.for_task(puzzle.task(), metric) {
                let tables = cache.fetch(&set.specs, unlimited(), &|_| {}).unwrap();
                let lower_bound =
                    heuristics_of(Shelf { set: &set, tables: &tables }, None, puzzle.task(), unlimited())
                        .unwrap()
                        .iter()
                        .map(|heuristic| heuristic.lower_bound())
                        .min()
                        .unwrap();
                assert!(
                    lower_bound == distance || (lower_bound < distance && metric == Metric::MultiTile),
                    "{puzzle:?}"
                );
            }
        }
    }
}

#[test]
fn all_plans_and_thread_counts_agree_on_larger_boards() {
    let (mut random, cache) = (Random::from_u64(9), TableCache::new(TableStore::none()));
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
            let plain: [Box<dyn HeuristicState>; 1] = [Box::new(Plain::new(puzzle.task(), metric))];
            let count = |length| count_solutions(&plain, &puzzle, length, true, 1);
            let length = (0..).find(|&length| count(length) > 0).unwrap();
            let solutions = count(length);
            with_every_table_set(&cache, &puzzle, metric, |heuristics| {
                assert_eq!(count_solutions(heuristics, &puzzle, length, true, 3), solutions, "{puzzle:?}");
                assert!(count_solutions(heuristics, &puzzle, length, false, 1) > 0, "{puzzle:?}");
            });
        }
    }
}

fn assert_fits_a_node_and_adds_each_tile_once(catalogue: &Catalogue, lookups: &Lookups) {
    let cells = catalogue.real.cells();
    let fits = matches!(
        (cells, lookups.slots.len(), lookups.lanes),
        (..=16, ..=8, 1) | (17.., ..=32, 1 | 4) | (17.., ..=16, 2)
    );
    assert!(fits && (1..=MOST_SUMS).contains(&lookups.sums.len()), "{:?}", catalogue.real);
    for sum in &lookups.sums {
        let patterns = || sum.iter().map(|&slot| lookups.slots[slot].0.tiles);
        assert_eq!(patterns().fold(1 << catalogue.blank_home, |all, tiles| all | tiles), (1 << cells) - 1);
        assert_eq!(patterns().map(u32::count_ones).sum::<u32>() as usize, cells - 1);
    }
    for tile in 0..cells {
        assert!(
            lookups.slots.iter().filter(|(slot, _)| slot.tiles >> tile & 1 == 1).count() <= catalogue.width
        );
    }
}

#[test]
fn every_catalogue_fits_a_node_and_has_each_tile_once_in_each_sum() {
    for size in (2..=14).flat_map(|width| (2..=28 / width).map(move |height| rectangle(width, height))) {
        for catalogue in (0..size.cells()).flat_map(|home| Catalogue::tiers(size, home)) {
            assert_fits_a_node_and_adds_each_tile_once(&catalogue, &Lookups::usual(&catalogue));
        }
    }
}

#[test]
fn the_collections_serve_every_home_of_the_blank_with_tables_that_can_be_named() {
    let (mut random, sets) = (Random::from_u64(13), TableSets::default());
    for size in [rectangle(5, 5), rectangle(5, 4), rectangle(4, 5)] {
        let goal = Board::new(*size, Goal::Last.for_size(*size).unwrap().cells().to_vec()).unwrap();
        for steps in 0..30 {
            let puzzle = random.walk_from(goal.clone(), steps);
            let collections = sets.collections(puzzle.task(), Metric::SingleTile);
            assert_eq!(collections.len(), 2);
            for set in &collections {
                let Method::Additive { groups, backward: Some(backward) } = &set.method else {
                    panic!("{puzzle:?}")
                };
                for Group { catalogue, .. } in [&groups[0], backward] {
                    assert_fits_a_node_and_adds_each_tile_once(catalogue, &Lookups::usual(catalogue));
                    assert!(steps > 3 || catalogue.specs().all(|spec| set.specs.contains(&spec)));
                }
                assert!(set.specs.iter().all(|spec| Spec::from_name(&spec.name()).as_ref() == Some(spec)));
            }
        }
    }
}

/// Patterns are read through every symmetry, and the search runs from either end.
#[test]
fn chosen_partitions_find_every_shortest_solution_in_both_directions() {
    let (mut random, cache) = (Random::from_u64(14), TableCache::new(TableStore::none()));
    let (mut backward_plans, mut turns) = (0, HashSet::new());
    for (width, height, tiles, lookups) in [(5, 4, 5, 4), (4, 5, 5, 8), (3, 6, 5, 2), (5, 5, 3, 8)] {
        let size = rectangle(width, height);
        let sets = TableSets::with_collection(size, tiles, lookups);
        for _ in 0..8 {
            let goal = random.board(*size, size.cells());
            let puzzle = random.walk_from(goal, 40);
            let plain: [Box<dyn HeuristicState>; 1] =
                [Box::new(Plain::new(puzzle.task(), Metric::SingleTile))];
            let count = |length| count_solutions(&plain, &puzzle, length, true, 1);
            let length = (0..).find(|&length| count(length) > 0).unwrap();
            for set in &sets.collections(puzzle.task(), Metric::SingleTile) {
                let shelf = Shelf { set, tables: &cache.fetch(&set.specs, unlimited(), &|_| {}).unwrap() };
                for is_backward in [Some(false), Some(true)] {
                    let survey = Survey { prefix: &[], threshold: length, forecast: 1_000_000, is_backward };
                    let Some(plan) = survey.plan(shelf, None, unlimited()) else { continue };
                    backward_plans += usize::from(plan.is_backward);
                    turns.extend(plan.lookups.slots.iter().map(|(slot, _)| slot.turn.number()));
                    let heuristics = heuristics_of(shelf, Some(&plan), puzzle.task(), unlimited()).unwrap();
                    assert_eq!(
                        count_solutions(&heuristics, &puzzle, length, true, 2),
                        count(length),
                        "{puzzle:?}"
                    );
                    assert!(count_solutions(&heuristics, &puzzle, length, false, 1) > 0, "{puzzle:?}");
                }
            }
        }
    }
    assert!(backward_plans > 24 && turns.len() == 8, "{backward_plans} {turns:?}");
}

#[test]
fn threads_share_a_long_pass_without_losing_or_doubling_a_path() {
    let (mut random, cache) = (Random::from_u64(10), TableCache::new(TableStore::none()));
    for (metric, length) in [(Metric::SingleTile, 36), (Metric::MultiTile, 24)] {
        let goal = random.board(Size::new(3, 3).unwrap(), 9);
        let puzzle = random.walk_from(goal, 8);
        let counts = Mutex::new(Vec::new());
        with_every_table_set(&cache, &puzzle, metric, |heuristics| {
            counts
                .lock()
                .unwrap()
                .extend([1, 4].map(|threads| count_solutions(heuristics, &puzzle, length, true, threads)));
        });
        let counts = counts.into_inner().unwrap();
        assert!(counts[0] > 100 && counts.iter().all(|&count| count == counts[0]), "{counts:?}");
    }
}

/// Real proofs add several tables, which no board small enough to list whole does. So these are searched to a depth.
#[test]
fn sums_of_several_pattern_databases_agree_with_breadth_first_search() {
    let (mut random, cache, sets) =
        (Random::from_u64(11), TableCache::new(TableStore::none()), TableSets::default());
    for (width, height, depth) in [(2, 5, 26), (4, 3, 19), (4, 4, 16), (5, 5, 13)] {
        let size = Size::new(width, height).unwrap();
        // A reflected lookup needs the blank's home on the diagonal; elsewhere the partition is turned.
        for goal in [Goal::Last.for_size(size).unwrap(), random.board(size, size.cells()).into()] {
            let goal = Board::new(size, goal.cells().to_vec()).unwrap();
            let mut boards = Vec::from_iter(distances_within(&goal, Metric::SingleTile, depth));
            boards.sort_by(|first, second| (first.1, first.0.cells()).cmp(&(second.1, second.0.cells())));
            let (mut exact, mut below) = (0, 0);
            for (count, (board, distance)) in boards.iter().step_by(boards.len() / 1500).enumerate() {
                let puzzle = Puzzle::new(board.clone(), &goal.clone().into()).unwrap();
                let set = &sets.for_task(puzzle.task(), Metric::SingleTile)[0];
                let Method::Additive { groups, .. } = &set.method else { panic!("{size}") };
                assert!(groups[0].catalogue.partitions[0].len() > 1);
                let tables = cache.fetch(&set.specs, unlimited(), &|_| {}).unwrap();
                let heuristics =
                    heuristics_of(Shelf { set, tables: &tables }, None, puzzle.task(), unlimited()).unwrap();
                let bound = heuristics[0].lower_bound();
                assert!(bound <= *distance, "{puzzle:?}");
                *(if bound == *distance { &mut exact } else { &mut below }) += 1;
                if count % 10 == 0 {
                    let solves =
                        |&length: &usize| count_solutions(&heuristics, &puzzle, length, false, 1) > 0;
                    assert_eq!((bound..=*distance).find(solves), Some(*distance), "{puzzle:?}");
                }
            }
            assert!(exact > 0 && below > 0, "{size}: {exact} exact, {below} below");
        }
    }
}

/// No other engine takes part, so a subtree that was lost with its solution would show as a longer answer.
#[cfg(feature = "journal")]
#[test]
fn a_proof_in_many_short_stints_loses_no_subtree() {
    use super::{Engine, IdaStar, Resources};
    use crate::search::{Frontier, Incumbent};

    let (mut random, resources) = (Random::from_u64(12), Resources::new(TableStore::none()));
    let mut stints_within_an_iteration = 0;
    for round in 0..24 {
        let metric = METRICS[round % 2];
        let (width, height, steps) =
            [[(4, 4, 70), (5, 4, 60), (6, 5, 44)], [(4, 4, 40), (5, 3, 36), (5, 4, 20)]][round % 2]
                [round % 3];
        let size = Size::new(width, height).unwrap();
        let goal = random.board(size, size.cells());
        let puzzle = random.walk_from(goal, steps);
        let whole = Incumbent::new(puzzle.task(), metric, &|_| {});
        let mut search = IdaStar::if_supported(&whole, (&resources, false, false)).unwrap();
        let mut budget = unlimited();
        (budget.memory, budget.threads) = (10_000_000, 1 + round % 5 / 4);
        while !whole.is_settled() {
            search.search(budget);
        }
        let stint = (budget.nodes() / 20).max(8000);
        let (mut frontier, mut bound) = (Frontier::default(), 0);
        let length = (0..5000).find_map(|_| {
            let incumbent = Incumbent::new(puzzle.task(), metric, &|_| {});
            incumbent.raise(bound, 0);
            let mut search = IdaStar::if_supported(&incumbent, (&resources, false, false)).unwrap();
            search.keep(frontier.clone(), &|_| {});
            let budget = budget.at_most_nodes(stint);
            while !incumbent.is_settled() && !budget.is_spent() {
                search.search(budget);
            }
            (frontier, bound) = (search.frontier, incumbent.lower_bound());
            stints_within_an_iteration += usize::from(frontier.subtrees.len() > 1);
            incumbent.length()
        });
        assert_eq!(length, whole.length(), "{metric:?} {puzzle:?}");
    }
    assert!(stints_within_an_iteration > 30, "{stints_within_an_iteration}");
}

/// The stints pass through a checkpoint's file, and the last iterations are surveyed.
#[cfg(feature = "journal")]
#[test]
fn a_surveyed_proof_goes_on_in_its_direction_and_its_branches_agree() {
    use super::{Engine, IdaStar, Resources, branches};
    use crate::search::Incumbent;

    let (mut random, folder, size) = (Random::from_u64(15), tempfile::tempdir().unwrap(), rectangle(5, 4));
    let (fixed, mut collected) = (Resources::new(TableStore::none()), Resources::new(TableStore::none()));
    collected.sets = TableSets::with_collection(size, 5, 4);
    let checkpoint = crate::Checkpoint::new(folder.path().join("proof"));
    let mut stints_amid = [0; 2];
    for _ in 0..8 {
        let goal = random.board(*size, size.cells());
        let puzzle = random.walk_from(goal, 100);
        let begin = || Incumbent::new(puzzle.task(), Metric::SingleTile, &|_| {});
        let (whole, mut budget) = (begin(), unlimited());
        budget.memory = 20_000_000;
        collected.spend(&whole, 1 << 30);
        let mut search = IdaStar::if_supported(&whole, (&fixed, false, false)).unwrap();
        while !whole.is_settled() {
            search.search(budget);
        }
        let length = (0..5000).find_map(|_| {
            let incumbent = begin();
            let mut search = IdaStar::if_supported(&incumbent, (&collected, false, false)).unwrap();
            search.keep(checkpoint.resume(&incumbent).unwrap().unwrap_or_default(), &|_| {});
            let budget = budget.at_most_nodes(200_000);
            while !incumbent.is_settled() && !budget.is_spent() {
                search.search(budget);
            }
            checkpoint.save(&incumbent, &search.frontier);
            stints_amid[usize::from(search.frontier.is_backward)] +=
                usize::from(search.frontier.subtrees.len() > 1);
            incumbent.length()
        });
        assert_eq!(length, whole.length(), "{puzzle:?}");
        let in_branch = |prefix: &Vec<Move>| {
            let incumbent = begin();
            let mut search = IdaStar::if_supported(&incumbent, (&collected, false, false)).unwrap();
            assert!(search.search_branch(prefix, length.unwrap(), budget));
            incumbent.length()
        };
        assert_eq!(branches(puzzle.task(), Metric::SingleTile, 2).iter().find_map(in_branch), length);
    }
    assert!(stints_amid.iter().all(|&stints| stints > 3), "{stints_amid:?}");
}

#[test]
fn a_board_without_tables_is_proved_from_either_end() {
    let mut random = Random::from_u64(21);
    let goal = Board::from_numbers(*rectangle(6, 6), &Vec::from_iter((1..36).chain([0]))).unwrap();
    for round in 0..20 {
        let (puzzle, mut options) = (random.walk_from(goal.clone(), 6 + round % 7), crate::Options::new());
        (options.metric, options.demand) = (METRICS[round % 2], crate::Demand::All);
        let outcome = crate::Solver::new().solve(&puzzle, &options).unwrap();
        (options.algorithm, options.demand) = (Some(crate::Algorithm::IdaStar), crate::Demand::Optimal);
        assert_eq!(
            outcome.length,
            crate::Solver::new().solve(&puzzle, &options).unwrap().length,
            "{puzzle:?}"
        );
        assert!(outcome.solutions.unwrap().iter().all(|moves| puzzle.task().is_solved_by(moves)));
    }
}
