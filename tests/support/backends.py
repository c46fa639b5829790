"""Tests that need a system package skip without it, or fail when REQUIRE_BACKENDS=1."""

import os
import shutil
import sys
from ctypes.util import find_library

import pytest


def require(is_present, what):
    if not is_present:
        (pytest.fail if os.environ.get("REQUIRE_BACKENDS") == "1" else pytest.skip)(f"needs {what}")


def require_programs(*names):
    for name in names:
        require(shutil.which(name), f"the program {name}")


def require_offscreen_drawing():
    """Linux draws with no display through EGL. Other systems hide a window, and need no package for that."""
    require(sys.platform != "linux" or find_library("EGL"), "the EGL library")


def require_freezing():
    """For a test that freezes a game and looks at a picture of it."""
    if sys.platform == "linux":
        require_programs("objdump")
    require_offscreen_drawing()
