"""`Pawn2D`."""

from framework.control.pawn import Pawn
from framework.movement import MovementController, PlatformerMovement, TopDownMovement
from framework.physics import CharacterBody2D, MotionMode


class Pawn2D(CharacterBody2D, Pawn):
    """A character that its `controls` steer through its `movement`. It cannot tell who is at the controls.

    The two stock movements choose the `motion_mode` that suits them.
    """

    floor_snap_length = 8.0  # enough to sprint down a 45 degree slope
    _fw_movement: MovementController = PlatformerMovement()

    def _fw_movement_changed(self) -> None:
        super()._fw_movement_changed()
        if isinstance(self.movement, PlatformerMovement | TopDownMovement):
            is_grounded = isinstance(self.movement, PlatformerMovement)
            self.motion_mode = MotionMode.GROUNDED if is_grounded else MotionMode.FLOATING
