"""`VisibleOnScreenNotifier2D`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.canvas.item import CanvasItem, CanvasLayer
from framework.canvas.node2d import Node2D
from framework.canvas.placement import UNSCALED
from framework.core import Property, Rect2, Signal
from framework.core.rect2 import as_rect

if TYPE_CHECKING:
    from framework.scene import SceneTree, Viewport

Bounds = tuple[float, float, float, float]


class VisibleOnScreenNotifier2D(Node2D):
    """Tells when its rectangle comes into view and leaves it, with or without a window. Hidden, it is out of view."""

    screen_entered = Signal[()]()
    """Emitted when it comes into view."""
    screen_exited = Signal[()]()
    """Emitted when it leaves the view, which it must have been in."""

    rect = Property(Rect2(-10, -10, 20, 20), as_rect, "_fw_forget_bounds")
    """In its own coordinates."""

    _fw_was_seen = False
    _fw_is_showing_in_tree = False
    _fw_screen_bounds: Bounds | None = None  # known only while it rests
    _fw_last_bounds: Bounds | None = None

    def is_on_screen(self) -> bool:
        """As of the end of the last frame."""
        return self._fw_was_seen

    def _fw_forget_bounds(self) -> None:
        self._fw_screen_bounds = None

    def _fw_measure_bounds(self) -> Bounds:
        """While it moves, measuring it in every frame costs less than hearing of each move."""
        bounds = _global_bounds(self, self.rect)
        if bounds == self._fw_last_bounds:
            self._fw_screen_bounds = bounds
            self.get_global_transform()
            self.watch_transform(self._fw_forget_bounds)
        self._fw_last_bounds = bounds
        return bounds

    def _fw_visibility_changed(self) -> None:
        self._fw_is_showing_in_tree = self.is_visible_in_tree()

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_was_seen, self._fw_is_showing_in_tree = False, self.is_visible_in_tree()
        self.get_tree().service(_Lookout).canvases[self] = self.get_canvas_layer_node() or self.get_viewport()

    def _fw_exit_tree(self) -> None:
        self._fw_was_seen = False
        del self.get_tree().service(_Lookout).canvases[self]


def _global_bounds(node: Node2D, rect: Rect2) -> Bounds:
    """In plain floats, up through the ancestors: most are not turned, and only add their position."""
    corner, size = rect
    ux, uy, vx, vy = size.x / 2, 0.0, 0.0, size.y / 2
    x, y = corner.x + ux, corner.y + vy
    each: CanvasItem | None = node
    while each is not None:
        if isinstance(each, Node2D) and not each._fw.rotation and each._fw.scale is UNSCALED:
            x, y = x + each._fw.x, y + each._fw.y
        else:
            a, b, origin = each.get_transform()
            x, y = a.x * x + b.x * y + origin.x, a.y * x + b.y * y + origin.y
            ux, uy, vx, vy = a.x * ux + b.x * uy, a.y * ux + b.y * uy, a.x * vx + b.x * vy, a.y * vx + b.y * vy
        each = each._fw_transform_parent()
    across, down = abs(ux) + abs(vx), abs(uy) + abs(vy)
    return x - across, y - down, x + across, y + down


class _Lookout:
    """Checks every notifier once a frame, after the camera has moved and before queued nodes are freed."""

    def __init__(self, tree: SceneTree) -> None:
        self.canvases: dict[VisibleOnScreenNotifier2D, CanvasLayer | Viewport] = {}
        tree.timers_stepped.connect(self._check)

    def _check(self) -> None:
        views: dict[CanvasLayer | Viewport, Bounds] = {}
        changed = []
        for notifier, canvas in self.canvases.items():
            view = views.get(canvas)
            if view is None:
                transform = notifier.get_canvas_transform()
                seen = transform.affine_inverse() * notifier.get_viewport_rect() if transform.determinant() else Rect2()
                view = views[canvas] = seen.position.x, seen.position.y, seen.end.x, seen.end.y
            left, top, right, bottom = notifier._fw_screen_bounds or notifier._fw_measure_bounds()
            is_seen = (
                notifier._fw_is_showing_in_tree
                and left <= view[2]
                and top <= view[3]
                and right >= view[0]
                and bottom >= view[1]
            )
            if is_seen != notifier._fw_was_seen:
                changed.append((notifier, is_seen))
        for notifier, is_seen in changed:
            if notifier._fw.is_inside_tree:
                notifier._fw_was_seen = is_seen
                (notifier.screen_entered if is_seen else notifier.screen_exited).emit()
