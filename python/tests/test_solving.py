import copy
import datetime
import itertools
import pickle
from collections import Counter
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest
from support import HARDEST_3X3, KORF_1, command, records, without

import tilewise
from tilewise import Board, InputError, Solution


@pytest.mark.parametrize(
    ("start", "options"),
    [
        (HARDEST_3X3, {"all": True}),
        ("123/.46/758", {"moves": "labels", "metric": "mtm"}),
        ("123/456/.78", {"moves": "tile", "compact": True}),
        ("123/456/87.", {}),
        ("123/.46/758", {"algorithm": "astar", "heuristic": "hamming"}),
        ("a,b,c,a,e,b", {"size": "3x2", "blank": "e", "goal": "abc/ab."}),
    ],
)
def test_a_solution_has_the_fields_of_the_command(start: str, options: dict[str, Any]) -> None:
    flags = [f"--{name}" if value is True else f"--{name}={value}" for name, value in options.items()]
    [expected] = records(command("solve", start, "--json", *flags).stdout)
    solution = tilewise.solve(start, **options)
    assert list(solution.to_dict()) == list(expected)
    assert {name: getattr(solution, name) for name in expected} == solution.to_dict()
    varying = ("seconds", "nodes", "moves") if options.get("all") else ("seconds", "nodes")
    assert without(solution.to_dict(), *varying) == without(expected, *varying)


def test_published_lengths() -> None:
    assert tilewise.distance(HARDEST_3X3) == 31
    assert tilewise.distance("123/456/87.") is None
    solution = tilewise.solve(KORF_1, "first", optimal=True)
    assert (solution.status, solution.length, solution.lower_bound) == ("optimal", 57, 57)
    assert str(solution.boards()[-1]) == solution.goal


@pytest.mark.parametrize("time", [0.02, "20ms", datetime.timedelta(milliseconds=20)])
def test_a_limit_gives_the_best_so_far(time: Any) -> None:
    board = tilewise.scramble(8, seed=1)
    solution = tilewise.solve(board, time=time, optimal=True, memory="200M", threads=1)
    assert solution.status == "solved"
    assert solution.lower_bound < solution.length
    assert tilewise.check(board, solution.moves)


def test_a_batch_keeps_its_order_and_answers_around_bad_boards() -> None:
    boards = ["12/.3", "12/33", {"id": 7, "start": [[1, 2], [3, 0]], "goal": "12/.3"}, "21/3.", {"id": "x"}]
    found = [(one.id, one.status, one.moves) for one in tilewise.solve_many(iter(boards))]
    assert found == [
        ("1", "optimal", "R"),
        ("2", "invalid", None),
        ("7", "optimal", "L"),
        ("4", "unsolvable", None),
        ("x", "invalid", None),
    ]
    assert tilewise.solve_many([]) == []


def test_distances_of_a_whole_puzzle_match_the_published_counts() -> None:
    boards = np.array(list(itertools.permutations(range(6))), np.int8)
    found = tilewise.distances(boards, size="3x2")
    # The positions of the 2x3 puzzle at each distance.
    counts = [1, 2, 3, 5, 6, 7, 10, 12, 12, 16, 23, 25, 28, 39, 44, 40, 29, 21, 18, 12, 6, 1]
    assert Counter(found.tolist()) == {-1: 360, **dict(enumerate(counts))}
    assert (tilewise.distances(boards.reshape(-1, 2, 3)) == found).all()
    assert (tilewise.distances(np.where(boards == 0, 6, boards)[::-1], size="3x2") == found[::-1]).all()
    assert [tilewise.is_solvable(board, size="3x2") for board in boards] == (found >= 0).tolist()


@pytest.mark.parametrize("goal", ["last", "snail", "8.6/723/154", "112/345/67.", "123/456/???"])
def test_looked_up_distances_are_the_searched_ones(goal: str) -> None:
    boards = np.random.default_rng(1).permuted(np.tile(np.arange(9), (200, 1)), axis=1)
    lengths = [tilewise.solve(board, goal, nodes=10**9).length for board in boards]
    assert tilewise.distances(boards, goal).tolist() == [-1 if n is None else n for n in lengths]


def test_lower_bounds_are_the_heuristics() -> None:
    boards = np.array(tilewise.scramble(3, 200, seed=2)).reshape(200, 9)
    homes, cells = boards - 1, np.arange(9)
    manhattan = ((abs(homes // 3 - cells // 3) + abs(homes % 3 - cells % 3)) * (boards > 0)).sum(axis=1)
    assert (tilewise.lower_bounds(boards, heuristic="manhattan") == manhattan).all()
    bounds = tilewise.lower_bounds(boards)
    assert ((manhattan <= bounds) & (bounds <= tilewise.distances(boards))).all()
    assert [tilewise.lower_bound(board) for board in boards] == bounds.tolist()
    assert tilewise.distances(boards, boards[5], metric="mtm")[5] == 0


@pytest.mark.parametrize(
    ("boards", "options", "message"),
    [
        ([[1, 2, 3, 0], [1, 2, 2, 0]], {}, "board 1: .*twice"),
        ([[1, 2, 3, 0], [1, 2, 3, 2**32]], {}, "board 1: 4294967296"),
        ([[1, 2, 3, 0.5]], {}, "board 0: 0.5"),
        ([1, 2, 3, 0], {}, "shape"),
        ([[1, 2, 3, 4, 5, 0]], {}, "square"),
        ([[[1, 2, 3], [4, 5, 0]]], {"size": "2x3"}, "2x3"),
    ],
)
def test_a_bad_array_is_refused(boards: Any, options: dict[str, Any], message: str) -> None:
    with pytest.raises(InputError, match=message):
        tilewise.distances(np.array(boards), **options)


def test_checks_and_hints_are_those_of_the_command() -> None:
    for moves, flags in [("RDR", []), ("LL", []), ("UDRDR", ["--review"])]:
        [expected] = records(command("check", "123/.46/758", moves, "--json", *flags).stdout)
        verdict = tilewise.check("123/.46/758", moves, review=bool(flags))
        assert without(expected, "id", "valid").items() <= verdict.to_dict().items()
        assert bool(verdict) == (moves != "LL")
    assert tilewise.check("123/.46/758", [4, 5, 8], notation="labels")
    with pytest.raises(InputError, match="not a move"):
        tilewise.check("123/.46/758", "RQ")
    [expected] = records(command("hint", "123/.46/758", "--json").stdout)
    assert tilewise.hint("123/.46/758").to_dict() == without(expected, "id")


def test_hints_lead_to_the_goal() -> None:
    board = Board(HARDEST_3X3)
    for left in range(31, 0, -1):
        hint = tilewise.hint(board)
        assert hint.length == left
        board = board.after(hint.move)
    assert tilewise.hint(board).move is None


def test_scrambles_are_those_of_the_command() -> None:
    expected = command("scramble", "--size", "4x3", "--count", 5, "--seed", 9).stdout.splitlines()
    assert list(map(str, tilewise.scramble((4, 3), 5, seed=9))) == expected
    assert tilewise.distance(tilewise.scramble(3, distance=17, goal="snail"), "snail") == 17
    assert set(tilewise.distances(tilewise.scramble(3, 30, seed=1, distance=range(4, 6)))) == {4, 5}
    assert not tilewise.is_solvable(tilewise.scramble(4, solvable=False))
    assert tilewise.scramble(5) != tilewise.scramble(5)
    with pytest.raises(InputError, match="31"):
        tilewise.scramble(3, distance=32)


def test_results_and_boards_survive_a_pickle() -> None:
    words = Board([["0", "two words"], ["é", None]])
    things = [
        words,
        Board("4x1: 1 2 0 3"),
        tilewise.solve(HARDEST_3X3, all=True, notation="labels"),
        *tilewise.solve_many(["21/3.", "11"]),
        tilewise.check("12/.3", "UD", review=True),
        tilewise.hint("12/.3"),
    ]
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(things, protocol)) == things
    assert {words: 1}[copy.deepcopy(words)] == 1
    assert copy.copy(things[2]).boards() == things[2].boards()
    assert pickle.loads(pickle.dumps(InputError("why"))).args == ("why",)


def test_a_pickle_of_the_first_release_opens() -> None:
    board = b"ctilewise\nBoard\n(V1 2/0 3\ntR."
    assert pickle.loads(board) == Board("12/.3")
    line = b'{"id":"1","status":"optimal","metric":"stm","notation":"blank","moves":"R","length":1}'
    solution = b"c__builtin__\ngetattr\n(ctilewise\nSolution\nVfrom_json\ntR(V" + line + b"\ntR."
    assert pickle.loads(solution).moves == "R"
    with pytest.raises(InputError):
        Solution.from_json('{"status": "optimal"}')


def test_reprs_are_short_and_pictures_keep_labels_as_text() -> None:
    assert repr(tilewise.solve("12/.3")) == "Solution(status='optimal', length=1, moves='R')"
    assert len(repr(tilewise.solve(tilewise.scramble(20), time=0))) < 200
    board = Board([["<b>", "a&b"], [None, "c"]])
    assert eval(repr(board)) == board
    for thing in (board, tilewise.solve(board)):
        texts = ElementTree.fromstring(thing._repr_svg_()).iter("{http://www.w3.org/2000/svg}text")
        assert [text.text for text in texts] == ["<b>", "a&b", "c"]
    assert tilewise.solve("21/3.")._repr_svg_() is None


def test_the_package_is_also_the_command() -> None:
    assert command(stdin="12345678.\n123.46758\n").stdout == "3\n"
    assert command("solve", "21/3.").returncode == 1
    assert tilewise.__version__ in command("--version").stdout


def test_a_proof_goes_on_from_its_checkpoint(tmp_path: Path) -> None:
    board, file = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2", tmp_path / "proof"
    bound = tilewise.solve(board, metric="mtm", nodes=50_000, checkpoint=file).lower_bound
    assert tilewise.solve(board, metric="mtm", nodes=0, checkpoint=str(file)).lower_bound == bound
    assert [solution.length for solution in tilewise.solve_many([board], checkpoint=file)] == [52]
    assert len(file.read_text().splitlines()) > 1
    file.write_text("my notes\n")
    with pytest.raises(InputError, match="not a journal"):
        tilewise.solve(board, checkpoint=file)


def test_walls_are_read_from_lists_and_come_back() -> None:
    rows = [[1, 2, 3], [4, "=", 5], [0, 6, 7]]
    solution = tilewise.solve(rows)
    assert (solution.moves, solution.goal) == ("RR", "1 2 3/4 = 5/6 7 .")
    assert pickle.loads(pickle.dumps(solution)).boards()[0].tolist()[1] == [4, "=", 5]
    assert tilewise.solve(solution.boards()[1].tolist()).moves == "R"
    assert not tilewise.is_solvable("2 1 3/4 = 5/6 7 .")
    assert "wall" in tilewise.check("1 2 3/4 = 5/6 . 7", "U").reason


def test_one_deadline_serves_a_batch() -> None:
    boards = [tilewise.scramble(8, seed=1), "12/33", "3,3,413205=86", "21/3."]
    solutions = tilewise.solve_many(boards, total_time="10m", nodes=300_000)
    assert [one.status for one in solutions] == ["solved", "invalid", "optimal", "unsolvable"]
    assert tilewise.check(boards[0], solutions[0].moves)
