"""Viewports: the areas that nodes are drawn in and pointed at."""

from __future__ import annotations

from os import PathLike
from typing import Any, Protocol

from framework.core import Color, Property, Rect2, Rect2i, Signal, Transform2D, Vector2, Vector2i
from framework.core.conversions import checked, finite_vector, positive
from framework.core.terminal import get_logger
from framework.core.vector2 import Vector2Like
from framework.input.cursors import as_picture
from framework.scene.node import Node
from framework.scene.window_settings import (
    MAX_WINDOW_SIDE,
    ContentScaleAspect,
    ContentScaleMode,
    ContentScaleStretch,
    WindowMode,
    WindowPlace,
    WindowSettings,
    centered,
)


class Camera(Protocol):
    def get_canvas_transform(self) -> Transform2D: ...


class Picture(Protocol):
    def get_image(self) -> Any: ...


class Clipboard:
    """Text for copy and paste. This one is private to its tree; a window puts the system's in its place."""

    text = ""


class Viewport(Node):
    """A rectangle with its own coordinates, which do not change when a window is stretched."""

    size_changed = Signal[()]()
    gui_focus_changed = Signal[Any]()
    """Emitted with each of its Controls that gets the focus."""
    gui_drag_began = Signal[()]()
    """Emitted when something is picked up from one of its Controls."""
    gui_drag_ended = Signal[()]()
    """Emitted when that is dropped or let go. `gui_is_drag_successful` says which."""

    surface = 0
    """The `InputEventMouse.surface` of the events that point at it."""
    clear_color = Color(0.3, 0.3, 0.3)
    transparent_bg = False
    pixel_art = False
    """Whether textures default to nearest filtering, and sprites snap to whole pixels."""
    gui_drag_threshold = 10
    """How far a pointer must move with its button down to start a drag."""
    camera_2d: Camera | None = None
    camera_3d: Any = None
    _fw_size = Vector2(800, 600)

    @property
    def size(self) -> Vector2:
        """Its width and height."""
        return self._fw_size

    @size.setter
    def size(self, size: Vector2Like) -> None:
        self._fw_choose_size(checked("size", size, finite_vector))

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

    def gui_get_drag_data(self, player: int | None = None) -> Any:
        """What that player, or anyone, is dragging; or None."""
        gui = self.get_tree().gui
        return None if gui is None else gui.drags.get_data(player)

    def gui_is_dragging(self) -> bool:
        """Whether anything is being dragged."""
        return self.gui_get_drag_data() is not None

    def gui_is_drag_successful(self) -> bool:
        """Whether the last drag ended on a Control that took it."""
        gui = self.get_tree().gui
        return gui is not None and gui.drags.was_successful

    def gui_cancel_drag(self) -> None:
        """Ends every drag, and drops nothing."""
        if (gui := self.get_tree().gui) is not None:
            gui.drags.cancel_all()

    def _fw_as_viewport(self) -> Viewport:
        return self

    def _fw_choose_size(self, size: Vector2) -> None:
        self._fw_resize(size)

    def _fw_resize(self, size: Vector2) -> None:
        if size != self._fw_size:
            self._fw_size = size
            self.size_changed.emit()


class SubViewport(Viewport):
    """A viewport inside the tree, such as a panel in a 3D world. Its nodes are not drawn on the window."""

    def _fw_enter_tree(self) -> None:
        viewports = self.get_tree().viewports
        self.surface = max(viewports) + 1
        viewports[self.surface] = self

    def _fw_exit_tree(self) -> None:
        del self.get_tree().viewports[self.surface]


def _whole_vector(value: Vector2Like) -> Vector2i:
    return Vector2i(finite_vector(value).round())


def _size_limit(value: Vector2Like) -> Vector2i:
    if not 0 <= min(size := _whole_vector(value)) <= max(size) <= MAX_WINDOW_SIDE:
        raise ValueError(f"a window's sides are from 0 to {MAX_WINDOW_SIDE:,}")
    return size


def _window_size(value: Vector2Like) -> Vector2i:
    return _size_limit(value).max((1, 1))


class Window(Viewport):
    """The root of a tree. It states what a real window should be like, and works the same with none.

    A real window obeys at the end of the frame, and writes here what the player or the system does to it.
    Sizes and places on the desktop are in the units of project.yaml: pixels, divided by a HiDPI screen's density.
    """

    close_requested = Signal[()]()
    uri_opened = Signal[str]()
    """Emitted by `open_uri`."""
    focus_entered = Signal[()]()
    focus_exited = Signal[()]()
    window_changed = Signal[()]()
    """Emitted when the real window reports a new `mode`, `window_size`, `position`, `current_screen` or `screens`."""

    title = "framework"
    vsync = True
    mode = Property(WindowMode.WINDOWED, WindowMode)
    """Whether it is an ordinary window, minimized, maximized or fullscreen."""
    position = Property(Vector2i(), _whole_vector)
    """Where its inside starts on the desktop while it is an ordinary window."""
    min_size = Property(Vector2i(), _size_limit)
    """The least that the player can shrink it to."""
    max_size = Property(Vector2i(), _size_limit)
    """The most that the player can stretch it to. A side of 0 has no limit."""
    unresizable = Property(False, bool)
    """Whether the player is kept from resizing it."""
    borderless = Property(False, bool)
    """Whether it has no title bar or frame."""
    always_on_top = Property(False, bool)
    """Whether it stays above other windows."""
    current_screen = Property(0, int)
    """The monitor that it is on, as an index into `screens`. Setting it moves the window to the middle of that one."""
    screens: tuple[Rect2i, ...] = (Rect2i(0, 0, 1920, 1080),)
    """Each monitor's place on the desktop. With no real window there is one, of 1920 by 1080."""
    icon = Property[PathLike[str] | str | Picture | None](None, as_picture)
    """A `Texture2D`, or its path, for the title bar and the task bar."""
    content_scale_mode = Property(ContentScaleMode.CANVAS_ITEMS, ContentScaleMode)
    """`stretch` in project.yaml."""
    content_scale_aspect = Property(ContentScaleAspect.KEEP, ContentScaleAspect)
    """`aspect` in project.yaml."""
    content_scale_stretch = Property(ContentScaleStretch.FRACTIONAL, ContentScaleStretch)
    """`scale_mode` in project.yaml."""
    content_scale_factor = Property(1.0, positive)
    """Makes everything this much larger in a real window, by making `size` smaller."""
    clipboard: Clipboard
    theme = Property[Any](None, on_change="_fw_retheme")
    """A `Theme` for every Control of the tree, behind their own."""

    _fw_design_size = Viewport._fw_size
    _fw_window_size: Vector2i | None = None
    _fw_usual_mode = WindowMode.WINDOWED
    _fw_changes = 0
    _fw_has_focus = True
    _fw_has_touchscreen = False
    _fw_ime_caret = Rect2()
    _fw_ime_cancels = 0

    @property
    def content_scale_size(self) -> Vector2:
        """The size that the game is designed for. Setting `size` sets this too."""
        return self._fw_design_size

    @content_scale_size.setter
    def content_scale_size(self, size: Vector2Like) -> None:
        self._fw_design_size = Vector2(*checked("content_scale_size", size, _window_size))
        self._fw_resize(self._fw_design_size)

    @property
    def window_size(self) -> Vector2i:
        """The size of its inside while it is an ordinary window. It is kept while maximized or fullscreen."""
        return self._fw_window_size or _whole_vector(self._fw_design_size)

    @window_size.setter
    def window_size(self, size: Vector2Like) -> None:
        self._fw_window_size = checked("window_size", size, _window_size)
        self._fw_changed()

    @property
    def fullscreen(self) -> bool:
        """Whether `mode` is one of the two that fill the screen. Turning it off brings back the mode before."""
        return self.mode >= WindowMode.FULLSCREEN

    @fullscreen.setter
    def fullscreen(self, fill: bool) -> None:
        if self.mode in (WindowMode.WINDOWED, WindowMode.MAXIMIZED):
            self._fw_usual_mode = self.mode
        if bool(fill) != self.fullscreen:
            self.mode = WindowMode.FULLSCREEN if fill else self._fw_usual_mode

    def has_focus(self) -> bool:
        """Whether the keyboard goes to this window, and not to another program's."""
        return self._fw_has_focus

    def is_touchscreen_available(self) -> bool:
        """Whether the machine has a touch screen, a finger has touched it, or the mouse stands for one."""
        fingers = self.get_tree()._pipeline.fingers
        return self._fw_has_touchscreen or fingers.has_touched or fingers.emulates_touch

    def open_uri(self, uri: str) -> None:
        """Opens a web or mail address in the player's own program for it. With no real window, nothing opens."""
        if uri.strip().lower().startswith(("https://", "http://", "mailto:")):
            self.uri_opened.emit(uri.strip())
        else:  # the system would run a program that a file's path leads to
            get_logger().warning(
                '%r is not opened: an address starts with "https://", "http://" or "mailto:"', uri[:200]
            )

    def move_to_center(self) -> None:
        """Puts it in the middle of `current_screen`."""
        screen = self.screens[self.current_screen if 0 <= self.current_screen < len(self.screens) else 0]
        self.position = centered(self.window_size, screen)

    def set_ime_position(self, position: Vector2Like, height: float = 0.0) -> None:
        """Says where the top of a text field's caret is in this viewport, so that an input method's list is by it."""
        self._fw_ime_caret = Rect2(checked("position", position, finite_vector), (0, height))

    def cancel_ime(self) -> None:
        """Makes the input method forget the text that it is composing."""
        self._fw_ime_cancels += 1

    def _fw_adopt(self, settings: WindowSettings) -> None:
        self.content_scale_mode = ContentScaleMode[settings.stretch.upper()]
        self.content_scale_aspect = ContentScaleAspect[settings.aspect.upper()]
        self.content_scale_stretch = ContentScaleStretch[settings.scale_mode.upper()]
        self.content_scale_factor, self.unresizable = settings.scale, not settings.resizable
        self.borderless, self.always_on_top = settings.borderless, settings.always_on_top
        self.input.emulate_mouse_from_touch = settings.emulate_mouse_from_touch
        self.input.emulate_touch_from_mouse = settings.emulate_touch_from_mouse
        self.input.set_custom_mouse_cursor(settings.cursor, hotspot=settings.cursor_hotspot)
        self.icon = settings.icon
        if settings.maximized and not self.fullscreen:
            self.mode = WindowMode.MAXIMIZED
        if settings.window_size is not None:
            self.window_size = settings.window_size

    def _fw_choose_size(self, size: Vector2) -> None:
        if self.content_scale_mode is ContentScaleMode.DISABLED:  # then the window's size is the only one
            self.window_size = size * self.content_scale_factor
        self._fw_design_size = size
        self._fw_resize(size)

    def _fw_changed(self) -> None:
        self._fw_changes += 1

    def _fw_place(self) -> WindowPlace:
        return WindowPlace(self.mode, self.window_size, self.position, self.current_screen, self.screens)

    def _fw_report(self, place: WindowPlace) -> None:
        self.mode, self.window_size, self.position, self.current_screen, self.screens = place
        self.window_changed.emit()

    def _fw_announce(self, signal: str) -> None:
        if signal != "close_requested":
            self._fw_has_focus = signal == "focus_entered"
        getattr(self, signal).emit()

    def _fw_retheme(self) -> None:
        for theming in [getattr(node, "_fw_theming", None) for node in self.walk()]:
            if theming is not None and theming.is_topmost():
                theming.forget_themes()
