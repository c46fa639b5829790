"""Wires the parts of one tree's input together, and keeps them in step when something changes."""

from __future__ import annotations

from functools import partial

from framework.core import Signal
from framework.core.errors import UnknownNameError, unknown
from framework.input.callbacks import Callbacks
from framework.input.clock import Clock
from framework.input.cursors import Cursors
from framework.input.derived import Providers
from framework.input.devices import DeviceKind, MouseMode
from framework.input.events import InputEvent, InputEventComposition, InputEventKey
from framework.input.held import Dispatcher
from framework.input.input_map import InputMap
from framework.input.prompts import Prompts
from framework.input.router import Router
from framework.input.routes import RouteFinder
from framework.input.seat import EVERYONE, Seat
from framework.input.seating import Seating
from framework.input.states import ActionState
from framework.input.touch import Fingers


class Pipeline:
    """What all the players' `Input` objects share."""

    def __init__(self, input_map: InputMap, dispatcher: Dispatcher) -> None:
        self.input_map = input_map
        self.clock = Clock()
        self.prompts = Prompts()
        self.seating = Seating(lambda player: Seat(player, input_map, self.clock, self._announce))
        self._finder = RouteFinder(input_map, self.seating, self.require)
        self.router = Router(self.clock, self.seating, self._finder, self.prompts, dispatcher)
        self.fingers, self.cursors = Fingers(self.router, dispatcher), Cursors(dispatcher)
        self.router.handlers[InputEventComposition] = self._on_composition
        self.providers = Providers(self.clock, self._announce)
        self.callbacks = Callbacks(self.clock)
        self.contexts: list[tuple[str, int]] = []  # each with the player who pushed it
        self.mouse_mode = MouseMode.VISIBLE
        self.is_typing_secret = False
        self.event_queued = Signal[InputEvent]()
        self.vibration_requested = Signal[int, float, float, float]()
        input_map._reshaped.connect(self._follow_shapes)
        input_map.changed.connect(self._follow_map)
        self.seating.grew.connect(self.switch_context)
        self.seating.changed.connect(partial(self._reroute, carry=False))

    def begin_frame(self, delta: float) -> None:
        """Step 2 of the frame: triggers, then events, then providers."""
        clock, router = self.clock, self.router
        clock.begin_frame(delta)
        for seat in self.seating.seats:
            if seat.gates:
                for gate in seat.gates.values():
                    gate.advance(clock.time)
        if router.queue or router.held_inputs.jobs:
            router.flush()
        if self.providers.states:
            self.providers.sample_all()
            router.flush_news()
        clock.close_frame()

    def find(self, player: int, name: str) -> ActionState | None:
        if self.input_map.has_action(name):
            return self.seating.seats[player].state(name)
        return self.providers.find(player, name)

    def require(self, name: str) -> None:
        if not self.input_map.has_action(name) and name not in self.providers.states:
            raise self.unknown_action(name)

    def unknown_action(self, name: str) -> UnknownNameError:
        known = [*self.input_map.get_actions(), *self.input_map.get_axes(), *self.providers.states]
        return UnknownNameError(unknown("action", name, known))

    def clear(self) -> None:
        self.providers.rest()
        self.router.clear()

    def set_typing(self, active: bool, secret: bool) -> None:
        self.router.is_typing, self.is_typing_secret = active, active and secret
        if active:
            cancel = self.router.held_inputs.cancel
            self.router.between_events(
                lambda: cancel(lambda hold: hold.is_polled and isinstance(hold.event, InputEventKey))
            )

    def switch_context(self) -> None:
        """Call after changing `contexts`. The press that led to the switch gets no new meaning."""
        router = self.router
        asked = router.held_inputs.announced or (self.clock.last_asked if self.clock.in_frame else None)
        for hold in router.held_inputs.holds.values():
            if hold.event is router.event or any(target.name == asked for target in hold.route.targets):
                hold.is_spent = True
        for seat in self.seating.seats:
            seat.contexts = [name for name, player in self.contexts if player in (EVERYONE, seat.player)]
        self._reroute(carry=True)

    def _on_composition(self, event: InputEventComposition) -> None:
        if not event.text or (self.router.is_typing and not self.is_typing_secret):
            self.router.handlers[InputEvent](event)

    def _follow_shapes(self) -> None:
        for seat in self.seating.seats:
            seat.follow_map()

    def _follow_map(self) -> None:
        self.seating.seat(max(self.input_map.get_players(), default=EVERYONE))
        self._reroute(carry=False)

    def _reroute(self, carry: bool) -> None:
        self._finder.known.clear()
        self.router.between_events(partial(self._reroute_holds, carry))

    def _reroute_holds(self, carry: bool) -> None:
        for seat in self.seating.seats:
            seat.drop_outdated_gates()
            seat.follow_mouse(self.seating.owns(seat.player, DeviceKind.KEYBOARD, 0))
        self._finder.known.clear()
        self.router.held_inputs.reroute(carry)
        self.prompts.notify_all()

    def _announce(self, state: ActionState, pressed: bool, canceled: bool) -> None:
        self.router.held_inputs.announce(state, pressed, canceled)
