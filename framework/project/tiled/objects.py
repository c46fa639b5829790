"""Turns a map's objects into plans."""

from __future__ import annotations

from itertools import count
from math import radians
from pathlib import Path
from typing import Any, NamedTuple

from framework.canvas import BlendMode
from framework.core import Color, Rect2, Vector2
from framework.project.tiled import document
from framework.project.tiled.document import Raw, is_true, number, pair, whole
from framework.project.tiled.files import VALUES, Files
from framework.project.tiled.grid import Grid
from framework.project.tiled.nodes import TiledObject
from framework.project.tiled.plans import ShownTile, label_plan, node_name, plan_for, show_tile
from framework.project.tiled.properties import Properties
from framework.project.tiled.shapes import SHAPES, points_of, shape_of
from framework.project.tiled.sources import flags_of
from framework.project.tiled.tilesets import Numbering, Tileset, Tilesets
from framework.scene.plan import NodePlan

_UNSET_WHEN_EMPTY = "name", "gid", "width", "height"


class _Template(NamedTuple):
    raw: Raw
    numbering: Numbering
    file: Path
    size: int = 0


class _Object(NamedTuple):
    """With all that it has from its template and its tile."""

    raw: Raw
    type: str
    shape: str
    size: Vector2
    tile: tuple[Tileset, int] | None
    defaults: dict[str, Any]
    properties: dict[str, Any]


class Objects:
    def __init__(
        self, files: Files, properties: Properties, tilesets: Tilesets, numbering: Numbering, grid: Grid
    ) -> None:
        self._files, self._properties, self._tilesets, self._grid = files, properties, tilesets, grid
        self._source, self._no_template = document.source_of(files.map_file), _Template({}, numbering, files.map_file)
        self._templates: dict[Path, _Template] = {}
        self._tiles: dict[object, ShownTile] = {}
        self._places = count()

    def read(self, raw: Raw, blend_mode: BlendMode) -> tuple[NodePlan, float]:
        """Its plan, and the height by which Tiled sorts it."""
        with document.blaming(self._files.map_file, f"object {raw.get('id', 0)}"):
            place = pair(raw) if self._grid.projection is None else self._grid.projection * pair(raw)
            return self._plan(self._resolve(raw), whole(raw, "id"), place, blend_mode), place.y

    def _resolve(self, own: Raw) -> _Object:
        template = self._template(own["template"]) if own.get("template") else self._no_template
        raw, kind = _merged(template.raw, own), document.class_of(own) or document.class_of(template.raw)
        shape, size, found, stated = shape_of(raw), pair(raw, "width", "height"), None, dict[str, Any]()
        if gid := whole(raw, "gid"):
            found = tileset, tile_id = (self._no_template if whole(own, "gid") else template).numbering.find(gid)
            tile = tileset.tile(tile_id)
            self._files.count(VALUES, tile.weight)
            shape, kind, stated = "tile", kind or tile.type, dict(tile.properties)
            size = Vector2(size.x or tile.texture.get_width(), size.y or tile.texture.get_height())
        self._files.count_text(template.size + len(kind))
        defaults = self._properties.defaults(kind)
        stated |= self._properties.stated(template.raw, template.file, defaults)
        stated |= self._properties.stated(own, self._files.map_file, defaults)
        return _Object(raw, kind, shape, size, found, defaults, stated)

    def _plan(self, drawn: _Object, object_id: int, place: Vector2, blend_mode: BlendMode) -> NodePlan:
        raw, kind, shape, size, tile, defaults, stated = drawn
        text = str(raw["text"].get("text", "")) if shape == "text" else ""
        self._files.count(VALUES, len(raw[shape]) if shape.startswith("poly") else len(text))
        values: dict[str, Any] = {"id": object_id, "_fw_place_in_file": next(self._places), "type": kind}
        children = [label_plan(raw["text"], size, self._source)] if text else []
        if tile is None:
            to_middle = middle = Vector2.ZERO if shape in ("polygon", "polyline", "point") else size / 2
        else:
            if (key := (*tile, flags_of(whole(raw, "gid"), self._grid), size, blend_mode)) not in self._tiles:
                self._tiles[key] = show_tile(*key, self._grid, self._source)
            sprite, size, to_middle, values["_fw_tile_outlines"] = self._tiles[key]
            children, middle = [sprite], size / 2
        points = tuple(point - middle for point in points_of(raw, shape, size))
        if (projection := self._grid.projection) is not None and shape not in ("tile", "text"):
            points, to_middle = tuple(map(projection.basis_xform, points)), projection.basis_xform(to_middle)
            size, values["_fw_is_projected"] = (projection * Rect2(Vector2.ZERO, size)).size, True
        to_middle = to_middle.rotated(rotation := radians(number(raw, "rotation")))
        if children:
            values["_fw_sort_origin"] = -to_middle.y
        if defaults:
            values["_fw_unstated"] = frozenset(defaults.keys() - stated.keys())
        values |= {
            "size": size,
            "shape": shape,
            "visible": is_true(raw.get("visible", True)),
            "rotation": rotation,
            "position": place + to_middle,
            "modulate": Color(1, 1, 1, number(raw, "opacity", 1.0)),
            "points": points,
            "text": text,
            "properties": defaults | stated,
        }
        return plan_for(TiledObject, node_name(raw.get("name") or kind, "TiledObject"), self._source, values, children)

    def _template(self, name: str) -> _Template:
        file = self._files.find(name, "template", self._files.map_file)
        if file not in self._templates:
            with document.blaming(file):
                top = document.read(file, "template")
                numbering = self._tilesets.numbering([top["tileset"]] if top.get("tileset") else [], file)
                self._templates[file] = _Template(top["object"], numbering, file, file.stat().st_size)
        return self._templates[file]


def _merged(template: Raw, own: Raw) -> Raw:
    """What an object says, and for the rest what its template does."""
    if not template:
        return own
    if shape_of(own) != "rectangle":
        template = template | dict.fromkeys(SHAPES)
    unset = {key: template.get(key) for key in _UNSET_WHEN_EMPTY if own.get(key) in (None, "", 0, "0")}
    return template | own | unset
