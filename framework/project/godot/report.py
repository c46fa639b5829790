"""Says once, for each project, what its Godot files hold that is left out."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from framework.core.terminal import get_logger
from framework.scene.source import Source


class Report:
    def __init__(self) -> None:
        self._named: set[str] = set()
        self._unported: list[str] = []
        self._depth = 0

    def leave_out(self, what: str, source: Source, why: str = "is not supported") -> None:
        self._say(what, source, f"{why}, and is left out")

    def stand_in(self, name: str, base: type, source: Source) -> None:
        self._say(f"the node class {name}", source, f"is not supported, and a {base.__name__} takes its place")

    def _say(self, what: str, source: Source, rest: str) -> None:
        if what not in self._named:
            self._named.add(what)
            get_logger().warning("%s", source.fault(source.line, f"{what} {rest}"))

    def add_unported(self, script: str) -> None:
        if script not in self._named:
            self._named.add(script)
            self._unported.append(script)

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """One message lists all the scripts that are met inside the outermost of these."""
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
        if self._unported and not self._depth:
            scripts, self._unported = ", ".join(self._unported), []
            get_logger().warning("These scripts have no Python yet, so their nodes have no code: %s", scripts)
