"""`Node2D` and `Marker2D`."""

# kernel
from __future__ import annotations

from math import degrees, radians
from typing import Any

from framework.canvas.item import CanvasItem
from framework.canvas.placement import UNSCALED, Placement, inverse_of, require_finite
from framework.core import Color, Property, Transform2D
from framework.core.color import as_color
from framework.core.conversions import finite
from framework.core.native import new_tuple
from framework.core.transform2d import scale_of, skew_of
from framework.core.vector2 import Vector2, Vector2Like, as_vector, vector
from framework.scene.freed import freed_error


class Node2D(CanvasItem):
    """A position, rotation, scale and skew in the 2D world."""

    skew = Property(0.0, finite, "_fw_skew_was_set")
    """Turns its y axis alone, in radians, clockwise."""

    _fw: Placement
    _fw_skew: float

    def __setstate__(self, state: Any) -> None:
        CanvasItem.__setstate__(self, state)
        if self._fw_skew:
            self._fw_skew_was_set()

    @property
    def position(self) -> Vector2:
        """Relative to its parent."""
        place = self._fw
        return vector(place.x, place.y)

    @position.setter
    def position(self, position: Vector2Like) -> None:
        given = as_vector(position)
        self._fw.move_to(given.x, given.y)

    def translate(self, offset: Vector2, times: float = 1.0) -> None:
        """Moves by `offset * times`. `translate(velocity, delta)` is the fastest way to move."""
        place, step, count = self._fw, as_vector(offset), float(times)
        place.move_to(place.x + step.x * count, place.y + step.y * count)

    @property
    def rotation(self) -> float:
        """In radians, clockwise."""
        return self._fw.rotation

    @rotation.setter
    def rotation(self, rotation: float) -> None:
        place = self._fw
        place.turn_to(float(rotation), place.scale)

    @property
    def rotation_degrees(self) -> float:
        """`rotation` in degrees."""
        return degrees(self._fw.rotation)

    @rotation_degrees.setter
    def rotation_degrees(self, angle: float) -> None:
        self.rotation = radians(angle)

    @property
    def scale(self) -> Vector2:
        """A negative component mirrors it."""
        return self._fw.scale

    @scale.setter
    def scale(self, scale: Vector2Like) -> None:
        self._fw.turn_to(self._fw.rotation, as_vector(scale))

    def get_transform(self) -> Transform2D:
        place = self._fw
        if place.has_own_transform:
            return Transform2D.compose(vector(place.x, place.y), place.rotation, place.scale, self._fw_skew)
        if place.rotation or place.scale is not UNSCALED:
            return Transform2D.compose(vector(place.x, place.y), place.rotation, place.scale)
        return new_tuple(Transform2D, (Vector2.RIGHT, Vector2.DOWN, vector(place.x, place.y)))

    @property
    def transform(self) -> Transform2D:
        """Position, rotation, scale and skew together."""
        return self.get_transform()

    @transform.setter
    def transform(self, transform: Transform2D) -> None:
        across, down, place = transform
        x, y, origin = as_vector(across), as_vector(down), as_vector(place)
        rotation, scale = x.angle(), scale_of(x, y)
        require_finite(rotation, scale)
        self._fw.x, self._fw.y = origin.x, origin.y
        if (skew := skew_of(x, y)) or self._fw.has_own_transform:
            self._fw_skew, self._fw.has_own_transform = skew, True
        self._fw.turn_to(rotation, scale)

    @property
    def global_transform(self) -> Transform2D:
        """`transform` relative to the world."""
        return self.get_global_transform()

    @global_transform.setter
    def global_transform(self, transform: Transform2D) -> None:
        above = self._fw.above()
        self.transform = transform if above is None else inverse_of(above.global_transform()) * transform

    @property
    def global_position(self) -> Vector2:
        """`position` relative to the world."""
        place = self._fw
        if (above := place.above()) is not None:
            return above.to_global(place.x, place.y)
        if place.is_freed:
            raise freed_error(place, "placed in the world")
        return vector(place.x, place.y)

    @global_position.setter
    def global_position(self, position: Vector2Like) -> None:
        above = self._fw.above()
        self.position = position if above is None else inverse_of(above.global_transform()) * as_vector(position)

    @property
    def global_rotation(self) -> float:
        """`rotation` relative to the world."""
        return self.get_global_transform().get_rotation()

    @global_rotation.setter
    def global_rotation(self, rotation: float) -> None:
        self.rotation = inverse_of(self._fw_parent_transform()).basis_xform(Vector2.from_angle(rotation)).angle()

    @property
    def global_rotation_degrees(self) -> float:
        """`global_rotation` in degrees."""
        return degrees(self.global_rotation)

    @global_rotation_degrees.setter
    def global_rotation_degrees(self, angle: float) -> None:
        self.global_rotation = radians(angle)

    @property
    def global_scale(self) -> Vector2:
        """`scale` relative to the world."""
        return self.get_global_transform().get_scale()

    @global_scale.setter
    def global_scale(self, scale: Vector2Like) -> None:
        placed = inverse_of(self._fw_parent_transform()) * Transform2D.compose(
            Vector2.ZERO, self.global_rotation, as_vector(scale)
        )
        self.scale = placed.get_scale()

    @property
    def global_skew(self) -> float:
        """`skew` relative to the world."""
        return self.get_global_transform().get_skew()

    @global_skew.setter
    def global_skew(self, skew: float) -> None:
        self.global_transform = Transform2D.compose(self.global_position, self.global_rotation, self.global_scale, skew)

    def rotate(self, angle: float) -> None:
        """Adds to its rotation."""
        self.rotation += angle

    def global_translate(self, offset: Vector2) -> None:
        """Adds to its global position."""
        self.global_position += offset

    def move_local_x(self, distance: float, scaled: bool = False) -> None:
        """Moves along its own x axis: forwards."""
        axis = self.get_transform().x
        self.translate(axis if scaled else axis.normalized(), distance)

    def move_local_y(self, distance: float, scaled: bool = False) -> None:
        """Moves along its own y axis."""
        axis = self.get_transform().y
        self.translate(axis if scaled else axis.normalized(), distance)

    def apply_scale(self, ratio: Vector2) -> None:
        """Multiplies its scale."""
        self.scale *= ratio

    def look_at(self, point: Vector2) -> None:
        """Turns its x axis towards a global point."""
        self.rotation += self.get_angle_to(point)

    def get_angle_to(self, point: Vector2) -> float:
        """How far it would have to turn to face a global point."""
        return (self.to_local(point) * self._fw.scale).angle()

    def to_global(self, point: Vector2) -> Vector2:
        """A point in its own coordinates, in the world's."""
        given = as_vector(point)
        return self._fw.to_global(given.x, given.y)

    def to_local(self, point: Vector2) -> Vector2:
        """A point in the world's coordinates, in its own."""
        return inverse_of(self.get_global_transform()) * point

    def _fw_skew_was_set(self) -> None:
        place = self._fw
        place.has_own_transform = True
        place.turn_to(place.rotation, vector(place.scale.x, place.scale.y))  # physics tells a new basis by identity

    def _fw_parent_transform(self) -> Transform2D:
        above = self._fw.above()
        return Transform2D.IDENTITY if above is None else above.global_transform()


class Marker2D(Node2D):
    """Marks a place, such as a spawn point or a muzzle. It draws nothing."""


class CanvasModulate(Node2D):
    """Tints everything on its layer while it is visible: dusk for the world, but not for a HUD on a CanvasLayer."""

    color = Property(Color.WHITE, as_color, "_fw_retint")
    """Multiplies the colours."""
