"""Importing this starts pyglet's macOS application, without its ways of ending the process on the spot."""

from __future__ import annotations

import signal
from importlib import import_module
from types import SimpleNamespace
from typing import Any

import pyglet

_DO_NOT_TERMINATE = 0


def _start() -> Any:
    """pyglet's loop takes SIGINT and SIGTERM as it is made, which first happens during its import."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    module: Any = import_module("pyglet.app.cocoa")
    module.signal = SimpleNamespace(**vars(signal) | {"signal": lambda *_: None})
    for number, handler in handlers.items():
        signal.signal(number, handler)
    return module


_cocoa = _start()


@_cocoa._AppDelegate_Implementation._AppDelegate.method("Q@")  # type: ignore[untyped-decorator]
def applicationShouldTerminate_(delegate: Any, application: Any) -> int:
    """Cmd+Q, Quit in the Dock and logging out all come here, and become what the close button is."""
    for window in list(pyglet.app.windows):
        window.dispatch_event("on_close")
    return _DO_NOT_TERMINATE


def takes_one_event_a_turn() -> bool:
    """Where polling for events is known to break, as on an M1, pyglet lets Cocoa's own loop deliver them all."""
    return not isinstance(pyglet.app.event_loop, _cocoa.CocoaAlternateEventLoop)
