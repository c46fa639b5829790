"""The classes that YAML files name."""

from __future__ import annotations

import re
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from framework.project.modules import import_named
from framework.project.yaml.value import Value
from framework.scene import Node

Kind = TypeVar("Kind")

CLASS_NAME = re.compile(r"(?:(\w+(?:\.\w+)*)\s*:\s*)?(\w+)")


def find_class(value: Value, folder: Path, base: type[Kind], may_import_libraries: bool = False) -> type[Kind]:
    """The subclass of `base` that a value names: `module:Class`, or one of the framework's by its name alone."""
    match = CLASS_NAME.fullmatch(value.name("a class"))
    if match is None:
        value.expected("a class, such as Node2D or my_module:MyClass")
    if not match[1] and (folder / f"{match[2]}.py").is_file() and not hasattr(import_module("framework"), match[2]):
        value.fail(f'"{match[2]}" is a module; name its class too, as in {match[2]}:MyClass')
    module = import_named(match[1] or "framework", value, folder, may_import_libraries)

    def fits(name: str) -> bool:
        return is_kind_of(getattr(module, name, None), base)

    name = match[2]
    if not hasattr(module, name):
        name = value.choose("class", name, filter(fits, dir(module)))
    if not fits(name):
        value.fail(f'"{value.name()}" is not a {base.__name__} subclass')
    return getattr(module, name)  # type: ignore[no-any-return]


def require_no_arguments(kind: type[Node], value: Value, but: Iterable[str] = ()) -> None:
    if kind.__init__ is not Node.__init__:
        import inspect  # slow to load, and most main scenes have no `__init__`

        try:
            inspect.signature(kind.__init__).bind(None, **dict.fromkeys(but))
        except TypeError as error:
            value.fail(f"a scene calls {kind.__name__}() with no arguments, so give each a default: {error}")


def is_kind_of(kind: object, base: type) -> bool:
    """Whether it is a subclass or, for a protocol, a class with the protocol's methods."""
    members = [name for name in vars(base) if not name.startswith("_")] if vars(base).get("_is_protocol") else []
    return isinstance(kind, type) and (
        base in kind.__mro__ or (bool(members) and all(hasattr(kind, m) for m in members))
    )
