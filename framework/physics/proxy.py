"""What stands for a node in the physics space."""

# kernel
from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from math import cos, inf, isfinite, sin
from typing import TYPE_CHECKING, Any

from framework.canvas.placement import Placement
from framework.collision.limits import LARGEST
from framework.core.errors import FreedError, call_all
from framework.core.native import native
from framework.core.vector2 import Vector2
from framework.physics.grid import Collider, Grid, Occupant
from framework.physics.hull import UPRIGHT, Basis, Box, Hull
from framework.physics.space import Space

if TYPE_CHECKING:
    from framework.canvas.node2d import Node2D
    from framework.physics.parts import Part
    from framework.physics.rider import Rider

_FURTHEST: float = 1e100  # pymunk squares distances
_TOP_FRAME = (*UPRIGHT, 0.0, 0.0)


@native
class Proxy(Occupant):
    """Follows its node lazily: a move only marks it, and the work waits until someone needs its place."""

    layer: int = 0
    mask: int = 0
    grid: Grid | None = None
    parts: list[Part] | None = None
    x: float = 0.0
    y: float = 0.0
    rotation: float = 0.0
    scale: Vector2 | None = None
    """None when more than its position may have changed."""
    parent: Placement | None = None
    rider: Rider | None = None
    """What moves it, if it is a character."""
    mover: Any = None
    probe: Any = None
    """For its straight moves and its tests, made on demand and dropped when its settings change."""
    exceptions: dict[Any, None] | None = None
    exception_changes: int = 0
    seen: dict[Proxy, None] | None = None
    seen_by: dict[Proxy, None] | None = None
    on_change: Callable[[], object] | None = None
    """For a sleeping rigid body: called when its place, shapes or layers have changed."""
    rays: dict[int, Any] | None = None
    """For a character: its separation rays, by the index of the shape. These do not stop it."""
    moved_at: int = 0
    has_new_settings: bool = False
    """Until its rider has read them."""
    carries: bool = False
    is_simulated: bool = False
    is_filed: bool = False
    is_nested: bool = False
    is_endless: bool = False
    """Whether its colliders are made on demand, and so cannot be listed."""

    def __init__(self, node: Node2D, is_area: bool = False, is_mobile: bool = False) -> None:
        self.node: Any = node
        """None once it has left, so that what remembers a collision does not keep the node alive."""
        self.placement: Placement = node._fw
        self.space: Space = self.placement.tree.service(Space)  # type: ignore[union-attr]
        self.space.serials += 1
        self.serial: int = self.space.serials
        self.is_area, self.is_mobile = is_area, is_mobile
        self.colliders: list[Collider] = []
        self.xx, self.xy, self.yx, self.yy = 1.0, 0.0, 0.0, 1.0
        self.frame = _TOP_FRAME
        """Its parent's global transform."""
        self.space.proxies[self] = None

    def __call__(self) -> None:
        """Its parent has moved. Being its own callback saves an object for each body."""
        self.scale = None
        self.moved(self.placement)

    @property
    def basis(self) -> Basis:
        """Its global axes."""
        return self.xx, self.xy, self.yx, self.yy

    def set_layers(self, layer: int, mask: int) -> None:
        self._leave_grid()
        self.layer, self.mask, self.has_new_settings = layer, mask, True
        self.mover = self.probe = None
        kind = layer, mask if self.is_area else 0, self.is_area, self.is_mobile, self.is_simulated
        self.grid = self.space.join(kind, not self.is_endless)
        if self.is_endless:
            self.grid.source = self
        self.invalidate()

    def remove(self) -> None:
        if self.rider is not None:
            self.rider.leave()
        self._leave_grid()
        del self.space.proxies[self]
        moved = self.space.moved
        if moved is not None and self.is_among(moved):
            last: Proxy = moved.pop()
            if last is not self:
                moved[self.moved_at], last.moved_at = last, self.moved_at
        self._watch_parent(None)
        self.placement.observer = None
        signals: list[Any] = []
        for forget in self.space.leaving:
            signals += forget(self)
        try:
            if signals:
                call_all(signals)
        finally:
            self.node = self.rider = self.mover = self.probe = self.exceptions = self.placement = None  # type: ignore[assignment]
            self.colliders = []

    def is_among(self, moved: list[Proxy]) -> bool:
        """For the space's list of what has moved."""
        return self.moved_at < len(moved) and moved[self.moved_at] is self

    def join_moved(self, moved: list[Proxy]) -> None:
        if not self.is_among(moved):
            self.moved_at = len(moved)
            moved.append(self)

    def reshape(self) -> None:
        """Call when its node's shapes have changed."""
        self.parts = self.scale = None
        self.invalidate()

    def invalidate(self) -> None:
        if self.on_change is not None:
            self.on_change()
        if self.grid is not None:
            self.grid.file_later(self)
            if self.space.moved is not None:
                self.join_moved(self.space.moved)
            if not self.grid.is_mobile:
                self.space.version += 1

    def moved(self, placement: Placement) -> None:
        if placement is not self.placement:
            shape: Any = placement.node
            shape._fw_check_pose(self)
        elif self.is_mobile or not self.is_filed:
            self.invalidate()
        elif self.grid is not None:  # it will probably move again, and should not disturb what stands still
            self.is_mobile = True
            self.set_layers(self.layer, self.mask)

    def locate(self) -> None:
        """Brings `x`, `y` and its colliders' hulls up to date."""
        own = self.placement
        if own.scale is not self.scale or own.rotation != self.rotation:
            self._turn()
        if self.is_nested:
            a, b, c, d, x, y = self._frame()
            self.x, self.y = a * own.x + c * own.y + x, b * own.x + d * own.y + y
        else:
            self.x, self.y = own.x, own.y

    def move_to(self, x: float, y: float) -> None:
        """Moves its node to a global position. Call `locate` first."""
        own = self.placement
        if self.is_nested:
            a, b, c, d, _, _ = self._frame()
            dx, dy, area = x - self.x, y - self.y, a * d - b * c or 1.0
            x, y = own.x + (d * dx - c * dy) / area, own.y + (a * dy - b * dx) / area
        own.move_to(x, y)

    def place(self) -> None:
        """Brings its colliders' bounds up to date, and listens for its next move."""
        self.locate()
        if self.node is None:
            return
        self.placement.observe(self)
        self.check_place()
        self.is_filed = True
        collider: Collider
        for collider in self.colliders:
            collider.put(self.x, self.y)

    def check_place(self) -> None:
        if not isfinite(self.x + self.y) or (self.is_simulated and abs(self.x) + abs(self.y) > _FURTHEST):
            raise ValueError(f"{self.node!r} is at ({self.x}, {self.y}), which is no place in the world")

    def file(self) -> None:
        self.place()
        if self.grid is not None:
            for collider in self.colliders:
                self.grid.file(collider)

    def settle(self) -> None:
        """`file`, if it is due."""
        if self.grid is not None and self.grid.cancel(self):
            self.file()

    def collect(self, left: float, top: float, right: float, bottom: float, found: list[Collider]) -> None:
        collider: Collider
        for collider in self.colliders:
            if collider.touches(left, top, right, bottom):
                found.append(collider)

    def bounds(self) -> Box:
        """A rectangle round its colliders, as they were last placed. With none, it ends before it starts."""
        left, top, right, bottom = inf, inf, -inf, -inf
        each: Collider
        for each in self.colliders:
            left, top = min(left, each.left), min(top, each.top)
            right, bottom = max(right, each.right), max(bottom, each.bottom)
        return left, top, right, bottom

    def take_changed_bounds(self) -> list[Box]:
        """For one that is endless: the rectangles in which it has changed since this was last asked."""
        return []

    def rid_of(self, collider: Collider) -> Any:
        """Its node or, for a tile, its cell."""
        return self.node

    def belt_of(self, collider: Collider, point: Vector2) -> Vector2:
        """How fast one of its colliders moves what is on it, beyond what its node does: a tile may be a belt."""
        return Vector2.ZERO

    def material(self) -> Any:
        return getattr(self.node, "physics_material_override", None)

    def colliders_for(self, basis: Basis) -> list[Collider]:
        colliders: list[Collider] = []
        hull: Hull
        for hull, one_way, owner in self.parts or ():
            way = one_way and one_way.turned(basis)
            colliders.append(Collider(self, self.serial, hull.transformed(basis), way, owner, len(colliders)))
        return colliders

    def build(self) -> None:
        """Called when its basis is new, or it has no parts."""
        self._unfile()
        collider: Collider
        if self.parts is None:
            self.parts = self.node._fw_collision_parts(self)
        elif self.is_area:  # nothing remembers an area's hulls, so one that keeps turning can keep its colliders
            for collider in self.colliders:
                hull: Hull = self.parts[collider.piece][0]
                collider.hull = hull.transformed(self.basis)
            return
        self.colliders = self.colliders_for(self.basis)

    def _frame(self) -> tuple[float, float, float, float, float, float]:
        return self.frame

    def _turn(self) -> None:
        own = self.placement
        if self.scale is None:
            self._watch_parent(own.above())
            if self.node is None:
                return
        self.scale, self.rotation = own.scale, own.rotation
        a, b, c, d, _, _ = self._frame()
        run, rise = cos(own.rotation), sin(own.rotation)
        xx, xy = (a * run + c * rise) * own.scale.x, (b * run + d * rise) * own.scale.x
        if own.has_own_transform:
            node: Any = self.node
            run, rise = cos(own.rotation + node._fw_skew), sin(own.rotation + node._fw_skew)
        yx, yy = (c * run - a * rise) * own.scale.y, (d * run - b * rise) * own.scale.y
        if xx != self.xx or xy != self.xy or yx != self.yx or yy != self.yy or self.parts is None:
            if not abs(xx) + abs(xy) + abs(yx) + abs(yy) <= LARGEST:
                self.scale = None
                raise ValueError(f"{self.node!r} is scaled by more than {LARGEST:g}, which physics cannot follow")
            self.xx, self.xy, self.yx, self.yy = xx, xy, yx, yy
            self.build()

    def _watch_parent(self, parent: Placement | None) -> None:
        if parent is not None and parent.has_own_transform and not parent.is_freed:
            control: Any = parent.node
            with suppress(FreedError):  # a Control lays itself out first, and a handler of `resized` may free anything
                control.get_global_transform()
        if parent is not None and (parent.is_freed or self.node is None):
            return
        if self.parent is not None:
            self.parent.unwatch(self)
        self.parent = parent
        if parent is not None:
            parent.cache()
            parent.watch(self)
            self.frame = parent.xx, parent.xy, parent.yx, parent.yy, parent.global_x, parent.global_y
        else:
            self.frame = _TOP_FRAME
        self.is_nested = self.frame != _TOP_FRAME

    def _unfile(self) -> None:
        collider: Collider
        for collider in self.colliders:
            if collider.level is not None:
                collider.level.remove(collider)

    def _leave_grid(self) -> None:
        if self.grid is not None:
            self._unfile()
            self.grid.cancel(self)
            self.space.version += not self.grid.is_mobile
            self.space.part(self.grid)
            self.grid = None


def are_excepted(a: Proxy, b: Proxy) -> bool:
    """Whether either body has been told to pass through the other."""
    return (a.exceptions is not None and b.node in a.exceptions) or (
        b.exceptions is not None and a.node in b.exceptions
    )
