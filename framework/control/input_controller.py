"""Controls that a player operates."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from framework.control.controls import Controls
from framework.core import Vector2
from framework.core.errors import UnknownNameError, unknown
from framework.input import InputEvent
from framework.input.controls import DIRECTIONS
from framework.movement import InputState
from framework.movement.fields import InputField, input_fields
from framework.scene import Node

_MOVES = tuple(f"move_{direction}" for direction in DIRECTIONS)
_OPTIONAL = {"move", *_MOVES, "jump", "sprint", "fly", "descend", "yaw", "pitch"}  # a game may lack these


class InputController(Node, Controls):
    """Fills each input field from the action that it is named after.

    `jump_pressed` and `jump_held` follow `jump`, and a float or Vector2 follows the action or axis of its own name.
    `move_direction` is the axis `move` or, without one, `move_left`, `move_right`, `move_up` and `move_down`. A field
    that a subclass defines as a property is left to it. Only the peer with authority over the node is heard.
    """

    actions: Mapping[str, str] = {}
    """Other names to use, such as `{"jump": "hop"}`."""

    _polled: tuple[tuple[InputField, str], ...] = ()
    _caught: tuple[tuple[InputField, str], ...] = ()
    _input_type = InputState

    def attach(self, pawn: Any) -> None:
        """Becomes the pawn's child, unless you have put it elsewhere, so that it shares its player and its pause."""
        if self._parent is not None and self._parent is self.pawn and pawn is not self.pawn:
            self._parent.remove_child(self)
        if self._parent is None:
            pawn.add_child(self)
        super().attach(pawn)
        self.consume_frame()

    def update_continuous_state(self) -> None:
        """Polls whatever is held."""
        is_heard = self._is_inside_tree and self.is_multiplayer_authority()
        for field, action in self._polled:
            setattr(self, field.name, self._poll(field, action) if is_heard else field.default)

    def _unhandled_input(self, event: InputEvent) -> None:
        for field, action in self._caught:
            if action in event._match.actions and self.is_multiplayer_authority():
                happened = event.is_action_pressed if field.name.endswith("_pressed") else event.is_action_released
                if happened(action):
                    setattr(self, field.name, True)

    def _internal_enter_tree(self) -> None:
        self._adopt(self._input_type)

    def _adopt(self, input_type: type[InputState]) -> None:
        super()._adopt(input_type)
        self._input_type = input_type
        fields = [
            each for each in input_fields(input_type) if not isinstance(getattr(type(self), each.name, 0), property)
        ]
        stems = {field: _stem(field) for field in fields}
        for name in self.actions.keys() - {*stems.values(), *_MOVES}:
            raise UnknownNameError(unknown("input", name, [*stems.values(), *_MOVES]))
        self._one_shots = tuple(field.name for field in fields if field.is_one_shot)
        self._caught = tuple(
            (field, self.actions.get(stem, stem)) for field, stem in stems.items() if field.is_one_shot
        )
        self._polled = tuple(
            (field, self.actions.get(stem, stem)) for field, stem in stems.items() if not field.is_one_shot
        )
        self._unchecked = [action for _, action in self._caught if action not in _OPTIONAL]

    def _poll(self, field: InputField, action: str) -> Any:
        while self._unchecked:  # not sooner, since a derived action may be bound in _ready
            self.input.is_action_pressed(self._unchecked.pop())
        if field.name == "move_direction" and (self._renames_moves() or not self._exists(action)):
            return self._poll_directions()
        if not self._exists(action):
            return field.default
        if field.kind is Vector2:
            return self.input.get_vec2_action(action)
        return (
            self.input.is_action_pressed(action)
            if field.kind is bool
            else field.kind(self.input.get_float_action(action))
        )

    def _poll_directions(self) -> Vector2:
        names = [self.actions.get(name, name) for name in _MOVES]
        left, right, up, down = [name if self._exists(name) else None for name in names]
        if left and right and up and down:
            return self.input.get_vector(left, right, up, down)
        strengths = [self.input.get_action_strength(name) if name else 0.0 for name in (left, right, up, down)]
        return Vector2(strengths[1] - strengths[0], strengths[3] - strengths[2]).limit_length()

    def _renames_moves(self) -> bool:
        return bool(self.actions) and not self.actions.keys().isdisjoint(_MOVES)

    def _exists(self, action: str) -> bool:
        """True also for a name that has to exist, so that polling it reports the mistake."""
        return action not in _OPTIONAL or self.input.has_action(action)


def _stem(field: InputField) -> str:
    if field.name == "move_direction":
        return "move"
    stem, _, ending = field.name.rpartition("_")
    return stem if field.kind is bool and ending in ("pressed", "released", "held") else field.name
