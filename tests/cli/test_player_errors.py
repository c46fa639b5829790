"""A game that has no console, as a frozen one on Windows."""

import sys

import pytest

from framework.cli import main, player_errors
from framework.platform import message_box


@pytest.fixture
def play(tmp_path, monkeypatch):
    """Returns the exit code, the texts of the message boxes, and the log."""
    boxes, log = [], tmp_path / "logs" / "Star_hop.log"
    monkeypatch.setattr("platformdirs.user_log_path", lambda *_, **__: log.parent)
    monkeypatch.setattr(message_box, "show_error", lambda _, text: boxes.append(text))
    monkeypatch.setattr("framework.platform.runner.Runner._open_window", lambda *_: None)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(*options, has_console=False):
        boxes.clear()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "frozen", True, raising=False)
            patch.setattr(sys, "executable", str(tmp_path / "Star_hop.exe"))
            for name in () if has_console else ("stdout", "stderr"):
                patch.setattr(sys, name, None)
            exit_code = main(["run", str(tmp_path), "--frames", "2", *options])
        return exit_code, boxes, log.read_text("utf-8") if log.exists() else None

    yield run
    sys.modules.pop("trial", None)


@pytest.mark.parametrize(
    ("body", "sections", "options", "code", "words"),
    [
        ("def _process(self, delta): raise LookupError('no жук')", "", [], 1, "LookupError: no жук"),
        ("def _exit_tree(self): 1 / 0", "", [], 1, "ZeroDivisionError"),
        ("def _ready(self): sys.exit('the save is too new')", "", [], 1, "the save is too new"),
        ("pass", "window: {size: big}", [], 2, "project.yaml:3"),
        ("pass", "", ["--nonsense"], 2, "--nonsense"),
    ],
)
def test_an_error_is_shown_and_logged(play, write_game, body, sections, options, code, words):
    write_game(body, sections)
    exit_code, (box,), log = play(*options)
    assert exit_code == code and words in log and words in box and box.endswith("Star_hop.log")


def test_a_good_run_can_print_and_leaves_nothing(play, write_game):
    write_game("def _ready(self): sys.stdout.write('hello'); sys.stdout.flush(); sys.stderr.flush()")
    assert play() == (0, [], None)


def test_nothing_waits_for_a_click_with_a_console_or_headless(play, write_game, capfd):
    write_game("def _ready(self): raise LookupError('gone')")
    assert play("--headless")[:2] == (1, [])
    exit_code, boxes, log = play(has_console=True)
    assert (exit_code, boxes, log.count("LookupError: gone")) == (1, [], 2)
    assert "LookupError: gone" in capfd.readouterr().err


def test_warnings_are_logged_within_a_limit(play, write_game, tmp_path, monkeypatch):
    monkeypatch.setattr(player_errors, "LARGEST_LOG_BYTES", 100)
    write_game("def _ready(self): print(*range(500), file=sys.stderr)")
    exit_code, boxes, log = play()
    assert (exit_code, boxes) == (0, []) and log.endswith("499\n")
    assert sum(each.stat().st_size for each in (tmp_path / "logs").iterdir()) < 250


def test_the_box_is_shown_when_no_log_can_be_written(play, write_game, tmp_path):
    (tmp_path / "logs").touch()
    write_game("def _ready(self): raise LookupError('gone')")
    assert play()[1][0].endswith("LookupError: gone")
