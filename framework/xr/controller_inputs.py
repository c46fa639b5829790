"""Godot's names for the inputs of one controller, read from the built-in actions."""

from __future__ import annotations

from framework.core import UnknownNameError, Vector2
from framework.core.errors import unknown
from framework.input import Input
from framework.xr.tracking import Hand

CLICKS_ABOVE = 0.7

BUTTONS = {
    "trigger_click": ("trigger", "trigger"),
    "grip_click": ("grip", "grip"),
    "ax_button": ("x", "a"),
    "by_button": ("y", "b"),
    "menu_button": ("menu", "menu"),
    "primary_click": ("thumbstick_click", "thumbstick_click"),
    "select_button": ("select", "select"),
}
_FLOATS = {"trigger": ("trigger", "trigger"), "grip": ("grip", "grip"), **BUTTONS}
_VECTORS = {"primary": ("thumbstick", "thumbstick")}


def read_float(input: Input, hand: Hand, name: str) -> float:
    value = input.get_float_action(_action(hand, name, _FLOATS))
    return float(value > CLICKS_ABOVE) if name in BUTTONS else value


def read_vector(input: Input, hand: Hand, name: str) -> Vector2:
    x, y = input.get_vec2_action(_action(hand, name, _VECTORS))
    return Vector2(x, 0.0 - y)


def _action(hand: Hand, name: str, known: dict[str, tuple[str, str]]) -> str:
    if name not in known:
        raise UnknownNameError(unknown("controller input", name, known))
    return f"xr_{Hand(hand).name.lower()}_{known[name][hand]}"
