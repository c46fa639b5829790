"""`Pawn3D`, and the controls that look round with a mouse or a stick."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from math import remainder, tau
from typing import Any

from framework.control.input_controller import InputController
from framework.control.pawn import Pawn, PawnState
from framework.core import clamp, is_instance_valid
from framework.core.conversions import finite
from framework.core.vector3 import vector3
from framework.input import MouseMode
from framework.input.axes import without_mouse
from framework.movement import IInputState
from framework.movement.fields import capture
from framework.movement.first_person import MAX_PITCH, FirstPersonInput, FirstPersonMovement, Motion3D
from framework.spatial import CharacterBody3D, Node3D


class Pawn3D(Pawn, CharacterBody3D):
    """A `CharacterBody3D` that its controls and its movement drive. Its body yaws, and its `head` pitches.

    Controls with a `yaw` turn it. Under a player, or controls with none, it goes wherever it has been turned to face.
    A movement may choose another heading, by setting its motion's `yaw`.
    """

    _fw_movement = FirstPersonMovement()
    _fw_teleport_distance = 3.0
    _fw_pose_names = "position", "yaw", "pitch"
    _fw_look_pitch = 0.0
    _fw_faced = 0.0, 0.0  # the yaw and pitch that it and its motion last agreed on
    _fw_lead: float | None = None  # how far a player's look is from its heading, once its movement has chosen that
    _fw_looked: tuple[object, Any] = (None, None)

    @cached_property
    def head(self) -> Node3D:
        """A child that looks up and down. Raise it to eye level, and put a camera in it."""
        return self.add_child(Node3D(name="Head", rotation=(self._fw_look_pitch, 0, 0)))

    @property
    def yaw(self) -> float:
        """Its heading, in radians to the left of -z."""
        return self.rotation.y

    @yaw.setter
    def yaw(self, yaw: float) -> None:
        if yaw != self.rotation.y:
            self.rotation = self.rotation.with_y(remainder(yaw, tau))

    @property
    def pitch(self) -> float:
        """Where its head looks, in radians above the horizon. It stops just short of straight up and down."""
        return self._fw_look_pitch

    @pitch.setter
    def pitch(self, pitch: float) -> None:
        if pitch != self._fw_look_pitch:
            self._fw_look_pitch = clamp(finite(pitch), -MAX_PITCH, MAX_PITCH)
            if is_instance_valid(vars(self).get("head")):
                self.head.rotation = vector3(self._fw_look_pitch, 0.0, 0.0)

    def read_controls(self) -> Any:
        """Refreshes its controls and freezes what they say, with its own look if they have none."""
        state = super().read_controls()
        if not isinstance(state, FirstPersonInput) or (hasattr(self.controls, "yaw") and not self._fw_is_players()):
            return state
        yaw = remainder(self.yaw + self._fw_lead, tau) if self._fw_lead and self._fw_is_players() else self.yaw
        key = state, yaw, self.pitch
        if key != self._fw_looked[0]:
            self._fw_looked = key, capture(type(state), replace(state, yaw=yaw, pitch=self.pitch))
        return self._fw_looked[1]

    def simulate(self, state: IInputState, delta: float) -> None:
        """One tick under this input."""
        look = getattr(state, "yaw", None)
        if look is None:
            self._fw_note_turn()
        super().simulate(state, delta)
        if look is None or not self._fw_is_players():
            self._fw_face_motion()
        else:
            self._fw_heed_heading(look)

    def get_state(self) -> PawnState:
        """A value that `set_state` returns it to exactly."""
        if not hasattr(self.input_state, "yaw"):
            self._fw_note_turn()
        return super().get_state()

    def set_state(self, state: PawnState) -> None:
        """Rewinds it. A player's own view is left alone, so that corrections from a server never jerk it."""
        super().set_state(state)
        if not (hasattr(self.input_state, "yaw") and self._fw_is_players()):
            self._fw_face_motion()

    def reset_physics_interpolation(self) -> None:
        """Call on teleporting it: it then jumps on screen and does not glide, on every peer."""
        super().reset_physics_interpolation()
        self._fw_teleports += 1

    def _fw_pose_in(self, state: PawnState) -> tuple[Any, ...]:
        look = state.motion if isinstance(state.motion, Motion3D) else self
        return vector3(*state.body[:3]), look.yaw, look.pitch

    def _fw_is_players(self) -> bool:
        controls = self._fw_controls
        return isinstance(controls, InputController) and controls.is_multiplayer_authority()

    def _fw_face_motion(self) -> None:
        if isinstance(self._fw_motion, Motion3D):
            self.yaw, self.pitch = self._fw_motion.yaw, self._fw_motion.pitch
            self._fw_faced = self.yaw, self.pitch

    def _fw_heed_heading(self, look: float) -> None:
        """A player's pawn faces their look until its movement chooses another heading. One of 0 may just be unset."""
        heading = getattr(self._fw_motion, "yaw", look)
        if (self._fw_lead is not None or heading not in (look, 0.0)) and not self.multiplayer.is_replaying:
            self._fw_lead, self.yaw = look - heading, heading

    def _fw_note_turn(self) -> None:
        """With no look in its input, only its motion can remember that the game has turned it."""
        if self._fw_faced != (self.yaw, self.pitch) and isinstance(motion := self.motion, Motion3D):
            self._fw_faced = self.yaw, self.pitch
            self._fw_motion = motion.replace(yaw=self.yaw, pitch=self.pitch)


class FirstPersonController(InputController):
    """An `InputController` that also turns its `Pawn3D` by the axis `look`, in every frame."""

    look_axis = "look"
    mouse_sensitivity = 0.0025
    """Radians for each pixel."""
    stick_speed = 3.0
    """Radians a second at full tilt."""
    needs_capture = True
    """Whether the mouse looks only while it is captured."""

    def _pre_process(self, delta: float) -> None:
        if self.pawn is None or self.pawn.controls is not self or not self.is_multiplayer_authority():
            return
        total = self.input.get_vec2_action(self.look_axis)
        stick = without_mouse(self.input, self.look_axis)
        turn = stick * (self.stick_speed * delta)
        if self.input.mouse_mode is MouseMode.CAPTURED or not self.needs_capture:
            turn += (total - stick) * self.mouse_sensitivity
        if turn:
            self.pawn.yaw -= turn.x
            self.pawn.pitch -= turn.y
