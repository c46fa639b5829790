"""The `window` and `physics` sections of project.yaml."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from framework.core import Vector2, Vector3
from framework.core.assets import find_asset
from framework.project.yaml.value import Value
from framework.scene.window_settings import MAX_WINDOW_SIDE, WindowSettings

MAX_TICKS_PER_SECOND = 1000
SCALES = 0.1, 10


class PhysicsSettings(NamedTuple):
    """The `physics` section of project.yaml."""

    ticks_per_second: int = 60
    gravity: Vector2 | None = None
    interpolation: bool = True
    linear_damp: float | None = None
    angular_damp: float | None = None
    gravity_3d: Vector3 | None = None


def read_window(section: Value, folder: Path) -> WindowSettings:
    flags = (name for name, default in WindowSettings._field_defaults.items() if isinstance(default, bool))
    readers: dict[str, Callable[[Value], Any]] = {
        "size": _size,
        "window_size": _size,
        "stretch": lambda value: value.choice("stretch mode", ("disabled", "canvas_items", "viewport")),
        "aspect": lambda value: value.choice("aspect", ("keep", "expand", "keep_width", "keep_height", "ignore")),
        "scale_mode": lambda value: value.choice("scale mode", ("fractional", "integer")),
        "background": Value.color,
        "scale": lambda value: value.number(*SCALES),
        **dict.fromkeys(("icon", "cursor"), lambda value: _image(value, folder)),
        "cursor_hotspot": lambda value: tuple(each.integer(0, MAX_WINDOW_SIDE) for each in value.row(2, "[x, y]")),
    }
    return WindowSettings(**_read(section, readers | dict.fromkeys(flags, Value.flag)))


def read_physics(section: Value) -> PhysicsSettings:
    readers: dict[str, Callable[[Value], Any]] = {
        "ticks_per_second": lambda value: value.integer(1, MAX_TICKS_PER_SECOND),
        "gravity": _gravity,
        "interpolation": Value.flag,
        "linear_damp": lambda value: value.number(0),
        "angular_damp": lambda value: value.number(0),
        "gravity_3d": _gravity_3d,
    }
    return PhysicsSettings(**_read(section, readers))


def _read(section: Value, readers: Mapping[str, Callable[[Value], Any]]) -> dict[str, Any]:
    return {name: readers[name](value) for name, value in section.fields(*readers).items()}


def _size(value: Value) -> tuple[int, int]:
    width, height = (each.integer(1, MAX_WINDOW_SIDE) for each in value.row(2, "[width, height]"))
    return width, height


def _image(value: Value, folder: Path) -> Path:
    with value.blamed():
        return find_asset(value.name("an image file"), "image", folder)


def _gravity(value: Value) -> Vector2:
    from framework.collision.limits import LARGEST

    if not value.is_list:
        return Vector2(0.0, value.number(-LARGEST, LARGEST, "a downward pull such as 980, or [x, y]"))
    return Vector2(*(each.number(-LARGEST, LARGEST) for each in value.row(2, "[x, y]")))


def _gravity_3d(value: Value) -> Vector3:
    if not value.is_list:
        return Vector3(0.0, -value.number(wanted="a downward pull such as 9.8, or [x, y, z]"), 0.0)
    return Vector3(*(each.number() for each in value.row(3, "[x, y, z]")))
