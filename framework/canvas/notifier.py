"""`VisibleOnScreenNotifier2D` and `VisibleOnScreenEnabler2D`."""

from __future__ import annotations

from enum import IntEnum

from framework.canvas.lookout import Lookout, Sighting
from framework.canvas.node2d import Node2D
from framework.core import NodePath, Property, Rect2, Signal
from framework.core.rect2 import as_rect
from framework.core.vector2 import as_vector
from framework.scene import ProcessMode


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

    def _fw_sighting_changed(self, is_seen: bool) -> None:
        """Called before the signal."""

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


class EnableMode(IntEnum):
    """The `process_mode` that an enabler gives its node while it is in view."""

    INHERIT = 0
    ALWAYS = 1
    WHEN_PAUSED = 2


class VisibleOnScreenEnabler2D(VisibleOnScreenNotifier2D):
    """Disables a node while its rectangle is out of view, so that an enemy waits for the player to arrive."""

    enable_mode = Property(EnableMode.INHERIT, EnableMode, "_fw_apply_mode")
    """How the node runs while in view."""
    enable_node_path = Property[str](NodePath(".."), NodePath, "_fw_apply_mode")
    """The node whose `process_mode` it sets. By default, its parent."""

    def _fw_apply_mode(self) -> None:
        if self._fw.is_inside_tree:
            self._fw_sighting_changed(self._fw.is_seen)

    def _fw_sighting_changed(self, is_seen: bool) -> None:
        if self.enable_node_path and (node := self.get_node_or_null(self.enable_node_path)) is not None:
            node.process_mode = ProcessMode[self.enable_mode.name] if is_seen else ProcessMode.DISABLED

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_apply_mode()
