from pathlib import Path

import pytest

import tilewise

SHOT = Path(__file__).parents[2] / "docs" / "shot.png"
BOARD = "2 12 10 8/15 13 14 7/6 4 5 3/9 0 1 11"


class Showable:
    def _repr_png_(self):
        return SHOT.read_bytes()


@pytest.mark.parametrize("picture", [SHOT, SHOT.read_bytes(), Showable()], ids=["path", "bytes", "object"])
def test_a_picture_is_a_board(picture):
    assert tilewise.solve(picture).start == BOARD
    sighting = tilewise.read_picture(picture)
    assert (sighting.start, sighting.doubtful) == (tilewise.Board(BOARD), [])


def test_a_picture_is_a_file_of_puzzles():
    assert [solution.start for solution in tilewise.solve_many(str(SHOT))] == [BOARD]


def test_what_cannot_be_read_is_bad_input():
    with pytest.raises(tilewise.InputError, match="cannot be decoded"):
        tilewise.solve(SHOT.read_bytes()[:200])
    with pytest.raises(tilewise.InputError, match="the whole picture"):
        tilewise.read_picture(SHOT, whole=__file__)
