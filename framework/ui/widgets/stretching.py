"""How a texture fits a Control, for each `StretchMode`."""

from __future__ import annotations

from framework.canvas import CanvasItem, Texture2D
from framework.core import Rect2, Vector2
from framework.ui.enums import StretchMode


def stretched(size: Vector2, room: Vector2, mode: StretchMode) -> tuple[Rect2, Rect2]:
    """Where in the room it is drawn, and which part of it. A part that is larger than the texture repeats it."""
    whole = Rect2(size=size)
    if mode in (StretchMode.SCALE, StretchMode.TILE):
        return Rect2(size=room), whole if mode is StretchMode.SCALE else Rect2(size=room)
    if mode is StretchMode.KEEP_ASPECT_COVERED:
        shown = room / max(room / size)
        return Rect2(size=room), Rect2((size - shown) / 2, shown)
    if mode in (StretchMode.KEEP_ASPECT, StretchMode.KEEP_ASPECT_CENTERED):
        size *= min(room / size)
    is_centred = mode in (StretchMode.KEEP_CENTERED, StretchMode.KEEP_ASPECT_CENTERED)
    return Rect2((room - size) / 2 if is_centred else Vector2.ZERO, size), whole


def draw_stretched(
    item: CanvasItem, texture: Texture2D, room: Vector2, mode: StretchMode, flip_h: bool, flip_v: bool
) -> None:
    if room.x > 0 and room.y > 0:
        target, source = stretched(texture.get_size(), room, mode)
        if flip_h or flip_v:
            target = Rect2(target.position, target.size * Vector2(-1 if flip_h else 1, -1 if flip_v else 1))
        if mode is StretchMode.KEEP_ASPECT_COVERED:
            item.draw_texture_rect_region(texture, target, source)
        else:
            item.draw_texture_rect(texture, target, tile=mode is StretchMode.TILE)
