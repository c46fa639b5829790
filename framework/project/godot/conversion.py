"""Fits a value from a Godot file to the type of the property that takes it."""

from __future__ import annotations

import os
from collections import abc
from enum import Enum
from functools import lru_cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from framework.core import Color, NodePath, Rect2, Rect2i, Resource, Vector2, Vector2i, Vector3, Vector3i
from framework.scene.plan import NodeReference, Recipe

_SEQUENCES = (list, tuple, set, frozenset, abc.Sequence, abc.MutableSequence, abc.Iterable, abc.Collection, abc.Set)
_MAPPINGS = (dict, abc.Mapping, abc.MutableMapping)
_CONVERTIBLE = {
    (int, float),
    (int, bool),
    (str, NodePath),
    (Vector2i, Vector2),
    (Vector2, Vector2i),
    (Vector3i, Vector3),
    (Vector3, Vector3i),
    (Rect2i, Rect2),
    (Rect2, Rect2i),
}
VALUE_KINDS = (bool, int, float, str, Vector2, Vector2i, Vector3, Vector3i, Rect2, Rect2i, Color, Enum)
_MISFIT: Any = object()


class UnknownMemberError(ValueError):
    """A number that an enum of ours has no member for."""


def fitted(value: Any, hint: Any) -> Any:
    """Raises `TypeError` if it is of another kind."""
    options = options_of(hint)
    if type(value) is str and any(_is_subclass(each, (Resource, os.PathLike)) for each in options):
        options = tuple(each for each in options if each is Any)  # as a path, it could reach outside the project
    elif value is None or type(value) in options or type(value) in (NodeReference, Recipe):
        return value
    for option in options:
        if (result := _fitted_to(value, get_origin(option) or option, get_args(option))) is not _MISFIT:
            return result
    wanted = " or ".join(getattr(each, "__name__", str(each)) for each in options_of(hint) if each is not NoneType)
    got = f"a {type(value).__name__}" if isinstance(value, Resource) else f"{value!r:.80}"
    raise TypeError(f"it takes {wanted}, and this is {got}")


@lru_cache(maxsize=1024)
def options_of(hint: Any) -> tuple[Any, ...]:
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def takes_none(hint: Any) -> bool:
    return not all(_is_subclass(each, VALUE_KINDS) for each in options_of(hint))


def _fitted_to(value: Any, kind: Any, arguments: tuple[Any, ...]) -> Any:
    if kind is Literal:
        return value if value in arguments else _MISFIT
    if kind in _SEQUENCES and type(value) is list:
        items = [fitted(each, arguments[0]) for each in value] if len({*arguments} - {...}) == 1 else value
        return kind(items) if kind in (tuple, set, frozenset) else items
    if kind in _MAPPINGS and type(value) is dict and arguments:
        return {fitted(key, arguments[0]): fitted(each, arguments[1]) for key, each in value.items()}
    if kind is Any or not isinstance(kind, type) or vars(kind).get("_is_protocol"):
        return value
    if isinstance(value, kind):
        return value
    if issubclass(kind, Enum) and type(value) in (int, str):
        return _member(kind, value)
    if (type(value), kind) in _CONVERTIBLE or (kind is int and type(value) is float and value.is_integer()):
        return kind(value)
    return value if kind.__name__ == "ndarray" and type(value) is list else _MISFIT


def _member(kind: type[Enum], value: int | str) -> Enum:
    """Godot saves the number of a member, which for an enum of other values is its place."""
    members = list(kind)
    if type(value) is int and not isinstance(members[0].value, int) and 0 <= value < len(members):
        return members[value]
    try:
        return kind(value)
    except ValueError:
        raise UnknownMemberError(f"{kind.__name__} has no member {value!r}") from None


def _is_subclass(hint: Any, bases: Any) -> bool:
    return isinstance(kind := get_origin(hint) or hint, type) and issubclass(kind, bases)
