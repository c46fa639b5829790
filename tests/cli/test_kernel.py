"""The kernel's two forms: how each is installed and chosen, and that they agree."""

import math
import os
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

import framework as fw
from framework import kernel
from tests.support.backends import require

ROOT = Path(__file__).parents[2]
PLAIN_ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "FRAMEWORK_INTERPRETED"}


def install_wheel(folder, **variables):
    """Builds a wheel, unpacks it, and returns its name and a way to run the command from it."""
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, env=PLAIN_ENVIRONMENT | variables, check=True, capture_output=True)
    [wheel] = folder.glob("*.whl")
    ZipFile(wheel).extractall(folder)

    def framework(*arguments, **variables):
        command = [sys.executable, "-m", "framework", *arguments]
        return subprocess.check_output(command, cwd=folder, env=PLAIN_ENVIRONMENT | variables, text=True)

    return wheel.name, framework


def test_a_wheel_is_compiled_and_never_runs_stale_code(tmp_path):
    require(any(Path(kernel.FOLDER).glob(f"*{EXTENSION_SUFFIXES[0]}")), "a C compiler")  # Wine sees Linux's modules
    name, framework = install_wheel(tmp_path)
    assert "none-any" not in name and framework("--version").endswith("(compiled)\n")
    framework("run", ROOT / "demo" / "dodge", "--headless", "--frames", "30")
    assert "(interpreted: FRAMEWORK_INTERPRETED" in framework("--version", FRAMEWORK_INTERPRETED="1")
    with (tmp_path / "framework" / "core" / "vector2.py").open("a") as source:
        source.write("print('edited')\n")
    assert framework("--version").startswith("edited\n") and "source has changed" in framework("--version")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not take its compiler from CC")
def test_with_no_compiler_it_still_installs_and_plays(tmp_path):
    name, framework = install_wheel(tmp_path, CC="false")
    assert "none-any" in name and "(interpreted: it was not compiled" in framework("--version")
    framework("run", ROOT / "demo" / "dodge", "--headless", "--frames", "30")


def test_vectors_give_pythons_own_numbers():
    random = Random(1)
    for _ in range(20_000):
        x, y, z = (random.uniform(-1, 1) * 10 ** random.choice([0, 2, 3, -9, random.randint(-200, 200)]) for _ in "xyz")
        flat, angle = fw.Vector2(x, y), random.uniform(-9, 9)
        assert (flat.length(), fw.Vector3(x, y, z).length()) == (math.hypot(x, y), math.hypot(x, y, z))
        assert (flat.angle(), flat.lerp((z, z), angle).x) == (math.atan2(y, x), x + (z - x) * angle)
        assert flat.rotated(angle).x == x * math.cos(angle) - y * math.sin(angle) and flat.floor().x == math.floor(x)


@pytest.mark.parametrize(
    ("compute", "error"),
    [
        (lambda: fw.Vector2(1, 1) / 0, ZeroDivisionError),
        (lambda: fw.Vector2.from_angle(math.inf), ValueError),
    ],
)
def test_and_pythons_own_errors(compute, error):
    with pytest.raises(error):
        compute()
