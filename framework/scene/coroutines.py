"""Runs a node's coroutines, which `await` signals, rest while it is paused and die with it."""

from __future__ import annotations

from collections.abc import Coroutine, Generator
from typing import TYPE_CHECKING, Any

from framework.core import Signal

if TYPE_CHECKING:
    from framework.scene.node import Node


class Task:
    """A running coroutine. Awaiting it gives what it returned."""

    finished = Signal[Any]()

    def __init__(self, node: Node, coroutine: Coroutine[Any, Any, Any]) -> None:
        self.is_done = False
        self.result: Any = None
        self._state = node._fw  # and not the node, which may keep its task and must be in no cycle once freed
        self._coroutine = coroutine
        self._awaited: Signal[*tuple[Any, ...]] | None = None
        node._fw.on_free(self, self.cancel)
        self._advance(None)

    def cancel(self) -> None:
        """Stops it at the `await` where it is waiting."""
        self.is_done = True
        self._state.cancel_on_free(self)
        if self._awaited is not None:
            self._awaited.disconnect(self._wake)
        if not getattr(self._coroutine, "cr_running", False):
            self._coroutine.close()

    def __await__(self) -> Generator[Any, Any, Any]:
        if not self.is_done:
            yield self.finished
        return self.result

    def _wake(self, *emitted: object) -> None:
        if self.is_done:
            return
        tree = self._state.tree
        if tree is None or self._state.node.can_process():
            self._advance(emitted[0] if len(emitted) == 1 else emitted or None)
        else:
            tree._resting.append(lambda: self._wake(*emitted))

    def _advance(self, value: object) -> None:
        try:
            awaited = self._coroutine.send(value)
        except StopIteration as stop:
            self.cancel()
            self.result = stop.value
            self.finished.emit(stop.value)
            return
        if self.is_done:  # it freed its own node
            self._coroutine.close()
        elif isinstance(awaited, Signal):
            self._awaited = awaited
            awaited.connect(self._wake, one_shot=True)
        else:
            self._coroutine.throw(TypeError("a node's coroutine can await signals, and not asyncio's objects"))
