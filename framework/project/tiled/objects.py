"""Turns a map's objects into plans."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import count
from math import inf, pi, radians
from pathlib import Path
from typing import Any, NamedTuple

from framework.canvas import BlendMode, Font, Sprite2D, TileSetAtlasSource
from framework.canvas.tile_set import flipped
from framework.core import Color, Vector2
from framework.project.tiled import document
from framework.project.tiled.document import Raw, is_true, number, pair, whole
from framework.project.tiled.files import VALUES, Files
from framework.project.tiled.nodes import TiledObject
from framework.project.tiled.pictures import AnimatedTile, Look
from framework.project.tiled.properties import Properties
from framework.project.tiled.shapes import SHAPES, Outline, points_of, shape_of
from framework.project.tiled.sources import flags_of, shift_of
from framework.project.tiled.tilesets import TRANSPOSE, Numbering, Tileset, Tilesets
from framework.scene import Node
from framework.scene.plan import Assignment, NodePlan, Recipe, Settings
from framework.scene.source import Source

_UNSET_WHEN_EMPTY = "name", "gid", "width", "height"


def node_name(name: object, otherwise: str) -> str:
    """Tiled allows names that a node path could not hold."""
    return str(name).replace("/", "_") if name not in (None, "", ".", "..") else otherwise


def plan_for(
    make: Callable[[], Node], name: str, source: Source, values: dict[str, Any], children: Sequence[NodePlan] = ()
) -> NodePlan:
    settings = Settings([Assignment(key, value, source) for key, value in values.items()])
    return NodePlan(name, source, make, settings=settings, children=children)


class _Template(NamedTuple):
    raw: Raw
    numbering: Numbering
    file: Path


class _ShownTile(NamedTuple):
    sprite: NodePlan
    to_middle: Vector2
    """From the object's place in Tiled."""
    outlines: tuple[Outline, ...]


class Objects:
    def __init__(self, files: Files, properties: Properties, tilesets: Tilesets, numbering: Numbering) -> None:
        self._files, self._properties, self._tilesets = files, properties, tilesets
        self._source, self._no_template = document.source_of(files.map_file), _Template({}, numbering, files.map_file)
        self._templates: dict[Path, _Template] = {}
        self._tiles: dict[object, _ShownTile] = {}
        self._places = count()

    def read(self, raw: Raw, blend_mode: BlendMode) -> tuple[NodePlan, float]:
        """Its plan, and the height by which Tiled sorts it."""
        with document.blaming(self._files.map_file, f"object {raw.get('id', 0)}"):
            return self._read(raw, blend_mode), number(raw, "y")

    def _read(self, own: Raw, blend_mode: BlendMode) -> NodePlan:
        template = self._template(own["template"]) if own.get("template") else self._no_template
        raw, tileset, tile_id = _merged(template.raw, own), None, 0
        kind = document.class_of(own) or document.class_of(template.raw)
        shape, size, stated = shape_of(raw), pair(raw, "width", "height"), dict[str, Any]()
        if gid := whole(raw, "gid"):
            tileset, tile_id = (self._no_template if whole(own, "gid") else template).numbering.find(gid)
            tile = tileset.tile(tile_id)
            self._files.count(VALUES, tile.weight)
            shape, kind, stated = "tile", kind or tile.type, dict(tile.properties)
            size = Vector2(size.x or tile.texture.get_width(), size.y or tile.texture.get_height())
        defaults, text = self._properties.defaults(kind), str(raw["text"].get("text", "")) if shape == "text" else ""
        stated |= self._properties.stated(template.raw, template.file, defaults)
        stated |= self._properties.stated(own, self._files.map_file, defaults)
        self._files.count(VALUES, len(raw[shape]) if shape.startswith("poly") else len(text))

        to_middle = middle = Vector2.ZERO if shape in ("polygon", "polyline", "point") else size / 2
        values: dict[str, Any] = {}
        children = [self._label(raw["text"], size)] if text else []
        if tileset is not None:
            if (key := (tileset, tile_id, flags_of(gid), size, blend_mode)) not in self._tiles:
                self._tiles[key] = self._tile(*key)
            sprite, to_middle, values["_fw_tile_outlines"] = self._tiles[key]
            children, size = [sprite], Vector2(size.y, size.x) if gid & TRANSPOSE else size
            middle = size / 2
        rotation = radians(number(raw, "rotation"))
        to_middle = to_middle.rotated(rotation)
        if children:
            values["_fw_sort_origin"] = -to_middle.y
        if defaults:
            values["_fw_unstated"] = frozenset(defaults.keys() - stated.keys())
        values |= {
            "id": whole(own, "id"),
            "_fw_place_in_file": next(self._places),
            "type": kind,
            "size": size,
            "shape": shape,
            "visible": is_true(raw.get("visible", True)),
            "rotation": rotation,
            "position": pair(own) + to_middle,
            "modulate": Color(1, 1, 1, number(raw, "opacity", 1.0)),
            "points": tuple(point - middle for point in points_of(raw, shape, size)),
            "text": text,
            "properties": defaults | stated,
        }
        return plan_for(TiledObject, node_name(raw.get("name") or kind, "TiledObject"), self._source, values, children)

    def _tile(self, tileset: Tileset, tile_id: int, flags: int, box: Vector2, blend_mode: BlendMode) -> _ShownTile:
        tile = tileset.tile(tile_id)
        shown = tileset.fit(tile.texture.get_size(), box)

        def look_of(frame_id: int) -> Look:
            texture = tileset.picture(frame_id)
            rect = tileset.fit(texture.get_size(), box)
            return Look(texture, rect.get_center() - shown.get_center(), rect.size / texture.get_size())

        frames = tuple((look_of(each), seconds) for each, seconds in tile.frames or [(tile_id, inf)])
        values = frames[0][0]._asdict() | _turns_for(flags) | {"blend_mode": blend_mode}
        make, values = (AnimatedTile, values | {"_fw_frames": frames}) if tile.frames else (Sprite2D, values)
        scale = shown.size / tile.texture.get_size()
        outlines = tuple(
            each._replace(points=tuple(flipped(point * scale, flags) for point in each.points))
            for each in tile.outlines
        )
        to_middle = box * (Vector2(0.5, 0.5) - _anchor(tileset)) + shown.get_center() + shift_of(flags, box)
        return _ShownTile(plan_for(make, "Sprite2D", self._source, values), to_middle, outlines)

    def _label(self, text: Raw, size: Vector2) -> NodePlan:
        from framework import ui

        style = {
            "font": Font.default(bold=is_true(text.get("bold"))),
            "font_size": number(text, "pixelsize", 16.0),
            "font_color": document.color_of(text.get("color") or "#000000"),
            "line_spacing": 0.0,
        }
        values = {
            "label_settings": Recipe(ui.LabelSettings, style, self._source),
            "autowrap_mode": ui.AutowrapMode.WORD_SMART if is_true(text.get("wrap")) else ui.AutowrapMode.OFF,
            "horizontal_alignment": {"center": 1, "right": 2}.get(text.get("halign", ""), 0),
            "vertical_alignment": {"center": 1, "bottom": 2}.get(text.get("valign", ""), 0),
            "text": str(text["text"]),
            "position": -size / 2,
            "size": size,
        }
        return plan_for(ui.Label, "", self._source, values)

    def _template(self, name: str) -> _Template:
        file = self._files.find(name, "template", self._files.map_file)
        if file not in self._templates:
            with document.blaming(file):
                top = document.read(file, "template")
                numbering = self._tilesets.numbering([top["tileset"]] if top.get("tileset") else [], file)
                self._templates[file] = _Template(top["object"], numbering, file)
        return self._templates[file]


def _merged(template: Raw, own: Raw) -> Raw:
    """What an object says, and for the rest what its template does."""
    if not template:
        return own
    if shape_of(own) != "rectangle":
        template = template | dict.fromkeys(SHAPES)
    unset = {key: template.get(key) for key in _UNSET_WHEN_EMPTY if own.get(key) in (None, "", 0, "0")}
    return template | own | unset


def _turns_for(flags: int) -> dict[str, Any]:
    """A sprite's properties. It cannot swap x and y, but a quarter turn and a flip come to the same."""
    flip_h, flip_v = (
        bool(flags & TileSetAtlasSource.TRANSFORM_FLIP_H),
        bool(flags & TileSetAtlasSource.TRANSFORM_FLIP_V),
    )
    if flags & TileSetAtlasSource.TRANSFORM_TRANSPOSE:
        return {"rotation": pi / 2, "flip_h": flip_v, "flip_v": not flip_h}
    return {"flip_h": flip_h, "flip_v": flip_v}


def _anchor(tileset: Tileset) -> Vector2:
    """The part of a tile object that its position is, as a share of its size."""
    side = tileset.raw.get("objectalignment") or "unspecified"
    side = "bottomleft" if side == "unspecified" else side
    return Vector2(
        0 if "left" in side else 1 if "right" in side else 0.5, 0 if "top" in side else 1 if "bottom" in side else 0.5
    )
