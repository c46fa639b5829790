"""A route is everything that one press feeds, for every player. It is found once, and then looked up."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping

from framework.input.axes import MOUSE_MOTION
from framework.input.controls import device_of
from framework.input.devices import DeviceKind
from framework.input.input_map import InputMap
from framework.input.match import Match
from framework.input.seat import EVERYONE
from framework.input.seating import Seating
from framework.input.states import ActionState, Target

Require = Callable[[str], object]
# A kind of device, its number, and the players it reaches.
Origin = tuple[DeviceKind, int, tuple[int, ...]]


class Route:
    def __init__(
        self,
        require: Require,
        targets: Iterable[Target],
        players: tuple[int, ...],
        controls: tuple[int, ...] = (),
        origin: Origin | None = None,
    ) -> None:
        self.require = require
        self.targets = tuple(targets)
        self.players = players
        self.controls = controls
        self.origin = origin
        self.is_conditional = False  # whether modifiers or chords could send the same press elsewhere
        self.chord_controls: frozenset[int] = frozenset()  # those that make a chord with it
        self.down = self.describe(dict.fromkeys(self.targets, 1.0), after=self.targets)
        self.up = self.describe(dict.fromkeys(self.targets, 0.0), before=self.targets)

    def narrowed(self, targets: Iterable[Target], players: tuple[int, ...]) -> Route:
        return Route(self.require, targets, players, self.controls, self.origin)

    def reaches(self, player: int) -> bool:
        return player == EVERYONE or player in self.players

    def describe(
        self, strengths: Mapping[Target, float], before: Collection[Target] = (), after: Collection[Target] = ()
    ) -> Match:
        """What an event means to everyone and to each player, given what its control pressed before and after it."""
        match = Match(self.require)
        for player in self.players:
            match.players[player] = Match(self.require, player)
        for target, strength in strengths.items():
            view = match.players.get(target.player) if target.player else match
            if view is None:
                continue
            actions = view.actions
            if not isinstance(target, ActionState):  # a trigger reports its own presses
                actions[target.name] = 0.0
                continue
            for name in target.names:
                if name not in actions or strength > actions[name]:
                    actions[name] = strength
        if before or after:
            for view in (match, *match.players.values()):
                old, new = _names(before, view.player), _names(after, view.player)
                view.pressed = tuple(name for name in new if name not in old)
                view.released = tuple(name for name in old if name not in new)
        return match


def _names(targets: Iterable[Target], player: int) -> dict[str, None]:
    """A control that presses two directions of an axis presses that axis once."""
    states = (each for each in targets if isinstance(each, ActionState) and each.player == player)
    return {name: None for state in states for name in state.names}


class RouteFinder:
    def __init__(self, input_map: InputMap, seating: Seating, require: Require) -> None:
        self._map = input_map
        self._seating = seating
        self._require = require
        self._origins: dict[Origin, Origin] = {}  # one object each, so that `is` compares them
        self.known: dict[object, Route] = {}  # to be emptied whenever a route could change
        self.nowhere = Route(require, (), ())

    def for_controls(
        self, controls: tuple[int, ...], device: int, modifiers: int = 0, held: frozenset[int] = frozenset()
    ) -> Route:
        key = controls, device, modifiers, held
        return self.known.get(key) or self.known.setdefault(key, self._work_out(*key))

    def _work_out(self, controls: tuple[int, ...], device: int, modifiers: int, held: frozenset[int]) -> Route:
        kind = device_of(controls[0])
        targets: list[Target] = []
        players = []
        for seat in self._seating.seats:
            owns = self._seating.owns(seat.player, kind, device)
            candidates = seat.candidates(controls, owns)
            is_anothers_key = kind is DeviceKind.KEYBOARD and self.key_owners(controls)
            if seat.player != EVERYONE and (candidates or (owns and not is_anothers_key)):
                players.append(seat.player)
            targets += seat.targets(candidates, modifiers, {*controls, *held})
        origin = (kind, device, tuple(players))
        route = Route(self._require, targets, origin[2], controls, self._origins.setdefault(origin, origin))
        bindings = [binding for _, binding in self._map.bindings_with(controls)]
        route.is_conditional = any(binding.specificity > 1 for binding in bindings)
        route.chord_controls = frozenset(each for binding in bindings for each in binding.controls) - {*controls}
        return route

    def for_finger(self) -> Route:
        """A finger presses no action, and is that of the player who has the mouse."""
        mouse = self.for_controls(MOUSE_MOTION, 0)
        return Route(self._require, (), mouse.players, (), mouse.origin)

    def for_action(self, action: str, player: int) -> Route:
        """An action that is pressed by name skips its triggers, but not the contexts."""
        seats = {self._seating.seat(EVERYONE), self._seating.seat(player)}
        targets = [seat.state(action) for seat in seats if self._map.has_action(action) and seat.is_active(action)]
        return Route(self._require, sorted(targets, key=lambda each: each.player), (player,) if player else ())

    def for_states(self, states: list[ActionState]) -> Route:
        return Route(self._require, states, tuple(state.player for state in states if state.player))

    def keyed_players(self) -> list[int]:
        """The players who have keys of their own."""
        slots = (slot for slot in self._map.get_slots() if slot.player)
        kinds = ((slot.player, binding.device_kind) for slot in slots for binding in self._map.get_bindings(slot))
        return [player for player, kind in kinds if kind is DeviceKind.KEYBOARD]

    def key_owners(self, controls: tuple[int, ...]) -> list[int]:
        """The players who have bindings of their own on these controls."""
        return [slot.player for slot, _ in self._map.bindings_with(controls) if slot.player]
