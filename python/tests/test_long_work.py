import signal
import sys
import threading
from collections.abc import Callable

import pytest

import tilewise
from tilewise import Progress

# No search proves a board of this size, so only an interruption ends these calls.
ENDLESS: dict[str, Callable[..., object]] = {
    "solve": lambda board, **options: tilewise.solve(board, optimal=True, **options),
    "solve_many": lambda board, **options: tilewise.solve_many([board] * 3, optimal=True, **options),
    "textbook": lambda board, **options: tilewise.solve(board, algorithm="idastar", optimal=True, **options),
    "hint": lambda board, **options: tilewise.hint(board, optimal=True, **options),
    "review": lambda board, **options: tilewise.check(board, "", review=True, optimal=True, **options),
    "distance": lambda board, **options: tilewise.distance(board, **options),
    "distances": lambda board, **options: tilewise.distances([board] * 3, **options),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_ends_a_search_that_has_released_the_gil(name: str) -> None:
    board = tilewise.scramble(9, seed=1)
    # This thread can only run while the search does if the GIL is free.
    ctrl_c = threading.Timer(0.15, signal.raise_signal, [signal.SIGINT])
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        ctrl_c.start()
        with pytest.raises(KeyboardInterrupt):
            ENDLESS[name](board, memory="300M")
    finally:
        ctrl_c.join()
        signal.signal(signal.SIGINT, before)
    assert tilewise.solve("12/.3").moves == "R"


def test_an_interrupted_search_keeps_what_it_had() -> None:
    board, seen = tilewise.scramble(9, seed=1), []

    def stop_at_a_solution(progress: Progress) -> None:
        seen.append(progress)
        if progress.length or progress.done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as raised:
        tilewise.solve(board, optimal=True, progress=stop_at_a_solution)
    assert tilewise.check(board, raised.value.partial.moves).length <= seen[-1].length

    with pytest.raises(KeyboardInterrupt) as raised:
        tilewise.solve_many(["12/.3", board, board], optimal=True, threads=1, progress=stop_at_a_solution)
    first, _, last = raised.value.partial
    assert (first.moves, last) == ("R", None)
    assert (seen[-1].done, seen[-1].total, seen[-1].unit) == (1, 3, "puzzles")


def test_progress_shows_on_a_terminal_and_nowhere_else(
    capsys: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("tilewise._progress._QUIET_SECONDS", 0.01)
    board = tilewise.scramble(9, seed=1)
    tilewise.solve(board, time=0.4, threads=1)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    tilewise.solve(board, time=0.4, threads=1)
    shown = capsys.readouterr().err
    assert "tilewise: " in shown
    assert shown.endswith(" \r")
