"""How a texture fits a Control, for each `StretchMode`."""

from __future__ import annotations

from framework.canvas import CanvasItem, Texture2D
from framework.canvas.drawing import add_image
from framework.core import Color, Rect2, Vector2
from framework.graphics.texture import Region
from framework.ui.enums import StretchMode

_SCALE, _TILE, _COVERED = StretchMode.SCALE, StretchMode.TILE, StretchMode.KEEP_ASPECT_COVERED
_FITTED = StretchMode.KEEP_ASPECT, StretchMode.KEEP_ASPECT_CENTERED
_CENTRED = StretchMode.KEEP_CENTERED, StretchMode.KEEP_ASPECT_CENTERED


def stretched(size: Vector2, room: Vector2, mode: StretchMode) -> tuple[Vector2, Vector2, Region]:
    """The corner and the size that it is drawn at, and which part of it. A part that is larger than it repeats it."""
    if mode is _TILE:
        return Vector2.ZERO, room, (0.0, 0.0, room.x, room.y)
    if mode is _COVERED:
        shown = room / max(room / size)
        return Vector2.ZERO, room, ((size.x - shown.x) / 2, (size.y - shown.y) / 2, shown.x, shown.y)
    drawn = room if mode is _SCALE else size * min(room / size) if mode in _FITTED else size
    return (room - drawn) / 2 if mode in _CENTRED else Vector2.ZERO, drawn, (0.0, 0.0, size.x, size.y)


def draw_stretched(
    item: CanvasItem, texture: Texture2D, room: Vector2, mode: StretchMode, flip_h: bool, flip_v: bool
) -> None:
    if room.x > 0 and room.y > 0:
        corner, size, (u, v, across, down) = stretched(texture.get_size(), room, mode)
        width, height, area = -size.x if flip_h else size.x, -size.y if flip_v else size.y, texture._fw_area
        if mode is _TILE:
            item.draw_texture_rect(texture, Rect2(0, 0, width, height), tile=True)
        else:
            part = (area[0] + u, area[1] + v, across, down) if mode is _COVERED else area
            add_image(item, texture, corner.x, corner.y, width, height, part, Color.WHITE)
