"""What a recording holds, and how events and input maps become records and back."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from functools import cache
from importlib import import_module
from math import isfinite
from typing import Any

from framework.core import Rect2i, Vector2, Vector2i
from framework.input import Axis, BindingSlot, InputEvent, InputMap, Key, Triggers
from framework.input.seating import MAX_PLAYERS
from framework.net.replay.stream import Shapes
from framework.scene.window_settings import MAX_WINDOW_SIDE, WindowMode, WindowPlace

SHAPES: Shapes = {
    "game": (str, str, str, int),  # its name, its folder as seen from the file, the seed, ticks a second
    "start": (),  # the main scene enters
    "event": (str, dict),
    "size": (float, float),
    "window": (list, bool),  # its mode, size, place and screens; and whether there is a touch screen
    "signal": (str,),
    "layout": (list, list),
    "clipboard": (str,),  # what the game will read in this frame
    "locale": (str,),
    "system_locale": (str,),
    "file": (str, bytes),  # one in user://, as it was before the game first used it
    "clock": (float,),  # the time that dated a save
    "map_entry": (str, list),
    "map": (),  # the entries since the last one are now in force
    "defaults": (),  # those entries are what "reset to defaults" brings back
    "available": (),  # a window feeds the tree
    "frame": (float,),
    "values": (int, int, bytes),  # the tick, the part of the tree, and what has changed there: see checks.py
    "unchecked": (str, str),  # a class's attribute, which an agent's questions change
    "checksums": (int, int, bytes, bytes),  # in version 1, in place of "values": the paths and the sums that changed
}
_DIRECTIONS = ("negative", "positive", "left", "right", "up", "down")
WINDOW_SIGNALS = ("focus_entered", "focus_exited", "close_requested")


def event_to_record(event: InputEvent) -> tuple[str, dict[str, Any]]:
    properties = event.get_properties()
    properties.pop("global_position", None)
    return type(event).__name__, {name: _plain(value) for name, value in properties.items()}


def event_from_record(name: str, properties: dict[str, Any]) -> InputEvent:
    """Raises ValueError or TypeError for anything but the plain properties of a known event class."""
    kind = _event_class(name)
    if any(field.startswith("_") or not hasattr(kind, field) for field in properties):
        raise ValueError(f"{name} has an unknown property")
    _player(properties.get("player", 0))
    return kind(**{field: _like(getattr(kind, field), value) for field, value in properties.items()})


def place_to_record(place: WindowPlace) -> list[Any]:
    return list(map(_plain, place))


def place_from_record(fields: list[Any]) -> WindowPlace:
    mode, size, position, screen, screens = fields
    rects = tuple(Rect2i(*map(_number, (*corner, *sides))) for corner, sides in screens)
    if not rects:
        raise ValueError("a desktop has no screen")
    size = Vector2i(*(_whole(side, MAX_WINDOW_SIDE + 1) for side in size)).abs()
    return WindowPlace(WindowMode(mode), size, Vector2i(*map(_number, position)), _whole(screen, 1 << 16), rects)


def map_to_entries(input_map: InputMap) -> Iterator[tuple[str, list[Any]]]:
    """Bindings go by their project.yaml names, which later releases keep."""
    for name, context in input_map.get_contexts().items():
        yield "context", [name, *context]
    for slot in input_map.get_slots():
        triggers = input_map.action_get_triggers(slot.action)._asdict()
        bindings = list(map(str, input_map.get_bindings(slot)))
        yield "slot", [list(slot), bindings, input_map.action_get_deadzone(slot.action), triggers]
    for name, axis in input_map.get_axes().items():
        yield "axis", [name, axis._asdict(), input_map.get_axis_context(name)]
    for slot in input_map.get_slots(with_axes=True):
        if input_map.axis_of_part(slot.action):  # a player can rebind an axis's directions
            yield "direction", [list(slot), list(map(str, input_map.get_bindings(slot)))]


def map_from_entries(entries: list[tuple[str, list[Any]]]) -> InputMap:
    input_map = InputMap()
    for name in (*input_map.get_axes(), *input_map.get_actions()):
        input_map.erase_action(name)
    for kind, fields in entries:
        if kind == "context":
            input_map.add_context(*fields)
        elif kind == "axis":
            name, properties, context = fields
            present: dict[str, Any] = {
                key: None if key in _DIRECTIONS and not input_map.has_action(value) else value
                for key, value in properties.items()
            }
            input_map.add_axis(name, Axis(**present), context)
        elif kind == "direction":
            place, bindings = fields
            input_map.set_bindings({_slot(place): bindings})
        else:
            place, bindings, deadzone, triggers = fields
            slot = _slot(place)
            if not input_map.has_action(slot.action):
                input_map.add_action(slot.action, deadzone, triggers=Triggers(**triggers), context=slot.context)
            input_map.set_bindings({slot: bindings})
    return input_map


def _slot(place: list[Any]) -> BindingSlot:
    match place:
        case [str(action), str() | None as context, player]:
            return BindingSlot(action, context, _player(player))
    raise ValueError("a binding has no action and context")


def _player(number: Any) -> int:
    if not isinstance(number, int) or not 0 <= number <= MAX_PLAYERS:
        raise ValueError("a player's number is out of range")
    return number


@cache
def _event_class(name: str) -> type[InputEvent]:
    getattr(import_module("framework"), name, None)  # loads its package, if it is one of ours
    classes = [InputEvent]
    for kind in classes:
        classes += kind.__subclasses__()
    for kind in reversed(classes):
        if kind.__name__ == name:
            return kind
    raise ValueError(f"there is no event class {name[:60]}")


def _plain(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.value
    if value is None or isinstance(value, str | int | float):
        return value
    return [_plain(each) for each in value] if hasattr(value, "__iter__") else float(value)


def _like(default: Any, value: Any) -> Any:
    """A stored value as the type of its property's default."""
    if isinstance(default, Key):
        return Key._value2member_map_.get(_whole(value, 1 << 24), value)
    if isinstance(default, Enum):
        return type(default)(value)
    if isinstance(default, Vector2):
        return Vector2(*map(_number, value))
    if isinstance(default, tuple):
        return tuple(map(_number, value))
    if isinstance(default, bool):
        return bool(value)
    if isinstance(default, int):
        return _whole(value, 0x110000)
    if isinstance(default, float):
        return _number(value)
    if isinstance(default, str) and isinstance(value, str):
        return value
    raise TypeError("an event has a property that cannot be stored")


def _whole(value: Any, limit: int) -> int:
    if not isinstance(value, int) or not -1 <= value < limit:
        raise ValueError("an event holds a number that is out of range")
    return value


def _number(value: Any) -> float:
    if not isfinite(value):
        raise ValueError("an event holds a number that is not finite")
    return value  # type: ignore[no-any-return]
