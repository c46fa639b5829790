"""Turns a save's JSON back into a game's data. It imports nothing that the file names, and calls no `__init__`."""

from __future__ import annotations

import json
from base64 import b64decode
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields
from enum import Enum
from functools import partial
from typing import Any

from framework.core import NodePath
from framework.saves import kinds
from framework.saves.kinds import ENGINE_ENUM_TAG, GAME_TAG, TAG, Outdated


def _from_parts(kind: Any) -> Callable[[Any], Any]:
    return kind._make if issubclass(kind, tuple) else lambda parts: kind(*parts)  # `_make` converts nothing


_MAKERS: dict[str, Callable[[Any], Any]] = {
    **{TAG + name: _from_parts(kind) for name, kind in kinds.VALUE_TYPES.items()},
    **{TAG + name: kind for name, kind in kinds.COLLECTIONS.items()},
    "$dict": lambda keys_and_values: dict(zip(*keys_and_values, strict=True)),
    "$bytes": b64decode,
    "$bytearray": lambda text: bytearray(b64decode(text)),
    "$NodePath": NodePath,
}


class Decoder:
    def __init__(self, types: Mapping[str, Any]) -> None:
        self._types = types
        self._shared: dict[int, Any] = {}
        self._makers = _MAKERS | {
            "$shared": lambda pair: self._shared.setdefault(*pair),
            "$same": self._shared.__getitem__,
        }
        self.has_outdated = False

    def decode(self, body: bytes) -> Any:
        return json.loads(body.decode("utf-8", "surrogatepass"), object_hook=self._untagged)

    def _untagged(self, mapping: dict[str, Any]) -> Any:
        if len(mapping) != 1:
            return mapping
        [(tag, contents)] = mapping.items()
        if tag[:1] != TAG:
            return mapping
        if tag not in self._makers:
            self._makers[tag] = self._maker_for(tag)
        return self._makers[tag](contents)

    def _maker_for(self, tag: str) -> Callable[[Any], Any]:
        name = tag.partition(".")[2]
        if not tag.startswith((GAME_TAG, ENGINE_ENUM_TAG)):
            raise ValueError(f"{tag[:40]} is no type")
        kind = self._types.get(name) if tag.startswith(GAME_TAG) else kinds.engine_enum(name)
        if kind is None:
            return partial(self._outdated, f"is a {name}, which `types` does not list")
        return partial(self._member if issubclass(kind, Enum) else self._object, kind)

    def _outdated(self, reason: str, contents: Any) -> Outdated:
        self.has_outdated = True
        if isinstance(contents, dict):
            return Outdated(reason, **contents)
        return Outdated(reason, name=contents) if isinstance(contents, str) else Outdated(reason, value=contents[0])

    def _member(self, kind: Any, contents: Any) -> Any:
        try:
            return kind[contents] if isinstance(contents, str) else kind(contents[0])
        except (KeyError, ValueError):
            return self._outdated(f"is {contents}, which {kind.__name__} no longer has", contents)

    def _object(self, kind: Any, saved: Any) -> Any:
        """A field that the class has gained takes its default."""
        if not isinstance(saved, dict):
            return self._outdated(f"is from when {kind.__name__} was an enum", saved)
        names = kind._fields if kinds.is_named_tuple(kind) else [field.name for field in fields(kind)]
        values = saved if len(saved) == len(names) else _defaults(kind, saved) | saved
        if odd := values.keys() ^ names:
            name = min(odd)
            fault = f'has "{name}", which {{}} no longer has' if name in saved else f'lacks "{name}", which {{}} needs'
            return self._outdated(fault.replace("{}", kind.__name__), saved)
        if kinds.is_named_tuple(kind):
            return kind._make(values[name] for name in names)
        made = object.__new__(kind)
        for name in names:
            object.__setattr__(made, name, values[name])
        return made


def _defaults(kind: Any, saved: dict[str, Any]) -> dict[str, Any]:
    if kinds.is_named_tuple(kind):
        return dict(kind._field_defaults)
    return {
        field.name: field.default if field.default_factory is MISSING else field.default_factory()
        for field in fields(kind)
        if field.name not in saved and not (field.default is field.default_factory is MISSING)
    }
