"""What a game changes on its nodes when an agent asks for a reward or an observation. A replay never asks."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from framework.net.replay.node_values import Values, values_of

if TYPE_CHECKING:
    from framework.scene import SceneTree
    from framework.scene.state import NodeState

Result = TypeVar("Result")


class Bookkeeping:
    """A tree's service."""

    def __init__(self, tree: SceneTree) -> None:
        self.is_recorded = False
        self.names: dict[tuple[str, str], None] = {}
        """Each is a class's name and one of its attributes, which a recording does not check."""
        self._tree = tree

    def watch(self, reading: Callable[[], Result]) -> Result:
        """Calls it, and notes what it changes. Before the first frame, a recording may yet begin."""
        if self._tree.frames and not self.is_recorded:
            return reading()
        before = self._take()
        result = reading()
        for state, new in self._take().items():
            if (old := before.get(state, new)) != new:
                changed = (name for name in old | new if old.get(name, self) != new.get(name, self))
                self.names |= dict.fromkeys((state.kind.name, name) for name in changed)
        return result

    def _take(self) -> dict[NodeState, Values]:
        return {state: values_of(state.node, with_engines=False) for state in self._tree.root._fw.walk()}
