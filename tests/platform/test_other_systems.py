"""What neither Linux nor Wine can show."""

import re
import subprocess
import sys
from ctypes.util import find_library
from pathlib import Path

import pytest

from tests.support.backends import require

SCRIPT = Path(__file__).with_name("foreign.py")


@pytest.mark.skipif(sys.platform != "linux", reason="the mocks replace pyglet's Linux parts")
@pytest.mark.parametrize("scenario", re.findall(r"@scenario\ndef (\w+)", SCRIPT.read_text("utf-8")))
def test_over_a_mocked_system(scenario):
    require(find_library("X11") and find_library("GL"), "the X11 and OpenGL libraries")
    done = subprocess.run([sys.executable, "-P", SCRIPT, scenario], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
