"""Whole arrays of boards at once."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _native
from ._frames import has_named_boards
from ._native import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

    from ._types import Goal, MeasureOptions


def distances(
    boards: ArrayLike, goal: Goal | None = None, **options: Unpack[MeasureOptions]
) -> NDArray[np.int32]:
    """The length of each board's shortest solution, proved on all cores; -1 where there is none.

    `boards` has the shape (N, cells), with `size` unless they are square, or (N, height, width). A pandas or
    Polars frame is read by the names of its columns.
    """
    return _measure(boards, None, {**options, "goal": goal})


def lower_bounds(
    boards: ArrayLike,
    goal: Goal | None = None,
    *,
    heuristic: str = "linear-conflict",
    **options: Unpack[MeasureOptions],
) -> NDArray[np.int32]:
    """As `distances`, with the value of `heuristic` in place of a search. See `lower_bound`."""
    return _measure(boards, heuristic or "linear-conflict", {**options, "goal": goal})


def _measure(boards: ArrayLike, heuristic: str | None, options: dict[str, Any]) -> NDArray[np.int32]:
    import numpy as np  # Only these functions need it.

    if has_named_boards(boards):
        return np.array(_measure_each(boards, heuristic, options), np.int32)
    array = np.asarray(boards)
    if array.shape[:1] == (0,):
        return np.empty(0, np.int32)
    if array.dtype.kind not in "iuf":
        raise TypeError(f"the boards must be numbers, not {array.dtype}: solve_many takes other labels")
    if array.ndim not in (2, 3) or array.size == 0:
        raise InputError(f"the shape must be (N, cells) or (N, height, width), not {array.shape}")
    with np.errstate(invalid="ignore"):
        cells = array.astype(np.int32, order="C", copy=False)
    if not np.can_cast(array.dtype, np.int32) and (cells != array).any():
        board, *_ = place = np.argwhere(cells != array)[0]
        raise InputError(f"board {board}: {array[tuple(place)]} is not a whole number of 32 bits")
    if array.ndim == 3:
        if options.get("size") is not None:
            _native.Board(cells[0], size=options["size"], blank=options.get("blank"))  # They must agree.
        options["size"] = options.get("size") or (array.shape[2], array.shape[1])
    values = _native.measure_rows(cells.tobytes(), cells[0].size, heuristic, **options)
    return np.frombuffer(values, np.int32).copy()


def _measure_each(frame: Any, heuristic: str | None, options: dict[str, Any]) -> list[int]:
    puzzles = []
    for puzzle in _native.read_puzzles(frame, **options):
        if not isinstance(puzzle, dict):
            raise InputError(f"board {puzzle.id}: {puzzle.reason}")
        puzzles.append(puzzle)
    options = {name: value for name, value in options.items() if name not in ("goal", "size", "blank")}
    if heuristic is None:
        values = [solution.length for solution in _native.solve_many(puzzles, optimal=True, **options)]
    else:
        values = [
            _native.lower_bound(one["start"], one["goal"], heuristic=heuristic, **options) for one in puzzles
        ]
    return [-1 if value is None else value for value in values]
