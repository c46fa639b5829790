"""The nodes that give a body or an area its outline."""

from __future__ import annotations

from enum import IntEnum

from framework.canvas.node2d import Node2D
from framework.core import Property, Transform2D, Vector2
from framework.core.conversions import not_negative, point_list
from framework.physics.grid import OneWay
from framework.physics.hull import Hull, hull_of
from framework.physics.polygons import convex_pieces
from framework.physics.proxy import Part
from framework.physics.shapes import Shape2D, basis_of


class ShapeOwner(Node2D):
    """Shapes its parent, which must be a body or an area."""

    disabled = Property(False, bool)
    """Whether it is left out. Safe to change at any time, in a signal handler too."""
    one_way_collision = Property(False, bool)
    """Whether it stops only what comes down on it, down being its own y axis."""
    one_way_collision_margin = Property(1.0, not_negative)
    """How far a body may have sunk into a one-way shape and still be lifted on top."""

    _fw_shaped_at: tuple[float, float, float, Vector2] | None = None

    def _fw_local_hulls(self) -> tuple[Hull, ...]:
        return ()

    def _fw_collision_parts(self, index: int) -> list[Part]:
        self._fw_shaped_at = self._fw.x, self._fw.y, self._fw.rotation, self._fw.scale
        self.watch_transform(self._fw_check_placement)
        if self.disabled:
            return []
        return parts_of(self._fw_local_hulls(), self.get_transform(), self._fw_one_way_margin(), index)

    def _fw_one_way_margin(self) -> float | None:
        return self.one_way_collision_margin if self.one_way_collision else None

    def _fw_check_placement(self) -> None:
        if self._fw_shaped_at == (
            self._fw.x,
            self._fw.y,
            self._fw.rotation,
            self._fw.scale,
        ):  # only an ancestor has moved
            self.watch_transform(self._fw_check_placement)
        else:
            self._fw_changed()

    def _fw_changed(self) -> None:
        if (tell := getattr(self.get_parent(), "_fw_shapes_changed", None)) is not None:
            tell()

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_changed()

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        ShapeOwner._fw_changed(self)


def parts_of(hulls: tuple[Hull, ...], transform: Transform2D, one_way_margin: float | None, index: int) -> list[Part]:
    basis, (x, y) = basis_of(transform), transform.origin
    one_way = None if one_way_margin is None else OneWay(transform.y.x, transform.y.y, one_way_margin)
    return [Part(hull.transformed(basis, x, y), one_way, index) for hull in hulls]


def _shape_or_none(shape: object) -> Shape2D | None:
    if shape is not None and not isinstance(shape, Shape2D):
        raise TypeError("it takes a shape, such as RectangleShape2D(size=(16, 16))")
    return shape


class CollisionShape2D(ShapeOwner):
    """Gives its parent, a body or an area, a `Shape2D`."""

    shape = Property[Shape2D | None](None, _shape_or_none)
    """The outline."""

    _fw_followed_shape: Shape2D | None = None

    def _fw_local_hulls(self) -> tuple[Hull, ...]:
        return self.shape._fw_hulls() if self.shape else ()

    def _fw_follow_shape(self, shape: Shape2D | None) -> None:
        if shape is not self._fw_followed_shape:
            if self._fw_followed_shape is not None:
                self._fw_followed_shape.changed.disconnect(self._fw_changed)
            if shape is not None:
                shape.changed.connect(self._fw_changed)
            self._fw_followed_shape = shape

    def _fw_changed(self) -> None:
        self._fw_follow_shape(self.shape if self._fw.is_inside_tree else None)
        super()._fw_changed()

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        self._fw_follow_shape(None)


class BuildMode(IntEnum):
    """Whether a polygon is filled, or only its edges collide."""

    SOLIDS = 0
    SEGMENTS = 1


class CollisionPolygon2D(ShapeOwner):
    """Gives its parent, a body or an area, an outline that may be concave."""

    polygon = Property[tuple[Vector2, ...]]((), point_list)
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

    def _fw_changed(self) -> None:
        if self._fw.is_inside_tree:
            self._fw_local_hulls()  # so that a bad outline is reported where it is given
        super()._fw_changed()
