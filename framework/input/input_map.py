"""Which controls press which actions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from framework.core import Signal
from framework.core.errors import UnknownNameError, unknown
from framework.core.godot_globals import NoSingleton
from framework.input.axes import Axis, axis_source, check_deadzone
from framework.input.binding import Binding, BindingLike, controls_of
from framework.input.builtin_actions import UI_ACTIONS, UI_DEADZONE, XR_ACTIONS, XR_AXES, is_builtin
from framework.input.controls import DIRECTIONS
from framework.input.events import InputEvent, InputEventAction, InputEventWithModifiers
from framework.input.triggers import Triggers

DEFAULT_DEADZONE = 0.2
NO_TRIGGERS = Triggers()


class BindingSlot(NamedTuple):
    """Where a list of bindings lives: an action, in a context, for everyone (player 0) or for one player."""

    action: str
    context: str | None = None
    player: int = 0


class Action(NamedTuple):
    deadzone: float = DEFAULT_DEADZONE
    triggers: Triggers = NO_TRIGGERS
    context: str | None = None  # the first it was added to, which is where its bindings go by default


class Context(NamedTuple):
    """A set of actions that can be pushed over the others."""

    blocking: bool = False
    """Whether it takes every control, and not only those it binds."""
    group: str | None = None
    """Contexts of one group are never active together, so they may share controls freely."""


class InputMap(metaclass=NoSingleton):
    """Actions, axes, contexts and their bindings. Changes apply at once, also to what is held.

    Where `context` is left out, it is the one that the action was first added to.
    """

    changed = Signal[()]()
    _reshaped = Signal[()]()  # first, and only if the change concerns more than bindings and new actions
    defaults: InputMap | None = None
    """The map as the game ships it, before a player's changes. A project sets this."""

    def __init__(self) -> None:
        self._actions: dict[str, Action] = {}
        self._axes: dict[str, Axis] = {}
        self._contexts: dict[str, Context] = {}
        self._bindings: dict[BindingSlot, tuple[Binding, ...]] = {}
        self._players: set[int] = set()
        self._index: dict[int, set[BindingSlot]] | None = None  # by control, once anything has asked
        for name, bindings in (UI_ACTIONS | XR_ACTIONS).items():
            self.add_action(name, UI_DEADZONE, bindings=bindings)
        for name, axis in XR_AXES.items():
            self.add_axis(name, axis)

    def add_action(
        self,
        action: str,
        deadzone: float = DEFAULT_DEADZONE,
        *,
        bindings: Iterable[BindingLike] = (),
        triggers: Triggers = NO_TRIGGERS,
        context: str | None = None,
    ) -> None:
        """Adds an action. One that exists can be added to other contexts, and keeps its deadzone and triggers."""
        check_deadzone(deadzone)
        triggers.check()
        if context is not None:
            self.get_context(context)
        slot = BindingSlot(action, context)
        if action in self._axes or slot in self._bindings:
            raise ValueError(f'"{action}" is already in the input map')
        parsed = _unique(bindings)
        self._actions.setdefault(action, Action(deadzone, triggers, context))
        self._store(slot, parsed)
        self._notify(reshaped=any(action in axis.actions for axis in self._axes.values()))

    def erase_action(self, action: str) -> None:
        """Removes an action or an axis. Axes that named it no longer move that way."""
        if self._axes.pop(action, None) is None:
            self._action(action)
        gone = {action, *axis_parts(action)}
        self._actions = {name: each for name, each in self._actions.items() if name not in gone}
        self._replace_bindings({slot: each for slot, each in self._bindings.items() if slot.action not in gone})

    def has_action(self, action: str) -> bool:
        """Whether there is an action or an axis with this name."""
        return action in self._actions or action in self._axes

    def get_actions(self) -> list[str]:
        """The names of the actions, built-in ones included, and axes left out."""
        return [name for name in self._actions if self.axis_of_part(name) is None]

    def action_get_deadzone(self, action: str) -> float:
        """How far an analog control must move to press the action."""
        return self._action(action).deadzone

    def action_set_deadzone(self, action: str, deadzone: float) -> None:
        """Changes the deadzone."""
        check_deadzone(deadzone)
        self._actions[action] = self._action(action)._replace(deadzone=deadzone)
        self._notify(reshaped=True)

    def action_get_triggers(self, action: str) -> Triggers:
        """The action's triggers."""
        return self._action(action).triggers

    def action_set_triggers(self, action: str, triggers: Triggers) -> None:
        """Changes the triggers."""
        triggers.check()
        self._actions[action] = self._action(action)._replace(triggers=triggers)
        self._notify()

    def action_add_event(self, action: str, event: BindingLike, context: str | None = None, player: int = 0) -> None:
        """Binds an event, or a name such as `"ctrl+s"`."""
        slot = self._slot(action, context, player)
        self.set_bindings({slot: (*self.get_bindings(slot), event)})

    def action_erase_event(self, action: str, event: BindingLike, context: str | None = None, player: int = 0) -> None:
        """Unbinds one event."""
        slot, unwanted = self._slot(action, context, player), Binding.of(event)
        self.set_bindings({slot: [each for each in self.get_bindings(slot) if each != unwanted]})

    def action_erase_events(self, action: str, context: str | None = None, player: int = 0) -> None:
        """Unbinds everything."""
        self.set_bindings({self._slot(action, context, player): ()})

    def action_has_event(self, action: str, event: BindingLike, context: str | None = None, player: int = 0) -> bool:
        """Whether exactly this event is bound."""
        return Binding.of(event) in self.get_bindings(self._slot(action, context, player))

    def action_get_events(self, action: str, context: str | None = None, player: int = 0) -> list[InputEvent]:
        """The bindings, as events."""
        return [binding.to_event() for binding in self.get_bindings(self._slot(action, context, player))]

    def event_is_action(self, event: InputEvent, action: str) -> bool:
        """Whether one of the action's bindings fits the event, whatever is active or held."""
        self._action(action)
        if isinstance(event, InputEventAction):
            return event.action == action
        try:
            operated = controls_of(event)
        except TypeError:
            return False
        modifiers = event.get_modifiers_mask() if isinstance(event, InputEventWithModifiers) else 0
        return any(
            slot.action == action and len(binding.controls) == 1 and not binding.modifiers & ~modifiers
            for slot, binding in self.bindings_with(operated)
        )

    def get_slots(self, with_axes: bool = False) -> list[BindingSlot]:
        """Every place that holds bindings for an action and, if asked, for a direction of an axis (`look:left`)."""
        return [
            slot
            for slot in self._bindings
            if self.axis_of_part(slot.action) is None or (with_axes and not slot.action.endswith(":mouse"))
        ]

    def get_players(self) -> list[int]:
        """The players who have bindings of their own, as on a split keyboard."""
        return sorted(self._players - {0})

    def has_slot(self, slot: BindingSlot) -> bool:
        """Whether the action is in that context and, for a player, whether they have bindings of their own."""
        return slot in self._bindings

    def get_bindings(self, slot: BindingSlot | str) -> tuple[Binding, ...]:
        """The bindings in a slot, or an action's usual ones."""
        return self._bindings.get(self._slot(slot, None, 0) if isinstance(slot, str) else slot, ())

    def set_bindings(self, changes: dict[BindingSlot, Iterable[BindingLike]]) -> None:
        """Replaces the bindings of several slots as one change."""
        parsed = {slot: _unique(bindings) for slot, bindings in changes.items()}
        for slot in parsed:
            self._slot(*slot)
        for slot in parsed:
            self._bindings.setdefault(slot._replace(player=0), ())
        for slot, bindings in parsed.items():
            self._store(slot, bindings)
        self._notify()

    def bindings_with(self, controls: Iterable[int]) -> Iterator[tuple[BindingSlot, Binding]]:
        """Every binding that involves one of these controls, at a cost that does not grow with the map."""
        if self._index is None:
            self._index = {}
            for slot, bindings in self._bindings.items():
                self._store(slot, bindings)
        for control in controls:
            # Sorted, so that equal maps give one order however they were built.
            for slot in sorted(
                self._index.get(control, ()), key=lambda each: each._replace(context=each.context or "")
            ):
                yield from ((slot, binding) for binding in self._bindings[slot] if control in binding.controls)

    def add_axis(self, name: str, axis: Axis, context: str | None = None) -> None:
        """Adds a named axis, which `get_float_action` or `get_vec2_action` reads."""
        axis = axis._replace(bindings=tuple(axis.bindings))
        axis.check()
        if self.has_action(name):
            raise ValueError(f'"{name}" is already in the input map')
        if context is not None:
            self.get_context(context)
        for action in filter(None, axis.actions):
            self._action(action)
        # Its bindings become hidden actions, so that contexts, players and the UI treat them like any other.
        sources = [axis_source(each) for each in axis.bindings]
        columns = [[each.directions[i] for each in sources if i < len(each.directions)] for i in range(4)]
        columns.append([control for each in sources for control in each.relative])
        for part, column in zip(axis_parts(name), columns, strict=True):
            if bound := [Binding((control,)) for control in column if control is not None]:
                self._actions[part] = Action(axis.deadzone or DEFAULT_DEADZONE, context=context)
                self._store(BindingSlot(part, context), _unique(bound))
        self._axes[name] = axis
        self._notify(reshaped=True)

    def get_axes(self) -> dict[str, Axis]:
        """The axes by name, built-in ones included."""
        return dict(self._axes)

    def get_axis(self, name: str) -> Axis | None:
        """The axis with this name, if it is one."""
        return self._axes.get(name)

    def get_axis_context(self, name: str) -> str | None:
        """The context that an axis's own bindings are in."""
        return next((self._actions[part].context for part in axis_parts(name) if part in self._actions), None)

    def axis_of_part(self, action: str) -> str | None:
        """The axis that this hidden action belongs to, if it is one."""
        axis = action.rpartition(":")[0]
        return axis if axis in self._axes else None

    def add_context(self, name: str, blocking: bool = False, group: str | None = None) -> None:
        """Adds a context for `Input.push_context`."""
        if name in self._contexts:
            raise ValueError(f'there is already a context "{name}"')
        self._contexts[name] = Context(blocking, group)
        self._notify()

    def get_context(self, name: str) -> Context:
        """A context's settings."""
        if name not in self._contexts:
            raise UnknownNameError(unknown("context", name, self._contexts))
        return self._contexts[name]

    def get_contexts(self) -> dict[str, Context]:
        """The contexts by name."""
        return dict(self._contexts)

    def get_conflicts(self, slot: BindingSlot, binding: BindingLike) -> list[BindingSlot]:
        """The other game actions that use this binding, and can be active together with the slot's."""
        wanted = Binding.of(binding)
        return [
            other
            for other, each in self.bindings_with(wanted.controls[:1])
            if each == wanted
            and (other.action, other.player) != (slot.action, slot.player)
            and is_builtin(other.action) == is_builtin(slot.action)
            and not (self.axis_of_part(other.action) and other.action.endswith(":mouse"))
            and (other.player != slot.player or self._can_coexist(slot.context, other.context))
            and (other.action != slot.action or (other.player and slot.player))
        ]

    def copy_from(self, other: InputMap) -> None:
        """Becomes a copy of another map, as one change: what is held and still bound stays held."""
        self._actions, self._axes = dict(other._actions), dict(other._axes)
        self._contexts = dict(other._contexts)
        self._replace_bindings(dict(other._bindings))

    def duplicate(self) -> InputMap:
        """An independent copy."""
        copy = InputMap()
        copy.copy_from(self)
        return copy

    def _can_coexist(self, first: str | None, second: str | None) -> bool:
        if first == second:
            return True
        a, b = (Context() if name is None else self._contexts[name] for name in (first, second))
        return not (a.blocking or b.blocking or (a.group is not None and a.group == b.group))

    def _action(self, name: str) -> Action:
        if name in self._axes:
            raise ValueError(f'"{name}" is an axis; use the actions that it is made of')
        if name not in self._actions:
            raise UnknownNameError(unknown("action", name, self.get_actions()))
        return self._actions[name]

    def _slot(self, action: str, context: str | None, player: int) -> BindingSlot:
        usual = self._action(action).context
        if context is not None:
            self.get_context(context)
        elif BindingSlot(action) not in self._bindings:
            context = usual
        return BindingSlot(action, context, player)

    def _store(self, slot: BindingSlot, bindings: tuple[Binding, ...]) -> None:
        self._bindings[slot] = bindings
        self._players.add(slot.player)
        if self._index is not None:  # it may go on listing the slot under controls that it has lost
            for binding in bindings:
                for control in binding.controls:
                    self._index.setdefault(control, set()).add(slot)

    def _replace_bindings(self, bindings: dict[BindingSlot, tuple[Binding, ...]]) -> None:
        self._bindings, self._players, self._index = bindings, {slot.player for slot in bindings}, None
        self._notify(reshaped=True)

    def _notify(self, reshaped: bool = False) -> None:
        if reshaped:
            self._reshaped.emit()
        self.changed.emit()


def axis_parts(axis: str) -> list[str]:
    """The names of an axis's hidden actions: one for each direction, and one for the mouse."""
    return [f"{axis}:{part}" for part in (*DIRECTIONS, "mouse")]


def _unique(bindings: Iterable[BindingLike]) -> tuple[Binding, ...]:
    return tuple(dict.fromkeys(map(Binding.of, [bindings] if isinstance(bindings, str) else bindings)))
