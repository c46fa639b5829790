"""`Node3D`."""

from __future__ import annotations

from math import degrees, radians
from typing import TYPE_CHECKING, Any, Self

from framework.core import Basis, Quaternion, Signal, Transform3D, Vector3
from framework.core.vector3 import Vector3Like, as_vector3, vector3
from framework.scene import Node
from framework.scene.interpolation import PhysicsInterpolationMode
from framework.spatial.moves import MoveLog, Moves

if TYPE_CHECKING:
    from framework.spatial.world import World3D

_UNTURNED = Vector3.ZERO, Vector3.ONE


class Node3D(Node):
    """A position, rotation and scale in the 3D world. It inherits them from a parent that is one too."""

    __slots__ = (
        "_fw_angles_and_scale",
        "_fw_global",
        "_fw_local_basis",
        "_fw_local_position",
        "_fw_move_log",
        "_fw_top_level",
    )

    visibility_changed = Signal[()]()
    """Emitted when it is shown or hidden, by its own `visible` or an ancestor's."""

    physics_interpolation_mode = PhysicsInterpolationMode.INHERIT
    """Whether its own moves in ticks, and those of the nodes below it, are smoothed over the frames between."""

    _fw_local_position: Vector3
    # Whichever of these was set is kept as it was given, and the other is worked out when it is asked for.
    _fw_local_basis: Basis | None
    _fw_angles_and_scale: tuple[Vector3, Vector3] | None
    _fw_global: Transform3D | None  # while this is None, so is that of every node that inherits from it
    _fw_move_log: MoveLog | None
    _fw_top_level: bool
    _fw_visible = True
    _fw_is_shown = False

    def __new__(cls, *_: Any, **__: Any) -> Self:
        node = super().__new__(cls)
        node._fw_local_position, node._fw_local_basis, node._fw_angles_and_scale = (
            Vector3.ZERO,
            Basis.IDENTITY,
            _UNTURNED,
        )
        node._fw_global = node._fw_move_log = None
        node._fw_top_level = False
        return node

    @property
    def position(self) -> Vector3:
        """Relative to its parent, in metres."""
        return self._fw_local_position

    @position.setter
    def position(self, position: Vector3Like) -> None:
        self._fw_before_moving()
        self._fw_local_position = position if type(position) is Vector3 else as_vector3(position)

    @property
    def rotation(self) -> Vector3:
        """Pitch (x), yaw (y) and roll (z) in radians. It rolls first, then pitches, then yaws."""
        return self._fw_decomposed()[0]

    @rotation.setter
    def rotation(self, rotation: Vector3Like) -> None:
        self._fw_set_angles_and_scale(as_vector3(rotation), self._fw_decomposed()[1])

    @property
    def rotation_degrees(self) -> Vector3:
        """`rotation` in degrees."""
        return vector3(*map(degrees, self.rotation))

    @rotation_degrees.setter
    def rotation_degrees(self, angles: Vector3Like) -> None:
        self.rotation = vector3(*map(radians, as_vector3(angles)))

    @property
    def scale(self) -> Vector3:
        """Along its own axes. A negative component mirrors it."""
        return self._fw_decomposed()[1]

    @scale.setter
    def scale(self, scale: Vector3Like) -> None:
        self._fw_set_angles_and_scale(self._fw_decomposed()[0], as_vector3(scale))

    @property
    def quaternion(self) -> Quaternion:
        """`rotation` as a quaternion."""
        return self.basis.get_rotation_quaternion()

    @quaternion.setter
    def quaternion(self, rotation: Quaternion) -> None:
        self._fw_set_angles_and_scale(rotation.normalized().get_euler(), self.scale)

    @property
    def basis(self) -> Basis:
        """Rotation and scale together. `-basis.z` is the way that it faces."""
        if self._fw_local_basis is None:
            angles, scale = self._fw_decomposed()
            basis = Basis.from_euler(angles)
            self._fw_local_basis = basis if scale is Vector3.ONE else basis.scaled_local(scale)
        return self._fw_local_basis

    @basis.setter
    def basis(self, basis: Basis) -> None:
        self.transform = Transform3D(basis, self._fw_local_position)

    @property
    def transform(self) -> Transform3D:
        """From its own coordinates to its parent's."""
        return tuple.__new__(Transform3D, (self._fw_local_basis or self.basis, self._fw_local_position))

    @transform.setter
    def transform(self, transform: Transform3D) -> None:
        self._fw_before_moving()
        self._fw_local_position = transform.origin
        if transform.basis is not self._fw_local_basis:
            self._fw_local_basis, self._fw_angles_and_scale = transform.basis, None

    @property
    def global_transform(self) -> Transform3D:
        """From its own coordinates to the world's."""
        if self._fw_global is not None:
            return self._fw_global
        above = self._fw_inherits_from()
        if above is None or above._fw_global is not None:
            own = self._fw_global = self.transform if above is None else above.global_transform * self.transform
            return own
        stale = [self]
        while above is not None and above._fw_global is None:
            stale.append(above)
            above = above._fw_inherits_from()
        placed = None if above is None else above._fw_global
        for node in reversed(stale):
            placed = node._fw_global = node.transform if placed is None else placed * node.transform
        assert placed is not None
        return placed

    @global_transform.setter
    def global_transform(self, transform: Transform3D) -> None:
        above = self._fw_inherits_from()
        self.transform = transform if above is None else above.global_transform.affine_inverse() * transform

    @property
    def global_position(self) -> Vector3:
        """`position` relative to the world."""
        return self.global_transform.origin

    @global_position.setter
    def global_position(self, position: Vector3Like) -> None:
        above = self._fw_inherits_from()
        self.position = position if above is None else above.to_local(as_vector3(position))

    @property
    def global_basis(self) -> Basis:
        """`basis` relative to the world."""
        return self.global_transform.basis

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
        return vector3(*map(degrees, self.global_rotation))

    @global_rotation_degrees.setter
    def global_rotation_degrees(self, angles: Vector3Like) -> None:
        self.global_rotation = vector3(*map(radians, as_vector3(angles)))

    def get_global_transform_interpolated(self) -> Transform3D:
        """Where it is drawn: up to a tick behind `global_transform`, if it or an ancestor moves in ticks."""
        if self._fw_move_log is None or not (moves := self.get_tree().service(Moves)).lags:
            return self.global_transform
        placed, above = moves.shown(self), self._fw_inherits_from()
        while above is not None:
            placed, above = moves.shown(above) * placed, above._fw_inherits_from()
        return placed

    def reset_physics_interpolation(self) -> None:
        """Shows it, and all below it, at once where this tick leaves them. Call it when you teleport it."""
        for node in self.walk():
            if isinstance(node, Node3D) and node._fw_move_log is not None:
                self.get_tree().service(Moves).jump(node)

    def get_parent_node_3d(self) -> Node3D | None:
        """Its parent, if that is a `Node3D`."""
        return parent if isinstance(parent := self.get_parent(), Node3D) else None

    @property
    def top_level(self) -> bool:
        """Whether it ignores its parent's transform. In a tree, changing this leaves it where it is."""
        return self._fw_top_level

    @top_level.setter
    def top_level(self, top_level: bool) -> None:
        placed = self.global_transform
        self._fw_top_level = top_level
        self._fw_forget_global()
        if self._fw.is_inside_tree:
            self.global_transform = placed
            self.get_tree().service(Moves).jump(self)

    def translate(self, offset: Vector3, times: float = 1.0) -> None:
        """Moves by `offset * times` along its own axes, so `translate(Vector3.FORWARD, delta)` goes where it faces."""
        if self._fw_local_basis is not Basis.IDENTITY:
            offset = self.basis * offset
        self._fw_before_moving()
        at = self._fw_local_position
        self._fw_local_position = vector3(at.x + offset.x * times, at.y + offset.y * times, at.z + offset.z * times)

    translate_object_local = translate

    def global_translate(self, offset: Vector3) -> None:
        """Moves along the world's axes."""
        self.global_position += offset

    def rotate(self, axis: Vector3, angle: float) -> None:
        """Turns on the spot, about an axis in its parent's coordinates."""
        self.basis = self.basis.rotated(axis, angle)

    def rotate_x(self, angle: float) -> None:
        """Turns about its parent's x axis."""
        self.rotate(Vector3.RIGHT, angle)

    def rotate_y(self, angle: float) -> None:
        """Turns about its parent's y axis. Positive is to the left."""
        self.rotate(Vector3.UP, angle)

    def rotate_z(self, angle: float) -> None:
        """Turns about its parent's z axis."""
        self.rotate(Vector3.BACK, angle)

    def rotate_object_local(self, axis: Vector3, angle: float) -> None:
        """Turns about an axis of its own."""
        self.basis *= Basis(axis, angle)

    def scale_object_local(self, scale: Vector3Like) -> None:
        """Multiplies its `scale`."""
        self.scale *= as_vector3(scale)

    def orthonormalize(self) -> None:
        """Drops its scale and skew."""
        self.basis = self.basis.orthonormalized()

    def global_rotate(self, axis: Vector3, angle: float) -> None:
        """Turns on the spot, about an axis in the world's coordinates."""
        self.global_basis = self.global_basis.rotated(axis, angle)

    def look_at(self, target: Vector3Like, up: Vector3 = Vector3.UP) -> None:
        """Turns its -z axis towards a global point."""
        self.look_at_from_position(self.global_position, target, up)

    def look_at_from_position(self, position: Vector3Like, target: Vector3Like, up: Vector3 = Vector3.UP) -> None:
        """Moves to a global point, and looks at another."""
        scale = self.scale
        self.global_transform = Transform3D(origin=position).looking_at(as_vector3(target), up)
        self.scale = scale

    def to_global(self, point: Vector3) -> Vector3:
        """A point in its own coordinates, in the world's."""
        return self.global_transform * point

    def to_local(self, point: Vector3) -> Vector3:
        """A point in the world's coordinates, in its own."""
        return self.global_transform.affine_inverse() * point

    @property
    def visible(self) -> bool:
        """Whether it, and the 3D nodes below it, are drawn. Hidden bodies still collide."""
        return self._fw_visible

    @visible.setter
    def visible(self, visible: bool) -> None:
        self._fw_visible, stack = bool(visible), [self]
        while stack:
            node = stack.pop()
            if node._fw.is_inside_tree and node._fw_is_shown != node._fw_should_show():
                node._fw_is_shown = not node._fw_is_shown
                node._fw_changed()
                node.visibility_changed.emit()
                stack += [each for each in reversed(node.get_children()) if isinstance(each, Node3D)]

    def show(self) -> None:
        """Sets `visible`."""
        self.visible = True

    def hide(self) -> None:
        """Clears `visible`."""
        self.visible = False

    def is_visible_in_tree(self) -> bool:
        """Whether it is in a tree, and neither it nor a 3D node that it is directly below is hidden."""
        return self._fw_is_shown and self._fw.is_inside_tree

    def get_world_3d(self) -> World3D:
        """Its tree's 3D world, which answers ray casts and overlap queries."""
        from framework.spatial.world import World3D

        return self.get_tree().service(World3D)

    def _fw_changed(self) -> None:
        """Called when it is shown or hidden, and when a `Watched` property or its resource changes."""

    def _fw_transform_changed(self) -> None:
        """Called when it or an ancestor moves: once, until its global transform is next read."""

    def _fw_enter_tree(self) -> None:
        self._fw_move_log = self.get_tree().service(Moves).log
        self._fw_move_log[self] = None

    def _fw_exit_tree(self) -> None:
        self._fw_move_log = None
        self.get_tree().service(Moves).forget(self)

    def _fw_is_interpolated(self) -> bool:
        node: Node3D | None = self
        while node is not None and not node.physics_interpolation_mode:
            node = node.get_parent_node_3d()
        return node is None or node.physics_interpolation_mode != PhysicsInterpolationMode.OFF

    def _fw_inherited(self, has_new_mode: bool) -> None:
        self._fw_is_shown = self._fw_should_show()

    def _fw_parent_changed(self) -> None:
        if self._fw_global is not None:
            self._fw_forget_global()

    def _fw_should_show(self) -> bool:
        parent = self.get_parent()
        return self._fw_visible and (not isinstance(parent, Node3D) or parent._fw_is_shown)

    def _fw_inherits_from(self) -> Node3D | None:
        parent = self.get_parent()
        return parent if isinstance(parent, Node3D) and not self._fw_top_level else None

    def _fw_decomposed(self) -> tuple[Vector3, Vector3]:
        if self._fw_angles_and_scale is None:
            self._fw_angles_and_scale = self.basis.get_euler(), self.basis.get_scale()
        return self._fw_angles_and_scale

    def _fw_set_angles_and_scale(self, angles: Vector3, scale: Vector3) -> None:
        self._fw_before_moving()
        self._fw_local_basis, self._fw_angles_and_scale = None, (angles, scale)

    def _fw_before_moving(self) -> None:
        log = self._fw_move_log
        if log is not None and self not in log:
            log[self] = self._fw_local_basis or self.basis, self._fw_local_position
        if self._fw_global is not None:
            self._fw_forget_global()

    def _fw_forget_global(self) -> None:
        moved = [self]
        for node in moved:
            node._fw_global = None
            node._fw_transform_changed()
            for child in node.get_children():
                if isinstance(child, Node3D) and child._fw_global is not None and not child._fw_top_level:
                    moved.append(child)


class Marker3D(Node3D):
    """A named place, such as a muzzle or a spawn point."""
