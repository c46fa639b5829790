"""The scenes that a host may take its clients to."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from framework.core.errors import UnknownNameError, unknown
from framework.core.subclassing import engine_base

if TYPE_CHECKING:
    from framework.scene.node import Node
    from framework.scene.state import NodeState
    from framework.scene.tree import SceneTree


class SharedScenes:
    """A tree's service."""

    def __init__(self, tree: SceneTree) -> None:
        self._tree = tree
        self.main: object = None
        """What makes the project's main scene."""
        self.chosen: tuple[NodeState | None, dict[str, Any]] = None, {}
        """The latest that was built for the host's choice, and the properties that it was given."""

    def get_classes(self) -> list[type[Node]]:
        listed = list(self._tree.multiplayer.shared_scenes)
        return [*listed, self.main] if isinstance(self.main, type) else listed

    def get_properties(self, scene: Node) -> dict[str, Any]:
        chosen, properties = self.chosen
        return properties if chosen is scene._fw else {}

    def build(self, scene: type[Node] | str, properties: dict[str, Any]) -> Node:
        if not isinstance(scene, str):
            if scene not in self.get_classes():
                raise ValueError(f"{scene!r} is not one of multiplayer.shared_scenes: list its class on every peer")
            node = scene()
        elif self._tree.scene_loader is None:
            raise RuntimeError(f'this tree has no project to load "{scene}" from')
        else:
            node = self._tree.scene_loader(scene)
        require_own_properties(type(node), properties)
        for name, value in properties.items():
            setattr(node, name, value)
        node.scene_factory = partial(self.build, scene, properties)  # so that a reload has them too
        self.chosen = node._fw, properties
        return node


def require_own_properties(kind: type, names: Iterable[str]) -> None:
    """Raises UnknownNameError for one that the game's class does not declare."""
    from framework.core.property_list import properties_of  # a game that shares no scene starts sooner without it

    own = properties_of(kind).keys() - properties_of(engine_base(kind)).keys()
    for name in names:
        if name not in own:
            raise UnknownNameError(unknown(f"property that {kind.__name__} declares,", name, sorted(own)))
