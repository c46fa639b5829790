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
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin

from framework.canvas import Texture2D
from framework.core import AABB, Color, Quaternion, Rect2, Vector2, Vector3
from framework.core.assets import find_asset
from framework.core.property_list import PropertyInfo, declared_type, parameter_types, property_names, type_suggested_by
from framework.project.errors import ProjectError
from framework.project.modules import find_class, is_kind_of
from framework.project.value import Entry, Value
from framework.scene import Node, SceneTree

_ROWS: dict[type, tuple[str, Callable[..., object]]] = {
    Vector2: ("x y", Vector2),
    Vector3: ("x y z", Vector3),
    Quaternion: ("x y z w", Quaternion),
    Rect2: ("x y width height", Rect2),
    AABB: ("x y z width height depth", lambda *numbers: AABB(numbers[:3], numbers[3:])),
}
_SCALARS: dict[type, Callable[[Value], object]] = {
    bool: Value.flag,
    int: Value.integer,
    float: Value.number,
    str: Value.text,
    Color: Value.color,
}
_SEQUENCES = (list, tuple, set, frozenset, abc.Sequence, abc.MutableSequence, abc.Iterable, abc.Collection, abc.Set)
_MAPPINGS = (dict, abc.Mapping, abc.MutableMapping)


class Fresh(NamedTuple):
    """A value that each instance of a scene gets its own of. It is made from the scene's root."""

    make: Callable[[Node], Any]
    needs_nodes: bool = False


def made(value: Any, root: Node) -> Any:
    return value.make(root) if type(value) is Fresh else value


def _assembled(build: Callable[[list[Any]], object], parts: list[Any]) -> Fresh:
    needs_nodes = any(type(part) is Fresh and part.needs_nodes for part in parts)
    return Fresh(lambda root: build([made(part, root) for part in parts]), needs_nodes)


class Converter:
    def __init__(self, folder: Path, loaders: dict[type, Callable[[str], object]]) -> None:
        self._folder = folder
        self._loaders = loaders

    def for_property(self, holder: object, name: str, value: Value) -> Any:
        """A plain value or a `Fresh` one, for a property of an object or a class."""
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
            return self._plain(value)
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
            return Fresh(partial(node_at, value, value.name("the path of a node"), origin), needs_nodes=True)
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

    def _plain(self, value: Value) -> Any:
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
        names, build = _ROWS[kind][0].split(), _ROWS[kind][1]
        wanted = f"[{', '.join(names)}]"
        if not value.is_mapping:
            return build(*(each.number() for each in value.row(len(names), wanted)))
        fields = value.fields(*names)
        return build(*(fields[name].number() if name in fields else value.expected(wanted) for name in names))

    def _sequence(self, value: Value, origin: type, arguments: tuple[Any, ...]) -> Fresh:
        if origin is tuple and arguments and arguments[-1] is not ...:
            members = zip(value.row(len(arguments), f"a list of {len(arguments)}"), arguments, strict=True)
            return _assembled(tuple, [self._convert(each, hint) for each, hint in members])
        parts = [self._convert(each, arguments[0] if arguments else Any) for each in value.items()]
        return _assembled(origin if origin in (tuple, set, frozenset) else list, parts)

    def _mapping(self, value: Value, key_hint: Any, value_hint: Any) -> Fresh:
        keys = [self._convert(key, key_hint) for key, _ in value.entries()]
        parts = [self._convert(each, value_hint) for _, each in value.entries()]
        return _assembled(lambda values: dict(zip(keys, values, strict=True)), parts)

    def _member(self, value: Value, kind: type[Enum]) -> Enum:
        members = {name.lower(): member for name, member in kind.__members__.items()}
        chosen = value.items() if issubclass(kind, Flag) and value.is_list else [value]
        found = [members[each.choice(kind.__name__, members)] for each in chosen]
        return reduce(or_, found) if found else kind(0)

    def _resource(self, value: Value, base: type) -> Any:
        """A texture, a shape or the like: a path, a class's name, its contents, or its properties and `type`."""
        module = sys.modules.get(base.__module__)
        is_ours = base.__module__.partition(".")[0] == "framework" and not issubclass(base, SceneTree)
        if not (is_ours or Path(getattr(module, "__file__", None) or "/").resolve().is_relative_to(self._folder)):
            value.fail(f"a scene file cannot make a {base.__name__}: set this property in code")
        if contents := _contents_parameter(base, value):
            value = Value({contents: Entry(Value(contents, value.line, value.fault), value)}, value.line, value.fault)
        if not value.is_mapping:
            reader = Texture2D if is_kind_of(Texture2D, base) else base  # 3D declares its textures as a protocol
            if _takes_path(next(iter(_constructor_hints(reader).values()), None)):
                return reader(self._convert(value, Path))
        entries = {key.word: (key, each) for key, each in value.entries()} if value.is_mapping else {}
        named = entries.pop("type")[1] if "type" in entries else None if value.is_mapping else value
        kind = base if named is None else find_class(named, self._folder, base)
        hints = _constructor_hints(kind)
        takes_properties = inspect.getfullargspec(_constructor(kind)).varkw is not None
        names = {*hints, *(property_names(kind) if takes_properties else ())}
        arguments = {}
        for key, each in entries.values():
            name = key.choice(f"{kind.__name__} property", names | {"type"})
            is_argument = name in hints and declared_type(kind, name) is None
            is_path = _takes_path(hints.get(name))
            arguments[name] = (
                self._convert(each, hints[name]) if is_argument or is_path else self.for_property(kind, name, each)
            )

        def build(values: list[Any]) -> object:
            with value.blamed(TypeError):
                return kind(**dict(zip(arguments, values, strict=True)))

        return _assembled(build, list(arguments.values()))


def _constructor(kind: Any) -> Any:
    return kind.__init__ if inspect.isfunction(kind.__init__) else kind.__new__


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


def node_at(value: Value, path: str, kind: type, root: Node) -> Any:
    with value.blamed(TypeError):
        return root.get_node(path, kind)
