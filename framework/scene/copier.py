"""Copies the values that a duplicate of a node, or an instance of a scene, must not share."""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from copy import copy
from enum import Enum
from functools import partial
from operator import is_
from types import CellType, FunctionType, MethodType, ModuleType
from typing import Any
from weakref import ref

from framework.core import Color, Object, Resource, Signal, Vector2, Vector3
from framework.core.native import set_attribute
from framework.core.subclassing import is_engine_class
from framework.scene.node import Node
from framework.scene.remote import BoundRemoteMethod

_IMMUTABLE = {type(None), bool, int, float, str, Vector2, Vector3, Color}


class Copier:
    """Copies collections, resources that are local to their scene, and whatever holds a node that has a copy.

    Each is copied once, however often it is met.
    """

    def __init__(self) -> None:
        self.copies: dict[int, Any] = {}
        """By the id of the original."""
        self._originals: list[Any] = []  # kept, so that no id is used again

    def copied(self, value: Any) -> Any:
        if type(value) in _IMMUTABLE:
            return value
        if (known := self.copies.get(id(value))) is not None:
            return known
        if isinstance(value, Object):
            return self._resource(value) if isinstance(value, Resource) and value.resource_local_to_scene else value
        if isinstance(value, list | dict | deque):
            return self._collection(value)
        other = self._other(value)
        return value if other is value else self._remember(value, other)

    def copy_attribute(self, node: Node, name: str, value: Any) -> None:
        """Where the new node's `__init__` has made it a signal or a plain object of its own, it needs one still."""
        if type(value) not in _IMMUTABLE and id(value) not in self.copies:
            own = getattr(node, name, None)
            if isinstance(value, Signal):
                self._remember(value, own if isinstance(own, Signal) else type(value)())
            elif own is not value and type(own) is type(value) and _is_plain(own):
                if any(part is node for part in vars(own).values()):  # kept, since its methods may be connected
                    self._fill(copy(value) if any(each is own for each in self.copies.values()) else own, value)
                elif vars(node).pop(name, None) is own and hasattr(own, "__weakref__"):
                    held, own = ref(own), None
                    if held() is None:  # so it was not one of the game's constants
                        self._fill(copy(value), value)
        set_attribute(node, name, self.copied(value))

    def _remember(self, original: Any, counterpart: Any) -> Any:
        self.copies[id(original)] = counterpart
        self._originals.append(original)
        return counterpart

    def _fill(self, blank: Any, original: Any) -> Any:
        vars(self._remember(original, blank)).update(self.copied(vars(original)))
        return blank

    def _resource(self, resource: Resource) -> Any:
        fresh = self._remember(resource, type(resource).__new__(type(resource)))
        fresh.__setstate__(self.copied(resource.__getstate__()))
        return fresh

    def _collection(self, value: Any) -> Any:
        fresh = self._remember(value, copy(value))  # first, since it may hold itself
        fresh.clear()
        if isinstance(value, dict):
            for key, each in value.items():
                fresh[self.copied(key)] = self.copied(each)
        else:
            fresh.extend(map(self.copied, value))
        return fresh

    def _other(self, value: Any) -> Any:
        copied = self.copied
        if isinstance(value, MethodType):
            return value if (holder := copied(value.__self__)) is value.__self__ else MethodType(value.__func__, holder)
        if type(value) in (set, frozenset):
            return type(value)(map(copied, value))
        if type(value) is tuple or (isinstance(value, tuple) and hasattr(value, "_make")):
            parts = list(map(copied, value))
            return value if all(map(is_, parts, value)) else tuple.__new__(type(value), parts)
        if isinstance(value, BoundRemoteMethod):
            return BoundRemoteMethod(value.method, copied(value.__self__))
        if isinstance(value, partial):
            return partial(copied(value.func), *copied(value.args), **copied(value.keywords))
        if isinstance(value, FunctionType):
            return self._closure(value)
        if isinstance(value, bytearray) or type(value).__name__ == "ndarray":
            return copy(value)
        for part in vars(value).values() if _is_plain(value) else ():
            if id(part) in self.copies and (isinstance(part, Node) or _is_plain(part)):
                return self._fill(copy(value), value)
        return value

    def _closure(self, function: FunctionType) -> FunctionType:
        cells = tuple(map(self._cell, function.__closure__ or ()))
        if all(map(is_, cells, function.__closure__ or ())):
            return function
        fresh = FunctionType(function.__code__, function.__globals__, function.__name__, function.__defaults__, cells)
        fresh.__kwdefaults__ = function.__kwdefaults__
        return fresh

    def _cell(self, cell: CellType) -> CellType:
        with suppress(ValueError):  # it is empty
            if isinstance(held := cell.cell_contents, Node) and id(held) in self.copies:
                return CellType(self.copies[id(held)])
        return cell


def plain_values_of(made: object, kind: object) -> dict[str, Any] | None:
    """The attributes of a new resource of the engine's, such as a shape, if it consists only of immutable ones."""
    if not isinstance(made, Resource) or type(made) is not kind or not is_engine_class(type(made)) or made._fw.signals:
        return None
    return dict(vars(made)) if all(type(each) in _IMMUTABLE for each in vars(made).values()) else None


def _is_plain(value: object) -> bool:
    """Whether it is an ordinary object of a game's, such as a state machine."""
    is_other = isinstance(value, Object | Enum | ModuleType | tuple | str) or callable(value)
    return not is_other and hasattr(value, "__dict__") and not is_engine_class(type(value))
