"""The package beside the command, beside an empty call, and beside slidingpuzzle."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import tilewise

PEER = """
import json, sys, time, slidingpuzzle
boards = [slidingpuzzle.from_rows(*rows) for rows in json.load(sys.stdin)]
started = time.perf_counter()
lengths = [len(slidingpuzzle.search(board).solution) for board in boards]
print(json.dumps([time.perf_counter() - started, lengths]))
"""


def report(what: str, figures: str) -> None:
    print(f"  {what:<48} {figures}", flush=True)


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def batch(command: str, count: int) -> None:
    """Both sides load their tables from the store within the time measured."""
    script = "import sys, time, tilewise; t = time.perf_counter(); tilewise.solve_many(sys.argv[1])"
    script += "; print(time.perf_counter() - t)"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "boards.txt")
        file.write_text("".join(f"{board}\n" for board in tilewise.scramble(4, count, seed=1)))

        def by_command() -> float:
            return seconds(lambda: subprocess.check_output([command, "solve", "--json", file]))

        def by_package() -> float:
            return float(subprocess.check_output([sys.executable, "-c", script, file]))

        by_command()  # Builds the tables if the store lacks them.
        theirs, ours = map(
            statistics.median, zip(*((by_command(), by_package()) for _ in range(3)), strict=True)
        )
    report(
        f"solve_many, {count:,} 4x4 boards", f"{ours:.3f} s; the command {theirs:.3f} s: {ours / theirs:.2f}x"
    )


def overhead(count: int) -> None:
    """A call's time beyond that of the search, which each solution reports in whole microseconds."""

    def empty() -> None:
        pass

    call = min(timeit.repeat(empty, number=200_000, repeat=7)) / 200_000
    report("an empty Python call", f"{call * 1e9:.0f} ns")
    boards = tilewise.scramble(3, count, seed=1)
    forms: dict[str, list[Any]] = {
        "text": list(map(str, boards)),
        "nested lists": [board.tolist() for board in boards],
        "a Board": boards,
        "a NumPy array": list(np.array(boards)),
    }
    for name, starts in forms.items():
        whole, search = min((one_by_one(starts) for _ in range(9)), key=lambda times: times[0] - times[1])
        extra = whole - search
        figures = f"{search * 1e6:.2f} us of search + {extra * 1e9:.0f} ns: {extra / call:.1f} empty calls"
        report(f"one 3x3 solve, from {name}", figures)


def one_by_one(starts: list[Any]) -> tuple[float, float]:
    """The mean time of a call, and of the search within it."""
    solve, whole, search = tilewise.solve, 0.0, 0.0
    for first in range(0, len(starts), 50):
        few = starts[first : first + 50]
        started = time.perf_counter()
        solutions = [solve(start) for start in few]
        whole += time.perf_counter() - started
        # Rounding down loses half a microsecond on average.
        search += sum((solution.seconds or 0.0) + 0.5e-6 for solution in solutions)
        whole += seconds(solutions.clear)
    return whole / len(starts), search / len(starts)


def arrays(count: int) -> None:
    boards = np.tile(np.array(tilewise.scramble(3, 10_000, seed=1)), (count // 10_000, 1, 1))
    report(f"distances, {count:,} 3x3 boards", f"{seconds(lambda: tilewise.distances(boards)):.3f} s")


def beside_peer(python: str, name: str, boards: list[tilewise.Board]) -> None:
    rows = [board.tolist() for board in boards]
    theirs, lengths = json.loads(
        subprocess.check_output([python, "-c", PEER], input=json.dumps(rows).encode())
    )
    shortest = [tilewise.distance(board) for board in rows]
    ours = seconds(lambda: [tilewise.solve(board, threads=1) for board in rows])
    longer = sum(length != best for length, best in zip(lengths, shortest, strict=True))
    figures = f"{ours * 1e3:.3f} ms; slidingpuzzle {theirs:.2f} s: {theirs / ours:,.0f}x; {longer} longer"
    report(f"{len(boards)} {name}, one thread", figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", required=True, help="the tilewise program")
    parser.add_argument("--peer", help="a Python that has slidingpuzzle")
    parser.add_argument("--quick", action="store_true")
    arguments = parser.parse_args()
    scale = 1 if arguments.quick else 10
    batch(arguments.command, 200 * scale)
    overhead(1000 * scale)
    arrays(100_000 * scale)
    if arguments.peer:
        beside_peer(arguments.peer, "random 3x3 boards", tilewise.scramble(3, 2 * scale, seed=1))
        beside_peer(
            arguments.peer, "4x4 boards of 22 moves", tilewise.scramble(4, scale, seed=1, distance=22)
        )


if __name__ == "__main__":
    main()
