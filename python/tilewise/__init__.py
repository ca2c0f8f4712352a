"""A sliding-tile puzzle solver: the shortest solution, proved, or a short one by a deadline.

>>> import tilewise
>>> tilewise.solve("123/.46/758")
Solution(status='optimal', length=3, moves='RDR')
"""

from ._arrays import distances, lower_bounds
from ._native import (
    Board,
    InputError,
    Solution,
    __version__,
    distance,
    is_solvable,
    lower_bound,
    solve,
    solve_many,
)
from ._pictures import Sighting, read_picture
from ._practice import Check, Hint, check, hint, scramble
from ._progress import Progress

__all__ = [
    "Board",
    "Check",
    "Hint",
    "InputError",
    "Progress",
    "Sighting",
    "Solution",
    "__version__",
    "check",
    "distance",
    "distances",
    "hint",
    "is_solvable",
    "lower_bound",
    "lower_bounds",
    "read_picture",
    "scramble",
    "solve",
    "solve_many",
]
