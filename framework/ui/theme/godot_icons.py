"""Ticks, switches, grabbers and arrows, of the sizes and shades that Godot's have."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any

from framework.core import Vector2
from framework.graphics.texture import Pixels, Texture2D

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

_DRAWN_AT, _KEPT_AT = 8, 2  # times their size: smooth, and still sharp in a stretched window
_LIGHT, _DARK = (255, 255, 255, 191), (26, 26, 26, 128)
_INK, _SOLID = (26, 26, 26, 255), (255, 255, 255, 255)


class Pen:
    """Draws in an icon's own pixels."""

    def __init__(self, draw: ImageDraw, opacity: float) -> None:
        self._draw, self._opacity = draw, opacity

    def box(self, color: tuple[int, ...], radius: float, *edges: float) -> None:
        left, top, right, bottom = (each * _DRAWN_AT for each in edges)
        self._draw.rounded_rectangle((left, top, right - 1, bottom - 1), radius * _DRAWN_AT, self._faded(color))

    def line(self, color: tuple[int, ...], *coordinates: float) -> None:
        self._draw.line([each * _DRAWN_AT for each in coordinates], self._faded(color), 2 * _DRAWN_AT, "curve")

    def _faded(self, color: tuple[int, ...]) -> tuple[int, ...]:
        return *color[:3], round(color[3] * self._opacity)


class Icon(Texture2D):
    """It is painted when it is first drawn."""

    def __init__(self, width: int, height: int, paint: Callable[[Pen], None], opacity: float = 1.0) -> None:
        self._fw_icon_size, self._fw_paint, self._fw_opacity = Vector2(width, height), paint, opacity

    def get_size(self) -> Vector2:
        return self._fw_icon_size

    def get_width(self) -> int:
        return int(self._fw_icon_size.x)

    def get_height(self) -> int:
        return int(self._fw_icon_size.y)

    @cached_property
    def _fw_source(self) -> Any:  # type: ignore[override]
        from PIL import Image, ImageDraw

        image = Image.new("RGBA", (self.get_width() * _DRAWN_AT, self.get_height() * _DRAWN_AT))
        self._fw_paint(Pen(ImageDraw.Draw(image), self._fw_opacity))
        return Pixels(image.reduce(_DRAWN_AT // _KEPT_AT))


def check_icons() -> dict[str, Icon]:
    return _with_disabled(
        16,
        checked=partial(_check, True),
        unchecked=partial(_check, False),
        radio_checked=partial(_radio, True),
        radio_unchecked=partial(_radio, False),
    )


def switch_icons() -> dict[str, Icon]:
    return _with_disabled(32, checked=partial(_switch, True), unchecked=partial(_switch, False))


def grabber_icons() -> dict[str, Icon]:
    opacities = {"grabber": 0.75, "grabber_highlight": 1.0, "grabber_disabled": 0.37}
    return {name: Icon(16, 16, _disc, opacity) for name, opacity in opacities.items()}


def tick(width: int, height: int) -> Icon:
    return Icon(width, height, partial(_tick, width < height), 0.25)


def arrow() -> Icon:
    return Icon(12, 12, _arrow, 0.85)


def chevron(width: int, height: int, direction: Vector2, opacity: float = 1.0) -> Icon:
    return Icon(width, height, partial(_chevron, Vector2(width, height) / 2, direction), opacity)


def grip(width: int, height: int) -> Icon:
    ends = (4, 4, 4, height - 4) if width < height else (4, 4, width - 4, 4)
    return Icon(width, height, partial(_stroke, ends), 0.3)


@cache
def cross() -> Icon:
    return Icon(16, 16, _cross, 0.75)


def _with_disabled(width: int, **painters: Callable[[Pen], None]) -> dict[str, Icon]:
    return {
        name + suffix: Icon(width, 16, paint, opacity)
        for name, paint in painters.items()
        for suffix, opacity in (("", 1.0), ("_disabled", 0.5))
    }


def _check(is_on: bool, pen: Pen) -> None:
    pen.box(_LIGHT if is_on else _DARK, 2.3, 1, 1, 15, 15)
    if is_on:
        pen.line(_INK, 3.7, 7.8, 6.2, 10.4, 12.2, 4.4)


def _radio(is_on: bool, pen: Pen) -> None:
    pen.box(_LIGHT if is_on else _DARK, 7, 1, 1, 15, 15)
    if is_on:
        pen.box(_INK, 4, 4, 4, 12, 12)


def _switch(is_on: bool, pen: Pen) -> None:
    pen.box(_LIGHT if is_on else _DARK, 7, 1, 1, 31, 15)
    left = 19 if is_on else 3
    pen.box(_INK if is_on else (255, 255, 255, 160), 5, left, 3, left + 10, 13)


def _disc(pen: Pen) -> None:
    pen.box(_SOLID, 7, 1, 1, 15, 15)


def _tick(is_upright: bool, pen: Pen) -> None:
    pen.box(_SOLID, 0, *((1, 0, 3, 8) if is_upright else (0, 1, 8, 3)))


def _arrow(pen: Pen) -> None:
    pen.line((178, 178, 178, 255), 1.6, 3.6, 6, 8, 10.4, 3.6)


def _chevron(middle: Vector2, direction: Vector2, pen: Pen) -> None:
    base, wing = middle - direction * 2, direction.orthogonal() * 4
    pen.line(_SOLID, *(base - wing), *(middle + direction * 2), *(base + wing))


def _stroke(ends: tuple[float, ...], pen: Pen) -> None:
    pen.line(_SOLID, *ends)


def _cross(pen: Pen) -> None:
    pen.line(_SOLID, 2, 2, 14, 14)
    pen.line(_SOLID, 2, 14, 14, 2)
