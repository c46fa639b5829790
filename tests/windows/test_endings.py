"""Windows' ways of ending a game, and what a player with no console sees."""

import ctypes
import os
import subprocess
import sys
from ctypes.wintypes import BOOL, DWORD, HWND, LPARAM
from pathlib import Path

import pytest

from tests.support.config import config_in
from tests.support.display import PATIENCE, stop, wait_for

user32 = ctypes.WinDLL("user32")
CLOSE, QUERYENDSESSION, ENDSESSION = 0x10, 0x11, 0x16

GAME = """
import os, signal, threading, time
from pathlib import Path
import framework as fw

def close_console():
    from framework.platform.win32_session import _console_handler
    _console_handler(2)  # as Windows calls it, on a thread of its own
    os._exit(99)

class Main(fw.Node):
    def _ready(self):
        self.get_tree().auto_accept_quit = False
        {ready}
        Path("started").write_text(str(os.getpid()))

    def _exit_tree(self):
        time.sleep(0.2)
        Path("saved").touch()
"""


@pytest.fixture
def start(tmp_path):
    started = []

    def start_game(ready, *options, python=sys.executable):
        (tmp_path / "project.yaml").write_text("main_scene: ending:Main")
        (tmp_path / "ending.py").write_text(GAME.format(ready=ready), "utf-8")
        command = [python, "-P", "-m", "framework", "run", *options]
        started.append(subprocess.Popen(command, cwd=tmp_path, env=os.environ | config_in(tmp_path)))
        return started[-1]

    yield start_game
    for process in started:
        stop(process)


def windows_of(process_id):
    found = []

    @ctypes.WINFUNCTYPE(BOOL, HWND, LPARAM)
    def note(window, _):
        user32.GetWindowThreadProcessId(HWND(window), ctypes.byref(owner := DWORD()))
        found.extend([HWND(window)] * (owner.value == process_id))
        return True

    user32.EnumWindows(note, None)
    return found


@pytest.mark.parametrize("options", [[], ["--headless"]])
def test_logging_off_waits_for_the_save(start, tmp_path, options):
    game, started = start("pass", *options), tmp_path / "started"
    windows = windows_of(int(wait_for(lambda: started.exists() and started.read_text(), "the game")))
    # Another program calls it off the first time.
    for message, is_ending in ((QUERYENDSESSION, 0), (ENDSESSION, 0), (QUERYENDSESSION, 0), (ENDSESSION, 1)):
        assert not (tmp_path / "saved").exists()
        for each in windows:
            user32.SendMessageW(each, message, LPARAM(is_ending), None)
    game.kill()
    assert (tmp_path / "saved").exists()


@pytest.mark.parametrize(
    ("ready", "exit_code"),
    [
        ("threading.Thread(target=close_console, daemon=True).start()", 129),
        ("signal.raise_signal(signal.SIGBREAK)", 149),
    ],
)
def test_a_closed_console_and_ctrl_break_wait_for_the_save(start, tmp_path, ready, exit_code):
    assert start(ready, "--headless").wait(PATIENCE) == exit_code
    assert (tmp_path / "saved").exists()


def test_with_no_console_an_error_gets_a_message_box_and_a_log(start, tmp_path):
    game = start("raise LookupError('no жук')", python=Path(sys.executable).with_name("pythonw.exe"))
    box = HWND(wait_for(lambda: user32.FindWindowW("#32770", "framework"), "the message box"))
    text = ctypes.create_unicode_buffer(4000)
    wait_for(lambda: user32.GetDlgItemTextW(box, 0xFFFF, text, len(text)), "its text")
    (log,) = tmp_path.rglob("*.log")
    assert "LookupError: no жук" in log.read_text("utf-8")
    assert "LookupError: no жук" in text.value and str(log) in text.value
    user32.PostMessageW(box, CLOSE, None, None)
    assert game.wait(PATIENCE) == 1
