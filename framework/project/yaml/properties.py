"""Turns the values in a scene file into what properties take, led by their annotations.

The file never chooses what is called. A class is built only where a property declares it or a base of it.
"""

from __future__ import annotations

import inspect
import os
import sys
from collections import abc
from collections.abc import Callable
from enum import Enum, Flag
from functools import partial, reduce
from operator import or_
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from framework.core import (
    AABB,
    Color,
    NodePath,
    Quaternion,
    Rect2,
    Rect2i,
    Resource,
    Vector2,
    Vector2i,
    Vector3,
    Vector3i,
)
from framework.core.assets import find_asset
from framework.core.property_list import PropertyInfo, declared_type, parameter_types, property_names, type_suggested_by
from framework.graphics.texture import Texture2D
from framework.project.errors import ProjectError
from framework.project.yaml.classes import CLASS_NAME, find_class, is_kind_of
from framework.project.yaml.value import Entry, Value
from framework.scene import Node, SceneTree
from framework.scene.plan import NodeReference, Recipe

_ROWS: dict[type, tuple[str, Callable[[Value], float], Callable[..., object]]] = {
    Vector2: ("x y", Value.number, Vector2),
    Vector2i: ("x y", Value.integer, Vector2i),
    Vector3: ("x y z", Value.number, Vector3),
    Vector3i: ("x y z", Value.integer, Vector3i),
    Quaternion: ("x y z w", Value.number, Quaternion),
    Rect2: ("x y width height", Value.number, Rect2),
    Rect2i: ("x y width height", Value.integer, Rect2i),
    AABB: ("x y z width height depth", Value.number, lambda *numbers: AABB(numbers[:3], numbers[3:])),
}
_SCALARS: dict[type, Callable[[Value], object]] = {
    bool: Value.flag,
    int: Value.integer,
    float: Value.number,
    str: Value.text,
    Color: Value.color,
    NodePath: lambda value: NodePath(value.text("the path of a node").strip()),
}
_SEQUENCES = (list, tuple, set, frozenset, abc.Sequence, abc.MutableSequence, abc.Iterable, abc.Collection, abc.Set)
_MAPPINGS = (dict, abc.Mapping, abc.MutableMapping)


class Converter:
    def __init__(self, folder: Path, loaders: dict[type, Callable[[str], object]]) -> None:
        self._folder = folder
        self._loaders = loaders

    def for_property(self, holder: object, name: str, value: Value) -> Any:
        """The value that a plan holds, for a property of an object or a class."""
        kind = holder if isinstance(holder, type) else type(holder)
        default = PropertyInfo(kind, name).default if holder is kind else getattr(holder, name, None)
        return self._convert(value, declared_type(kind, name) or type_suggested_by(default))

    def _convert(self, value: Value, hint: Any) -> Any:
        origin, arguments = get_origin(hint) or hint, get_args(hint)
        if origin in (Union, UnionType):
            return self._one_of(value, arguments)
        if origin is Literal:
            options = {str(each): each for each in arguments}
            return options[value.choice("value", options)]
        if origin is Any or origin is object or not isinstance(origin, type):
            return self.plain(value)
        if origin in _SCALARS:
            return _SCALARS[origin](value)
        if origin in _ROWS:
            return self._row(value, origin)
        if origin in _SEQUENCES:
            return self._sequence(value, origin, arguments)
        if origin in _MAPPINGS:
            return self._mapping(value, *(arguments or (str, Any)))
        if origin is type:
            return find_class(value, self._folder, arguments[0] if arguments else Node)
        if issubclass(origin, Enum):
            return self._member(value, origin)
        if issubclass(origin, Node):
            return NodeReference(value.name("the path of a node"), origin, value.source)
        with value.blamed():
            if origin in self._loaders:
                return self._loaders[origin](value.name("the path of a file"))
            if issubclass(origin, os.PathLike):
                return find_asset(value.name("the path of a file"), "file", self._folder)
            return self._resource(value, origin)

    def _one_of(self, value: Value, options: tuple[Any, ...]) -> Any:
        if NoneType in options and value.is_null and value.data:
            return None
        # Anything passes for text, so that comes last; and where it would be a path, the project must resolve it.
        is_path = any(map(_takes_path, options))
        ranked = [each for each in options if each not in (NoneType, str)] + [str] * (str in options and not is_path)
        errors = []
        for option in ranked:
            try:
                return self._convert(value, option)
            except ProjectError as error:
                errors.append(error)
                if is_path:
                    break
        raise errors[-1 if set(ranked) == {int, float} else 0]

    def plain(self, value: Value) -> Any:
        """For a value that nothing gives a type to."""
        if value.is_list:
            return self._sequence(value, list, ())
        if value.is_mapping:
            return self._mapping(value, str, Any)
        if value.is_quoted:
            return value.text()
        if value.is_number:
            return int(text) if (text := value.name()).lstrip("+-").isdecimal() and len(text) < 99 else value.number()
        if value.word in ("true", "false"):
            return value.flag()
        return None if value.is_null and value.data else value.text("a value")

    def _row(self, value: Value, kind: type) -> object:
        spelled, read, build = _ROWS[kind]
        names, wanted = spelled.split(), f"[{spelled.replace(' ', ', ')}]"
        if not value.is_mapping:
            return build(*map(read, value.row(len(names), wanted)))
        fields = value.fields(*names)
        return build(*(read(fields[name]) if name in fields else value.expected(wanted) for name in names))

    def _sequence(self, value: Value, origin: type, arguments: tuple[Any, ...]) -> object:
        if origin is tuple and arguments and arguments[-1] is not ...:
            members = zip(value.row(len(arguments), f"a list of {len(arguments)}"), arguments, strict=True)
            return tuple(self._convert(each, hint) for each, hint in members)
        parts = [self._convert(each, arguments[0] if arguments else Any) for each in value.items()]
        with value.blamed(TypeError):  # a set cannot hold a list
            return origin(parts) if origin in (tuple, set, frozenset) else parts

    def _mapping(self, value: Value, key_hint: Any, value_hint: Any) -> object:
        pairs = [(self._convert(key, key_hint), self._convert(each, value_hint)) for key, each in value.entries()]
        with value.blamed(TypeError):
            return dict(pairs)

    def _member(self, value: Value, kind: type[Enum]) -> Enum:
        members = {name.lower(): member for name, member in kind.__members__.items()}
        chosen = value.items() if issubclass(kind, Flag) and value.is_list else [value]
        found = [members[each.choice(kind.__name__, members)] for each in chosen]
        return reduce(or_, found) if found else kind(0)

    def _resource(self, value: Value, base: type) -> Any:
        """A texture, a shape or the like: a path, a class's name, its contents, or its properties and `type`."""
        module = sys.modules.get(base.__module__)
        is_ours = base.__module__.partition(".")[0] == "framework" and not issubclass(base, SceneTree)
        is_ours = is_ours or Resource in base.__mro__
        if not (is_ours or Path(getattr(module, "__file__", None) or "/").resolve().is_relative_to(self._folder)):
            value.fail(f"a scene file cannot make a {base.__name__}: set this property in code")
        if contents := _contents_parameter(base, value):
            value = Value({contents: Entry(Value(contents, value.line, value.fault), value)}, value.line, value.fault)
        if not value.is_mapping and not (base is Resource and CLASS_NAME.fullmatch(value.name())):
            reader = Texture2D if is_kind_of(Texture2D, base) else base  # 3D declares its textures as a protocol
            if _takes_path(next(iter(_constructor_hints(reader).values()), None)):
                return reader(self._convert(value, Path))
        entries = {key.word: (key, each) for key, each in value.entries()} if value.is_mapping else {}
        named = entries.pop("type")[1] if "type" in entries else None if value.is_mapping else value
        kind = base if named is None else find_class(named, self._folder, base)
        hints = _constructor_hints(kind)
        takes_properties = inspect.getfullargspec(_constructor(kind)).varkw is not None
        names = {*hints, *(property_names(kind) if takes_properties or issubclass(kind, Resource) else ())}
        arguments = {}
        for key, each in entries.values():
            name = key.choice(f"{kind.__name__} property", names | {"type"})
            is_argument = name in hints and declared_type(kind, name) is None
            is_path = _takes_path(hints.get(name))
            arguments[name] = (
                self._convert(each, hints[name]) if is_argument or is_path else self.for_property(kind, name, each)
            )
        takes_all = takes_properties or arguments.keys() <= hints.keys()
        return Recipe(kind if takes_all else partial(_make_and_set, kind), arguments, value.source)


def _make_and_set(kind: type, /, **arguments: Any) -> object:
    """For a resource whose `__init__` does not take all of its properties."""
    resource = kind(**{name: arguments.pop(name) for name in _constructor_hints(kind) if name in arguments})
    Resource.__init__(resource, **arguments)
    return resource


def _constructor(kind: Any) -> Any:
    return kind.__init__ if hasattr(kind.__init__, "__code__") else kind.__new__


def _constructor_hints(kind: type) -> dict[str, Any]:
    return parameter_types(_constructor(kind))


def _contents_parameter(kind: type, value: Value) -> str | None:
    """The first parameter of a class, if a list or a table is meant for it, as colours are for a `Gradient`."""
    hints = _constructor_hints(kind)
    name, hint = next(iter(hints.items()), (None, None))
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    containers = {get_origin(each) or each for each in options}
    if value.is_mapping and not any(key.word in (*hints, "type") for key, _ in value.entries()):
        return name if containers & {*_MAPPINGS} else None
    return name if value.is_list and containers & {*_SEQUENCES} else None


def _takes_path(hint: Any) -> bool:
    options = (get_origin(each) or each for each in (hint, *get_args(hint)))
    return any(isinstance(each, type) and issubclass(each, os.PathLike) for each in options)
