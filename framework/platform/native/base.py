"""What the three systems' windows have in common."""

from __future__ import annotations

import sys
from collections.abc import Generator
from typing import Any

import pyglet
from pyglet.window import key, mouse

from framework.input import CursorShape, InputEvent, InputEventFocusLost, MouseButton, controls
from framework.platform.composing import InputMethod
from framework.platform.context import CONFIG
from framework.platform.keyboard import Keyboard, Layout
from framework.platform.pictures import Pixels
from framework.platform.placement import Frame
from framework.platform.pointer import Pointer
from framework.platform.touchscreen import Touchscreen
from framework.scene import Window
from framework.scene.window_settings import WindowSettings

_MODIFIERS = {
    key.MOD_SHIFT: controls.SHIFT,
    key.MOD_CTRL: controls.CTRL,
    key.MOD_ALT: controls.ALT,
    key.MOD_WINDOWS: controls.META,
    key.MOD_COMMAND: controls.META,
}
_BUTTONS = {
    mouse.LEFT: MouseButton.LEFT,
    mouse.MIDDLE: MouseButton.MIDDLE,
    mouse.RIGHT: MouseButton.RIGHT,
    **{mouse.MOUSE4 << extra: MouseButton(MouseButton.XBUTTON1 + extra) for extra in range(5)},
}
_CURSORS = (  # pyglet's name for each `CursorShape`
    *(None, "text", "hand", "crosshair", "wait", "wait_arrow", "size", "hand", "no", "size_up_down", "size_left_right"),
    *("size_up_right", "size_down_right", "size", "size_up_down", "size_left_right", "help"),
)


def modifiers_of(pyglet_modifiers: int) -> int:
    return sum({ours for theirs, ours in _MODIFIERS.items() if pyglet_modifiers & theirs})


class NativeWindow(pyglet.window.Window):  # type: ignore[misc]
    """Its handlers only take notes, in `events` and a few flags, which the frame collects."""

    TOP_ROW_OFFSET = 0
    """How far below `height` pyglet puts the y of the top row."""

    frame: Frame
    input_method: InputMethod
    has_touchscreen = False

    _enable_event_queue = False

    def __init__(self, display: Any, root: Window, settings: WindowSettings) -> None:
        self.events: list[InputEvent] = []
        self.keyboard = Keyboard(self.events, self.read_layout)
        self.pointer = Pointer(self.events, self, self.keyboard.held_modifiers)
        self.touchscreen = Touchscreen(self.events, self.pointer)
        self.has_focus = True
        self.focus_changes: list[bool] = []
        self.is_close_requested = False
        self._keeps_joypads = settings.background_joypads
        super().__init__(
            *root.window_size,
            root.title,
            resizable=not root.unresizable,
            vsync=root.vsync,
            display=display,
            config=pyglet.gl.Config(**CONFIG),
        )
        self.keyboard.refresh_layout()

    def read_layout(self) -> Layout:
        raise NotImplementedError

    def drain(self) -> None:
        """Takes in whatever one turn of pyglet's loop leaves waiting."""

    def is_lost(self) -> bool:
        """Whether the display has gone, and the window with it."""
        return False

    def fill_screen(self, fill: bool) -> None:
        self.frame.set_fullscreen(fill)

    def system_cursor(self, shape: CursorShape) -> Any:
        return self.get_system_mouse_cursor(_CURSORS[shape])

    def make_cursor(self, pixels: Pixels) -> Any:
        raise NotImplementedError

    def free_cursor(self, cursor: Any) -> None:
        raise NotImplementedError

    def capture(self) -> bool:
        """Takes the pointer, and says whether that worked."""
        self.set_exclusive_mouse(True)
        return True

    def release_capture(self, x: float, y: float) -> None:
        self.set_exclusive_mouse(False)
        self.set_mouse_position(round(x), round(self.height - y))

    def refresh_rate(self) -> int:
        """That of the fastest screen, as the window may be moved there."""
        modes = (screen.get_mode() for screen in self.display.get_screens())
        rate: int = round(max((mode.rate or 0 for mode in modes if mode), default=0)) or 60
        return rate + (rate % 12 == 11)  # Windows calls 59.94 Hz 59

    def loop(self, frames: Generator[None, None, None]) -> None:
        """Runs the frames inside pyglet's loop, the only one that goes on while the window is dragged."""
        failures: list[BaseException] = []
        is_in_frame = False

        def fail(failure: BaseException) -> None:
            failures.append(failure)
            pyglet.app.exit()

        def advance(_: float) -> None:
            nonlocal is_in_frame
            if is_in_frame or failures:
                return
            try:
                self.drain()  # a drag can begin here, and then calls this function until it ends
                if not failures:
                    is_in_frame = True
                    next(frames)
                    is_in_frame = False
            except BaseException as failure:  # the system may be our caller, and it would drop the exception
                fail(failure)

        def on_dropped(dropped: sys.UnraisableHookArgs) -> None:
            """A signal's exception is raised wherever Python is, which may be in any of pyglet's callbacks."""
            if isinstance(dropped.exc_value, KeyboardInterrupt | SystemExit):
                fail(dropped.exc_value)
            else:
                usual_hook(dropped)

        usual_hook, sys.unraisablehook = sys.unraisablehook, on_dropped
        pyglet.clock.schedule(advance)
        try:
            pyglet.app.run(None)
        finally:
            pyglet.clock.unschedule(advance)
            sys.unraisablehook = usual_hook
        if failures and not isinstance(failures[0], StopIteration):
            raise failures[0]

    def on_close(self) -> None:
        self.is_close_requested = True

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        """pyglet's own would close the window on Escape."""

    def on_activate(self) -> None:
        self._set_focus(True)

    def on_deactivate(self) -> None:
        self._set_focus(False)

    def on_mouse_enter(self, x: float, y: float) -> None:
        self.pointer.enter(*self._from_top(x, y))

    def on_mouse_leave(self, x: float, y: float) -> None:
        self.pointer.move_to(*self._from_top(x, y))

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        if self.pointer.is_captured:
            self.pointer.move_by(dx, -dy)
        else:
            self.pointer.move_to(*self._from_top(x, y))

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in _BUTTONS:
            self.pointer.move_to(*self._from_top(x, y))
            self.pointer.press(_BUTTONS[button], self.event_time())

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in _BUTTONS:
            self.pointer.release(_BUTTONS[button])

    def on_mouse_scroll(self, x: float, y: float, right: float, up: float) -> None:
        self.pointer.scroll(right, up)

    def event_time(self) -> float | None:
        """When the event being handled happened, in seconds, if the system says."""
        return None

    def draw(self, dt: float) -> None:
        """pyglet calls this during a drag on Windows, where it would show a stale buffer."""

    def _create_projection(self) -> None:
        """We use none of pyglet's shaders, and compiling them slows the start."""

    def _on_internal_resize(self, width: int, height: int) -> None:
        """Each frame reads the size."""

    def _on_internal_scale(self, scale: float, dpi: int) -> None:
        """Each frame reads the scale."""

    def _from_top(self, x: float, y: float) -> tuple[float, float]:
        return x, self.height - self.TOP_ROW_OFFSET - y

    def _set_focus(self, has_focus: bool) -> None:
        if has_focus != self.has_focus:
            self.has_focus = has_focus
            self.focus_changes.append(has_focus)
        if not has_focus:
            self.keyboard.forget_held()
            self.touchscreen.forget_held()
            self.events.append(InputEventFocusLost(keep_joypads=self._keeps_joypads))
