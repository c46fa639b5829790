"""The book of what is held, and every way in which a hold ends or changes without an event of its own."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from operator import is_
from typing import Any, NamedTuple, Protocol

from framework.input.binding import controls_of
from framework.input.builtin_actions import is_builtin
from framework.input.clock import Clock
from framework.input.controls import MODIFIER_BITS
from framework.input.events import (
    InputEvent,
    InputEventAction,
    InputEventMouse,
    InputEventScreen,
    InputEventWithModifiers,
)
from framework.input.holds import Hold
from framework.input.routes import Route, RouteFinder
from framework.input.seat import EVERYONE
from framework.input.seating import Seating
from framework.input.states import ActionState, Gate, Target

HANDLED = object()


class Dispatcher(Protocol):
    """Whatever shows events to the game. A scene tree has one."""

    gui: Any

    def offer(self, event: InputEvent) -> object:
        """Runs the stages in which the UI can refuse a press. Returns None, HANDLED, or the UI's claim."""

    def finish(self, event: InputEvent) -> None:
        """Runs the remaining stages."""

    def follow(self, event: InputEvent, claim: Any) -> None:
        """Sends an event as far as its press went: up to the claim or, with none, past the UI."""


class News(NamedTuple):
    states: list[ActionState]  # the tree's own view of an action, one player's, or both
    pressed: bool
    canceled: bool
    kept: list[Target]  # what the same control goes on pressing, and with it any axis that they share


class HeldInputs:
    def __init__(self, seating: Seating, finder: RouteFinder, dispatcher: Dispatcher, clock: Clock) -> None:
        self.holds: dict[object, Hold] = {}
        self.chords: list[Hold] = []
        self.jobs: deque[Callable[[], object]] = deque()  # run between events, never during one
        self.announced: str | None = None  # the action whose news is being delivered
        self._seating = seating
        self._finder = finder
        self._dispatcher = dispatcher
        self._clock = clock
        self._news: deque[News] = deque()

    def find(self, event: InputEvent) -> Route:
        if isinstance(event, InputEventAction):
            return self._finder.for_action(event.action, event.player)
        if isinstance(event, InputEventMouse) and event.surface:  # a ray on a panel is not the mouse
            return self._finder.nowhere
        if isinstance(event, InputEventScreen):
            return self._finder.for_finger()
        return self._finder.for_controls(controls_of(event), event.device)

    def apply_conditions(self, hold: Hold) -> None:
        """Sends a new hold where the modifiers and the other held controls say."""
        event = hold.event
        hold.modifiers = event.get_modifiers_mask() if isinstance(event, InputEventWithModifiers) else 0
        for other in self.holds.values():
            hold.modifiers |= MODIFIER_BITS.get(other.route.controls[0], 0) if other.route.controls else 0
        hold.partners = self._down(hold.route.chord_controls, event.device)
        hold.route = self._find_again(hold)
        if hold.partners:
            self.chords.append(hold)

    def cancel(self, matches: Callable[[Hold], bool]) -> None:
        """Releases these holds now. Nodes hear of it before the next event."""
        for hold in list(filter(matches, self.holds.values())):
            del self.holds[hold.source]
            if hold.is_polled:
                self._clock.pending.released.append(hold.route)
            if hold.is_down():
                self.jobs.append(partial(self._dispatcher.follow, hold.canceled_event(), hold.claim))
            hold.let_go(hold.route.targets, canceled=True)
        for gate, hold in self._latches():
            if matches(hold):
                gate.cancel(hold)
        self.break_chords(canceled=True)

    def break_chords(self, canceled: bool) -> None:
        """A chord ends when any of its buttons comes up."""
        self.chords = [hold for hold in self.chords if self.holds.get(hold.source) is hold and hold.claim is None]
        for hold in self.chords:
            still_down = self._down(hold.partners, hold.event.device)
            if still_down != hold.partners:
                hold.partners = still_down
                self._move(hold, self._find_again(hold), carry=False, canceled=canceled)

    def reroute(self, carry: bool) -> None:
        """Applies changed bindings, contexts or seats to what is held. With `carry`, it takes on new meanings."""
        for hold in [each for each in self.holds.values() if each.claim is None]:
            old, fresh = hold.route, self._find_again(hold)
            if carry:
                is_over = not {*old.players} <= {*fresh.players}
            else:
                is_unbound = _feeds_the_game(old.targets) and not _feeds_the_game({*old.targets} & {*fresh.targets})
                is_over = is_unbound or old.players != fresh.players
            if is_over:
                self.cancel(partial(is_, hold))
            else:
                self._move(hold, fresh, carry and not hold.is_spent, canceled=True)
        for gate, hold in self._latches():
            if gate not in self._find_again(hold).targets:
                gate.cancel(hold)

    def announce(self, state: ActionState, pressed: bool, canceled: bool, kept: Iterable[Target] = ()) -> None:
        """Tells nodes of a change that no device event shows. One event serves a player and the tree's own view."""
        shared = None
        for news in reversed(self._news) if state.player else ():
            if state in news.states:  # its own news stays in order
                break
            is_same_action = [(each.name, each.player) for each in news.states] == [(state.name, EVERYONE)]
            if is_same_action and (news.pressed, news.canceled) == (pressed, canceled):
                shared = news
        if shared is None:
            self._news.append(shared := News([], pressed, canceled, []))
            self.jobs.append(self._deliver_news)
        shared.states.append(state)
        shared.kept.extend(each for each in kept if each.player == state.player)

    def _deliver_news(self) -> None:
        states, pressed, canceled, kept = self._news.popleft()
        route, last = self._finder.for_states(states), states[-1]
        event = InputEventAction(action=last.name, pressed=pressed, canceled=canceled, player=last.player)
        event._fw_match = route.down if pressed else route.describe(dict.fromkeys(states, 0.0), [*states, *kept], kept)
        self.announced = last.name
        try:
            self._dispatcher.follow(event, None)
        finally:
            self.announced = None

    def _down(self, controls: frozenset[int], device: int) -> frozenset[int]:
        """Which of these controls the game holds on that device."""
        mine = (hold for hold in self.holds.values() if hold.event.device == device and hold.claim is None)
        return controls and controls & {each for hold in mine if hold.is_down() for each in hold.route.controls}

    def _find_again(self, hold: Hold) -> Route:
        if not hold.route.controls:
            return self.find(hold.event)
        return self._finder.for_controls(hold.route.controls, hold.event.device, hold.modifiers, hold.partners)

    def _move(self, hold: Hold, fresh: Route, carry: bool, canceled: bool) -> None:
        old, was_pressed = hold.route, hold.get_pressed()
        # A trigger waits for a press of its own, so nothing carries over into one.
        targets = [each for each in fresh.targets if each in old.targets or (carry and isinstance(each, ActionState))]
        hold.let_go([each for each in old.targets if each not in targets], canceled)
        hold.take(fresh.narrowed(targets, (fresh if carry else old).players), {*fresh.targets} - {*targets})
        hold.feed(quietly=True)
        ended = [each for each in was_pressed if isinstance(each, ActionState) and each not in hold.get_pressed()]
        while ended:
            self.announce(ended.pop(0), False, canceled, kept=[*ended, *hold.get_pressed()])

    def _latches(self) -> list[tuple[Gate, Hold]]:
        """Each trigger that remembers a press, such as a toggle that is on, with that press."""
        gates = (gate for seat in self._seating.seats for gate in seat.gates.values())
        return [(gate, gate.last_source) for gate in gates if isinstance(gate.last_source, Hold)]


def _feeds_the_game(targets: Iterable[Target]) -> bool:
    return not all(is_builtin(target.name) for target in targets)
