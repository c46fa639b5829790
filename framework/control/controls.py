"""What feeds a pawn."""

from __future__ import annotations

from typing import Any, Protocol
from weakref import ref

from framework.core import Object, Vector2
from framework.movement import IInputState, InputState
from framework.movement.fields import input_fields


class IControls(IInputState, Protocol):
    """An `IInputState` that a pawn can refresh and reset. If it has an `attach(pawn)` method, that is called too."""

    def update_continuous_state(self) -> None:
        """Called at the start of each tick."""

    def consume_frame(self) -> None:
        """Called at the end of each tick, to clear presses."""


class Controls(Object):
    """Controls that hold whatever you set on them. Subclass this, and set the fields each tick, to write an AI."""

    move_direction = Vector2.ZERO
    jump_pressed = False
    jump_held = False
    sprint_held = False

    _fw_pawn: ref[Any] | None = None  # weak, since the pawn holds its controls
    _fw_one_shots: tuple[str, ...] = ("jump_pressed",)

    @property
    def pawn(self) -> Any:
        """The pawn that it was last given to, while that exists; or None."""
        return self._fw_pawn and self._fw_pawn()

    @pawn.setter
    def pawn(self, pawn: Any) -> None:
        self._fw_pawn = None if pawn is None else ref(pawn)

    def attach(self, pawn: Any) -> None:
        """Called when it is given to a pawn."""
        self.pawn = pawn
        self._fw_adopt(pawn.input_type)

    def update_continuous_state(self) -> None:
        """Called at the start of each tick. Decide here."""

    def consume_frame(self) -> None:
        """Clears every `*_pressed` and `*_released` field."""
        for name in self._fw_one_shots:
            if getattr(self, name, False):
                setattr(self, name, False)

    def assume(self, state: InputState) -> None:
        """Takes on every field of a frozen state."""
        for field in input_fields(type(state)):
            setattr(self, field.name, getattr(state, field.name))

    def _fw_adopt(self, input_type: type[InputState]) -> None:
        self._fw_one_shots = tuple(field.name for field in input_fields(input_type) if field.is_one_shot)
