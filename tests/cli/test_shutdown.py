"""Every way out of a game runs every `_exit_tree`."""

import os
import signal
import subprocess
import sys

import pytest

import framework as fw
from framework.platform.runner import Runner

posix_only = pytest.mark.skipif(os.name != "posix", reason="it is about POSIX signals and terminals")

GAME = """
import os, signal, sys
import framework as fw

class Saver(fw.Node2D):
    def _exit_tree(self):
        print("saving", flush=True)
        hero = self.get_tree().current_scene
        with open("saves", "a") as file:
            file.write(f"{self.name} {hero.position.x:g} {self.get_node('/root/First').position.x:g},")

class Main(fw.Node2D):
    def _enter_tree(self):
        self.position = (5, 0)
        self.add_child(Saver(name="Child"))
"""
ALL_SAVED = "Child 5 0,Second 5 0,First 5 0,"


@pytest.fixture
def write_saving_game(tmp_path):
    def write(body):
        autoloads = "autoloads: {First: 'saving:Saver', Second: 'saving:Saver'}"
        (tmp_path / "project.yaml").write_text(f"main_scene: saving:Main\n{autoloads}")
        (tmp_path / "saving.py").write_text(GAME + "".join(f"    {line}\n" for line in body.splitlines()))

    return write


@pytest.mark.parametrize(
    ("body", "exit_code", "errors"),
    [
        ("", 0, []),
        ("def _process(self, _): self.get_tree().quit(3)", 3, []),
        ("def _process(self, _): sys.exit(4)", 4, []),
        ("def _ready(self): sys.exit()", 0, []),
        ("def _ready(self): 1 / 0", 1, ["ZeroDivisionError"]),
        ("def _physics_process(self, _): raise KeyboardInterrupt", None, ["KeyboardInterrupt"]),
        ("async def _ready(self):\n await self.get_tree().process_frame\n 1 / 0", 1, ["ZeroDivisionError"]),
        ("def _exit_tree(self): 1 / 0", 1, ["ZeroDivisionError"]),
        ("def _exit_tree(self): sys.exit(5)", 5, []),
        ("def _process(self, _): 1 / 0\ndef _exit_tree(self): sys.exit()", 1, ["ZeroDivisionError"]),
        ("def _process(self, _): sys.exit()\ndef _exit_tree(self): 1 / 0", 1, ["ZeroDivisionError"]),
        ("def _process(self, _): 1 / 0\ndef _exit_tree(self): [][0]", 1, ["ZeroDivisionError", "IndexError"]),
        ("def _exit_tree(self): self.get_tree().change_scene_to_node(fw.Node())", 0, []),
        ("def _process(self, _): signal.raise_signal(signal.SIGTERM)", 128 + signal.SIGTERM, []),
        ("def _exit_tree(self): signal.raise_signal(signal.SIGINT)", 128 + signal.SIGINT, []),
    ],
)
def test_every_node_saves(framework, write_saving_game, tmp_path, body, exit_code, errors):
    write_saving_game(body)
    done = framework("run", "--headless", "--frames", 5)
    assert (tmp_path / "saves").read_text() == ALL_SAVED
    assert exit_code in (None, done.returncode)
    assert all(each in done.stderr for each in errors) and bool(done.stderr) == bool(errors)


@posix_only
def test_closing_the_terminal_lets_a_game_print_and_save(write_saving_game, tmp_path):
    write_saving_game("def _ready(self): print('playing')")
    terminal, games_side = os.openpty()
    name = os.ttyname(games_side)
    with subprocess.Popen(
        [sys.executable, "-m", "framework", "run", "--headless"],
        cwd=tmp_path,
        stdout=games_side,
        stderr=games_side,
        start_new_session=True,
        preexec_fn=lambda: os.close(os.open(name, os.O_RDWR)),  # which makes it the game's terminal
    ) as game:
        os.close(games_side)
        assert os.read(terminal, 7) == b"playing"
        os.close(terminal)
        game.wait(60)
    assert (tmp_path / "saves").read_text() == ALL_SAVED


@posix_only
@pytest.mark.parametrize(("handler", "frames"), [(signal.SIG_DFL, 1), (signal.SIG_IGN, 5)], ids=["usual", "nohup"])
def test_a_hangup_quits_unless_it_is_ignored(tree, handler, frames):
    runner = Runner(tree)
    runner.is_windowed, runner.max_frames = False, 5
    runner.polling.connect(lambda: [signal.raise_signal(signal.SIGHUP) for _ in range(2)])
    before = signal.signal(signal.SIGHUP, handler)
    try:
        runner.run()
    finally:
        assert signal.signal(signal.SIGHUP, before) == handler
    assert runner.frames == frames


def test_a_runner_can_go_on_after_its_frames_and_closes_the_tree_when_the_game_quits(tree):
    hero, runner = tree.root.add_child(fw.Node2D(position=(1, 2))), Runner(tree)
    runner.is_windowed, runner.max_frames = False, 2
    runner.run()
    assert hero.is_inside_tree()
    runner.max_frames = 4
    runner.stepped.connect(lambda _: tree.quit())
    runner.run()
    assert runner.frames == 3 and not hero.is_inside_tree() and hero.global_position == (1, 2)
