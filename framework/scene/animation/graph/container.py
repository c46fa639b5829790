"""What blend trees and state machines have in common: nodes by name, each with a place in the editor."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from framework.core import Resource, UnknownNameError, Vector2
from framework.core.conversions import checked, finite_vector
from framework.core.errors import unknown
from framework.core.vector2 import Vector2Like
from framework.scene.animation.graph.clip import as_node
from framework.scene.animation.graph.node import AnimationNode, AnimationRootNode, checked_name


class NamedNodes(AnimationRootNode):
    """Its tables are replaced and never changed, so those of the class serve until then."""

    _fw_nodes: Mapping[str, AnimationNode] = {}
    _fw_positions: Mapping[str, Vector2] = {}
    _fw_built_in: ClassVar[tuple[str, ...]] = ()
    _fw_kind: ClassVar[type] = AnimationNode

    def add_node(self, name: str, node: AnimationNode | str, position: Vector2Like = Vector2.ZERO) -> None:
        """Adds a node, in place of any with that name."""
        self._fw_positions = {**self._fw_positions, name: checked("position", position, finite_vector)}
        self._fw_set_nodes({**self._fw_nodes, name: node})

    def remove_node(self, name: str) -> None:
        """Removes a node, and whatever joins it to others."""
        self.get_node(name)
        self._fw_set_nodes({each: node for each, node in self._fw_nodes.items() if each != name})

    def has_node(self, name: str) -> bool:
        """Whether it has a node with this name."""
        return name in self._fw_nodes or name in self._fw_built_in

    def get_node(self, name: str) -> Any:
        """One of the nodes that it has been given."""
        if name not in self._fw_nodes:
            raise UnknownNameError(unknown("animation node", name, self._fw_nodes))
        return self._fw_nodes[name]

    def get_node_list(self) -> list[str]:
        """The names of its nodes, in order."""
        return sorted([*self._fw_nodes, *self._fw_built_in])

    def set_node_position(self, name: str, position: Vector2Like) -> None:
        """Where a node is in the editor. A state machine travels by the shortest way between these places."""
        self._fw_positions = {**self._fw_positions, self._fw_known(name): checked("position", position, finite_vector)}
        self.emit_changed()

    def get_node_position(self, name: str) -> Vector2:
        """Where a node is in the editor."""
        return self._fw_positions.get(self._fw_known(name), Vector2.ZERO)

    def _fw_known(self, name: str) -> str:
        return name if self.has_node(name) else self.get_node(name)

    def _fw_parts(self) -> Iterable[Resource]:
        return self._fw_nodes.values()

    def _fw_set_nodes(self, nodes: Mapping[str, Any]) -> None:
        if taken := [name for name in self._fw_built_in if name in nodes]:
            raise ValueError(f'every {type(self).__name__} has a "{taken[0]}": give yours another name')
        nodes = {checked_name(name): as_node(node, self._fw_kind) for name, node in nodes.items()}
        self._fw_set_parts(_fw_nodes=nodes, **self._fw_joins_among({*nodes, *self._fw_built_in}))

    def _fw_joins_among(self, names: set[str]) -> dict[str, Any]:
        """The attribute that joins its nodes, less whatever leads to any but these."""
        raise NotImplementedError
