"""pyglet's window, mended for each operating system. Every use of its private window API is in this package."""

from __future__ import annotations

import locale
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING

from framework.platform.context import (
    IS_X11,
    close_offscreen_context,
    connect_to_display,
    explained_failures,
    require_recent_opengl,
)
from framework.scene import Window
from framework.scene.window_settings import WindowSettings

if TYPE_CHECKING:
    from framework.platform.native.base import NativeWindow


def open_native_window(
    root: Window, settings: WindowSettings, prepare: Callable[[], object] = lambda: None
) -> NativeWindow:
    if IS_X11 and locale.getlocale()[1] != "UTF-8":
        with suppress(locale.Error):  # Xlib gives UTF-8 text, and composes accents, only in such a locale
            locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
    display = connect_to_display()
    prepare()
    close_offscreen_context()
    system = {"win32": "win32", "darwin": "cocoa"}.get(sys.platform, "x11")
    with explained_failures():
        window: NativeWindow = import_module(f"{__name__}.{system}").SystemWindow(display, root, settings)
        require_recent_opengl(window)
    return window
