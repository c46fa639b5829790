"""The part of `Input` that is about actions."""

# kernel
from __future__ import annotations

from collections.abc import Callable
from functools import partial

from framework.core import Vector2
from framework.core.native import native
from framework.core.vector2 import Vector2Like
from framework.input.axes import Axis, check_deadzone
from framework.input.callbacks import DispatchRule, Watch
from framework.input.clock import Clock
from framework.input.derived import DerivedState
from framework.input.pipeline import Pipeline
from framework.input.scope import CallbackHandle, ProviderHandle
from framework.input.states import ActionState, AxisState


@native
class ActionQueries:
    """Actions, axes and derived actions share one namespace, and every query takes any of them."""

    def __init__(self, pipeline: Pipeline, player: int) -> None:
        self.player = player
        """The local player that this answers for, or 0 for all devices together."""
        self._pipeline = pipeline
        self._clock: Clock = pipeline.clock
        self._seat = pipeline.seating.seat(player)
        self._states: dict[str, ActionState] = self._seat.states
        self._vectors: dict[object, AxisState] = self._seat.vectors

    def has_action(self, action: str) -> bool:
        """Whether there is an action, axis or derived action with this name."""
        return action in self._states or self._pipeline.find(self.player, action) is not None

    def is_action_pressed(self, action: str) -> bool:
        """Whether any of its bindings is held."""
        state: ActionState | None = self._states.get(action)
        return (_state_of(self, action) if state is None else state).pressed

    def is_action_just_pressed(self, action: str) -> bool:
        """True in exactly one `_process` and one `_physics_process` after a press, however short."""
        if _state_of(self, action) in self._clock.current.pressed:
            self._clock.last_asked = action
            return True
        return False

    def is_action_just_released(self, action: str) -> bool:
        """True in exactly one `_process` and one `_physics_process` after a release."""
        return _state_of(self, action) in self._clock.current.released

    def get_action_press_count(self, action: str) -> int:
        """How many presses `is_action_just_pressed` stands for, so that two quick taps stay two."""
        return self._clock.current.pressed.count(_state_of(self, action))

    def get_action_strength(self, action: str) -> float:
        """From 0 at the deadzone to 1."""
        return _state_of(self, action).strength

    def get_action_raw_strength(self, action: str) -> float:
        """From 0 to 1, ignoring the deadzone."""
        return _state_of(self, action).raw

    def get_hold_progress(self, action: str) -> float:
        """How far a `hold` trigger has got, from 0 to 1, for drawing a ring."""
        pressed = _state_of(self, action).pressed
        progress = self._seat.gates[action].hold_progress() if action in self._seat.gates else None
        return float(pressed) if progress is None else progress

    def get_axis(self, negative: str, positive: str) -> float:
        """The second action's strength less the first's."""
        return _state_of(self, positive).strength - _state_of(self, negative).strength

    def get_vector(self, left: str, right: str, up: str, down: str, deadzone: float = -1.0) -> Vector2:
        """At most 1 long, with a round deadzone: by default the average of the four actions'."""
        key = left, right, up, down, deadzone
        known: AxisState | None = self._vectors.get(key)
        if known is not None:
            return known.value
        check_deadzone(max(deadzone, 0.0))
        axis = AxisState("", self.player, self._clock)
        directions = [[_state_of(self, name)] for name in key[:4]]
        axis.link(Axis(deadzone=deadzone if deadzone >= 0 else None), directions, is_vector=True)
        if len(self._vectors) < 64 and not any(isinstance(state, DerivedState) for state in axis.parts):
            axis.follow()  # from now on it is worked out when an event arrives
            self._vectors[key] = axis
        else:
            axis.refresh(quietly=True)
        return axis.value

    def get_bool_action(self, action: str) -> bool:
        """The same as `is_action_pressed`."""
        return self.is_action_pressed(action)

    def get_float_action(self, action: str) -> float:
        """An action's strength, or the value of an axis or a derived action with one dimension."""
        return _state_of(self, action).get_float()

    def get_vec2_action(self, action: str) -> Vector2:
        """The value of an axis or a derived action with two dimensions."""
        return _state_of(self, action).get_vector()

    def bind_bool_action(self, action: str, provider: Callable[[], bool]) -> ProviderHandle:
        """Derives an action from a function, which is called once a frame. It replaces an older provider."""
        return self._bind(action, bool, provider)

    def bind_float_action(self, action: str, provider: Callable[[], float]) -> ProviderHandle:
        """`bind_bool_action` for a number."""
        return self._bind(action, float, provider)

    def bind_vec2_action(self, action: str, provider: Callable[[], Vector2Like]) -> ProviderHandle:
        """`bind_bool_action` for a vector."""
        return self._bind(action, Vector2, provider)

    def on_bool_action(
        self, action: str, callback: Callable[[bool], object], rule: DispatchRule = DispatchRule.CHANGED
    ) -> CallbackHandle:
        """Calls back with the value, at step 6 of the frame. A node's method joins its `input_scope`."""
        return self._pipeline.callbacks.add(self._watch(action, bool, rule), callback)

    def on_float_action(
        self, action: str, callback: Callable[[float], object], rule: DispatchRule = DispatchRule.CHANGED
    ) -> CallbackHandle:
        """`on_bool_action` for a number. CHANGED means by more than 0.0001 since the last call."""
        return self._pipeline.callbacks.add(self._watch(action, float, rule), callback)

    def on_vec2_action(
        self, action: str, callback: Callable[[Vector2], object], rule: DispatchRule = DispatchRule.CHANGED
    ) -> CallbackHandle:
        """`on_bool_action` for a vector. CHANGED means by more than 0.001 since the last call."""
        return self._pipeline.callbacks.add(self._watch(action, Vector2, rule), callback)

    def on_bool_pressed(self, action: str, callback: Callable[[], object]) -> CallbackHandle:
        """Calls back, with no argument, once for each press."""
        return self._pipeline.callbacks.add(self._watch(action, bool, DispatchRule.PRESSED), callback, False)

    def on_bool_released(self, action: str, callback: Callable[[], object]) -> CallbackHandle:
        """Calls back, with no argument, once for each release."""
        return self._pipeline.callbacks.add(self._watch(action, bool, DispatchRule.RELEASED), callback, False)

    def _bind(self, action: str, kind: type, provider: Callable[[], object]) -> ProviderHandle:
        if self._pipeline.input_map.has_action(action):
            raise ValueError(f'"{action}" is already in the input map; give the derived action a name of its own')
        return self._pipeline.providers.bind(self.player, action, kind, provider)

    def _watch(self, action: str, kind: type, rule: DispatchRule) -> Watch:
        _state_of(self, action)
        return Watch(partial(self._pipeline.find, self.player, action), kind, rule)


def _state_of(queries: ActionQueries, action: str) -> ActionState:
    state: ActionState | None = queries._states.get(action)
    if state is None and (state := queries._pipeline.find(queries.player, action)) is None:
        raise queries._pipeline.unknown_action(action)
    return state
