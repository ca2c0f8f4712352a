class ClusterError(RuntimeError):
    """A run cannot go on. Whatever it had finished is in its journal."""
