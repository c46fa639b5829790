"""`Node2D`."""

from __future__ import annotations

from math import degrees, radians

from framework.canvas.item import CanvasItem
from framework.core import Transform2D, Vector2
from framework.core.vector2 import Vector2Like, as_vector, vector


class Node2D(CanvasItem):
    """A position, rotation and scale in the 2D world."""

    # Two floats and not a vector, so that moving builds no object.
    _px = 0.0
    _py = 0.0
    _rotation = 0.0
    _scale = Vector2.ONE

    @property
    def position(self) -> Vector2:
        """Relative to its parent."""
        return vector(self._px, self._py)

    @position.setter
    def position(self, position: Vector2Like) -> None:
        if isinstance(position, Vector2):
            self._px, self._py = position.x, position.y
        else:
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
        self._transform_changed()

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
        self._transform_changed()

    def get_transform(self) -> Transform2D:
        return Transform2D.compose(vector(self._px, self._py), self._rotation, self._scale)

    @property
    def transform(self) -> Transform2D:
        """Position, rotation and scale together. There is no skew."""
        return self.get_transform()

    @transform.setter
    def transform(self, transform: Transform2D) -> None:
        self._rotation, self._scale = transform.get_rotation(), transform.get_scale()
        self.position = transform.origin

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
        return self._parent_transform() * vector(self._px, self._py)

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
        parent = self._parent
        return parent.get_global_transform() if isinstance(parent, CanvasItem) else Transform2D.IDENTITY
