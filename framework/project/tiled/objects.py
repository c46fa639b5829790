"""Turns a map's objects into plans."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import radians
from pathlib import Path
from typing import Any

from pytiled_parser import tiled_object

from framework.canvas import Sprite2D
from framework.core import Color, Vector2
from framework.project.tiled import document
from framework.project.tiled.nodes import TiledObject
from framework.project.tiled.tilesets import FLIP_H, FLIP_V, PlacedTile, Sheet, Tilesets, outline_of, plain_properties
from framework.scene import Node
from framework.scene.plan import Assignment, NodePlan, Settings
from framework.scene.source import Source

_OVERRIDES = {"name": "name", "type": "class_", "class": "class_", "rotation": "rotation", "visible": "visible"}


def node_name(name: str, otherwise: str) -> str:
    """Tiled allows names that a node path could not hold."""
    return str(name).replace("/", "_") if name not in ("", ".", "..") else otherwise


def plan_for(
    make: Callable[[], Node], name: str, source: Source, values: dict[str, Any], children: Sequence[NodePlan] = ()
) -> NodePlan:
    settings = Settings([Assignment(key, value, source) for key, value in values.items()])
    return NodePlan(name, source, make, settings=settings, children=children)


class Objects:
    def __init__(self, file: Path, tilesets: Tilesets) -> None:
        self._file, self._source, self._tilesets = file, document.source_of(file), tilesets
        self._templates: dict[str, tuple[document.Raw, dict[int, Sheet]]] = {}

    def read(self, raw: document.Raw) -> NodePlan:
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
        rotation = radians(drawn.rotation)
        position = Vector2(*drawn.coordinates) + to_middle.rotated(rotation)
        if not (position + size).is_finite():
            raise ValueError(f"object {drawn.id} has no finite place and size")
        values = {
            "id": drawn.id,
            "type": kind,
            "size": size,
            "shape": type(drawn).__name__.lower(),
            "visible": drawn.visible,
            "rotation": rotation,
            "position": position,
            "modulate": Color(1, 1, 1, float(stated.get("opacity", 1))),
            "points": tuple(point - middle for point in outline_of(drawn)),
            "text": getattr(drawn, "text", ""),
            "properties": plain_properties({**(tile.tile.properties or {} if tile else {}), **drawn.properties}),
        }
        plan = plan_for(TiledObject, node_name(drawn.name or kind, "TiledObject"), self._source, values)
        if tile:
            picture = {"texture": tile.texture, "scale": size / tile.texture.get_size()}
            flips = {"flip_h": bool(drawn.gid & FLIP_H), "flip_v": bool(drawn.gid & FLIP_V)}
            plan.children = [plan_for(Sprite2D, "", self._source, picture | flips)]
        return plan

    def _from_template(self, source: str, instance: Any, stated: dict[str, Any]) -> tuple[Any, dict[int, Sheet]]:
        if source not in self._templates:
            file = self._tilesets.find_file(source, "template", self._file)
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
