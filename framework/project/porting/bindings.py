"""Turns Godot's input map into the actions of a project.yaml."""

from __future__ import annotations

import re
from typing import Any

from framework.input import Binding, JoyAxis, JoyButton, Key, MouseButton, controls
from framework.input.binding import key_control
from framework.input.builtin_actions import UI_ACTIONS, UI_DEADZONE
from framework.input.input_map import DEFAULT_DEADZONE
from framework.input.keys import SPECIAL
from framework.project.godot.syntax import InlineObject
from framework.project.porting.source import GodotProject, files_for_godot

MODIFIERS = {"shift": controls.SHIFT, "ctrl": controls.CTRL, "alt": controls.ALT, "meta": controls.META}
_GODOTS_OWN = ("ui_text_", "ui_select", "ui_menu", "ui_cut", "ui_copy", "ui_paste", "ui_undo", "ui_redo")
_GODOT_3_SPECIAL = 1 << 24
# Godot 4 numbers most special keys as Godot 3 did, but from another start. The keypad has always been after them.
_GODOT_3_KEYS = {number: SPECIAL + number for number in (*range(1, 44), *range(129, 144))}
_GODOT_3_DPAD = {12: "up", 13: "down", 14: "left", 15: "right"}
_GODOT_3_TRIGGERS = {6: "pad/left_trigger", 7: "pad/right_trigger"}


class LeftOutError(Exception):
    """Says why an event has no binding."""


def take_actions(project: GodotProject) -> dict[str, Any]:
    actions: dict[str, Any] = {}
    pads: dict[int, list[str]] = {}
    for setting in project.names("input/"):
        name, action = setting.removeprefix("input/"), project.take(setting, {})
        if ":" in name or not name.strip():
            project.warn(setting, f'the action "{name}" is left out: a name cannot be blank, or have a colon')
            continue
        bindings = []
        for event in events if isinstance(events := action.get("events"), list) else ():
            try:
                bindings.append(binding := binding_of(event))
            except LeftOutError as error:
                project.warn(setting, f"{name}: {error}")
                continue
            if binding.startswith("pad/") and (device := _number(event, "device")) >= 0:
                pads.setdefault(device, []).append(name)
            if (old := _GODOT_3_DPAD.get(_number(event, "button_index"))) and old in re.split(r"[\W_]", name.lower()):
                project.warn(setting, f"{name}: {binding} may be left over from Godot 3, where it was pad/dpad_{old}")
        if name.startswith(_GODOTS_OWN):
            project.warn(setting, f"{name} is an ordinary action here: no Control reads it")
        actions[name] = _with_deadzone(list(dict.fromkeys(bindings)), name, action.get("deadzone"), project)
    scripts = files_for_godot(project.folder, ".gd", ".cs")
    if "ui_select" not in actions and any(b'"ui_select"' in each.read_bytes() for each in scripts):
        actions["ui_select"] = ["space", "pad/y"]  # which Godot has built in
    for device, names in sorted(pads.items()):
        advice = "; to keep players apart, see Local players in the guide to input" * (len(pads) > 1)
        listed = ", ".join(dict.fromkeys(names))
        project.warn(f"input/{names[0]}", f"any pad now presses what was tied to device {device}{advice}: {listed}")
    return actions


def _with_deadzone(bindings: list[str], name: str, deadzone: Any, project: GodotProject) -> Any:
    if deadzone is None:
        return bindings
    if type(deadzone) not in (int, float) or not 0 <= deadzone < 1:
        project.warn(f"input/{name}", f"{name}: the deadzone {deadzone} is left out: it must be from 0 to below 1")
        return bindings
    is_usual = round(deadzone, 4) == (UI_DEADZONE if name in UI_ACTIONS else DEFAULT_DEADZONE)
    return bindings if is_usual else {"bindings": bindings, "deadzone": round(deadzone, 4)}


def binding_of(event: Any) -> str:
    kind = event.kind if isinstance(event, InlineObject) else "an empty event"
    if kind == "InputEventKey":
        return _with_modifiers(_key(event), event)
    if kind == "InputEventMouseButton":
        if (button := _number(event, "button_index")) not in list(MouseButton)[1:]:
            raise LeftOutError(f"mouse button {button} is not supported, and is left out")
        if event.properties.get("double_click"):
            raise LeftOutError("a double click is left out: bind the button, and give the action `double_tap: true`")
        return _with_modifiers(controls.MOUSE + button, event)
    if kind == "InputEventJoypadButton":
        if (button := _number(event, "button_index")) not in list(JoyButton):
            hint = f"; in Godot 3 it was pad/dpad_{_GODOT_3_DPAD[button]}" if button in _GODOT_3_DPAD else ""
            raise LeftOutError(f"pad button {button} is not supported, and is left out{hint}")
        return controls.control_name(controls.PAD_BUTTON + button)
    if kind == "InputEventJoypadMotion":
        axis, value = _number(event, "axis"), _number(event, "axis_value")
        if axis not in list(JoyAxis) or (axis >= JoyAxis.TRIGGER_LEFT and value < 0):
            hint = f"; in Godot 3 it was {_GODOT_3_TRIGGERS[axis]}" if axis in _GODOT_3_TRIGGERS else ""
            raise LeftOutError(f"pad axis {axis}{'-' if value < 0 else '+'} is not supported, and is left out{hint}")
        return controls.control_name(controls.half_axis(controls.PAD_AXIS, axis, value))
    raise LeftOutError(f"{kind} cannot be bound, and is left out")


def _key(event: InlineObject) -> int:
    """As in Godot, a keycode comes before a physical one, and that before a label."""
    letter, position = _number(event, "keycode"), _number(event, "physical_keycode")
    code = letter or position or _number(event, "key_label")
    if (old := _GODOT_3_KEYS.get(code - _GODOT_3_SPECIAL)) in list(Key):
        name = controls.control_name(old or 0)
        raise LeftOutError(f"key {code} is left over from Godot 3, where it was {name}, and is left out")
    if not code or not (code in list(Key) or (0 < code < 0x110000 and chr(code).isprintable())):
        raise LeftOutError(f"key {code} is not supported, and is left out")
    if code in controls.MODIFIER_BITS and not letter and (side := _number(event, "location")) in (1, 2):
        return int(controls.LEFT_KEY * side + code)
    return key_control(code, by_letter=bool(letter or not position))


def _with_modifiers(control: int, event: InlineObject) -> str:
    held = sum(bit for name, bit in MODIFIERS.items() if event.properties.get(f"{name}_pressed"))
    own = controls.MODIFIER_BITS.get(controls.index_of(control), 0)
    if event.properties.get("command_or_control_autoremap"):
        return str(Binding((control,), held & ~own & ~controls.META | controls.CTRL)).replace("ctrl", "cmd_or_ctrl", 1)
    return str(Binding((control,), held & ~own))


def _number(event: InlineObject, name: str) -> Any:
    value = event.properties.get(name)
    return value if type(value) is int or (name == "axis_value" and type(value) is float) else 0
