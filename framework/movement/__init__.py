"""Intent, and the pure controllers that turn it into motion. Nothing here knows about nodes or devices."""

from framework.movement.controller import JumpingMovement, MovementController
from framework.movement.first_person import FirstPersonInput, FirstPersonMovement, Motion3D
from framework.movement.input_state import IInputState, InputState
from framework.movement.motion import BaseMotion, Motion
from framework.movement.platformer import PlatformerMovement
from framework.movement.top_down import TopDownMovement

__all__ = [
    "BaseMotion",
    "FirstPersonInput",
    "FirstPersonMovement",
    "IInputState",
    "InputState",
    "JumpingMovement",
    "Motion",
    "Motion3D",
    "MovementController",
    "PlatformerMovement",
    "TopDownMovement",
]
