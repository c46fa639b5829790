"""The outlines of a `StyleBoxFlat` that is more than an even rounded rectangle."""

from __future__ import annotations

from collections.abc import Sequence
from math import pi
from typing import NamedTuple

from framework.canvas import CanvasItem
from framework.core import Color, Rect2, Vector2
from framework.core.vector2 import vector

Outline = list[Vector2]
NO_INSETS = (0, 0, 0, 0)
_CORNERS = (0, 0), (1, 0), (1, 1), (0, 1)


class Shape(NamedTuple):
    rect: Rect2
    radii: Sequence[float]
    corner_detail: int
    skew: Vector2

    def outline(self, insets: Sequence[float] = NO_INSETS) -> Outline:
        """Clockwise from the left end of the top left corner, and inside a border of these widths."""
        rect, steps, points = self.rect, self.corner_detail, []
        room = rect.size - vector(insets[0] + insets[2], insets[1] + insets[3])
        for corner, (x, y) in enumerate(_CORNERS):
            inset, inward = vector(insets[2 * x], insets[1 + 2 * y]), vector(1 - 2 * x, 1 - 2 * y)
            reach = (Vector2.ONE * self.radii[corner] - inset).min(room).max(Vector2.ZERO)
            centre = rect.position + rect.size * vector(x, y) + (inset + reach) * inward
            angles = ((corner + 2 + step / steps) * pi / 2 for step in range(steps + 1))
            points += [centre + Vector2.from_angle(angle) * reach for angle in angles]
        middle = rect.get_center()
        return [each - self.skew * vector(each.y - middle.y, each.x - middle.x) for each in points]


def fitted_widths(widths: Sequence[float], size: Vector2) -> list[float]:
    """Opposite borders that do not fit share the room."""
    return [width and width * min(size[side % 2] / (width + widths[side ^ 2]), 1) for side, width in enumerate(widths)]


def fitted_radii(radii: Sequence[float], size: Vector2) -> list[float]:
    """So do the two corners of a side."""
    return [
        radius and radius * min(size.x / (radius + radii[corner ^ 1]), size.y / (radius + radii[3 - corner]), 1)
        for corner, radius in enumerate(radii)
    ]


def fill(item: CanvasItem, outline: Outline, color: Color, antialiased: bool) -> None:
    if color.a:
        item.draw_colored_polygon(list(dict.fromkeys(outline)), color, antialiased=antialiased)


def draw_side(item: CanvasItem, outer: Outline, inner: Outline, side: int, color: Color, antialiased: bool) -> None:
    """The border from the middle of one corner to the middle of the next."""
    count = len(outer) // 4
    places = [((side - 1) * count + count // 2 + step) % len(outer) for step in range(count + 1)]
    fill(item, [*(outer[each] for each in places), *(inner[each] for each in reversed(places))], color, antialiased)


def draw_blend(item: CanvasItem, outer: Outline, inner: Outline, outside: Color, inside: Color) -> None:
    """A ring that fades from one colour to another."""
    for index in range(len(outer)):
        if outer[index - 1] != outer[index] or inner[index - 1] != inner[index]:
            quad = [outer[index - 1], outer[index], inner[index], inner[index - 1]]
            item.draw_polygon(quad, [outside, outside, inside, inside], antialiased=False)
