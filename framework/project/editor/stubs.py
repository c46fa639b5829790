"""Works out the GDScript that stands for each Python class: its name, its base, and what it declares."""

from __future__ import annotations

import ast
import inspect
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache, cached_property, partial
from keyword import iskeyword
from textwrap import dedent
from typing import Any

from framework.core import Resource, Signal
from framework.core.property_list import PropertyInfo, properties_of
from framework.core.subclassing import annotated_names, is_engine_class
from framework.core.terminal import printable
from framework.movement import InputState, MovementController
from framework.project.editor.classes import Found, public_classes
from framework.project.editor.exports import export_of, text_of
from framework.project.godot.names import godot_base_of, godot_classes, members_in_godot
from framework.scene import Node

_KEYWORDS = """
and as assert await bool break breakpoint class class_name const continue elif else enum extends false float for func
if in int is match namespace not null or pass preload return script self signal static super trait true var void when
while yield
"""
# The types and enums that are no classes.
_GLOBALS = """
AABB Array Basis Callable ClockDirection Color Corner Dictionary Error EulerOrder HorizontalAlignment INF
InlineAlignment JoyAxis JoyButton Key KeyLocation KeyModifierMask MIDIMessage MethodFlags MouseButton MouseButtonMask
NAN NodePath Orientation PI Plane Projection PropertyHint PropertyUsageFlags Quaternion RID Rect2 Rect2i Side Signal
String StringName TAU Transform2D Transform3D Variant Vector2 Vector2i Vector3 Vector3i Vector4 Vector4i
VerticalAlignment
"""


class Stubs:
    """`taken` are the global names of the project's own scripts and autoloads, and `saved` those that scenes set."""

    def __init__(
        self, classes: dict[type, Found], paths: dict[type, str], taken: Collection[str], saved: Collection[str]
    ) -> None:
        self.notes: list[str] = []
        self._classes, self._paths, self._saved = classes, paths, saved
        self._names: dict[type, str] = {}
        used = {*taken, *godot_classes(), *_GLOBALS.split(), *_KEYWORDS.split()}
        for kind in paths:
            if name := next((each for each in (kind.__name__, f"Py{kind.__name__}") if each not in used), None):
                used.add(name)
                self._names[kind] = name
        self._examples = {kind: (_example_of(kind), _example_of(kind)) for kind in paths}
        self._parents: dict[type, type | None] = {}
        for kind in sorted(paths, key=lambda each: len(each.__mro__)):
            self._parents[kind] = next(filter(partial(self._can_extend, kind), kind.__mro__[1:]), None)

    def body_of(self, kind: type) -> str:
        parent = self._parents[kind]
        inherited = {name for each in self._line_of(parent) for name in self._members_of(each)}
        head = [f"class_name {self._names[kind]}"] if kind in self._names else []
        head.append(f"extends {_base_of(kind) if parent is None else text_of(self._paths[parent])}")
        head += [f"## {printable(line)}".rstrip() for line in inspect.cleandoc(kind.__doc__ or "").splitlines()]
        own = [text for name, text in self._members_of(kind).items() if name not in inherited]
        parts = [head, *([text for text in own if text.startswith(start)] for start in ("signal", "@"))]
        self.notes += [
            f"{self._classes[kind].origin}: Godot has taken the name {name}, and does not offer {kind.__name__}'s"
            for name in (vars(kind).keys() & properties_of(kind).keys() if not is_engine_class(kind) else ())
            if not (_is_free(name, kind) or any(hasattr(base, name) for base in kind.__mro__[1:]))
        ]
        declarations = "\n\n".join("\n".join(part) for part in parts if part)
        return "\n\n\n".join([declarations, *(text for text in own if text.startswith("func"))])

    def _can_extend(self, kind: type, base: type) -> bool:
        """GDScript cannot declare an export again, so a class that changes a default must stand apart from its base."""
        if base not in self._paths or _base_of(base) != _base_of(kind):
            return False
        exports = (dict(self._exports_of(each, self._plain_name)).items() for each in (base, kind))
        return next(exports) <= next(exports)

    def _line_of(self, kind: type | None) -> Iterator[type]:
        while kind is not None:
            yield kind
            kind = self._parents[kind]

    def _members_of(self, kind: type) -> dict[str, str]:
        members = dict(self._exports_of(kind, self._name))
        for base in reversed(kind.__mro__):
            for own, member in vars(base).items() if _is_offered(base, kind) else ():
                name = _name_in_godot(own, kind)
                if (
                    not _is_free(name, kind)
                    or name.startswith(("__", "_fw"))
                    or isinstance(member, staticmethod | classmethod)
                ):
                    continue
                if isinstance(member, Signal):
                    members[name] = _signal(name, _argument_counts(base).get(own, 0))
                elif inspect.isfunction(function := inspect.unwrap(member)) and not _is_hook(name, kind):
                    members[name] = f"func {name}({', '.join(_parameters_of(function))}):\n\tpass"
        return members

    def _exports_of(self, kind: type, name_of: Any) -> Iterator[tuple[str, str]]:
        homes = [base for base in reversed(kind.__mro__) if _is_offered(base, kind)]
        for name in dict.fromkeys(name for base in homes for name in (*vars(base), *annotated_names(base))):
            is_per_tick = name in properties_of(InputState) and hasattr(kind, "consume_frame")
            # Godot would drop a ported script's `_speed` or `SPEED` from its scenes, if the stub lacked it.
            info = PropertyInfo(kind, name) if name in self._saved else properties_of(kind).get(name)
            if info and not is_per_tick and _is_free(name := _name_in_godot(name, kind), kind):
                default = self._default(kind, info)
                if export := export_of(name, self._hint(kind, info) or type(default), default, partial(name_of, kind)):
                    yield name, export

    def _default(self, kind: type, info: PropertyInfo) -> Any:
        """What a new object has, unless that is left to chance."""
        with suppress(Exception):  # a game's getter may need a tree
            one, other = (getattr(each, info.name) for each in self._examples[kind])
            if one == other:
                return one
        return info.default

    def _hint(self, kind: type, info: PropertyInfo) -> Any:
        """An annotation may name another class of the game that its module imports for type checkers alone."""
        for base in kind.__mro__:
            if isinstance(written := inspect.get_annotations(base).get(info.name), str):
                with suppress(Exception):
                    return eval(written.strip("'\""), self._classes_by_name | vars(sys.modules[base.__module__]))
        return info.declared_type

    @cached_property
    def _classes_by_name(self) -> dict[str, type]:
        return public_classes() | {kind.__name__: kind for kind in self._classes}

    def _plain_name(self, holder: type, kind: Any) -> str | None:
        if not isinstance(kind, type):
            return None
        if issubclass(kind, Resource | MovementController):
            return _base_of(kind)
        if issubclass(holder, Node) and (issubclass(kind, Node) or kind.__name__ == "IControls"):
            return _base_of(kind) if issubclass(kind, Node) else "Node"
        return None

    def _name(self, holder: type, kind: Any) -> str | None:
        """Its own, if Godot would then accept all of its subclasses."""
        plain = self._plain_name(holder, kind)
        if plain is None or kind not in self._names:
            return plain
        subclasses = (each for each in self._classes if issubclass(each, kind))
        is_whole = all(each in self._paths and kind in self._line_of(each) for each in subclasses)
        return self._names[kind] if is_whole else plain


def _signal(name: str, count: int) -> str:
    names = ["value"] if count == 1 else [f"value_{number + 1}" for number in range(count)]
    return f"signal {name}({', '.join(names)})" if names else f"signal {name}"


@cache
def _argument_counts(kind: type) -> dict[str, int]:
    """From a class's source, since a compiled `Signal[int]()` does not remember its types."""
    counts = {}
    with suppress(OSError, SyntaxError, TypeError):
        for each in ast.walk(ast.parse(dedent(inspect.getsource(kind)))):
            match each:
                case (
                    ast.Assign(targets=[ast.Name(id=name)], value=ast.Call(func=ast.Subscript(slice=types)))
                    | ast.AnnAssign(target=ast.Name(id=name), annotation=ast.Subscript(slice=types))
                    | ast.AnnAssign(target=ast.Name(id=name), value=ast.Call(func=ast.Subscript(slice=types)))
                ):
                    counts[name] = len(types.elts) if isinstance(types, ast.Tuple) else 1
    return counts


def _base_of(kind: type) -> str:
    return "Resource" if issubclass(kind, MovementController) else godot_base_of(kind)


def _example_of(kind: type) -> object:
    """Only an object shows what its `__init__` makes of the defaults."""
    try:
        return kind()
    except Exception:
        return None


def _is_offered(base: type, kind: type) -> bool:
    """Whether a class's members are news to Godot."""
    if issubclass(kind, MovementController):
        return is_engine_class(base)
    return base not in public_classes()[godot_base_of(kind)].__mro__


def _name_in_godot(name: str, kind: type) -> str:
    """`from_` and `player_` are `from` and `player` there, as they were in a script that has been ported."""
    plain = name.removesuffix("_")
    is_taken_here = iskeyword(plain) or hasattr(kind, plain)
    return plain if is_taken_here and _is_free(plain, kind) and plain not in vars(kind) else name


def _is_free(name: str, kind: type) -> bool:
    return name.isidentifier() and name not in _KEYWORDS.split() and name not in members_in_godot(_base_of(kind))


def _is_hook(name: str, kind: type) -> bool:
    return name.startswith("_") and any(name in vars(base) for base in kind.__mro__ if is_engine_class(base))


def _parameters_of(function: Any) -> Iterator[str]:
    """With no types, so that Godot offers the method for every signal that has as many arguments."""
    for each in list(inspect.signature(function).parameters.values())[1:]:
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            name = f"{each.name}_" if each.name[0] == "_" else f"_{each.name}"  # so it is no keyword, and may go unused
            yield f"{name}{' = null' * (each.default is not each.empty)}"
