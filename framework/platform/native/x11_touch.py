"""Touch screens on X11, through XInput 2.2. The server makes no mouse events of the touches that a window asks for."""

from __future__ import annotations

from ctypes import CDLL, POINTER, Structure, byref, c_double, c_int, c_uint, c_ulong, c_void_p, cast, pointer
from typing import Any

from pyglet.libs.x11 import xlib

from framework.core import Vector2
from framework.platform.touchscreen import Touchscreen

_BEGIN, _UPDATE, _END = _KINDS = 18, 19, 20
_ALL_DEVICES, _ALL_MASTERS = 0, 1
_TOUCH_CLASS, _DIRECT = 8, 1


class _Mask(Structure):
    _fields_ = (("device", c_int), ("size", c_int), ("bits", POINTER(c_uint)))


class _Touch(Structure):
    """The start of an XIDeviceEvent."""

    _fields_ = (
        *(("type", c_int), ("serial", c_ulong), ("sent", c_int), ("display", c_void_p), ("kind", c_int * 2)),
        *(("time", c_ulong), ("devices", c_int * 2), ("number", c_int), ("windows", c_ulong * 3)),
        *(("on_screen", c_double * 2), ("place", c_double * 2)),
    )


class _Device(Structure):
    _fields_ = (
        ("id", c_int),
        ("name", c_void_p),
        ("use", c_int * 3),
        ("count", c_int),
        ("classes", POINTER(POINTER(c_int))),
    )


def listen(window: Any, touchscreen: Touchscreen) -> bool:
    """Returns whether the machine has a touch screen."""
    display, opcode, unused = window._x_display, c_int(), byref(c_int())
    try:
        library = CDLL("libXi.so.6")
    except OSError:  # a touch is then a click, which the server makes of it
        return False
    has_extension = xlib.XQueryExtension(display, b"XInputExtension", byref(opcode), unused, unused)
    if not has_extension or library.XIQueryVersion(display, byref(c_int(2)), byref(c_int(2))):
        return False
    mask = _Mask(_ALL_MASTERS, 4, pointer(c_uint(sum(1 << kind for kind in _KINDS))))
    library.XISelectEvents(display, c_ulong(window._view), byref(mask), 1)

    def on_event(event: Any) -> None:
        if xlib.XGetEventData(display, byref(cookie := event.xcookie)):
            touch = cast(cookie.data, POINTER(_Touch)).contents
            if cookie.evtype == _END:
                touchscreen.release(touch.number)
            else:
                tell = touchscreen.press if cookie.evtype == _BEGIN else touchscreen.move
                tell(touch.number, Vector2(*touch.place), touch.time / 1000)
            xlib.XFreeEventData(display, byref(cookie))

    for kind in _KINDS:  # pyglet looks a handler up by an event's window, where these have their extension and kind
        sample = xlib.XEvent()
        sample.xcookie.extension, sample.xcookie.evtype = opcode.value, kind
        window.display._window_map[sample.xany.window] = on_event
    return _has_touchscreen(library, display)


def _has_touchscreen(library: CDLL, display: Any) -> bool:
    library.XIQueryDevice.restype, count = POINTER(_Device), c_int()
    devices = library.XIQueryDevice(display, _ALL_DEVICES, byref(count))
    classes = (each for device in devices[: count.value] for each in device.classes[: device.count])
    found = any(each[0] == _TOUCH_CLASS and each[2] == _DIRECT for each in classes)
    library.XIFreeDeviceInfo(devices)
    return found
