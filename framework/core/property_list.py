"""Which properties a class has, and of which types. Scene files, tweens, the network and replays all ask here."""

from __future__ import annotations

import builtins
import inspect
import sys
from contextlib import suppress
from enum import Enum
from functools import cached_property, lru_cache
from importlib import import_module
from types import SimpleNamespace
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from framework.core.subclassing import annotated_names


class PropertyInfo:
    """One entry of `get_property_list()`. Godot's `entry["name"]` works too."""

    def __init__(self, kind: Any, name: str) -> None:
        self.name = name
        """What it is called."""
        self._kind = kind

    def __repr__(self) -> str:
        return f"<property {self._kind.__name__}.{self.name}>"

    def __getitem__(self, key: str) -> Any:
        return getattr(self, key)

    @cached_property
    def type(self) -> Any:
        """Its annotation or, with none, the type that its default suggests. That may be `Any`."""
        return self.declared_type or type_suggested_by(self.default)

    @cached_property
    def default(self) -> Any:
        """What it holds in a new object, before `__init__`; or None."""
        default = getattr(self._kind, self.name, None)
        if not hasattr(default, "__get__"):
            return default
        with suppress(AttributeError, TypeError, RuntimeError):  # it needs `__init__`, or a tree
            return getattr(self._kind.__new__(self._kind), self.name)
        return None

    @cached_property
    def declared_type(self) -> Any:
        """The type that its class declares for it, or None."""
        for base in self._kind.__mro__:
            member = vars(base).get(self.name)
            if hasattr(member, "__set__") and (arguments := get_args(getattr(member, "__orig_class__", None))):
                return _resolved(arguments[0], _names_in(base.__module__))  # as in `Property[Shape2D]`
            if declared := _resolved(_annotation(base, self.name), _names_in(base.__module__)):
                return declared
            if isinstance(member, property) and hasattr(member.fset, "__annotations__"):
                taken = next(iter(parameter_types(member.fset).values()), Any)
                returned = getattr(member.fget, "__annotations__", {}).get("return")
                if declared := _resolved(returned, _names_in(base.__module__)) if taken is Any else taken:
                    return _filled_in(declared, self._kind)
        return None


def _filled_in(hint: Any, kind: type) -> Any:
    """With the types that a class has given to its generic bases, in place of their variables."""
    for base in reversed(kind.__mro__):
        for generic in vars(base).get("__orig_bases__", ()):
            if get_origin(hint) and (variables := getattr(hint, "__parameters__", ())):
                given = dict(zip(getattr(get_origin(generic), "__parameters__", ()), get_args(generic), strict=False))
                hint = hint[tuple(given.get(each, each) for each in variables)]
    return hint


@lru_cache(maxsize=512)
def properties_of(kind: Any) -> dict[str, PropertyInfo]:
    """The public attributes of any class that can be given a value: not its methods, signals or constants."""
    members: dict[str, object] = {}
    for base in reversed(kind.__mro__):
        members |= {name: None for name in annotated_names(base) if name not in members}
        members |= vars(base)
    return {name: PropertyInfo(kind, name) for name, member in members.items() if _is_property(name, member)}


def property_names(holder: object) -> set[str]:
    """Those of a class; or those of an object's class, with what its `__init__` has added."""
    if isinstance(holder, type):
        return set(properties_of(holder))
    kind: type = type(holder)
    return {*properties_of(kind), *(name for name, member in vars(holder).items() if _is_property(name, member))}


def declared_type(kind: type, name: str) -> Any:
    """The type that a class declares for a property, or None."""
    return (properties_of(kind).get(name) or PropertyInfo(kind, name)).declared_type


def type_suggested_by(example: object) -> Any:
    if isinstance(example, int) and not isinstance(example, bool | Enum):
        return int | float  # `speed = 200` is no reason to refuse 2.5
    return Any if example is None or type(example) in (list, tuple, dict) else type(example)


@lru_cache(maxsize=4096)
def parameter_types(function: Any) -> dict[str, Any]:
    """A method's named parameters after the first, in order. One with no annotation is typed by its default."""
    declared = declared_parameter_types(function)
    return {
        name: declared.get(name) or type_suggested_by(None if each.default is each.empty else each.default)
        for name, each in list(inspect.signature(function).parameters.items())[1:]
        if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
    }


@lru_cache(maxsize=4096)
def declared_parameter_types(function: Any) -> dict[str, Any]:
    """The types of those of a function's parameters that are annotated."""
    names = getattr(inspect.unwrap(function), "__globals__", None) or _names_in(function.__module__)
    annotated = (each for each in inspect.signature(function).parameters.values() if each.annotation is not each.empty)
    return {each.name: declared for each in annotated if (declared := _resolved(each.annotation, names))}


def _is_property(name: str, member: object) -> bool:
    if name.startswith("_") or name.isupper() or name == "scene_factory" or hasattr(type(member), "emit"):
        return False
    if isinstance(member, property):
        return member.fset is not None
    return hasattr(member, "__set__") or not (callable(member) or hasattr(member, "__get__"))


def _annotation(kind: type, name: str) -> Any:
    with suppress(NameError):  # from Python 3.14, annotations are evaluated here
        return inspect.get_annotations(kind).get(name)
    return None


class _Names(dict[str, Any]):
    """A module's names and then the framework's, since a module may import a type for type checkers alone."""

    def __missing__(self, name: str) -> Any:
        if hasattr(builtins, name):
            raise KeyError(name)
        return getattr(import_module("framework"), name, object)


def _names_in(module: str) -> dict[str, Any]:
    return getattr(sys.modules.get(module), "__dict__", {})


def _resolved(annotation: Any, names: dict[str, Any]) -> Any:
    """An annotation is the class's own source code, and never text from a scene file."""
    for _ in range(2):  # it may be quoted, in a module that also postpones annotations
        annotation = getattr(annotation, "__forward_arg__", annotation)
        if isinstance(annotation, str):
            try:
                annotation = eval(annotation, {}, _Names(names))
            except (AttributeError, SyntaxError, TypeError):
                return None
    if get_args(annotation):  # as in `list["Team"]`
        with suppress(AttributeError, NameError, SyntaxError, TypeError):
            annotation = get_type_hints(SimpleNamespace(__annotations__={"value": annotation}), names)["value"]
    return None if isinstance(annotation, TypeVar) else annotation
