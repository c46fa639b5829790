"""The nodes that stand in the places of a map's objects: bodies, areas and a game's own."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from framework import physics
from framework.canvas import Node2D
from framework.core import AssetError
from framework.physics.collision_shape import ShapeOwner
from framework.project.tiled import document
from framework.project.tiled.nodes import TiledObject
from framework.project.tiled.tilesets import is_set
from framework.scene import Node
from framework.scene.builder import Builder
from framework.scene.plan import NodePlan, ScenePlan, Settings

Maker = type[Node] | Callable[[TiledObject], Node | None]
Classes = Mapping[str, Maker]

_BUILT_IN: Classes = {
    kind.__name__.lower(): kind
    for kind in (physics.StaticBody2D, physics.AnimatableBody2D, physics.RigidBody2D, physics.Area2D)
}


class Drawn(NamedTuple):
    """An object as it is in the map."""

    plan: NodePlan
    file: Path
    is_on_solid_layer: bool


class ObjectPlan(NodePlan):
    """Makes what stands in an object's place: one of the game's nodes, a body or an area, or the object itself."""

    def __init__(self, drawn: Drawn, classes: Classes) -> None:
        plan, self.drawn = drawn.plan, drawn
        assert isinstance(plan.settings, Settings)
        values = {each.name: each.value for each in plan.settings.properties}
        kind, properties = values["type"].lower(), values["properties"]
        make = classes.get(kind) or classes.get(plan.name.lower()) or _BUILT_IN.get(kind)
        is_solid = drawn.is_on_solid_layer or is_set(properties, "one_way") or is_set(properties, "solid")
        if make is None and not (is_solid and values["points"]):
            super().__init__(**vars(plan))
        else:
            builder = Builder(plan)
            super().__init__("", plan.source, lambda: _replace(builder.instantiate(), make, drawn.file))


def with_classes(plan: ScenePlan, classes: Classes) -> ScenePlan:
    """A map's plan, with a game's own nodes for some of its objects."""
    folded = {name.lower(): make for name, make in classes.items()}
    return ScenePlan(_with_classes(plan.root, folded), plan.file_path)


def _with_classes(plan: NodePlan, classes: Classes) -> NodePlan:
    if isinstance(plan, ObjectPlan):
        return ObjectPlan(plan.drawn, classes)
    return replace(plan, children=[_with_classes(child, classes) for child in plan.children])


def _replace(source: TiledObject, chosen: Maker | None, file: Path) -> Node | None:
    """With nothing chosen, it is only solid. The game's own code runs here, and keeps its own tracebacks."""
    make = chosen or physics.StaticBody2D
    node = make() if isinstance(make, type) else make(source)
    if node is None or node is source:
        return node
    if not isinstance(node, Node):
        raise TypeError(f'what makes "{source.type or source.name}" must give a node or None, and gave {node!r}')
    node.name, is_ours = node._fw.name or source.name, make in _BUILT_IN.values()
    if isinstance(node, Node2D):
        node.position, node.rotation, node.visible = source.position, source.rotation, source.visible
    if isinstance(chosen, type):
        _set_properties(node, source, file)
    for sprite in source.get_children() if is_ours else ():  # a game's own class draws itself
        sprite.reparent(node, keep_global_transform=False)
        sprite.owner = None
    if isinstance(node, physics.CollisionObject2D):
        _lend_shape(node, source, file, is_ours)
    if isinstance(make, type):  # a function may have kept it
        source.free()
    return node


def _set_properties(node: Node, source: TiledObject, file: Path) -> None:
    for name, value in source.properties.items():
        if name.lower() not in ("solid", "one_way") or hasattr(node, name):
            try:
                if name.startswith("_") or callable(getattr(node, name, None)):
                    raise AttributeError(f'"{name}" is not a property of {type(node).__name__}')
                Node.set(node, name, value)
            except (AttributeError, TypeError, ValueError) as error:
                raise AssetError(f'{file}: object {source.id} ("{source.name}"): {error}') from None


def _lend_shape(node: physics.CollisionObject2D, source: TiledObject, file: Path, is_ours: bool) -> None:
    """Gives a body or an area the object's outline, unless it has made itself one by the end of its `_ready`."""
    with document.blaming(file):
        shape = source.create_collision_shape()
        if shape is None:
            return
        shape._fw_local_hulls()
    shape.one_way_collision = is_set(dict(source.properties), "one_way")

    def lend() -> None:
        if not any(isinstance(child, ShapeOwner) for child in node.get_children()):
            node.add_child(shape)

    lend() if is_ours else node.ready.connect(lend, one_shot=True)
