"""A recording holds the `user://` files that the game used, so a replay neither needs nor changes the player's."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from framework.core import UserFolder
from framework.core.terminal import get_logger
from framework.core.user_folder import USER_PREFIX
from framework.scene import SceneTree

MAX_BYTES = 64 << 20


class UserFileWatcher:
    """Adds a record for each file as the game first reaches for it, or for a folder above it."""

    def __init__(self, tree: SceneTree, add_record: Callable[..., None]) -> None:
        self._folder, self._add_record = tree.service(UserFolder), add_record
        self._seen: set[Path] = set()
        self._room = MAX_BYTES
        self._clock, self._folder.clock = self._folder.clock, self._read_clock
        self._folder.touched.connect(self._on_touched)

    def close(self) -> None:
        self._folder.clock = self._clock
        self._folder.touched.disconnect(self._on_touched)

    def _read_clock(self) -> float:
        self._add_record("clock", now := float(self._clock()))
        return now

    def _on_touched(self, path: Path) -> None:
        if self._is_new(path):
            for file in filter(self._is_new, sorted(path.rglob("*")) if path.is_dir() else [path]):
                with suppress(OSError):  # it is a folder or is not there, or else the game cannot read it either
                    self._add_file(file)
            self._seen.add(path)

    def _is_new(self, path: Path) -> bool:
        return self._seen.isdisjoint((path, *path.parents))

    def _add_file(self, file: Path) -> None:
        if file.stat().st_size > self._room:
            get_logger().warning("The recording lacks %s: it holds %d MB of user:// at most", file, MAX_BYTES >> 20)
        else:
            self._add_record("file", file.relative_to(self._folder.path).as_posix(), data := file.read_bytes())
            self._room -= len(data)


def restore_user_folder(tree: SceneTree, files: list[list[Any]], clock_readings: list[list[Any]]) -> None:
    folder, times = tree.service(UserFolder), [time for _, time in reversed(clock_readings)]
    folder.clock = lambda: times.pop() if times else 0.0
    for _, name, data in files:
        (file := folder.globalize_path(USER_PREFIX + name)).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
