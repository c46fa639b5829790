"""A real window as a tree sees it: a producer of events, and a viewer that obeys `tree.root`."""

from __future__ import annotations

from collections.abc import Callable
from math import ceil
from threading import Thread
from typing import TYPE_CHECKING

from pyglet import gl

from framework.input import InputEvent, MouseMode
from framework.platform.errors import GraphicsError
from framework.platform.gamepads import Gamepads
from framework.platform.offscreen import OffscreenTarget
from framework.platform.pacing import RealTime
from framework.platform.stretch import fit
from framework.render.renderer import Renderer
from framework.scene import SceneTree
from framework.scene.viewport import Clipboard
from framework.scene.window_settings import WindowSettings

if TYPE_CHECKING:
    from framework.platform.native.base import NativeWindow


class SystemClipboard(Clipboard):
    def __init__(self, native: NativeWindow) -> None:
        self._native = native

    @property
    def text(self) -> str:
        return str(self._native.get_clipboard_text())

    @text.setter
    def text(self, text: str) -> None:
        self._native.set_clipboard_text(text)


def _open_uri(uri: str) -> None:
    import webbrowser

    Thread(target=webbrowser.open, args=(uri,), daemon=True).start()  # some browsers return only when they close


class GameWindow:
    """Game code runs only from `poll` and `draw`, never from inside one of the system's callbacks."""

    def __init__(self, tree: SceneTree, settings: WindowSettings, native: NativeWindow, uses_devices: bool) -> None:
        self.native = native
        self.renderer = Renderer(tree)
        self.pacing = RealTime(native.refresh_rate())
        self._tree, self._settings, self._uses_devices = tree, settings, uses_devices
        self._design_size = self._given_size = tree.root.size
        self._private_clipboard = tree.root.clipboard
        self._is_fullscreen = self._is_typing = False
        self._low_resolution: OffscreenTarget | None = None
        self.gamepads = Gamepads(native.events, lambda: native.has_focus or settings.background_joypads)
        if uses_devices:
            tree.root.clipboard = SystemClipboard(native)
            tree.input.set_available()
            tree.input.set_keyboard_layout(native.keyboard.labels)
            tree.input.vibration_requested.connect(self.gamepads.vibrate)
            tree.root.uri_opened.connect(_open_uri)
            self.gamepads.open()
        self._follow_size()

    def poll(self) -> list[InputEvent]:
        """Passes on what happened to the window since the last frame, and returns its devices' events."""
        native, root = self.native, self._tree.root
        if native.is_lost():
            raise GraphicsError("The connection to the display was lost.")
        self._follow_size()
        native.keyboard.poll()
        self.gamepads.poll()
        events = native.events.copy()
        native.events.clear()
        if native.is_close_requested:
            native.is_close_requested = False
            root.close_requested.emit()
            if self._tree.auto_accept_quit or not self._uses_devices:
                self._tree.quit()
        if not self._uses_devices:
            return []
        self._tree.input.set_keyboard_layout(native.keyboard.labels)
        self._follow_focus()
        return events

    def draw(self, paint: Callable[[int, int, int, int], object] | None = None) -> None:
        """Brings the window in line with the tree, and shows the frame."""
        self._obey_tree()
        self._follow_size()
        paint = paint or self.renderer.draw
        area, (width, height) = self.native.pointer.fit, self.native.get_framebuffer_size()
        rectangle = area.x, height - area.y - area.height, area.width, area.height
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
        if (area.width, area.height) != (width, height):
            gl.glClearColor(0, 0, 0, 1)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        if self._settings.stretch == "viewport":
            target = self._picture_of_size(ceil(area.size.x), ceil(area.size.y))
            with target.bound():
                paint(0, 0, *target.size)
            target.copy_to(*rectangle)
        else:
            paint(*rectangle)
        self.native.flip()

    def close(self) -> None:
        """Frees the mouse first, in case something after it fails."""
        self.native.pointer.set_mode(MouseMode.VISIBLE)
        self._tree.root.clipboard = self._private_clipboard
        self._tree.input.vibration_requested.disconnect(self.gamepads.vibrate)
        self._tree.root.uri_opened.disconnect(_open_uri)
        self.gamepads.close()
        self.renderer.close()

    def _follow_size(self) -> None:
        root, settings = self._tree.root, self._settings
        if root.size != self._given_size:  # the game has chosen a size of its own
            self._design_size = root.size
        if not self._uses_devices:
            settings = settings._replace(stretch="canvas_items", aspect="keep")
        width, height = self.native.get_framebuffer_size()
        self.native.pointer.fit = fit(settings, self._design_size, width, height, self.native.scale)
        root.size = self._given_size = self.native.pointer.fit.size

    def _follow_focus(self) -> None:
        while self.native.focus_changes:
            root = self._tree.root
            (root.focus_entered if self.native.focus_changes.pop(0) else root.focus_exited).emit()

    def _obey_tree(self) -> None:
        native, root, devices = self.native, self._tree.root, self._tree.input
        if root.title != native.caption:
            native.set_caption(root.title)
        if root.vsync != native.vsync:
            native.set_vsync(root.vsync)
        self.pacing.is_limited = root.vsync
        if root.fullscreen != self._is_fullscreen:
            self._is_fullscreen = root.fullscreen
            native.fill_screen(root.fullscreen)
        if devices.is_text_input_active() != self._is_typing:
            self._is_typing = not self._is_typing
            native.allow_input_method(self._is_typing)
        native.pointer.set_mode(devices.mouse_mode if native.has_focus and self._uses_devices else MouseMode.VISIBLE)

    def _picture_of_size(self, width: int, height: int) -> OffscreenTarget:
        if self._low_resolution is None or self._low_resolution.size != (width, height):
            if self._low_resolution is not None:
                self._low_resolution.close()
            self._low_resolution = OffscreenTarget(width, height)
        return self._low_resolution
