"""A frozen game has no console, so its errors go to a log, and the one that ends it also to a message box."""

from __future__ import annotations

import os
import stat
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TextIO

from framework.core.terminal import say, traceback_lines

LARGEST_LOG_BYTES = 1 << 20
_ORDINARY_ENDS = (0, 129, 130, 143, 149)  # by the game, or by a signal
_SHOWN_LINES, _SHOWN_CHARACTERS = 8, 800  # what fits on a small screen


def run_for_player(execute: Callable[[Sequence[str]], int], arguments: Sequence[str]) -> int:
    name = Path(sys.executable).stem if hasattr(sys, "frozen") else "framework"
    needs_box = not _is_read(sys.stderr) and "--headless" not in arguments
    with (
        open(os.devnull, "w", encoding="utf-8", errors="replace") as nowhere,
        redirect_stdout(sys.stdout or nowhere),
        redirect_stderr(_Log(name, sys.stderr or nowhere)) as log,
    ):
        exit_code = _exit_code_of(execute, arguments)
    if needs_box and exit_code not in _ORDINARY_ENDS and log.latest:
        from framework.platform.message_box import show_error

        where = f"\n\nThis is also in {log.file}" if log.file.exists() else ""
        ending = "\n".join(log.latest.splitlines()[-_SHOWN_LINES:])
        show_error(name, f"{name} has stopped.\n\n{ending}{where}")
    return exit_code


def _exit_code_of(execute: Callable[[Sequence[str]], int], arguments: Sequence[str]) -> int:
    """Does what Python would do with an exception, while the log still listens."""
    try:
        return execute(arguments)
    except SystemExit as request:
        if isinstance(request.code, int | None):
            return request.code or 0
        say(request.code, file=sys.stderr)
    except Exception as error:
        say(*traceback_lines(error), file=sys.stderr)
    return 1


def _is_read(stream: TextIO | None) -> bool:
    """A desktop gives its programs no stream, the null device, or a socket to the system's log."""
    if stream is None:
        return False
    with suppress(OSError):
        mode = os.fstat(stream.fileno()).st_mode
        return stream.isatty() or stat.S_ISFIFO(mode) or stat.S_ISREG(mode)
    return True


class _Log:
    """Stands in for stderr. A run that has nothing to say leaves the file alone."""

    def __init__(self, name: str, console: TextIO) -> None:
        self.latest = ""
        self._name, self._console = name, console

    def __getattr__(self, name: str) -> Any:
        return getattr(self._console, name)

    def flush(self) -> None:
        self._console.flush()

    @cached_property
    def file(self) -> Path:
        from platformdirs import user_log_path

        return user_log_path("framework", appauthor=False) / f"{self._name}.log"

    def write(self, text: str) -> int:
        heading = "" if self.latest or not text else f"--- {time.strftime('%Y-%m-%d %H:%M:%S')}\n"
        self.latest = (self.latest + text)[-_SHOWN_CHARACTERS:]
        with suppress(OSError):  # a full disk is no reason to stop a game
            self._append(heading + text)
        self._console.write(text)
        return len(text)

    def _append(self, text: str) -> None:
        self.file.parent.mkdir(parents=True, exist_ok=True)
        if self.file.exists() and self.file.stat().st_size > LARGEST_LOG_BYTES:
            self.file.replace(self.file.with_suffix(".old.log"))
        with self.file.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text)
