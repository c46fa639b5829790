"""Viewports: the areas that nodes are drawn in and pointed at."""

from __future__ import annotations

from typing import Any, Protocol

from framework.core import Color, Property, Rect2, Signal, Transform2D, Vector2
from framework.core.conversions import checked, finite_vector
from framework.core.vector2 import Vector2Like
from framework.scene.node import Node


class Camera(Protocol):
    def get_canvas_transform(self) -> Transform2D: ...


class Clipboard:
    """Text for copy and paste. This one is private to its tree; a window puts the system's in its place."""

    text = ""


class Viewport(Node):
    """A rectangle with its own coordinates, which do not change when a window is stretched."""

    size_changed = Signal[()]()

    surface = 0
    """The `InputEventMouse.surface` of the events that point at it."""
    clear_color = Color(0.3, 0.3, 0.3)
    transparent_bg = False
    pixel_art = False
    """Whether textures default to nearest filtering, and sprites snap to whole pixels."""
    camera_2d: Camera | None = None
    camera_3d: Any = None
    _fw_size = Vector2(800, 600)

    @property
    def size(self) -> Vector2:
        """Its width and height."""
        return self._fw_size

    @size.setter
    def size(self, size: Vector2Like) -> None:
        if (given := checked("size", size, finite_vector)) != self._fw_size:
            self._fw_size = given
            self.size_changed.emit()

    @property
    def canvas_transform(self) -> Transform2D:
        """From the 2D world to this viewport, as the current camera sees it."""
        return Transform2D.IDENTITY if self.camera_2d is None else self.camera_2d.get_canvas_transform()

    def get_visible_rect(self) -> Rect2:
        """Its area, from (0, 0)."""
        return Rect2(Vector2.ZERO, self._fw_size)

    def get_camera_2d(self) -> Any:
        """The current Camera2D, or None."""
        return self.camera_2d

    def get_camera_3d(self) -> Any:
        """The current Camera3D, or None."""
        return self.camera_3d

    def get_mouse_position(self) -> Vector2:
        """Where the pointer is."""
        return self.get_tree().input.get_mouse_position()

    def set_input_as_handled(self, handled: bool = True) -> None:
        """Stops the current event from going any further."""
        self.get_tree()._dispatcher.is_handled = handled

    def is_input_handled(self) -> bool:
        """Whether the current event has been handled."""
        return self.get_tree()._dispatcher.is_handled

    def gui_get_focus_owner(self, player: int = 0) -> Any:
        """The Control that has the shared focus, or one player's; or None."""
        gui = self.get_tree().gui
        return None if gui is None else gui.get_focus_owner(player)

    def gui_get_hovered_control(self) -> Any:
        """The Control under the pointer, or None."""
        gui = self.get_tree().gui
        return None if gui is None else gui.get_hovered_control(self.surface)

    def gui_release_focus(self, player: int = 0) -> None:
        """Leaves no Control focused."""
        if (owner := self.gui_get_focus_owner(player)) is not None:
            owner.release_focus(player)

    def _fw_as_viewport(self) -> Viewport:
        return self


class SubViewport(Viewport):
    """A viewport inside the tree, such as a panel in a 3D world. Its nodes are not drawn on the window."""

    def _fw_enter_tree(self) -> None:
        viewports = self.get_tree().viewports
        self.surface = max(viewports) + 1
        viewports[self.surface] = self

    def _fw_exit_tree(self) -> None:
        del self.get_tree().viewports[self.surface]


class Window(Viewport):
    """The root of a tree. It states what a real window should be like, and works the same with none."""

    close_requested = Signal[()]()
    focus_entered = Signal[()]()
    focus_exited = Signal[()]()

    title = "framework"
    vsync = True
    fullscreen = False
    clipboard: Clipboard
    theme = Property[Any](None, on_change="_fw_retheme")
    """A `Theme` for every Control of the tree, behind their own."""

    def _fw_retheme(self) -> None:
        for theming in [getattr(node, "_fw_theming", None) for node in self.walk()]:
            if theming is not None and theming.is_topmost():
                theming.forget_themes()
