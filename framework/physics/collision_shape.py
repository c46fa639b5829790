"""The nodes that give a body or an area its outline."""

from __future__ import annotations

from enum import IntEnum

from framework.canvas.node2d import Node2D
from framework.collision.limits import bounded_points, bounded_size
from framework.core import Property, Vector2
from framework.physics.hull import Hull, hull_of
from framework.physics.parts import Part, Pose, parts_of
from framework.physics.polygons import convex_pieces
from framework.physics.proxy import Proxy
from framework.physics.shapes import Shape2D


class ShapeOwner(Node2D):
    """Shapes its parent, which must be a body or an area."""

    disabled = Property(False, bool)
    """Whether it is left out. Safe to change at any time, in a signal handler too."""
    one_way_collision = Property(False, bool)
    """Whether it stops only what comes down on it, down being its own y axis."""
    one_way_collision_margin = Property(1.0, bounded_size)
    """How far a body may have sunk into a one-way shape and still be lifted on top."""

    _fw_pose: Pose | None = None  # when its parts were made

    def _fw_local_hulls(self) -> tuple[Hull, ...]:
        return ()

    def _fw_parts_for(self, proxy: Proxy, index: int) -> list[Part]:
        pose = self._fw_pose = self._fw.x, self._fw.y, self._fw.rotation, self._fw.scale, self._fw_skew
        self._fw.observe(proxy)
        margin = self.one_way_collision_margin if self.one_way_collision else None
        return [] if self.disabled else parts_of(self._fw_local_hulls(), pose, margin, index)

    def _fw_check_pose(self, proxy: Proxy) -> None:
        if self._fw_pose == (self._fw.x, self._fw.y, self._fw.rotation, self._fw.scale, self._fw_skew):
            self._fw.observe(proxy)
        else:
            proxy.reshape()

    def _fw_changed(self) -> None:
        if self._fw.is_inside_tree:
            self.queue_redraw()
            self._fw_reshape_parent()

    def _fw_reshape_parent(self) -> None:
        if (proxy := getattr(self.get_parent(), "_fw_physics_proxy", None)) is not None:
            proxy.reshape()

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_reshape_parent()

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        self._fw.observer = None
        self._fw_reshape_parent()


def shape_or_none(shape: object) -> Shape2D | None:
    if shape is not None and not isinstance(shape, Shape2D):
        raise TypeError("it takes a shape, such as RectangleShape2D(size=(16, 16))")
    return shape


class CollisionShape2D(ShapeOwner):
    """Gives its parent, a body or an area, a `Shape2D`."""

    shape = Property[Shape2D | None](None, shape_or_none)
    """The outline."""

    def _fw_local_hulls(self) -> tuple[Hull, ...]:
        return () if self.shape is None else self.shape._fw_hulls()


class BuildMode(IntEnum):
    """Whether a polygon is filled, or only its edges collide."""

    SOLIDS = 0
    SEGMENTS = 1


class CollisionPolygon2D(ShapeOwner):
    """Gives its parent, a body or an area, an outline that may be concave."""

    polygon = Property[tuple[Vector2, ...]]((), bounded_points)
    """The corners, in order, either way round. The edges of a solid one must not cross."""
    build_mode = Property(BuildMode.SOLIDS, BuildMode)
    """Whether it is filled."""

    _fw_pieces: tuple[Hull, ...] = ()
    _fw_pieces_of: object = None

    def _fw_local_hulls(self) -> tuple[Hull, ...]:
        corners = self.polygon
        if self._fw_pieces_of != (corners, self.build_mode):
            self._fw_pieces, self._fw_pieces_of = (), (corners, self.build_mode)  # a bad outline is refused only once
            if self.build_mode is BuildMode.SOLIDS:
                self._fw_pieces = convex_pieces(corners)
            else:
                self._fw_pieces = tuple(map(hull_of, zip(corners, corners[1:] + corners[:1], strict=True)))
        return self._fw_pieces

    def _fw_reshape_parent(self) -> None:
        if not self._fw.is_leaving:
            self._fw_local_hulls()  # so that a bad outline is reported where it is given
        super()._fw_reshape_parent()
