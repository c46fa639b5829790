"""One player's view of the input map: their action states, and what each control means to them."""

from __future__ import annotations

from collections.abc import Collection

from framework.input.axes import MOUSE_MOTION, axis_source
from framework.input.binding import Binding
from framework.input.builtin_actions import UI_ACTIONS, is_builtin
from framework.input.clock import Clock
from framework.input.controls import device_of
from framework.input.devices import DeviceKind
from framework.input.input_map import NO_TRIGGERS, BindingSlot, InputMap, axis_parts
from framework.input.states import ActionState, Announce, AxisState, Gate, Target

EVERYONE = 0


class Seat:
    """Player 0, EVERYONE, is the seat that hears every device."""

    def __init__(self, player: int, input_map: InputMap, clock: Clock, announce: Announce) -> None:
        self.player = player
        self.states: dict[str, ActionState] = {}  # made on first use
        self.gates: dict[str, Gate] = {}
        self.vectors: dict[object, AxisState] = {}  # the unnamed axes that get_vector has asked for
        self.contexts: list[str] = []
        self._map = input_map
        self._clock = clock
        self._announce = announce
        self._axes_linked = False
        self._mouse_axes: list[AxisState] = []
        self._has_mouse = True

    def state(self, name: str) -> ActionState:
        """The state of an action or axis that is in the map."""
        if not self._axes_linked:
            self._link_axes()
        if name not in self.states:
            shown_name = self._map.axis_of_part(name) or name
            self.states[name] = ActionState(shown_name, self.player, self._clock)
            self.states[name].deadzone = self._map.action_get_deadzone(name)
        return self.states[name]

    def follow_map(self) -> None:
        """Catches up with changed axes and deadzones, keeping the state of whatever is still in the map."""
        self.vectors.clear()
        for name, state in list(self.states.items()):
            state.axes, state.names = [], (state.name,)
            is_axis = self._map.get_axis(name) is not None
            if not self._map.has_action(name) or is_axis != isinstance(state, AxisState):
                del self.states[name]
            elif not is_axis:
                state.deadzone = self._map.action_get_deadzone(name)
        if self._axes_linked:
            self._link_axes()

    def drop_outdated_gates(self) -> None:
        for name, gate in list(self.gates.items()):
            if self.states.get(name) is not gate.state or self._map.action_get_triggers(name) != gate.triggers:
                del self.gates[name]
                gate.cancel(gate.last_source)

    def follow_mouse(self, has_mouse: bool) -> None:
        """Decides which axes the mouse moves, now that contexts or devices have changed."""
        self._has_mouse = has_mouse
        for state in self._mouse_axes:
            moved = self._winners(self.candidates(MOUSE_MOTION, has_mouse))
            state.hears_motion = axis_parts(state.name)[-1] in moved

    def candidates(self, controls: Collection[int], owns_device: bool) -> list[tuple[BindingSlot, Binding]]:
        """The bindings of these controls that apply to this player."""
        found = list(self._map.bindings_with(controls))
        if self.player == EVERYONE:
            return found
        is_keyboard = all(device_of(control) is DeviceKind.KEYBOARD for control in controls)
        own = [each for each in found if each[0].player == self.player and (owns_device or is_keyboard)]
        if not owns_device or (is_keyboard and not own and any(slot.player for slot, _ in found)):
            return own
        return own + [(slot, binding) for slot, binding in found if self._inherits(slot, binding)]

    def targets(
        self, candidates: list[tuple[BindingSlot, Binding]], modifiers: int, held: Collection[int]
    ) -> list[Target]:
        """What a press feeds, given the modifiers and every control that is down."""
        satisfied = [
            (slot, binding)
            for slot, binding in candidates
            if not binding.modifiers & ~modifiers and all(control in held for control in binding.controls)
        ]
        return [self._target(name) for name in self._winners(satisfied)]

    def is_active(self, action: str) -> bool:
        """Whether the contexts in force let the action be pressed."""
        slots = (BindingSlot(action, context) for context in self.active_contexts())
        return action in UI_ACTIONS or any(map(self._map.has_slot, slots))

    def active_contexts(self) -> list[str | None]:
        """From the top down to the first that blocks. None stands for the actions outside any context."""
        known = self._map.get_contexts()
        active: list[str | None] = []
        for name in reversed(self.contexts):
            active.append(name)
            if name in known and known[name].blocking:
                return active
        return [*active, None]

    def _winners(self, satisfied: list[tuple[BindingSlot, Binding]]) -> list[str]:
        builtin = [each for each in satisfied if is_builtin(each[0].action)]
        games = [each for each in satisfied if each not in builtin]
        contexts = self.active_contexts()
        top = next(filter(None, ([each for each in games if each[0].context == name] for name in contexts)), [])
        if None not in contexts or (top and top[0][0].context is not None):  # only menus work under any context
            builtin = [each for each in builtin if each[0].action in UI_ACTIONS]
        winners = _most_specific(top, top) + _most_specific(builtin, builtin + top)
        return list(dict.fromkeys(winners))

    def _inherits(self, slot: BindingSlot, binding: Binding) -> bool:
        """A player's own bindings replace the common ones on the same kind of device."""
        own = self._map.get_bindings(slot._replace(player=self.player))
        return not slot.player and all(each.device_kind is not binding.device_kind for each in own)

    def _target(self, name: str) -> Target:
        state, triggers = self.state(name), self._map.action_get_triggers(name)
        if triggers == NO_TRIGGERS:
            return state
        if name not in self.gates:
            self.gates[name] = Gate(state, triggers, self._announce)
        return self.gates[name]

    def _link_axes(self) -> None:
        self._axes_linked, self._mouse_axes = True, []
        for name, axis in self._map.get_axes().items():
            state = self.states.setdefault(name, AxisState(name, self.player, self._clock))
            assert isinstance(state, AxisState)
            pairs = zip(axis.actions, axis_parts(name), strict=False)
            directions = [[self.state(each) for each in pair if each and self._map.has_action(each)] for pair in pairs]
            state.link(axis, directions, axis.is_vector)
            state.follow()
            state.mouse = tuple(source for source in map(axis_source, axis.bindings) if source.relative)
            if state.mouse:
                state.mouse_part = self.state(axis_parts(name)[-1])
                self._mouse_axes.append(state)
        self.follow_mouse(self._has_mouse)


def _most_specific(entries: list[tuple[BindingSlot, Binding]], rivals: list[tuple[BindingSlot, Binding]]) -> list[str]:
    best = max((binding.specificity for _, binding in rivals), default=0)
    return [slot.action for slot, binding in entries if binding.specificity == best]
