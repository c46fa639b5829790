"""Makes plans: of any node, and of the sprites and labels that show a map's objects."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import inf, pi
from typing import Any, NamedTuple

from framework.canvas import BlendMode, Font, Sprite2D, TileSetAtlasSource
from framework.canvas.tile_atlas import flipped
from framework.core import Vector2
from framework.project.tiled import document
from framework.project.tiled.document import Raw, is_true, number
from framework.project.tiled.grid import Grid
from framework.project.tiled.pictures import AnimatedTile, Look
from framework.project.tiled.shapes import Outline
from framework.project.tiled.sources import shift_of, turn_of
from framework.project.tiled.tilesets import Tileset
from framework.scene import Node
from framework.scene.plan import Assignment, NodePlan, Recipe, Settings
from framework.scene.source import Source

_ALIGNMENTS = {"center": 1, "right": 2, "bottom": 2}


class ShownTile(NamedTuple):
    """A tile as an object."""

    sprite: NodePlan
    size: Vector2
    to_middle: Vector2
    """From the object's place in Tiled."""
    outlines: tuple[Outline, ...]


def node_name(name: object, otherwise: str) -> str:
    """Tiled allows names that a node path could not hold."""
    return str(name).replace("/", "_") if name not in (None, "", ".", "..") else otherwise


def plan_for(
    make: Callable[[], Node], name: str, source: Source, values: dict[str, Any], children: Sequence[NodePlan] = ()
) -> NodePlan:
    settings = Settings([Assignment(key, value, source) for key, value in values.items()])
    return NodePlan(name, source, make, settings=settings, children=children)


def show_tile(
    tileset: Tileset, tile_id: int, flags: int, box: Vector2, blend_mode: BlendMode, grid: Grid, source: Source
) -> ShownTile:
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
        each._replace(points=tuple(flipped(point * scale, flags).rotated(turn_of(flags)) for point in each.points))
        for each in tile.outlines
    )
    to_middle = box * (Vector2(0.5, 0.5) - _anchor(tileset, grid)) + shown.get_center() + shift_of(flags, box)
    size = Vector2(box.y, box.x) if flags & TileSetAtlasSource.TRANSFORM_TRANSPOSE else box
    return ShownTile(plan_for(make, "Sprite2D", source, values), size, to_middle, outlines)


def label_plan(text: Raw, size: Vector2, source: Source) -> NodePlan:
    from framework import ui

    across, down = (_ALIGNMENTS.get(text.get(key, ""), 0) for key in ("halign", "valign"))
    growths = ui.GrowDirection.END, ui.GrowDirection.BOTH, ui.GrowDirection.BEGIN  # our font may need more room
    style = {
        "font": Font.default(bold=is_true(text.get("bold"))),
        "font_size": number(text, "pixelsize", 16.0),
        "font_color": document.color_of(text.get("color") or "#000000"),
        "line_spacing": 0.0,
    }
    values = {
        "label_settings": Recipe(ui.LabelSettings, style, source),
        "autowrap_mode": ui.AutowrapMode.WORD_SMART if is_true(text.get("wrap")) else ui.AutowrapMode.OFF,
        "horizontal_alignment": across,
        "vertical_alignment": down,
        "grow_horizontal": growths[across],
        "grow_vertical": growths[down],
        "text": str(text["text"]),
        "offset_left": -size.x / 2,
        "offset_top": -size.y / 2,
        "offset_right": size.x / 2,
        "offset_bottom": size.y / 2,
    }
    return plan_for(ui.Label, "", source, values)


def _turns_for(flags: int) -> dict[str, Any]:
    """A sprite's properties. It cannot swap x and y, but a quarter turn and a flip come to the same."""
    flip_h = bool(flags & TileSetAtlasSource.TRANSFORM_FLIP_H)
    flip_v = bool(flags & TileSetAtlasSource.TRANSFORM_FLIP_V)
    if flags & TileSetAtlasSource.TRANSFORM_TRANSPOSE:
        return {"rotation": pi / 2, "flip_h": flip_v, "flip_v": not flip_h}
    return {"rotation": turn_of(flags), "flip_h": flip_h, "flip_v": flip_v}


def _anchor(tileset: Tileset, grid: Grid) -> Vector2:
    """The part of a tile object that its position is, as a share of its size."""
    side = tileset.raw.get("objectalignment") or "unspecified"
    if side == "unspecified":
        side = "bottomleft" if grid.projection is None else "bottom"
    return Vector2(
        0 if "left" in side else 1 if "right" in side else 0.5, 0 if "top" in side else 1 if "bottom" in side else 0.5
    )
