"""`ShapeCast2D`."""

# kernel
from __future__ import annotations

from typing import Any, NamedTuple

from framework.canvas.node2d import Node2D
from framework.canvas.placement import Placement
from framework.collision.limits import bounded_size, bounded_vector
from framework.collision.nodes import Cast
from framework.core import Property, Vector2
from framework.core.native import new_tuple
from framework.core.vector2 import vector
from framework.physics.collision_shape import shape_or_none
from framework.physics.grid import Collider
from framework.physics.queries import Query
from framework.physics.shape_queries import contact_point, fractions_of, hulls_of, overlaps_at, sweep
from framework.physics.shapes import Shape2D
from framework.physics.space import Space
from framework.physics.space_state import rest_info
from framework.physics.sweep import Hit
from framework.physics.world import World2D

_NO_WAY = 0.0, 0.0
_DIG: float = 1e-3  # how far past its first touch it looks for what else it touches


class _Result(NamedTuple):
    collider: Collider
    point: Vector2
    normal: Vector2


class ShapeCast2D(Cast, Node2D):
    """Sweeps a shape to `target_position` at the start of each tick, and lists all that it touches where it stops.

    What it starts in does not stop it. If nothing does, or the target is zero, it lists what it starts in.
    """

    shape = Property[Shape2D | None](None, shape_or_none)
    """What it sweeps. With none, it finds nothing."""
    target_position = Property(Vector2(0, 50), bounded_vector)
    """The end of the sweep, in its own coordinates."""
    margin = Property(0.0, bounded_size)
    """Grows the shape on every side."""
    max_results = Property(32, int)
    """How many bodies, areas and tiles it lists at most. The deepest come first."""

    _fw_results: tuple[_Result, ...] = ()
    _fw_fractions = 1.0, 1.0

    @property
    def collision_result(self) -> list[dict[str, Any]]:
        """A dictionary for each collision, as `get_rest_info` gives."""
        return [rest_info(*each) for each in self._fw_results if each.collider.proxy.node is not None]

    def force_shapecast_update(self) -> None:
        """Looks now, after moving it or changing its target. Works while it is not enabled, too."""
        query = Query()
        place: Placement = self._fw
        query.space, query.mask = self.get_tree().service(Space), self.collision_mask
        query.finds_bodies, query.finds_areas = bool(self.collide_with_bodies), bool(self.collide_with_areas)
        query.exclude, query.parent = self._fw_exceptions, place.parent if self.exclude_parent else None
        place.cache()
        shape, basis = self.shape, (place.xx, place.xy, place.yx, place.yy)
        hulls = [] if shape is None else hulls_of(shape, basis, self.margin)
        target: Vector2 = self.target_position
        x, y = place.global_x, place.global_y
        dx, dy = place.xx * target.x + place.yx * target.y, place.xy * target.x + place.yy * target.y
        hit: Hit | None = sweep(query, hulls, x, y, dx, dy)
        safe, unsafe = fractions_of(hit)
        self._fw_fractions = (safe, unsafe) if dx or dy else _NO_WAY
        if hit is not None:
            x, y = hit.x - hit.nx * _DIG, hit.y - hit.ny * _DIG
        results: dict[Any, _Result] = {}
        each: Hit
        for each in overlaps_at(query, hulls, x, y) or ([] if hit is None else [hit]):
            collider = each.obstacle.collider
            if len(results) < self.max_results and (key := (collider.proxy, collider.rid())) not in results:
                results[key] = new_tuple(_Result, (collider, contact_point(each), vector(each.nx, each.ny)))
        self._fw_results = tuple(results.values())

    def is_colliding(self) -> bool:
        """Whether it touches anything."""
        return bool(self._fw_results)

    def get_collision_count(self) -> int:
        """How many things it touches."""
        return len(self._fw_results)

    def get_collider(self, index: int) -> Any:
        """One of them. None if that has since left the tree."""
        return self._fw_results[index].collider.proxy.node

    def get_collider_rid(self, index: int) -> Any:
        """For a tile, its cell. For a body, the body."""
        return self._fw_results[index].collider.rid()

    def get_collider_shape(self, index: int) -> int:
        """The index of the shape that it touches."""
        return self._fw_results[index].collider.index

    def get_collision_point(self, index: int) -> Vector2:
        """Where it touches, in global coordinates."""
        return self._fw_results[index].point

    def get_collision_normal(self, index: int) -> Vector2:
        """The normal of the surface there."""
        return self._fw_results[index].normal

    def get_closest_collision_safe_fraction(self) -> float:
        """How much of the way it can go and touch nothing new."""
        return self._fw_fractions[0]

    def get_closest_collision_unsafe_fraction(self) -> float:
        """How much of the way takes it just into what stops it."""
        return self._fw_fractions[1]

    def get_world_2d(self) -> World2D:
        """Its tree's physics."""
        return self.get_tree().service(World2D)

    def _fw_physics_process(self, delta: float) -> None:
        if self.enabled:
            self.force_shapecast_update()
        else:
            self._fw_results = ()

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        self._fw_results = ()
