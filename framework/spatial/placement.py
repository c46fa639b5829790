"""A 3D node's transform: where it is, and where it is drawn while that lags behind a move made in a tick."""

# kernel
from __future__ import annotations

from math import isfinite
from operator import attrgetter
from typing import TYPE_CHECKING, Any, final

from framework.core.basis import Basis, basis_of, matrix_of
from framework.core.matrix import UNIT, Matrix, euler_matrix, looking_matrix, matrix_with
from framework.core.native import native, new_tuple
from framework.core.transform3d import Transform3D
from framework.core.vector3 import Vector3, as_vector3, vector3
from framework.scene.freed import freed_error
from framework.scene.interpolation import PhysicsInterpolationMode, lag_weight
from framework.scene.state import NodeClass, NodeState

if TYPE_CHECKING:
    from framework.scene import Node, SceneTree

_ZERO: Vector3 = Vector3.ZERO
_ONE: Vector3 = Vector3.ONE
_UNIT: Matrix = UNIT
_rank = attrgetter("rank")


@native
class Placement3D(NodeState):
    """A `Node3D`'s `_fw`, and the interface through which physics and drawing read and follow its transform."""

    _global_matrix: Matrix
    _global_origin: Vector3
    _global: Transform3D | None = None
    _dependents: dict[Placement3D, None] | None = None  # the children whose cached transforms rest on this one's

    _old_origin: Vector3 | None = None  # where it was before this tick moved it, unless it jumped
    _old_matrix: Matrix | None = None
    _lag: Vector3 | None = None  # the way back to there, from where the tick left it
    _lag_from: Matrix | None = None
    _lag_to: Matrix | None = None
    _carrier: Placement3D | None = None

    # What every move touches comes last, next to the flags, so that it shares their line of the processor's cache.
    _log_number: int = 0  # one more than its index in the log, or 0 if it is not there
    moves: Moves | None = None
    """Its tree's, while it is in one."""
    origin: Vector3
    # The matrix, or the angles and scale, are kept as they were set. The rest is worked out when it is asked for.
    _matrix: Matrix | None = None
    _angles: Vector3 | None = None
    _scale: Vector3 | None = None
    _basis: Basis | None = None

    _is_cached: bool = False
    is_top_level: bool = False
    is_shown: bool = False
    hears_moves: bool = False
    """Set it to have the node's `_fw_transform_changed` called."""

    def start(self, node: Node, kind: NodeClass) -> None:
        NodeState.start(self, node, kind)
        self.origin, self._matrix, self._angles, self._scale = _ZERO, _UNIT, _ZERO, _ONE

    def entered(self) -> None:
        tree: Any = self.tree
        self.moves, self.is_shown = tree.service(Moves), self._should_show()
        self.jump_cut()

    def leave(self) -> None:
        if self.moves is not None:
            self.moves.forget(self)
            self.moves = None

    def parent_changed(self, former: NodeState | None) -> None:
        if isinstance(former, Placement3D):
            above: Placement3D = former
            if above._dependents:
                above._dependents.pop(self, None)
        self.invalidate()
        NodeState.parent_changed(self, former)

    def above(self) -> Placement3D | None:
        """What it inherits its transform from."""
        parent: Any = self.parent
        return parent if isinstance(parent, Placement3D) and not self.is_top_level else None

    def update_shown(self) -> None:
        """Call after its `visible` changes."""
        stack: list[Any] = [self]
        while stack:
            if isinstance(state := stack.pop(), Placement3D):
                each: Placement3D = state
                if each.is_inside_tree and each.is_shown != each._should_show():
                    each.is_shown = not each.is_shown
                    each.node._fw_changed()
                    each.emit("visibility_changed")
                    stack += reversed(each.child_states())

    def _should_show(self) -> bool:
        node: Any = self.node
        return node._fw_visible and (not isinstance(self.parent, Placement3D) or self.parent.is_shown)

    # Relative to its parent

    def matrix(self) -> Matrix:
        if self._matrix is None:
            turned = euler_matrix(self.angles())
            self._matrix = turned if self._scale is _ONE else turned.scaled(self.scale())
        return self._matrix

    def angles(self) -> Vector3:
        if self._angles is None:
            self._angles = self.matrix().angles()
        return self._angles

    def scale(self) -> Vector3:
        if self._scale is None:
            self._scale = self.matrix().scale()
        return self._scale

    def basis(self) -> Basis:
        if self._basis is None:
            self._basis = basis_of(self.matrix())
        return self._basis

    def transform(self) -> Transform3D:
        return new_tuple(Transform3D, (self.basis(), self.origin))

    def move_to(self, origin: Vector3) -> None:
        _check(origin, "position")
        self._before_moving()
        self.origin = origin

    def translate(self, offset: Vector3, times: float) -> None:
        at, step = self.origin, offset if self._matrix is _UNIT else self.matrix().apply(offset)
        self.move_to(vector3(at.x + step.x * times, at.y + step.y * times, at.z + step.z * times))

    def turn(self, unit_axis: Vector3, angle: float) -> None:
        self.set_matrix(self.matrix().turned(unit_axis, angle))

    def set_matrix(self, numbers: Matrix) -> None:
        _check_matrix(numbers)
        self._before_moving()
        self._matrix, self._angles, self._scale, self._basis = numbers, None, None, None

    def set_angles_and_scale(self, angles: Vector3, scale: Vector3) -> None:
        _check(angles, "rotation")
        _check(scale, "scale")
        self._before_moving()
        self._matrix, self._angles, self._scale, self._basis = None, angles, scale, None

    def set_transform(self, transform: Transform3D) -> None:
        basis = transform.basis
        origin = as_vector3(transform.origin)
        _check(origin, "position")
        if basis is not self._basis:
            numbers: Matrix = matrix_of(basis)
            if numbers is not self._matrix:
                self.set_matrix(numbers)
                self._basis = basis
        self.move_to(origin)

    def copy_from(self, other: Placement3D) -> None:
        self.move_to(other.origin)
        self._matrix, self._angles, self._scale, self._basis = other._matrix, other._angles, other._scale, None

    def _before_moving(self) -> None:
        moves = self.moves
        if moves is not None and (moves.is_ticking or moves.renderers) and not self._log_number:
            moves.record(self)
            if moves.is_ticking:
                self._old_origin, self._old_matrix = self.origin, self.matrix()
        if self._is_cached:
            self.invalidate()

    # In the world

    def global_transform(self) -> Transform3D:
        self.cache()
        if self._global is None:
            self._global = new_tuple(Transform3D, (self.global_basis(), self._global_origin))
        return self._global

    def global_basis(self) -> Basis:
        self.cache()
        if self._global is not None:
            return self._global.basis
        return self.basis() if self._global_matrix is self._matrix else basis_of(self._global_matrix)

    def global_position(self) -> Vector3:
        if self._is_cached or self.is_freed:
            self.cache()
            return self._global_origin
        above = self.above()
        if above is None:
            return self.origin
        above.cache()
        return self._origin_below(above)

    def look(self, origin: Vector3, target: Vector3, up: Vector3) -> None:
        """Moves to a global point and faces another. It keeps its scale."""
        ahead = vector3(target.x - origin.x, target.y - origin.y, target.z - origin.z)
        numbers, above = looking_matrix(ahead, up), self.above()
        if above is not None:
            origin, numbers = above.to_local(origin), above._global_matrix.inverse().times(numbers)
        _check_matrix(numbers)
        self.move_to(origin)
        self.set_angles_and_scale(numbers.angles(), self.scale())

    def to_global(self, point: Vector3) -> Vector3:
        self.cache()
        return self._global_matrix.place(point, self._global_origin)

    def to_local(self, point: Vector3) -> Vector3:
        self.cache()
        inverse, at = self._global_matrix.inverse(), self._global_origin
        return inverse.place(point, inverse.apply(vector3(-at.x, -at.y, -at.z)))

    def cache(self) -> None:
        """Brings the global transform up to date. A loop, so that depth is no limit."""
        if self.is_freed:
            raise freed_error(self, "placed in the world")
        if self._is_cached:
            return
        above = self.above()
        if above is not None and not above._is_cached:
            stale = []
            while above is not None and not above._is_cached:
                stale.append(above)
                above = above.above()
            each: Placement3D
            for each in reversed(stale):
                each._combine()
        self._combine()

    def invalidate(self) -> None:
        """Forgets its global transform, and those that rest on it. Siblings hear in order, as area signals need."""
        if self._is_cached and (stale := self._uncache()) is not None:
            each: Placement3D
            for each in stale:
                if each._is_cached and not each.is_top_level and (below := each._uncache()) is not None:
                    stale.extend(below)

    def _uncache(self) -> list[Placement3D] | None:
        """Returns its dependents, if it had any."""
        self._is_cached, self._global = False, None
        if self.hears_moves:
            node: Any = self.node
            node._fw_transform_changed()
        if not self._dependents:
            return None
        below = list(self._dependents)
        self._dependents.clear()
        if len(below) > 1:
            below.sort(key=_rank)
        return below

    def _combine(self) -> None:
        above, self._is_cached = self.above(), True
        if above is None:
            self._global_matrix, self._global_origin = self.matrix(), self.origin
            return
        self._global_matrix, self._global_origin = above._global_matrix.times(self.matrix()), self._origin_below(above)
        if above._dependents is None:
            above._dependents = {}
        above._dependents[self] = None

    def _origin_below(self, above: Placement3D) -> Vector3:
        if self.origin is _ZERO and self._matrix is _UNIT:  # as most shapes and meshes are
            return above._global_origin
        return above._global_matrix.place(self.origin, above._global_origin)

    # As it is drawn

    def jump_cut(self) -> None:
        """Has it drawn at once where this tick leaves it."""
        if self.moves is not None:
            if not self._log_number:
                self.moves.record(self)
            self._old_origin = self._lag = None
            self.moves.lagging.pop(self, None)

    def lag_with(self, carrier: Placement3D | None) -> None:
        """Has it lag as another node does, although it is not below that. None ends this."""
        self._carrier = carrier
        self.jump_cut()

    def set_draw_offset(self, offset: Vector3) -> None:
        """Has it drawn as if it had moved by this much, in its parent's coordinates."""
        if self.moves is not None:
            self._before_moving()
            before: Vector3 = self.moves.offsets.pop(self, _ZERO)
            if offset:
                self.moves.offsets[self] = offset
            if self.moves.is_ticking and self._old_origin is not None:
                self._old_origin = self._old_origin + before - offset

    def global_transform_shown(self) -> Transform3D:
        if self.moves is None or not (self.moves.lagging or self.moves.offsets):
            return self.global_transform()
        placed, above = self._transform_shown(self.moves), self.above()
        while above is not None:
            placed, above = above._transform_shown(self.moves) * placed, above.above()
        return placed

    def _transform_shown(self, moves: Moves) -> Transform3D:
        carrier, above = self._carrier, self.above()
        if carrier is None or not (moves.lagging or moves.offsets) or self.is_ancestor_of(carrier):
            return new_tuple(
                Transform3D, (basis_of(self._matrix_shown(moves.weight)), self._origin_shown(moves.weight))
            )
        held_at = carrier.global_transform().affine_inverse() * self.global_transform()
        placed = carrier.global_transform_shown() * held_at
        return placed if above is None else above.global_transform_shown().affine_inverse() * placed

    def _origin_shown(self, weight: float) -> Vector3:
        at, lag = self.origin, self._lag
        if self.moves is not None and self.moves.offsets and self in self.moves.offsets:
            at = at + self.moves.offsets[self]
        return at if lag is None else vector3(at.x + lag.x * weight, at.y + lag.y * weight, at.z + lag.z * weight)

    def _matrix_shown(self, weight: float) -> Matrix:
        now, before, after = self.matrix(), self._lag_from, self._lag_to
        if self._lag is None or before is None or after is None or before is after:
            return now
        return _blend(now, before, weight) if now is after or now.columns() == after.columns() else now

    def _is_interpolated(self) -> bool:
        state: Any = self
        while isinstance(state, Placement3D):
            each: Placement3D = state
            node: Any = each.node
            if mode := node.physics_interpolation_mode:
                return bool(mode != PhysicsInterpolationMode.OFF)
            state = each.parent
        return True


@final
@native
class Moves:
    """Which of a tree's 3D nodes have moved.

    Only what the last tick did is smoothed. So mouse look and tracked poses, which come between ticks, never lag.
    """

    def __init__(self, tree: SceneTree) -> None:
        self.renderers: list[Any] = []
        """Each has a dict `moved`, which gains placements, and is told to `forget` those that leave."""
        self.lagging: dict[Placement3D, None] = {}
        self.offsets: dict[Placement3D, Vector3] = {}
        self._log: list[Placement3D] = []
        self._tree, self.is_ticking, self.weight = tree, False, 0.0
        tree.physics_frame.connect(self._begin_tick)
        tree.process_frame.connect(self._end_ticks)

    def record(self, place: Placement3D) -> None:
        self._log.append(place)
        place._log_number = len(self._log)

    def forget(self, place: Placement3D) -> None:
        place.jump_cut()
        self.offsets.pop(place, None)
        last: Placement3D = self._log.pop()
        if last is not place:
            self._log[place._log_number - 1], last._log_number = last, place._log_number
        place._log_number = 0
        for changes in self.renderers:
            changes.forget(place)

    def flush(self) -> None:
        """Tells the renderers."""
        self._report(self._log)
        place: Placement3D
        for place in self._log:
            place._log_number, place._old_origin = 0, None
        self._log.clear()

    def rows_shown(self, places: list[Placement3D]) -> list[float]:
        """The 3×4 matrix of each, by rows, as it is drawn relative to its parent."""
        numbers: list[float] = []
        place: Placement3D
        for place in places:
            if place._carrier is None:
                m, at = place._matrix_shown(self.weight), place._origin_shown(self.weight)
            else:
                shown = place._transform_shown(self)
                m, at = matrix_of(shown.basis), as_vector3(shown.origin)
            numbers += m.xx, m.yx, m.zx, at.x, m.xy, m.yy, m.zy, at.y, m.xz, m.yz, m.zz, at.z
        return numbers

    def _begin_tick(self) -> None:
        self.is_ticking = True
        self._report(self.lagging)
        place: Placement3D
        for place in self.lagging:
            place._lag = None
        self.lagging.clear()
        self.flush()

    def _end_ticks(self) -> None:
        self.weight = lag_weight(self._tree)
        place: Placement3D
        for place in self._log if self.is_ticking and self.weight else ():
            if place._old_origin is not None and place._is_interpolated():
                place._lag, self.lagging[place] = place._old_origin - place.origin, None
                place._lag_from, place._lag_to = place._old_matrix, place.matrix()
        self.is_ticking = False
        self._report(self.lagging)

    def _report(self, moved: Any) -> None:
        for changes in self.renderers:
            changes.moved.update(dict.fromkeys(moved))


def _check(value: Vector3, name: str) -> None:
    if not isfinite(value.x + value.y + value.z):
        raise ValueError(f"{name} cannot be {value}: it must be finite")


def _check_matrix(m: Matrix) -> None:
    if not isfinite(m.xx + m.xy + m.xz + m.yx + m.yy + m.yz + m.zx + m.zy + m.zz):
        raise ValueError(f"basis cannot be {basis_of(m)}: it must be finite")


def _blend(now: Matrix, to: Matrix, weight: float) -> Matrix:
    """Near enough to `slerp` for one tick's turn, and far quicker. An about-turn is shown at once."""
    x, y = _between(now.axis(0), to.axis(0), weight), _between(now.axis(1), to.axis(1), weight)
    z = _between(now.axis(2), to.axis(2), weight)
    return now if x is None or y is None or z is None else matrix_with(x, y, z)


def _between(a: Vector3, b: Vector3, weight: float) -> Vector3 | None:
    if a.dot(b) < 0:
        return None
    between, length = a.lerp(b, weight), a.length()
    return between * ((length + (b.length() - length) * weight) / (between.length() or 1.0))
