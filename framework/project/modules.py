"""Imports a project's modules.

Python has one table of modules, and many games have a `game.py`. So a project that is about to run code
goes first on `sys.path`, and other projects' modules of the same names wait aside until their turn.
"""

from __future__ import annotations

import os
import sys
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import ClassVar

from framework.core.assets import PROJECT_FILE
from framework.core.errors import unknown
from framework.scene.source import Source

_NOT_GAME_CODE = {"framework", "tests"}
_waiting: dict[Path, dict[str, ModuleType]] = {}  # by the folder that they came from


def activate(folder: Path) -> None:
    """Makes `import` find this folder's modules."""
    entry = str(folder)
    if sys.path[:1] == [entry]:
        return
    protect_pythons_own(folder)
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


def protect_pythons_own(folder: Path) -> None:
    """A game's platform.py or select.py must not be what a library gets when it imports Python's."""
    for name in _top_names(folder) & sys.stdlib_module_names:
        _PythonsOwn.hidden_by.setdefault(name, set()).add(folder)
    if _PythonsOwn.hidden_by and _PythonsOwn not in sys.meta_path:
        sys.meta_path.insert(0, _PythonsOwn)


class _PythonsOwn:
    hidden_by: ClassVar[dict[str, set[Path]]] = {}

    @classmethod
    def find_spec(cls, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if not (folders := cls.hidden_by.get(name)):
            return None
        frame = sys._getframe(1)
        while frame.f_back and "importlib" in frame.f_globals.get("__name__", "").partition(".")[0]:
            frame = frame.f_back
        importer = Path(frame.f_code.co_filename)
        is_games = "site-packages" not in importer.parts and any(map(importer.resolve().is_relative_to, folders))
        if frame.f_code is import_named.__code__ or (is_games and not frame.f_code.co_filename.startswith("<")):
            return None
        return PathFinder.find_spec(name, [each for each in sys.path if Path(each).resolve() not in folders])


def import_named(name: str, source: Source, folder: Path, may_import_libraries: bool = False) -> ModuleType:
    """A module that a file of the project names."""
    top = name.partition(".")[0]
    if top == "framework":  # which has every public name
        return import_module(top)
    activate(folder)
    path = folder.joinpath(*name.split("."))
    is_own = path.with_suffix(".py").is_file() or (path / "__init__.py").is_file()
    if name not in sys.modules:
        # Importing runs a module, and a scene file may not choose to run one from outside its project.
        if not (is_own or may_import_libraries or getattr(sys, "frozen", False)):
            source.fail(_no_module(name, folder))
        invalidate_caches()
    try:
        module = import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise  # the module is there, and one that it imports is not
        source.fail(_name_taken(top) if is_own else _no_module(name, folder))
    home = _home(name, module)
    if home != folder and top not in _NOT_GAME_CODE and not getattr(sys, "frozen", False):
        if is_own:
            source.fail(_name_taken(top))
        if home and _is_project(home) and not folder.is_relative_to(home):
            source.fail(_no_module(name, folder))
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
