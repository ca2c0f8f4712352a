"""What a run does when its workers or its files let it down. The workers here are stand-ins."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
from support import KORF_1, InProcess, records

import tilewise
from tilewise import _native, cluster
from tilewise.cluster import ClusterError, _tasks
from tilewise.cluster._journal import Fact, open_journal
from tilewise.cluster._scaling import speedup

BOARDS = ["12/.3", "123/.46/758", "21/3.", "123/456/.78"]


@pytest.fixture
def output(tmp_path: Path) -> Path:
    return tmp_path / "answers.jsonl"


def prove(output: Path, **options: Any) -> tilewise.Solution:
    return cluster.prove(KORF_1, "first", output=output, first_time=0, subtrees=20, **options)


@pytest.mark.parametrize(
    "alter",
    [
        lambda branches: [branch for branch in branches if branch[1] is None],
        lambda branches: [(prefix, None, moves is None, 0, 0.0) for prefix, moves, *_ in branches],
        lambda branches: branches[:1] * len(branches),
        lambda branches: [(prefix, "U", True, 0, 0.0) for prefix, *_ in branches],
    ],
    ids=["lost", "cut short", "doubled", "wrong moves"],
)
def test_a_faulty_subtree_never_ends_in_optimal(workers: InProcess, output: Path, alter: Any) -> None:
    workers.alter = alter
    with pytest.raises(ClusterError):
        prove(output)
    assert output.read_text() == ""
    workers.alter = lambda branches: branches
    assert prove(output).length == 57


def rewrite_journal(output: Path, change: Callable[[list[Fact]], list[Fact]]) -> None:
    """Changes the facts under valid checksums, as a fault in the search would."""
    journal = Path(f"{output}.journal")
    header, *lines = records(journal.read_text())
    journal.unlink()
    output.unlink()
    with open_journal(journal, header["job"]) as rewritten:
        rewritten.add(*change([line["fact"] for line in lines]))


def raised(line: str) -> str:
    return json.dumps({**json.loads(line), "lower_bound": 59})


@pytest.mark.parametrize("place", ["first", "bound", "searched", "result", "bound beside a result"])
def test_a_journals_bound_above_a_solution_is_an_error(workers: InProcess, output: Path, place: str) -> None:
    def falsify(facts: list[Fact]) -> list[Fact]:
        last = {fact["kind"]: fact for fact in facts}
        if place in ("first", "result"):
            last[place]["line"] = raised(last[place]["line"])
        elif place == "searched":
            subtrees = [{"prefix": prefix, "nodes": 0, "seconds": 0} for prefix in last["split"]["prefixes"]]
            facts.append({**last["searched"], "bound": 57, "subtrees": subtrees})
        else:
            last["bound"]["lower_bound"] = 59
        return [fact for fact in facts if fact["kind"] != "result" or place.endswith("result")]

    assert prove(output).length == 57
    rewrite_journal(output, falsify)
    with pytest.raises(ClusterError, match=r"57 moves contradicts the lower bound of 5[89]"):
        prove(output)
    assert not output.exists() or output.read_text() == ""


def test_a_workers_bound_above_its_solution_is_an_error(
    workers: InProcess, output: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    faulty = tilewise.Solution.from_json(raised(tilewise.solve("12/.3").to_json()))
    monkeypatch.setattr(_tasks, "solve", lambda *_, **__: [faulty])
    with pytest.raises(ClusterError, match="contradicts"):
        cluster.solve_many(["12/.3"], output=output)
    assert output.read_text() == ""
    with pytest.raises(ClusterError, match="contradicts"):
        cluster.prove("12/.3")


def multi_tile_distances(width: int, height: int, deepest: int) -> dict[tuple[int, ...], int]:
    """Breadth-first search from the goal `last`, sharing no code with the package."""
    queue = [(*range(1, width * height), 0)]
    distances = {queue[0]: 0}
    for board in queue:
        for down, right in [(1, 0), (-1, 0), (0, 1), (0, -1)] if distances[board] < deepest else []:
            cells, (row, column) = list(board), divmod(board.index(0), width)
            while 0 <= row + down < height and 0 <= column + right < width:
                blank, row, column = row * width + column, row + down, column + right
                cells[blank], cells[row * width + column] = cells[row * width + column], 0
                if tuple(cells) not in distances:
                    distances[tuple(cells)] = distances[board] + 1
                    queue.append(tuple(cells))
    return distances


@pytest.mark.parametrize(("width", "height", "deepest"), [(4, 2, 25), (3, 3, 12), (4, 4, 7), (2, 5, 10)])
def test_no_run_of_tiles_is_lost_where_a_proof_is_cut(
    workers: InProcess, monkeypatch: pytest.MonkeyPatch, width: int, height: int, deepest: int
) -> None:
    def poor_first_answer(puzzles: list[dict[str, str]], **_: object) -> list[tilewise.Solution]:
        """A detour and no bound, so that only the subtrees can find the shortest length."""
        best = tilewise.solve(puzzles[0]["start"], metric="mtm")
        there_and_back = {"U": "UD", "D": "DU", "L": "LR", "R": "RL"}[best.moves[0]]
        fields = {"status": "solved", "moves": there_and_back + best.moves, "length": best.length + 2}
        return [tilewise.Solution.from_json(json.dumps({**best.to_dict(), **fields, "lower_bound": 0}))]

    monkeypatch.setattr(_tasks, "solve", poor_first_answer)
    distances = multi_tile_distances(width, height, deepest)
    boards = list(distances)[1:]
    # Near the goal, a solution may end before the cut, or at it.
    for board in boards[:40:4] + boards[:: len(boards) // 15]:
        for subtrees in (2, 7, 20, 60):
            proof = cluster.prove(list(board), size=(width, height), metric="mtm", subtrees=subtrees)
            assert (proof.status, proof.length) == ("optimal", distances[board]), (board, subtrees)
    assert any(
        prefix.endswith(("UU", "DD", "LL", "RR")) for prefix in workers.jobs if isinstance(prefix, str)
    )


def stop_within_round_53(progress: tilewise.Progress) -> None:
    if progress.lower_bound == 53 and progress.done:
        raise KeyboardInterrupt


@pytest.mark.parametrize("change", ["none", "damage", "release"])
def test_only_sound_subtrees_of_this_release_count(
    workers: InProcess, output: Path, change: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    with pytest.raises(KeyboardInterrupt):
        prove(output, progress=stop_within_round_53)
    journal = Path(f"{output}.journal")
    if change == "damage":
        journal.write_text(journal.read_text().replace('"bound": 53', '"bound": 55'))
    if change == "release":
        monkeypatch.setattr(_native, "__version__", "99")
    seen: list[tilewise.Progress] = []
    assert prove(output, progress=seen.append).length == 57
    assert (seen[0].lower_bound, seen[0].done > 0) == (53, change == "none")
    assert next(progress.done for progress in seen if progress.lower_bound == 55) == 0


def test_a_run_resumes_from_wherever_its_files_were_cut(workers: InProcess, output: Path) -> None:
    cluster.solve_many(BOARDS, output=output)
    journal = Path(f"{output}.journal")
    answers, facts = output.read_bytes(), journal.read_bytes()
    for cut in range(0, len(answers), 37):
        output.write_bytes(answers[:cut])
        cluster.solve_many(BOARDS, output=output)
        assert output.read_bytes() == answers
    assert len(workers.jobs) == len(BOARDS)
    for cut in range(0, len(facts), 41):
        output.unlink()
        journal.write_bytes(facts[:cut])
        cluster.solve_many(BOARDS, output=output)
        cluster.solve_many(BOARDS, output=output)
        assert [record["length"] for record in records(output.read_text())] == [1, 3, None, 2]


def test_other_peoples_files_are_left_alone(workers: InProcess, output: Path, tmp_path: Path) -> None:
    output.write_text("my notes\n")
    with pytest.raises(ClusterError, match="no journal"):
        cluster.solve_many(BOARDS, output=output)
    with pytest.raises(ClusterError, match="not a journal"):
        cluster.solve_many(BOARDS, journal=output)
    cluster.solve_many(BOARDS, journal=tmp_path / "journal")
    with pytest.raises(ClusterError, match="not in this run's journal"):
        cluster.solve_many(BOARDS, output=output, journal=tmp_path / "journal")
    assert output.read_text() == "my notes\n"


def test_a_journal_serves_one_job_and_one_run_at_a_time(workers: InProcess, output: Path) -> None:
    cluster.solve_many(BOARDS, output=output)
    cluster.solve_many(BOARDS, output=output, memory="1G")
    for boards, options in [(BOARDS[::-1], {}), (BOARDS, {"metric": "mtm"}), (BOARDS, {"goal": "first"})]:
        with pytest.raises(ClusterError, match="other puzzles or options"):
            cluster.solve_many(boards, output=output, **options)
    journal = output.with_name("shared")
    with open_journal(journal, "a job"), pytest.raises(ClusterError, match="another run"):
        cluster.solve_many(BOARDS, journal=journal)


def test_a_worker_of_another_release_refuses() -> None:
    with pytest.raises(ClusterError, match="a worker has"):
        _tasks.perform(_tasks.Call(print, "", {}, "0.0.0"))


def test_the_largest_subtree_limits_the_speedup() -> None:
    assert speedup([[1] * 8], 4) == 4
    assert speedup([[6, 1, 1], [4, 4]], 100) == 1.6
