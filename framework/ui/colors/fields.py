"""The shapes that a colour is picked from. A place in one runs from (0, 0) to (1, 1)."""

from __future__ import annotations

from itertools import pairwise
from math import tau

from framework.core import Color, Rect2, Signal, Vector2, clamp
from framework.core.vector2 import vector
from framework.ui.colors.painting import draw_ramp
from framework.ui.colors.shade import Shade
from framework.ui.widgets.handle import Handle

_NUDGE = 0.02
_SEGMENTS = 48
_MIDDLE = vector(0.5, 0.5)
_RING_INSIDE = 0.42  # the inner radius of the wheel, whose outer one is 0.5


class Field(Handle):
    picked = Signal[Shade]()
    released = Signal[()]()

    shade = Shade.of_hsv(0, 0, 1, 1)

    def show_shade(self, shade: Shade) -> None:
        self.shade = shade
        self.queue_redraw()

    def _fw_area(self) -> Rect2:
        return self._fw_own_rect()

    def _fw_place(self) -> Vector2:
        """That of its shade."""
        raise NotImplementedError

    def _fw_shade_at(self, place: Vector2) -> Shade:
        raise NotImplementedError

    def _fw_paint(self, area: Rect2) -> None:
        raise NotImplementedError

    def _fw_place_of(self, point: Vector2) -> Vector2:
        area = self._fw_area()
        return (point - area.position) / area.size.max(Vector2.ONE)

    def _fw_taken(self, point: Vector2 | None) -> None:
        if point is not None:
            self._fw_dragged_to(point)

    def _fw_dragged_to(self, point: Vector2) -> None:
        self.picked.emit(self._fw_shade_at(self._fw_place_of(point)))

    def _fw_nudged(self, direction: Vector2) -> None:
        self.picked.emit(self._fw_shade_at(self._fw_place() + direction * _NUDGE))

    def _fw_let_go(self) -> None:
        self.released.emit()

    def _fw_draw(self) -> None:
        if not (area := self._fw_area()).has_area():
            return
        self._fw_paint(area)
        self._fw_draw_focus(area.grow(3))
        spot, radius = area.position + self._fw_place() * area.size, 8 if self._fw_is_held else 5
        self.draw_circle(spot, radius + 1.5, Color(0, 0, 0, 0.6), False, 1)
        self.draw_circle(spot, radius, Color.WHITE, False, 2)


class Square(Field):
    """Saturation across, and value upwards."""

    def _fw_place(self) -> Vector2:
        return vector(self.shade.s, 1 - min(self.shade.v, 1))

    def _fw_shade_at(self, place: Vector2) -> Shade:
        return self.shade.with_hsv(s=clamp(place.x, 0.0, 1.0), v=clamp(1 - place.y, 0.0, 1.0))

    def _fw_paint(self, area: Rect2) -> None:
        draw_ramp(self, area, (Color.WHITE, Color.from_hsv(self.shade.h, 1, 1)))
        draw_ramp(self, area, (Color(0, 0, 0, 0), Color.BLACK), is_vertical=True)


class HueBar(Field):
    def _fw_place(self) -> Vector2:
        return vector(0.5, self.shade.h)

    def _fw_shade_at(self, place: Vector2) -> Shade:
        return self.shade.with_hsv(h=clamp(place.y, 0.0, 1.0))

    def _fw_paint(self, area: Rect2) -> None:
        draw_ramp(self, area, [Color.from_hsv(sixth / 6, 1, 1) for sixth in range(7)], is_vertical=True)


class ValueBar(Field):
    def _fw_place(self) -> Vector2:
        return vector(0.5, 1 - min(self.shade.v, 1))

    def _fw_shade_at(self, place: Vector2) -> Shade:
        return self.shade.with_hsv(v=clamp(1 - place.y, 0.0, 1.0))

    def _fw_paint(self, area: Rect2) -> None:
        draw_ramp(self, area, (Color.from_hsv(self.shade.h, self.shade.s, 1), Color.BLACK), is_vertical=True)


class Disc(Field):
    """Hue round it, and saturation outwards."""

    def _fw_area(self) -> Rect2:
        return _square_in(self.size, 1.0)

    def _fw_place(self) -> Vector2:
        return _MIDDLE + Vector2.from_angle(self.shade.h * tau) * self.shade.s / 2

    def _fw_shade_at(self, place: Vector2) -> Shade:
        return self.shade.with_hsv(h=(place - _MIDDLE).angle() / tau % 1, s=min(place.distance_to(_MIDDLE) * 2, 1.0))

    def _fw_paint(self, area: Rect2) -> None:
        middle, value = area.get_center(), min(self.shade.v, 1)
        for (first, first_ink), (last, last_ink) in pairwise(_rim(area, 0.5, value)):
            self.draw_polygon(
                (middle, first, last), (Color(value, value, value), first_ink, last_ink), antialiased=False
            )


class Wheel(Disc):
    """A ring of hues."""

    def _fw_place(self) -> Vector2:
        return _MIDDLE + Vector2.from_angle(self.shade.h * tau) * (_RING_INSIDE + 0.5) / 2

    def _fw_shade_at(self, place: Vector2) -> Shade:
        return self.shade.with_hsv(h=(place - _MIDDLE).angle() / tau % 1)

    def _fw_nudged(self, direction: Vector2) -> None:
        self.picked.emit(self.shade.with_hsv(h=(self.shade.h + (direction.x + direction.y) * _NUDGE) % 1))

    def _fw_paint(self, area: Rect2) -> None:
        points, inks = zip(*_rim(area, (_RING_INSIDE + 0.5) / 2, 1), strict=True)
        self.draw_polyline_colors(points, inks, area.size.x * (0.5 - _RING_INSIDE))


class SquareInWheel(Square):
    """It has the wheel's rectangle, and lies in front of it."""

    def _fw_area(self) -> Rect2:
        return _square_in(self.size, _RING_INSIDE * 2**0.5 - 0.03)

    def _fw_size_changed(self) -> None:
        super()._fw_size_changed()
        area = self._fw_area()
        self._fw_layout.focus_edges = *area.position, *area.end

    def _has_point(self, point: Vector2) -> bool:
        return point.distance_to(self.size / 2) < min(self.size) * _RING_INSIDE


def _square_in(size: Vector2, share: float) -> Rect2:
    side = Vector2.ONE * min(size) * share
    return Rect2((size - side) / 2, side)


def _rim(area: Rect2, radius: float, value: float) -> list[tuple[Vector2, Color]]:
    hues = (step / _SEGMENTS for step in range(_SEGMENTS + 1))
    middle, reach = area.get_center(), area.size.x * radius
    return [(middle + Vector2.from_angle(hue * tau) * reach, Color.from_hsv(hue, 1, value)) for hue in hues]
