"""`framework run --watch`. Each step waits for a line that the game or the command prints."""

import signal
import subprocess
import sys
from threading import Timer

import pytest

GAME = """
from pathlib import Path

import framework as fw


class Main(fw.Node):
    def _ready(self):
        Path(__file__).with_name("saved.json").write_text("{}")
        Path(__file__).with_name("saved.json").replace(Path(__file__).with_name("saved.tres"))
        print("ready one")

    def _exit_tree(self):
        Path(__file__).with_name("scores.yaml").write_text("best: 1")
        print("left")
"""


@pytest.fixture
def watcher(tmp_path):
    (tmp_path / "project.yaml").write_text("main_scene: game:Main")
    (tmp_path / "game.py").write_text(GAME)
    (tmp_path / "select.py").write_text("raise ImportError")
    command = [sys.executable, "-m", "framework", "run", "--watch", "--headless"]
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        (guard := Timer(300, process.kill)).start()
        try:
            assert until(process, "ready") == ["ready one"]
            yield process
        finally:
            guard.cancel()
            process.kill()


def until(process, start):
    lines = []
    while not (lines and lines[-1].startswith(start)):
        lines.append(line := process.stdout.readline())
        assert line, lines
    return [line.strip() for line in lines]


def test_each_save_starts_the_game_again_and_a_mistake_waits(watcher, tmp_path):
    for ignored in (".godot/cache.tres", "notes.txt", "game.gd", "test_game.py"):
        (tmp_path / ignored).parent.mkdir(exist_ok=True)
        (tmp_path / ignored).touch()
    (tmp_path / "game.py~").write_text(GAME.replace("one", "two"))
    (tmp_path / "game.py~").replace(tmp_path / "game.py")
    assert until(watcher, "ready") == ["game.py has changed, so the game starts again.", "left", "ready two"]

    (tmp_path / "game.py~").write_text(GAME.replace('"ready one"', "oops"))
    (tmp_path / "game.py~").replace(tmp_path / "game.py")
    assert "NameError: name 'oops' is not defined" in until(watcher, "Waiting")

    (tmp_path / "game.py~").write_text(GAME.replace('print("ready one")', "self.get_tree().quit(5)"))
    (tmp_path / "game.py~").replace(tmp_path / "game.py")
    assert watcher.wait() == 5


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
@pytest.mark.parametrize(("name", "exit_code"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_the_game_ends_with_the_watcher(watcher, name, exit_code):
    watcher.send_signal(getattr(signal, name))
    assert watcher.stdout.read() == "left\n"  # which returns once no process has the pipe
    assert watcher.wait() == exit_code
