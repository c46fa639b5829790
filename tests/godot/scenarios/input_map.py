"""Actions, as events and as polled."""

from __future__ import annotations

from random import Random

from tests.godot.scenarios.parts import MOUNT, Json, button, key, pad, stick, xy

AZERTY = {"W": "Z", "A": "Q", "Q": "A"}


def action_map(rng: Random) -> Json:
    """Four directions, three actions on shared inputs, and `save` on Ctrl+K."""

    def on_key(name: str) -> Json:
        return {"new": "InputEventKey", rng.choice(["keycode", "physical_keycode"]): f"@Key.{name}"}

    def on_axis(axis: str, sign: float) -> Json:
        return {"new": "InputEventJoypadMotion", "axis": f"@JoyAxis.{axis}", "axis_value": sign}

    bindings = {
        "left": [on_key("A"), on_axis("LEFT_X", -1.0)],
        "right": [on_key("D"), on_axis("LEFT_X", 1.0)],
        "up": [on_key("W"), on_axis("LEFT_Y", -1.0)],
        "down": [on_key("S"), on_axis("LEFT_Y", 1.0)],
        "save": [{"new": "InputEventKey", "keycode": "@Key.K", "ctrl_pressed": True}],
    }
    pool = [on_key(name) for name in ["W", "Q", "SPACE", "SHIFT"]] + [on_axis("TRIGGER_RIGHT", 1.0)]
    pool += [{"new": "InputEventJoypadButton", "button_index": f"@JoyButton.{name}"} for name in "AB"]
    pool += [{"new": "InputEventMouseButton", "button_index": "@MouseButton.LEFT"}]
    bindings |= {name: rng.sample(pool, rng.randint(1, 3)) for name in ["jump", "fire", "dash"]}
    return {name: {"deadzone": rng.choice([0.1, 0.2, 0.5]), "events": events} for name, events in bindings.items()}


def actions(rng: Random) -> Json:
    mapping = action_map(rng)
    layout = rng.choice([{}, AZERTY])
    held: set[str] = set()

    def flip(control: str) -> Json:
        held.symmetric_difference_update({control})
        pressed = control in held
        if control == "mouse":
            return button(xy(5, 5), pressed)
        if control.startswith("pad"):
            return pad(control[4], pressed, int(control[3]))
        modifiers = {f"{name.lower()}_pressed": True for name in ["CTRL", "SHIFT"] if name in held - {control}}
        return key(control, pressed, keycode=f"@Key.{layout.get(control, control)}", **modifiers)

    def random_event() -> Json:
        if rng.random() < 0.35:
            axis = rng.choice(["LEFT_X", "LEFT_Y", "TRIGGER_RIGHT"])
            value = rng.choice([0.0, 0.07, 0.15, 0.33, 0.62, 0.85, 1.0])
            sign = 1 if axis == "TRIGGER_RIGHT" else rng.choice([1, -1])
            return stick(axis, value * sign, rng.randrange(2))
        controls = ["W", "A", "S", "D", "Q", "K", "K", "SPACE", "SHIFT", "CTRL", "mouse", "pad0A", "pad1A", "pad0B"]
        return flip(rng.choice(controls + sorted(held)))

    steps: list[Json] = [MOUNT]
    steps += [{"events": [random_event() for _ in range(rng.choice([0, 1, 1, 2, 4]))]} for _ in range(14)]
    centred = [stick(axis, 0.0, device) for axis in ["LEFT_X", "LEFT_Y", "TRIGGER_RIGHT"] for device in range(2)]
    steps += [{"events": [flip(control) for control in sorted(held)] + centred}, {}]
    poller = {"name": "top", "class": "Node", "role": "poller", "hooks": ["_input", "_physics_process", "_process"]}
    return {
        "actions": mapping,
        "watch": [name for name in mapping if name != "save"],
        "nodes": [poller],
        "steps": steps,
    }
