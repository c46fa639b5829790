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
_POLLED = (bool, int, float, Vector2)


class InputController(Node, Controls):
    """Fills each input field from the action that it is named after.

    `jump_pressed` and `jump_held` follow `jump`, and a float or Vector2 follows the action or axis of its own name.
    `move_direction` is the axis `move` or, without one, `move_left`, `move_right`, `move_up` and `move_down`. A field
    of another type, or that a subclass defines as a property, is left to the game. Only the peer with authority over
    the node is heard.

    A game need not have an action for each built-in field. It must for its own fields, and for any name in `actions`.
    """

    actions: Mapping[str, str] = {}
    """Other names to use, such as `{"jump": "hop"}`."""

    _fw_stems: Mapping[InputField, str] = {}
    """The fields that it fills, each with the name of its action before any renaming."""

    def attach(self, pawn: Any) -> None:
        """Becomes the pawn's child, unless you have put it elsewhere, so that it shares its player and its pause."""
        if self.get_parent() is not None and self.get_parent() is self.pawn and pawn is not self.pawn:
            self._fw_require_parent().remove_child(self)
        super().attach(pawn)
        if self.get_parent() is None:
            pawn.add_child(self)
        self.consume_frame()

    def update_continuous_state(self) -> None:
        """Polls whatever is held."""
        if self.actions:  # not sooner, since a pawn may be given its controls before its movement
            self._fw_check_renamed()
        is_heard = self._fw.is_inside_tree and self.is_multiplayer_authority()
        for field, stem in self._fw_stems.items():
            # A press is polled too, which finds a mistyped name.
            value = self._fw_poll(field, stem) if is_heard else field.default
            if not field.is_one_shot:
                setattr(self, field.name, value)

    def _unhandled_input(self, event: InputEvent) -> None:
        for field, stem in self._fw_stems.items():
            action = self.actions.get(stem, stem)
            if field.is_one_shot and self.input.has_action(action) and event.is_action(action):
                happened = event.is_action_pressed if field.name.endswith("_pressed") else event.is_action_released
                if happened(action) and self.is_multiplayer_authority():
                    setattr(self, field.name, True)

    def _fw_enter_tree(self) -> None:
        if self.pawn is None:
            self._fw_adopt(InputState)

    def _fw_adopt(self, input_type: type[InputState]) -> None:
        fields = [each for each in input_fields(input_type) if self._fw_is_polled(each)]
        self._fw_stems = {field: _stem(field) for field in fields}
        self._fw_one_shots = tuple(field.name for field in fields if field.is_one_shot)

    def _fw_is_polled(self, field: InputField) -> bool:
        return field.kind in _POLLED and not isinstance(getattr(type(self), field.name, None), property)

    def _fw_poll(self, field: InputField, stem: str) -> Any:
        action = self._fw_action_for(stem) if field.is_built_in else self.actions.get(stem, stem)
        if stem == "move" and (action is None or not self.actions.keys().isdisjoint(_MOVES)):
            return self._fw_poll_directions()
        if action is None:
            return field.default
        if field.kind is bool:
            return self.input.is_action_pressed(action)
        if field.kind is Vector2:
            return self.input.get_vec2_action(action)
        return field.kind(self.input.get_float_action(action))

    def _fw_poll_directions(self) -> Vector2:
        left, right, up, down = actions = [self._fw_action_for(name) for name in _MOVES]
        if left and right and up and down:
            return self.input.get_vector(left, right, up, down)
        west, east, north, south = (self.input.get_action_strength(each) if each else 0.0 for each in actions)
        return Vector2(east - west, south - north).limit_length()

    def _fw_action_for(self, stem: str) -> str | None:
        """None if the game does without this built-in input."""
        return self.actions.get(stem) or (stem if self.input.has_action(stem) else None)

    def _fw_check_renamed(self) -> None:
        known = [*self._fw_stems.values(), *_MOVES]
        for name in self.actions:
            if name not in known:
                raise UnknownNameError(unknown("input", name, known))


def _stem(field: InputField) -> str:
    if field.name == "move_direction":
        return "move"
    stem, _, ending = field.name.rpartition("_")
    return stem if field.kind is bool and ending in ("pressed", "released", "held") else field.name
