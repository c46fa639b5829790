"""The types that a save can hold, and the tags that it knows them by."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import is_dataclass
from enum import Enum
from types import SimpleNamespace
from typing import Any

from framework import core

TAG = "$"
"""Starts the one key of a JSON object that stands for another type: `{"$Vector2": [1.0, 2.0]}`."""
GAME_TAG = "$game."
ENGINE_ENUM_TAG = "$framework."
MAX_DEPTH = 100

VALUE_TYPES: dict[str, Any] = {
    name: getattr(core, name)
    for name in (
        *("Vector2", "Vector2i", "Vector3", "Vector3i", "Rect2", "Rect2i", "Color"),
        *("Transform2D", "Transform3D", "Basis", "Quaternion", "AABB"),
    )
}
"""Each is made again from the parts that iterating gives."""
COLLECTIONS: dict[str, Any] = {"tuple": tuple, "set": set, "frozenset": frozenset}


class Outdated(SimpleNamespace):
    """Stands for a saved object that no longer fits its class, until a migration replaces it."""

    __slots__ = ("_fw_reason",)
    __hash__ = object.__hash__  # type: ignore[assignment]

    def __init__(self, reason: str, /, **fields: Any) -> None:
        super().__init__(**fields)
        self._fw_reason = reason


def is_named_tuple(kind: type) -> bool:
    return issubclass(kind, tuple) and hasattr(kind, "_fields")


def can_be_listed(kind: object) -> bool:
    if not isinstance(kind, type) or issubclass(kind, core.Object):
        return False
    return issubclass(kind, Enum) or is_dataclass(kind) or is_named_tuple(kind)


def by_name(kinds: Iterable[type]) -> dict[str, Any]:
    """A game's own classes. A save names no module, so a class may move to another."""
    named: dict[str, type] = {}
    for kind in [kinds] if isinstance(kinds, type) else kinds:
        if not can_be_listed(kind):
            raise TypeError(f"`types` lists dataclasses, named tuples and enums, and no nodes or resources: {kind!r}")
        if named.setdefault(kind.__name__, kind) is not kind:
            raise TypeError(f"`types` has two classes called {kind.__name__}, which a save could not tell apart")
    return named


def engine_enum(name: str) -> Any:
    """One of the framework's public enums, or None."""
    from importlib import import_module

    kind = getattr(import_module("framework"), name, None) if name[:1].isupper() else None
    return kind if isinstance(kind, type) and issubclass(kind, Enum) else None
