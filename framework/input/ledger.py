"""The book of what is held, and every way in which a hold ends or changes without an event of its own."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import partial
from operator import is_
from typing import Any, Protocol

from framework.input.binding import controls_of
from framework.input.clock import Clock
from framework.input.controls import MODIFIER_BITS
from framework.input.events import InputEvent, InputEventAction, InputEventMouse, InputEventWithModifiers
from framework.input.holds import Hold, Tilt
from framework.input.routes import Route, RouteFinder
from framework.input.seating import Seating
from framework.input.states import ActionState, Gate, Target

HANDLED = object()


class Dispatcher(Protocol):
    """Whatever shows events to the game. A scene tree has one."""

    def offer(self, event: InputEvent) -> object:
        """Runs the stages in which the UI can refuse a press. Returns None, HANDLED, or the UI's claim."""

    def finish(self, event: InputEvent) -> None:
        """Runs the remaining stages."""

    def follow(self, event: InputEvent, claim: Any) -> None:
        """Sends an event as far as its press went: up to the claim or, with none, past the UI."""


class Ledger:
    def __init__(self, seating: Seating, finder: RouteFinder, dispatcher: Dispatcher, clock: Clock) -> None:
        self.holds: dict[object, Hold] = {}
        self.chords: list[Hold] = []
        self.jobs: deque[Callable[[], object]] = deque()  # run between events, never during one
        self.announced: str | None = None  # the action whose news is being delivered
        self._seating = seating
        self._finder = finder
        self._dispatcher = dispatcher
        self._clock = clock
        self._news: list[tuple[tuple[str, bool, bool], list[ActionState]]] = []

    def conditions(self, event: InputEvent) -> tuple[int, frozenset[int]]:
        """The modifiers and the other controls that count as held together with this event."""
        others = [hold for hold in self.holds.values() if hold.event.device == event.device and hold.is_down()]
        held = frozenset(control for hold in others if hold.claim is None for control in hold.route.controls)
        modifiers = event.get_modifiers_mask() if isinstance(event, InputEventWithModifiers) else 0
        for hold in self.holds.values():
            modifiers |= MODIFIER_BITS.get(hold.route.controls[0], 0) if hold.route.controls else 0
        return modifiers, held

    def find(self, event: InputEvent) -> Route:
        if isinstance(event, InputEventAction):
            return self._finder.for_action(event.action, event.player)
        if isinstance(event, InputEventMouse) and event.surface:  # a ray on a panel is not the mouse
            return self._finder.for_states([])
        return self._finder.for_controls(controls_of(event), event.device, 0, ())

    def cancel(self, matches: Callable[[Hold], bool]) -> None:
        """Releases these holds now. Nodes hear of it before the next event."""
        for hold in list(filter(matches, self.holds.values())):
            del self.holds[hold.source]
            if hold.is_polled:
                self._clock.pending.released.append(hold)
            if not isinstance(hold, Tilt) or hold.is_down():
                self.jobs.append(partial(self._dispatcher.follow, hold.canceled_event(), hold.claim))
            for target in hold.route.targets:
                target.cancel(hold)
        for gate, hold in self._latches():
            if matches(hold):
                gate.cancel(hold)
        self.break_chords(canceled=True)

    def break_chords(self, canceled: bool) -> None:
        """A chord ends when any of its buttons comes up."""
        self.chords = [hold for hold in self.chords if self.holds.get(hold.source) is hold]
        for hold in self.chords:
            still_held = hold.partners & self.conditions(hold.event)[1]
            if still_held != hold.partners:
                hold.partners = still_held
                self._move(hold, self.find_again(hold), carry=False, canceled=canceled)

    def reroute(self, carry: bool) -> None:
        """Applies changed bindings, contexts or seats to what is held. With `carry`, it takes on new meanings."""
        for hold in list(self.holds.values()):
            if hold.claim is not None or hold.source not in self.holds:
                continue
            fresh = self.find_again(hold)
            kept = hold.route.narrowed([each for each in fresh.targets if each in hold.route.targets], ())
            if not carry and hold.route.feeds_the_game() and not kept.feeds_the_game():
                self.cancel(partial(is_, hold))
            else:
                self._move(hold, fresh, carry and not hold.is_spent, canceled=True)
        for gate, hold in self._latches():
            if gate not in self.find_again(hold).targets:
                gate.cancel(hold)

    def announce(self, state: ActionState, pressed: bool, canceled: bool) -> None:
        """Tells nodes of a change that no device event shows, in one event for all the players it concerns."""
        what = state.name, pressed, canceled
        for other, states in self._news:
            if other == what and all(each.player != state.player for each in states):
                states.append(state)
                return
        self._news.append((what, [state]))
        self.jobs.append(self._deliver_news)

    def _deliver_news(self) -> None:
        (action, pressed, canceled), states = self._news.pop(0)
        route = self._finder.for_states(states)
        event = InputEventAction(action=action, pressed=pressed, canceled=canceled, player=states[-1].player)
        event._match = route.down if pressed else route.up
        self.announced = action
        try:
            self._dispatcher.follow(event, None)
        finally:
            self.announced = None

    def find_again(self, hold: Hold) -> Route:
        if not hold.route.controls:
            return self.find(hold.event)
        return self._finder.for_controls(hold.route.controls, hold.event.device, hold.modifiers, hold.partners)

    def _move(self, hold: Hold, fresh: Route, carry: bool, canceled: bool) -> None:
        old = hold.route.targets
        # A trigger waits for a press of its own, so nothing carries over into one.
        targets = [each for each in fresh.targets if each in old or (carry and isinstance(each, ActionState))]
        for target in old:
            if target not in targets:
                self._drop(hold, target, canceled)
        hold.route = hold.route.narrowed(targets, fresh.players)
        if isinstance(hold, Tilt):
            hold.crossed &= {*targets}
            hold.crossed |= {each for each in targets if each not in old and hold.value >= each.deadzone}
        for target in targets if hold.is_polled else ():
            if target not in old:
                target.feed(hold, hold.level_for(target), quietly=True)

    def _drop(self, hold: Hold, target: Target, canceled: bool) -> None:
        if canceled:
            target.cancel(hold)
        else:
            target.feed(hold, None)
        if isinstance(target, ActionState) and hold.presses(target):
            self.announce(target, False, canceled)

    def _latches(self) -> list[tuple[Gate, Hold]]:
        """Each trigger that remembers a press, such as a toggle that is on, with that press."""
        gates = (gate for seat in self._seating.seats for gate in seat.gates.values())
        return [(gate, gate.last_source) for gate in gates if isinstance(gate.last_source, Hold)]
