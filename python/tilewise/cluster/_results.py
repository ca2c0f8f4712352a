"""A run's answers: into the journal as they come, and into the output in the order of the input."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from .._native import Solution
from ._errors import ClusterError, check_bound
from ._journal import Journal, open_journal

Destination = str | os.PathLike[str]


class Results:
    def __init__(self, count: int, journal: Journal) -> None:
        self.journal = journal
        self._count = count
        self._output: BinaryIO | None = None
        self._written = 0
        self._lines: dict[int, str] = {}
        for index in range(count):
            finals = [fact["line"] for fact in journal.about(index, "result") if fact["final"]]
            if finals:
                self._check(index)
                self._lines[index] = finals[0]

    def missing(self) -> list[int]:
        return [index for index in range(self._count) if index not in self._lines]

    def add(self, solutions: Mapping[int, Solution], *, final: bool = True) -> None:
        """An answer that is not final is output, and worked on again when the run is repeated."""
        lines = {index: found.to_json() for index, found in solutions.items() if index not in self._lines}
        for index, line in lines.items():
            self._check(index, line)
        self.journal.add(
            *({"kind": "result", "puzzle": index, "final": final, "line": lines[index]} for index in lines)
        )
        self._lines.update(lines)
        self._flush()

    def solutions(self) -> list[Solution]:
        return [Solution.from_json(self._lines[index]) for index in range(self._count)]

    def stream_to(self, output: BinaryIO) -> None:
        self._output = output
        self._flush()

    def resume_in(self, output: BinaryIO) -> None:
        """Goes on after the lines of `output` that still stand. Only lines of this run are ever cut off."""
        output.seek(0)
        *lines, torn = output.read().split(b"\n")
        are_ours = all(line in self._ever_output(index) for index, line in enumerate(lines))
        is_ours = not torn or any(line.startswith(torn) for line in self._ever_output(len(lines)))
        if not (are_ours and is_ours):
            raise ClusterError(
                f"{output.name} holds lines that are not in this run's journal: "
                "move it away, or choose another output"
            )
        while self._written < len(lines) and self._line(self._written) == lines[self._written]:
            self._written += 1
        output.truncate(sum(len(line) + 1 for line in lines[: self._written]))
        self.stream_to(output)

    def _check(self, index: int, *lines: str) -> None:
        """Refuses `lines`, or the journal, if any bound on this puzzle is above any of its solutions."""
        about = partial(self.journal.about, index)
        lines += tuple(fact["line"] for fact in about("first") + about("result"))
        claims = [*map(json.loads, lines), *about("bound"), *about("found")]
        lengths = [claim["length"] for claim in claims if claim.get("length") is not None]
        if lengths:
            check_bound(index, max(claim.get("lower_bound") or 0 for claim in claims), min(lengths))

    def _line(self, index: int) -> bytes | None:
        return self._lines[index].encode() if index in self._lines else None

    def _ever_output(self, index: int) -> list[bytes]:
        return [fact["line"].encode() for fact in self.journal.about(index, "result")]

    def _flush(self) -> None:
        if self._output is None:
            return
        while line := self._line(self._written):
            self._output.write(line + b"\n")
            self._written += 1
        self._output.flush()


@contextmanager
def open_results(
    entries: Sequence[Mapping[str, str] | Solution],
    settings: Mapping[str, object],
    output: Destination | BinaryIO | None,
    journal: Destination | None,
) -> Iterator[Results]:
    """The answers so far to `entries`, if a run with the same `settings` has left some."""
    puzzles = [[entry.id] if isinstance(entry, Solution) else list(entry.values()) for entry in entries]
    job = hashlib.sha256(json.dumps([puzzles, settings], sort_keys=True).encode()).hexdigest()
    if isinstance(output, str | os.PathLike):
        if os.path.exists(output) and not os.path.isfile(output):
            raise ClusterError(f"{os.fspath(output)} is not an ordinary file")
        journal = journal or f"{os.fspath(output)}.journal"
        if _is_same(journal, output):
            raise ClusterError("the journal and the output need a file each")
        if not os.path.exists(journal) and os.path.exists(output) and os.path.getsize(output):
            raise ClusterError(f"{os.fspath(output)} exists, and has no journal: choose another output")
    with ExitStack() as stack:
        results = Results(
            len(entries), stack.enter_context(open_journal(Path(journal) if journal else None, job))
        )
        if isinstance(output, str | os.PathLike):
            results.resume_in(stack.enter_context(open(output, "a+b")))
        elif output is not None:
            results.stream_to(output)
        results.add({index: entry for index, entry in enumerate(entries) if isinstance(entry, Solution)})
        yield results


def _is_same(first: Destination, second: Destination) -> bool:
    if os.path.exists(first) and os.path.exists(second):
        return os.path.samefile(first, second)
    return os.path.realpath(first) == os.path.realpath(second)
