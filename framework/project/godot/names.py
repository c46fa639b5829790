"""The names that Godot has taken. A script's own must keep clear of them there, and of ours and Python's here."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from framework.core.property_list import properties_of
from framework.core.subclassing import is_engine_class

TABLE = Path(__file__).with_suffix(".txt")
"""A line for each class of Godot 4.6: its name, its base and, if we have it too, its members but for accessors."""
ACCESSORS = ("get_", "set_", "is_")


@cache
def godot_classes() -> dict[str, list[str]]:
    return {name: rest for name, *rest in map(str.split, TABLE.read_text("ascii").splitlines())}


@cache
def members_in_godot(name: str) -> frozenset[str]:
    """The properties, methods and signals of one of Godot's classes, with those that it inherits."""
    base, *own = godot_classes()[name]
    inherited = members_in_godot(base) if base in godot_classes() else frozenset()
    return inherited | {prefix + each for prefix in ("", *ACCESSORS) for each in own}


def godot_base_of(kind: type) -> str:
    """The nearest of a class's bases that Godot has."""
    return next(base.__name__ for base in kind.__mro__ if is_engine_class(base) and base.__name__ in godot_classes())


def python_name(kind: type, name: str) -> str:
    """Where a script's name is taken, as `from` and `player` are, its class has an underscore after it."""
    if is_engine_class(kind):
        return name
    is_renamed = hasattr(kind, f"{name}_") or f"{name}_" in properties_of(kind)
    return f"{name}_" if is_renamed and name not in members_in_godot(godot_base_of(kind)) else name
