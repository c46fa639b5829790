"""A window's mode, place and style on X11, all of which are requests to the window manager."""

from __future__ import annotations

from ctypes import POINTER, Structure, byref, c_int, c_long, c_ubyte, c_ulong, c_void_p, cast
from functools import cache
from typing import Any

from pyglet.libs.x11 import xlib, xrandr

from framework.core import Rect2i, Vector2i
from framework.platform.placement import Style
from framework.scene import WindowMode

_XA_ATOM = 4
_DECORATIONS = 2  # the flag of Motif's hints
_ON_A_PAGERS_WORD = 2  # who asks for a window to be activated; an application's own wish may be ignored


class _Monitor(Structure):
    _fields_ = (("name", c_ulong), ("kind", c_int * 3), ("rect", c_int * 4), ("mm", c_int * 2), ("outputs", c_void_p))


class X11Frame:
    def __init__(self, window: Any) -> None:
        self._window, self._display, self._id = window, window._x_display, window._window
        self._root = window._get_root()
        self._atom = cache(lambda name: xlib.XInternAtom(window._x_display, name.encode(), False))
        self._style: Style | None = None

    def density(self) -> float:
        return float(self._window.scale)

    def screens(self) -> list[Rect2i]:
        """pyglet's own list has the server probe every connector, which can stall for a frame or many."""
        found = []
        if xrandr.lib is not None:
            get_monitors, count = xrandr.lib["XRRGetMonitors"], c_int()
            get_monitors.restype = POINTER(_Monitor)
            if monitors := get_monitors(self._display, c_ulong(self._root), True, byref(count)):
                found = [Rect2i(*each.rect) for each in monitors[: count.value]]
                xlib.XFree(monitors)
        return found or [Rect2i(0, 0, self._window.screen.width, self._window.screen.height)]

    def rect(self) -> Rect2i:
        return Rect2i(self._window.get_location(), self._window.get_size())

    def mode(self) -> WindowMode:
        data, count, _ = self._window.get_single_property(self._id, self._atom("_NET_WM_STATE"), _XA_ATOM)
        states = cast(data, POINTER(c_ulong))[:count] if data else []
        xlib.XFree(data)
        for mode, *names in (
            (WindowMode.MINIMIZED, "HIDDEN"),
            (WindowMode.FULLSCREEN, "FULLSCREEN"),
            (WindowMode.MAXIMIZED, "MAXIMIZED_HORZ", "MAXIMIZED_VERT"),
        ):
            if all(self._atom(f"_NET_WM_STATE_{name}") in states for name in names):
                return mode
        return WindowMode.WINDOWED

    def move(self, position: Vector2i) -> None:
        xlib.XMoveWindow(self._display, self._id, *position)

    def resize(self, size: Vector2i) -> None:
        self._limit(size)
        xlib.XResizeWindow(self._display, self._id, *size)

    def restyle(self, style: Style) -> None:
        before, self._style = self._style, style
        self._limit(self._window.get_size())
        if style.is_borderless or (before is not None and before.is_borderless):
            name, hints = self._atom("_MOTIF_WM_HINTS"), (c_long * 5)(_DECORATIONS, 0, not style.is_borderless)
            data = cast(hints, POINTER(c_ubyte))
            xlib.XChangeProperty(self._display, self._id, name, name, 32, xlib.PropModeReplace, data, len(hints))
        if style.is_on_top != (before is not None and before.is_on_top):
            self._set_states(style.is_on_top, "ABOVE")

    def set_minimized(self, minimized: bool) -> None:
        if minimized:
            self._window.minimize()
        else:
            self._ask("_NET_ACTIVE_WINDOW", _ON_A_PAGERS_WORD)

    def set_maximized(self, maximized: bool) -> None:
        self._set_states(maximized, "MAXIMIZED_HORZ", "MAXIMIZED_VERT")

    def set_fullscreen(self, fill: bool) -> None:
        """pyglet would make a new window, and lose its input method and clipboard."""
        if fill:
            self._hint()  # some window managers hold even a fullscreen window to its limits
        self._set_states(fill, "FULLSCREEN")

    def _limit(self, size: Vector2i) -> None:
        if (style := self._style) is not None:
            (left, top), (right, bottom) = (style.least, style.most) if style.is_resizable else (size, size)
            self._hint(
                xlib.PMinSize | xlib.PMaxSize, min_width=left, min_height=top, max_width=right, max_height=bottom
            )

    def _hint(self, flags: int = 0, **limits: int) -> None:
        """With static gravity, a move says where the inside goes, whatever frame is round it."""
        hints = xlib.XSizeHints(flags=flags | xlib.PWinGravity, win_gravity=xlib.StaticGravity, **limits)
        xlib.XSetWMNormalHints(self._display, self._id, byref(hints))

    def _set_states(self, is_on: bool, *names: str) -> None:
        self._ask("_NET_WM_STATE", is_on, *(self._atom(f"_NET_WM_STATE_{name}") for name in names))

    def _ask(self, request: str, *numbers: int) -> None:
        event = xlib.XEvent()
        message = event.xclient
        message.type, message.window, message.format = xlib.ClientMessage, self._id, 32
        message.message_type, message.data.l[: len(numbers)] = self._atom(request), numbers
        mask = xlib.SubstructureRedirectMask | xlib.SubstructureNotifyMask
        xlib.XSendEvent(self._display, self._root, False, mask, byref(event))
