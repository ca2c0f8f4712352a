use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Entrant, Solver};
use crate::engine::textbook::Algorithm;
use crate::search::Incumbent;
use crate::store::{TableStore, file};
use crate::testing::{METRICS, Random, numbered, shortest_solutions};
use crate::{
    Cancel, Clock, Demand, Goal, Heuristic, Metric, Move, Options, Outcome, Progress, Puzzle, Replay, Size,
    SolveError, Status,
};

fn options(metric: Metric, demand: Demand) -> Options {
    Options { metric, demand, ..Options::new() }
}

/// A limit of nodes has a 3x3 board searched, not looked up.
fn searching() -> Options {
    Options { nodes: Some(u64::MAX), ..Options::new() }
}

#[test]
fn small_puzzles_of_every_kind_match_a_complete_search() {
    let (mut random, solver) = (Random::from_u64(11), Solver::new());
    for round in 0..400 {
        let size = random.size_up_to(if round % 40 == 0 { 8 } else { 6 });
        let puzzle = random.any_puzzle(size);
        for metric in METRICS {
            let outcome = solver.solve(&puzzle, &options(metric, Demand::All)).unwrap();
            let found = outcome.length.zip(outcome.solutions.as_ref().map(Vec::len));
            assert_eq!(found, shortest_solutions(&puzzle, metric), "{metric:?} {puzzle:?}");
            assert_eq!(outcome.status, if found.is_some() { Status::Optimal } else { Status::Unsolvable });
            assert!(outcome.solutions.iter().flatten().all(|moves| puzzle.replay(moves) == Replay::Solves));
        }
    }
}

#[test]
fn all_shortest_solutions_are_listed_up_to_the_limit() {
    let (solver, puzzle) =
        (Solver::new(), numbered(4, &[15, 14, 1, 6, 9, 11, 4, 12, 0, 10, 7, 3, 13, 8, 5, 2]));
    for (max_solutions, expected) in [(10, (2, true)), (2, (2, true)), (1, (1, false))] {
        let outcome = solver
            .solve(&puzzle, &Options { max_solutions, ..options(Metric::SingleTile, Demand::All) })
            .unwrap();
        assert_eq!(outcome.length, Some(52));
        assert_eq!((outcome.solutions.unwrap().len(), outcome.complete.unwrap()), expected);
    }
}

#[test]
fn a_large_board_near_its_goal_is_settled_in_few_nodes() {
    let mut random = Random::from_u64(12);
    for side in [6, 10, 40] {
        let goal = random.board(Size::new(side, side).unwrap(), side * side);
        let outcome = Solver::new()
            .solve(&random.walk_from(goal, 16), &Options { nodes: Some(1_000_000), ..Options::new() })
            .unwrap();
        assert_eq!(outcome.status, Status::Optimal);
        assert!(outcome.length.unwrap() <= 16 && outcome.nodes < 30_000, "{outcome:?}");
    }
}

#[test]
fn a_node_limit_holds_and_gives_the_same_answer_each_time() {
    let mut random = Random::from_u64(13);
    for (side, nodes) in [(4, 0), (4, 3000), (5, 20_000), (7, 20_000)] {
        let puzzle = random.distinct_puzzle(Size::new(side, side).unwrap());
        let limits = Options { nodes: Some(nodes), threads: Some(1), ..Options::new() };
        let [first, second] = [(); 2].map(|()| Solver::new().solve(&puzzle, &limits).unwrap());
        assert_eq!((first.status, &first.moves, first.nodes), (Status::Solved, &second.moves, second.nodes));
        assert!(first.nodes <= nodes + 1000 && first.lower_bound < first.length, "{first:?}");
    }
}

#[test]
fn a_cancelled_proof_returns_what_it_knows() {
    let puzzle = Random::from_u64(14).distinct_puzzle(Size::new(6, 6).unwrap());
    let cancel = Cancel::new();
    let limits = Options { cancel: Some(cancel.clone()), ..options(Metric::SingleTile, Demand::Optimal) };
    let stop_soon = |progress: Progress| {
        if matches!(progress, Progress::LowerBound { nodes: 1.., .. }) {
            cancel.cancel();
        }
    };
    let outcome = Solver::new().solve_watching(&puzzle, &limits, stop_soon).unwrap();
    assert_eq!(outcome.status, Status::Solved);
    assert_eq!(puzzle.replay(&outcome.moves.unwrap()), Replay::Solves);
}

#[test]
fn branches_between_them_hold_a_shortest_solution_and_nothing_shorter() {
    let mut random = Random::from_u64(15);
    for round in 0..60 {
        let size = random.size_up_to(9);
        let (puzzle, metric) = (random.solvable_puzzle(size), METRICS[round % 2]);
        let solver = Solver::new();
        let length = Solver::new().solve(&puzzle, &options(metric, Demand::Optimal)).unwrap().length.unwrap();
        let solved_within = |max_length| {
            solver.branches(&puzzle, metric, 20).iter().any(|prefix| {
                let branch = solver
                    .search_branch(&puzzle, prefix, max_length, &options(metric, Demand::Best))
                    .unwrap();
                assert!(branch.complete);
                branch
                    .moves
                    .is_some_and(|moves| moves.starts_with(prefix) && metric.length(&moves) <= max_length)
            })
        };
        assert!(
            solved_within(length) && (length == 0 || !solved_within(length - 1)),
            "{metric:?} {puzzle:?}"
        );
    }
}

#[test]
fn a_damaged_table_is_named_and_changes_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    let store = TableStore::in_folder(folder.path());
    let puzzle = Puzzle::new("8672543.1".parse().unwrap(), &Goal::Last).unwrap();
    Solver::with_store(store.clone()).build_tables(&puzzle, &Options::new(), |_| {}).unwrap();
    let table = store.list().unwrap().into_iter().find(|table| table.name.contains("pattern")).unwrap();
    let mut bytes = std::fs::read(&table.path).unwrap();
    bytes[600..].iter_mut().for_each(|byte| *byte = !*byte);
    std::fs::write(&table.path, bytes).unwrap();
    let damaged =
        || store.list().unwrap().into_iter().filter(|table| table.clone().verified().fault.is_some()).count();
    assert_eq!(damaged(), 1);

    let (solver, notices) = (Solver::with_store(store.clone()), Mutex::new(Vec::new()));
    let listen = |progress: Progress| {
        if let Progress::Notice(notice) = progress {
            notices.lock().unwrap().push(notice.to_owned());
        }
    };
    for _ in 0..100 {
        assert_eq!(solver.solve_watching(&puzzle, &searching(), listen).unwrap().length, Some(31));
    }
    let notices = notices.into_inner().unwrap();
    assert!(notices.len() == 1 && notices[0].contains(&table.name), "{notices:?}");
    assert_eq!(damaged(), 0);
}

#[test]
fn solving_works_where_no_table_can_be_stored() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let solver = Solver::with_store(TableStore::in_folder(file.path().join("below a file")));
    let puzzle = Puzzle::new("8672543.1".parse().unwrap(), &Goal::Last).unwrap();
    assert!(solver.build_tables(&puzzle, &Options::new(), |_| {}).is_err());
    for _ in 0..100 {
        assert_eq!(solver.solve(&puzzle, &searching()).unwrap().length, Some(31));
    }
}

/// Milliseconds, one more at each reading.
struct Ticks(Arc<AtomicU64>);

impl Clock for Ticks {
    fn now(&self) -> Duration {
        Duration::from_millis(self.0.fetch_add(1, Relaxed))
    }
}

#[test]
fn a_slow_first_solution_keeps_as_much_time_back_at_the_end() {
    let ticks = Arc::new(AtomicU64::new(0));
    let solver = Solver::new().with_clock(Ticks(ticks.clone()));
    let puzzle = Random::from_u64(5).distinct_puzzle(Size::new(12, 12).unwrap());
    let options = Options { time: Some(Duration::from_secs(3)), threads: Some(1), ..Options::new() };
    let take_the_first_second = |_: Progress<'_>| _ = ticks.fetch_max(1000, Relaxed);
    let outcome = solver.solve_watching(&puzzle, &options, take_the_first_second).unwrap();
    assert!((1900..2100).contains(&outcome.elapsed.as_millis()), "{:?}", outcome.elapsed);
}

#[test]
fn among_walls_every_engine_matches_a_complete_search() {
    let (mut random, solver, mut solved) = (Random::from_u64(16), Solver::new(), 0);
    for round in 0..300 {
        let (puzzle, metric) = (random.walled_puzzle([6, 9, 10][round % 3]), METRICS[round % 2]);
        if puzzle.task().shape.open_cells() > 8 {
            continue;
        }
        let shortest = shortest_solutions(&puzzle, metric);
        let outcome = solver.solve(&puzzle, &options(metric, Demand::All)).unwrap();
        assert_eq!(
            outcome.length.zip(outcome.solutions.as_ref().map(Vec::len)),
            shortest,
            "{metric:?} {puzzle:?}"
        );
        let Some((length, _)) = shortest else { continue };
        let informed = Heuristic::ALL.iter().map(|&heuristic| (Algorithm::AStar, Some(heuristic)));
        for (algorithm, heuristic) in
            informed.chain([(Algorithm::BreadthFirst, None), (Algorithm::Bidirectional, None)])
        {
            let options =
                Options { algorithm: Some(algorithm), heuristic, ..options(metric, Demand::Optimal) };
            assert_eq!(
                solver.solve(&puzzle, &options).unwrap().length,
                Some(length),
                "{options:?} {puzzle:?}"
            );
        }
        let bound = |&heuristic: &Heuristic| {
            solver.bound(&puzzle, heuristic, &options(metric, Demand::Best)).unwrap()
        };
        assert!(Heuristic::ALL.iter().map(bound).all(|bound| bound <= length), "{puzzle:?}");
        solved += 1;
    }
    assert!(solved > 80, "{solved}");
}

#[test]
fn deep_boards_with_walls_are_proved_as_long_as_a_textbook_search_finds_them() {
    let (mut random, solver, mut longest) = (Random::from_u64(17), Solver::new(), 0);
    for round in 0..16 {
        let shape = random.shape(Size::new(4, 3 + round % 2).unwrap(), 15 + 10 * (round % 2));
        let (goal, metric) = (random.board_on(&shape, [16, 5][round / 8]), METRICS[round / 2 % 2]);
        let puzzle = random.walk_from(goal, 60);
        let judge = Options { algorithm: Some(Algorithm::Bidirectional), ..options(metric, Demand::Optimal) };
        let length = solver.solve(&puzzle, &judge).unwrap().length.unwrap();
        assert_eq!(
            solver.solve(&puzzle, &options(metric, Demand::Optimal)).unwrap().length,
            Some(length),
            "{puzzle:?}"
        );
        let solved_within = |max_length| {
            let search = |prefix: &Vec<Move>| {
                solver.search_branch(&puzzle, prefix, max_length, &options(metric, Demand::Best))
            };
            solver.branches(&puzzle, metric, 4).iter().any(|prefix| search(prefix).unwrap().moves.is_some())
        };
        assert!(
            solved_within(length) && (length == 0 || !solved_within(length - 1)),
            "{metric:?} {puzzle:?}"
        );
        longest = longest.max(length);
    }
    assert!(longest > 25, "{longest}");
}

#[test]
fn one_deadline_answers_every_puzzle_and_gives_the_hard_one_most() {
    let ticks = Arc::new(AtomicU64::new(0));
    let (mut random, solver) = (Random::from_u64(18), Solver::new().with_clock(Ticks(ticks.clone())));
    let mut puzzles = Vec::from_iter((0..9).map(|_| random.any_puzzle(Size::new(3, 2).unwrap())));
    puzzles.insert(0, random.distinct_puzzle(Size::new(9, 9).unwrap()));
    for total in [0, 3000] {
        let entrants = Vec::from_iter(puzzles.iter().map(|puzzle| Entrant::new(puzzle, None)));
        let (options, before) = (Options { threads: Some(1), ..Options::new() }, ticks.load(Relaxed));
        solver.solve_together(&entrants, &options, Duration::from_millis(total), &0.into(), &|_| {});
        assert!(ticks.load(Relaxed) - before < total + 500);
        let outcomes = Vec::from_iter(entrants.iter().map(|entrant| entrant.answer().unwrap().unwrap()));
        for (puzzle, outcome) in puzzles.iter().zip(&outcomes) {
            assert_eq!(
                outcome.moves.as_ref().map(|moves| puzzle.replay(moves)),
                puzzle.is_solvable().then_some(Replay::Solves)
            );
        }
        assert!(outcomes[0].elapsed.as_millis() as u64 >= total * 3 / 4);
        assert!(total == 0 || outcomes[1..].iter().all(|outcome| outcome.status != Status::Solved));
    }
}

#[test]
fn a_bound_above_a_solution_is_an_error_whichever_comes_first() {
    let puzzle = numbered(2, &[1, 2, 0, 3]);
    for bound_first in [true, false] {
        let incumbent = Incumbent::new(puzzle.task(), Metric::SingleTile, &|_| {});
        incumbent.raise(if bound_first { 3 } else { 0 }, 0);
        incumbent.offer(vec![Move::Right]);
        incumbent.raise(3, 0);
        assert!(incumbent.is_settled());
        assert_eq!(Outcome::of(&incumbent).unwrap_err(), SolveError::FalseBound { bound: 3, length: 1 });
    }
}

/// The cut falls at every depth from one move to four, and so within reach of every kind of run.
#[test]
fn each_multi_tile_solution_lies_in_exactly_one_branch_which_finds_its_length() {
    let (mut random, solver, metric) = (Random::from_u64(17), Solver::new(), Metric::MultiTile);
    let mut long_runs_at_the_cut = 0;
    for round in 0..48 {
        let size = Size::new([3, 4, 5][round % 3], [3, 3, 4][round % 3]).unwrap();
        let goal = random.board(size, size.cells());
        let puzzle = random.walk_from(goal, 12);
        let all = solver.solve(&puzzle, &options(metric, Demand::All)).unwrap();
        let branches = solver.branches(&puzzle, metric, [2, 6, 20, 60][round / 3 % 4]);
        for moves in all.solutions.unwrap() {
            let holds = |prefix: &&Vec<Move>| {
                metric.split(prefix).eq(metric.split(&moves).take(metric.length(prefix)))
            };
            let [prefix] = branches.iter().filter(holds).collect::<Vec<_>>()[..] else {
                panic!("{moves:?} {puzzle:?}")
            };
            let branch =
                solver.search_branch(&puzzle, prefix, all.length.unwrap(), &options(metric, Demand::Best));
            assert_eq!(branch.unwrap().moves.map(|moves| metric.length(&moves)), all.length, "{puzzle:?}");
            long_runs_at_the_cut += usize::from(metric.split(prefix).last().is_some_and(|run| run.len() > 1));
        }
    }
    assert!(long_runs_at_the_cut > 5, "{long_runs_at_the_cut}");
}

#[test]
fn one_flipped_bit_under_a_valid_checksum_is_found_in_every_kind_of_table() {
    let folder = tempfile::tempdir().unwrap();
    let (store, mut random) = (TableStore::in_folder(folder.path()), Random::from_u64(18));
    let build = || {
        for (width, height, metric) in
            [(4, 4, Metric::SingleTile), (5, 5, Metric::SingleTile), (4, 4, Metric::MultiTile)]
        {
            let puzzle = Random::from_u64(1).distinct_puzzle(Size::new(width, height).unwrap());
            let limits = Options {
                memory: Some(if width == 5 { 22_000_000 } else { 13_000_000 }),
                ..options(metric, Demand::Best)
            };
            Solver::with_store(store.clone()).build_tables(&puzzle, &limits, |_| {}).unwrap();
        }
    };
    build();
    let tables = store.list().unwrap();
    for kind in ["pattern", "zone-index", "paths", "ranks", "colours"] {
        let table = tables
            .iter()
            .filter(|table| table.name.contains(kind))
            .min_by_key(|table| table.bytes)
            .expect(kind);
        assert_eq!(table.clone().verified().fault, None);
        let mut contents = file::read(&table.path, &table.name).unwrap().to_vec();
        let byte = random.below(contents.len());
        contents[byte] ^= 1 << random.below(8);
        file::write(&mut std::fs::File::create(&table.path).unwrap(), &table.name, &contents).unwrap();
        assert!(table.clone().verified().fault.unwrap().contains(&format!("byte {byte} ")), "{kind}");
        assert!(file::read(&table.path, &table.name).is_err(), "{kind}");
    }
    build();
    assert_eq!(store.list().unwrap(), tables);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), tables.len());
}

#[test]
fn a_long_iteration_tells_its_share_which_is_about_right() {
    let puzzle = crate::testing::numbered(4, &[0, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
    let limits = Options {
        nodes: Some(40_000_000),
        memory: Some(12_000_000),
        threads: Some(1),
        ..options(Metric::SingleTile, Demand::Optimal)
    };
    let shares = std::sync::Mutex::new(std::collections::BTreeMap::<usize, Vec<f64>>::new());
    let outcome = Solver::new().solve_watching(&puzzle, &limits, |progress| {
        if let crate::Progress::Iteration { bound, share, .. } = progress {
            shares.lock().unwrap().entry(bound).or_default().push(share);
        }
    });
    let mut shares = shares.into_inner().unwrap();
    shares.retain(|&bound, _| Some(bound) < outcome.as_ref().unwrap().lower_bound);
    let (_, last_whole) = shares.pop_last().unwrap();
    assert!(last_whole.is_sorted() && last_whole[0] < 0.5, "{last_whole:?}");
    assert!((0.6..1.0).contains(last_whole.last().unwrap()), "{last_whole:?}");
}
