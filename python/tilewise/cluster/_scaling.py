"""How far a proof scales, worked out from the subtrees that its journal has measured."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Iterator

from ._journal import Journal

THREADS = (2, 16, 128, 1024, 8192)


def speedup(rounds: list[list[int]], threads: int) -> float:
    """Rounds run one after another; in each, a free thread takes the largest subtree left."""
    elapsed = 0
    for sizes in rounds:
        loads = [0] * threads
        for size in sorted(sizes, reverse=True):
            heapq.heapreplace(loads, loads[0] + size)
        elapsed += max(loads)
    return sum(map(sum, rounds)) / elapsed if elapsed else 1.0


def report(journal: Journal) -> Iterator[str]:
    for puzzle in journal.puzzles():
        rounds: dict[int, dict[str, int]] = defaultdict(dict)
        for fact in journal.about(puzzle, "searched"):
            rounds[fact["bound"]].update((part["prefix"], part["nodes"]) for part in fact["subtrees"])
        sizes = {bound: list(nodes.values()) for bound, nodes in sorted(rounds.items()) if nodes}
        if not sizes:
            continue
        yield f"puzzle {puzzle + 1}"
        yield f"{'bound':>7}{'subtrees':>10}{'nodes':>18}{'largest':>16}{'nodes/largest':>15}"
        for bound, nodes in sizes.items():
            total, largest = sum(nodes), max(nodes)
            yield f"{bound:>7}{len(nodes):>10,}{total:>18,}{largest:>16,}{total / max(largest, 1):>15.0f}"
        yield "threads" + "".join(f"{threads:>8}" for threads in THREADS)
        yield "speedup" + "".join(f"{speedup(list(sizes.values()), threads):>8.1f}" for threads in THREADS)
