"""The pieces that scenarios are written in."""

from random import Random
from typing import Any

Json = dict[str, Any]

INPUT_HOOKS = ["_input", "_shortcut_input", "_unhandled_key_input", "_unhandled_input"]
MODES = ["INHERIT", "PAUSABLE", "WHEN_PAUSED", "ALWAYS", "DISABLED"]
MOUNT = {"do": [["add", "top", "root"]]}


def xy(x: float, y: float) -> Json:
    return {"xy": [x, y]}


def key(name: str, pressed: bool, **fields: Any) -> Json:
    code = f"@Key.{name}"
    return {"new": "InputEventKey", "keycode": code, "physical_keycode": code, "pressed": pressed} | fields


def tap(name: str, **fields: Any) -> list[Json]:
    return [key(name, True, **fields), key(name, False, **fields)]


def button(at: Json, pressed: bool, name: str = "LEFT") -> Json:
    index = f"@MouseButton.{name}"
    return {"new": "InputEventMouseButton", "button_index": index, "pressed": pressed, "position": at}


def motion(at: Json) -> Json:
    return {"new": "InputEventMouseMotion", "position": at}


def pad(name: str, pressed: bool, device: int = 0) -> Json:
    index = f"@JoyButton.{name}"
    return {"new": "InputEventJoypadButton", "device": device, "button_index": index, "pressed": pressed}


def stick(axis: str, value: float, device: int = 0) -> Json:
    return {"new": "InputEventJoypadMotion", "device": device, "axis": f"@JoyAxis.{axis}", "axis_value": value}


def some(rng: Random, items: list[str], chance: float) -> list[str]:
    return [item for item in items if rng.random() < chance]
