"""Turns the values in a scene file into what properties take, led by their annotations.

The file never chooses what is called. A class is built only where a property declares it or a base of it.
"""

from __future__ import annotations

import os
from collections import abc
from collections.abc import Callable
from enum import Enum, Flag
from functools import reduce
from importlib import import_module
from operator import or_
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from framework.core import (
    AABB,
    Basis,
    Color,
    NodePath,
    Quaternion,
    Rect2,
    Rect2i,
    Transform2D,
    Transform3D,
    Vector2,
    Vector2i,
    Vector3,
    Vector3i,
)
from framework.core.assets import find_asset
from framework.core.property_list import PropertyInfo, declared_type, type_suggested_by
from framework.graphics.texture import Texture2D
from framework.project.errors import ProjectError
from framework.project.scenes import PackedScene, SceneLoader
from framework.project.yaml.classes import find_class
from framework.project.yaml.objects import MAPPINGS, SEQUENCES, Objects, takes_path
from framework.project.yaml.value import Value
from framework.scene import Node
from framework.scene.plan import NodeReference, Recipe, method_of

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
_MATRICES: dict[type, tuple[type, ...]] = {
    Transform2D: (Vector2, Vector2, Vector2),
    Basis: (Vector3, Vector3, Vector3),
    Transform3D: (Basis, Vector3),
}
_CALLABLE: Any = abc.Callable
METHOD = 'a method of the scene\'s root, or "Node/Path:method"'


class Converter:
    """Serves one file."""

    def __init__(self, loader: SceneLoader, sub_resources: Value | None) -> None:
        self._folder, self._loader = loader.folder, loader
        self.objects = Objects(self, loader, sub_resources)

    def for_property(self, holder: object, name: str, value: Value) -> Any:
        """The value that a plan holds, for a property of an object or a class."""
        kind = holder if isinstance(holder, type) else type(holder)
        default = PropertyInfo(kind, name).default if holder is kind else getattr(holder, name, None)
        return self.convert(value, declared_type(kind, name) or type_suggested_by(default))

    def convert(self, value: Value, hint: Any) -> Any:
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
        if origin in _MATRICES and value.is_list:
            columns = value.row(len(hints := _MATRICES[origin]), f"a list of {len(hints)}")
            return origin(*map(self.convert, columns, hints))
        if origin is _CALLABLE:
            path, _, method = value.name(METHOD).rpartition(":")
            node = NodeReference(path.strip(), Node, value.source)
            return Recipe(method_of, {"node": node, "name": method.strip()}, value.source)
        if origin.__name__ == "ndarray":
            return Recipe(import_module("numpy").array, {"object": self._numbers(value)}, value.source)
        if origin in SEQUENCES:
            return self._sequence(value, origin, arguments)
        if origin in MAPPINGS:
            return self._mapping(value, *(arguments or (str, Any)))
        if origin is type:
            return find_class(value, self._folder, arguments[0] if arguments else Node)
        if issubclass(origin, Enum):
            return self._member(value, origin)
        if issubclass(origin, Node):
            return NodeReference(value.name("the path of a node"), origin, value.source)
        with value.blamed():
            if origin is PackedScene:
                return self._loader.packed_scene(value.name("the path of a file"))
            if issubclass(origin, os.PathLike):
                return find_asset(value.name("the path of a file"), "file", self._folder)
            return self.objects.read(value, origin)

    def _one_of(self, value: Value, options: tuple[Any, ...]) -> Any:
        if NoneType in options and value.is_null and value.data:
            return None
        if (named := self.objects.option_named(value, options)) is not None:
            return self.convert(value, named)
        if Any in options:
            return self.plain(value)
        # Anything passes for text, so that comes last; and where it would be a path, the project must resolve it.
        is_path = any(map(takes_path, options))
        ranked = [each for each in options if each not in (NoneType, str)] + [str] * (str in options and not is_path)
        errors = []
        for option in sorted(ranked, key=lambda each: not _has_shape_of(value, each)):
            try:
                return self.convert(value, option)
            except ProjectError as error:
                errors.append(error)
                if is_path or (option is Texture2D and Path(value.word).suffix):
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

    def _numbers(self, value: Value) -> object:
        if not value.is_list:
            value.expected("a list of numbers, or of such lists")
        return [self._numbers(each) if each.is_list else self.convert(each, int | float) for each in value.items()]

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
            return tuple(self.convert(each, hint) for each, hint in members)
        parts = [self.convert(each, arguments[0] if arguments else Any) for each in value.items()]
        with value.blamed(TypeError):  # a set cannot hold a list
            return origin(parts) if origin in (tuple, set, frozenset) else parts

    def _mapping(self, value: Value, key_hint: Any, value_hint: Any) -> object:
        """A `value_hint` with a `_fw_type_for` gives the type for each key, as that of theme items does."""
        type_for = getattr(value_hint, "_fw_type_for", lambda _: value_hint)
        keyed = [(self.convert(key, key_hint), each) for key, each in value.entries()]
        pairs = [(key, self.convert(each, type_for(key))) for key, each in keyed]
        with value.blamed(TypeError):
            return dict(pairs)

    def _member(self, value: Value, kind: type[Enum]) -> Enum:
        members = {name.lower(): member for name, member in kind.__members__.items()}
        chosen = value.items() if issubclass(kind, Flag) and value.is_list else [value]
        found = [members[each.choice(kind.__name__, members)] for each in chosen]
        return reduce(or_, found) if found else kind(0)


def _has_shape_of(value: Value, hint: Any) -> bool:
    """Whether it is written as that type is, so that a mistake inside it is the one to report."""
    origin = get_origin(hint) or hint
    return value.is_list if origin in SEQUENCES else value.is_mapping or origin not in MAPPINGS
