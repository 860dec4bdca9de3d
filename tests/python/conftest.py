"""Each test runs in an empty directory, beside the command line of the same build."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def in_empty_directory(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def command(*words: str, code: int = 0) -> subprocess.CompletedProcess[str]:
    done = subprocess.run([sys.executable, "-m", "lightlab", *words], capture_output=True, text=True, check=False)
    assert done.returncode == code, done.stderr
    return done


def script(source: str) -> str:
    """Runs a program in an interpreter of its own, and returns its output."""
    Path("script.py").write_text(source)
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, timeout=300, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout
