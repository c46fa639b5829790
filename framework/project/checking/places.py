"""Finds the line of a scene file that a node's mistake belongs to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from framework.project.errors import quoted_names
from framework.scene import Node
from framework.scene.plan import NodePlan, Settings
from framework.scene.source import Source


class Part(NamedTuple):
    """What one file says of a node. An instance has several, from the innermost file out."""

    node: Node
    root: Node
    source: Source
    settings: Settings


def parts_of(plan: NodePlan, node: Node, root: Node) -> Iterator[Part]:
    if plan.instance is not None:
        yield from parts_of(plan.instance.root, node, node)
    yield Part(
        node, root, plan.source, (plan.settings(node) if callable(plan.settings) else plan.settings) or Settings()
    )
    for child in plan.children:
        if child.name and (found := node.get_node_or_null(child.name)) is not None:
            yield from parts_of(child, found, root)


def place_of(cause: str, parts: list[Part], name: str = "") -> Source:
    """Among a node's parts: the property that the cause speaks of, or the one with this name, or else the node."""
    properties = [each for part in reversed(parts) for each in part.settings.properties]
    properties.sort(key=lambda each: each.name != name)
    found = (
        *(each for text in quoted_names(cause) for each in properties if _mentions(each.value, text)),
        *(each for word in (name, *re.findall(r"\w+", cause)) for each in properties if each.name == word != "name"),
    )
    return found[0].source if found else parts[-1].source


def _mentions(value: object, text: str) -> bool:
    value = getattr(value, "arguments", value)  # of a recipe
    if isinstance(value, dict):
        return _mentions([*value, *value.values()], text)
    if isinstance(value, list | tuple):
        return any(_mentions(each, text) for each in value)
    return isinstance(value, str) and text in (value, *re.split("[/:]", value))
