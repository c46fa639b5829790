import re
from importlib.resources import files

import pytest

from framework import Key
from framework.platform.scancodes import EVDEV, MACOS, WINDOWS

EVERY_KEYBOARD = {
    key
    for key in Key
    if len(key.name) == 1
    or key.name.startswith(("DIGIT_", "KP_", "PAGE", "BRACKET"))
    or Key.F1 <= key <= Key.F20
    or Key.HOME <= key <= Key.NUMLOCK
}


@pytest.mark.parametrize("table", [EVDEV, WINDOWS, MACOS])
def test_every_key_has_a_number(table):
    assert {key for key, _ in table.values()} >= EVERY_KEYBOARD


@pytest.mark.parametrize(
    ("table", "source", "prefix"),
    [(MACOS, "libs/darwin/quartzkey.py", "QZ_"), (EVDEV, "input/linux/evdev_constants.py", "KEY_")],
)
def test_the_numbers_agree_with_pyglets_constants(table, source, prefix):
    constants = re.findall(rf"^{prefix}(\w+) = (\d\w*)", (files("pyglet") / source).read_text(), re.MULTILINE)
    theirs = {name.upper().replace("_", ""): int(number, 0) for name, number in constants}
    ours = {key.name.removeprefix("DIGIT_").replace("_", ""): number for number, (key, _) in table.items()}
    shared = ours.keys() & theirs.keys() - {"PRINT", "MENU"}  # Linux calls those two keys SYSRQ and COMPOSE
    assert len(shared) > 80
    assert {name: ours[name] for name in shared} == {name: theirs[name] for name in shared}
