"""Which languages the player has told their system that they read."""

from __future__ import annotations

import os
import sys
from contextlib import suppress

from framework.scene.translation.locales import standardized


def system_locales() -> list[str]:
    """The most wanted first. It is empty if the system does not say."""
    found = []
    for name in _names():
        with suppress(TypeError, ValueError):  # such as "C"
            found.append(standardized(name))
    return found


def _names() -> list[str]:
    if sys.platform == "win32":
        import ctypes

        count, size, names = ctypes.c_ulong(), ctypes.c_ulong(1000), ctypes.create_unicode_buffer(1000)
        by_name = 8  # MUI_LANGUAGE_NAME
        ctypes.windll.kernel32.GetUserPreferredUILanguages(by_name, ctypes.byref(count), names, ctypes.byref(size))
        return "".join(names).split("\0")
    if sys.platform == "darwin":
        import plistlib

        path = os.path.expanduser("~/Library/Preferences/.GlobalPreferences.plist")
        with suppress(OSError, KeyError, ValueError), open(path, "rb") as file:
            return list(plistlib.load(file)["AppleLanguages"])
    chosen = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return [*os.environ.get("LANGUAGE", "").split(":"), chosen]
