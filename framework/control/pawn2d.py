"""`Pawn2D`."""

from framework.control.pawn import Pawn, PawnState
from framework.core import Vector2
from framework.movement import MovementController, PlatformerMovement, TopDownMovement
from framework.physics import CharacterBody2D, MotionMode
from framework.physics.platform import TELEPORT


class Pawn2D(CharacterBody2D, Pawn):
    """A character that its `controls` steer through its `movement`. It cannot tell who is at the controls.

    The two stock movements choose the `motion_mode` that suits them.
    """

    floor_snap_length = 8.0  # enough to sprint down a 45 degree slope
    _fw_movement: MovementController = PlatformerMovement()
    _fw_teleport_distance = TELEPORT
    _fw_pose_names = ("position",)

    def reset_physics_interpolation(self) -> None:
        """Call on teleporting it: it then jumps on screen and does not glide, on every peer."""
        super().reset_physics_interpolation()
        self._fw_teleports += 1

    def _fw_pose_in(self, state: PawnState) -> tuple[Vector2]:
        return (Vector2(*state.body[:2]),)

    def _fw_movement_changed(self) -> None:
        super()._fw_movement_changed()
        if isinstance(self.movement, PlatformerMovement | TopDownMovement):
            is_grounded = isinstance(self.movement, PlatformerMovement)
            self.motion_mode = MotionMode.GROUNDED if is_grounded else MotionMode.FLOATING
