"""Finds the type that a class declares for a property or an argument."""

from __future__ import annotations

import builtins
import inspect
import sys
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from importlib import import_module
from typing import Any, TypeVar, get_args


class _Names(dict[str, Any]):
    """A module's names and then the framework's, since a module may import a type for type checkers alone."""

    def __missing__(self, name: str) -> Any:
        if hasattr(builtins, name):
            raise KeyError(name)
        return getattr(import_module("framework"), name, object)


def _resolved(annotation: Any, module: str) -> Any:
    """An annotation is the class's own source code, and never text from a scene file."""
    for _ in range(2):  # it may be quoted, in a module that also postpones annotations
        annotation = getattr(annotation, "__forward_arg__", annotation)
        if isinstance(annotation, str):
            try:
                annotation = eval(annotation, {}, _Names(getattr(sys.modules.get(module), "__dict__", {})))
            except (AttributeError, SyntaxError, TypeError):
                return None
    return None if isinstance(annotation, TypeVar) else annotation


@lru_cache(maxsize=4096)
def parameter_hints(function: Any) -> dict[str, Any]:
    """A method's named parameters after the first, in order. One with no annotation is typed by its default."""
    hints = {}
    for name, parameter in list(inspect.signature(function).parameters.items())[1:]:
        if parameter.kind not in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL):
            default = None if parameter.default is parameter.empty else parameter.default
            is_annotated = parameter.annotation is not parameter.empty
            hints[name] = (is_annotated and _resolved(parameter.annotation, function.__module__)) or hint_of(default)
    return hints


@lru_cache(maxsize=4096)
def property_hint(kind: type, name: str) -> Any:
    """The declared type, or None if there is none."""
    for base in kind.__mro__:
        member = vars(base).get(name)
        if hasattr(member, "__set__") and (arguments := get_args(getattr(member, "__orig_class__", None))):
            return arguments[0]  # a generic descriptor, such as `Setting[Shape2D]`
        if isinstance(member, property) and member.fset:
            taken = next(iter(parameter_hints(member.fset).values()), Any)
            returned = getattr(member.fget, "__annotations__", {}).get("return")
            if hint := _resolved(returned, base.__module__) if taken is Any else taken:
                return hint
        with suppress(NameError):  # from Python 3.14, annotations are evaluated here
            if hint := _resolved(inspect.get_annotations(base).get(name), base.__module__):
                return hint
    return None


def default_of(holder: object, name: str) -> object:
    """What an object's property holds, or what one of a class's starts with."""
    default = getattr(holder, name, None)
    if isinstance(holder, type) and hasattr(default, "__get__"):
        with suppress(AttributeError, TypeError):
            kind: Any = holder
            return getattr(kind.__new__(kind), name)  # a bare instance, since defaults are class attributes
        return None
    return default


def hint_of(example: object) -> Any:
    """The type that a default value suggests."""
    if isinstance(example, int) and not isinstance(example, bool | Enum):
        return int | float  # `speed = 200` is no reason to refuse 2.5
    return Any if example is None or type(example) in (list, tuple, dict) else type(example)


def settable_names(holder: object) -> frozenset[str]:
    """The public properties of an object or a class that can be given a value: not methods, signals or constants."""
    if isinstance(holder, type):
        return _declared_names(holder)
    kind: type = type(holder)
    own = {name for name, member in vars(holder).items() if _is_settable(name, member)}
    return _declared_names(kind) | own if own else _declared_names(kind)


@lru_cache(maxsize=512)
def _declared_names(kind: type) -> frozenset[str]:
    members: dict[str, object] = {}
    for base in reversed(kind.__mro__):
        with suppress(NameError):
            members = dict.fromkeys(inspect.get_annotations(base)) | members
        members |= vars(base)
    return frozenset(name for name, member in members.items() if _is_settable(name, member))


def _is_settable(name: str, member: object) -> bool:
    if name.startswith("_") or name.isupper() or name == "scene_factory":
        return False
    if isinstance(member, property):
        return member.fset is not None
    return hasattr(member, "__set__") or not (callable(member) or hasattr(member, "__get__"))
