"""Runs on a real cluster of two worker processes, on the loopback address."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import psutil
import pytest
from distributed import Client
from distributed.system import MEMORY_LIMIT
from support import KORF_1, command, python, records, without

import tilewise
from tilewise import InputError, Progress, cluster
from tilewise.cluster import _tasks
from tilewise.cluster._command import main

# With no time for the first search, all of the proof is left to the workers.
PROOF: dict[str, Any] = {"first_time": 0, "subtrees": 100}
KILL_SELF = """
import sys, psutil, tilewise
from tilewise import cluster
out = sys.argv[1]
def kill(progress):
    if {when}:
        print(*(child.pid for child in psutil.Process().children(recursive=True)), flush=True)
        psutil.Process().kill()
cluster.{call}
"""


@pytest.fixture(scope="module")
def client() -> Iterator[Client]:
    with cluster.local_cluster(2) as local, Client(local, set_as_default=False) as client:
        yield client


def wait_until(is_so: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 120
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Killer:
    """A `progress` function that kills one worker as soon as `when` holds."""

    def __init__(self, client: Client, when: Callable[[Progress], bool]) -> None:
        client.wait_for_workers(2, timeout=120)
        self.victim, self.when, self.has_killed = (
            psutil.Process(min(client.run(os.getpid).values())),
            when,
            False,
        )

    def __call__(self, progress: Progress) -> None:
        if not self.has_killed and self.when(progress):
            self.victim.kill()
            self.has_killed = True


def subtrees(output: Path) -> list[tuple[int, str]]:
    facts = [line["fact"] for line in records(Path(f"{output}.journal").read_text())[1:]]
    return [(fact["bound"], part["prefix"]) for fact in facts for part in fact.get("subtrees", [])]


def test_the_command_prints_what_solve_prints(
    client: Client, tmp_path: Path, capfd: pytest.CaptureFixture[str]
) -> None:
    file = tmp_path / "boards.txt"
    file.write_text("123/.46/758\n123/456/87.\n123/456/77.\nAB/.C\n" * 40)
    expected = command("solve", file, "--json", "--moves", "labels")
    status = main(["solve", str(file), "--moves", "labels", "--scheduler", client.scheduler.address])
    found = [without(record, "seconds", "nodes") for record in records(capfd.readouterr().out)]
    assert found == [without(record, "seconds", "nodes") for record in records(expected.stdout)]
    assert status == expected.returncode == 2


def test_boards_with_walls_are_solved_and_proved(client: Client) -> None:
    boards = tilewise.scramble(goal="1 2 3 4/5 = 6 7/8 9 10 11/12 13 14 .", count=2, seed=1, distance=30)
    assert [one.length for one in cluster.solve_many(boards, client=client)] == [30, 30]
    solution = cluster.prove(boards[0], client=client, **PROOF)
    assert (solution.status, solution.length) == ("optimal", 30)


def test_the_local_cluster_listens_only_on_the_loopback_address(client: Client) -> None:
    processes = [psutil.Process(), *map(psutil.Process, client.run(os.getpid).values())]
    sockets = [socket for process in processes for socket in process.net_connections()]
    assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {"127.0.0.1"}


def test_a_batch_outlives_a_worker(client: Client, tmp_path: Path) -> None:
    boards, output = tilewise.scramble(8, 20, seed=1), tmp_path / "answers.jsonl"
    killer = Killer(client, lambda progress: progress.done >= 4)
    solutions = cluster.solve_many(boards, client=client, output=output, time=0.05, progress=killer)
    assert killer.has_killed
    assert records(output.read_text()) == [solution.to_dict() for solution in solutions]
    assert all(tilewise.check(board, one.moves) for board, one in zip(boards, solutions, strict=True))


def test_a_proof_outlives_a_worker(
    client: Client, tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    output = tmp_path / "proof.jsonl"
    killer = Killer(
        client, lambda progress: progress.lower_bound >= 53 and 0 < progress.done < progress.total
    )
    solution = cluster.prove(KORF_1, "first", client=client, output=output, progress=killer, **PROOF)
    assert killer.has_killed
    assert (solution.status, solution.length, solution.lower_bound) == ("optimal", 57, 57)
    assert tilewise.check(KORF_1, solution.moves, "first")
    assert main(["scaling", f"{output}.journal"]) == 0
    assert "speedup" in capsys.readouterr().out


def test_a_batch_outlives_its_client_and_its_local_cluster_does_not(client: Client, tmp_path: Path) -> None:
    boards, output = tilewise.scramble(8, 20, seed=1), tmp_path / "answers.jsonl"
    call = "solve_many(tilewise.scramble(8, 20, seed=1), workers=1, output=out, time=0.05, progress=kill)"
    killed = python("-c", KILL_SELF.format(when="progress.done >= 5", call=call), output)
    assert killed.returncode in (-9, signal.SIGTERM), killed.stderr
    before = output.read_text()
    assert 0 < len(records(before)) < 20
    assert killed.stdout.split()
    for child in map(int, killed.stdout.split()):
        wait_until(lambda pid=child: not psutil.pid_exists(pid) or psutil.Process(pid).status() == "zombie")

    done: list[int] = []
    cluster.solve_many(
        boards, client=client, output=output, time=0.05, progress=lambda now: done.append(now.done)
    )
    assert done == list(range(6, 21))
    assert output.read_text().startswith(before)
    assert [record["start"] for record in records(output.read_text())] == list(map(str, boards))


def test_a_proof_outlives_its_client(client: Client, tmp_path: Path) -> None:
    output = tmp_path / "proof.jsonl"
    call = f"prove({KORF_1!r}, 'first', client=sys.argv[2], output=out, progress=kill, **{PROOF})"
    when = "progress.lower_bound >= 53 and 0 < progress.done < progress.total"
    killed = python("-c", KILL_SELF.format(when=when, call=call), output, client.scheduler.address)
    assert killed.returncode in (-9, signal.SIGTERM), killed.stderr
    assert output.read_text() == ""
    before = subtrees(output)

    solution = cluster.prove(KORF_1, "first", client=client, output=output, **PROOF)
    assert (solution.status, solution.length) == ("optimal", 57)
    assert records(output.read_text()) == [solution.to_dict()]
    after = subtrees(output)
    assert 0 < len(before) < len(after) == len(set(after))


@pytest.mark.parametrize(
    ("goal", "metric"), [("last", "stm"), ("last", "mtm"), ("1 2 3 4/5 6 7 8/? ? ? ?/? ? ? ?", "stm")]
)
def test_a_split_proof_finds_the_length_of_a_whole_one(client: Client, goal: str, metric: str) -> None:
    board = tilewise.scramble(4, seed=3, distance=24)
    solution = cluster.prove(board, goal, client=client, metric=metric, moves="labels", **PROOF)
    assert (solution.status, solution.length) == ("optimal", tilewise.distance(board, goal, metric=metric))
    assert (
        tilewise.check(board, solution.moves, goal, metric=metric, notation="labels").length
        == solution.length
    )


def test_proofs_that_need_no_split(client: Client) -> None:
    solutions = cluster.prove_many(["12/3.", "21/3.", "11", "4x1: 1 0 2 3"], client=client, build_tables=True)
    assert [(one.status, one.length) for one in solutions] == [
        ("optimal", 0),
        ("unsolvable", None),
        ("invalid", None),
        ("optimal", 2),
    ]


def test_a_proof_out_of_time_is_not_optimal_and_can_go_on(client: Client, tmp_path: Path) -> None:
    output = tmp_path / "proof.jsonl"
    arguments = ["prove", KORF_1, "first", "-o", str(output), "--scheduler", client.scheduler.address]
    assert main([*arguments, "--first-time", "0", "--subtrees", "100", "--time", "1ms"]) == 3
    assert [record["status"] for record in records(output.read_text())] == ["solved"]
    assert main([*arguments, "--subtrees", "100"]) == 0
    assert [record["length"] for record in records(output.read_text())] == [57]


def test_workers_drop_a_search_that_nobody_waits_for(client: Client) -> None:
    def busy() -> int:
        return sum(client.run(lambda dask_worker: len(dask_worker.active_threads)).values())

    wait_until(lambda: busy() == 0)
    arguments = ["solve", str(tilewise.scramble(9)), "--optimal", "--scheduler", client.scheduler.address]
    with subprocess.Popen([sys.executable, "-m", "tilewise.cluster", *arguments]) as doomed:
        try:
            wait_until(lambda: busy() == 1)
        finally:
            doomed.kill()
    wait_until(lambda: busy() == 0)


def test_local_workers_share_the_machines_memory(client: Client) -> None:
    client.wait_for_workers(2, timeout=120)
    caps = client.map(
        lambda asked: _tasks._on_this_worker({"memory": asked})["memory"], [None, 2 * MEMORY_LIMIT]
    )
    default, chosen = client.gather(caps)
    assert (default, chosen) == (MEMORY_LIMIT // 4, 2 * MEMORY_LIMIT)


def test_options_that_cannot_apply_are_refused(client: Client) -> None:
    with pytest.raises(InputError, match="local cluster"):
        cluster.solve_many(["12/.3"], client=client, workers=2)
    with pytest.raises(InputError, match="nodes"):
        cluster.prove("12/.3", client=client, nodes=5)
