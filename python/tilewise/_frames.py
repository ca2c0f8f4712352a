"""Frames of pandas and Polars, without importing either."""

from __future__ import annotations

import csv
import io
from typing import Any

_NAMES = {"id", "start", "board", "tiles", "goal"}


def has_named_boards(frame: Any) -> bool:
    """Whether `frame` is one whose columns are more than the cells of a board."""
    if not hasattr(frame, "columns"):
        return False
    return (
        any(str(name).lower() in _NAMES for name in frame.columns) or frame.to_numpy().dtype.kind not in "iuf"
    )


def content(frame: Any) -> Any:
    """A frame with named columns as a table for the reader of files; any other as its array."""
    if all(isinstance(name, int) for name in frame.columns) and not has_named_boards(frame):
        return frame.to_numpy()
    if getattr(getattr(frame, "index", None), "name", None) == "id" and "id" not in frame.columns:
        frame = frame.reset_index()
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(frame.columns)
    rows = frame.iter_rows() if hasattr(frame, "iter_rows") else frame.itertuples(index=False, name=None)
    writer.writerows([_text(value) for value in row] for row in rows)
    return text.getvalue().encode() if len(frame) else []


def _text(value: Any) -> str:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return f"[{', '.join(_text(item) or '.' for item in value)}]"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    is_absent = value is None or (not isinstance(value, str) and str(value) in ("nan", "<NA>"))
    return "" if is_absent else str(value)
