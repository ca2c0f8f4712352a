"""Checking moves, hints and scrambles."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _native
from ._native import Board, InputError

if TYPE_CHECKING:
    from collections.abc import Iterable

    from typing_extensions import Self, Unpack

    from ._types import (
        BoardLike,
        Goal,
        HintOptions,
        LimitOptions,
        Method,
        Notation,
        ReviewOptions,
        Rules,
        Size,
        Slide,
        Status,
    )

    class ScrambleOptions(LimitOptions, total=False):
        goal: Goal | None
        seed: int | None
        distance: int | range | None
        difficulty: Literal["easy", "medium", "hard", "expert"] | None
        solvable: bool
        hardest: bool
        distinct: bool
        keep: int | None
        method: Method | None
        board: BoardLike | None
        rules: Rules | None
        blanks: int | None


@dataclass(frozen=True, repr=False)
class _Record:
    """A line of the command's JSON. Fields have defaults, so that a pickle opens after more are added."""

    @classmethod
    def _from_json(cls, line: str) -> Self:
        values = json.loads(line)
        return cls(**{field.name: values.get(field.name) for field in fields(cls)})

    def to_dict(self) -> dict[str, Any]:
        """The fields by name. As in the JSON, `slide` and `stages` are there only if they apply."""
        values = ((field.name, getattr(self, field.name)) for field in fields(self))
        return {name: value for name, value in values if value is not None or name not in ("slide", "stages")}

    def __repr__(self) -> str:
        shown = (f"{name}={value!r}" for name, value in self.to_dict().items() if value is not None)
        return f"{type(self).__name__}({', '.join(shown)})"


@dataclass(frozen=True, repr=False)
class Check(_Record):
    """The verdict on some moves, with the fields of `tilewise check --json`. It is true if they solve."""

    __module__ = "tilewise"

    solves: bool = False
    length: int | None = None
    failed_at: int | None = None
    reason: str | None = None
    board: str | None = None
    shortest: int | None = None
    excess: int | None = None
    distances: list[int | None] | None = None
    lower_bounds: list[int | None] | None = None
    upper_bounds: list[int | None] | None = None
    played: list[str] | None = None
    verdicts: list[str] | None = None
    better: list[str | None] | None = None
    efficiency: float | None = None
    efficiency_bounds: list[float] | None = None
    stages: list[dict[str, Any]] | None = None

    def __bool__(self) -> bool:
        return self.solves


@dataclass(frozen=True, repr=False)
class Hint(_Record):
    """The next move and the moves left, with the fields of `tilewise hint --json`."""

    __module__ = "tilewise"

    status: Status = "invalid"
    move: str | None = None
    tiles: list[str] | None = None
    length: int | None = None
    lower_bound: int | None = None
    metric: str = "stm"
    notation: Notation = "blank"
    reason: str | None = None
    slide: Slide | None = None


def check(
    start: BoardLike,
    moves: str | Iterable[str | int],
    goal: Goal | None = None,
    *,
    review: bool = False,
    **options: Unpack[ReviewOptions],
) -> Check:
    """Replays `moves`. With `review`, it also rates each one against the best, within the limits given."""
    text = moves if isinstance(moves, str) else " ".join(map(str, moves))
    return Check._from_json(_native.check(start, text, goal, review, **options))


def hint(start: BoardLike, goal: Goal | None = None, **options: Unpack[HintOptions]) -> Hint:
    """The first move of the best solution within the limits given. On a solved board, `move` is None."""
    return Hint._from_json(_native.hint(start, goal, **options))


@overload
def scramble(size: Size | None = None, count: None = None, **options: Unpack[ScrambleOptions]) -> Board: ...
@overload
def scramble(size: Size | None, count: int, **options: Unpack[ScrambleOptions]) -> list[Board]: ...
@overload
def scramble(*, count: int, **options: Unpack[ScrambleOptions]) -> list[Board]: ...
def scramble(size: Size | None = None, count: int | None = None, **options: Any) -> Board | list[Board]:
    """A random solvable board, or a list of `count` of them.

    A `seed` gives the boards of `tilewise scramble --seed`. `distance`, a number or a range, and
    `difficulty` ask for a proved length of the shortest solution. `solvable=False` gives boards that have
    none. `goal` may be a board, which then sets the size and the labels. With `rules` or `blanks` the boards
    are distinct levels for the pieces and the walls of `board`. `hardest` asks for the greatest distance.
    With `distinct` no board comes twice, and `keep` leaves so many stages of `method` solved.
    """
    seed = options.pop("seed", None)
    boards = _native.scramble(
        1 if count is None else count,
        seed=int.from_bytes(os.urandom(8), "little") if seed is None else seed,
        distance=_ends(options.pop("distance", None)),
        unsolvable=not options.pop("solvable", True),
        size=size,
        **options,
    )
    return boards[0] if count is None else boards


def _ends(distance: int | range | None) -> tuple[int, int] | None:
    if not isinstance(distance, range):
        return None if distance is None else (distance, distance)
    if distance.step != 1 or not distance:
        raise InputError("a range of distances has a step of 1, and is not empty")
    return distance[0], distance[-1]
