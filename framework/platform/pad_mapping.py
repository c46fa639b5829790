"""Which of a pad's controls give each of our buttons and axes.

pyglet reads SDL's mappings, but its controllers ignore `~`, `+` and `-`, and mix up the kinds of control.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from pyglet.input import Button
from pyglet.input.base import Sign
from pyglet.input.controller import Relation, _parse_mapping, mapping_list

from framework.input import JoyAxis, JoyButton
from framework.platform.pad_controls import DOWN, LEFT, RIGHT, UP, Controls, directions_of, in_sdl_order, tilt_of

_STICKS = {"leftx": JoyAxis.LEFT_X, "lefty": JoyAxis.LEFT_Y, "rightx": JoyAxis.RIGHT_X, "righty": JoyAxis.RIGHT_Y}
_TARGETS: dict[str, JoyButton | JoyAxis] = {
    **{button.name.lower().replace("dpad", "dp").replace("_", ""): button for button in JoyButton},
    **_STICKS,
    "lefttrigger": JoyAxis.TRIGGER_LEFT,
    "righttrigger": JoyAxis.TRIGGER_RIGHT,
}
_RANGES = {Sign.DEFAULT: (-1, 1), Sign.INVERTED: (1, -1), Sign.POSITIVE: (0, 1), Sign.NEGATIVE: (0, -1)}
_PLAIN_HAT = {"dpup": UP, "dpright": RIGHT, "dpdown": DOWN, "dpleft": LEFT}


class Link(NamedTuple):
    """What one control adds to one target."""

    control: Any
    target: JoyButton | JoyAxis
    amount: Callable[[Any], float]
    """For a value of the control: from -1 to 1 for a stick, and otherwise from 0 to 1."""


def links_of(controller: Any) -> list[Link]:
    if isinstance(named := getattr(controller.device, "controls", None), dict):
        return [_xinput_link(name, control) for name, control in named.items()]
    relations = {name: each for name, each in controller._mapping.items() if isinstance(each, Relation)}
    line = next((each for each in mapping_list if each.startswith(f"{controller.guid},")), None)
    if line is not None:
        controls = Controls(in_sdl_order(controller.device))
        relations |= _half_sticks(line)
    else:  # Linux has guessed the mapping, by pyglet's numbers, and names one end of each of the hat's axes
        controls = Controls(controller.device.get_controls())
        if "dpright" not in relations and getattr(relations.get("dpleft"), "control_type", None) == "hat0":
            relations |= {name: Relation("hat0", direction) for name, direction in _PLAIN_HAT.items()}
    return [link for name, relation in relations.items() for link in _links(name, relation, controls)]


def _xinput_link(name: str, control: Any) -> Link:
    if isinstance(control, Button):
        return Link(control, _TARGETS[name], float)
    return _axis_link(name, control, Sign.INVERTED if name in ("lefty", "righty") else Sign.DEFAULT)


def _half_sticks(line: str) -> Iterator[tuple[str, Any]]:
    """The parts like `-lefty:h0.1`, which pyglet drops."""
    for name, _, source in (part.partition(":") for part in line.splitlines()[0].split(",")[2:]):
        is_half = name.startswith(("+", "-")) and name[1:] in _STICKS
        if is_half and (relation := _parse_mapping(f",,a:{source}").get("a")):
            yield name, relation


def _links(name: str, relation: Any, controls: Controls) -> list[Link]:
    """None, if the mapping names a control that the pad does not have."""
    target, way = _TARGETS[name.lstrip("+-")], -1.0 if name[0] == "-" else 1.0
    only = slice(relation.index, relation.index + 1)
    if relation.control_type == "axis":
        return [_axis_link(name, axis, relation.sign) for axis in controls.axes[only]]
    if relation.control_type == "button":
        return [Link(button, target, lambda value: way * value) for button in controls.buttons[only]]
    direction = 1 << relation.index.bit_length() >> 1  # the table has an `h0.7` that means down

    def link(hat: Any) -> Link:
        return Link(hat, target, lambda value: way * bool(directions_of(hat, value) & direction))

    return [link(hat) for hat in controls.hat]


def _axis_link(name: str, axis: Any, sign: Any) -> Link:
    first, last = _RANGES[sign]
    low, high = (-1, 1) if name in _STICKS else (0, -1) if name[0] == "-" else (0, 1)

    def amount(value: float) -> float:
        travelled = (tilt_of(axis, value) - first) / (last - first)
        return low + (high - low) * max(0.0, min(travelled, 1.0))

    return Link(axis, _TARGETS[name.lstrip("+-")], amount)
