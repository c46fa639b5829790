"""The one way in: queued events are paired, matched to actions, offered to the UI, and only then polled."""

# kernel
from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, final

from framework.core import Vector2
from framework.core.native import native
from framework.core.signal import Signal, count_callbacks
from framework.core.vector2 import vector
from framework.input import controls
from framework.input.axes import MOUSE_MOTION
from framework.input.clock import Clock
from framework.input.devices import WHEEL_DIRECTIONS, DeviceKind
from framework.input.events import (
    InputEvent,
    InputEventAction,
    InputEventFocusLost,
    InputEventJoypadButton,
    InputEventJoypadConnection,
    InputEventJoypadMotion,
    InputEventKey,
    InputEventMouse,
    InputEventMouseButton,
    InputEventMouseMotion,
    InputEventPress,
    InputEventReleaseAll,
    InputEventXRButton,
    InputEventXRMotion,
)
from framework.input.held import HANDLED, Dispatcher, HeldInputs
from framework.input.holds import Hold
from framework.input.prompts import Prompts
from framework.input.routes import Route, RouteFinder
from framework.input.seating import Seating
from framework.input.states import Level
from framework.input.sticks import Sticks


def source_of(event: InputEvent) -> object:
    """What pairs a press with its release: the device and the physical control, never modifiers or layout."""
    match event:
        case InputEventKey():
            position = event.physical_keycode or event.keycode
            return (position, event.device, event.location) if event.device or event.location else position
        case InputEventMouseButton():
            return controls.MOUSE + event.button_index, event.device
        case InputEventJoypadButton():
            return controls.PAD_BUTTON + event.button_index, event.device
        case InputEventXRButton():
            return controls.XR_BUTTON + event.button_index, event.device
        case InputEventAction():
            return event.action, event.player
    return None


def is_from(kind: DeviceKind, hold: Hold) -> bool:
    return hold.route.origin is not None and hold.route.origin[0] is kind


def _with_values(event: InputEvent, values: dict[str, Any]) -> InputEvent:
    copy = event.duplicate()
    copy.__dict__ = values
    return copy


def _replace_last(events: list[InputEvent], event: InputEvent, values: dict[str, Any]) -> bool:
    for index in range(len(events) - 1, -1, -1):
        if events[index] is event:
            events[index] = _with_values(event, values)
            return True
    return False


def _level_of(event: InputEventAction) -> Level:
    strength = min(float(event.strength), 1.0) if event.strength > 0 else 0.0
    return True, strength, strength


@final
@native
class Router:
    def __init__(
        self, clock: Clock, seating: Seating, finder: RouteFinder, prompts: Prompts, dispatcher: Dispatcher
    ) -> None:
        self.held_inputs = HeldInputs(seating, finder, dispatcher, clock)
        self.queue: list[InputEvent] = []
        self.event: InputEvent | None = None  # the one being dispatched
        self.joy_connection_changed = Signal[int, bool]()
        self.is_fed = False
        self.is_typing = False
        self.is_mouse_captured = False
        self.mouse_position = self.last_pointer = Vector2.ZERO  # the first stands still while captured
        self._batch: list[InputEvent] | None = None
        self._as_queued: dict[int, dict[str, Any]] = {}  # by id, since a game may change an event that still waits
        self._holds, self._jobs, self._routes = self.held_inputs.holds, self.held_inputs.jobs, finder.known
        self._sticks = Sticks(self.held_inputs, finder, prompts, dispatcher)
        self._clock, self._seating, self._finder = clock, seating, finder
        self._prompts, self._dispatcher = prompts, dispatcher
        self.handlers: dict[type, Callable[[Any], None]] = {
            InputEventKey: self._on_key,
            InputEventMouseButton: self._on_mouse_button,
            InputEventMouseMotion: self._on_mouse_motion,
            InputEventJoypadButton: self._on_joypad_button,
            InputEventXRButton: self._on_button,
            InputEventAction: self._on_action,
            InputEventJoypadMotion: self._on_joypad_motion,
            InputEventXRMotion: partial(self._sticks.move, controls.XR_AXIS),
            InputEventJoypadConnection: self._on_connection,
            InputEventFocusLost: self._on_focus_lost,
            InputEventReleaseAll: self.release_all,
            InputEvent: self._on_other,
        }

    @property
    def is_dispatching(self) -> bool:
        return self._batch is not None

    def between_events(self, job: Callable[[], object]) -> None:
        """Does it now or, from a handler, once the current event is over."""
        if self._batch is None:
            job()
        else:
            self._jobs.append(job)

    def enqueue(self, event: InputEvent) -> None:
        earlier = self._as_queued.get(id(event))
        if earlier is not None and not _replace_last(self.queue, event, earlier):  # it cannot wait with both values
            _replace_last(self._batch or [], event, earlier)
        self._as_queued[id(event)] = dict(event.__dict__)
        self.queue.append(event)

    def flush(self) -> None:
        batch, self.queue = self.queue, []
        if self._batch is not None:  # asked by a handler: they follow the events already under way
            self._batch += batch
            return
        self._batch = batch
        clock, jobs, events = self._clock, self._jobs, iter(batch)
        if not clock.in_frame:
            clock.current = clock.pending
        count_callbacks(1)
        try:
            if jobs:
                self._run_jobs()
            for event in events:
                values = self._as_queued.pop(id(event), None)
                if values is not None and values != event.__dict__:
                    event = _with_values(event, values)
                self.event = event
                self.is_fed = True
                (self.handlers.get(type(event)) or self._handler_for(type(event)))(event)
                if jobs:
                    self._run_jobs()
        except BaseException:
            self.queue[:0] = events
            raise
        finally:
            count_callbacks(-1)
            self._batch = self.event = None

    def flush_news(self) -> None:
        """Delivers what triggers and providers have announced, and leaves the queue for later."""
        waiting, self.queue = self.queue, []
        try:
            self.flush()
        finally:
            self.queue[:0] = waiting

    def release_all(self, event: InputEventReleaseAll) -> None:
        self.held_inputs.cancel(lambda hold: hold.route.reaches(event.player))

    def clear(self) -> None:
        self.release_all(InputEventReleaseAll())
        self.queue.clear()
        self._as_queued.clear()
        if self._batch is not None:
            self._batch.clear()
        self._clock.clear()
        self.is_fed = False
        self.mouse_position = self.last_pointer = Vector2.ZERO

    def _run_jobs(self) -> None:
        self.event = None
        while self._jobs:
            self._jobs.popleft()()

    def _handler_for(self, kind: type) -> Callable[[Any], None]:
        self.handlers[kind] = next(self.handlers[base] for base in kind.__mro__ if base in self.handlers)
        return self.handlers[kind]

    def _on_key(self, event: InputEventKey) -> None:
        keycode = event.keycode
        position = event.physical_keycode or keycode
        source = source_of(event) if event.device or event.location else position
        hold = self._holds.get(source)
        if not event.pressed:
            if hold is not None:
                self._release(hold, event)
        elif hold is not None:
            self._echo(hold, event if event.echo else event.duplicate(echo=True))
        elif not position:  # text with no key, as from an input method: no release could be paired with it
            self._tap(event.duplicate(echo=False) if event.echo else event, source)
        elif not event.echo:
            self._press(event, source, source if keycode == position else (source, keycode), is_key=True)

    def _echo(self, hold: Hold, event: InputEventKey) -> None:
        event._fw_match = hold.route.down
        if hold.claim is None:
            self._deliver(event)
        else:
            self._dispatcher.follow(event, hold.claim)

    def _on_button(self, event: InputEventPress) -> None:
        source = source_of(event)
        hold = self._holds.get(source)
        if event.pressed and hold is None:
            signature = source, getattr(event, "surface", 0) > 0
            self._press(event, source, signature, isinstance(event, InputEventKey))
        elif not event.pressed and hold is not None:
            self._release(hold, event)

    def _on_joypad_button(self, event: InputEventJoypadButton) -> None:
        if event.device not in self._seating.unplugged:
            self._on_button(event)

    def _on_joypad_motion(self, event: InputEventJoypadMotion) -> None:
        if event.device not in self._seating.unplugged:
            self._sticks.move(controls.PAD_AXIS, event)

    def _on_action(self, event: InputEventAction) -> None:
        hold = self._holds.get(source_of(event))
        if hold is not None and event.pressed:  # already held: only the strength changes
            hold.level = _level_of(event)
            hold.feed()
        else:
            self._on_button(event)

    def _on_mouse_button(self, event: InputEventMouseButton) -> None:
        self._track_pointer(event)
        source = source_of(event)
        if event.pressed and source in self._holds:  # the release was lost
            self.held_inputs.cancel(lambda hold: hold.source == source)
            self._run_jobs()
        if event.button_index not in WHEEL_DIRECTIONS:
            self._on_button(event)
        elif event.pressed and (hold := self._tap(event, source)) and hold.is_polled and not event.surface:
            turn = Vector2(*WHEEL_DIRECTIONS[event.button_index]) * event.factor
            self._clock.pending.turns.append((hold.route, turn))

    def _on_mouse_motion(self, event: InputEventMouseMotion) -> None:
        self._track_pointer(event)
        if not event.surface:
            pending, look, drag = self._clock.pending, event.screen_relative, event.relative
            if not (look.x or look.y):
                look = drag
            elif not (drag.x or drag.y):
                drag = look
            pending.motion = vector(pending.motion.x + look.x, pending.motion.y + look.y)
            pending.canvas_motion = vector(pending.canvas_motion.x + drag.x, pending.canvas_motion.y + drag.y)
        if (route := self._routes.get(controls.MOTION)) is None:
            players = self._finder.for_controls(MOUSE_MOTION, 0).players
            route = self._routes[controls.MOTION] = self._finder.nowhere.narrowed((), players)
        event._fw_match = route.down
        self._deliver(event)

    def _track_pointer(self, event: InputEventMouse) -> None:
        event.global_position = event.position
        if not event.surface:
            self.last_pointer = event.position
            if not self.is_mouse_captured:
                self.mouse_position = event.position

    def _tap(self, event: InputEventPress, source: object) -> Hold | None:
        """A press that releases itself."""
        self._on_button(event)
        if hold := self._holds.get(source):
            self._release(hold, event.duplicate(pressed=False))
        return hold

    def _press(self, event: InputEventPress, source: object, signature: object, is_key: bool = False) -> None:
        route = self._routes.get(signature) or self._first_route(event, signature)
        hold = Hold(source, event, route)
        if route.is_conditional:
            self.held_inputs.apply_conditions(hold)
            route = hold.route
        if self._seating.invitation is not None and self._joins(route):
            return
        event._fw_match = route.down
        if route.origin is not None:
            if route.origin is not self._prompts.origin:
                self._prompts.note_use(route.origin)
        elif isinstance(event, InputEventAction):
            hold.level = _level_of(event)
            event._fw_match = route.describe(dict.fromkeys(route.targets, hold.level[1]), after=route.targets)
        self._holds[source] = hold
        verdict = self._dispatcher.offer(event)
        if verdict is not None and verdict is not HANDLED:
            hold.claim = verdict
            return
        if not (is_key and self.is_typing):
            hold.is_polled = True
            self._clock.pending.pressed.append(route)
            for target in route.targets:
                target.feed(hold, hold.level)
        if verdict is None:
            self._dispatcher.finish(event)

    def _release(self, hold: Hold, event: InputEventPress) -> None:
        del self._holds[hold.source]
        route = hold.route
        event._fw_match = route.up
        if hold.is_polled:
            self._clock.pending.released.append(route)
            if event.canceled:
                hold.let_go(route.targets, canceled=True)
            else:
                for target in route.targets:
                    target.feed(hold, None)
        if self.held_inputs.chords:
            self.held_inputs.break_chords(event.canceled)
        self._dispatcher.follow(event, hold.claim)

    def _first_route(self, event: InputEvent, signature: object) -> Route:
        if isinstance(event, InputEventKey) and self._prompts.learn(event):
            self._routes.clear()  # so that a switch back to the old layout is noticed too
        route = self._routes[signature] = self.held_inputs.find(event)
        return route

    def _joins(self, route: Route) -> bool:
        invitation = self._seating.invitation
        if route.origin is None or invitation is None or self.is_typing:
            return False
        is_button = controls.kind_of(route.controls[0]) != controls.MOUSE
        if not (is_button if invitation.action is None else invitation.action in route.down.actions):
            return False
        kind, device, _ = route.origin
        return self._seating.try_join(
            kind, device, self._finder.key_owners(route.controls), self._finder.keyed_players()
        )

    def _on_connection(self, event: InputEventJoypadConnection) -> None:
        if event.connected:
            self._seating.plug(event)
        else:
            self.held_inputs.cancel(lambda hold: is_from(DeviceKind.JOYPAD, hold) and hold.event.device == event.device)
            self._run_jobs()
            self._seating.unplug(event.device)
        self.joy_connection_changed.emit(event.device, event.connected)

    def _on_focus_lost(self, event: InputEventFocusLost) -> None:
        # A headset has a focus of its own, and injected actions need none.
        kinds = [DeviceKind.KEYBOARD] if event.keep_joypads else [DeviceKind.KEYBOARD, DeviceKind.JOYPAD]
        self.held_inputs.cancel(lambda hold: any(is_from(kind, hold) for kind in kinds))

    def _on_other(self, event: InputEvent) -> None:
        event._fw_match = self._finder.nowhere.down
        self._deliver(event)

    def _deliver(self, event: InputEvent) -> None:
        if self._dispatcher.offer(event) is None:
            self._dispatcher.finish(event)
