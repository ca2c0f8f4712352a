"""Runs on a Dask cluster: a batch across the workers, or one proof split into subtrees."""

try:
    import distributed  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "cluster runs need Dask: pip install 'tilewise[dask]'", name=error.name
    ) from error

from ._errors import ClusterError
from ._runs import prove, prove_many, solve_many
from ._workers import local_cluster

__all__ = ["ClusterError", "local_cluster", "prove", "prove_many", "solve_many"]
