"""A body like a pawn's that can be moved through the level with no effect on the game."""

# kernel
from __future__ import annotations

from collections.abc import Hashable
from typing import Any, NamedTuple

from framework.core import Vector3
from framework.core.native import native
from framework.core.vector3 import vector3
from framework.navigation.planning.budget import Budget
from framework.navigation.planning.tracks import Track
from framework.scene import SceneTree

UP = Vector3.UP
FOOTING = 0.1
"""The share of its width that a pawn keeps on a floor."""


class Floor(NamedTuple):
    """Where the stand-in would rest on one solid, if nothing else were in the way."""

    height: float
    solid: Hashable
    is_firm: bool
    """Whether enough of it would be on that solid."""
    is_one_way: bool = False
    downhill: Vector3 = Vector3.ZERO
    """For a round body: along the ground, the way in which it would roll."""


@native
class StandIn:
    """It lives in a tree of its own, which borrows the level's solids.

    It passes through characters, and through bodies that are moving. Ghosts take the place of those in a rehearsal.
    """

    body: Any
    width: float
    height: float
    has_gravity: bool
    is_side_view: bool = False
    misses_changes: bool = False
    """Whether the level can change with no notice, so that `version` goes up only later."""
    is_slow: bool = False
    """Whether moving it and asking about the level take much work."""
    step_cost: float

    def __init__(self, tree: SceneTree, budget: Budget) -> None:
        self.tree, self.budget = tree, budget
        self.shadow = SceneTree(ticks_per_second=tree.ticks_per_second)
        self.version = 0
        self.tracks: dict[Any, Track] = {}
        """The bodies that it could meet and that can move."""
        self.characters: list[Any] = []
        """Those that its pawns bump into."""

    def put(self, point: Vector3) -> None:
        """Stands it at a point."""
        body = self.body
        body.set_body_state(type(body.get_body_state())(*self.place_of(point)))
        if self.has_gravity:
            self.slide(UP * (-0.1 * self.width / self.shadow.physics_delta))

    def copy_state(self, pawn: Any) -> None:
        body, state = self.body, pawn.get_body_state()
        body.set_body_state(type(state)(*pawn.global_position, *state[len(pawn.position) :]))

    def slide(self, velocity: Vector3) -> None:
        self.body.velocity = self.to_world(velocity)
        self.body.move_and_slide()
        self.budget.spent += self.step_cost

    def set_delta(self, delta: float) -> None:
        self.shadow.time_scale = delta * self.shadow.ticks_per_second

    def place_of(self, point: Vector3) -> Any:
        """The global position of a point."""
        return self.to_world(point)

    def locate(self, node: Any) -> Vector3:
        return self.to_plan(node.global_position)

    def watch(self) -> None:
        """Call once a tick."""
        self.refresh()
        for track in list(self.tracks.values()):
            was_moving = track.is_moving
            track.note(self.locate(track.body), self.form_of(track.body), self.tree.physics_delta, self.width)
            if track.is_moving != was_moving:
                self.refresh(is_forced=True)
            if track.is_moving and not track.radius:
                low, high = self.bounds_of(track.body)
                track.radius = (low - track.position).abs().max((high - track.position).abs()).length()
                top = self.top_of(track.body, low, high) if track.carries and self.has_gravity else None
                track.deck = None if top is None else (top - track.position, level(high - low) / 2)

    def to_plan(self, vector: Any) -> Vector3:
        raise NotImplementedError

    def to_world(self, point: Vector3) -> Any:
        raise NotImplementedError

    def refresh(self, is_forced: bool = False) -> None:
        """Catches up with what has joined or left the level."""
        raise NotImplementedError

    def floors(self, x: float, z: float, low: float, high: float) -> list[Floor]:
        """Those in a column, in any order."""
        raise NotImplementedError

    def push_out(self, point: Vector3, furthest: float) -> Vector3 | None:
        """The point if it fits there, or else a place nearby where it does."""
        raise NotImplementedError

    def is_clear(self, start: Vector3, end: Vector3) -> bool:
        raise NotImplementedError

    def contents(self, low: Vector3, high: Vector3) -> Hashable:
        """A value that changes when the solids that it could touch in a box do. It is false if there are none."""
        raise NotImplementedError

    def extent(self) -> tuple[Vector3, Vector3]:
        """The corners of a box round the level, but for walls without end."""
        raise NotImplementedError

    def bounds_of(self, body: Any) -> tuple[Vector3, Vector3]:
        """The corners of a box round the places where it would touch a body."""
        raise NotImplementedError

    def top_of(self, body: Any, low: Vector3, high: Vector3) -> Vector3 | None:
        """Where it would stand on a body, in the middle of those bounds."""
        raise NotImplementedError

    def outline_of(self, pawn: Any) -> object:
        """A value that is quick to get, and changes when a pawn's shape does."""
        raise NotImplementedError

    def make_ghost(self, body: Any) -> Any:
        """A copy of a body's shapes, which is not in a tree yet."""
        raise NotImplementedError

    def move_ghost(self, ghost: Any, point: Vector3, delta: float) -> None:
        ghost.position = self.to_world(point)

    def form_of(self, body: Any) -> object:
        """A value that changes when a body turns or takes another shape."""
        raise NotImplementedError

    def is_character(self, node: Any) -> bool:
        raise NotImplementedError


def level(vector: Vector3) -> Vector3:
    """Its part along the ground."""
    return vector3(vector.x, 0.0, vector.z)


def box_round(points: list[Vector3]) -> tuple[Vector3, Vector3]:
    low = high = points[0] if points else Vector3.ZERO
    for each in points:
        low, high = low.min(each), high.max(each)
    return low, high
