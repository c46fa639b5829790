"""Cursors in full colour on X11. pyglet's are black and white."""

from __future__ import annotations

from ctypes import CDLL, POINTER, Structure, c_uint, c_ulong, c_void_p, memmove
from typing import Any

from framework.platform.pictures import Pixels


class _Image(Structure):
    _fields_ = (("header", c_uint * 4), ("hotspot", c_uint * 2), ("delay", c_uint), ("pixels", c_void_p))


def load(display: Any, pixels: Pixels) -> int:
    library = CDLL("libXcursor.so.1")
    library.XcursorImageCreate.restype, library.XcursorImageLoadCursor.restype = POINTER(_Image), c_ulong
    image, data = library.XcursorImageCreate(pixels.width, pixels.height), pixels.image.tobytes("raw", "BGRa")
    image.contents.hotspot[:] = pixels.hotspot
    memmove(image.contents.pixels, data, len(data))
    cursor: int = library.XcursorImageLoadCursor(display, image)
    library.XcursorImageDestroy(image)
    return cursor
