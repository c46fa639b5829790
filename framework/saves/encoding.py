"""Turns a game's data into JSON that loses nothing, or says which part it cannot."""

from __future__ import annotations

import json
from base64 import b64encode
from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cached_property
from typing import Any

from framework.core import Color, NodePath, Object, Vector2, Vector3
from framework.core.subclassing import is_engine_class
from framework.saves import kinds
from framework.saves.errors import SaveError
from framework.saves.kinds import GAME_TAG, MAX_DEPTH, TAG, Outdated

_PLAIN = frozenset((type(None), bool, int, float, str))
_SEQUENCE_TAGS = {kind: TAG + name for name, kind in (kinds.VALUE_TYPES | kinds.COLLECTIONS).items()}
_VECTORS = Vector2, Vector3


class _RefusalError(Exception):
    def __init__(self, reason: str) -> None:
        self.reason = reason
        self.steps: list[str] = []  # the way to the value, from it outwards


def encode(data: Any, types: Mapping[str, type]) -> bytes:
    try:
        encoder = _Encoder(types, set())
        tree = encoder.encode(data, 0)
        if encoder.met_again:
            tree = _Encoder(types, encoder.met_again).encode(data, 0)
        text = json.dumps(tree, ensure_ascii=False, check_circular=False, separators=(",", ":"))
    except _RefusalError as refusal:
        raise SaveError(f"data{''.join(reversed(refusal.steps))[:200]} {refusal.reason}") from None
    except ValueError:
        raise SaveError("the data holds a whole number with more digits than Python reads from text") from None
    return text.encode("utf-8", "surrogatepass")


class _Encoder:
    """A list or an object that the data holds twice is one again after loading. A first pass finds those."""

    def __init__(self, types: Mapping[str, type], shared: set[int]) -> None:
        self._types, self._shared = types, shared
        self._numbers: dict[int, int] = {}
        self._met: dict[int, Any] = {}  # by id, and kept so that no id is used again
        self._unfinished: set[int] = set()
        self.met_again: set[int] = set()

    def encode(self, value: Any, depth: int) -> Any:
        kind = type(value)
        if kind in _PLAIN:
            return value
        if kind in _VECTORS or (kind is Color and _PLAIN.issuperset(map(type, value))):
            return {_SEQUENCE_TAGS[kind]: [*value]}
        if depth > MAX_DEPTH:
            raise _RefusalError(f"is nested too deep: the limit is {MAX_DEPTH}")
        if isinstance(value, (tuple, frozenset, Enum, bytes, str)):
            return self._contents(value, kind, depth + 1)
        if (key := id(value)) in self._unfinished:
            raise _RefusalError("leads back to what holds it: save a name or an index in its place")
        if key in self._met:
            self.met_again.add(key)
            return {"$same": self._numbers.get(key)}
        self._met[key] = value
        self._unfinished.add(key)
        contents = self._contents(value, kind, depth + 1)
        self._unfinished.remove(key)
        if key in self._shared:
            return {"$shared": [self._numbers.setdefault(key, len(self._numbers)), contents]}
        return contents

    def _contents(self, value: Any, kind: type, depth: int) -> Any:
        if kind is list:
            return self._items(value, depth)
        if kind is dict:
            if all(type(key) is str and key[:1] != TAG for key in value):
                return self._named(value, depth, "[{!r}]")
            keys = self._each(((".keys()", key) for key in value), depth, "{}")
            return {"$dict": [keys, self._each(value.items(), depth, "[{!r}]")]}
        if (tag := _SEQUENCE_TAGS.get(kind)) is not None:
            return {tag: self._items([*value], depth)}
        if kind in (bytes, bytearray):
            return {TAG + kind.__name__: b64encode(value).decode()}
        if kind is NodePath:
            return {"$NodePath": str(value)}
        if self._types.get(kind.__name__) is kind:
            return {GAME_TAG + kind.__name__: self._object(value, depth)}
        if isinstance(value, Enum) and is_engine_class(kind) and kinds.engine_enum(kind.__name__) is kind:
            return {kinds.ENGINE_ENUM_TAG + kind.__name__: self._object(value, depth)}
        raise _RefusalError(_why_not(value))

    def _object(self, value: Any, depth: int) -> Any:
        if isinstance(value, Enum):
            if type(value).__members__.get(value.name) is value:
                return value.name
            return [self.encode(value.value, depth)]  # several flags
        if not is_dataclass(value):
            return self._named(value._asdict(), depth, ".{}")
        names = [field.name for field in fields(value)]
        for name in getattr(value, "__dict__", {}).keys() - {*names, "__orig_class__"}:
            if not isinstance(getattr(type(value), name, None), cached_property):
                raise _RefusalError(f'has "{name}", which would be lost: make it a field of {type(value).__name__}')
        if unset := [name for name in names if not hasattr(value, name)]:
            raise _RefusalError(f'has no value in its field "{unset[0]}"')
        return self._named({name: getattr(value, name) for name in names}, depth, ".{}")

    def _items(self, items: list[Any], depth: int) -> list[Any]:
        return items if _PLAIN.issuperset(map(type, items)) else self._each(enumerate(items), depth, "[{}]")

    def _named(self, values: dict[str, Any], depth: int, step: str) -> dict[str, Any]:
        if _PLAIN.issuperset(map(type, values.values())):
            return values
        return dict(zip(values, self._each(values.items(), depth, step), strict=True))

    def _each(self, places_and_values: Iterable[tuple[Any, Any]], depth: int, step: str) -> list[Any]:
        encoded = []
        for place, value in places_and_values:
            try:
                encoded.append(value if type(value) in _PLAIN else self.encode(value, depth))
            except _RefusalError as refusal:
                refusal.steps.append(step.format(place))
                raise
        return encoded


def _why_not(value: Any) -> str:
    kind = type(value)
    if isinstance(value, Outdated):
        return f"{value._fw_reason}: raise `version`, and replace it in `_migrate`"
    if isinstance(value, Object):
        hint = "save the values that it is made from"
    elif kinds.can_be_listed(kind):
        hint = "add its class to `types`"
    elif hasattr(value, "tolist"):
        hint = "save its .tolist()"
    elif plain := next((each for each in (dict, list, tuple, set, str, int, float) if isinstance(value, each)), None):
        hint = f"save it as a plain {plain.__name__}"
    else:
        hint = "use numbers, text, collections, vectors, or a dataclass that `types` lists"
    return f"is of the type {kind.__name__}, which would not load as it is: {hint}"
