"""Xlib ends the process on the spot when its connection breaks, as it does on a log-out or after `xkill`."""

from __future__ import annotations

from contextlib import suppress
from ctypes import CFUNCTYPE, c_int, c_void_p
from typing import Any

from pyglet.libs.x11 import xlib

_lost: set[int] = set()
_say_nothing = CFUNCTYPE(c_int, c_void_p)(lambda _: 0)
_go_on = CFUNCTYPE(None, c_void_p, c_void_p)(lambda _, number: _lost.add(number))


def survive_loss(display: Any) -> None:
    """After the loss, Xlib's calls do nothing."""
    with suppress(AttributeError):  # it cannot before version 1.7
        xlib._lib["XSetIOErrorExitHandler"](display, _go_on, c_void_p(id(display)))
        xlib._lib["XSetIOErrorHandler"](_say_nothing)


def is_lost(display: Any) -> bool:
    return id(display) in _lost
