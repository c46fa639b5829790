"""Reads textures, shapes, styles and other objects: written in place, by name, or in a file of their own."""

from __future__ import annotations

import inspect
import os
import sys
from collections import abc
from functools import partial
from pathlib import Path
from types import UnionType
from typing import TYPE_CHECKING, Any, Union, get_args, get_origin

from framework.core import Resource
from framework.core.errors import nearest, unknown
from framework.core.property_list import declared_type, parameter_types, property_names
from framework.core.subclassing import is_engine_class, subclasses_of
from framework.graphics.texture import Texture2D
from framework.project.errors import ProjectError
from framework.project.formats import GODOT_RESOURCE_SUFFIXES, YAML_SUFFIXES
from framework.project.yaml.classes import CLASS_NAME, find_class, is_kind_of
from framework.project.yaml.value import Entry, Value
from framework.scene import SceneTree
from framework.scene.builder import make_alone
from framework.scene.plan import Recipe

if TYPE_CHECKING:
    from framework.project.scenes import SceneLoader
    from framework.project.yaml.properties import Converter

SUB_RESOURCES = "sub_resources"
SEQUENCES = (list, tuple, set, frozenset, abc.Sequence, abc.MutableSequence, abc.Iterable, abc.Collection, abc.Set)
MAPPINGS = (dict, abc.Mapping, abc.MutableMapping)
_MAX_CHAIN = 16
_RESOURCE_SUFFIXES = (*YAML_SUFFIXES, *GODOT_RESOURCE_SUFFIXES)


def without_sub_resources(document: Value) -> tuple[Value, Value | None]:
    """The rest of a file, and that section of it."""
    entries = dict(document.by_name()) if document.is_mapping else {}
    name = next((name for name, (key, _) in entries.items() if key.word == SUB_RESOURCES), None)
    if name is None:
        return document, None
    section = entries.pop(name).value
    return Value(entries, document.line, document.fault), section


class Objects:
    """Those of one file."""

    def __init__(self, converter: Converter, loader: SceneLoader, sub_resources: Value | None) -> None:
        self._converter, self._loader, self._folder = converter, loader, loader.folder
        self._declared = {key.name(): value for key, value in sub_resources.entries()} if sub_resources else {}
        self._named: dict[str, Any] = {}
        self._under_way: list[str] = []
        self._groups: dict[Value, Recipe] = {}

    def read_sub_resources(self) -> None:
        for name, value in self._declared.items():
            self._sub_resource(name, value)

    def option_named(self, value: Value, options: tuple[Any, ...]) -> type | None:
        """Which of a property's types is meant by a value that names a class or a shared resource."""
        kinds = [each for each in options if each is not Any and isinstance(each, type)]
        resources = [each for each in kinds if issubclass(each, Resource)]
        if resources and self._names_shared(value, resources[0]):
            return resources[0]
        named = _type_in(value)
        if resources and Any in options:  # anything else is plain data, as an item of a game's own Control may be
            is_written_so = value.is_mapping or value.data in list(_engine_subclasses(resources[0]))
            return resources[0] if named or (is_written_so and resources[0] is not Resource) else None
        return next((each for each in kinds if named and self._is_class_of(named, each)), None)

    def read(self, value: Value, base: type) -> Any:
        """From a path, a name, a class's name, its contents, or its properties and `type`."""
        if self._names_shared(value, base):
            return self._shared(value, base)
        module = sys.modules.get(base.__module__)
        is_ours = base.__module__.partition(".")[0] == "framework" and not issubclass(base, SceneTree)
        is_ours = is_ours or Resource in base.__mro__
        if not (is_ours or Path(getattr(module, "__file__", None) or "/").resolve().is_relative_to(self._folder)):
            value.fail(f"a scene file cannot make a {base.__name__}: set this property in code")
        if contents := _contents_parameter(base, value):
            value = Value({contents: Entry(Value(contents, value.line, value.fault), value)}, value.line, value.fault)
        if not value.is_mapping and not (base is Resource and CLASS_NAME.fullmatch(value.name())):
            reader = Texture2D if is_kind_of(Texture2D, base) else base  # 3D declares its textures as a protocol
            if _reads_files(reader):
                return reader(self._converter.convert(value, Path))
            self._refuse_unknown_name(value, base)
        if value in self._groups:
            return self._groups[value]
        recipe = self._recipe(value, base)
        if getattr(recipe.make, "_fw_joins_its_holders", False):  # so an alias means this group, and not one like it
            self._groups[value] = recipe
        return recipe

    def _recipe(self, value: Value, base: type) -> Recipe:
        named = _type_in(value) if value.is_mapping else value
        kind = base if named is None else find_class(named, self._folder, base)
        hints = _constructor_hints(kind)
        takes_properties = inspect.getfullargspec(_constructor(kind)).varkw is not None
        names = {*hints, *(property_names(kind) if takes_properties or issubclass(kind, Resource) else ())}
        arguments = {}
        for key, each in value.entries() if value.is_mapping else ():
            if key.word == "type":
                continue
            if named is None and key.word not in map(str.lower, names):
                _suggest_subclass(kind, key)
            name = key.choice(f"{kind.__name__} property", names | {"type"})
            if name in arguments:
                key.fail(f'duplicate key "{name}"')
            if (name in hints and declared_type(kind, name) is None) or takes_path(hints.get(name)):
                arguments[name] = self._converter.convert(each, hints[name])
            else:
                arguments[name] = self._converter.for_property(kind, name, each)
        takes_all = takes_properties or arguments.keys() <= hints.keys()
        return Recipe(kind if takes_all else partial(_make_and_set, kind), arguments, value.source)

    def _is_class_of(self, named: Value, base: type) -> bool:
        try:
            return find_class(named, self._folder, base) is not None
        except ProjectError:
            return False

    def _names_shared(self, value: Value, base: type) -> bool:
        """A game's class that takes a path may read YAML itself."""
        if not isinstance(value.data, str):
            return False
        is_file = value.word.endswith(_RESOURCE_SUFFIXES) and (is_engine_class(base) or not _reads_files(base))
        return is_file or value.data.strip() in self._declared

    def _shared(self, value: Value, base: type) -> Any:
        name = value.name()
        found = self._sub_resource(name, value) if name in self._declared else self._from_file(value)
        make: Any = found.make if isinstance(found, Recipe) else type(found)
        kind = make.args[0] if isinstance(make, partial) else make
        if not is_kind_of(kind, base):
            value.fail(f'expected a {base.__name__}, but "{name}" is a {kind.__name__}')
        return found

    def _from_file(self, value: Value) -> Resource:
        with value.blamed():
            return self._loader.resource(value.name())

    def _sub_resource(self, name: str, mention: Value) -> Any:
        if name not in self._named:
            if name in self._under_way:
                mention.fail(f"the resource includes itself: {' -> '.join([*self._under_way, name])}")
            if len(self._under_way) >= _MAX_CHAIN:
                mention.fail(f"resources are nested too deep: the limit is {_MAX_CHAIN}")
            value = self._declared[name]
            if value.is_mapping and _type_in(value) is None:
                value.fail(f'"{name}" needs a "type", such as "type: ButtonGroup"')
            self._under_way.append(name)
            try:
                is_file = value.word.endswith(_RESOURCE_SUFFIXES)
                found = self._from_file(value) if is_file else self._recipe(value, Resource)
            finally:
                self._under_way.pop()
            is_global = isinstance(found, Recipe) and found.arguments.get("resource_local_to_scene") is False
            self._named[name] = make_alone(found) if is_global else found
        return self._named[name]

    def _refuse_unknown_name(self, value: Value, base: type) -> None:
        """Where a word is no class, or anything like one, it was meant for a sub-resource."""
        name = value.name(f"a {base.__name__}")
        if not (issubclass(base, Resource) and ":" not in name) or self._is_class_of(value, base):
            return
        classes = list(_engine_subclasses(base))
        if (match := nearest(name, [*self._declared, *classes])) in self._declared:
            value.fail(unknown("resource", name, self._declared))
        if match is None:
            example = (classes or [base.__name__])[-1]
            value.fail(f'unknown resource "{name}"; declare it under "{SUB_RESOURCES}:", as in "{name}: {example}"')


def takes_path(hint: Any) -> bool:
    options = (get_origin(each) or each for each in (hint, *get_args(hint)))
    return any(isinstance(each, type) and issubclass(each, os.PathLike) for each in options)


def _type_in(value: Value) -> Value | None:
    return next((each for key, each in value.entries() if key.word == "type"), None) if value.is_mapping else None


def _engine_subclasses(base: type) -> dict[str, type]:
    return {each.__name__: each for each in (base, *subclasses_of(base)) if is_engine_class(each)}


def _suggest_subclass(base: type, key: Value) -> None:
    for name, kind in _engine_subclasses(base).items():
        if key.word in property_names(kind):
            key.fail(f'a {base.__name__} has no "{key.name()}"; add a type that has, as in "type: {name}"')


def _make_and_set(kind: type, /, **arguments: Any) -> object:
    """For a resource whose `__init__` does not take all of its properties."""
    resource = kind(**{name: arguments.pop(name) for name in _constructor_hints(kind) if name in arguments})
    Resource.__init__(resource, **arguments)
    return resource


def _constructor(kind: Any) -> Any:
    return kind.__init__ if hasattr(kind.__init__, "__code__") else kind.__new__


def _constructor_hints(kind: type) -> dict[str, Any]:
    return parameter_types(_constructor(kind))


def _reads_files(kind: type) -> bool:
    return takes_path(next(iter(_constructor_hints(kind).values()), None))


def _contents_parameter(kind: type, value: Value) -> str | None:
    """The first parameter of a class, if a list or a table is meant for it, as colours are for a `Gradient`."""
    hints = _constructor_hints(kind)
    name, hint = next(iter(hints.items()), (None, None))
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    containers = {get_origin(each) or each for each in options}
    if value.is_mapping and not any(key.word in (*hints, "type") for key, _ in value.entries()):
        return name if containers & {*MAPPINGS} else None
    return name if value.is_list and containers & {*SEQUENCES} else None
