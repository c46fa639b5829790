"""One node of a scene file, read and ready to be built any number of times."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from framework.core import AssetError, Signal
from framework.core.errors import unknown
from framework.core.property_list import property_names
from framework.project.properties import Converter, Fresh, node_at
from framework.project.value import Entry, Value
from framework.scene import Node

KEYS = ("type", "instance", "name", "groups", "connections", "children", "properties")

Later = list[Callable[[], object]]
"""What must wait until all of a scene's nodes exist."""


class NodePlan:
    def __init__(self, place: Value, converter: Converter) -> None:
        self.place = place
        self.name = ""
        self.make: Callable[[], Node] | None = None
        """None for a node that is there already, such as a child of an instance, and is only changed."""
        self.properties: list[Entry] = []
        self.groups: list[str] = []
        self.connections: list[Entry] = []
        self.children: list[NodePlan] = []
        self.node_count = 1
        self._converter = converter
        self._assignments: dict[type, list[tuple[str, Any, Value]]] = {}

    def assignments(self, node: Node) -> list[tuple[str, Any, Value]]:
        """They are worked out from a real node, since `__init__` may add properties to those of the class."""
        kind = type(node)
        if kind not in self._assignments:
            names = property_names(node)
            found: dict[str, tuple[str, Any, Value]] = {}
            for key, value in self.properties:
                name = key.name() if key.name() in names else key.choice(f"{kind.__name__} property", {*names, *KEYS})
                if name in found:
                    key.fail(f'duplicate key "{name}"')
                found[name] = name, self._converter.for_property(node, name, value), value
            self._assignments[kind] = list(found.values())
        return self._assignments[kind]

    def fill(self, node: Node, root: Node, later: Later) -> None:
        for name, content, value in self.assignments(node) if self.properties else ():
            if type(content) is Fresh and content.needs_nodes:
                later.append(partial(_assign, node, name, content, value, root))
            else:
                _assign(node, name, content, value, root)
        for group in self.groups:
            node.add_to_group(group)
        for key, targets in self.connections:
            later.append(partial(_connect, node, key, targets, root))
        for child in self.children:
            if child.make is None:
                child.fill(child.find_below(node), root, later)
                continue
            made = child.make()
            made.name = child.name
            child.fill(made, root, later)
            if node.add_child(made).name != child.name:
                child.place.fail(f'there is already a child "{child.name}"; to change it, leave out its type')

    def find_below(self, parent: Node) -> Node:
        found: Node | None = parent.get_node_or_null(self.name)
        if found is None:
            paths = (parent.get_path_to(each) for each in parent.walk()[1:1000])
            self.place.fail(f'a new node needs a "type" or an "instance"; {unknown("child", self.name, paths)}')
        return found


def _assign(node: Node, name: str, content: Any, value: Value, root: Node) -> None:
    try:
        setattr(node, name, content.make(root) if type(content) is Fresh else content)
    except (ValueError, TypeError, AssetError):
        with value.blamed(TypeError):  # entered only now, since it is slow
            raise


def _connect(node: Node, key: Value, targets: Value, root: Node) -> None:
    signal = getattr(node, key.name(), None)
    if not isinstance(signal, Signal):
        signals = (name for name in dir(node) if isinstance(vars(node).get(name, getattr(type(node), name, 0)), Signal))
        signal = getattr(node, key.choice(f"{type(node).__name__} signal", signals))
    for target in targets.items() or [targets]:
        path, _, name = target.name('a method of the scene\'s root, or "Node/Path:method"').rpartition(":")
        receiver = node_at(target, path.strip(), Node, root)
        if not _is_method(receiver, name := name.strip()):
            methods = (each for each in dir(type(receiver)) if _is_method(receiver, each))
            target.fail(unknown(f"{type(receiver).__name__} method", name, methods))
        signal.connect(getattr(receiver, name))


def _is_method(node: Node, name: str) -> bool:
    return not name.startswith("__") and hasattr(getattr(type(node), name, None), "__code__")
