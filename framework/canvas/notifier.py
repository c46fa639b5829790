"""`VisibleOnScreenNotifier2D`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.canvas.item import CanvasLayer
from framework.canvas.node2d import Node2D
from framework.canvas.tracked import Tracked, as_rect
from framework.core import Rect2, Signal

if TYPE_CHECKING:
    from framework.scene import SceneTree, Viewport

Bounds = tuple[float, float, float, float]


class VisibleOnScreenNotifier2D(Node2D):
    """Tells when its rectangle comes into view and leaves it, with or without a window. Hidden, it is out of view."""

    screen_entered = Signal[()]()
    """Emitted when it comes into view."""
    screen_exited = Signal[()]()
    """Emitted when it leaves the view, which it must have been in."""

    rect = Tracked(Rect2(-10, -10, 20, 20), as_rect, "_forget_bounds")
    """In its own coordinates."""

    _is_on_screen = False
    _is_shown = False
    _screen_bounds: Bounds | None = None

    def is_on_screen(self) -> bool:
        """As of the end of the last frame."""
        return self._is_on_screen

    def _forget_bounds(self) -> None:
        self._screen_bounds = None

    def _measure(self) -> Bounds:
        (x, y, origin), (corner, size) = self.get_global_transform(), self.rect
        self.watch_transform(self._forget_bounds)
        across, down = size.x / 2, size.y / 2
        middle_x = origin.x + x.x * (corner.x + across) + y.x * (corner.y + down)
        middle_y = origin.y + x.y * (corner.x + across) + y.y * (corner.y + down)
        reach_x, reach_y = abs(x.x * across) + abs(y.x * down), abs(x.y * across) + abs(y.y * down)
        self._screen_bounds = middle_x - reach_x, middle_y - reach_y, middle_x + reach_x, middle_y + reach_y
        return self._screen_bounds

    def _visibility_changed(self) -> None:
        self._is_shown = self.is_visible_in_tree()

    def _internal_enter_tree(self) -> None:
        super()._internal_enter_tree()
        self._is_on_screen, self._is_shown = False, self.is_visible_in_tree()
        self.get_tree().service(_Lookout).canvases[self] = self.get_canvas_layer_node() or self.get_viewport()

    def _internal_exit_tree(self) -> None:
        self._is_on_screen = False
        del self.get_tree().service(_Lookout).canvases[self]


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
            left, top, right, bottom = notifier._screen_bounds or notifier._measure()
            is_seen = (
                notifier._is_shown and left <= view[2] and top <= view[3] and right >= view[0] and bottom >= view[1]
            )
            if is_seen != notifier._is_on_screen:
                changed.append((notifier, is_seen))
        for notifier, is_seen in changed:
            if notifier._is_inside_tree:
                notifier._is_on_screen = is_seen
                (notifier.screen_entered if is_seen else notifier.screen_exited).emit()
