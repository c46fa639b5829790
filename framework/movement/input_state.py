"""Intent: what someone wants a character to do during one tick, whoever they are."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from framework.core import Vector2


@runtime_checkable
class IInputState(Protocol):
    """All that a movement controller knows about input. A player, an AI or a network peer can supply it."""

    @property
    def move_direction(self) -> Vector2:
        """At most 1 long, with y down."""

    @property
    def jump_pressed(self) -> bool:
        """True for the one tick after a press."""

    @property
    def jump_held(self) -> bool:
        """True until the release."""

    @property
    def sprint_held(self) -> bool:
        """True while sprinting."""


@dataclass(frozen=True)
class InputState:
    """The frozen value of `IInputState`.

    To add fields, subclass it as a frozen dataclass and name the subclass as a pawn's `input_type`. A field has a
    default, and is a bool, a number, a vector, a cell, a rectangle, a `Color` or a `NodePath`. One called `*_pressed`
    or `*_released` lasts a single tick.
    """

    move_direction: Vector2 = Vector2.ZERO
    jump_pressed: bool = False
    jump_held: bool = False
    sprint_held: bool = False
