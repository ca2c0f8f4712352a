"""Boards from screenshots and photographs."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import _native
from ._native import Board

if TYPE_CHECKING:
    from ._types import Picture, Size


@dataclass(frozen=True)
class Sighting:
    """The best reading of a picture. `doubtful` numbers the cells that may be misread, from 1."""

    __module__ = "tilewise"

    start: Board
    goal: str
    doubtful: list[int]


def read_picture(
    picture: Picture | str, *, whole: Picture | str | None = None, size: Size | None = None
) -> Sighting:
    """Reads a PNG, JPEG or WebP: its path, its bytes, or a Pillow image.

    `whole` is the finished picture, for tiles that have no numbers. `solve` takes the same pictures, and
    refuses one that has a doubtful cell. A picture with no board, or with several, raises `InputError`.
    """
    return Sighting(*_native.read_picture(picture, whole=whole, size=size))
