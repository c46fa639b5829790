"""Pawns, and what feeds them from a player or an AI."""

from framework.control.controls import Controls, IControls
from framework.control.input_controller import InputController
from framework.control.pawn import Pawn, PawnState

__all__ = ["Controls", "IControls", "InputController", "Pawn", "PawnState"]
