"""Machines that lack what drawing needs."""

import pytest

from tests.support.lab import LAB

pytestmark = pytest.mark.window

HIDE_LIBRARY = """
import ctypes, re

def load(self, name, *arguments, load=ctypes.CDLL.__init__, **options):
    if re.search(r"(^|lib){}(\\.|$)", str(name)):
        raise OSError(f"{{name}}: cannot open shared object file")
    load(self, name, *arguments, **options)

ctypes.CDLL.__init__ = load
"""


def assert_names_the_packages(done):
    assert done.returncode == 2, done.stderr
    assert "apt install libgl1 libegl1 libgl1-mesa-dri libxrender1" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("library", "options"),
    [("GL", []), ("X11", []), ("Xrender", []), ("EGL", ["--headless", "--screenshot", "shot.png"])],
)
def test_a_missing_library(framework, display, tmp_path, library, options):
    (tmp_path / "sitecustomize.py").write_text(HIDE_LIBRARY.format(library))
    env = {"DISPLAY": display.name, "PYTHONPATH": str(tmp_path)}
    assert_names_the_packages(framework("run", LAB, "--frames", 1, *options, env=env))


@pytest.mark.parametrize("options", [[], ["--headless", "--screenshot", "shot.png"]])
def test_a_driver_that_is_too_old(framework, display, options):
    env = {"DISPLAY": display.name, "MESA_GL_VERSION_OVERRIDE": "2.1"}
    assert_names_the_packages(framework("run", LAB, "--frames", 1, *options, env=env))
