"""Finds which VisibleOnScreenNotifier2Ds are in view."""

# kernel
from __future__ import annotations

from math import cos, fabs, sin
from typing import Any, final

from framework.canvas.placement import UNSCALED, Placement
from framework.core.native import native
from framework.core.vector2 import Vector2


@final
@native
class Sighting(Placement):
    """A notifier's `_fw`."""

    corner: Vector2
    size: Vector2
    # Its global bounds.
    left: float = 0.0
    top: float = 0.0
    right: float = 0.0
    bottom: float = 0.0
    is_resting: bool = False
    is_shown: bool = False
    is_seen: bool = False

    def set_rect(self, corner: Vector2, size: Vector2) -> None:
        self.corner, self.size, self.is_resting = corner, size, False

    def wake(self) -> None:
        self.is_resting = False

    def measure(self) -> None:
        """While it moves, measuring it in every frame costs less than hearing of each move."""
        ux, uy, vx, vy = self.size.x / 2, 0.0, 0.0, self.size.y / 2
        x, y = self.corner.x + ux, self.corner.y + vy
        each: Placement | None = self
        while each is not None:
            if each.has_own_transform or each.rotation or each.scale is not UNSCALED:
                ax, ay, bx, by, shift_x, shift_y = _local_transform(each)
                x, y = ax * x + bx * y + shift_x, ay * x + by * y + shift_y
                ux, uy, vx, vy = ax * ux + bx * uy, ay * ux + by * uy, ax * vx + bx * vy, ay * vx + by * vy
            else:
                x, y = x + each.x, y + each.y
            each = each.above()
        across, down = fabs(ux) + fabs(vx), fabs(uy) + fabs(vy)
        self.is_resting = self.left == x - across and self.top == y - down and self.right == x + across
        self.left, self.top, self.right, self.bottom = x - across, y - down, x + across, y + down
        if self.is_resting:
            self.cache()
            callback: Any = self
            self.watch(callback.wake)


class Lookout:
    """Checks every notifier once a frame, after the camera has moved and before queued nodes are freed."""

    def __init__(self, tree: Any) -> None:
        self.canvases: dict[Sighting, object] = {}
        tree.timers_stepped.connect(self._check)

    def _check(self) -> None:
        canvases: dict[Sighting, object] = self.canvases
        views: dict[object, tuple[float, float, float, float]] = {}
        changed, last = [], None
        left: float = 0.0
        top: float = 0.0
        right: float = 0.0
        bottom: float = 0.0
        each: Sighting
        for each, canvas in canvases.items():
            if canvas is not last:
                if canvas not in views:
                    views[canvas] = _view_of(each.node)
                (left, top, right, bottom), last = views[canvas], canvas
            if not each.is_resting:
                each.measure()
            overlaps: bool = each.left <= right and each.top <= bottom and each.right >= left and each.bottom >= top
            if (each.is_shown and overlaps) != each.is_seen:
                changed.append((each, not each.is_seen))
        for each, is_seen in changed:
            if each.is_inside_tree:
                each.is_seen = is_seen
                notifier: Any = each.node
                notifier._fw_sighting_changed(is_seen)
                each.emit("screen_entered" if is_seen else "screen_exited")


def _local_transform(place: Placement) -> tuple[float, float, float, float, float, float]:
    if place.has_own_transform:
        item: Any = place.node
        a, b, origin = item.get_transform()
        return a.x, a.y, b.x, b.y, origin.x, origin.y
    run, rise, scale = cos(place.rotation), sin(place.rotation), place.scale
    return run * scale.x, rise * scale.x, -rise * scale.y, run * scale.y, place.x, place.y


def _view_of(item: Any) -> tuple[float, float, float, float]:
    transform = item.get_canvas_transform()
    if not transform.determinant():
        return 0.0, 0.0, 0.0, 0.0
    seen = transform.affine_inverse() * item.get_viewport_rect()
    return seen.position.x, seen.position.y, seen.end.x, seen.end.y
