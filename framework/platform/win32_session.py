"""A closed console, a log-off and a shut-down. Windows kills the process as soon as it has answered any of these.

So other threads get the news, and hold their answer back while the main thread ends the run.
"""

from __future__ import annotations

import ctypes
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes.wintypes import BOOL, DWORD, HWND, LPARAM, MSG, UINT, WPARAM
from functools import cache
from threading import Event, Thread
from typing import Any

_windows: Any = ctypes  # its Windows half, which mypy does not see on other systems
_user32, _kernel32 = _windows.WinDLL("user32"), _windows.WinDLL("kernel32")
_user32.CreateWindowExW.restype = HWND
_user32.DefWindowProcW.argtypes, _user32.DefWindowProcW.restype = (HWND, UINT, WPARAM, LPARAM), LPARAM

PATIENCE_SECONDS = 20.0  # Windows has less of it for a console: 5 seconds
_CTRL_C, _CTRL_BREAK = 0, 1
_WM_CLOSE, _WM_ENDSESSION = 0x10, 0x16
_WINDOW_PROCEDURE = -4

_listeners: list[Callable[[], object]] = []


@contextmanager
def calling_before_the_end(listener: Callable[[], object]) -> Iterator[None]:
    """`listener` is called from another thread."""
    _listen()
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)


@cache
def _listen() -> None:
    """For good: taking a console handler away would wait for it to return."""
    _kernel32.SetConsoleCtrlHandler(_console_handler, True)
    Thread(target=_serve_hidden_window, args=[is_open := Event()], name="session", daemon=True).start()
    is_open.wait()


def _hold_the_end_back() -> None:
    if listeners := _listeners.copy():
        for listener in listeners:
            listener()
        time.sleep(PATIENCE_SECONDS)  # the process exits meanwhile


def _on_console_event(event: int) -> bool:
    if event not in (_CTRL_C, _CTRL_BREAK):  # those become signals
        _hold_the_end_back()
    return False


def _on_message(window: int, message: int, is_ending: int, details: int) -> int:
    if message == _WM_ENDSESSION and is_ending:
        _hold_the_end_back()
    return 0 if message == _WM_CLOSE else int(_user32.DefWindowProcW(window, message, is_ending, details))


def _serve_hidden_window(is_open: Event) -> None:
    """Only windows hear of a log-off. The game may have none, and its own could not wait for the main thread."""
    window = HWND(_user32.CreateWindowExW(0, "STATIC", None, 0, 0, 0, 0, 0, None, None, None, None))
    _user32.SetWindowLongPtrW(window, _WINDOW_PROCEDURE, _window_procedure)
    is_open.set()
    message = ctypes.byref(MSG())
    while _user32.GetMessageW(message, None, 0, 0) > 0:
        _user32.DispatchMessageW(message)


_console_handler = _windows.WINFUNCTYPE(BOOL, DWORD)(_on_console_event)
_window_procedure = _windows.WINFUNCTYPE(LPARAM, HWND, UINT, WPARAM, LPARAM)(_on_message)
