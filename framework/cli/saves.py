"""Watches a project's folder for files that are saved."""

from __future__ import annotations

import signal
from collections.abc import Collection, Iterator
from contextlib import ExitStack, suppress
from importlib.util import cache_from_source
from pathlib import Path
from typing import Self

from framework.project.formats import is_left_out

_LOOK_EVERY_MS = 100


class Saves:
    """Iterating gives the files that have changed, ten times a second, until Ctrl+C or another signal to stop."""

    def __init__(self, folder: Path, suffixes: Collection[str]) -> None:
        self._folder, self._suffixes, self._stack = folder, suffixes, ExitStack()
        self.exit_code: int | None = None
        """Set by such a signal."""

    def __enter__(self) -> Self:
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
                self._stack.callback(signal.signal, number, signal.signal(number, self._stop))
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def __iter__(self) -> Iterator[set[Path]]:
        from watchfiles import watch

        for changes in watch(
            self._folder,
            watch_filter=None,
            debounce=500,
            rust_timeout=_LOOK_EVERY_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            if self.exit_code is not None:
                return
            files = {file for _, path in changes if self._counts(file := Path(path))}
            for file in (each for each in files if each.suffix == ".py"):
                with suppress(OSError):  # Python misses an edit that keeps a file's size, if it comes within a second
                    Path(cache_from_source(file)).unlink()
            yield files

    def _counts(self, file: Path) -> bool:
        is_inside = file.is_relative_to(self._folder)
        return is_inside and file.suffix.lower() in self._suffixes and not is_left_out(file, self._folder)

    def _stop(self, number: int, _: object) -> None:
        self.exit_code = 128 + number
