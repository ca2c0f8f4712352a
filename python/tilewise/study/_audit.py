"""Holds a heuristic against true distances."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from .._native import Board, InputError
from ._moves import MOVES, nearest
from ._rows import Heuristic, estimates, numbers_of, solved

if TYPE_CHECKING:
    from .._types import Goal, Size

_BATCH = 8192


@dataclass(frozen=True)
class Overestimate:
    board: Board
    estimate: float
    distance: int


@dataclass(frozen=True)
class Inconsistency:
    """One `move` lowers the estimate by more than 1."""

    board: Board
    move: str
    estimate: float
    estimate_after: float


@dataclass(frozen=True)
class Audit:
    """The faults among the `boards` nearest to the goal, each with the example that is nearest of all."""

    boards: int
    # Every board this near is among them. With `complete`, they are all the boards that can be solved.
    depth: int
    complete: bool
    overestimates: int
    overestimate: Overestimate | None
    greatest_excess: float
    inconsistencies: int
    inconsistency: Inconsistency | None
    mean_estimate: float
    mean_distance: float


def audit(
    heuristic: Heuristic,
    size: Size | None = None,
    goal: Goal | None = None,
    *,
    batched: bool = False,
    boards: int = 200_000,
    tolerance: float = 1e-6,
) -> Audit:
    """Finds overestimates and inconsistencies among `boards` boards, such as all of 3x3. See `search`."""
    if not 1 <= boards < 2**31:
        raise InputError("boards is from 1 to 2**31")
    end = solved(size, goal)
    rows, distance, neighbours = nearest(numbers_of(end).tobytes(), (end.width, end.height), boards + 1)
    complete, depth = len(rows) <= boards, int(distance[-1]) - (len(rows) > boards)
    rows, distance, neighbours = rows[:boards], distance[:boards], neighbours[:boards]
    neighbours = np.where(neighbours < boards, neighbours, -1)
    values = np.concatenate(
        [estimates(heuristic, rows[at : at + _BATCH], batched) for at in range(0, len(rows), _BATCH)]
    )
    too_high = np.flatnonzero(values > distance + tolerance)
    drops = np.argwhere((neighbours >= 0) & (values[:, None] > values[neighbours] + 1 + tolerance))

    def board(index: np.intp) -> Board:
        return Board(rows[index].reshape(end.height, end.width))

    overestimates = (Overestimate(board(at), float(values[at]), int(distance[at])) for at in too_high)
    inconsistencies = (
        Inconsistency(board(at), MOVES[move], float(values[at]), float(values[neighbours[at, move]]))
        for at, move in drops
    )
    return Audit(
        boards=len(rows),
        depth=depth,
        complete=complete,
        overestimates=len(too_high),
        overestimate=next(overestimates, None),
        greatest_excess=max(0.0, float((values - distance).max())),
        inconsistencies=len(drops),
        inconsistency=next(inconsistencies, None),
        mean_estimate=float(values.mean()),
        mean_distance=float(distance.mean()),
    )
