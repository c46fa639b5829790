"""Pawns, and what feeds them from a player or an AI."""

from framework.control.ai import ChaseControls, PathControls, PatrolControls
from framework.control.controls import Controls, IControls
from framework.control.input_controller import InputController
from framework.control.pawn import Pawn, PawnState
from framework.control.pawn2d import Pawn2D
from framework.control.pawn3d import FirstPersonController, Pawn3D
from framework.control.touch_button import TouchScreenButton, TouchVisibilityMode

__all__ = [
    "ChaseControls",
    "Controls",
    "FirstPersonController",
    "IControls",
    "InputController",
    "PathControls",
    "PatrolControls",
    "Pawn",
    "Pawn2D",
    "Pawn3D",
    "PawnState",
    "TouchScreenButton",
    "TouchVisibilityMode",
]
