import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")

BOARD = "15,14,1,6,9,11,4,12,0,10,7,3,13,8,5,2"

FORK_DURING_A_BUILD = f"""
import os, signal, threading, time, tilewise
from tilewise import _native
def build():
    _native.build_tables("{BOARD}", memory="60M", threads=1)
threading.Thread(target=build, daemon=True).start()
while not any(name.startswith(".4x4-pattern-7") for name in os.listdir(os.environ["TILEWISE_TABLES"])):
    time.sleep(0.001)
if os.fork() == 0:
    signal.alarm(240)
    build()
    os._exit(tilewise.distance("{BOARD}"))
os._exit(os.waitstatus_to_exitcode(os.wait()[1]))
"""

TRUNCATE_IN_USE = f"""
import os, pathlib, tilewise
tilewise._native.build_tables("{BOARD}", memory="20M")
tilewise.distance("{BOARD}", memory="20M")
for table in pathlib.Path(os.environ["TILEWISE_TABLES"]).iterdir():
    table.write_bytes(b"")
os._exit(tilewise.distance("{BOARD}", memory="20M"))
"""


@pytest.mark.parametrize("script", [FORK_DURING_A_BUILD, TRUNCATE_IN_USE], ids=["fork", "truncation"])
def test_a_process_still_finds_the_distance(script: str, tmp_path: Path) -> None:
    environment = {**os.environ, "TILEWISE_TABLES": str(tmp_path)}
    assert subprocess.run([sys.executable, "-c", script], env=environment, check=False).returncode == 52
