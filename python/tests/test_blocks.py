import pickle

import pytest

import tilewise
from tilewise import Board, InputError, Solution

CLASSIC = "B A A C/B A A C/D F F E/D G H E/I . . J"


def test_a_solution_has_its_slides_and_its_boards():
    solution = tilewise.solve(CLASSIC, rules="klotski", metric="slide")
    assert (solution.length, solution.rules, solution.notation) == (90, "klotski", "pieces")
    assert sum(len(slide["path"]) for slide in solution.slides) >= 116
    for same in (solution, Solution.from_json(solution.to_json()), pickle.loads(pickle.dumps(solution))):
        assert same == solution
        assert len(same.boards()) == 91
        assert same.boards()[-1] == Board(CLASSIC, rules="klotski").after(solution.moves)
        assert "animateTransform" in same._repr_svg_()
    assert tilewise.solve("12/.3").slides is None


def test_a_board_brings_its_rules():
    for board, length in (
        (Board(CLASSIC, rules="klotski"), 81),
        (Board([[1, 2, 3], [0, 0, 4]], blanks=2), 2),
    ):
        assert tilewise.distance(board) == length
        assert pickle.loads(pickle.dumps(board)) == board == eval(repr(board)) == Board(board)
        assert tilewise.solve_many([board, "12/.3"])[0].length == length
    with pytest.raises(InputError, match="blanks="):
        tilewise.solve([[1, 2, 3], [0, 0, 4]])


def test_checks_hints_and_solvability():
    jam = "AAB./..B./...."
    assert tilewise.check(jam, "B:D A:RR", rules="rush-hour", review=True).verdicts == ["best", "best"]
    assert tilewise.hint(jam, rules="rush-hour").slide == {"piece": "B", "row": 1, "column": 3, "path": "D"}
    assert tilewise.is_solvable(jam, rules="rush-hour")
    assert not tilewise.is_solvable("AA.BB/.....", rules="rush-hour")


def test_levels():
    levels = tilewise.scramble(count=4, board=Board(CLASSIC, rules="klotski"), distance=30, seed=2)
    assert len(set(levels)) == 4
    assert [tilewise.distance(level) for level in levels] == [30] * 4
