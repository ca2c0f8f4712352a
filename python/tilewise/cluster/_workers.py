"""The client's side of Dask: finding workers, and handing them tasks."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack
from typing import Any, TypeVar

import dask.config
from dask.system import CPU_COUNT
from distributed import Client, LocalCluster, as_completed

from .._native import InputError, __version__
from . import _tasks
from ._errors import ClusterError

Answer = TypeVar("Answer")

# Dask's monitoring would take a tenth of a core from each local worker's search.
_QUIET = {
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "500ms",
    "distributed.admin.system-monitor.interval": "5s",
    "distributed.admin.system-monitor.gil.enabled": False,
}


def local_cluster(workers: int | None = None, threads: int = 1) -> LocalCluster:
    """Worker processes that only this machine can reach. By default they have a thread for each core."""
    with dask.config.set(_QUIET):
        return LocalCluster(
            n_workers=workers or max(1, CPU_COUNT // threads),
            threads_per_worker=threads,
            processes=True,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            # The workers map the same tables, which Dask would count against each of them.
            memory_limit=0,
            silence_logs=logging.ERROR,
        )


class Workers(ExitStack):
    """A cluster, reached when there is first work for it. On exit it closes only what it has opened."""

    def __init__(self, client: Client | str | None, workers: int | None, threads: int | None) -> None:
        super().__init__()
        if client is not None and (workers, threads) != (None, None):
            raise InputError("workers and threads shape a local cluster: a scheduler brings its own")
        if any(count is not None and count < 1 for count in (workers, threads)):
            raise InputError("workers and threads are at least 1")
        self._client = client
        self._shape = (workers, threads or 1)

    @property
    def client(self) -> Client:
        if self._client is None or isinstance(self._client, str):
            cluster = self._client or self.enter_context(local_cluster(*self._shape))
            try:
                client: Client = self.enter_context(Client(cluster, set_as_default=False))
            except (OSError, ValueError) as error:
                raise ClusterError(f"cannot reach the scheduler at {cluster}: {error}") from error
            self._client = client
        return self._client

    def threads(self) -> int:
        """How many tasks can run at once just now; at least 1."""
        return max(1, sum(self.client.nthreads().values()))

    def run(
        self,
        task: Callable[..., Answer],
        jobs: Sequence[object],
        deadline: float | None = None,
        **arguments: Any,
    ) -> Generator[tuple[int, Answer], None, None]:
        """Each job's number with its answer, as they finish, until `deadline` on the monotonic clock.

        Closing the generator cancels the rest. Dask repeats the jobs of a worker that dies; a job that it
        gives up on raises here.
        """
        # A tuple or list would be taken for a part of the task graph.
        parcels = [_tasks.Call(task, job, arguments, __version__) for job in jobs]
        key = f"tilewise_{task.__name__}"
        futures = self.client.map(_tasks.perform, parcels, key=key, pure=False, retries=2)
        numbers = {future: number for number, future in enumerate(futures)}
        timeout = None if deadline is None else max(deadline - time.monotonic(), 1e-3)
        try:
            for future in as_completed(futures, loop=self.client.loop, timeout=timeout):
                yield numbers[future], _answer(future)
        except asyncio.TimeoutError:
            if deadline is None:
                raise
        finally:
            for future in futures:
                future.release()


def _answer(future: Any) -> Any:
    try:
        return future.result()
    except (InputError, ClusterError):
        raise
    except Exception as error:
        raise ClusterError(f"the cluster gave up on a task: {type(error).__name__}: {error}") from error
