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
from framework.project.tiled.properties import switch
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
    collision_layer: int | None
    """What its layer gives to our own bodies and areas."""


class ObjectPlan(NodePlan):
    """Makes what stands in an object's place: one of the game's nodes, a body or an area, or the object itself."""

    def __init__(self, drawn: Drawn, classes: Classes) -> None:
        plan, self.drawn = drawn.plan, drawn
        assert isinstance(plan.settings, Settings)
        values = {each.name: each.value for each in plan.settings.properties}
        kind, properties = values["type"].lower(), values["properties"]
        make = classes.get(kind) or classes.get(plan.name.lower()) or _BUILT_IN.get(kind)
        is_solid = drawn.is_on_solid_layer or switch(properties, "one_way") or switch(properties, "solid")
        if make is not None or (is_solid and values["points"]):
            builder = Builder(plan)
            super().__init__("", plan.source, lambda: _replace(builder.instantiate(), make, drawn))
        elif values.get("_fw_tile_outlines") and switch(properties, "solid") is None:
            builder = Builder(plan)
            super().__init__("", plan.source, lambda: _with_body(builder.instantiate(), drawn))
        else:
            super().__init__(**vars(plan))


def with_classes(plan: ScenePlan, classes: Classes) -> ScenePlan:
    """A map's plan, with a game's own nodes for some of its objects."""
    folded = {name.lower(): make for name, make in classes.items()}
    return ScenePlan(_with_classes(plan.root, folded), plan.file_path)


def _with_classes(plan: NodePlan, classes: Classes) -> NodePlan:
    if isinstance(plan, ObjectPlan):
        return ObjectPlan(plan.drawn, classes)
    return replace(plan, children=[_with_classes(child, classes) for child in plan.children])


def _with_body(source: TiledObject, drawn: Drawn) -> TiledObject:
    """A tile collides by its shapes as an object, just as it does in a cell."""
    _lend_shapes(source.add_child(physics.StaticBody2D()), source, drawn, is_ours=True)
    return source


def _replace(source: TiledObject, chosen: Maker | None, drawn: Drawn) -> Node | None:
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
        node.modulate, node._fw_sort_origin = node.modulate * source.modulate, source._fw_sort_origin
    for picture in source.get_children() if is_ours else ():  # a game's own class draws itself
        picture.reparent(node, keep_global_transform=False)
        picture.owner = None
    if isinstance(node, physics.CollisionObject2D):
        _lend_shapes(node, source, drawn, is_ours)
    if isinstance(chosen, type):
        _set_properties(node, source, drawn.file)
    if isinstance(make, type):  # a function may have kept it
        source.free()
    return node


def _set_properties(node: Node, source: TiledObject, file: Path) -> None:
    for name, value in source.properties.items():
        is_optional = name.lower() in ("solid", "one_way") or name in source._fw_unstated
        if not is_optional or hasattr(node, name):
            try:
                if name.startswith("_") or callable(getattr(node, name, None)):
                    raise AttributeError(f'"{name}" is not a property of {type(node).__name__}')
                Node.set(node, name, value)
            except (AttributeError, TypeError, ValueError) as error:
                raise AssetError(f'{file}: object {source.id} ("{source.name}"): {error}') from None


def _lend_shapes(node: physics.CollisionObject2D, source: TiledObject, drawn: Drawn, is_ours: bool) -> None:
    """Gives a body or an area the object's shapes, unless it has made itself one by the end of its `_ready`."""
    with document.blaming(drawn.file, f"object {source.id}"):
        if is_ours and drawn.collision_layer is not None:
            node.collision_layer = drawn.collision_layer
        shapes = source.create_collision_shapes()
        for shape in shapes:
            shape._fw_local_hulls()
            shape.one_way_collision |= bool(switch(source.properties, "one_way"))

    def lend() -> None:
        if not any(isinstance(child, ShapeOwner) for child in node.get_children()):
            for shape in shapes:
                node.add_child(shape)

    if shapes:
        lend() if is_ours else node.ready.connect(lend, one_shot=True)
