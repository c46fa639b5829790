"""Draws a texture whose corners keep their size."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import product
from typing import TYPE_CHECKING

from framework.canvas import quads
from framework.canvas.drawing import add_image_rows, placed_frame
from framework.core import Color, Rect2
from framework.graphics.texture import Region, Texture2D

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
    area = texture._fw_area
    if region.has_area():
        area = area[0] + region.position.x, area[1] + region.position.y, region.size.x, region.size.y
    columns = _strips(rect.size.x, area[2], margins[0], margins[2], modes[0])
    rows = _strips(rect.size.y, area[3], margins[1], margins[3], modes[1])
    _draw_patches(item, texture, rect, area, product(columns, rows), color, draw_center)


def draw_part_of_nine_patch(
    item: CanvasItem, texture: Texture2D, rect: Rect2, margins: Sequence[float], color: Color, part: Rect2
) -> None:
    """Of a whole texture that is stretched. The `part` is measured from the rectangle's corner."""
    area = texture._fw_area
    columns, rows = (
        _cut(_strips(rect.size[axis], area[axis + 2], margins[axis], margins[axis + 2]), part, axis) for axis in (0, 1)
    )
    _draw_patches(item, texture, rect, area, product(columns, rows), color, True)


def _draw_patches(
    item: CanvasItem,
    texture: Texture2D,
    rect: Rect2,
    area: Region,
    patches: Iterable[Sequence[_Strip]],
    color: Color,
    draw_center: bool,
) -> None:
    left, top, rows = rect.position.x, rect.position.y, b""
    for (x, width, u, across, x_repeats, is_x_middle), (y, height, v, down, y_repeats, is_y_middle) in patches:
        if draw_center or not (is_x_middle and is_y_middle):
            frame = placed_frame(item, left + x, top + y, width, 0, 0, height)
            source, span = (area[0] + u, area[1] + v, across, down), (0, 0, x_repeats, y_repeats)
            rows += quads.image(frame, color, source, span, span != quads.WHOLE)
    add_image_rows(item, texture, rows)


def _cut(strips: list[_Strip], part: Rect2, axis: int) -> Iterator[_Strip]:
    for first, length, source_start, source_length, _, is_middle in strips:
        start, end = max(first, part.position[axis]), min(first + length, part.end[axis])
        if start < end:
            scale = source_length / length
            yield start, end - start, source_start + (start - first) * scale, (end - start) * scale, 1, is_middle


def _strips(
    length: float, source_length: float, before: float, after: float, mode: AxisStretchMode = AxisStretchMode.STRETCH
) -> list[_Strip]:
    """As in Godot, corners that do not fit are cut and not shrunk, and the first keeps all that it can."""
    before = min(before, source_length, length)
    after = min(after, source_length, length - before)
    room, tile, repeats = length - before - after, source_length - before - after, 1.0
    if mode and tile > 0:
        repeats = room / tile if mode is AxisStretchMode.TILE else max(int(room / tile + 0.5), 1)
    strips = (
        (0, before, 0, before, 1, False),
        (before, room, before, tile, repeats, True),
        (length - after, after, source_length - after, after, 1, False),
    )
    return [each for each in strips if each[1] > 0]
