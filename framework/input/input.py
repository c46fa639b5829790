"""`Input`: what a node knows as `self.input`."""

# kernel
from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar, final

from framework.core import Signal, Vector2
from framework.core.godot_globals import NoSingleton
from framework.core.native import native
from framework.core.vector2 import Vector2Like, as_vector
from framework.input import controls
from framework.input.axes import Axis, axis_source, check_deadzone, name_of_directions
from framework.input.binding import Binding, BindingLike, key_control
from framework.input.callbacks import DispatchRule, Watch
from framework.input.clock import Clock
from framework.input.controls import MODIFIER_BITS
from framework.input.derived import DerivedState
from framework.input.devices import CursorShape, DeviceKind, JoyAxis, JoyButton, MouseButton, MouseMode
from framework.input.events import (
    InputEvent,
    InputEventAction,
    InputEventKey,
    InputEventMouse,
    InputEventMouseButton,
    InputEventMouseMotion,
    InputEventPress,
    InputEventReleaseAll,
    InputEventScreen,
    InputEventScreenDrag,
    modifier_properties,
)
from framework.input.holds import Hold, Tilt
from framework.input.input_map import BindingSlot, axis_parts
from framework.input.pipeline import Pipeline
from framework.input.prompts import whole_label
from framework.input.router import Router, source_of
from framework.input.routes import Route
from framework.input.scope import CallbackHandle, ProviderHandle
from framework.input.seat import EVERYONE
from framework.input.seating import Invitation, Joypad
from framework.input.states import ActionState, AxisState

EventT = TypeVar("EventT", bound=InputEvent)
_POINTING, _MOVING = (InputEventMouse, InputEventScreen), (InputEventMouseMotion, InputEventScreenDrag)
_MOTION_VECTORS = "position", "relative", "screen_relative"


@final
@native
class Input(metaclass=NoSingleton):
    """The state of the controls, for all devices together or for one local player.

    Actions, axes and derived actions share one namespace, and every query takes any of them.
    """

    __dict__: dict[str, Any]
    __weakref__: object

    def __init__(self, pipeline: Pipeline, player: int = EVERYONE, family: dict[int, Input] | None = None) -> None:
        self.player = player
        """The local player that this answers for, or 0 for all devices together."""
        self._pipeline, self._seat = pipeline, pipeline.seating.seat(player)
        self._router: Router = pipeline.router
        self._clock: Clock = pipeline.clock
        self._states: dict[str, ActionState] = self._seat.states
        self._vectors: dict[object, AxisState] = self._seat.vectors
        self._family = {} if family is None else family
        self._family[player] = self

    # Actions

    def has_action(self, action: str) -> bool:
        """Whether there is an action, axis or derived action with this name."""
        return action in self._states or self._pipeline.find(self.player, action) is not None

    def is_action_pressed(self, action: str) -> bool:
        """Whether any of its bindings is held."""
        state: ActionState | None = self._states.get(action)
        return (self._state(action) if state is None else state).pressed

    def is_action_just_pressed(self, action: str) -> bool:
        """True in exactly one `_process` and one `_physics_process` after a press, however short."""
        if self._state(action) in self._clock.current.pressed:
            self._clock.last_asked = action
            return True
        return False

    def is_action_just_released(self, action: str) -> bool:
        """True in exactly one `_process` and one `_physics_process` after a release."""
        return self._state(action) in self._clock.current.released

    def get_action_press_count(self, action: str) -> int:
        """How many presses `is_action_just_pressed` stands for, so that two quick taps stay two."""
        return self._clock.current.pressed.count(self._state(action))

    def get_action_strength(self, action: str) -> float:
        """From 0 at the deadzone to 1."""
        return self._state(action).strength

    def get_action_raw_strength(self, action: str) -> float:
        """From 0 to 1, ignoring the deadzone."""
        return self._state(action).raw

    def get_hold_progress(self, action: str) -> float:
        """How far a `hold` trigger has got, from 0 to 1, for drawing a ring."""
        pressed = self._state(action).pressed
        progress = self._seat.gates[action].hold_progress() if action in self._seat.gates else None
        return float(pressed) if progress is None else progress

    def get_axis(self, negative: str, positive: str) -> float:
        """The second action's strength less the first's."""
        return self._state(positive).strength - self._state(negative).strength

    def get_vector(self, left: str, right: str, up: str, down: str, deadzone: float = -1.0) -> Vector2:
        """At most 1 long, with a round deadzone: by default the average of the four actions'."""
        key = left, right, up, down, deadzone
        known: AxisState | None = self._vectors.get(key)
        if known is not None:
            return known.value
        check_deadzone(max(deadzone, 0.0))
        axis = AxisState("", self.player, self._clock)
        directions = [[self._state(name)] for name in key[:4]]
        axis.link(Axis(deadzone=deadzone if deadzone >= 0 else None), directions, is_vector=True)
        if len(self._vectors) < 64 and not any(isinstance(state, DerivedState) for state in axis.parts):
            axis.follow()  # from now on it is worked out when an event arrives
            self._vectors[key] = axis
        else:
            axis.refresh(quietly=True)
        return axis.value

    def get_bool_action(self, action: str) -> bool:
        """The same as `is_action_pressed`."""
        return self.is_action_pressed(action)

    def get_float_action(self, action: str) -> float:
        """An action's strength, or the value of an axis or a derived action with one dimension."""
        return self._state(action).get_float()

    def get_vec2_action(self, action: str) -> Vector2:
        """The value of an axis or a derived action with two dimensions."""
        return self._state(action).get_vector()

    def bind_bool_action(self, action: str, provider: Callable[[], bool]) -> ProviderHandle:
        """Derives an action from a function, which is called once a frame. It replaces an older provider."""
        return self._bind(action, bool, provider)

    def bind_float_action(self, action: str, provider: Callable[[], float]) -> ProviderHandle:
        """`bind_bool_action` for a number."""
        return self._bind(action, float, provider)

    def bind_vec2_action(self, action: str, provider: Callable[[], Vector2Like]) -> ProviderHandle:
        """`bind_bool_action` for a vector."""
        return self._bind(action, Vector2, provider)

    def on_bool_action(
        self, action: str, callback: Callable[[bool], object], rule: DispatchRule = DispatchRule.CHANGED
    ) -> CallbackHandle:
        """Calls back with the value, at step 6 of the frame. A node's method joins its `input_scope`."""
        return self._pipeline.callbacks.add(self._watch(action, bool, rule), callback)

    def on_float_action(
        self, action: str, callback: Callable[[float], object], rule: DispatchRule = DispatchRule.CHANGED
    ) -> CallbackHandle:
        """`on_bool_action` for a number. CHANGED means by more than 0.0001 since the last call."""
        return self._pipeline.callbacks.add(self._watch(action, float, rule), callback)

    def on_vec2_action(
        self, action: str, callback: Callable[[Vector2], object], rule: DispatchRule = DispatchRule.CHANGED
    ) -> CallbackHandle:
        """`on_bool_action` for a vector. CHANGED means by more than 0.001 since the last call."""
        return self._pipeline.callbacks.add(self._watch(action, Vector2, rule), callback)

    def on_bool_pressed(self, action: str, callback: Callable[[], object]) -> CallbackHandle:
        """Calls back, with no argument, once for each press."""
        return self._pipeline.callbacks.add(self._watch(action, bool, DispatchRule.PRESSED), callback, False)

    def on_bool_released(self, action: str, callback: Callable[[], object]) -> CallbackHandle:
        """Calls back, with no argument, once for each release."""
        return self._pipeline.callbacks.add(self._watch(action, bool, DispatchRule.RELEASED), callback, False)

    def _bind(self, action: str, kind: type, provider: Callable[[], object]) -> ProviderHandle:
        if self._pipeline.input_map.has_action(action):
            raise ValueError(f'"{action}" is already in the input map; give the derived action a name of its own')
        return self._pipeline.providers.bind(self.player, action, kind, provider)

    def _watch(self, action: str, kind: type, rule: DispatchRule) -> Watch:
        self._state(action)
        return Watch(partial(self._pipeline.find, self.player, action), kind, rule)

    def _state(self, action: str) -> ActionState:
        state: ActionState | None = self._states.get(action)
        if state is None and (state := self._pipeline.find(self.player, action)) is None:
            raise self._pipeline.unknown_action(action)
        return state

    # Contexts, players and prompts

    def push_context(self, name: str) -> None:
        """Puts a context on top. On the tree's own `Input`, it does so for every player."""
        self._pipeline.input_map.get_context(name)
        self._pipeline.contexts.append((name, self.player))
        self._pipeline.switch_context()

    def pop_context(self, name: str | None = None) -> str:
        """Removes the context that this `Input` pushed last, or its last with this name, and returns the name."""
        contexts = self._pipeline.contexts
        for index in reversed(range(len(contexts))):
            if contexts[index][1] == self.player and name in (None, contexts[index][0]):
                popped = contexts.pop(index)[0]
                self._pipeline.switch_context()
                return popped
        raise IndexError("no context has been pushed" if name is None else f'context "{name}" has not been pushed')

    def get_contexts(self) -> list[str]:
        """The pushed contexts, from the bottom up."""
        return list(self._seat.contexts)

    def for_player(self, player: int) -> Input:
        """The `Input` of a local player, counted from 1. Player 1 starts with the keyboard and mouse."""
        return self._family.get(player) or Input(self._pipeline, player, self._family)

    def get_players(self) -> list[int]:
        """The players who have joined or been given a device, those waiting for their gamepad included."""
        return self._pipeline.seating.players()

    def is_waiting_for_joypad(self) -> bool:
        """Whether this player's gamepad has been unplugged, and their seat is being kept."""
        return self._pipeline.seating.is_waiting(self._one_player())

    def get_keyboard_player(self) -> int:
        """The player who has the mouse and the common keys, or 0 if nobody has."""
        return self._pipeline.seating.keyboard_player

    def assign_joypad(self, device: int) -> None:
        """Gives this player a gamepad. If it is unplugged, the seat waits and takes it back."""
        self._pipeline.seating.assign_joypad(self._one_player(), device)

    def assign_keyboard(self) -> None:
        """Gives this player the mouse, and the keys that are not another player's own."""
        self._pipeline.seating.assign_keyboard(self._one_player())

    def leave(self) -> None:
        """Gives up this player's devices and seat."""
        self._pipeline.seating.leave(self._one_player())

    def accept_joins(self, action: str | None = None, max_players: int = 4) -> None:
        """From now on, a device with no seat takes one by pressing `action`, or any button. Nothing sees that press."""
        if action is not None:
            self._pipeline.require(action)
        self._pipeline.seating.invitation = Invitation(action, max_players)

    def stop_accepting_joins(self) -> None:
        """Undoes `accept_joins`."""
        self._pipeline.seating.invitation = None

    @property
    def player_joined(self) -> Signal[int]:
        """Emitted with the player who pressed to join."""
        return self._pipeline.seating.joined

    @property
    def player_disconnected(self) -> Signal[int]:
        """Emitted with the player whose gamepad was unplugged."""
        return self._pipeline.seating.disconnected

    @property
    def player_reconnected(self) -> Signal[int]:
        """Emitted with the player who has a gamepad again."""
        return self._pipeline.seating.reconnected

    @property
    def prompts_changed(self) -> Signal[()]:
        """Emitted when labels may have changed: another device, layout, binding or context."""
        return self._pipeline.prompts.changed[self.player]

    def get_last_device_kind(self) -> DeviceKind:
        """The kind of device that this player used last."""
        return self._last_device()[0]

    def get_action_label(self, action: str, kind: DeviceKind | None = None) -> str:
        """What to tell the player to press, such as "Z" or "Cross". It is empty if nothing is bound.

        It is for the last-used kind of device, or another if that has no binding; or for `kind` alone.
        """
        self._pipeline.require(action)
        kinds = [kind] if kind else [self.get_last_device_kind(), *DeviceKind]
        return next(filter(None, (self._label(action, each) for each in kinds)), "")

    def get_binding_label(self, binding: BindingLike) -> str:
        """A binding as the player's layout or gamepad labels it."""
        return self._pipeline.prompts.label(Binding.of(binding), self.get_joy_name(self._last_device()[1]))

    def set_keyboard_layout(self, labels: Mapping[int, str]) -> None:
        """Gives the label of each key position. A window does this; without one it is learnt from events."""
        self._pipeline.prompts.set_layout(labels)

    def get_keyboard_layout(self) -> dict[int, str]:
        """The labels that are known for key positions."""
        return dict(self._pipeline.prompts.layout)

    def set_text_input(self, active: bool, secret: bool = False) -> None:
        """Says whether a text field has focus. While one has, every key polls as released."""
        self._pipeline.set_typing(active, secret)

    def is_text_input_active(self) -> bool:
        """Whether a text field has focus."""
        return self._router.is_typing

    def is_text_input_secret(self) -> bool:
        """Whether that field is a secret one, whose keys nothing may show or store."""
        return self._pipeline.is_typing_secret

    def _fw_translate_labels(self, translate: Callable[[str], str]) -> None:
        self._pipeline.prompts.translate = translate
        self._pipeline.prompts.notify_all()

    def _one_player(self) -> int:
        if self.player == EVERYONE:
            raise ValueError("say which player: input.for_player(2).assign_joypad(device)")
        return self.player

    def _last_device(self) -> tuple[DeviceKind, int]:
        pads = self.get_connected_joypads()
        first = DeviceKind.JOYPAD if self.player and pads else DeviceKind.KEYBOARD
        kind, device = self._pipeline.prompts.last_used.get(self.player, (first, -1))
        return kind, device if kind is DeviceKind.JOYPAD and device >= 0 else next(iter(pads), 0)

    def _label(self, action: str, kind: DeviceKind) -> str:
        input_map = self._pipeline.input_map
        if axis := input_map.get_axis(action):
            return self._axis_label(action, axis, kind)
        for context in (*self._seat.active_contexts(), *input_map.get_contexts(), None):
            for player in (self.player, EVERYONE, *input_map.get_players()):
                for binding in input_map.get_bindings(BindingSlot(action, context, player)):
                    if binding.device_kind is kind:
                        return self.get_binding_label(binding)
        return ""

    def _axis_label(self, name: str, axis: Axis, kind: DeviceKind) -> str:
        """A whole stick or the mouse by its name, or else its directions one by one."""
        input_map = self._pipeline.input_map
        pairs = list(zip(axis_parts(name), axis.actions, strict=False))
        directions = [[each for each in pair if each and input_map.has_action(each)] for pair in pairs]
        bound = [
            {
                each.controls[0]
                for action in actions
                for each in input_map.get_bindings(action)
                if each.device_kind is kind
            }
            for actions in directions[: 4 if axis.is_vector else 2]
        ]
        mouse = (each for each in axis.bindings if kind is DeviceKind.KEYBOARD and axis_source(each).relative)
        if whole := next(mouse, None) or name_of_directions(bound):
            return self._pipeline.prompts.translate(whole_label(whole))
        left, right, up, down = (
            next(filter(None, (self._label(action, kind) for action in actions)), "") for actions in directions
        )
        return "/".join(filter(None, (up, left, down, right)))

    # Devices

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

    def set_default_cursor_shape(self, shape: CursorShape = CursorShape.ARROW) -> None:
        """Says what the pointer looks like where it is over no Control."""
        self._pipeline.cursors.default_shape = CursorShape(shape)

    def get_current_cursor_shape(self) -> CursorShape:
        """What the pointer looks like where it is now."""
        return self._pipeline.cursors.current_shape()

    def set_custom_mouse_cursor(
        self, image: Any, shape: CursorShape = CursorShape.ARROW, hotspot: Vector2Like = (0, 0)
    ) -> None:
        """Shows a `Texture2D`, or a path's, in place of a shape; None undoes it. `hotspot` is the pixel that points."""
        self._pipeline.cursors.replace(CursorShape(shape), image, hotspot)

    @property
    def emulate_mouse_from_touch(self) -> bool:
        """Whether the first finger is also the mouse and its left button, as it is by default."""
        return self._pipeline.fingers.emulates_mouse

    @emulate_mouse_from_touch.setter
    def emulate_mouse_from_touch(self, emulate: object) -> None:
        self._pipeline.fingers.emulates_mouse = bool(emulate)

    @property
    def emulate_touch_from_mouse(self) -> bool:
        """Whether the mouse is also a finger while its left button is held, for trying touch with no touch screen."""
        return self._pipeline.fingers.emulates_touch

    @emulate_touch_from_mouse.setter
    def emulate_touch_from_mouse(self, emulate: object) -> None:
        self._pipeline.fingers.emulates_touch = bool(emulate)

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

    # Feeding it. Every way in ends at `parse_input_event`, so nothing can tell a script from hardware.

    @property
    def event_queued(self) -> Signal[InputEvent]:
        """Emitted by `parse_input_event`, for recorders."""
        return self._pipeline.event_queued

    def parse_input_event(self, event: InputEvent) -> None:
        """Queues an event, as it is now, for the next frame or for `flush_buffered_events`."""
        if type(event) is not InputEventKey:
            self._check(event)
        self._router.enqueue(event)
        if self._pipeline.event_queued.has_connections():
            self._pipeline.event_queued.emit(event)

    def flush_buffered_events(self) -> None:
        """Dispatches the queue now. Inside a frame, the edges that result show in the next one."""
        self._router.flush()

    def set_key(self, key: int, pressed: bool) -> None:
        """States whether a key is held. It queues an event only on a change."""
        modifiers = self._modifiers(without=key)
        self._state_that(InputEventKey(keycode=key, physical_keycode=key, pressed=bool(pressed), **modifiers))

    def set_mouse_button(self, button: MouseButton, pressed: bool) -> None:
        """States whether a mouse button is held. It queues an event only on a change."""
        self._state_that(self._mouse_button(button, pressed))

    def set_mouse_position(self, position: Vector2Like) -> None:
        """States where the pointer is, in the viewport's coordinates. It queues an event only on a change."""
        position, before = as_vector(position), self._pointer()
        self.set_available()
        if position != before:
            self.parse_input_event(InputEventMouseMotion(position=position, relative=position - before))

    def set_wheel_delta(self, notches: float | Vector2Like) -> None:
        """Turns the wheel: a number away from the user, or a vector on both axes."""
        self.set_available()
        x, y = (0.0, notches) if isinstance(notches, int | float) else notches
        for amount, forward, back in (
            (y, MouseButton.WHEEL_UP, MouseButton.WHEEL_DOWN),
            (x, MouseButton.WHEEL_RIGHT, MouseButton.WHEEL_LEFT),
        ):
            if amount:
                turn = self._mouse_button(forward if amount > 0 else back, True)
                self.parse_input_event(turn.duplicate(factor=abs(amount)))

    def action_press(self, action: str, strength: float = 1.0) -> None:
        """Holds an action down until `action_release`, without waiting for its triggers."""
        self.parse_input_event(InputEventAction(action=action, pressed=True, strength=strength, player=self.player))

    def action_release(self, action: str) -> None:
        """Undoes `action_press`."""
        self.parse_input_event(InputEventAction(action=action, player=self.player))

    def release_all(self) -> None:
        """Cancels everything that is held, or is about to be."""
        event = InputEventReleaseAll(player=self.player)
        self._router.between_events(lambda: self._router.release_all(event))
        if self._router.queue:
            self._router.queue.append(event)
        self.event_queued.emit(event)

    def clear(self) -> None:
        """`release_all` for every player, which also forgets the queue, edges, deltas and availability."""
        self._router.between_events(self._pipeline.clear)

    def set_available(self) -> None:
        """Says that there are devices, before any of them has sent an event."""
        self._router.is_fed = True

    def route_to(self, kind: type[EventT], handler: Callable[[EventT], None]) -> None:
        """Hands events of your own class to one handler, in place of nodes."""
        self._router.handlers[kind] = handler

    def _check(self, event: InputEvent) -> None:
        if isinstance(event, _POINTING):
            for name in _MOTION_VECTORS if isinstance(event, _MOVING) else ("position",):
                if type(value := getattr(event, name)) is not Vector2:
                    setattr(event, name, as_vector(value))
        elif isinstance(event, InputEventAction):
            self._pipeline.input_map.action_get_deadzone(event.action)  # refuses a name that is no action
        elif not isinstance(event, InputEvent):
            raise TypeError(f"parse_input_event takes an InputEvent, and got {event!r}")

    def _state_that(self, event: InputEventPress) -> None:
        self.set_available()
        if event.pressed != self._will_be_held(source_of(event)):
            self.parse_input_event(event)

    def _will_be_held(self, source: object) -> bool:
        for queued in reversed(self._router.queue):
            if isinstance(queued, InputEventReleaseAll):
                return False
            if source_of(queued) == source:
                return queued.is_pressed()
        return source in self._router.held_inputs.holds

    def _modifiers(self, without: int = 0) -> dict[str, bool]:
        held = (bit for key, bit in MODIFIER_BITS.items() if key != without and self._will_be_held(key))
        return modifier_properties(sum(held))

    def _pointer(self) -> Vector2:
        queued = (each for each in reversed(self._router.queue) if isinstance(each, InputEventMouse))
        return next((each.position for each in queued if not each.surface), self._router.last_pointer)

    def _mouse_button(self, button: MouseButton, pressed: bool) -> InputEventMouseButton:
        return InputEventMouseButton(
            button_index=button, pressed=bool(pressed), position=self._pointer(), **self._modifiers()
        )
