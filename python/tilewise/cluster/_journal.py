"""What a run has established so far, kept on disk so that a killed run can go on. The library reads and
writes the file."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from .._native import InputError, JournalFile
from ._errors import ClusterError

Fact = dict[str, Any]


class Journal:
    """Facts by puzzle and kind. Without a file they last as long as the run."""

    def __init__(self, facts: Iterable[Fact] = (), file: JournalFile | None = None) -> None:
        self._file = file
        self._facts: dict[tuple[int, str], list[Fact]] = defaultdict(list)
        self._remember(facts)

    def add(self, *facts: Fact) -> None:
        """Returns once the facts are on disk."""
        if self._file and facts:
            self._file.add([json.dumps(fact) for fact in facts])
        self._remember(facts)

    def about(self, puzzle: int, kind: str) -> list[Fact]:
        return self._facts.get((puzzle, kind), [])

    def puzzles(self) -> list[int]:
        return sorted({puzzle for puzzle, _ in self._facts})

    def _remember(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            self._facts[fact["puzzle"], fact["kind"]].append(fact)


@contextmanager
def open_journal(path: Path | None, job: str) -> Iterator[Journal]:
    """The journal of `job` at `path`, begun if there is none, and closed to other runs meanwhile."""
    if path is None:
        yield Journal()
        return
    try:
        file, facts = JournalFile.open(path, job)
    except InputError as error:
        raise ClusterError(str(error)) from None
    with closing(file):
        yield Journal(map(json.loads, facts), file)


def read_journal(path: Path) -> Journal:
    """A copy of the journal at `path`, which a run may still be writing."""
    try:
        return Journal(map(json.loads, JournalFile.read(path)))
    except InputError as error:
        raise ClusterError(str(error)) from None
