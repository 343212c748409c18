"""Tests that need more than cargo: a browser, a Dask cluster or a schema validator."""

import os
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
FRACAS = os.environ.get("FRACAS", str(PROJECT / "target/release/fracas"))


@pytest.fixture
def fracas(tmp_path):
    def run(*args):
        return subprocess.run([FRACAS, *args], cwd=tmp_path, check=True, capture_output=True, text=True).stdout

    return run
