"""The stand-in for a `CharacterBody3D`."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Set
from math import ceil, cos
from typing import Any

from framework.core import Transform3D, Vector3
from framework.core.vector3 import vector3
from framework.navigation.planning.budget import Budget
from framework.navigation.planning.stand_in import FOOTING, UP, Floor, StandIn, box_round
from framework.navigation.planning.tracks import Track
from framework.spatial import BoxShape3D, CharacterBody3D, CollisionShape3D, StaticBody3D, World3D
from framework.spatial.physics.grid import Grid
from framework.spatial.physics.solids import Bounds, Box, Convex, bounds_merged, bounds_round
from framework.spatial.physics.space import Space
from framework.spatial.physics.voxels import Voxels

_SETTINGS = (
    "collision_mask",
    "up_direction",
    "floor_max_angle",
    "floor_snap_length",
    "floor_stop_on_slope",
    "max_slides",
)
_TICKS_BETWEEN_LOOKS = 6  # at voxels, which change with no notice
_LEAST_WIDTH = 0.2


class _Overlay(Space):
    """The stand-in and its ghosts, over the level."""

    def __init__(self, level: Space) -> None:
        super().__init__()
        self.level = level
        self.hidden: set[object] = set()

    def near(
        self, bounds: Bounds, grids: list[Grid[CollisionShape3D]], mask: int | None, exclude: Set[object]
    ) -> list[CollisionShape3D]:
        solids = self.level.near(bounds, self.level.grids(), mask, self.hidden)
        return solids + super().near(bounds, grids, mask, exclude)


class StandIn3D(StandIn):
    """One with no gravity keeps to the height at which its pawn began."""

    def __init__(self, pawn: Any, has_gravity: bool, budget: Budget) -> None:
        super().__init__(pawn.get_tree(), budget)
        self.step_cost, self.misses_changes, self.is_slow = 45.0, True, True
        self.has_gravity, self._altitude = has_gravity, pawn.global_position.y
        self._level = self.tree.service(World3D).space
        self._own = self.shadow.service(World3D).space = _Overlay(self._level)
        self._exceptions = [each._fw for each in pawn.get_collision_exceptions()]
        self._listed = -1
        self._mask = pawn.collision_mask

        self._offset, size = _box_of(pawn)
        self._half = size / 2 + Vector3.ONE * pawn.safe_margin
        self.width, self.height = max(min(size.x, size.z), _LEAST_WIDTH), max(size.y, _LEAST_WIDTH)
        settings = {name: getattr(pawn, name) for name in _SETTINGS}
        self.body = CharacterBody3D(collision_layer=0, safe_margin=pawn.safe_margin, **settings)
        self.body.add_child(CollisionShape3D(shape=BoxShape3D(size=size), position=self._offset))
        self.shadow.root.add_child(self.body)
        self.refresh()

    @staticmethod
    def key_of(pawn: Any, has_gravity: bool) -> object:
        """What pawns that share a stand-in have in common."""
        box = [round(part, 6) for each in _box_of(pawn) for part in each]
        exceptions = [each._fw for each in pawn.get_collision_exceptions()]
        altitude = None if has_gravity else round(pawn.global_position.y, 2)
        return altitude, box, pawn.safe_margin, [getattr(pawn, name) for name in _SETTINGS], exceptions

    def to_plan(self, given: Any) -> Vector3:
        return given if self.has_gravity else given.with_y(0.0)  # type: ignore[no-any-return]

    def to_world(self, point: Vector3) -> Vector3:
        return point

    def place_of(self, point: Vector3) -> Vector3:
        return point if self.has_gravity else point.with_y(self._altitude)

    def copy_state(self, pawn: Any) -> None:
        super().copy_state(pawn)
        if (floor := pawn.get_platform_body()) is not None:  # the pawn has yet to catch up with that
            self.body.position += floor.global_position - pawn._fw_get_anchor()
        self.body._fw_board()

    def watch(self) -> None:
        self.version += not self.tree.physics_frames % _TICKS_BETWEEN_LOOKS
        super().watch()

    def refresh(self, is_forced: bool = False) -> None:
        level = self._level
        level.grids()
        if level.version == self._listed and not is_forced:
            return
        self._listed, old = level.version, self.tracks
        self.version += 1
        met = [each for each in level.moved if each.collision_layer & self._mask and each._fw not in self._exceptions]
        self.characters = [each for each in met if self.is_character(each)]
        characters = set(self.characters)
        # Any body that moves may turn out to be a platform.
        self.tracks = {each: old.get(each) or Track(each, self.locate(each)) for each in met if each not in characters}
        moving = {body for body, track in self.tracks.items() if track.is_moving}
        self._own.hidden = characters | moving | {each.node for each in self._exceptions}

    def floors(self, x: float, z: float, low: float, high: float) -> list[Floor]:
        top, down, found = self._box_at(vector3(x, high, z)), UP * (low - high), []
        levelness, spare = cos(self.body.floor_max_angle + 0.01), FOOTING * self.width
        a, b, c, d, e, f = top.get_bounds()
        for solid in self._solids((a, b + down.y, c, d, e, f), Voxels.tops):
            contact = solid.sweep(top, down)
            if contact is not None and contact[0] and contact[1].y >= levelness:
                left, _, near, right, _, far = solid.get_bounds()
                is_firm = min(right - a, d - left, far - c, f - near) >= spare
                found.append(Floor(high + down.y * contact[0], solid, is_firm))
        return found

    def push_out(self, point: Vector3, furthest: float) -> Vector3 | None:
        for _ in range(3):
            box = self._box_at(point)
            overlaps = [each for solid in self._solids(box.get_bounds()) if (each := solid.push_out(box))]
            if not overlaps:
                return point
            depth, way = max(overlaps, key=lambda each: each[0])
            if depth > furthest:
                break
            point += way * (depth + 0.001)
        return None

    def is_clear(self, start: Vector3, end: Vector3) -> bool:
        count = ceil(start.distance_to(end) / (3 * self.width)) or 1  # the box round a long diagonal holds too much
        step = (end - start) / count
        for index in range(count):
            box = self._box_at(start + step * index)
            solids = self._solids(bounds_round(box.center + step / 2, box.half + step.abs() / 2))
            if any(solid.sweep(box, step) for solid in solids):
                return False
        return True

    def contents(self, low: Vector3, high: Vector3) -> Hashable:
        bounds = bounds_merged(self._box_at(low).get_bounds(), self._box_at(high).get_bounds())
        self.budget.spent += 20
        return tuple(_within(shape._fw_solid, bounds) for shape in self._shapes(bounds))

    def extent(self) -> tuple[Vector3, Vector3]:
        shapes = [shape for each in self._level.bodies.levels.values() for shape in each.spans]
        self.budget.spent += len(shapes)
        low, high = _box_round(shapes)
        return self.to_plan(low - self._offset - self._half), self.to_plan(high - self._offset + self._half)

    def bounds_of(self, body: Any) -> tuple[Vector3, Vector3]:
        low, high = _box_round(body._fw_placed_shapes)
        return self.to_plan(low - self._offset - self._half), self.to_plan(high - self._offset + self._half)

    def top_of(self, body: Any, low: Vector3, high: Vector3) -> Vector3 | None:
        start, down = ((low + high) / 2).with_y(high.y + 1), UP * (low.y - high.y - 1)
        box = self._box_at(start)
        column = bounds_merged(box.get_bounds(), self._box_at(start + down).get_bounds())
        solids = [piece for shape in body._fw_placed_shapes for piece in shape._fw_solid.pieces(column)]
        times = [contact[0] for solid in solids if (contact := solid.sweep(box, down))]
        return start + down * min(times) if times else None

    def outline_of(self, pawn: Any) -> object:
        return self.form_of(pawn)

    def make_ghost(self, body: Any) -> Any:
        ghost = StaticBody3D(collision_layer=body.collision_layer)
        for shape in body._fw_placed_shapes:
            basis, origin = shape.global_transform
            pose = Transform3D(basis, origin - body.global_position)
            ghost.add_child(CollisionShape3D(shape=shape.shape, transform=pose))
        return ghost

    def form_of(self, body: Any) -> object:
        self._level.grids()
        spans = [each._fw_bounds[at + 3] - each._fw_bounds[at] for each in body._fw_placed_shapes for at in range(3)]
        return [round(span, 3) for span in spans]

    def is_character(self, node: Any) -> bool:
        return isinstance(node, CharacterBody3D)

    def _box_at(self, point: Vector3) -> Box:
        return Box(self.place_of(point) + self._offset, self._half)

    def _shapes(self, bounds: Bounds) -> list[CollisionShape3D]:
        return self._level.near(bounds, self._level.grids(), self._mask, self._own.hidden)

    def _solids(self, bounds: Bounds, cubes: Any = Voxels.pieces) -> list[Convex]:
        found: list[Convex] = []
        for shape in self._shapes(bounds):
            solid = shape._fw_solid
            found += cubes(solid, bounds) if isinstance(solid, Voxels) else [solid]
            self.budget.spent += 20 * isinstance(solid, Voxels)
        self.budget.spent += 14 + 7 * len(found)
        return found


def _box_round(shapes: Iterable[CollisionShape3D]) -> tuple[Vector3, Vector3]:
    return box_round([vector3(*shape._fw_bounds[at : at + 3]) for shape in shapes for at in (0, 3)])


def _box_of(pawn: Any) -> tuple[Vector3, Vector3]:
    """The middle of its box, from its origin, and the size."""
    pawn.get_world_3d().space.grids()
    low, high = _box_round(pawn._fw_placed_shapes)
    return (low + high) / 2 - pawn.global_position if pawn._fw_placed_shapes else Vector3.ZERO, high - low


def _within(solid: Any, bounds: Bounds) -> Hashable:
    if not isinstance(solid, Voxels):
        return solid  # type: ignore[no-any-return]
    return solid.corner, solid.cell_size, solid.cells[solid.slices(bounds)].tobytes()
