"""Boards, goals and heuristics in the form that the native side takes."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._native import Board, InputError

if TYPE_CHECKING:
    from .._types import Goal, Size

Rows: TypeAlias = NDArray[np.uint8]
Sides: TypeAlias = tuple[int, int]
Heuristic: TypeAlias = Callable[[NDArray[np.int64]], Any]


def numbers_of(board: Board) -> Rows:
    cells = [cell for row in board.tolist() for cell in row]
    if len(cells) > 256 or set(cells) != set(range(len(cells))):
        raise InputError("this takes boards with each number once, no walls, and at most 256 cells")
    return np.array(cells, np.uint8)


def solved(size: Size | None, goal: Goal | None) -> Board:
    """The board that meets `goal`."""
    (board,) = _native.scramble(1, size=size, goal=goal)
    text = _native.read_puzzle(board, goal)["goal"]
    if "?" in text:
        raise InputError("this takes a goal without wildcards")
    return Board(text)


def as_rows(boards: ArrayLike, size: Size | None) -> tuple[Rows, Sides]:
    """The boards in their own shape, as bytes; and their columns and rows."""
    array = np.asarray(boards)
    if array.ndim not in (2, 3) or array.dtype.kind not in "iuf":
        raise InputError(f"give numbers in the shape (N, cells) or (N, height, width), not {array.shape}")
    cells = math.prod(array.shape[1:])
    if size is None:
        sides = (array.shape[2], array.shape[1]) if array.ndim == 3 else (math.isqrt(cells),) * 2
    else:
        board = solved(size, None)
        sides = (board.width, board.height)
    if sides[0] * sides[1] != cells or (array.ndim == 3 and array.shape[2] != sides[0]):
        raise InputError(
            f"boards of the shape {array.shape[1:]} are not {sides[0]}x{sides[1]}: give their size"
        )
    return as_bytes(array, "a board has a cell that is no whole number from 0 to 255"), (sides[0], sides[1])


def as_bytes(array: NDArray[Any], fault: str) -> Rows:
    with np.errstate(invalid="ignore"):
        small = array.astype(np.uint8, copy=False)
    if small is not array and not np.array_equal(small, array):
        raise InputError(fault)
    return small


def estimates(heuristic: Heuristic, rows: Rows, batched: bool) -> NDArray[np.float64]:
    boards = rows.astype(np.int64)
    given: Any = heuristic(boards) if batched else [heuristic(board) for board in boards]
    # A tensor may be on another device, or have a gradient.
    values = np.asarray(given.tolist() if hasattr(given, "detach") else given, np.float64).ravel()
    if len(values) != len(rows) or np.isnan(values).any():
        raise InputError("the heuristic must give one number for each board, and no NaN")
    return values
