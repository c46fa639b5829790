"""The coordinator between controls, a movement controller and a body, in 2D or 3D."""

# kernel
from __future__ import annotations

from collections.abc import Callable
from copy import copy
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, cast

from framework.control.controls import Controls, IControls
from framework.movement import BaseMotion, IInputState, InputState, MovementController
from framework.movement.fields import Capturer
from framework.scene import Node


class PawnState(NamedTuple):
    """Everything that decides where a pawn goes next."""

    body: Any
    motion: Any


class Pawn(Node):
    """Each tick it refreshes its controls, applies its movement, slides, and clears the presses.

    That happens before any `_physics_process`, where `input_state` and `motion` are this tick's.
    """

    driver: Callable[[float], None] | None = None
    """Replaces `tick` while set. Prediction and interpolation step in here."""
    input_state: Any = InputState()
    """What its controls said in the latest tick."""

    _fw_derived: ClassVar[tuple[str, ...]] = ("controls", "motion", "input_state")
    _fw_controls: IControls | None = None
    _fw_movement: MovementController
    _fw_motion: BaseMotion | None = None
    _fw_input_type: type[InputState] | None = None
    _fw_capturer: Capturer | None = None
    _fw_teleports = 0
    _fw_teleport_distance: ClassVar[float]
    """The least jump that is no correction, but a teleport."""
    _fw_pose_names: ClassVar[tuple[str, ...]]
    """The properties that place it, its position first."""

    if TYPE_CHECKING:  # the body supplies these; compiled, an annotation would make each a property
        velocity = cast(Any, None)
        move_and_slide = get_body_state = cast(Callable[..., Any], None)
        is_on_floor = is_on_wall = cast(Callable[..., bool], None)
        set_body_state = _fw_keep_up = cast(Callable[..., None], None)

    @property
    def controls(self) -> Any:
        """A player's `InputController`, an AI, a recording or a remote peer. Swap it at any time."""
        if self._fw_controls is None:
            self.controls = Controls()
        return self._fw_controls

    @controls.setter
    def controls(self, controls: IControls | None) -> None:
        self._fw_controls = controls
        if attach := getattr(controls, "attach", None):
            attach(self)

    @property
    def movement(self) -> Any:
        """Its `MovementController`."""
        return self._fw_movement

    @movement.setter
    def movement(self, movement: MovementController) -> None:
        self._fw_movement = movement
        if type(self._fw_motion) is not type(movement.initial_motion()):
            self._fw_motion = None
        self._fw_movement_changed()

    @property
    def input_type(self) -> type[InputState]:
        """The class that declares its input fields. By default, the one that its movement asks for."""
        return self._fw_input_type or self.movement.input_type()

    @input_type.setter
    def input_type(self, input_type: type[InputState]) -> None:
        self._fw_input_type = input_type
        self._fw_follow_input_type()

    @property
    def motion(self) -> Any:
        """Its controller's memory, with the body's velocity and contacts as they are now."""
        motion = self._fw_motion or self._fw_movement.initial_motion()
        return motion.replace(velocity=self.velocity, on_floor=self.is_on_floor(), on_wall=self.is_on_wall())

    @motion.setter
    def motion(self, motion: Any) -> None:
        self._fw_motion, self.velocity = motion, motion.velocity

    def tick(self, delta: float) -> None:
        """One tick under its own controls."""
        controls = self._fw_controls or self.controls
        self.simulate(self.read_controls(), delta)
        controls.consume_frame()

    def read_controls(self) -> Any:
        """Refreshes its controls and freezes what they say."""
        controls = self._fw_controls or self.controls
        controls.update_continuous_state()
        if (capturer := self._fw_capturer) is None:
            capturer = self._fw_capturer = Capturer(self.input_type)
        return capturer.capture(controls)

    def simulate(self, state: IInputState, delta: float) -> None:
        """One tick under this input. With `get_state` and `set_state`, it can rewind or look ahead."""
        self.input_state = state
        self._fw_motion = motion = self._fw_movement.apply(state, self.motion, delta)
        self.velocity = motion.velocity
        self.move_and_slide()

    def get_state(self) -> PawnState:
        """A value that `set_state` returns it to exactly."""
        return PawnState(self.get_body_state(), self.motion)

    def set_state(self, state: PawnState) -> None:
        """Rewinds it."""
        self.set_body_state(state.body)
        self.motion = state.motion

    def _fw_pose_in(self, state: PawnState) -> tuple[Any, ...]:
        """What a state holds for each of `_fw_pose_names`."""
        raise NotImplementedError

    def _fw_copy_from(self, original: Any, copied: Callable[[Any], Any]) -> None:
        """Controls serve one pawn, so a duplicate needs its own."""
        super()._fw_copy_from(original, copied)
        controls = original._fw_controls
        if isinstance(controls, Node):
            self.controls = None if copied(controls) is controls else copied(controls)
        elif controls is not None:
            own = copy(controls)
            vars(own).update(copied(vars(controls)))
            self.controls = own

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_movement_changed()

    def _fw_physics_process(self, delta: float) -> None:
        (self.driver or self.tick)(delta)

    def _fw_movement_changed(self) -> None:
        self._fw_follow_input_type()

    def _fw_follow_input_type(self) -> None:
        if type(self.input_state) is not self.input_type:
            self.input_state, self._fw_capturer = self.input_type(), None
            self.controls = self._fw_controls
