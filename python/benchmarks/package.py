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
from tilewise import study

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


def one_solve(count: int) -> None:
    """A whole call, with the search and the freeing of its result. The forms take turns."""

    def empty() -> None:
        pass

    boards = tilewise.scramble(3, count, seed=1)
    forms: dict[str, list[Any]] = {
        "the text of a solved board": ["1 2 3/4 5 6/7 8 0"] * count,
        "text": list(map(str, boards)),
        "nested lists": [board.tolist() for board in boards],
        "a Board": boards,
        "a NumPy array": list(np.array(boards)),
    }
    rounds = [[timeit.timeit(empty, number=count), *map(one_by_one, forms.values())] for _ in range(25)]
    call, *times = (min(turns) / count for turns in zip(*rounds, strict=True))
    report("an empty Python call", f"{call * 1e9:.0f} ns")
    for name, whole in zip(forms, times, strict=True):
        report(f"one 3x3 solve, from {name}", f"{whole * 1e9:.0f} ns: {whole / call:.1f} empty calls")


def one_by_one(starts: list[Any]) -> float:
    solve, started = tilewise.solve, time.perf_counter()
    for start in starts:
        solve(start)
    return time.perf_counter() - started


def arrays(command: str, count: int) -> None:
    boards = np.tile(np.array(tilewise.scramble(3, count // 10, seed=1)), (10, 1, 1))
    pairs = "".join(f"{''.join(map(str, row))}\n12345678.\n" for row in boards.reshape(-1, 9).tolist())
    with tempfile.TemporaryFile() as file:
        file.write(pairs.replace("0", ".").encode())

        def by_judge() -> float:
            file.seek(0)
            return seconds(lambda: subprocess.check_output([command, "judge", "prev19"], stdin=file))

        turns = [(by_judge(), seconds(lambda: tilewise.distances(boards, threads=1))) for _ in range(5)]
    theirs, ours = map(statistics.median, zip(*turns, strict=True))
    figures = f"{ours:.3f} s; judge {theirs:.3f} s: {ours / theirs:.2f}x"
    report(f"distances, {count:,} 3x3 boards, one thread", figures)


def training(count: int) -> None:
    boards = np.tile(np.array(tilewise.scramble(3, count // 10, seed=1), np.uint8), (10, 1, 1))
    moves = np.random.default_rng(1).integers(4, size=count, dtype=np.uint8)
    works: dict[str, Callable[[], object]] = {
        "successors": lambda: study.successors(boards),
        "step": lambda: study.step(boards, moves),
        "optimal_moves": lambda: study.optimal_moves(boards),
    }
    for name, work in works.items():
        rate = count / statistics.median(seconds(work) for _ in range(7))
        report(f"study.{name}, {count:,} 3x3 boards", f"{rate / 1e6:.0f} million a second")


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
    one_solve(1000 * scale)
    arrays(arguments.command, 100_000 * scale)
    training(100_000 * scale)
    if arguments.peer:
        beside_peer(arguments.peer, "random 3x3 boards", tilewise.scramble(3, 2 * scale, seed=1))
        beside_peer(
            arguments.peer, "4x4 boards of 22 moves", tilewise.scramble(4, scale, seed=1, distance=22)
        )


if __name__ == "__main__":
    main()
