"""`Node2D` and `Marker2D`."""

from __future__ import annotations

from math import degrees, radians

from framework.canvas.item import CanvasItem
from framework.canvas.placement import PLAIN_X, PLAIN_Y, inverse_of
from framework.canvas.tracked import Tracked, as_color
from framework.core import Color, Transform2D, Vector2
from framework.core.vector2 import Vector2Like, as_vector, vector

UNSCALED = Vector2.ONE


class Node2D(CanvasItem):
    """A position, rotation and scale in the 2D world."""

    _local_rotation = 0.0
    _local_scale = UNSCALED

    @property
    def position(self) -> Vector2:
        """Relative to its parent."""
        given = self._given_position  # unless something else has moved it since, this spares building a vector
        return given if given.x is self._px and given.y is self._py else vector(self._px, self._py)

    @position.setter
    def position(self, position: Vector2Like) -> None:
        given = self._given_position = position if type(position) is Vector2 else as_vector(position)
        self._px = given.x
        self._py = given.y
        if self._watchers is not None:
            self._transform_changed()

    def translate(self, offset: Vector2, times: float = 1.0) -> None:
        """Moves by `offset * times`. `translate(velocity, delta)` is the fastest way to move."""
        self._px += offset.x * times
        self._py += offset.y * times
        if self._watchers is not None:
            self._transform_changed()

    @property
    def rotation(self) -> float:
        """In radians, clockwise."""
        return self._local_rotation

    @rotation.setter
    def rotation(self, rotation: float) -> None:
        self._local_rotation = rotation
        self._basis_changed()

    @property
    def rotation_degrees(self) -> float:
        """`rotation` in degrees."""
        return degrees(self._local_rotation)

    @rotation_degrees.setter
    def rotation_degrees(self, angle: float) -> None:
        self.rotation = radians(angle)

    @property
    def scale(self) -> Vector2:
        """A negative component mirrors it."""
        return self._local_scale

    @scale.setter
    def scale(self, scale: Vector2Like) -> None:
        self._local_scale = as_vector(scale)
        self._basis_changed()

    def get_transform(self) -> Transform2D:
        if self._local_rotation or self._local_scale is not UNSCALED:
            return Transform2D.compose(vector(self._px, self._py), self._local_rotation, self._local_scale)
        return tuple.__new__(Transform2D, (PLAIN_X, PLAIN_Y, vector(self._px, self._py)))

    @property
    def transform(self) -> Transform2D:
        """Position, rotation and scale together. There is no skew."""
        return self.get_transform()

    @transform.setter
    def transform(self, transform: Transform2D) -> None:
        self._local_rotation, self._local_scale = transform.get_rotation(), transform.get_scale()
        self._px, self._py = transform.origin
        self._basis_changed()

    @property
    def global_transform(self) -> Transform2D:
        """`transform` relative to the world."""
        return self.get_global_transform()

    @global_transform.setter
    def global_transform(self, transform: Transform2D) -> None:
        self.transform = inverse_of(self._parent_transform()) * transform

    @property
    def global_position(self) -> Vector2:
        """`position` relative to the world."""
        parent, position = self._transform_parent(), vector(self._px, self._py)
        return position if parent is None else parent.get_global_transform() * position

    @global_position.setter
    def global_position(self, position: Vector2Like) -> None:
        self.position = inverse_of(self._parent_transform()) * as_vector(position)

    @property
    def global_rotation(self) -> float:
        """`rotation` relative to the world."""
        return self.get_global_transform().get_rotation()

    @global_rotation.setter
    def global_rotation(self, rotation: float) -> None:
        self.rotation = inverse_of(self._parent_transform()).basis_xform(Vector2.from_angle(rotation)).angle()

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
        placed = inverse_of(self._parent_transform()) * Transform2D.compose(
            Vector2.ZERO, self.global_rotation, as_vector(scale)
        )
        self.scale = placed.get_scale()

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
        return (self.to_local(point) * self._local_scale).angle()

    def to_global(self, point: Vector2) -> Vector2:
        """A point in its own coordinates, in the world's."""
        return self.get_global_transform() * point

    def to_local(self, point: Vector2) -> Vector2:
        """A point in the world's coordinates, in its own."""
        return inverse_of(self.get_global_transform()) * point

    def _parent_transform(self) -> Transform2D:
        parent = self._transform_parent()
        return Transform2D.IDENTITY if parent is None else parent.get_global_transform()

    def _basis_changed(self) -> None:
        if self._render_mirror is not None:
            self._render_mirror.turned.add(self)
        if self._watchers is not None:
            self._transform_changed()


class Marker2D(Node2D):
    """Marks a place, such as a spawn point or a muzzle. It draws nothing."""


class CanvasModulate(Node2D):
    """Tints everything on its layer while it is visible: dusk for the world, but not for a HUD on a CanvasLayer."""

    color = Tracked(Color.WHITE, as_color, "_retint")
    """Multiplies the colours."""
