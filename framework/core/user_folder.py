"""`UserFolder`."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from weakref import finalize

from framework.core.signal import Signal

USER_PREFIX = "user://"


class UserFolder:
    """Where a tree's `user://` paths lead: `tree.service(UserFolder)`.

    A game in a window has the player's folder. Any other tree has an empty one of its own, which ends with it.
    """

    def __init__(self, tree: object) -> None:
        self.touched = Signal[Path]()
        """Emitted with a file or folder in it, before the game can read or write that."""
        self.clock: Callable[[], float] = time.time
        """What dates a save. A replay puts the recorded times in its place."""
        self._chosen: Path | None = None
        self._temporary: Path | None = None

    @property
    def path(self) -> Path:
        """The folder. Set it before the game starts, to keep a server's saves or to hand a test's on."""
        if (path := self._chosen or self._temporary) is None:
            from shutil import rmtree
            from tempfile import mkdtemp

            path = self._temporary = Path(mkdtemp(prefix="framework-user-")).resolve()
            finalize(self, rmtree, path, ignore_errors=True)
        return path

    @path.setter
    def path(self, path: str | os.PathLike[str]) -> None:
        self._chosen = Path(path).resolve()

    @property
    def is_temporary(self) -> bool:
        """Whether what is saved in it ends with the tree."""
        return self._chosen is None

    def globalize_path(self, path: str) -> Path:
        """The real path that a `user://` one stands for. Raises ValueError for one that leads out of the folder."""
        inner = PureWindowsPath(path.removeprefix(USER_PREFIX).lstrip("/"))  # which knows both slashes, and drives
        if inner.anchor or ".." in inner.parts or ":" in str(inner):
            raise ValueError(f'a user:// path stays inside its folder, with no ".." or ":", and {path!r} does not')
        self.touched.emit(file := self.path.joinpath(*inner.parts))
        return file

    def _fw_has(self, path: str) -> bool:
        """Whether a file is there. It makes no folder to find out."""
        return (self._chosen or self._temporary) is not None and self.globalize_path(path).exists()

    def _fw_has_temporary_files(self) -> bool:
        return self._temporary is not None and any(each.is_file() for each in self._temporary.rglob("*"))
