"""The outlines of a `StyleBoxFlat` that is more than an even rounded rectangle, and the rows that draw them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import pi
from typing import NamedTuple

from framework.canvas import polygons
from framework.core import Color, Rect2, Transform2D, Vector2
from framework.core.vector2 import vector

Outline = list[Vector2]
NO_INSETS = (0, 0, 0, 0)
_KEPT = 256  # a field is drawn again for each key, and mostly on the box that it had
_CORNERS = (0, 0), (1, 0), (1, 1), (0, 1)


class Shape(NamedTuple):
    rect: Rect2
    radii: tuple[float, ...]
    corner_detail: int
    skew: Vector2
    transform: Transform2D | None  # of the drawing that it is in

    def outline(self, insets: Sequence[float] = NO_INSETS) -> Outline:
        """Clockwise from the left end of the top left corner, and inside a border of these widths."""
        rect, steps, points = self.rect, self.corner_detail, []
        radii = _fitted_radii(self.radii, rect.size)
        room = rect.size - vector(insets[0] + insets[2], insets[1] + insets[3])
        for corner, (x, y) in enumerate(_CORNERS):
            inset, inward = vector(insets[2 * x], insets[1 + 2 * y]), vector(1 - 2 * x, 1 - 2 * y)
            reach = (Vector2.ONE * radii[corner] - inset).min(room).max(Vector2.ZERO)
            centre = rect.position + rect.size * vector(x, y) + (inset + reach) * inward
            angles = ((corner + 2 + step / steps) * pi / 2 for step in range(steps + 1))
            points += [centre + Vector2.from_angle(angle) * reach for angle in angles]
        middle = rect.get_center()
        points = [each - self.skew * vector(each.y - middle.y, each.x - middle.x) for each in points]
        return points if self.transform is None else [self.transform * each for each in points]


@lru_cache(_KEPT)
def box(shape: Shape, fill: Color, border: Color, widths: tuple[float, ...], is_blend: bool, is_smooth: bool) -> bytes:
    outer, inner = shape.outline(), shape.outline(_fitted_widths(widths, shape.rect.size))
    if is_blend:
        return _filled(inner, fill, False) + _blend(outer, inner, border, fill)
    sides = (_filled(_side(outer, inner, side), border, is_smooth) for side in range(4) if widths[side])
    return _filled(inner, fill, is_smooth) + b"".join(sides)


@lru_cache(_KEPT)
def shadow(shape: Shape, size: float, color: Color, is_filled: bool) -> bytes:
    inner = shape.outline()
    return (
        _blend(shape.outline([-size] * 4), inner, color.with_alpha(0), color) + _filled(inner, color, False) * is_filled
    )


def _fitted_widths(widths: Sequence[float], size: Vector2) -> list[float]:
    """Opposite borders that do not fit share the room."""
    return [width and width * min(size[side % 2] / (width + widths[side ^ 2]), 1) for side, width in enumerate(widths)]


def _fitted_radii(radii: Sequence[float], size: Vector2) -> list[float]:
    """So do the two corners of a side."""
    return [
        radius and radius * min(size.x / (radius + radii[corner ^ 1]), size.y / (radius + radii[3 - corner]), 1)
        for corner, radius in enumerate(radii)
    ]


def _filled(outline: Outline, color: Color, antialiased: bool) -> bytes:
    points = list(dict.fromkeys(outline))
    return polygons.fill(points, [color] * len(points), antialiased) if color.a else b""


def _side(outer: Outline, inner: Outline, side: int) -> Outline:
    """The border from the middle of one corner to the middle of the next."""
    count = len(outer) // 4
    places = [((side - 1) * count + count // 2 + step) % len(outer) for step in range(count + 1)]
    return [*(outer[each] for each in places), *(inner[each] for each in reversed(places))]


def _blend(outer: Outline, inner: Outline, outside: Color, inside: Color) -> bytes:
    """A ring that fades from one colour to another."""
    return b"".join(
        polygons.fill([outer[at - 1], outer[at], inner[at], inner[at - 1]], [outside, outside, inside, inside], False)
        for at in range(len(outer))
        if outer[at - 1] != outer[at] or inner[at - 1] != inner[at]
    )
