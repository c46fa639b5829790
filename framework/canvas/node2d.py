"""`Node2D` and `Marker2D`."""

from __future__ import annotations

from math import degrees, radians

from framework.canvas.item import CanvasItem
from framework.canvas.placement import PLAIN_X, PLAIN_Y
from framework.core import Transform2D, Vector2
from framework.core.vector2 import Vector2Like, as_vector, vector

_UNSCALED = Vector2.ONE


class Node2D(CanvasItem):
    """A position, rotation and scale in the 2D world."""

    _rotation = 0.0
    _scale = _UNSCALED

    @property
    def position(self) -> Vector2:
        """Relative to its parent."""
        return vector(self._px, self._py)

    @position.setter
    def position(self, position: Vector2Like) -> None:
        try:
            self._px, self._py = position.x, position.y  # type: ignore[union-attr]
        except AttributeError:
            self._px, self._py = position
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
        return self._rotation

    @rotation.setter
    def rotation(self, rotation: float) -> None:
        self._rotation = rotation
        self._turned()

    @property
    def rotation_degrees(self) -> float:
        """`rotation` in degrees."""
        return degrees(self._rotation)

    @rotation_degrees.setter
    def rotation_degrees(self, angle: float) -> None:
        self.rotation = radians(angle)

    @property
    def scale(self) -> Vector2:
        """A negative component mirrors it."""
        return self._scale

    @scale.setter
    def scale(self, scale: Vector2Like) -> None:
        self._scale = as_vector(scale)
        self._turned()

    def get_transform(self) -> Transform2D:
        if self._rotation or self._scale is not _UNSCALED:
            return Transform2D.compose(vector(self._px, self._py), self._rotation, self._scale)
        return tuple.__new__(Transform2D, (PLAIN_X, PLAIN_Y, vector(self._px, self._py)))

    @property
    def transform(self) -> Transform2D:
        """Position, rotation and scale together. There is no skew."""
        return self.get_transform()

    @transform.setter
    def transform(self, transform: Transform2D) -> None:
        self._rotation, self._scale = transform.get_rotation(), transform.get_scale()
        self._px, self._py = transform.origin
        self._turned()

    @property
    def global_transform(self) -> Transform2D:
        """`transform` relative to the world."""
        return self.get_global_transform()

    @global_transform.setter
    def global_transform(self, transform: Transform2D) -> None:
        self.transform = self._parent_transform().affine_inverse() * transform

    @property
    def global_position(self) -> Vector2:
        """`position` relative to the world."""
        parent, position = self._transform_parent(), vector(self._px, self._py)
        return position if parent is None else parent.get_global_transform() * position

    @global_position.setter
    def global_position(self, position: Vector2Like) -> None:
        self.position = self._parent_transform().affine_inverse() * as_vector(position)

    @property
    def global_rotation(self) -> float:
        """`rotation` relative to the world."""
        return self.get_global_transform().get_rotation()

    @global_rotation.setter
    def global_rotation(self, rotation: float) -> None:
        self.rotation = self._parent_transform().affine_inverse().basis_xform(Vector2.from_angle(rotation)).angle()

    @property
    def global_scale(self) -> Vector2:
        """`scale` relative to the world."""
        return self.get_global_transform().get_scale()

    def rotate(self, angle: float) -> None:
        """Adds to its rotation."""
        self.rotation += angle

    def global_translate(self, offset: Vector2) -> None:
        """Adds to its global position."""
        self.global_position += offset

    def move_local_x(self, distance: float) -> None:
        """Moves along its own x axis: forwards."""
        self.translate(self.get_transform().x.normalized(), distance)

    def move_local_y(self, distance: float) -> None:
        """Moves along its own y axis."""
        self.translate(self.get_transform().y.normalized(), distance)

    def apply_scale(self, ratio: Vector2) -> None:
        """Multiplies its scale."""
        self.scale *= ratio

    def look_at(self, point: Vector2) -> None:
        """Turns its x axis towards a global point."""
        self.rotation += self.get_angle_to(point)

    def get_angle_to(self, point: Vector2) -> float:
        """How far it would have to turn to face a global point."""
        return (self.to_local(point) * self._scale).angle()

    def to_global(self, point: Vector2) -> Vector2:
        """A point in its own coordinates, in the world's."""
        return self.get_global_transform() * point

    def to_local(self, point: Vector2) -> Vector2:
        """A point in the world's coordinates, in its own."""
        return self.get_global_transform().affine_inverse() * point

    def _parent_transform(self) -> Transform2D:
        parent = self._transform_parent()
        return Transform2D.IDENTITY if parent is None else parent.get_global_transform()

    def _turned(self) -> None:
        if self._mirror is not None:
            self._mirror.turned.add(self)
        if self._watchers is not None:
            self._transform_changed()


class Marker2D(Node2D):
    """Marks a place, such as a spawn point or a muzzle. It draws nothing."""
