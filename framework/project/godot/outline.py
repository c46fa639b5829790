"""`Outline`: the nodes of a scene by their paths, for the scenes that instance and change it."""

from __future__ import annotations

from dataclasses import replace
from posixpath import normpath
from typing import NamedTuple
from weakref import WeakKeyDictionary

from framework.scene.plan import NodePlan, ScenePlan


class Identity(NamedTuple):
    """What a node will be. Nothing is known of one from a file in another format."""

    base: type | None = None
    """The class that it has in Godot."""
    kind: type | None = None
    is_unported: bool = False


class Outline:
    def __init__(self) -> None:
        self.nodes: dict[str, Identity] = {}
        """The root's path is "."."""
        self.instances: dict[str, ScenePlan] = {}
        self.paths_by_id: dict[int, str] = {}
        """By the `unique_id` that Godot 4.6 gives each node."""
        self.depth = 0

    def find(self, path: str) -> Identity | None:
        """None if there is no such node."""
        if (found := self.nodes.get(path)) is not None:
            return found
        for holder, inner_path in self.holders_of(path):
            outline = outlines.get(self.instances[holder])
            if (found := Identity() if outline is None else outline.find(inner_path)) is not None:
                return found
        return None

    def follow_ids(self, ids: list[int]) -> str | None:
        """The path of a node, from the ids of the instances that lead to it and then its own."""
        path = self.paths_by_id.get(ids[0])
        if path is not None and len(ids) == 1:
            return path
        return self.follow_ids_inside(*((path, ids[1:]) if path in self.instances else (".", ids)))

    def follow_ids_inside(self, holder: str, ids: list[int]) -> str | None:
        inner = outlines.get(self.instances[holder]) if holder in self.instances else None
        rest = None if inner is None else inner.follow_ids(ids)
        return rest and normpath(f"{holder}/{rest}")

    def holders_of(self, path: str) -> list[tuple[str, str]]:
        """The instances at or above a path, nearest first, each with the rest of the path."""
        names = [] if path == "." else path.split("/")
        splits = (("/".join(names[:n]) or ".", "/".join(names[n:]) or ".") for n in range(len(names), -1, -1))
        return [(holder, rest) for holder, rest in splits if holder in self.instances]


outlines: WeakKeyDictionary[ScenePlan, Outline] = WeakKeyDictionary()


def with_class(plan: ScenePlan, path: str, kind: type) -> ScenePlan | None:
    """A copy of a scene in which one node has another class. None if it has no such node."""
    root = _with_class(plan.root, path, kind)
    if root is None:
        return None
    copy = replace(plan, root=root, builder=None)
    if plan in outlines:
        outlines[copy] = outlines[plan]
    return copy


def _with_class(node: NodePlan, path: str, kind: type) -> NodePlan | None:
    if path == "." and node.make is not None:
        return replace(node, make=kind)
    for index, child in enumerate(node.children):
        if f"{path}/".startswith(f"{child.name}/"):
            changed = _with_class(child, path[len(child.name) + 1 :] or ".", kind)
            if changed is not None:
                return replace(node, children=[*node.children[:index], changed, *node.children[index + 1 :]])
    inner = None if node.instance is None else with_class(node.instance, path, kind)
    return None if inner is None else replace(node, instance=inner)
