"""`VisibleOnScreenNotifier2D`."""

from __future__ import annotations

from framework.canvas.lookout import Lookout, Sighting
from framework.canvas.node2d import Node2D
from framework.core import Property, Rect2, Signal
from framework.core.rect2 import as_rect
from framework.core.vector2 import as_vector


class VisibleOnScreenNotifier2D(Node2D):
    """Tells when its rectangle comes into view and leaves it, with or without a window. Hidden, it is out of view."""

    screen_entered = Signal[()]()
    """Emitted when it comes into view."""
    screen_exited = Signal[()]()
    """Emitted when it leaves the view, which it must have been in."""

    rect = Property(Rect2(-10, -10, 20, 20), as_rect, "_fw_rect_was_set")
    """In its own coordinates."""

    _fw: Sighting
    _fw_state_class = Sighting

    def is_on_screen(self) -> bool:
        """As of the end of the last frame."""
        return self._fw.is_seen

    def _fw_rect_was_set(self) -> None:
        self._fw.set_rect(*map(as_vector, self.rect))

    def _fw_visibility_changed(self) -> None:
        self._fw.is_shown = self.is_visible_in_tree()

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_rect_was_set()
        self._fw_visibility_changed()
        layer = self.get_canvas_layer_node()
        self.get_tree().service(Lookout).canvases[self._fw] = self.get_viewport() if layer is None else layer

    def _fw_exit_tree(self) -> None:
        self._fw.is_seen = False
        del self.get_tree().service(Lookout).canvases[self._fw]
