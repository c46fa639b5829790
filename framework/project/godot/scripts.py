"""A script means a Python class: `player.gd` the one in player.py, and `game.Coin.gd` the Coin in game.py."""

from __future__ import annotations

import sys
from enum import Enum
from functools import lru_cache
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType, new_class
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core import Resource
from framework.core.subclassing import engine_base
from framework.project import modules
from framework.project.errors import StillImportingError
from framework.scene import Node
from framework.scene.source import Source

if TYPE_CHECKING:
    from framework.project.scenes import SceneLoader

ENGINE_STUBS = "addons/framework"


class Script(NamedTuple):
    name: str
    file: Path | None
    """None for one that is built into a scene."""


def python_file_of(script: Path, folder: Path) -> Path:
    file = script.with_suffix(".py")
    if "." in script.stem and not file.is_file():
        file = script.with_name(script.stem).with_suffix(".py")
    return file if file.resolve().is_relative_to(folder) else script.with_suffix(".outside")


def class_for(script: Script, base: type | None, source: Source, loader: SceneLoader) -> type | None:
    """The class for a node or resource that has this script and, in Godot, this class. None if it has no Python."""
    if script.file is not None and (ours := engine_class_of(script.file, loader.folder)) is not None:
        return _on_base(ours, base if issubclass(ours, Node | Resource) else None, "the framework", source)
    if script.file is None or not (file := python_file_of(script.file, loader.folder)).is_file():
        loader.report.add_unported(script.name)
        return None
    module, name = import_file(file, loader.folder, source), loader.name_of(file)
    classes = classes_in(module) or (classes_in(module, object) if base is None else [])
    wanted = script.file.stem.rpartition(".")[2]
    kind = _choose(classes, wanted, base, may_guess=wanted == file.stem)
    if getattr(module.__spec__, "_initializing", False) and (kind is None or _plain(kind.__name__) != _plain(wanted)):
        raise StillImportingError
    if kind is None:
        example = wanted if wanted != file.stem else file.stem.title().replace("_", "")
        found = f"has {', '.join(each.__name__ for each in classes)}" if classes else "has no node or resource class"
        source.fail(f"{script.name} means a class in {name}, which {found}: call the one that is meant {example}")
    return _on_base(kind, base, name, source)


def engine_class_of(script: Path, folder: Path) -> type | None:
    """The class that a stub such as addons/framework/Pawn2D.gd stands for."""
    if script.parent != folder / ENGINE_STUBS or not script.stem[:1].isupper():
        return None
    from framework.movement import MovementController

    kind = getattr(import_module("framework"), script.stem, None)
    return kind if isinstance(kind, type) and issubclass(kind, Node | Resource | MovementController) else None


def script_of(kind: type, file: Path, classes: list[type]) -> Path:
    """The script that means one of the classes of a Python file."""
    is_the_one = kind is _choose(classes, file.stem, None, may_guess=len(classes) == 1) and "." not in file.stem
    return file.with_suffix(".gd" if is_the_one else f".{kind.__name__}.gd")


def _on_base(kind: type, base: type | None, name: str, source: Source) -> type:
    if base is None or issubclass(kind, base):
        return kind
    if not issubclass(base, engine_base(kind)):
        source.fail(f"this is a {base.__name__}, and {kind.__name__} in {name} is a {engine_base(kind).__name__}")
    bases: tuple[Any, Any] = kind, base
    return _combined(bases)


def classes_in(module: ModuleType, base: Any = Node | Resource) -> list[type]:
    """The node and resource classes that a module defines, or those of another base."""
    own = (each for each in vars(module).values() if isinstance(each, type) and each.__module__ == module.__name__)
    return list(dict.fromkeys(each for each in own if issubclass(each, base) and not issubclass(each, Enum)))


def has_usual_name(file: Path, folder: Path) -> bool:
    """Whether `import` finds it. It does not find platform/platform.py, nor enemy/bat.py beside an enemy.py."""
    top, *rest = parts = file.relative_to(folder).with_suffix("").parts
    if top in (*sys.stdlib_module_names, "framework", "tests") or "." in "".join(parts):
        return False
    holders = (each for each in file.parents[: len(rest)] if not (each / "__init__.py").exists())
    return not any(each.with_suffix(suffix).exists() for each in holders for suffix in (".py", ".gd"))


def import_file(file: Path, folder: Path, source: Source) -> ModuleType:
    """Under its usual name, unless Python cannot give it that."""
    if has_usual_name(file, folder):
        return modules.import_named(".".join(file.relative_to(folder).with_suffix("").parts), source, folder)
    modules.activate(folder)
    if (name := file.as_posix().replace(".", "_")) not in sys.modules:
        spec = spec_from_file_location(name, file)
        assert spec is not None and spec.loader is not None
        sys.modules[name] = module = module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _choose(classes: list[type], wanted: str, base: type | None, may_guess: bool) -> type | None:
    """The one with the file's name or else, of those that could be this node, the only one that none derives from."""
    named = [each for each in classes if _plain(each.__name__) == _plain(wanted)]
    if named or not may_guess:
        return named[0] if named else None
    fitting = [each for each in classes if base is None or issubclass(each, base)]
    fitting = fitting or [each for each in classes if base and issubclass(base, engine_base(each))] or classes
    leaves = [each for each in fitting if not any(each in other.__mro__[1:] for other in fitting)]
    return leaves[0] if len(leaves) == 1 else None


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name)).lower()


@lru_cache(maxsize=1024)
def _combined(bases: tuple[Any, Any]) -> type:
    """Godot lets a script that extends Node2D go on a Sprite2D."""
    return new_class(bases[0].__name__, bases, exec_body=lambda body: body.update(__module__=bases[0].__module__))
