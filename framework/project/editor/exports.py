"""Declares a Python property as GDScript's `@export`, so that Godot's inspector edits it."""

from __future__ import annotations

import json
from collections import abc
from collections.abc import Callable
from enum import Enum, Flag
from math import isfinite, isnan
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from framework.core import Color, NodePath, Quaternion, Rect2, Rect2i, Vector2, Vector2i, Vector3, Vector3i
from framework.project.godot.conversion import options_of

_MATH = (Vector2, Vector2i, Vector3, Vector3i, Rect2, Rect2i, Color, Quaternion)
_TYPES: dict[Any, str] = {
    **{kind: kind.__name__ for kind in (bool, float, int, NodePath, *_MATH)},
    str: "String",
    **dict.fromkeys((list, tuple, set, frozenset, abc.Sequence), "Array"),
    **dict.fromkeys((dict, abc.Mapping), "Dictionary"),
}


def export_of(name: str, hint: Any, default: Any, name_of: Callable[[Any], str | None]) -> str | None:
    """None if Godot has nothing for its type. `name_of` gives a node or resource class's name there."""
    options = [each for each in options_of(hint) if each is not NoneType]
    for option in sorted(options, key=lambda each: each is int):  # `int | float` takes decimals
        kind, arguments = get_origin(option) or option, get_args(option)
        if kind is Literal and all(type(each) is str for each in arguments):
            return _declared(f"@export_enum({', '.join(map(text_of, arguments))})", name, "String", default)
        if isinstance(kind, type) and issubclass(kind, Enum):
            return _enum(name, kind, default)
        if _TYPES.get(kind) == "Array" and len({*arguments} - {...}) == 1:
            item = _TYPES.get(arguments[0]) or name_of(arguments[0])
            if item is None and not (arguments[0] is Any or get_origin(arguments[0]) in _TYPES):
                return None
            return _declared("@export", name, f"Array[{item}]" if item else "Array", default)
        if kind in _TYPES:
            return _declared("@export", name, _TYPES[kind], _as(kind, default))
        if (other := name_of(kind)) is not None:
            return f"@export var {name}: {other}"
    return None


def text_of(value: Any) -> str:
    """A value as GDScript and Godot's files both write it. Raises `TypeError` for one that they cannot."""
    match value:
        case Enum():
            return str(_number_of(value))
        case NodePath():
            return f"NodePath({text_of(str(value))})"
        case bool() | str():
            return json.dumps(value, ensure_ascii=False)
        case float() if not isfinite(value):
            return "NAN" if isnan(value) else "INF" if value > 0 else "-INF"
        case float() | int() if isinstance(value, float) or value.bit_length() < 64:
            return repr(value)
        case Rect2() | Rect2i():
            return f"{type(value).__name__}({', '.join(map(text_of, (*value.position, *value.size)))})"
        case Vector2() | Vector2i() | Vector3() | Vector3i() | Color() | Quaternion():
            return f"{type(value).__name__}({', '.join(map(text_of, value))})"
        case list() | tuple() | set() | frozenset():
            items = map(text_of, value)
            return f"[{', '.join(items if isinstance(value, list | tuple) else sorted(items))}]"
        case dict():
            return f"{{{', '.join(f'{text_of(key)}: {text_of(each)}' for key, each in value.items())}}}"
    raise TypeError(f"Godot cannot write {value!r}")


def _as(kind: Any, default: Any) -> Any:
    """A default may be written more loosely than its type, as in `start: Vector2 = (1, 2)`."""
    if default is None or _TYPES.get(type(default)) == _TYPES[kind]:
        return default
    try:
        return kind(*default) if isinstance(default, tuple) else kind(default)
    except (TypeError, ValueError):
        return None


def _declared(annotation: str, name: str, kind: str, default: Any) -> str:
    try:
        return f"{annotation} var {name}: {kind} = {text_of(default)}"
    except TypeError:  # Godot then saves nothing until it is edited, and Python's own default stays
        return f"{annotation} var {name}: {kind}"


def _enum(name: str, kind: type[Enum], default: Any) -> str | None:
    labels = [f"{str(each.name).replace('_', ' ').title()}:{_number_of(each)}" for each in kind]
    if issubclass(kind, Flag):
        return _declared(f"@export_flags({', '.join(map(text_of, labels))})", name, "int", default) if labels else None
    if default is None:  # Godot saves only what differs from the default, so that must be none of the members
        default = min(map(_number_of, kind), default=0) - 1
        labels.insert(0, f"(None):{default}")
    elif not isinstance(default, kind):
        default = next((each for each in kind if each.value == default), None)
    return _declared(f"@export_enum({', '.join(map(text_of, labels))})", name, "int", default)


def _number_of(member: Enum) -> int:
    members = list(type(member))
    return int(member.value) if not members or isinstance(members[0].value, int) else members.index(member)
