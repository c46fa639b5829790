"""Named axes: one or two dimensions, made of actions, sticks and the mouse."""

from __future__ import annotations

from math import hypot, inf
from operator import contains
from typing import TYPE_CHECKING, NamedTuple

from framework.core import Vector2
from framework.core.errors import UnknownNameError, unknown
from framework.core.vector2 import vector
from framework.input import controls
from framework.input.binding import Binding
from framework.input.devices import DeviceKind, JoyButton, MouseButton

if TYPE_CHECKING:
    from framework.input.input import Input

MOUSE_MOTION = (controls.MOTION,)


class AxisSource(NamedTuple):
    """What an axis binding such as `pad/right_stick` supplies."""

    directions: tuple[int | None, ...] = ()
    """The controls for left, right, up and down; or for negative and positive alone."""
    relative: tuple[int, ...] = ()
    """MOUSE_MOTION, or two directions of the wheel."""
    component: int | None = None
    """Which half of a relative source, if not both."""

    @property
    def is_vector(self) -> bool:
        return len(self.directions) == 4 or (bool(self.relative) and self.component is None)

    @property
    def device_kind(self) -> DeviceKind:
        return controls.device_of((self.relative or self.directions)[-1] or 0)


def _sources() -> dict[str, AxisSource]:
    dpad = (JoyButton.DPAD_LEFT, JoyButton.DPAD_RIGHT, JoyButton.DPAD_UP, JoyButton.DPAD_DOWN)
    crosses = {name: tuple(range(first, first + 4)) for name, first in controls.STICKS.items()}
    crosses["pad/dpad"] = tuple(controls.PAD_BUTTON + button for button in dpad)
    up, down, left, right = (controls.MOUSE + MouseButton.WHEEL_UP + offset for offset in range(4))
    sources = {
        "mouse/motion": AxisSource(relative=MOUSE_MOTION),
        "mouse/motion_x": AxisSource(relative=MOUSE_MOTION, component=0),
        "mouse/motion_y": AxisSource(relative=MOUSE_MOTION, component=1),
        "mouse/wheel": AxisSource(relative=(up, down), component=1),
        "mouse/wheel_x": AxisSource(relative=(left, right), component=0),
    }
    for name, cross in crosses.items():
        sources |= {
            name: AxisSource(cross),
            f"{name}_x": AxisSource(cross[:2]),
            f"{name}_y": AxisSource(cross[2:]),
        }
    return sources


_SOURCES = _sources()


def axis_source(text: str) -> AxisSource:
    """The source with this name. Any single control, a trigger say, pushes the axis in the positive direction."""
    name = "".join(text.lower().split())
    if name in _SOURCES:
        return _SOURCES[name]
    try:
        binding = Binding.of(text)
    except UnknownNameError:
        triggers = ("pad/left_trigger", "pad/right_trigger", "xr/left_trigger", "xr/right_trigger")
        raise UnknownNameError(unknown("axis binding", text, [*_SOURCES, *triggers])) from None
    if binding.specificity > 1:
        raise ValueError(f'an axis cannot bind the chord "{text}"; give it an action, and name that instead')
    return AxisSource((None, binding.controls[0]))


def name_of_directions(bound: list[set[int]]) -> str | None:
    """The stick or D-pad, or one axis of it, that supplies each of these directions."""
    for name, source in _SOURCES.items():
        if len(source.directions) == len(bound) and all(map(contains, bound, source.directions)):
            return name
    return None


class Axis(NamedTuple):
    """A named axis. Give it actions (`negative` and `positive`, or the four directions), `bindings`, or both."""

    negative: str | None = None
    positive: str | None = None
    left: str | None = None
    right: str | None = None
    up: str | None = None
    down: str | None = None
    bindings: tuple[str, ...] = ()
    """Names such as `pad/left_stick`, `pad/left_stick_x`, `mouse/motion` and `mouse/wheel`."""
    deadzone: float | None = None
    """Round, for a vector. By default, the average of its actions' deadzones."""
    scale: float = 1.0
    invert_x: bool = False
    """Also inverts an axis of one dimension."""
    invert_y: bool = False
    curve: float = 1.0
    """The power that a stick's tilt is raised to: 2 gives finer aim near the centre. The mouse stays linear."""

    @property
    def actions(self) -> tuple[str | None, ...]:
        """The actions for left, right, up and down. Negative counts as left, and positive as right."""
        return self.negative or self.left, self.positive or self.right, self.up, self.down

    @property
    def is_vector(self) -> bool:
        """Whether it has two dimensions."""
        directions = self.left, self.right, self.up, self.down
        return any(directions) or any(axis_source(name).is_vector for name in self.bindings)

    def check(self) -> None:
        """Raises ValueError if it makes no sense."""
        sources = [axis_source(name) for name in self.bindings]
        if self.is_vector and (self.negative or self.positive or not all(each.is_vector for each in sources)):
            raise ValueError("an axis has one dimension (negative, positive) or two (left, right, up, down), not both")
        if self.deadzone is not None:
            check_deadzone(self.deadzone)
        if not 0 < self.curve < inf:
            raise ValueError("curve must be above 0")
        if not -inf < self.scale < inf:
            raise ValueError("scale must be a finite number")

    def shape(self, x: float, y: float, deadzone: float) -> Vector2:
        """A raw tilt after the round deadzone and the response curve, at most 1 long."""
        length = hypot(x, y)
        if length <= deadzone:
            return Vector2.ZERO
        factor = ((min(length, 1.0) - deadzone) / (1 - deadzone)) ** self.curve / length
        return self.scaled(x * factor, y * factor)

    def scaled(self, x: float, y: float) -> Vector2:
        """A value after scale and inversion."""
        scale = self.scale
        return vector(x * (-scale if self.invert_x else scale), y * (-scale if self.invert_y else scale))


def check_deadzone(deadzone: float) -> None:
    if not 0 <= deadzone < 1:
        raise ValueError("deadzone must be at least 0 and below 1")


def without_mouse(source: Input, axis: str) -> Vector2:
    """The part of `get_vec2_action` that is a tilt, which lasts, and not a movement of the mouse."""
    state = source._state(axis)
    return state.value if hasattr(state, "value") else state.get_vector()
