"""`Node3D`."""

# kernel
from __future__ import annotations

from collections.abc import Callable
from math import degrees, radians
from typing import Any, ClassVar

from framework.core import Basis, Property, Quaternion, Signal, Transform3D
from framework.core.matrix import turn_matrix
from framework.core.quaternion import euler_of, parts_of, quaternion_of, unit_parts
from framework.core.vector3 import Vector3, Vector3Like, as_vector3, unit_axis, vector3
from framework.scene import Node
from framework.scene.interpolation import PhysicsInterpolationMode
from framework.spatial.placement import Placement3D
from framework.spatial.world import World3D

_X: Vector3 = Vector3.RIGHT
_Y: Vector3 = Vector3.UP
_Z: Vector3 = Vector3.BACK


class Node3D(Node):
    """A position, rotation and scale in the 3D world. It inherits them from a parent that is one too."""

    _fw: Placement3D
    _fw_state_class = Placement3D
    _fw_derived: ClassVar[tuple[str, ...]] = ("position", "rotation", "scale", "quaternion", "basis", "transform")

    visibility_changed = Signal[()]()
    """Emitted when it is shown or hidden, by its own `visible` or an ancestor's."""

    physics_interpolation_mode = PhysicsInterpolationMode.INHERIT
    """Whether its own moves in ticks, and those of the nodes below it, are smoothed over the frames between."""
    visible = Property(True, bool, "_fw_update_shown")
    """Whether it, and the 3D nodes below it, are drawn. Hidden bodies still collide."""

    @property
    def position(self) -> Vector3:
        """Relative to its parent, in metres."""
        return self._fw.origin

    @position.setter
    def position(self, position: Vector3Like) -> None:
        self._fw.move_to(as_vector3(position))

    @property
    def rotation(self) -> Vector3:
        """Pitch (x), yaw (y) and roll (z) in radians. It rolls first, then pitches, then yaws."""
        return self._fw.angles()

    @rotation.setter
    def rotation(self, rotation: Vector3Like) -> None:
        place = self._fw
        place.set_angles_and_scale(as_vector3(rotation), place.scale())

    @property
    def rotation_degrees(self) -> Vector3:
        """`rotation` in degrees."""
        return _each(degrees, self.rotation)

    @rotation_degrees.setter
    def rotation_degrees(self, angles: Vector3Like) -> None:
        self.rotation = _each(radians, as_vector3(angles))

    @property
    def scale(self) -> Vector3:
        """Along its own axes. A negative component mirrors it."""
        return self._fw.scale()

    @scale.setter
    def scale(self, scale: Vector3Like) -> None:
        place = self._fw
        place.set_angles_and_scale(place.angles(), as_vector3(scale))

    @property
    def quaternion(self) -> Quaternion:
        """`rotation` as a quaternion."""
        x, y, z, w = self._fw.matrix().rotation()
        return quaternion_of(x, y, z, w)

    @quaternion.setter
    def quaternion(self, rotation: Quaternion) -> None:
        x, y, z, w = parts_of(rotation)
        x, y, z, w = unit_parts(x, y, z, w)
        place = self._fw
        place.set_angles_and_scale(euler_of(x, y, z, w), place.scale())

    @property
    def basis(self) -> Basis:
        """Rotation and scale together. `-basis.z` is the way that it faces."""
        return self._fw.basis()

    @basis.setter
    def basis(self, basis: Basis) -> None:
        self.transform = Transform3D(basis, self._fw.origin)

    @property
    def transform(self) -> Transform3D:
        """From its own coordinates to its parent's."""
        return self._fw.transform()

    @transform.setter
    def transform(self, transform: Transform3D) -> None:
        self._fw.set_transform(transform)

    @property
    def global_transform(self) -> Transform3D:
        """From its own coordinates to the world's."""
        return self._fw.global_transform()

    @global_transform.setter
    def global_transform(self, transform: Transform3D) -> None:
        above = self._fw.above()
        self.transform = transform if above is None else above.global_transform().affine_inverse() * transform

    @property
    def global_position(self) -> Vector3:
        """`position` relative to the world."""
        return self._fw.global_position()

    @global_position.setter
    def global_position(self, position: Vector3Like) -> None:
        place, point = self._fw, as_vector3(position)
        above = place.above()
        place.move_to(point if above is None else above.to_local(point))

    @property
    def global_basis(self) -> Basis:
        """`basis` relative to the world."""
        return self._fw.global_basis()

    @global_basis.setter
    def global_basis(self, basis: Basis) -> None:
        self.global_transform = Transform3D(basis, self.global_position)

    @property
    def global_rotation(self) -> Vector3:
        """`rotation` relative to the world."""
        return self.global_basis.get_euler()

    @global_rotation.setter
    def global_rotation(self, rotation: Vector3Like) -> None:
        self.global_basis = Basis.from_euler(rotation).scaled_local(self.global_basis.get_scale())

    @property
    def global_rotation_degrees(self) -> Vector3:
        """`global_rotation` in degrees."""
        return _each(degrees, self.global_rotation)

    @global_rotation_degrees.setter
    def global_rotation_degrees(self, angles: Vector3Like) -> None:
        self.global_rotation = _each(radians, as_vector3(angles))

    def get_global_transform_interpolated(self) -> Transform3D:
        """Where it is drawn: up to a tick behind `global_transform`, if it or an ancestor moves in ticks."""
        return self._fw.global_transform_shown()

    def reset_physics_interpolation(self) -> None:
        """Shows it, and all below it, at once where this tick leaves them. Call it when you teleport it."""
        for state in self._fw.walk():
            if isinstance(state, Placement3D):
                state.jump_cut()

    def get_parent_node_3d(self) -> Node3D | None:
        """Its parent, if that is a `Node3D`."""
        return parent if isinstance(parent := self.get_parent(), Node3D) else None

    @property
    def top_level(self) -> bool:
        """Whether it ignores its parent's transform. In a tree, changing this leaves it where it is."""
        return self._fw.is_top_level

    @top_level.setter
    def top_level(self, top_level: bool) -> None:
        place = self._fw
        placed = place.global_transform() if place.is_inside_tree else None
        place.is_top_level = bool(top_level)
        place.invalidate()
        if placed is not None:
            self.global_transform = placed
            place.jump_cut()

    def translate(self, offset: Vector3, times: float = 1.0) -> None:
        """Moves by `offset * times` along its own axes, so `translate(Vector3.FORWARD, delta)` goes where it faces."""
        self._fw.translate(as_vector3(offset), float(times))

    translate_object_local = translate

    def global_translate(self, offset: Vector3) -> None:
        """Moves along the world's axes."""
        self.global_position += offset

    def rotate(self, axis: Vector3, angle: float) -> None:
        """Turns on the spot, about an axis in its parent's coordinates."""
        self._fw.turn(unit_axis(as_vector3(axis)), angle)

    def rotate_x(self, angle: float) -> None:
        """Turns about its parent's x axis."""
        self._fw.turn(_X, angle)

    def rotate_y(self, angle: float) -> None:
        """Turns about its parent's y axis. Positive is to the left."""
        self._fw.turn(_Y, angle)

    def rotate_z(self, angle: float) -> None:
        """Turns about its parent's z axis."""
        self._fw.turn(_Z, angle)

    def rotate_object_local(self, axis: Vector3, angle: float) -> None:
        """Turns about an axis of its own."""
        place = self._fw
        place.set_matrix(place.matrix().times(turn_matrix(unit_axis(as_vector3(axis)), angle)))

    def scale_object_local(self, scale: Vector3Like) -> None:
        """Multiplies its `scale`."""
        scaled = self.basis.scaled_local(as_vector3(scale))
        self.scale *= as_vector3(scale)
        if not self.basis.is_equal_approx(scaled):  # it had a skew, which setting `scale` drops
            self.basis = scaled

    def orthonormalize(self) -> None:
        """Drops its scale and skew."""
        self.basis = self.basis.orthonormalized()

    def global_rotate(self, axis: Vector3, angle: float) -> None:
        """Turns on the spot, about an axis in the world's coordinates."""
        self.global_basis = self.global_basis.rotated(axis, angle)

    def look_at(self, target: Vector3Like, up: Vector3 = Vector3.UP) -> None:
        """Turns its -z axis towards a global point."""
        place = self._fw
        place.look(place.global_position(), as_vector3(target), as_vector3(up))

    def look_at_from_position(self, position: Vector3Like, target: Vector3Like, up: Vector3 = Vector3.UP) -> None:
        """Moves to a global point, and looks at another."""
        self._fw.look(as_vector3(position), as_vector3(target), as_vector3(up))

    def to_global(self, point: Vector3) -> Vector3:
        """A point in its own coordinates, in the world's."""
        return self._fw.to_global(as_vector3(point))

    def to_local(self, point: Vector3) -> Vector3:
        """A point in the world's coordinates, in its own."""
        return self._fw.to_local(as_vector3(point))

    def show(self) -> None:
        """Sets `visible`."""
        self.visible = True

    def hide(self) -> None:
        """Clears `visible`."""
        self.visible = False

    def is_visible_in_tree(self) -> bool:
        """Whether it is in a tree, and neither it nor a 3D node that it is directly below is hidden."""
        return self._fw.is_shown and self._fw.is_inside_tree

    def get_world_3d(self) -> World3D:
        """Its tree's 3D world, which answers ray casts and overlap queries."""
        return self.get_tree().service(World3D)

    def _fw_changed(self) -> None:
        """Also called when it is shown or hidden."""

    def _fw_transform_changed(self) -> None:
        """Called, if `_fw.hears_moves`, when it or an ancestor moves: once, until its global transform is next read."""

    def _fw_copy_from(self, original: Any, copied: Callable[[Any], Any]) -> None:
        super()._fw_copy_from(original, copied)
        self._fw.copy_from(original._fw)

    def _fw_update_shown(self) -> None:
        self._fw.update_shown()

    def _fw_exit_tree(self) -> None:
        self._fw.leave()


class Marker3D(Node3D):
    """A named place, such as a muzzle or a spawn point."""


def _each(convert: Callable[[float], float], angles: Vector3) -> Vector3:
    return vector3(convert(angles.x), convert(angles.y), convert(angles.z))
