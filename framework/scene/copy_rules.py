"""How `Node.duplicate` copies the nodes of a class, and the rarer kinds of value."""

from __future__ import annotations

import inspect
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import lru_cache, partial
from types import CellType, FunctionType, MemberDescriptorType, MethodType
from typing import Any, NamedTuple

from framework.core import Property
from framework.core.property_list import properties_of
from framework.core.subclassing import is_engine_class
from framework.scene.node import Node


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


def copy_other(value: Any, copied: Callable[[Any], Any]) -> Any:
    """A collection is copied, and a function is tied to the copies of its nodes. Anything else is shared."""
    if isinstance(value, MethodType):
        return MethodType(value.__func__, copied(value.__self__)) if isinstance(value.__self__, Node) else value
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
    return copy(value) if isinstance(value, bytearray) or type(value).__name__ == "ndarray" else value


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
