"""Calls and frees that wait until the hooks of a tick or a frame are done."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

from framework.core import is_instance_valid
from framework.core.object import owner_of
from framework.core.signal import start_if_coroutine

if TYPE_CHECKING:
    from framework.scene.node import Node
    from framework.scene.tree import SceneTree

MAX_CALLS = 1_000_000


class DeferredCalls:
    homeless: ClassVar[deque[tuple[Node, Callable[[], object]]]] = deque()
    """From nodes that have never been in a tree. As in Godot these still run, in the next tree to step."""

    def __init__(self, tree: SceneTree) -> None:
        self.calls: deque[tuple[Node, Callable[[], object]]] = deque()
        self.doomed: deque[Node] = deque()
        self._tree = tree

    def call(self) -> None:
        while self.homeless:
            entry = self.homeless.pop()
            (entry[0]._scene_tree or self._tree)._deferred.calls.appendleft(entry)
        done = 0
        while self.calls:
            node, function = self.calls.popleft()
            if is_instance_valid(node) and is_instance_valid(owner_of(function) or node):
                start_if_coroutine(function, function())
            if (done := done + 1) > MAX_CALLS:
                self.calls.clear()
                raise RuntimeError(f"deferred calls keep deferring more, and never end; the last was {function}")

    def free(self) -> None:
        while self.doomed:
            self.doomed.popleft().free()
