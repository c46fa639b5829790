"""What the paths, values and calls of a saved track mean on our nodes. None may reach our insides, or be a file."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from framework.core import Color, Object, Signal
from framework.core.errors import unknown
from framework.core.property_list import declared_parameter_types, properties_of, property_names, type_suggested_by
from framework.core.subclassing import is_engine_class
from framework.project.errors import ProjectError
from framework.project.godot.classes import adapt
from framework.project.godot.conversion import fitted, takes_none
from framework.project.godot.file import GodotFile
from framework.project.godot.names import python_name
from framework.project.godot.properties import Properties
from framework.scene import Node
from framework.scene.animation.values import Accessor
from framework.scene.builder import make_alone
from framework.scene.source import Source

_PARAMETERS = "parameters/"
_PARTS = ("x", "y", "z", "w", "r", "g", "b", "a", "position", "size", "origin", "basis")
_THEME_ITEMS = {
    "theme_override_colors": Color,
    "theme_override_constants": int,
    "theme_override_font_sizes": int,
    **dict.fromkeys(("theme_override_fonts", "theme_override_icons", "theme_override_styles"), Object),
}
Found = tuple[Accessor, Callable[[Any], Any]]
Call = tuple[Accessor, tuple[Any, ...]]


class _ClosedFile:
    """All that an adapter needs of a file whose values have been loaded. It can load no more, and can be pickled."""

    def __init__(self, file: GodotFile) -> None:
        self.fault, self.report = file.fault, file.report

    def resolve(self, value: Any, source: Source) -> Any:
        return value


class SavedAt:
    """The `Origin` of a track, a player or a tree."""

    def __init__(self, given: Properties, name: str = "") -> None:
        self._source = given.source(name)
        self._file: Any = _ClosedFile(given.file)

    def leave_out(self, what: str, why: str) -> None:
        self._file.report.leave_out(what, self._source, why)

    def find_property(self, node: Node, path: str, example: Any) -> Found:
        *way, name = path.split(":")
        if (way or [name])[0].partition("/")[0] in _THEME_ITEMS and hasattr(node, "add_theme_override"):
            return _theme_item(node, path)
        holder: Any = node
        *way, name = python_name(type(node), (way or [name])[0]), *path.split(":")[1:]
        for each in way:
            _type_of(holder, each)
            holder = getattr(holder, each)
        ours = name if _has(holder, name) else next(iter(self._adapted(type(holder), name, example)), name)
        hint, accessor = _type_of(holder, ours), Accessor()
        accessor.find_property(node, ":".join([*way, ours]))
        return accessor, partial(self._fit_key, type(holder), name, ours, hint)

    def find_call(self, node: Node, name: str, arguments: tuple[Any, ...]) -> Call:
        name = python_name(type(node), name)
        is_ours = any(is_engine_class(base) and name in vars(base) for base in type(node).__mro__)
        if is_ours or name.startswith(("_fw", "__")):  # a game's own method may be private, as in a connection
            _require_public(name)
        method, accessor = getattr(node, name, None), Accessor()
        match name, arguments:
            case "call_deferred" | "call", (str(inner), *rest):
                return _later(node, *self.find_call(node, inner, tuple(rest)), name == "call_deferred")
            case "set_deferred" | "set", (str(inner), value):
                return _later(node, *self._setting(node, inner, value), name == "set_deferred")
            case "emit_signal", (str(inner), *rest) if isinstance(getattr(node, _require_public(inner), None), Signal):
                accessor.find_function(node, partial(_emit, node._fw, inner))
                return accessor, tuple(rest)
            case _, (value,) if method is None and name.startswith("set_"):
                return self._setting(node, name.removeprefix("set_"), value)
        if not callable(method) or not hasattr(type(node), name) or isinstance(method, type):
            raise AttributeError(f"{type(node).__name__} has no such method")
        accessor.find_function(node, method)
        return accessor, _vetted(method, arguments) if is_ours else arguments

    def _setting(self, node: Node, name: str, value: Any) -> Call:
        (target, fit), accessor = self.find_property(node, name, value), Accessor()
        accessor.find_function(node, target.write)
        return accessor, (fit(value),)

    def _fit_key(self, kind: type, name: str, ours: str, hint: Any, value: Any) -> Any:
        adapted = self._adapted(kind, name, value)
        if ours != name and ours not in adapted:
            raise ValueError(f"{name} cannot be {value!r:.80}")
        return _fit(hint, adapted.get(ours, value))

    def _adapted(self, kind: type, name: str, value: Any) -> dict[str, Any]:
        """What a scene's property would come to, if that is just one of ours."""
        line = self._source.line or 1
        given = Properties(self._file, kind.__name__, {name: (value, line)}, line)
        given.is_new = False
        try:
            adapt(given, kind)
        except ProjectError as error:
            raise ValueError(error.cause) from None
        names = [each for each in given.names() if not each.startswith("_")]
        return {names[0]: make_alone(given.take_unloaded(names[0]))} if len(names) == 1 else {}


def _has(holder: Any, name: str) -> bool:
    kind: type = type(holder)
    return not isinstance(holder, Object) or name in properties_of(kind) or name.startswith(_PARAMETERS)


def _require_public(name: str) -> str:
    if name.startswith("_"):
        raise ValueError(f'"{name}" is private')
    return name


def _type_of(holder: Any, name: str) -> Any:
    kind: type = type(holder)
    _require_public(name)
    if not isinstance(holder, Object):
        if name in _PARTS and is_engine_class(kind) and hasattr(holder, name):
            return type_suggested_by(getattr(holder, name))
    elif name in properties_of(kind):
        return properties_of(kind)[name].type
    elif name in property_names(holder) or (name.startswith(_PARAMETERS) and hasattr(holder, name)):
        return type_suggested_by(getattr(holder, name))
    known = property_names(holder) if isinstance(holder, Object) else ()
    raise AttributeError(unknown(f"{kind.__name__} property", name, known))


def _fit(hint: Any, value: Any) -> Any:
    if value is None and not takes_none(hint):
        raise TypeError("it cannot be null")
    return int(value) if hint is int and type(value) is float else fitted(value, hint)


def _theme_item(control: Any, path: str) -> Found:
    whole, *parts = path.split(":")
    group, _, name = whole.partition("/")
    hint, accessor = _THEME_ITEMS[group], Accessor()
    item = _ThemeItem(control._fw, _require_public(name))
    holder = item.value
    for part in parts:
        hint, holder = _type_of(holder, part), getattr(holder, part)
    accessor.find_property(item, ":".join(["value", *parts]))
    accessor.state, accessor.may_be_whole = control._fw, hint is int
    return accessor, partial(_fit, hint)


class _ThemeItem:
    def __init__(self, state: Any, name: str) -> None:
        self._state, self._name = state, name

    @property
    def value(self) -> Any:
        return self._state.node.theme_overrides.get(self._name)

    @value.setter
    def value(self, value: Any) -> None:
        if value is not None:
            self._state.node.add_theme_override(self._name, value)
        elif self.value is not None:
            self._state.node.remove_theme_override(self._name)


def _vetted(method: Any, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    """The engine takes text as a path or a name in many places, so it goes only where text alone is asked for."""
    names, hints = list(inspect.signature(method).parameters), declared_parameter_types(method.__func__)
    vetted = []
    for index, value in enumerate(arguments):
        name = names[index] if index < len(names) else ""
        hint = hints.get(name, Any)
        is_text = (
            hint is str and type(value) is str and not value.startswith("_") and not name.endswith(("path", "file"))
        )
        if isinstance(value, str | list | dict) and not is_text:
            raise TypeError(f"it cannot be given {value!r:.80}")
        vetted.append(_fit(hint, value))
    return tuple(vetted)


def _later(node: Node, call: Accessor, arguments: tuple[Any, ...], is_deferred: bool) -> Call:
    if not is_deferred:
        return call, arguments
    (accessor := Accessor()).find_function(node, node.call_deferred)
    return accessor, (call.call, arguments)


def _emit(state: Any, name: str, *arguments: object) -> None:
    getattr(state.node, name).emit(*arguments)
