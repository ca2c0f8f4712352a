"""For those who test or train a heuristic. It needs NumPy.

Boards have the numbers from 0, which is the blank, in at most 256 cells. A move is an index of `MOVES`:
the way that the blank goes.
"""

from ._audit import Audit, Inconsistency, Overestimate, audit
from ._moves import MOVES, optimal_moves, step, successors
from ._search import Search, search

__all__ = [
    "MOVES",
    "Audit",
    "Inconsistency",
    "Overestimate",
    "Search",
    "audit",
    "optimal_moves",
    "search",
    "step",
    "successors",
]
