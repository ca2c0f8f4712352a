"""A Gymnasium environment, which importing this registers as `tilewise/SlidingPuzzle-v0`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._native import Board, InputError
from ._practice import scramble
from .study._moves import successors
from .study._rows import numbers_of, solved

if TYPE_CHECKING:
    from ._types import Goal, Size

Observation = NDArray[np.uint8]


class SlidingPuzzle(gymnasium.Env[Observation, np.int64]):
    """The observation is the board's cells, and an action an index of `tilewise.study.MOVES`.

    Each step has the reward -1, and one that is impossible changes nothing. `reset` deals a board at
    `distance`, by default any that can be solved; its options may give a `distance` or a `board`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        size: Size = 3,
        goal: Goal | None = None,
        distance: int | range | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._end, self._distance, self.render_mode = solved(size, goal), distance, render_mode
        self._shape = (1, self._end.height, self._end.width)
        self._goal = numbers_of(self._end)
        self.observation_space = gymnasium.spaces.Box(0, self._goal.size - 1, self._goal.shape, np.uint8)
        self.action_space = gymnasium.spaces.Discrete(4)
        self._enter(self._goal)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        options = options or {}
        if "board" in options:
            board = Board(options["board"], size=(self._end.width, self._end.height))
        else:
            distance = options.get("distance", self._distance)
            board = scramble(goal=self._end, distance=distance, seed=int(self.np_random.integers(2**63)))
        return self._enter(numbers_of(board))

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if action not in range(4):
            raise InputError(f"an action is a number from 0 to 3, not {action}")
        cells, info = self._enter(self._successors[int(action)])
        return cells, -1.0, bool((cells == self._goal).all()), False, info

    def render(self) -> Any:
        rows = self._cells.reshape(self._shape[1:])
        text = "\n".join(" ".join(f"{cell or '.':>3}" for cell in row) for row in rows)
        return text if self.render_mode == "ansi" else None

    def _enter(self, cells: Observation) -> tuple[Observation, dict[str, Any]]:
        after, possible = successors(cells.reshape(self._shape))
        self._cells, self._successors = cells, after.reshape(4, -1)
        return cells.copy(), {"action_mask": possible[0].astype(np.int8)}


gymnasium.register("tilewise/SlidingPuzzle-v0", entry_point="tilewise.gym:SlidingPuzzle")
