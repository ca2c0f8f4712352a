"""Moves on arrays of the shape (N, cells) or (N, height, width). Boards come back as `uint8`."""

from __future__ import annotations

from functools import lru_cache
from math import factorial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._arrays import distances
from ._rows import Rows, Sides, as_bytes, as_rows, numbers_of, solved

if TYPE_CHECKING:
    from .._types import Goal, Size

MOVES = "UDLR"
# Up to so many cells, the optimal moves of every board are listed once for each goal.
_LISTED_CELLS = 9


def successors(boards: ArrayLike, *, size: Size | None = None) -> tuple[Rows, NDArray[np.bool_]]:
    """Each board after each of the four moves, and whether that is possible. If not, it is unchanged."""
    rows, sides = as_rows(boards, size)
    after, possible = _native.successor_rows(rows.tobytes(), sides)
    shape = (len(rows), 4, *rows.shape[1:])
    return np.frombuffer(after, np.uint8).reshape(shape), np.frombuffer(possible, np.bool_).reshape(shape[:2])


def step(
    boards: ArrayLike, moves: ArrayLike, goal: Goal | None = None, *, size: Size | None = None
) -> tuple[Rows, NDArray[np.bool_], NDArray[np.bool_]]:
    """Each board after its own move, whether that was possible, and whether it is now solved."""
    rows, sides = as_rows(boards, size)
    steps = as_bytes(np.asarray(moves), "a move is a number from 0 to 3").tobytes()
    after, bits = _native.step_rows(rows.tobytes(), sides, steps, numbers_of(solved(sides, goal)).tobytes())
    flags = np.frombuffer(bits, np.uint8)
    return np.frombuffer(after, np.uint8).reshape(rows.shape), (flags & 1).view(np.bool_), flags > 1


def optimal_moves(
    boards: ArrayLike, goal: Goal | None = None, *, size: Size | None = None
) -> NDArray[np.bool_]:
    """Whether each move begins a shortest solution. Beyond 3x3, each successor needs a proof."""
    rows, sides = as_rows(boards, size)
    cells, end = sides[0] * sides[1], solved(sides, goal)
    if cells <= _LISTED_CELLS:
        masks = _masks(numbers_of(end).tobytes(), sides).take(_ranks(rows.tobytes(), sides))
        return masks.view(np.bool_).reshape(-1, 4)
    after, possible = successors(rows, size=sides)
    left = np.full(possible.shape, np.iinfo(np.int32).max)
    left[possible] = distances(after[possible], end, size=sides)
    is_open = (rows.reshape(-1, cells) != numbers_of(end)).any(axis=1, keepdims=True)
    return np.asarray((left == left.min(axis=1, keepdims=True)) & (left >= 0) & possible & is_open)


def _ranks(rows: bytes, sides: Sides) -> NDArray[np.uint32]:
    return np.frombuffer(_native.rank_rows(rows, sides), np.uint32)


def nearest(goal: bytes, sides: Sides, most: int) -> tuple[Rows, NDArray[np.int32], NDArray[np.int32]]:
    """The boards nearest to `goal` in order, their distances, and the indices of their neighbours or -1."""
    boards, packed = _native.ball(goal, sides, most)
    facts = np.frombuffer(packed, np.int32).reshape(-1, 5)
    return np.frombuffer(boards, np.uint8).reshape(len(facts), -1), facts[:, 0], facts[:, 1:]


@lru_cache(maxsize=8)
def _masks(goal: bytes, sides: Sides) -> NDArray[np.uint32]:
    """By rank, a byte for each move."""
    boards, distance, neighbours = nearest(goal, sides, factorial(len(goal)))
    masks = np.zeros((factorial(len(goal)), 4), np.bool_)
    masks[_ranks(boards.tobytes(), sides)] = (neighbours >= 0) & (distance[neighbours] < distance[:, None])
    return masks.view(np.uint32).ravel()
