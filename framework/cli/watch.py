"""Rebinds a running game when its project.yaml is saved."""

import sys
import time

from framework.core.terminal import say
from framework.project import Project, ProjectError
from framework.scene import SceneTree

LOOK_EVERY_SECONDS = 0.05


class BindingsWatcher:
    """It waits for the file to look the same twice, since an editor may empty it before writing it."""

    def __init__(self, project: Project, tree: SceneTree) -> None:
        self._project, self._tree = project, tree
        self._loaded = self._seen = self._stamp()
        self._next_look = 0.0

    def poll(self) -> None:
        if (now := time.monotonic()) < self._next_look:
            return
        self._next_look = now + LOOK_EVERY_SECONDS
        before, self._seen = self._seen, self._stamp()
        if before == self._seen != self._loaded:
            self._loaded = self._seen
            self._reload()

    def _reload(self) -> None:
        try:
            self._project.reload_bindings(self._tree)
        except ProjectError as error:
            say(error, "The old bindings stay.", file=sys.stderr)
        else:
            say(f"{self._project.path.name}: bindings reloaded")

    def _stamp(self) -> tuple[int, ...]:
        try:
            status = self._project.path.stat()
        except OSError:
            return ()
        return status.st_mtime_ns, status.st_size, status.st_ino
