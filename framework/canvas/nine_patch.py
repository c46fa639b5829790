"""Draws a texture whose corners keep their size."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from framework.canvas.drawing import add_image
from framework.canvas.quads import WHOLE
from framework.core import Color, Rect2
from framework.graphics.texture import Region, Texture2D

if TYPE_CHECKING:
    from framework.canvas.item import CanvasItem


class AxisStretchMode(IntEnum):
    """How a nine-patch fills the room between its corners. TILE_FIT stretches the tiles so that none is cut."""

    STRETCH = 0
    TILE = 1
    TILE_FIT = 2


class _Strip(NamedTuple):
    """A column or a row of patches."""

    start: float
    length: float
    source_start: float
    source_length: float
    repeats: float = 1.0
    is_middle: bool = False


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
    columns, rows = (_strips(rect.size[axis], area[axis + 2], margins[axis::2], modes[axis]) for axis in (0, 1))
    patches = [(x, y) for x, y in product(columns, rows) if draw_center or not (x.is_middle and y.is_middle)]
    _draw_patches(item, texture, rect, area, patches, color)


def draw_part_of_nine_patch(
    item: CanvasItem, texture: Texture2D, rect: Rect2, margins: Sequence[float], color: Color, part: Rect2
) -> None:
    """Of a whole texture that is stretched. The `part` is measured from the rectangle's corner."""
    area = texture._fw_area
    columns, rows = (
        _cut(_strips(rect.size[axis], area[axis + 2], margins[axis::2], AxisStretchMode.STRETCH), part, axis)
        for axis in (0, 1)
    )
    _draw_patches(item, texture, rect, area, product(columns, rows), color)


def _draw_patches(
    item: CanvasItem, texture: Texture2D, rect: Rect2, area: Region, patches: Iterable[Sequence[_Strip]], color: Color
) -> None:
    for x, y in patches:
        target = Rect2(rect.position.x + x.start, rect.position.y + y.start, x.length, y.length)
        source = area[0] + x.source_start, area[1] + y.source_start, x.source_length, y.source_length
        span = WHOLE if x.repeats == y.repeats == 1 else (0, 0, x.repeats, y.repeats)
        add_image(item, texture, target, source, color, False, span)


def _cut(strips: list[_Strip], part: Rect2, axis: int) -> Iterator[_Strip]:
    for each in strips:
        start, end = max(each.start, part.position[axis]), min(each.start + each.length, part.end[axis])
        if start < end:
            scale = each.source_length / each.length
            yield _Strip(start, end - start, each.source_start + (start - each.start) * scale, (end - start) * scale)


def _strips(length: float, source_length: float, margins: Sequence[float], mode: AxisStretchMode) -> list[_Strip]:
    """As in Godot, corners that do not fit are cut and not shrunk, and the first keeps all that it can."""
    before = min(margins[0], source_length, length)
    after = min(margins[1], source_length, length - before)
    room, tile, repeats = length - before - after, source_length - before - after, 1.0
    if mode and tile > 0:
        repeats = room / tile if mode is AxisStretchMode.TILE else max(int(room / tile + 0.5), 1)
    strips = (
        _Strip(0, before, 0, before),
        _Strip(before, room, before, tile, repeats, is_middle=True),
        _Strip(length - after, after, source_length - after, after),
    )
    return [each for each in strips if each.length > 0]
