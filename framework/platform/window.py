"""A real window as a tree sees it: a producer of events, and a viewer that obeys `tree.root`."""

from __future__ import annotations

from collections.abc import Callable
from math import ceil
from threading import Thread
from typing import TYPE_CHECKING

from pyglet import gl

from framework.input import InputEvent, MouseMode
from framework.platform.composing import Composing
from framework.platform.errors import GraphicsError
from framework.platform.gamepads import Gamepads
from framework.platform.offscreen import OffscreenTarget
from framework.platform.pacing import RealTime
from framework.platform.pictures import Pictures
from framework.platform.placement import Placement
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
        self._placement, self._pictures = Placement(tree.root, native.frame), Pictures(tree, native)
        self._composing = Composing(tree, native.input_method)
        self._changes = -1
        self._private_clipboard = tree.root.clipboard
        self._low_resolution: OffscreenTarget | None = None
        self.gamepads = Gamepads(native.events, lambda: native.has_focus or settings.background_joypads)
        if uses_devices:
            tree.root.clipboard = SystemClipboard(native)
            tree.input.set_available()
            tree.input.set_keyboard_layout(native.keyboard.labels)
            tree.input.vibration_requested.connect(self.gamepads.vibrate)
            tree.root.uri_opened.connect(_open_uri)
            self.gamepads.open()
            tree.root._fw_has_touchscreen = native.has_touchscreen
        self._follow_place()
        self._follow_size()

    def poll(self) -> list[InputEvent]:
        """Passes on what happened to the window since the last frame, and returns its devices' events."""
        native, root = self.native, self._tree.root
        if native.is_lost():
            raise GraphicsError("The connection to the display was lost.")
        self._follow_place()
        self._follow_size()
        native.keyboard.poll()
        self.gamepads.poll()
        events = native.events.copy()
        native.events.clear()
        if native.is_close_requested:
            native.is_close_requested = False
            root._fw_announce("close_requested")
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

    def _follow_place(self) -> None:
        if self._uses_devices and (place := self._placement.poll()) is not None:
            self._tree.root._fw_report(place)

    def _follow_size(self) -> None:
        root, native = self._tree.root, self.native
        if root._fw_changes != self._changes:
            self._changes = root._fw_changes
            self._settings = self._settings._replace(
                stretch=root.content_scale_mode.name.lower(),
                aspect=root.content_scale_aspect.name.lower(),
                scale_mode=root.content_scale_stretch.name.lower(),
                scale=root.content_scale_factor,
            )
        settings, design = self._settings, root.content_scale_size
        if not self._uses_devices:
            settings, design = settings._replace(stretch="canvas_items", aspect="keep", scale=1.0), root.size
        native.pointer.fit = fit(settings, design, *native.get_framebuffer_size(), native.scale)
        root._fw_resize(native.pointer.fit.size)

    def _follow_focus(self) -> None:
        while self.native.focus_changes:
            self._tree.root._fw_announce("focus_entered" if self.native.focus_changes.pop(0) else "focus_exited")

    def _obey_tree(self) -> None:
        native, root, devices = self.native, self._tree.root, self._tree.input
        if root.title != native.caption:
            native.set_caption(root.title)
        if root.vsync != native.vsync:
            native.set_vsync(root.vsync)
        self.pacing.is_limited = root.vsync
        self._placement.obey()
        self._pictures.update()
        if self._uses_devices:
            self._composing.update(native.pointer.fit)
        native.pointer.set_mode(devices.mouse_mode if native.has_focus and self._uses_devices else MouseMode.VISIBLE)

    def _picture_of_size(self, width: int, height: int) -> OffscreenTarget:
        if self._low_resolution is None or self._low_resolution.size != (width, height):
            if self._low_resolution is not None:
                self._low_resolution.close()
            self._low_resolution = OffscreenTarget(width, height)
        return self._low_resolution
