"""Turns the system's ways of ending a process into `tree.quit`, so that the game gets to save."""

from __future__ import annotations

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO

from framework.scene import SceneTree

_HANGUP, _CTRL_BREAK = getattr(signal, "SIGHUP", None), getattr(signal, "SIGBREAK", None)
_HANGUP_EXIT_CODE = 129


@contextmanager
def quitting_on_signals(tree: SceneTree) -> Iterator[None]:
    """The first Ctrl+C ends the run in good order. A second one breaks into a game that hangs."""

    def quit_tree(number: int, _: object) -> None:
        if number != _HANGUP:  # a terminal that closes sends several
            signal.signal(number, signal.default_int_handler)
        tree.quit(128 + number)

    with ExitStack() as stack:
        for number in filter(None, (signal.SIGINT, signal.SIGTERM, _HANGUP, _CTRL_BREAK)):
            if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):  # `nohup` ignores one
                with suppress(ValueError):  # only the main thread has signals
                    stack.callback(signal.signal, number, signal.signal(number, quit_tree))
        if sys.platform == "win32":
            from framework.platform.win32_session import calling_before_the_end

            stack.enter_context(calling_before_the_end(lambda: tree.quit(_HANGUP_EXIT_CODE)))
        yield


@contextmanager
def printing_without_fail() -> Iterator[None]:
    """The terminal may have closed, and a `print` before a save must not prevent it."""
    with redirect_stdout(sys.stdout and _Forgiving(sys.stdout)), redirect_stderr(sys.stderr and _Forgiving(sys.stderr)):
        yield


class _Forgiving:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with suppress(OSError):
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._stream.flush()
