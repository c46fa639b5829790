"""Draws colours so that their transparency shows."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from framework.canvas import CanvasItem, Texture2D, quads
from framework.canvas.drawing import add_rows
from framework.canvas.polygons import fan
from framework.core import Color, Rect2, Vector2
from framework.ui.control.control import Control
from framework.ui.theme.stylebox import StyleBox

_SQUARE = 6


@cache
def _checks() -> Texture2D:
    from PIL import Image

    squares = Image.frombytes("L", (2, 2), bytes((200, 130, 130, 200)))
    return Texture2D(squares.resize((2 * _SQUARE, 2 * _SQUARE), Image.Resampling.NEAREST))


def draw_swatch(item: CanvasItem, rect: Rect2, color: Color) -> None:
    if rect.has_area():
        if color.a < 1:
            item.draw_texture_rect(_checks(), rect, tile=True)
        item.draw_rect(rect, color)


def draw_ramp(item: CanvasItem, rect: Rect2, colors: Sequence[Color], is_vertical: bool = False) -> None:
    """Evenly spaced colours that fade into each other, from the left or from the top."""
    along, across = (Vector2.DOWN, Vector2.RIGHT) if is_vertical else (Vector2.RIGHT, Vector2.DOWN)
    step, side = rect.size * along / (len(colors) - 1), rect.size * across
    for index, (first, last) in enumerate(pairwise(colors)):
        start = rect.position + step * index
        corners = (start, first), (start + step, last), (start + step + side, last), (start + side, first)
        add_rows(item, fan([quads.corner(point.x, point.y, 0.0, 0.0, *color) for point, color in corners]))


class RampBox(StyleBox):
    """The track of a slider that sets one channel."""

    colors: tuple[Color, ...] = (Color.BLACK, Color.WHITE)

    def draw(self, item: CanvasItem, rect: Rect2) -> None:
        if self.colors[0].a < 1:
            draw_swatch(item, rect, Color.TRANSPARENT)
        draw_ramp(item, rect, self.colors[:: -1 if isinstance(item, Control) and item.is_layout_rtl() else 1])
