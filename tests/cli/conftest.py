import os
import subprocess
import sys

import pytest

from tests.support.config import config_in


@pytest.fixture
def framework(tmp_path):
    """Runs the command in a process of its own, in an empty folder, with no display."""

    def run(*arguments, env=None):
        environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
        return subprocess.run(
            [sys.executable, "-P", "-m", "framework", *map(str, arguments)],
            cwd=tmp_path,
            env=environment | config_in(tmp_path / "config") | (env or {}),
            capture_output=True,
            encoding="utf-8",
            timeout=900,
        )

    return run


@pytest.fixture
def write_game(tmp_path):
    """Writes a project whose main scene is a Node with this class body."""

    def write(body="pass", sections=""):
        (tmp_path / "project.yaml").write_text(f"name: Trial\nmain_scene: trial:Main\n{sections}", "utf-8")
        indented = "".join(f"    {line}\n" for line in body.strip().splitlines())
        (tmp_path / "trial.py").write_text(
            f"import sys\nimport framework as fw\nclass Main(fw.Node):\n{indented}", "utf-8"
        )

    return write
