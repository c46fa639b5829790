"""Windows' clipboard. pyglet's cuts text with emoji short, and gives up at once if another program has it open."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import memmove, wstring_at

from pyglet.libs.win32 import _kernel32, _user32, constants

PATIENCE_SECONDS = 1.0


def read(window: int) -> str:
    """Empty if there is no text, or the clipboard stays busy."""
    with _opened(window) as is_open:
        memory = is_open and _user32.GetClipboardData(constants.CF_UNICODETEXT)
        if not memory or not (address := _kernel32.GlobalLock(memory)):
            return ""
        text = wstring_at(address)
        _kernel32.GlobalUnlock(memory)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # another program may leave half an emoji


def write(window: int, text: str) -> None:
    data = f"{text}\0".encode("utf-16-le", "replace")
    with _opened(window) as is_open:
        if is_open:
            memory = _kernel32.GlobalAlloc(constants.GMEM_MOVEABLE, len(data))
            memmove(_kernel32.GlobalLock(memory), data, len(data))
            _kernel32.GlobalUnlock(memory)
            _user32.EmptyClipboard()
            _user32.SetClipboardData(constants.CF_UNICODETEXT, memory)


@contextmanager
def _opened(window: int) -> Iterator[bool]:
    """Clipboard histories and remote desktops open it for a moment after each change."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (is_open := bool(_user32.OpenClipboard(window))) and time.monotonic() < deadline:
        time.sleep(0.001)
    try:
        yield is_open
    finally:
        if is_open:
            _user32.CloseClipboard()
