"""Loads pyglet's OpenGL the way we need it, with errors that say what to install."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import pyglet

from framework.platform.errors import GraphicsError, NoDisplayError

pyglet.options.shadow_window = sys.platform == "win32"  # only WGL needs a context in order to make a context
pyglet.options.debug_gl = False
pyglet.options.dpi_scaling = "scaled"  # sizes and the mouse are then in real pixels on every system
if sys.platform == "darwin":
    import framework.platform.cocoa_app  # noqa: F401  (before anything else can start pyglet's application)

IS_X11 = sys.platform not in ("win32", "darwin")
CONFIG = {"major_version": 3, "minor_version": 3, "depth_size": 24, "stencil_size": 8, "double_buffer": True}

_ADVICE = (
    """Install them with
  Debian, Ubuntu: sudo apt install libgl1 libegl1 libgl1-mesa-dri libxrender1
  Fedora:         sudo dnf install mesa-libGL mesa-libEGL mesa-dri-drivers libXrender
  Arch:           sudo pacman -S mesa libglvnd libxrender"""
    if IS_X11
    else "Install the driver of your graphics card."
)


@contextmanager
def explained_failures() -> Iterator[None]:
    """Goes round the code that loads OpenGL and makes a context."""
    try:
        yield
    except ModuleNotFoundError:
        raise
    except Exception as error:  # pyglet raises a dozen kinds, down to an AttributeError for a missing library
        raise GraphicsError(f"OpenGL 3.3 or its libraries are missing ({error}). {_ADVICE}") from error


def require_recent_opengl(window: Any) -> None:
    """With no driver, Windows gives its own OpenGL 1.1 without a word, whichever version was asked for."""
    info = window.context.get_info()
    if not info.have_version(CONFIG["major_version"], CONFIG["minor_version"]):
        window.close()
        raise RuntimeError(f"found {info.version} on {info.renderer}")


@cache
def connect_to_display() -> Any:
    """The system's display, as pyglet's object."""
    if IS_X11 and not os.environ.get("DISPLAY"):
        raise NoDisplayError("No display found")
    with explained_failures():
        from pyglet.display import Display  # type: ignore[attr-defined]  # its stub does not export it
    if not IS_X11:
        return Display()
    from pyglet.display.xlib import NoSuchDisplayException

    try:
        return Display()
    except NoSuchDisplayException as error:
        raise NoDisplayError(f"No display found at {os.environ['DISPLAY']}") from error


def use_offscreen_context() -> None:
    """Makes sure that an OpenGL context is current: an open window's, or one that needs no screen."""
    with explained_failures():
        from pyglet import gl

        if gl.current_context is getattr(gl._shadow_window, "context", None):  # none, or Windows' stopgap
            _offscreen().switch_to()


def close_offscreen_context() -> None:
    """A window's context cannot be made while that one is current."""
    if _offscreen.cache_info().currsize:
        _offscreen().close()
        _offscreen.cache_clear()


@cache
def _offscreen() -> Any:
    if not IS_X11:
        window = pyglet.window.Window(1, 1, visible=False, config=pyglet.gl.Config(**CONFIG))
        require_recent_opengl(window)
        return window
    # Named outright: pyglet's `headless` option would rule out windows for the rest of the process.
    from pyglet.gl.headless import HeadlessConfig
    from pyglet.libs.egl import egl
    from pyglet.window.headless import HeadlessWindow

    egl.eglInitialize(_egl_display()._display_connection, None, None)  # again, after a fork
    return HeadlessWindow(1, 1, display=_egl_display(), config=HeadlessConfig(**CONFIG))


@cache
def _egl_display() -> Any:
    """Kept for good: pyglet would shut EGL down on collecting it."""
    from pyglet.display.headless import HeadlessDisplay

    display = HeadlessDisplay()
    os.register_at_fork(before=_stop_egl)
    return display


def _stop_egl() -> None:
    """A forked process, such as a vector environment's, would wait for ever for the driver's threads."""
    from pyglet.libs.egl import egl

    close_offscreen_context()
    egl.eglTerminate(_egl_display()._display_connection)
