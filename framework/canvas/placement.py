"""A canvas item's transform, which is cached until it, or what it inherits from, moves."""

# kernel
from __future__ import annotations

from collections.abc import Callable
from math import cos, isfinite, sin
from typing import TYPE_CHECKING, Any

from framework.core.native import native, new_tuple
from framework.core.transform2d import Transform2D
from framework.core.vector2 import Vector2, as_vector, vector
from framework.scene.freed import freed_error
from framework.scene.state import NodeClass, NodeState

if TYPE_CHECKING:
    from framework.scene import Node

UNSCALED = Vector2.ONE


@native
class Observer:
    """Hears of a placement's own moves, at far less cost than a callback."""

    def moved(self, placement: Placement) -> None:
        """Called once for each `observe`, before any callback."""


@native
class Placement(NodeState):
    """A canvas item's `_fw`, and the interface through which physics and drawing read and follow its transform."""

    x: float = 0.0
    y: float = 0.0
    rotation: float = 0.0
    scale: Vector2
    render_item: Any = None
    """What a renderer keeps for it, once it has been drawn."""
    observer: Observer | None = None
    watchers: dict[Callable[[], object], None] | None = None
    dependents: dict[Placement, None] | None = None
    """The children whose cached transforms rest on this one's."""

    # The global transform: the two axes, and the origin.
    xx: float = 0.0
    xy: float = 0.0
    yx: float = 0.0
    yy: float = 0.0
    global_x: float = 0.0
    global_y: float = 0.0

    is_cached: bool = False
    is_watched: bool = False
    """While this is false, nobody cares whether it moves."""
    is_top_level: bool = False
    has_own_transform: bool = False
    """Whether its node works that out: a Control, or a Node2D that has been skewed, which keeps that as `_fw_skew`."""

    def start(self, node: Node, kind: NodeClass) -> None:
        NodeState.start(self, node, kind)
        self.scale = UNSCALED

    def entered(self) -> None:
        item: Any = self.node
        if item._fw_has_own_drawing:
            item.queue_redraw()

    def parent_changed(self, former: NodeState | None) -> None:
        if isinstance(former, Placement) and former.dependents:
            former.dependents.pop(self, None)
        if self.is_watched:
            self.changed()
        NodeState.parent_changed(self, former)

    def release(self) -> None:
        NodeState.release(self)
        self.observer = self.watchers = self.dependents = None

    def above(self) -> Placement | None:
        """What it inherits its transform from."""
        parent: Any = self.parent
        return parent if isinstance(parent, Placement) and not self.is_top_level else None

    def move_to(self, x: float, y: float) -> None:
        self.x, self.y = x, y
        if self.is_watched:
            self.changed()

    def turn_to(self, rotation: float, scale: Vector2) -> None:
        require_finite(rotation, scale)
        self.rotation, self.scale = rotation, scale
        if self.render_item is not None:
            self.render_item.turned()
        if self.is_watched:
            self.changed()

    def observe(self, observer: Observer) -> None:
        """Tells the observer, in place of any other, when its local transform next changes."""
        self.observer, self.is_watched = observer, True

    def watch(self, callback: Callable[[], object]) -> None:
        """Calls back once, when it next moves. Call `cache` first to hear of its ancestors' moves too."""
        if self.watchers is None:
            self.watchers = {}
        self.watchers[callback], self.is_watched = None, True

    def unwatch(self, callback: Callable[[], object]) -> None:
        if self.watchers is not None:
            self.watchers.pop(callback, None)

    def changed(self) -> None:
        """Call after changing the local transform. It forgets every cache first, so that callbacks read fresh ones."""
        self.is_watched = self.is_cached = False
        if self.render_item is not None:
            self.render_item.moved()
        observer, self.observer = self.observer, None
        callbacks = self._forget_caches() if self.watchers or self.dependents else None
        if observer is not None:
            observer.moved(self)
        if callbacks is not None:
            for callback in callbacks:
                callback()

    def _forget_caches(self) -> list[Callable[[], object]]:
        """Returns the callbacks that are due, its own and those below it."""
        callbacks: list[Callable[[], object]] = []
        stale = [self]
        each: Placement
        for each in stale:
            each.is_cached = False
            if each.watchers:
                callbacks.extend(each.watchers)
                each.watchers.clear()
            if each.dependents:
                stale.extend(each.dependents)
                each.dependents.clear()
        return callbacks

    def cache(self) -> None:
        """Brings the global transform up to date. A loop, so that depth is no limit."""
        if self.is_freed:
            raise freed_error(self, "placed in the world")
        if self.is_cached:
            return
        above = self.above()
        if above is not None and not above.is_cached:
            stale = []
            while above is not None and not above.is_cached:
                stale.append(above)
                above = above.above()
            each: Placement
            for each in stale[::-1]:
                each._combine()
        self._combine()

    def global_transform(self) -> Transform2D:
        self.cache()
        columns = vector(self.xx, self.xy), vector(self.yx, self.yy), vector(self.global_x, self.global_y)
        return new_tuple(Transform2D, columns)

    def to_global(self, x: float, y: float) -> Vector2:
        self.cache()
        return vector(self.xx * x + self.yx * y + self.global_x, self.xy * x + self.yy * y + self.global_y)

    def _combine(self) -> None:
        xx, xy, yx, yy, x, y = 1.0, 0.0, 0.0, 1.0, self.x, self.y
        if self.has_own_transform:
            item: Any = self.node
            own = item.get_transform()
            across, down, origin = as_vector(own[0]), as_vector(own[1]), as_vector(own[2])
            xx, xy, yx, yy, x, y = across.x, across.y, down.x, down.y, origin.x, origin.y
        elif self.rotation or self.scale is not UNSCALED:
            run, rise = cos(self.rotation), sin(self.rotation)
            xx, xy, yx, yy = run * self.scale.x, rise * self.scale.x, -rise * self.scale.y, run * self.scale.y
        above = self.above()
        if above is None:
            self.xx, self.xy, self.yx, self.yy, self.global_x, self.global_y = xx, xy, yx, yy, x, y
        else:
            self.xx, self.xy = above.xx * xx + above.yx * xy, above.xy * xx + above.yy * xy
            self.yx, self.yy = above.xx * yx + above.yx * yy, above.xy * yx + above.yy * yy
            self.global_x = above.xx * x + above.yx * y + above.global_x
            self.global_y = above.xy * x + above.yy * y + above.global_y
            if above.dependents is None:
                above.dependents = {}
            above.dependents[self] = None
        self.is_cached = self.is_watched = True


def require_finite(rotation: float, scale: Vector2) -> None:
    if not (isfinite(scale.x) and isfinite(scale.y)):
        raise ValueError(f"scale cannot be {scale!r}: it must be finite")
    if not isfinite(rotation):
        raise ValueError(f"rotation cannot be {rotation}: it must be finite")


def inverse_of(transform: Transform2D) -> Transform2D:
    """A node that is scaled to nothing, as when it pops into view, counts as unscaled."""
    return transform.affine_inverse() if transform.determinant() else Transform2D(0.0, -transform.origin)
