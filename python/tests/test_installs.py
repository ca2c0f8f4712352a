"""Each way to install the package, into a fresh environment outside the checkout."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from support import ROOT

pytestmark = pytest.mark.long


def run(*command: object, folder: Path) -> str:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    # The three builds share their dependencies.
    environment.setdefault("CARGO_TARGET_DIR", str(ROOT / "target"))
    words = list(map(str, command))
    return subprocess.run(
        words, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_the_package_installs_and_runs(source: str, tmp_path: Path) -> None:
    if source == "git":
        address = f"git+{ROOT.as_uri()}"
    else:
        how = ["build", "--release", "--locked"] if source == "wheel" else ["sdist"]
        run(sys.executable, "-m", "maturin", *how, "--out", tmp_path / "dist", folder=ROOT)
        [archive] = (tmp_path / "dist").iterdir()
        assert source == "sdist" or "-cp310-abi3-" in archive.name
        address = archive.as_uri()
    venv.create(tmp_path / "fresh", with_pip=True)
    programs = tmp_path / "fresh" / ("Scripts" if os.name == "nt" else "bin")
    run(programs / "pip", "install", "--no-cache-dir", address, folder=tmp_path)

    script = "import tilewise; print(tilewise.solve('123/.46/758').moves, tilewise.__file__)"
    moves, file = run(programs / "python", "-c", script, folder=tmp_path).split(maxsplit=1)
    assert moves == "RDR"
    assert {"py.typed", "_native.pyi"} <= set(os.listdir(Path(file).parent))
    assert json.loads(run(programs / "tilewise", "solve", "12/.3", "--json", folder=tmp_path))["moves"] == "R"
    if source == "wheel":
        run(programs / "pip", "install", f"tilewise[dask] @ {address}", folder=tmp_path)
        answer = run(programs / "tilewise-cluster", "solve", "12/.3", "--workers", 1, folder=tmp_path)
        assert json.loads(answer)["moves"] == "R"
