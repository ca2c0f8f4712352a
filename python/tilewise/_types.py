"""The types of the arguments. Only type checkers import this."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import timedelta
from os import PathLike
from typing import Any, Literal, Protocol, TypeAlias, TypedDict

from ._progress import Progress


class Listable(Protocol):
    """A `Board`, a NumPy array, or anything else that can list its cells."""

    def tolist(self) -> Any: ...


class Frame(Protocol):
    """Of pandas or Polars."""

    @property
    def columns(self) -> Any: ...


class Showable(Protocol):
    """A Pillow image, or anything else that Jupyter shows as a PNG."""

    def _repr_png_(self) -> bytes | None: ...


Picture: TypeAlias = PathLike[str] | bytes | Showable
Cell: TypeAlias = int | float | str | None
BoardLike: TypeAlias = str | Picture | Listable | Sequence[Cell] | Sequence[Sequence[Cell] | Listable]
Boards: TypeAlias = str | PathLike[str] | Listable | Frame | Iterable[BoardLike | Mapping[str, Any]]
Goal: TypeAlias = BoardLike | PathLike[str]
Size: TypeAlias = int | str | tuple[int, int]
Seconds: TypeAlias = float | str | timedelta
Notation: TypeAlias = Literal["blank", "tile", "labels"]
Rules: TypeAlias = Literal["tiles", "blocks", "klotski", "rush-hour"]
Method: TypeAlias = Literal["rows", "fringe"]
Status: TypeAlias = Literal["optimal", "solved", "unsolvable", "invalid", "stopped"]


class Slide(TypedDict):
    piece: str
    row: int
    column: int
    path: str


class Stage(TypedDict):
    name: str
    moves: str
    length: int
    shortest: bool


class ReadOptions(TypedDict, total=False):
    size: Size | None
    blank: int | str | None
    any_labels: bool
    encoding: str | None
    rules: Rules | None
    blanks: int | None
    whole: Picture | str | None


class MachineOptions(TypedDict, total=False):
    metric: Literal["stm", "mtm", "step", "slide", "piece"] | None
    memory: int | str | None
    threads: int | None
    progress: bool | Callable[[Progress], object] | None


class LimitOptions(MachineOptions, total=False):
    time: Seconds | None
    nodes: int | None
    optimal: bool


class MeasureOptions(ReadOptions, MachineOptions, total=False):
    pass


class CheckOptions(ReadOptions, LimitOptions, total=False):
    notation: Notation | None


class ReviewOptions(CheckOptions, total=False):
    method: Method | None


class HintOptions(CheckOptions, total=False):
    moves: Notation | None


class SolveOptions(HintOptions, total=False):
    compact: bool
    all: bool
    max_solutions: int | None
    algorithm: str | None
    heuristic: str | None
    weight: float | None
    order: str | None
    method: Method | None


class BatchOptions(SolveOptions, total=False):
    goal: Goal | None
    pairs: bool


class SavedSolveOptions(SolveOptions, total=False):
    checkpoint: str | PathLike[str] | None


class SavedBatchOptions(BatchOptions, SavedSolveOptions, total=False):
    total_time: Seconds | None
