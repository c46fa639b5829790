"""Imports a project's modules.

Python has one table of modules, and many games have a `game.py`. So a project that is about to run code
goes first on `sys.path`, and other projects' modules of the same names wait aside until their turn.
"""

from __future__ import annotations

import os
import re
import sys
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from framework.core.assets import PROJECT_FILE
from framework.core.errors import unknown
from framework.project.value import Value
from framework.scene import Node

Kind = TypeVar("Kind")

CLASS_NAME = re.compile(r"(?:(\w+(?:\.\w+)*)\s*:\s*)?(\w+)")
_NOT_GAME_CODE = {"framework", "tests"}
_waiting: dict[Path, dict[str, ModuleType]] = {}  # by the folder that they came from


def activate(folder: Path) -> None:
    """Makes `import` find this folder's modules."""
    entry = str(folder)
    if sys.path[:1] == [entry]:
        return
    own = _waiting.setdefault(folder, {})
    names = _top_names(folder) - _NOT_GAME_CODE
    loaded = {name: module for name, module in sys.modules.copy().items() if name.partition(".")[0] in names}
    homes = {name.partition(".")[0]: _home(name, module) for name, module in loaded.items() if _home(name, module)}
    displaced = {entry}
    for name in loaded:
        home = homes.get(name.partition(".")[0])
        if home and home != folder and _is_project(home):
            _waiting.setdefault(home, {})[name] = sys.modules.pop(name)
            displaced.add(str(home))
    sys.path[:] = [entry, *(each for each in sys.path if each not in displaced)]
    for name in list(own):
        sys.modules.setdefault(name, own.pop(name))
    invalidate_caches()


def find_class(value: Value, folder: Path, base: type[Kind], may_import_libraries: bool = False) -> type[Kind]:
    """The subclass of `base` that a value names: `module:Class`, or one of the framework's by its name alone."""
    match = CLASS_NAME.fullmatch(value.name("a class"))
    if match is None:
        value.expected("a class, such as Node2D or my_module:MyClass")
    if not match[1] and (folder / f"{match[2]}.py").is_file() and not hasattr(import_module("framework"), match[2]):
        value.fail(f'"{match[2]}" is a module; name its class too, as in {match[2]}:MyClass')
    module = _import(match[1] or "framework", value, folder, may_import_libraries)

    def fits(name: str) -> bool:
        return is_kind_of(getattr(module, name, None), base)

    name = match[2]
    if not hasattr(module, name):
        name = Value(name, value.line, value.fault).choice("class", filter(fits, dir(module)))
    if not fits(name):
        value.fail(f'"{value.name()}" is not a {base.__name__} subclass')
    return getattr(module, name)  # type: ignore[no-any-return]


def find_node_class(value: Value, folder: Path, may_import_libraries: bool = False) -> type[Node]:
    """`find_class` for a node that will be made with no arguments."""
    kind = find_class(value, folder, Node, may_import_libraries)
    if kind.__init__ is not Node.__init__:
        import inspect  # slow to load, and most main scenes have no `__init__`

        try:
            inspect.signature(kind.__init__).bind(None)
        except TypeError as error:
            value.fail(f"a scene calls {kind.__name__}() with no arguments, so give each a default: {error}")
    return kind


def is_kind_of(kind: object, base: type) -> bool:
    """Whether it is a subclass or, for a protocol, a class with the protocol's methods."""
    members = [name for name in vars(base) if not name.startswith("_")] if vars(base).get("_is_protocol") else []
    return isinstance(kind, type) and (
        base in kind.__mro__ or (bool(members) and all(hasattr(kind, m) for m in members))
    )


def _import(name: str, value: Value, folder: Path, may_import_libraries: bool) -> ModuleType:
    top = name.partition(".")[0]
    if top == "framework":  # which has every public name
        return import_module(top)
    activate(folder)
    path = folder.joinpath(*name.split("."))
    is_own = path.with_suffix(".py").is_file() or (path / "__init__.py").is_file()
    if name not in sys.modules:
        # Importing runs a module, and a scene file may not choose to run one from outside its project.
        if not (is_own or may_import_libraries or getattr(sys, "frozen", False)):
            value.fail(_no_module(name, folder))
        invalidate_caches()
    try:
        module = import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise  # the module is there, and one that it imports is not
        value.fail(_name_taken(top) if is_own else _no_module(name, folder))
    home = _home(name, module)
    if home != folder and top not in _NOT_GAME_CODE and not getattr(sys, "frozen", False):
        if is_own:
            value.fail(_name_taken(top))
        if home and _is_project(home) and not folder.is_relative_to(home):
            value.fail(_no_module(name, folder))
    return module


def _name_taken(name: str) -> str:
    return f'"{name}" is also the name of a module of Python or of a library; rename yours'


def _no_module(name: str, folder: Path) -> str:
    parts = name.split(".")
    depth = next(depth for depth in reversed(range(len(parts))) if folder.joinpath(*parts[:depth]).is_dir())
    names = _top_names(folder.joinpath(*parts[:depth]))
    return unknown("module", name, (".".join([*parts[:depth], each, *parts[depth + 1 :]]) for each in names))


def _top_names(folder: Path) -> set[str]:
    entries = os.listdir(folder) if folder.is_dir() else ()
    return {name for each in entries if (name := each.removesuffix(".py")).isidentifier() and name[:2] != "__"}


def _home(name: str, module: ModuleType | None) -> Path | None:
    """The folder on `sys.path` that a module came from."""
    file = getattr(module, "__file__", None)
    if not file:
        return None
    parents = Path(file).parents
    return parents[min(name.count(".") + hasattr(module, "__path__"), len(parents) - 1)].resolve()


def _is_project(folder: Path) -> bool:
    return folder in _waiting or (folder / PROJECT_FILE).is_file()
