"""Intent, and the pure controllers that turn it into motion. Nothing here knows about nodes or devices."""

from framework.movement.controller import JumpingMovement, MovementController
from framework.movement.input_state import IInputState, InputState
from framework.movement.motion import BaseMotion, Motion
from framework.movement.platformer import PlatformerMovement
from framework.movement.top_down import TopDownMovement

__all__ = [
    "BaseMotion",
    "IInputState",
    "InputState",
    "JumpingMovement",
    "Motion",
    "MovementController",
    "PlatformerMovement",
    "TopDownMovement",
]
