"""The small arrows of widgets that fold or step."""

from __future__ import annotations

from framework.canvas import CanvasItem, Texture2D
from framework.core import Color, Rect2, Vector2

_HALF_WIDTH, _HALF_DEPTH, _THICKNESS = 4.0, 2.0, 1.8


def draw_arrow(item: CanvasItem, icon: Texture2D | None, direction: Vector2, room: Rect2, color: Color) -> None:
    """In the middle of the room: the theme's icon, or else two strokes that point that way."""
    middle = room.get_center()
    if icon is not None:
        item.draw_texture(icon, (middle - icon.get_size() / 2).floor(), color)
        return
    base, wing = middle - direction * _HALF_DEPTH, direction.orthogonal() * _HALF_WIDTH
    item.draw_polyline([base - wing, middle + direction * _HALF_DEPTH, base + wing], color, _THICKNESS)
