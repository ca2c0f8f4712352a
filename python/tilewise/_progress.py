"""Showing how long work is getting on."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass

# Shorter work is over before anyone wonders about it.
_QUIET_SECONDS = 1.0
_BETWEEN_DRAWS = 0.2


@dataclass(frozen=True)
class Progress:
    """How far a call has come: `done` of `total`, counted in `unit`, after `seconds`.

    For a single puzzle, `length` is that of the best solution so far, and none is shorter than `lower_bound`.
    A long search for one of that length has done about its `share`, and has about `seconds_left`.
    """

    done: int
    total: int
    unit: str
    seconds: float
    length: int | None = None
    lower_bound: int | None = None
    share: float | None = None
    seconds_left: float | None = None

    def __str__(self) -> str:
        parts = [f"{self.seconds:.0f} s"]
        if self.total > 1:
            parts.append(f"{self.done:,} of {self.total:,} {self.unit}")
        if self.length is not None:
            parts.append(f"best {self.length} moves")
        if self.lower_bound is not None:
            parts.append(f"at least {self.lower_bound}")
        if self.share is not None:
            parts.append(f"{self.share:.0%} of that length tried, {self.seconds_left:.0f} s left")
        return "tilewise: " + ", ".join(parts)


class Reporter:
    """Passes progress to the user's function, or else keeps one line of standard error up to date."""

    def __init__(self, progress: bool | Callable[[Progress], object] | None) -> None:
        self._progress = _is_watched() if progress is None else progress
        self._next_draw = _QUIET_SECONDS
        self._width = 0

    def __call__(self, progress: Progress) -> None:
        if callable(self._progress):
            self._progress(progress)
        elif self._progress and not 0 < self._next_draw - progress.seconds <= _QUIET_SECONDS:
            self._next_draw = progress.seconds + _BETWEEN_DRAWS
            self._draw(str(progress))

    def close(self) -> None:
        if self._width:
            self._draw("")

    def _draw(self, line: str) -> None:
        print("\r" + line.ljust(self._width), end="" if line else "\r", file=sys.stderr, flush=True)
        self._width = len(line)


def _is_watched() -> bool:
    """Whether standard error is a terminal or a notebook."""
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
