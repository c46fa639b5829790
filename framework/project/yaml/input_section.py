"""Fills an `InputMap` from the `input` section of project.yaml."""

from __future__ import annotations

from typing import Any

from framework.core.errors import unknown
from framework.input import Axis, Binding, BindingSlot, InputMap, Triggers
from framework.input.axes import axis_source, check_deadzone
from framework.input.builtin_actions import is_builtin
from framework.input.seating import MAX_PLAYERS
from framework.project.yaml.value import Value

KEYS = ("actions", "axes", "contexts", "players")
_DEFAULT_SECONDS = {"hold": 0.5, "tap": 0.2, "double_tap": 0.3}
_DEFAULT_REPEAT = {"delay": 0.4, "interval": 0.1}
_DIRECTIONS = ("negative", "positive", "left", "right", "up", "down")
_SECONDS = "a number of seconds"


def read_input(section: Value) -> InputMap:
    return _InputReader().read(section)


class _InputReader:
    def __init__(self) -> None:
        self._map = InputMap()
        self._usual_context: dict[str, str | None] = dict.fromkeys(self._map.get_actions())

    def read(self, section: Value) -> InputMap:
        fields = section.fields(*KEYS)
        layers: dict[str | None, dict[str, Value]] = {None: fields}
        for key, value in fields["contexts"].entries() if "contexts" in fields else ():
            layer = layers[key.name()] = value.fields("actions", "axes", "blocking", "group")
            group = layer["group"].name() if "group" in layer else None
            self._map.add_context(key.name(), "blocking" in layer and layer["blocking"].flag(), group)
        for context, layer in layers.items():
            for name, (key, value) in _named(layer.get("actions")).items():
                self._add_action(name, key, value, context)
        if "players" in fields:
            self._add_players(fields["players"])
        for context, layer in layers.items():
            for name, (key, value) in _named(layer.get("axes")).items():
                self._add_axis(name, key, value, context)
        return self._map

    def _add_action(self, name: str, key: Value, value: Value, context: str | None) -> None:
        options = ("bindings", "deadzone", *_DEFAULT_SECONDS, "repeat", "toggle")
        fields = value.fields(*options) if value.is_mapping else {"bindings": value}
        bindings = _bindings(fields.pop("bindings")) if "bindings" in fields else None
        is_new = name not in self._usual_context
        with key.blamed():
            if not self._map.has_slot(BindingSlot(name, context)):
                self._map.add_action(name, context=context)
        self._usual_context.setdefault(name, context)
        if bindings is not None:
            self._map.set_bindings({BindingSlot(name, context): bindings})
        before = self._map.action_get_deadzone(name), self._map.action_get_triggers(name)
        if "deadzone" in fields:
            self._map.action_set_deadzone(name, _deadzone(fields.pop("deadzone")))
        if fields:
            with key.blamed():
                self._map.action_set_triggers(name, _triggers(fields))
        after = self._map.action_get_deadzone(name), self._map.action_get_triggers(name)
        if after != before and not is_new and context is not None:
            key.fail(f'"{name}" has one deadzone and one set of triggers: give them where it first appears')

    def _add_players(self, section: Value) -> None:
        players: dict[int, dict[str, Value]] = {}
        for key, value in section.entries():
            if (number := key.integer(1, MAX_PLAYERS)) in players:
                key.fail(f"duplicate player {number}")
            players[number] = value.fields("actions", "contexts")
        listed = [_named(fields.get("actions")) for fields in players.values()]
        # An action that every player lists needs no other entry. One that only some list may be a typing mistake.
        for name, (key, _) in listed[0].items() if listed else ():
            if name not in self._usual_context and all(name in each for each in listed):
                with key.blamed():
                    self._map.add_action(name)
                self._usual_context[name] = None
        known = {*self._usual_context}
        for (number, fields), actions in zip(players.items(), listed, strict=True):
            for name, (key, value) in actions.items():
                if name not in known:
                    others = known.union(*(each for each in listed if each is not actions)) - {name}
                    key.fail(f"{unknown('action', name, others)} (list it under input.actions, or for every player)")
                self._map.set_bindings({BindingSlot(name, self._usual_context[name], number): _bindings(value)})
            for key, layer in fields["contexts"].entries() if "contexts" in fields else ():
                context = key.choice("context", self._map.get_contexts())
                for action, value in _named(layer.fields("actions").get("actions")).values():
                    self._map.set_bindings({BindingSlot(self._action(action), context, number): _bindings(value)})

    def _add_axis(self, name: str, key: Value, value: Value, context: str | None) -> None:
        options = (*_DIRECTIONS, "bindings", "deadzone", "scale", "curve", "invert", "invert_x", "invert_y")
        fields = value.fields(*options) if value.is_mapping else {"bindings": value}
        if value.is_list and sum("/" not in each.word for each in value.items()) > 1:
            # Each key would push the same way, which is never what [a, d] means.
            value.fail(
                "keys need directions: give each an action, and write {negative: move_left, positive: move_right}"
            )
        settings: dict[str, Any] = {}
        for option, each in fields.items():
            if option in _DIRECTIONS:
                settings[option] = self._action(each)
            elif option == "bindings":
                settings[option] = tuple(map(_axis_binding, _binding_list(each)))
            elif option == "deadzone":
                settings[option] = _deadzone(each)
            else:
                settings[option] = each.flag() if option.startswith("invert") else each.number()
        invert = settings.pop("invert", False)
        axis = Axis(**{"invert_x": invert, "invert_y": invert} | settings)
        if not axis.is_vector:
            axis = axis._replace(invert_x=axis.invert_x or axis.invert_y, invert_y=False)
        if is_builtin(name) and self._map.get_axis(name):
            self._map.erase_action(name)
        with key.blamed():
            self._map.add_axis(name, axis, context)

    def _action(self, value: Value) -> str:
        name = value.name("the name of an action")
        return name if name in self._usual_context else value.choice("action", self._usual_context)


def _named(section: Value | None) -> dict[str, tuple[Value, Value]]:
    """Actions or axes by name. A game's own names keep their letter case, since its code asks for them."""
    found = {}
    for key, value in section.entries() if section else ():
        name = key.word if is_builtin(key.word) else key.name()
        if ":" in name:
            key.fail(f'the name "{name}" has a colon in it; put a space after the colon')
        if name in found:
            key.fail(f'duplicate key "{name}"')
        found[name] = key, value
    return found


def _binding_list(value: Value) -> list[Value]:
    if value.is_null:
        value.fail('no binding is given; write [] for none. The "#" key is numbersign, and the "~" key is grave')
    return value.items()


def _binding_name(value: Value) -> str:
    name = value.name("a binding such as space or pad/a")
    if len(name) > 1 and "," in name.rstrip(",") and "+," not in name.replace(" ", ""):
        value.fail(f"several bindings need brackets: [{name}]")
    return name


def _bindings(value: Value) -> list[Binding]:
    found = []
    for each in _binding_list(value):
        with each.blamed():
            found.append(Binding.of(_binding_name(each)))
    return found


def _axis_binding(value: Value) -> str:
    name = _binding_name(value).lower()
    with value.blamed():
        axis_source(name)
    return name


def _deadzone(value: Value) -> float:
    with value.blamed():
        check_deadzone(value.number())
    return value.number()


def _seconds(value: Value) -> float:
    return value.number(0, wanted=_SECONDS) or value.expected(f"{_SECONDS} above 0")


def _triggers(fields: dict[str, Value]) -> Triggers:
    settings: dict[str, Any] = {}
    for name, value in fields.items():
        if name == "toggle":
            settings[name] = value.flag()
        elif value.is_flag and not value.flag():
            continue
        elif name != "repeat":
            settings[name] = _DEFAULT_SECONDS[name] if value.is_flag else _seconds(value)
        elif value.is_flag or value.is_mapping:
            given = value.fields(*_DEFAULT_REPEAT) if value.is_mapping else {}
            times = _DEFAULT_REPEAT | {part: _seconds(each) for part, each in given.items()}
            settings |= {"repeat": times["interval"], "repeat_delay": times["delay"]}
        else:
            settings[name] = _seconds(value)
    return Triggers(**settings)
