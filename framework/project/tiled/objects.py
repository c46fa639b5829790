"""Turns a map's objects into nodes."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from math import radians
from pathlib import Path
from typing import Any

from pytiled_parser import tiled_object

from framework import physics
from framework.canvas import Node2D, Sprite2D
from framework.core import AssetError, Color, Vector2
from framework.core.assets import find_asset
from framework.physics.collision_shape import ShapeOwner
from framework.project.tiled import document
from framework.project.tiled.nodes import TiledObject
from framework.project.tiled.tilesets import (
    FLIP_H,
    FLIP_V,
    PlacedTile,
    Sheet,
    Tilesets,
    is_set,
    outline_of,
    plain_properties,
)
from framework.scene import Node

Classes = Mapping[str, type[Node] | Callable[[TiledObject], Node | None]]

_BUILT_IN = {
    kind.__name__.lower(): kind
    for kind in (physics.StaticBody2D, physics.AnimatableBody2D, physics.RigidBody2D, physics.Area2D)
}
_OVERRIDES = {"name": "name", "type": "class_", "class": "class_", "rotation": "rotation", "visible": "visible"}


def node_name(name: str, otherwise: str) -> str:
    """Tiled allows names that a node path could not hold."""
    return str(name).replace("/", "_") if name not in ("", ".", "..") else otherwise


class Objects:
    def __init__(self, file: Path, tilesets: Tilesets) -> None:
        self._file, self._tilesets = file, tilesets
        self._templates: dict[str, tuple[document.Raw, dict[int, Sheet]]] = {}

    def read(self, raw: document.Raw) -> TiledObject:
        stated = dict(document.fields(raw))
        drawn, sheets = document.parse(raw, "object"), self._tilesets.sheets
        if template := stated.get("template"):
            drawn, template_sheets = self._from_template(template, drawn, stated)
            sheets = sheets if "gid" in stated else template_sheets
        tile = self._tilesets.find(drawn.gid, sheets) if isinstance(drawn, tiled_object.Tile) else None
        size = Vector2(*drawn.size) or (tile.texture.get_size() if tile else Vector2.ZERO)
        is_outline = isinstance(drawn, tiled_object.Polygon | tiled_object.Polyline)
        middle = Vector2.ZERO if is_outline else size / 2
        to_middle = size * (Vector2(0.5, 0.5) - _anchor(tile)) if tile else middle
        if tile and tile.tileset.tile_offset:
            to_middle += Vector2(*tile.tileset.tile_offset) * size / tile.texture.get_size()
        kind = drawn.class_ or (tile and tile.tile.class_) or ""
        node = TiledObject(id=drawn.id, type=kind, size=size, shape=type(drawn).__name__.lower())
        node.name, node.visible = node_name(drawn.name or kind, "TiledObject"), drawn.visible
        node.rotation, node.modulate = radians(drawn.rotation), Color(1, 1, 1, float(stated.get("opacity", 1)))
        node.position = Vector2(*drawn.coordinates) + to_middle.rotated(node.rotation)
        node.points, node.text = tuple(point - middle for point in outline_of(drawn)), getattr(drawn, "text", "")
        node.properties = plain_properties({**(tile.tile.properties or {} if tile else {}), **drawn.properties})
        if not (node.position + size).is_finite():
            raise ValueError(f"object {drawn.id} has no finite place and size")
        if tile:
            sprite = node.add_child(Sprite2D(texture=tile.texture, scale=size / tile.texture.get_size()))
            sprite.flip_h, sprite.flip_v = bool(drawn.gid & FLIP_H), bool(drawn.gid & FLIP_V)
        return node

    def _from_template(self, source: str, instance: Any, stated: dict[str, Any]) -> tuple[Any, dict[int, Sheet]]:
        if source not in self._templates:
            file = find_asset(source, f"template (named in {self._file.name})", self._file.parent)
            with document.blaming(file):
                top = document.read(file, "template")
                self._templates[source] = document.children(top, "object")[0], self._tilesets.sheets_of(top, file)
        raw, sheets = self._templates[source]
        drawn = document.parse(raw, "object")
        properties = {**drawn.properties, **instance.properties}
        size = [
            new if side in stated else old
            for side, new, old in zip(("width", "height"), instance.size, drawn.size, strict=True)
        ]
        if not isinstance(instance, tiled_object.Rectangle):  # it has a shape or a tile of its own
            drawn, instance = instance, drawn
            names = {name for name in _OVERRIDES.values() if not any(_OVERRIDES.get(key) == name for key in stated)}
        else:
            names = {"id", "coordinates", *(name for key, name in _OVERRIDES.items() if key in stated)}
        for name in names:
            setattr(drawn, name, getattr(instance, name))
        drawn.properties, drawn.size = properties, size
        return drawn, sheets


def _anchor(tile: PlacedTile) -> Vector2:
    """The part of a tile object that its position is, as a share of its size."""
    side = tile.tileset.alignment if tile.tileset.alignment not in (None, "unspecified") else "bottomleft"
    assert side is not None
    return Vector2(
        0 if "left" in side else 1 if "right" in side else 0.5, 0 if "top" in side else 1 if "bottom" in side else 0.5
    )


def replacement_for(source: TiledObject, classes: Classes, file: Path, is_solid: bool) -> Node | None:
    """The node that stands in an object's place: one of the game's, a body or an area, or the object itself."""
    folded = {name.lower(): make for name, make in classes.items()}
    make = folded.get(source.type.lower()) or folded.get(source.name.lower()) or _BUILT_IN.get(source.type.lower())
    is_ledge = is_set(dict(source.properties), "one_way")
    is_plain = make is None
    if make is None and (is_solid or is_ledge or is_set(dict(source.properties), "solid")) and source.points:
        make = physics.StaticBody2D
    if make is None:
        return source
    node = make() if isinstance(make, type) else make(source)
    if node is None or node is source:
        return node
    if not isinstance(node, Node):
        raise TypeError(f'what makes "{source.type or source.name}" must give a node or None, and gave {node!r}')
    node.name = node._fw.name or source.name
    if isinstance(node, Node2D):
        node.position, node.rotation, node.visible = source.position, source.rotation, source.visible
    if isinstance(make, type) and not is_plain:
        _set_properties(node, source, file)
    if make in _BUILT_IN.values():  # a game's own class draws itself
        for sprite in source.get_children():
            sprite.reparent(node, keep_global_transform=False)
    if isinstance(node, physics.CollisionObject2D):
        _lend_shape(node, source, is_ledge, file, is_ours=make in _BUILT_IN.values())
    return node


def _set_properties(node: Node, source: TiledObject, file: Path) -> None:
    for name, value in source.properties.items():
        if name.lower() not in ("solid", "one_way") or hasattr(node, name):
            try:
                if name.startswith("_") or callable(getattr(node, name, None)):
                    raise AttributeError(f'"{name}" is not a property of {type(node).__name__}')
                node.set(name, value)
            except (AttributeError, TypeError, ValueError) as error:
                raise AssetError(f'{file}: object {source.id} ("{source.name}"): {error}') from None


def _lend_shape(
    node: physics.CollisionObject2D, source: TiledObject, is_ledge: bool, file: Path, is_ours: bool
) -> None:
    """Gives a body or an area the object's outline, unless it has made itself one by the end of its `_ready`."""
    with document.blaming(file):
        shape = source.create_collision_shape()
        if shape is None:
            return
        shape._fw_local_hulls()
    shape.one_way_collision = is_ledge

    def lend() -> None:
        if not any(isinstance(child, ShapeOwner) for child in node.get_children()):
            node.add_child(shape)

    lend() if is_ours else node.ready.connect(lend, one_shot=True)
