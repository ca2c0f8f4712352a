"""What runs on the workers. A task uses one thread, so a worker uses as many as Dask has given it."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Any

from distributed import get_worker
from distributed.worker_memory import WorkerMemoryManager

from .. import _native
from .._progress import Progress
from ._errors import ClusterError

Puzzle = dict[str, str]
Options = dict[str, Any]

# Of what Dask allows a worker; the rest is for the interpreter and the answers.
_SHARE_OF_SEARCHES = 0.75

_prepared: set[str] = set()
_preparing = threading.Lock()


class Call:
    """One task, with the release that asks for it."""

    def __init__(
        self, task: Callable[..., Any], job: object, arguments: dict[str, Any], release: str
    ) -> None:
        self.task, self.job, self.arguments, self.release = task, job, arguments, release


def perform(call: Call) -> Any:
    # Releases may split a proof differently, and the parts of two splits prove nothing.
    if call.release != _native.__version__:
        raise ClusterError(f"the client has tilewise {call.release}, but a worker has {_native.__version__}")
    return call.task(call.job, **call.arguments)


def solve(puzzles: list[Puzzle], options: Options, build_tables: bool) -> list[_native.Solution]:
    options = _on_this_worker(options)
    if build_tables:
        for puzzle in (puzzle for puzzle in puzzles if "rules" not in puzzle):
            _build_tables(puzzle, options)
    return _native.solve_many(puzzles, **options)


def search(
    prefixes: list[str], puzzle: Puzzle, bound: int, options: Options, build_tables: bool
) -> list[tuple[str, str | None, bool, int, float]]:
    options = _on_this_worker(options)
    if build_tables:
        _build_tables(puzzle, options)
    return _native.search_branches(
        puzzle["start"], prefixes, bound, goal=puzzle["goal"], optimal=True, **options
    )


def _build_tables(puzzle: Puzzle, options: Options) -> None:
    """Once for each process; the store's locks make that once for each machine."""
    key = f"{puzzle['goal']} {options['metric']} {options['memory']}"
    with _preparing:
        if key not in _prepared and _native.is_solvable(puzzle["start"], puzzle["goal"]):
            # The worker's other threads wait at the lock meanwhile, so their cores are free.
            _native.build_tables(
                puzzle["start"],
                goal=puzzle["goal"],
                metric=options["metric"],
                memory=options["memory"],
                progress=options["progress"],
                threads=get_worker().state.nthreads,
            )
            _prepared.add(key)


def _on_this_worker(options: Options) -> Options:
    worker = get_worker()
    key = worker.get_current_task()

    def stop_if_abandoned(_: Progress) -> None:
        # Dask cannot interrupt a task, and a search that nobody waits for might run for days.
        task = worker.state.tasks.get(key)
        if task is None or task.state == "cancelled" or worker.status.name in ("closing", "closed"):
            raise ClusterError("the task was cancelled")

    memory = _cap(options.get("memory"), worker.memory_manager)
    return {**options, "threads": 1, "memory": memory, "progress": stop_if_abandoned}


def _cap(asked: int | None, manager: WorkerMemoryManager) -> int | None:
    """What all the searches of this worker may take together."""
    limit, pause = manager.memory_limit, manager.memory_pause_fraction
    if not limit:
        return asked
    # Dask pauses a worker that nears its limit, and then kills it.
    most = int(limit * pause * _SHARE_OF_SEARCHES) if pause else None
    return min(filter(None, (asked or limit // 2, most)))
