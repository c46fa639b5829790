"""Tests that need a system package skip without it, or fail when REQUIRE_BACKENDS=1."""

import os
import shutil

import pytest


def require(is_present, what):
    if not is_present:
        (pytest.fail if os.environ.get("REQUIRE_BACKENDS") == "1" else pytest.skip)(f"needs {what}")


def require_programs(*names):
    for name in names:
        require(shutil.which(name), f"the program {name}")
