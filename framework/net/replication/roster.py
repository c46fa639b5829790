"""A tree's spawners and synchronizers, which are kept whether or not it is connected."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core import Signal

if TYPE_CHECKING:
    from framework.scene import Node, SceneTree
    from framework.scene.state import NodeState

CUSTOM = -1


class Recipe(NamedTuple):
    """How a node was spawned, and so how a client makes its copy."""

    spawner: NodeState
    scene: int
    """An index into the spawnable scenes, or `CUSTOM`."""
    data: Any


class Roster:
    def __init__(self, tree: SceneTree) -> None:
        self.nodes: dict[Node, None] = {}
        """Spawners and synchronizers."""
        self.spawned: dict[Node, Recipe] = {}
        self.followed_scene: tuple[NodeState | None, int] = None, 0
        """The latest that it shared with a host, and the host's number for it."""
        self.entered = Signal["Node"]()
        self.exited = Signal["Node"]()
        self.node_spawned = Signal["Node"]()
        self.node_despawned = Signal["Node"]()

    def add(self, node: Node) -> None:
        self.nodes[node] = None
        self.entered.emit(node)

    def remove(self, node: Node) -> None:
        if node in self.nodes:
            del self.nodes[node]
            self.exited.emit(node)
