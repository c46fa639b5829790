"""Fullscreen on Windows. pyglet's hides the window for a moment, which loses the focus, and forgets its size."""

from __future__ import annotations

import ctypes
from ctypes import byref, sizeof
from ctypes.wintypes import DWORD, HANDLE, POINT, RECT, UINT

from pyglet.libs.win32 import constants

_user32 = getattr(ctypes, "WinDLL")("user32")  # noqa: B009
_user32.MonitorFromWindow.restype = HANDLE
_user32.GetMonitorInfoW.argtypes = HANDLE, ctypes.c_void_p

_QUIETLY = constants.SWP_FRAMECHANGED | constants.SWP_NOZORDER | constants.SWP_NOACTIVATE


class _Placement(ctypes.Structure):
    _fields_ = (("size", UINT), ("flags", UINT), ("state", UINT), ("corners", POINT * 2), ("normal", RECT))


class _MonitorInfo(ctypes.Structure):
    _fields_ = (("size", DWORD), ("whole", RECT), ("free", RECT), ("flags", DWORD))


class Fullscreen:
    """A window that has lost its frame and covers the screen that it was on, until `leave`."""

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
