import random
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from support import command, records, without

import tilewise
from tilewise import Board, InputError, _native

ROWS = [[1, 2, 3], [0, 4, 6], [7, 5, 8]]


@pytest.mark.parametrize(
    "start",
    [
        "123.46758",
        "123/046/758",
        "1 2 3\n0 4 6\n7 5 8\n",
        "1,2,3,0,4,6,7,5,8",
        ROWS,
        tuple(map(tuple, ROWS)),
        [1, 2, 3, 0, 4, 6, 7, 5, 8],
        [[1, 2, 3], [None, 4, 6], [7, 5, 8]],
        [[1, 2, 3], [9, 4, 6], [7, 5, 8]],
        [[1, 2, 3], [-1, 4, 6], [7, 5, 8]],
        [["1", "2", "3"], ["x", "4", "6"], ["7", "5", "8"]],
        np.array(ROWS, np.uint8),
        np.array(ROWS).ravel(),
        np.array(ROWS, float),
        np.array(ROWS).T.copy().T,
        list(np.array(ROWS)),
        list(np.array(ROWS).ravel()),
        Board(ROWS),
    ],
)
def test_every_form_is_the_same_board(start: Any) -> None:
    solution = tilewise.solve(start)
    assert (solution.start, solution.moves) == ("1 2 3/0 4 6/7 5 8", "RDR")


def reading(start: Any, **options: Any) -> dict[str, str] | None:
    try:
        return _native.read_puzzle(start, **options)
    except InputError:
        return None


def test_the_short_cut_for_numbered_boards_agrees_with_the_full_reader() -> None:
    dice, accepted = random.Random(1), 0
    for _ in range(3000):
        width, height = dice.randint(1, 4), dice.randint(1, 4)
        cells = dice.sample(range(width * height + dice.choice([0, 0, 0, 1])), width * height)
        rows = [cells[first : first + width] for first in range(0, len(cells), width)]
        if dice.random() < 0.1:
            rows[0].append(rows[-1].pop())
        between_cells, between_rows = dice.choice([" ", ",", ""]), dice.choice(["/", "/", " ", ",", ""])
        text = between_rows.join(between_cells.join(map(str, row)) for row in rows)
        options = {
            "size": dice.choice([None, None, (width, height), (height, width)]),
            "goal": dice.choice([None, "first", "snail", list(range(len(cells))), "1 ? ?/? ? ?/? ? ?"]),
        }
        # Neither a final new line nor a float is taken by the short cut.
        assert reading(text, **options) == reading(text + "\n", **options), (text, options)
        floats = [list(map(float, row)) for row in rows]
        assert reading(rows, **options) == reading(floats, **options), (rows, options)
        assert reading(cells, **options) == reading(list(map(float, cells)), **options), (cells, options)
        accepted += reading(text, **options) is not None
    assert accepted > 500


def test_a_list_keeps_its_shape_and_its_labels() -> None:
    assert str(Board([[1, 2, 0, 3]])) == "4x1: 1 2 0 3"
    assert str(Board([[1], [2], [0], [3]])) == "1x4: 1/2/0/3"
    assert str(Board([1, 2, 3, 4, 0, 5], size=(3, 2))) == "1 2 3/4 0 5"
    rows = [["a b", 'say "c"'], ["d/e]", None]]
    assert Board(rows).tolist() == rows


def test_goals_come_in_every_form(tmp_path: Path) -> None:
    file = tmp_path / "goal.txt"
    file.write_text("1 2 3\n4 0 6\n7 5 8\n")
    goal = [[1, 2, 3], [4, 0, 6], [7, 5, 8]]
    for form in (goal, np.array(goal), Board(goal), "1234.6758", file, "???/4.?/???"):
        assert tilewise.solve(ROWS, form).moves == "R"
    assert tilewise.solve_many([ROWS, goal], pairs=True)[0].moves == "R"


@pytest.mark.parametrize(
    ("text", "flag", "keyword"),
    [
        ("1 2 3/4 5/6 7 0", "", ""),
        ("1 =/0 0", "--blanks, and for blocks --rules", "blanks=..., and for blocks rules=..."),
        ("", "", ""),
        ("1 2 3/4 5 6/7 7 0", "--any-labels", "any_labels=True"),
        ("1 2 3 4 0", "--size WxH", 'size="WxH"'),
        ("x 1/_ 2", "--blank", "blank=..."),
    ],
)
def test_bad_input_raises_the_message_of_the_command_in_keywords(text: str, flag: str, keyword: str) -> None:
    with pytest.raises(InputError) as raised:
        tilewise.solve(text)
    assert isinstance(raised.value, ValueError)
    message = command("solve", "--board", text).stderr.splitlines()[0]
    assert message.replace(flag, keyword) == f"error: {raised.value}"
    assert "--" not in str(raised.value)


@pytest.mark.parametrize(
    "start",
    [
        [],
        [[]],
        [[1, 2], [3]],
        [[1, 2], [], [3, 0]],
        [1, 2, [3, 0]],
        [[1.5, 2], [3, 0]],
        range(10**9),
        [10**30, 1, 2, 0],
    ],
)
def test_a_bad_list_is_refused(start: Any) -> None:
    with pytest.raises(InputError):
        tilewise.solve(start)


@pytest.mark.parametrize(
    "start", [None, 5, b"123.", {1, 2, 3, 0}, [[True, 2], [3, 0]], np.zeros((2, 2, 2), int)]
)
def test_what_is_no_board_is_a_type_error(start: Any) -> None:
    with pytest.raises(TypeError):
        tilewise.solve(start)


@pytest.mark.parametrize(
    "options",
    [
        {"time": -1},
        {"time": float("nan")},
        {"time": "soon"},
        {"memory": "lots"},
        {"memory": 1},
        {"threads": 0},
        {"nodes": -5},
        {"metric": "qtm"},
        {"moves": "arrows"},
        {"algorithm": "magic"},
        {"size": (300, 3)},
        {"size": 4},
        {"goal": "frist"},
    ],
)
def test_a_bad_option_is_refused(options: dict[str, Any]) -> None:
    with pytest.raises(InputError):
        tilewise.solve(ROWS, **options)


def test_an_option_that_a_function_lacks_is_refused() -> None:
    with pytest.raises(TypeError, match="timeout"):
        tilewise.solve(ROWS, timeout=1)
    with pytest.raises(TypeError, match="time"):
        tilewise.distance(ROWS, time=1)
    with pytest.raises(TypeError, match="optimal"):
        tilewise.solve(ROWS, optimal="no")


@pytest.mark.parametrize(
    "text", ["1 2\n0 3\n", "id,tiles\na,1 2/0 3\nb,1 2/3 3\nc,2 1/3 0\n", "1 2/0 3\n1 2/3 0\n", ""]
)
def test_a_file_reads_as_on_the_command_line(tmp_path: Path, text: str) -> None:
    file = tmp_path / "boards.txt"
    file.write_text(text)
    expected = records(command("solve", file, "--json").stdout.replace("--blank", "blank=..."))
    found = [solution.to_dict() for solution in tilewise.solve_many(file)]
    assert [without(one, "seconds", "nodes") for one in found] == [
        without(one, "seconds", "nodes") for one in expected
    ]


def test_a_missing_file_is_an_os_error(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError):
        tilewise.solve_many(tmp_path / "none.txt")
