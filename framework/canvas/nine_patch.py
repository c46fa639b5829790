"""Draws a texture whose corners keep their size."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from typing import TYPE_CHECKING

from framework.canvas.drawing import add_texture_rows, drawing_of, placed_frame
from framework.canvas.quads import IMAGE, image_row
from framework.core import Color, Rect2
from framework.graphics.texture import Texture2D

if TYPE_CHECKING:
    from framework.canvas.item import CanvasItem


class AxisStretchMode(IntEnum):
    """How a nine-patch fills the room between its corners. TILE_FIT stretches the tiles so that none is cut."""

    STRETCH = 0
    TILE = 1
    TILE_FIT = 2


_Strip = tuple[float, float, float, float, float, bool]
"""A column or a row of patches: start and length, the same in the texture, repeats, and whether it is the middle."""


def draw_nine_patch(
    item: CanvasItem,
    texture: Texture2D,
    rect: Rect2,
    margins: Sequence[float],
    modes: Sequence[AxisStretchMode],
    draw_center: bool,
    color: Color,
    region: Rect2,
) -> None:
    """`margins` are the left, top, right and bottom, and `modes` the horizontal and vertical.

    A `region` with no area is the whole texture.
    """
    (u, v, across, down), (corner, size), (start, extent) = texture._fw_area, rect, region
    if extent.x > 0 and extent.y > 0:
        u, v, across, down = u + start.x, v + start.y, extent.x, extent.y
    columns = _strips(corner.x, size.x, u, across, margins[0], margins[2], modes[0])
    rows = _strips(corner.y, size.y, v, down, margins[1], margins[3], modes[1])
    _draw_patches(item, texture, columns, rows, color, draw_center)


def draw_part_of_nine_patch(
    item: CanvasItem, texture: Texture2D, rect: Rect2, margins: Sequence[float], color: Color, part: Rect2
) -> None:
    """Of a whole texture that is stretched. The `part` is measured from the rectangle's corner."""
    (u, v, across, down), (corner, size) = texture._fw_area, rect
    start, end = corner + part.position, corner + part.end
    columns = _cut(_strips(corner.x, size.x, u, across, margins[0], margins[2]), start.x, end.x)
    rows = _cut(_strips(corner.y, size.y, v, down, margins[1], margins[3]), start.y, end.y)
    _draw_patches(item, texture, columns, rows, color, True)


def _draw_patches(
    item: CanvasItem, texture: Texture2D, columns: list[_Strip], rows: list[_Strip], color: Color, draw_center: bool
) -> None:
    is_transformed, (r, g, b, a), packed = drawing_of(item).transform is not None, color, b""
    for left, width, u, across, nx, is_x_middle in columns:
        for top, height, v, down, ny, is_y_middle in rows:
            if width > 0.0 and height > 0.0 and (draw_center or not (is_x_middle and is_y_middle)):
                frame = left, top, width, 0.0, 0.0, height
                x, y, ux, uy, vx, vy = placed_frame(item, *frame) if is_transformed else frame
                wraps = nx != 1.0 or ny != 1.0
                packed += image_row(  # not `quads.image`, whose stars would double the cost
                    IMAGE, wraps, x, y, ux, uy, vx, vy, r, g, b, a, u, v, across, down, 0.0, 0.0, nx, ny, 1.0, 1.0
                )
    add_texture_rows(item, texture, texture._fw_source, packed)


def _cut(strips: list[_Strip], low: float, high: float) -> list[_Strip]:
    kept = []
    for first, length, source_start, source_length, _, is_middle in strips:
        start, end = max(first, low), min(first + length, high)
        if start < end:
            scale = source_length / length
            source = source_start + (start - first) * scale
            kept.append((start, end - start, source, (end - start) * scale, 1.0, is_middle))
    return kept


def _strips(
    start: float,
    length: float,
    source_start: float,
    source_length: float,
    before: float,
    after: float,
    mode: AxisStretchMode = AxisStretchMode.STRETCH,
) -> list[_Strip]:
    """As in Godot, corners that do not fit are cut and not shrunk, and the first keeps all that it can."""
    if before + after > length or before + after > source_length:
        before = min(before, source_length, length)
        after = min(after, source_length, length - before)
    room, tile, repeats = length - before - after, source_length - before - after, 1.0
    if mode and tile > 0:
        repeats = room / tile if mode is AxisStretchMode.TILE else max(int(room / tile + 0.5), 1)
    return [
        (start, before, source_start, before, 1.0, False),
        (start + before, room, source_start + before, tile, repeats, True),
        (start + length - after, after, source_start + source_length - after, after, 1.0, False),
    ]
