"""How `Node.duplicate` copies the nodes of a class, and its rarer cases, which need not be compiled."""

from __future__ import annotations

import inspect
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from enum import Enum
from functools import lru_cache, partial
from types import CellType, FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import ref

from framework.core import Object, Property, Signal
from framework.core.property_list import properties_of
from framework.core.subclassing import is_engine_class
from framework.scene.node import Node
from framework.scene.remote import BoundRemoteMethod
from framework.scene.state import NodeState

if TYPE_CHECKING:
    from framework.scene.duplicate import Copier


class CopyRules(NamedTuple):
    runs_init: bool
    needs_arguments: bool
    stored: dict[str, str]
    """The name of each `Property`, by the attribute that holds its value once it has been set."""
    accessors: list[str]
    """The engine's other properties, which have to be read. A game's own keep their values in its attributes."""
    slots: list[str]
    derived: set[str]


@lru_cache(maxsize=512)
def rules_for(kind: Any) -> CopyRules:
    members = [(base, *item) for base in kind.__mro__[::-1] if base not in Node.__mro__ for item in vars(base).items()]
    derived = {each for _, name, names in members if name == "_fw_derived" for each in names}
    stored, accessors, slots = {}, {}, []
    for base, name, member in members:
        if name in derived or name.startswith("_fw"):
            continue
        if isinstance(member, Property):
            stored[f"_fw_{name}"] = name
        elif isinstance(member, MemberDescriptorType) and not is_engine_class(base):
            slots.append(name)
        elif is_engine_class(base) and hasattr(member, "__set__") and name in properties_of(base):
            accessors[name] = not (name.startswith("global_") or name.endswith("_degrees"))
    try:
        inspect.signature(kind.__init__).bind(None)
        needs_arguments = False
    except TypeError:
        needs_arguments = True
    runs_init = kind.__init__ is not Node.__init__ and not needs_arguments
    return CopyRules(runs_init, needs_arguments, stored, [*filter(accessors.get, accessors)], slots, derived)


def pair_up(children: list[NodeState], made: list[NodeState]) -> dict[NodeState, NodeState]:
    """Which of the original's children each one that the copy has made for itself stands for. The rest are freed."""
    pairs, by_name = {}, {child.get_name(): child for child in children}
    for twin in sorted(made, key=lambda each: each.get_name() not in by_name):
        if twin.node._fw_is_internal:
            continue
        child = by_name.get(twin.get_name())
        if child is None or child.kind is not twin.kind or child in pairs:
            child = next((each for each in children if each.kind is twin.kind and each not in pairs), None)
        if child is None:
            twin.node.free()
        else:
            pairs[child] = twin
            twin.rename(child.get_name())
    return pairs


def match_own(node: Node, name: str, value: Any, copier: Copier) -> None:
    """Where a new node's `__init__` has made it a signal or a plain object of its own, the copy needs one too."""
    own = getattr(node, name, None)
    if isinstance(value, Signal):
        copier.remember(value, own if isinstance(own, Signal) else type(value)())
    elif own is not value and type(own) is type(value) and _is_plain(own):
        if any(part is node for part in vars(own).values()):  # kept, since its methods may be connected
            _fill(copy(value) if any(each is own for each in copier.copies.values()) else own, value, copier)
        elif vars(node).pop(name, None) is own and hasattr(own, "__weakref__"):
            held, own = ref(own), None
            if held() is None:  # so it was not one of the game's constants
                _fill(copy(value), value, copier)


def _is_plain(value: object) -> bool:
    is_other = isinstance(value, Object | Enum | ModuleType | tuple | str) or callable(value)
    return hasattr(value, "__dict__") and not is_other and not is_engine_class(type(value))


def _fill(blank: Any, original: Any, copier: Copier) -> Any:
    vars(copier.remember(original, blank)).update(copier.copied(vars(original)))
    return blank


def copy_other(value: Any, copier: Copier) -> Any:
    """A collection is copied; and so is a function or a plain object that holds a node of the branch."""
    copied = copier.copied
    if isinstance(value, MethodType):
        return value if (holder := copied(value.__self__)) is value.__self__ else MethodType(value.__func__, holder)
    if isinstance(value, BoundRemoteMethod):
        return BoundRemoteMethod(value.method, copied(value.__self__))
    if isinstance(value, partial):
        return partial(copied(value.func), *copied(value.args), **copied(value.keywords))
    if isinstance(value, FunctionType):
        return _copy_closure(value, copied)
    if isinstance(value, tuple) and hasattr(value, "_make"):
        parts = [copied(each) for each in value]
        return value if all(a is b for a, b in zip(parts, value, strict=True)) else tuple.__new__(type(value), parts)
    if isinstance(value, dict | list | deque):
        fresh = copy(value)
        fresh.clear()
        if isinstance(fresh, dict):
            for key in value:
                fresh[copied(key)] = copied(value[key])
        else:
            fresh.extend(map(copied, value))
        return fresh
    if isinstance(value, bytearray) or type(value).__name__ == "ndarray":
        return copy(value)
    for part in vars(value).values() if _is_plain(value) else ():
        if id(part) in copier.copies and (isinstance(part, Node) or _is_plain(part)):
            return _fill(copy(value), value, copier)
    return value


def _copy_closure(function: FunctionType, copied: Callable[[Any], Any]) -> FunctionType:
    def cell_for(cell: CellType) -> CellType:
        with suppress(ValueError):  # it is empty
            if isinstance(held := cell.cell_contents, Node) and copied(held) is not held:
                return CellType(copied(held))
        return cell

    cells = tuple(map(cell_for, function.__closure__ or ()))
    if all(a is b for a, b in zip(cells, function.__closure__ or (), strict=True)):
        return function
    fresh = FunctionType(function.__code__, function.__globals__, function.__name__, function.__defaults__, cells)
    fresh.__kwdefaults__ = function.__kwdefaults__
    return fresh
