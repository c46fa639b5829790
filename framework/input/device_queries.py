"""The part of `Input` that is about keys, the mouse and gamepads."""

from __future__ import annotations

from framework.core import Signal, Vector2
from framework.input import controls
from framework.input.binding import key_control
from framework.input.devices import DeviceKind, JoyAxis, JoyButton, MouseButton, MouseMode
from framework.input.events import InputEvent
from framework.input.holds import Hold, Tilt
from framework.input.pipeline import Pipeline
from framework.input.routes import Route
from framework.input.seating import Joypad


class DeviceQueries:
    """Like actions, these never show what the UI took. Prefer actions, which players can rebind."""

    player: int
    _pipeline: Pipeline

    def available(self) -> bool:
        """False until a window or a script has fed the tree."""
        return self._pipeline.router.is_fed or bool(self._pipeline.router.queue)

    def is_anything_pressed(self) -> bool:
        """Whether any key, button or stick is held."""
        return any(hold.is_down() for hold in self._pipeline.router.held_inputs.holds.values() if self._is_mine(hold))

    def get_held_events(self) -> list[InputEvent]:
        """The latest event of each control that is down on any device, those that the UI took included."""
        return [hold.event for hold in self._pipeline.router.held_inputs.holds.values() if hold.is_down()]

    def is_key_pressed(self, key: int) -> bool:
        """Whether the key with this label is held."""
        return self._is_held(key_control(key, by_letter=True))

    def is_physical_key_pressed(self, key: int) -> bool:
        """Whether the key at this US position is held."""
        return self._is_held(key)

    def is_key_just_pressed(self, key: int) -> bool:
        """`is_action_just_pressed` for a key."""
        return self._has_edge(self._pipeline.clock.current.pressed, key_control(key, by_letter=True))

    def is_key_just_released(self, key: int) -> bool:
        """`is_action_just_released` for a key."""
        return self._has_edge(self._pipeline.clock.current.released, key_control(key, by_letter=True))

    def is_mouse_button_pressed(self, button: MouseButton) -> bool:
        """Whether the button is held."""
        return self._is_held(controls.MOUSE + button)

    def is_mouse_button_just_pressed(self, button: MouseButton) -> bool:
        """`is_action_just_pressed` for a mouse button."""
        return self._has_edge(self._pipeline.clock.current.pressed, controls.MOUSE + button)

    def is_mouse_button_just_released(self, button: MouseButton) -> bool:
        """`is_action_just_released` for a mouse button."""
        return self._has_edge(self._pipeline.clock.current.released, controls.MOUSE + button)

    def get_mouse_position(self) -> Vector2:
        """From the viewport's top left, also over the UI. It stands still while the mouse is captured."""
        return self._pipeline.router.mouse_position

    def get_mouse_delta(self) -> Vector2:
        """The movement in this frame or tick, whatever the window's size: for looking round."""
        return self._if_mine(self._pipeline.clock.current.motion)

    def get_mouse_canvas_delta(self) -> Vector2:
        """The movement in this frame or tick, in the viewport's coordinates: for dragging."""
        return self._if_mine(self._pipeline.clock.current.canvas_motion)

    def get_scroll_delta(self) -> Vector2:
        """The wheel's notches in this frame or tick. Right, and away from the user, are positive."""
        turns = self._pipeline.clock.current.turns
        return sum((turn for route, turn in turns if route.reaches(self.player)), Vector2.ZERO)

    @property
    def mouse_mode(self) -> MouseMode:
        """Whether the pointer is visible, hidden or captured."""
        return self._pipeline.mouse_mode

    @mouse_mode.setter
    def mouse_mode(self, mode: MouseMode) -> None:
        self._pipeline.mouse_mode = MouseMode(mode)
        self._pipeline.router.is_mouse_captured = self._pipeline.mouse_mode is MouseMode.CAPTURED

    @property
    def joy_connection_changed(self) -> Signal[int, bool]:
        """Emitted with the device, and whether it is now connected."""
        return self._pipeline.router.joy_connection_changed

    @property
    def vibration_requested(self) -> Signal[int, float, float, float]:
        """Emitted with the arguments of `start_joy_vibration`. A window obeys it, and a test can listen."""
        return self._pipeline.vibration_requested

    def get_connected_joypads(self) -> list[int]:
        """The device numbers of the gamepads that are plugged in or, for one player, assigned to them."""
        seating = self._pipeline.seating
        if self.player:
            return sorted(device for device, player in seating.joypad_players.items() if player == self.player)
        return sorted(seating.joypads)

    def get_joy_name(self, device: int) -> str:
        """What the gamepad calls itself."""
        return self._pipeline.seating.joypads.get(device, Joypad()).name

    def is_joy_button_pressed(self, device: int, button: JoyButton) -> bool:
        """Whether that gamepad's button is held."""
        hold = self._pipeline.router.held_inputs.holds.get((controls.PAD_BUTTON + button, device))
        return hold is not None and self._is_mine(hold)

    def get_joy_axis(self, device: int, axis: JoyAxis) -> float:
        """That gamepad's axis, with no deadzone."""
        for sign in (-1, 1):
            tilt = self._pipeline.router.held_inputs.holds.get(
                (controls.half_axis(controls.PAD_AXIS, axis, sign), device)
            )
            if isinstance(tilt, Tilt) and self._is_mine(tilt):
                return sign * tilt.value
        return 0.0

    def start_joy_vibration(self, device: int, weak: float, strong: float, duration: float = 0.0) -> None:
        """Runs the two motors, each from 0 to 1, for `duration` seconds; 0 means until stopped."""
        self.vibration_requested.emit(device, weak, strong, duration)

    def stop_joy_vibration(self, device: int) -> None:
        """Stops both motors."""
        self.vibration_requested.emit(device, 0.0, 0.0, 0.0)

    def _is_mine(self, hold: Hold) -> bool:
        return hold.is_polled and hold.route.reaches(self.player)

    def _is_held(self, control: int) -> bool:
        for hold in self._pipeline.router.held_inputs.holds.values():
            if control in hold.route.controls and self._is_mine(hold):
                return True
        return False

    def _has_edge(self, edges: list[object], control: int) -> bool:
        for each in edges:  # noqa: SIM110 (a generator costs more than the whole query)
            if isinstance(each, Route) and control in each.controls and each.reaches(self.player):
                return True
        return False

    def _if_mine(self, delta: Vector2) -> Vector2:
        return delta if self._pipeline.seating.owns(self.player, DeviceKind.KEYBOARD, 0) else Vector2.ZERO
