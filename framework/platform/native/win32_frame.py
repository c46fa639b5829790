"""A window's mode, place and style on Windows."""

from __future__ import annotations

import ctypes
from ctypes import byref, sizeof
from ctypes.wintypes import DWORD, HANDLE, POINT, RECT, UINT
from typing import Any

from pyglet.libs.win32 import constants

from framework.core import Rect2i, Vector2i
from framework.platform.placement import Style
from framework.scene import WindowMode

_user32 = getattr(ctypes, "WinDLL")("user32")  # noqa: B009
_user32.MonitorFromWindow.restype = HANDLE
_user32.GetMonitorInfoW.argtypes = HANDLE, ctypes.c_void_p

_QUIETLY = constants.SWP_FRAMECHANGED | constants.SWP_NOZORDER | constants.SWP_NOACTIVATE
_SIZING = constants.WS_THICKFRAME | constants.WS_MAXIMIZEBOX
_BARE = constants.WS_POPUP | constants.WS_SYSMENU | constants.WS_MINIMIZEBOX


class _Placement(ctypes.Structure):
    _fields_ = (("size", UINT), ("flags", UINT), ("state", UINT), ("corners", POINT * 2), ("normal", RECT))


class _MonitorInfo(ctypes.Structure):
    _fields_ = (("size", DWORD), ("whole", RECT), ("free", RECT), ("flags", DWORD))


class Win32Frame:
    def __init__(self, window: Any) -> None:
        self.filling: Fullscreen | None = None
        self._window = window
        self._is_on_top = False

    @property
    def _handle(self) -> HANDLE:
        return HANDLE(self._window._hwnd)

    def density(self) -> float:
        return float(self._window.scale)

    def screens(self) -> list[Rect2i]:
        """pyglet's own list looks up each monitor's name too, which is slow."""
        found = []

        def note(monitor: int, context: int, rect: Any, data: int) -> bool:
            found.append(Rect2i(rect[0].left, rect[0].top, rect[0].right - rect[0].left, rect[0].bottom - rect[0].top))
            return True

        kind = getattr(ctypes, "WINFUNCTYPE")(ctypes.c_int, HANDLE, HANDLE, ctypes.POINTER(RECT), HANDLE)  # noqa: B009
        _user32.EnumDisplayMonitors(None, None, kind(note), None)
        return found or [self.rect()]

    def rect(self) -> Rect2i:
        return Rect2i(self._window.get_location(), self._window.get_size())

    def mode(self) -> WindowMode | None:
        if self._window._moving:
            return None
        if _user32.IsIconic(self._handle):
            return WindowMode.MINIMIZED
        if self.filling is not None:
            return WindowMode.FULLSCREEN
        return WindowMode.MAXIMIZED if _user32.IsZoomed(self._handle) else WindowMode.WINDOWED

    def move(self, position: Vector2i) -> None:
        self._window.set_location(*position)

    def resize(self, size: Vector2i) -> None:
        outside = self._window._client_to_window_size_dpi(*size)
        _user32.SetWindowPos(self._handle, None, 0, 0, *outside, _QUIETLY | constants.SWP_NOMOVE)

    def restyle(self, style: Style) -> None:
        window, rect = self._window, self.rect()
        window._minimum_size, window._maximum_size = style.least, style.most
        bits = _BARE if style.is_borderless else constants.WS_OVERLAPPEDWINDOW & ~(0 if style.is_resizable else _SIZING)
        if bits != window._ws_style:
            others = _user32.GetWindowLongW(self._handle, constants.GWL_STYLE) & ~window._ws_style
            window._ws_style = bits
            _user32.SetWindowLongW(self._handle, constants.GWL_STYLE, others | bits)
            self.resize(Vector2i(rect.size))
            self.move(Vector2i(rect.position))
        if style.is_on_top != self._is_on_top:
            self._is_on_top = style.is_on_top
            after = HANDLE(constants.HWND_TOPMOST if style.is_on_top else constants.HWND_NOTOPMOST)
            only_order = constants.SWP_NOMOVE | constants.SWP_NOSIZE | constants.SWP_NOACTIVATE
            _user32.SetWindowPos(self._handle, after, 0, 0, 0, 0, only_order)

    def set_minimized(self, minimized: bool) -> None:
        if minimized != bool(_user32.IsIconic(self._handle)):
            _user32.ShowWindow(self._handle, constants.SW_MINIMIZE if minimized else constants.SW_RESTORE)

    def set_maximized(self, maximized: bool) -> None:
        if maximized != bool(_user32.IsZoomed(self._handle)):
            _user32.ShowWindow(self._handle, constants.SW_MAXIMIZE if maximized else constants.SW_RESTORE)

    def set_fullscreen(self, fill: bool) -> None:
        filling = self.filling
        if fill and filling is None:
            self._window._minimum_size = self._window._maximum_size = None
            self.filling = Fullscreen(self._window._hwnd)
        elif filling is not None and not fill:
            self.filling = None
            filling.leave()
        self._window.set_vsync(self._window.vsync)


class Fullscreen:
    """A window that has lost its frame and covers the screen that it was on, until `leave`.

    pyglet's way hides the window for a moment, which loses the focus, and forgets its size.
    """

    def __init__(self, handle: int) -> None:
        self._window = HANDLE(handle)
        self._style = _user32.GetWindowLongW(self._window, constants.GWL_STYLE)
        self._placement, self._rect = _Placement(sizeof(_Placement)), RECT()
        _user32.GetWindowPlacement(self._window, byref(self._placement))
        _user32.GetWindowRect(self._window, byref(self._rect))  # the placement does not know where it was snapped to
        bare = self._style & ~(constants.WS_OVERLAPPEDWINDOW | constants.WS_MAXIMIZE) | constants.WS_POPUP
        _user32.SetWindowLongW(self._window, constants.GWL_STYLE, bare)
        self.cover_screen()

    def cover_screen(self) -> None:
        monitor = _user32.MonitorFromWindow(self._window, constants.MONITOR_DEFAULTTONEAREST)
        info = _MonitorInfo(sizeof(_MonitorInfo))
        _user32.GetMonitorInfoW(monitor, byref(info))
        self._move_to(info.whole)

    def leave(self) -> None:
        _user32.SetWindowLongW(self._window, constants.GWL_STYLE, self._style & ~constants.WS_MAXIMIZE)
        _user32.SetWindowPlacement(self._window, byref(self._placement))
        self._move_to(self._rect)

    def _move_to(self, rect: RECT) -> None:
        size = rect.right - rect.left, rect.bottom - rect.top
        _user32.SetWindowPos(self._window, None, rect.left, rect.top, *size, _QUIETLY)
