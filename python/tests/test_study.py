"""A researcher's heuristic, training data, the environment, and frames."""

import gymnasium
import numpy as np
import pandas as pd
import polars as pl
import pytest
from gymnasium.utils.env_checker import check_env

import tilewise
import tilewise.gym
from tilewise import study

DEEP = "867/254/3.1"


def manhattan(boards):
    cells, homes = np.arange(9), boards - 1
    return ((abs(cells // 3 - homes // 3) + abs(cells % 3 - homes % 3)) * (boards > 0)).sum(axis=-1)


@pytest.mark.parametrize("algorithm", ["astar", "idastar"])
def test_a_search_counts_as_the_textbook_algorithm_does(algorithm):
    for board in tilewise.scramble(3, 5, seed=1, distance=18):
        expected = tilewise.solve(board, algorithm=algorithm, order="DRLU")
        for batched in (False, True):
            found = study.search(board, manhattan, algorithm=algorithm, order="DRLU", batched=batched)
            assert (found.moves, found.nodes, found.expanded) == (
                expected.moves,
                expected.nodes,
                expected.expanded,
            )


def test_batches_keep_a_star_shortest_and_a_beam_finds_a_solution():
    sizes = []
    found = study.search(
        DEEP, lambda rows: sizes.append(len(rows)) or manhattan(rows), batched=True, batch=64
    )
    assert (found.length, found.evaluations) == (31, sum(sizes))
    assert max(sizes) > 64
    assert tilewise.check(DEEP, study.search(DEEP, manhattan, algorithm="beam", batched=True).moves)


def test_a_weight_trades_length_for_nodes():
    plain, weighted = (study.search(DEEP, manhattan, algorithm=name) for name in ("astar", "weighted-astar"))
    assert tilewise.check(DEEP, weighted.moves)
    assert weighted.length <= 2 * plain.length
    assert weighted.nodes * 5 < plain.nodes


def test_a_search_ends_at_a_limit_and_at_the_heuristics_fault():
    assert study.search("213/456/78.", manhattan).status == "unsolvable"
    assert study.search(DEEP, manhattan, nodes=50).limit == "nodes"
    with pytest.raises(ZeroDivisionError):
        study.search(DEEP, lambda _: 1 / 0)
    for bad in (lambda _: [1.0] * 99, lambda rows: np.full(len(rows), np.nan)):
        with pytest.raises(tilewise.InputError, match="one number for each board"):
            study.search(DEEP, bad, batched=True)


def test_an_audit_finds_the_nearest_fault():
    sound = study.audit(manhattan, 3, batched=True)
    assert (sound.boards, sound.depth, sound.complete) == (181_440, 31, True)
    assert (sound.overestimates, sound.inconsistencies, sound.mean_estimate) == (0, 0, 14)
    # The classic slip is to count the blank.
    faulty = study.audit(lambda board: (board != [1, 2, 3, 4, 5, 6, 7, 8, 0]).sum(), 3, boards=1000)
    assert (faulty.overestimate.estimate, faulty.overestimate.distance, faulty.complete) == (2, 1, False)
    assert tilewise.distance(faulty.inconsistency.board.after(faulty.inconsistency.move)) == 0


@pytest.mark.parametrize(("size", "goal"), [("3x3", "snail"), ("4x2", "first"), ("3x4", "last")])
def test_moves_of_arrays_agree_with_those_of_boards(size, goal):
    boards = tilewise.scramble(size, 40, goal=goal, seed=2, distance=range(12))
    rows = np.array(boards)
    (after, possible), best = study.successors(rows), study.optimal_moves(rows, goal)
    for index, move in enumerate(study.MOVES):
        stepped, was_possible, is_solved = study.step(rows, np.full(len(rows), index), goal)
        assert (stepped == after[:, index]).all()
        assert (was_possible == possible[:, index]).all()
        for at, board in enumerate(boards):
            assert possible[at, index] == (tilewise.check(board, move, goal).failed_at is None)
            expected = board.after(move) if possible[at, index] else board
            left = tilewise.distance(expected, goal)
            assert (stepped[at].tolist(), is_solved[at]) == (expected.tolist(), left == 0)
            assert best[at, index] == (left < tilewise.distance(board, goal))


@pytest.mark.parametrize(
    "rows", [[[1, 2, 3, 4]], [[0, 1, 2, 300]], [[0, 1, 2.5, 3]], [[0, 1, 2]], [0, 1, 2, 3]]
)
def test_what_is_no_board_is_refused(rows):
    for work in (study.successors, study.optimal_moves, lambda rows: study.step(rows, [0])):
        with pytest.raises(tilewise.InputError):
            work(rows)


def test_the_environment_passes_gymnasiums_check_and_is_solved_by_optimal_moves():
    environment = gymnasium.make("tilewise/SlidingPuzzle-v0", size=3, distance=9)
    check_env(environment.unwrapped)
    (board, _), ends = environment.reset(seed=1), []
    for _ in range(9):
        board, reward, is_done, _, _ = environment.step(study.optimal_moves([board])[0].argmax())
        ends.append((reward, is_done))
    assert ends == [(-1, False)] * 8 + [(-1, True)]


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_frame_is_read_by_its_columns_names(frame):
    named = frame(
        {"goal": ["first", None], "note": [1, 2], "id": [7, 8], "start": ["1 0/2 3", "123/456/.78"]}
    )
    assert [(one.id, one.moves) for one in tilewise.solve_many(named)] == [("7", "L"), ("8", "RR")]
    assert tilewise.distances(frame({"id": [5], "board": [[1, 2, 0, 3]]})).tolist() == [1]
    assert tilewise.distances(frame({"a": [1], "b": [2], "c": [0], "d": [3]})).tolist() == [1]
