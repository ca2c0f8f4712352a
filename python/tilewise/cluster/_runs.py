"""The two kinds of run: many puzzles, a task to each few; or one proof at a time on all the workers."""

from __future__ import annotations

import time
from contextlib import closing
from typing import TYPE_CHECKING, Any, BinaryIO

from distributed import Client

from .. import _native
from .._native import InputError, Solution
from .._progress import Progress, Reporter
from . import _tasks
from ._proof import Plan, Proof
from ._results import Destination, open_results
from ._workers import Workers

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .._types import BatchOptions, BoardLike, Boards, Goal, Seconds

_READING = ("goal", "size", "blank", "any_labels", "rules", "blanks", "whole")
# Boards of up to 16 cells take milliseconds, which is what a task costs Dask.
_SMALL_BOARD = 16
_LARGEST_CHUNK = 500
_CHUNKS_PER_THREAD = 16


def solve_many(
    boards: Boards,
    *,
    client: Client | str | None = None,
    workers: int | None = None,
    output: Destination | BinaryIO | None = None,
    journal: Destination | None = None,
    build_tables: bool = False,
    **options: Unpack[BatchOptions],
) -> list[Solution]:
    """As `tilewise.solve_many`, across the workers of a Dask cluster, with one thread for each puzzle.

    `client` is a `distributed.Client` or a scheduler's address. Without one, a local cluster is started,
    of `workers` processes with `threads` threads each. Answers stream to the file `output` as JSON Lines,
    and a repeated call goes on from its `journal`, by default `output` + `.journal`. With `build_tables`,
    each machine first builds the largest tables that fit `memory`.
    """
    entries, search = _read(boards, options)
    memory = search.pop("memory")
    with (
        Workers(client, workers, options.get("threads")) as cluster,
        open_results(entries, {"run": "solve", **search}, output, journal) as results,
        closing(Reporter(options.get("progress"))) as report,
    ):
        puzzles = {index: entry for index in results.missing() if isinstance(entry := entries[index], dict)}
        if not puzzles:
            return results.solutions()
        started, done = time.monotonic(), len(entries) - len(puzzles)
        chunks = _chunks(puzzles, cluster.threads())
        answers = cluster.run(
            _tasks.solve,
            [[puzzles[index] for index in chunk] for chunk in chunks],
            options={**search, "memory": memory},
            build_tables=build_tables,
        )
        with closing(answers):
            for number, solutions in answers:
                results.add(dict(zip(chunks[number], solutions, strict=True)))
                done += len(solutions)
                report(Progress(done, len(entries), "puzzles", time.monotonic() - started))
        return results.solutions()


def prove(
    start: BoardLike,
    goal: Goal | None = None,
    **options: Any,
) -> Solution:
    """Proves the shortest solution of one board, with its search tree split across a Dask cluster.

    The options are those of `prove_many`.
    """
    reading = {name: options.pop(name) for name in _READING if name in options}
    return prove_many([_native.read_puzzle(start, goal, **reading)], **options)[0]


def prove_many(
    boards: Boards,
    *,
    client: Client | str | None = None,
    workers: int | None = None,
    output: Destination | BinaryIO | None = None,
    journal: Destination | None = None,
    build_tables: bool = False,
    subtrees: int | None = None,
    first_time: Seconds = 0.5,
    **options: Unpack[BatchOptions],
) -> list[Solution]:
    """As `solve_many`, but proves one board after another, each split into at least `subtrees` parts.

    A proof starts from an ordinary search of `first_time`. If `time` ends it early, its status is `solved`,
    and a repeated call goes on with it.
    """
    entries, search = _read(boards, options)
    for name in ("nodes", "all", "algorithm", "heuristic", "weight"):
        if search.get(name):
            raise InputError(f"a split proof does not take the option `{name}`")
    if any(isinstance(entry, dict) and "rules" in entry for entry in entries):
        raise InputError("a split proof is only for tiles with one blank; solve_many takes pieces")
    if subtrees is not None and not 1 <= subtrees <= 1_000_000:
        raise InputError("subtrees is from 1 to 1,000,000")
    plan = Plan(
        options={"metric": search["metric"], "memory": search["memory"]},
        notation=search["notation"],
        compact=search["compact"],
        time=search["time"],
        first_time=_native.search_options(time=first_time)["time"],
        subtrees=subtrees,
        build_tables=build_tables,
    )
    settings = {"run": "prove", **{name: search[name] for name in ("metric", "notation", "compact")}}
    with (
        Workers(client, workers, options.get("threads")) as cluster,
        open_results(entries, settings, output, journal) as results,
        closing(Reporter(options.get("progress"))) as report,
    ):
        for index in results.missing():
            if isinstance(puzzle := entries[index], dict):
                if plan.time is not None:
                    # Starting a local cluster is no part of the first puzzle's time.
                    cluster.threads()
                solution = Proof(index, puzzle, plan, results.journal).run(cluster, report)
                results.add({index: solution}, final=solution.status != "solved")
        return results.solutions()


def _read(boards: Boards, options: BatchOptions) -> tuple[list[_tasks.Puzzle | Solution], dict[str, Any]]:
    """The puzzles in canonical text, and the options of their search as plain values."""
    return _native.read_puzzles(boards, **options), _native.search_options(**options)


def _chunks(puzzles: dict[int, _tasks.Puzzle], threads: int) -> list[list[int]]:
    """Neighbouring small boards share a task; a larger board has one to itself."""
    most = min(_LARGEST_CHUNK, len(puzzles) // (_CHUNKS_PER_THREAD * threads))
    chunks: list[list[int]] = []
    room = 0
    for index, puzzle in puzzles.items():
        is_small = len(puzzle["start"].replace("/", " ").split()) <= _SMALL_BOARD
        if room <= 0 or not is_small:
            chunks.append([])
            room = most if is_small else 0
        chunks[-1].append(index)
        room -= 1
    return chunks
