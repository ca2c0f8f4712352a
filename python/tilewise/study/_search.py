"""Searches that a heuristic of one's own drives."""

from __future__ import annotations

from dataclasses import dataclass
from time import perf_counter
from typing import TYPE_CHECKING, Literal

import numpy as np

from .. import _native
from .._native import Board, InputError
from ._rows import Heuristic, estimates, numbers_of

if TYPE_CHECKING:
    from .._types import BoardLike, Goal, Seconds, Size


@dataclass(frozen=True)
class Search:
    """What `search` found. It never says `optimal`, since that rests on the heuristic."""

    status: Literal["solved", "unsolvable", "stopped"]
    moves: str | None = None
    length: int | None = None
    nodes: int = 0
    expanded: int = 0
    evaluations: int = 0
    seconds: float = 0.0
    # If it is stopped: "time", "nodes", "memory", or "exhausted" when a beam has died out.
    limit: str | None = None


def search(
    start: BoardLike,
    heuristic: Heuristic,
    goal: Goal | None = None,
    *,
    algorithm: Literal["astar", "weighted-astar", "idastar", "beam"] = "astar",
    batched: bool = False,
    weight: float | None = None,
    batch: int = 1,
    width: int = 100,
    order: str | None = None,
    size: Size | None = None,
    time: Seconds | None = None,
    nodes: int | None = None,
    memory: int | str | None = None,
) -> Search:
    """Searches in Rust, and asks `heuristic` for the moves left.

    It gets one board's cells as an array; or, if it is `batched`, an array of the shape (N, cells), for
    which it gives N numbers. `weight` multiplies them, by default by 2 in weighted A*. A* expands `batch`
    boards at a time, and a beam keeps `width`.
    """
    puzzle = _native.read_puzzle(start, goal, size=size)
    board = Board(puzzle["start"])
    first, last = (numbers_of(end).tobytes() for end in (board, Board(puzzle["goal"])))
    weight = (2.0 if algorithm == "weighted-astar" else 1.0) if weight is None else weight
    if min(batch, width) < 1 or not 0 < weight < float("inf"):
        raise InputError("batch, width and weight must be above 0")
    if not _native.is_solvable(board, puzzle["goal"]):
        return Search("unsolvable")

    def estimate(rows: bytes) -> bytes:
        return estimates(heuristic, np.frombuffer(rows, np.uint8).reshape(-1, len(first)), batched).tobytes()

    started, breadth = perf_counter(), width if algorithm == "beam" else batch
    options = {"order": order, "time": time, "nodes": nodes, "memory": memory}
    moves, limit, (generated, expanded, evaluations) = _native.search_with(
        (first, last), (board.width, board.height), estimate, algorithm, weight, breadth, **options
    )
    length, seconds = None if moves is None else len(moves), perf_counter() - started
    return Search(
        "stopped" if limit else "solved", moves, length, generated, expanded, evaluations, seconds, limit
    )
