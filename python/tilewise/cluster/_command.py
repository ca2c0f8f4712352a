"""The `tilewise-cluster` command."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .. import _native
from .._native import InputError, Solution
from . import _scaling
from ._errors import ClusterError
from ._journal import read_journal
from ._runs import prove_many, solve_many

_DONE, _NO, _BAD_INPUT, _LIMITED, _INTERRUPTED = 0, 1, 2, 3, 130


def main(arguments: Sequence[str] | None = None) -> int:
    options = vars(_parser().parse_args(arguments))
    try:
        if options["command"] == "scaling":
            print(*_scaling.report(read_journal(options["journal"])), sep="\n")
            return _DONE
        return _run(options)
    except BrokenPipeError:
        # Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _DONE
    except (InputError, ClusterError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt:
        is_saved = options.get("journal") or isinstance(options.get("output"), Path)
        print("interrupted" + ": the same command goes on from here" * bool(is_saved), file=sys.stderr)
        return _INTERRUPTED


def _run(options: dict[str, Any]) -> int:
    is_proof = options.pop("command") == "prove"
    options["_from_command"] = True
    boards = _boards(options.pop("input"), options)
    options.setdefault("output", sys.stdout.buffer)
    solutions = (prove_many if is_proof else solve_many)(boards, **options)
    must_prove = is_proof or options.get("optimal") or options.get("all")
    earned = {_status(solution, bool(must_prove)) for solution in solutions}
    return next((status for status in (_BAD_INPUT, _LIMITED, _NO) if status in earned), _DONE)


def _boards(words: list[str], options: dict[str, Any]) -> Path | list[dict[str, str]]:
    """A file's name, or a typed start and perhaps its goal."""
    goal = options.get("goal")
    if goal is not None and os.path.isfile(goal):
        options["goal"] = Path(goal)
    first, *rest = words
    if os.path.exists(first) or os.path.splitext(first)[1][1:2].isalpha():
        if rest:
            raise InputError("give one file of puzzles, or a start and perhaps a goal")
        return Path(first)
    if len(rest) + (goal is not None) > 1:
        raise InputError("give one start and at most one goal, each in quotes")
    reading = {
        name: options.pop(name, None) for name in ("goal", "size", "blank", "any_labels", "rules", "blanks")
    }
    reading["_from_command"] = True
    options.pop("pairs", None)
    return [_native.read_puzzle(first, **{**reading, **({"goal": rest[0]} if rest else {})})]


def _status(solution: Solution, must_prove: bool) -> int:
    if solution.status == "invalid":
        print(f"error: puzzle {solution.id!r}: {solution.reason}", file=sys.stderr)
        return _BAD_INPUT
    if (
        solution.status == "stopped"
        or solution.complete is False
        or (must_prove and solution.status == "solved")
    ):
        return _LIMITED
    return _NO if solution.status == "unsolvable" else _DONE


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tilewise-cluster",
        description="Solve puzzles on a Dask cluster. The answers are those of `tilewise solve --json`.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {_native.__version__}")
    commands = parser.add_subparsers(dest="command", required=True)

    solve = _search_command(commands, "solve", "solve a file of puzzles, each on one worker")
    solve.add_argument("--optimal", action="store_true", help="go on until each length is proved")
    solve.add_argument("--all", action="store_true", help="list every shortest solution")
    solve.add_argument("--max-solutions", type=int, metavar="N", help="the most that --all lists")
    solve.add_argument("--nodes", type=int, metavar="N", help="a limit of work for each puzzle")
    solve.add_argument("--algorithm", metavar="NAME", help="a textbook algorithm")
    solve.add_argument("--heuristic", metavar="NAME", help="its heuristic")
    solve.add_argument("--weight", type=float, help="the weight of weighted A*")

    prove = _search_command(commands, "prove", "prove one board at a time, split across all the workers")
    prove.add_argument("--subtrees", type=int, metavar="N", help="the least number of parts of a proof")
    prove.add_argument("--first-time", metavar="TIME", help="for the search that a proof starts from (0.5s)")

    scaling = commands.add_parser("scaling", help="work out from its subtrees how far a proof scales")
    scaling.add_argument("journal", type=Path, help="the journal of a `prove` run")
    return parser


def _search_command(commands: Any, name: str, about: str) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = commands.add_parser(
        name, help=about, description=about, argument_default=argparse.SUPPRESS
    )
    parser.add_argument("input", nargs="+", metavar="INPUT", help="a file of puzzles, or START [GOAL]")

    run = parser.add_argument_group("the cluster and the run").add_argument
    run("--scheduler", dest="client", metavar="ADDRESS", help="without it, a local cluster is started")
    run("--workers", type=int, metavar="N", help="the local cluster's processes (one a core)")
    run("--threads", type=int, metavar="N", help="the threads of each of them (1)")
    run("-o", "--output", type=Path, metavar="FILE", help="write here, and resume if the run was begun")
    run(
        "--journal", type=Path, metavar="FILE", help="what a resumed run reads (the output's name + .journal)"
    )
    run("--build-tables", action="store_true", help="first build the largest tables that fit --memory")

    add = parser.add_argument_group("as for `tilewise solve`").add_argument
    add("--goal", help="last, first, snail, or a board, typed or in a file")
    add("--size", metavar="WxH", help="the size of flat boards")
    add("--blank", metavar="LABEL", help="the label that stands for the blank")
    add("--rules", metavar="NAME", help="tiles, blocks, klotski or rush-hour")
    add("--blanks", type=int, metavar="N", help="the number of empty cells, for tiles that have several")
    add("--any-labels", action="store_true", help="accept numbers that are not each of 1 to the last")
    add("--pairs", action="store_true", help="take the boards two at a time, as start and goal")
    add("--metric", help="stm or mtm; for pieces step, slide or piece")
    add("--moves", metavar="NOTATION", help="blank, tile or labels")
    add("--compact", action="store_true", help="write runs with counts: R2U")
    add("--time", help="a limit for each puzzle, such as 100ms or 2h")
    add("--memory", metavar="SIZE", help="a cap for each worker, such as 2G")
    return parser
