"""`AnimationNodeStateMachine`, and its transitions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import TYPE_CHECKING, Any

from framework.core import Property, Resource, UnknownNameError, Vector2
from framework.core.conversions import not_negative
from framework.scene.animation.graph.container import NamedNodes
from framework.scene.animation.graph.expressions import parsed
from framework.scene.animation.graph.machine import MachineRunner
from framework.scene.animation.graph.node import AnimationRootNode, as_curve, checked_name
from framework.scene.animation.graph.routes import END, START

if TYPE_CHECKING:
    Curve = Any  # it is on a higher floor; a scene file finds the real class by this name


class SwitchMode(IntEnum):
    """Whether a transition is made at once, at once and to the same time in the next state, or when a state ends."""

    IMMEDIATE = 0
    SYNC = 1
    AT_END = 2


class AdvanceMode(IntEnum):
    """Whether a transition is never taken, taken by `travel`, or also by itself whenever its conditions hold."""

    DISABLED = 0
    ENABLED = 1
    AUTO = 2


class StateMachineType(IntEnum):
    """When it is entered again, a ROOT goes back to Start and a NESTED one restarts its state. GROUPED only tidies."""

    ROOT = 0
    NESTED = 1
    GROUPED = 2


def _as_expression(text: str) -> str:
    if text.strip():
        parsed(text)
    return text.strip()


def _as_priority(number: int) -> int:
    return int(not_negative(number))


class AnimationNodeStateMachineTransition(Resource):
    """A way from one state to another."""

    xfade_time = Property(0.0, not_negative)
    xfade_curve = Property["Curve | None"](None, as_curve)
    switch_mode = Property(SwitchMode.IMMEDIATE, SwitchMode)
    break_loop_at_end = False
    """Whether, for AT_END, a loop ends after one pass."""
    reset = True
    """Whether the next state starts from its beginning."""
    priority = Property(1, _as_priority)
    """Of several that could be taken, the lowest is."""
    advance_mode = Property(AdvanceMode.ENABLED, AdvanceMode)
    advance_condition = Property("", lambda name: name and checked_name(name))
    """For AUTO, the name of a parameter under `conditions/` that must be true."""
    advance_expression = Property("", _as_expression)
    """For AUTO, what must be true of the tree's base node: `is_on_floor() and velocity.x != 0`."""


class AnimationNodeStateMachine(NamedNodes):
    """Plays one state at a time, from "Start" on. Its parameter `playback` steers it."""

    state_machine_type = Property(StateMachineType.ROOT, StateMachineType)
    allow_transition_to_self = False
    """Whether travelling to the current state starts it again."""
    reset_ends = False
    """Whether a fade from Start, or to End, is one from or to the RESET animation."""

    _fw_ways: Mapping[tuple[str, str], AnimationNodeStateMachineTransition] = {}
    _fw_positions: Mapping[str, Vector2] = {START: Vector2(200, 100), END: Vector2(900, 100)}
    _fw_built_in = START, END
    _fw_kind = AnimationRootNode
    _fw_runner = MachineRunner

    def __init__(self, **properties: Any) -> None:
        super().__init__(**dict(sorted(properties.items(), key=lambda each: each[0] != "states")))

    @property
    def states(self) -> Mapping[str, Any]:
        """What plays in each state: `{"idle": "idle", "move": blend_space}`."""
        return dict(self._fw_nodes)

    @states.setter
    def states(self, states: Mapping[str, AnimationRootNode | str]) -> None:
        self._fw_set_nodes(states)

    @property
    def transitions(self) -> Mapping[str, Mapping[str, AnimationNodeStateMachineTransition]]:
        """By the state that each leaves, and then by the one that it leads to."""
        table: dict[str, dict[str, AnimationNodeStateMachineTransition]] = {}
        for (old, new), transition in self._fw_ways.items():
            table.setdefault(old, {})[new] = transition
        return table

    @transitions.setter
    def transitions(self, table: Mapping[str, Mapping[str, AnimationNodeStateMachineTransition]]) -> None:
        self._fw_set_ways({(old, new): each for old, ways in table.items() for new, each in ways.items()})

    def add_transition(self, from_: str, to: str, transition: AnimationNodeStateMachineTransition) -> None:
        """Adds a transition, in place of any from the one state to the other."""
        self._fw_set_ways({**self._fw_ways, (from_, to): transition})

    def remove_transition(self, from_: str, to: str) -> None:
        """Removes a transition."""
        if not self.has_transition(from_, to):
            raise UnknownNameError(f'there is no transition from "{from_}" to "{to}"')
        self._fw_set_ways({ends: each for ends, each in self._fw_ways.items() if ends != (from_, to)})

    def has_transition(self, from_: str, to: str) -> bool:
        """Whether there is one from the one state to the other."""
        return (from_, to) in self._fw_ways

    def get_transition_count(self) -> int:
        """How many transitions it has."""
        return len(self._fw_ways)

    def get_transition(self, index: int) -> AnimationNodeStateMachineTransition:
        """A transition, by the order in which they were added."""
        return list(self._fw_ways.values())[index]

    def get_transition_from(self, index: int) -> str:
        """The state that a transition leaves."""
        return list(self._fw_ways)[index][0]

    def get_transition_to(self, index: int) -> str:
        """The state that a transition leads to."""
        return list(self._fw_ways)[index][1]

    def _fw_parts(self) -> Iterable[Resource]:
        return *self._fw_nodes.values(), *self._fw_ways.values()

    def _fw_set_ways(self, ways: dict[tuple[str, str], Any]) -> None:
        for (old, new), transition in ways.items():
            if self._fw_known(old) in (END, self._fw_known(new)) or new == START:
                raise ValueError(f'no transition can lead from "{old}" to "{new}"')
            if not isinstance(transition, AnimationNodeStateMachineTransition):
                raise TypeError(f"this takes an AnimationNodeStateMachineTransition, and {transition!r:.80} is not one")
        self._fw_set_parts(_fw_ways=ways)

    def _fw_joins_among(self, names: set[str]) -> dict[str, Any]:
        return {"_fw_ways": {ends: each for ends, each in self._fw_ways.items() if {*ends} <= names}}
