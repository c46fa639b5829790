"""Finds a game's node and resource classes, and those of ours that Godot lacks."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from framework.core import Resource
from framework.movement import MovementController
from framework.project.errors import ProjectError
from framework.project.formats import files_in
from framework.project.godot.names import godot_classes
from framework.project.godot.scripts import ENGINE_STUBS, classes_in, import_file, script_of
from framework.scene import Node
from framework.scene.source import Source

_NOT_FOR_THE_EDITOR = ("Pawn", "TiledMap", "TiledObject", "JumpingMovement", "XRInteractor", "XRPointer")


class Found(NamedTuple):
    script: Path
    origin: str


def engine_classes(folder: Path) -> dict[type, Found]:
    return {
        kind: Found(folder / ENGINE_STUBS / f"{name}.gd", "framework")
        for name, kind in public_classes().items()
        if issubclass(kind, Node | MovementController) and name not in (*godot_classes(), *_NOT_FOR_THE_EDITOR)
    }


def public_classes() -> dict[str, type]:
    framework = import_module("framework")
    return {name: kind for name in framework.__all__ if isinstance(kind := getattr(framework, name), type)}


def game_classes(folder: Path) -> tuple[dict[type, Found], dict[str, BaseException]]:
    """With them comes the error of each file that does not import."""
    found: dict[type, Found] = {}
    failures: dict[str, BaseException] = {}
    for file in _files_with_classes(folder):
        origin = file.relative_to(folder).as_posix()
        try:
            classes = classes_in(import_file(file, folder, Source(partial(ProjectError, origin))))
        except (Exception, SystemExit) as error:
            failures[origin] = error
        else:
            public = (kind for kind in classes if not kind.__name__.startswith("_"))
            found |= {kind: Found(script_of(kind, file, classes), origin) for kind in public}
    return found, failures


def _files_with_classes(folder: Path) -> list[Path]:
    """Importing runs a file, so those that are only tools are told apart by the names of their classes' bases."""
    files = [file for file in files_in(folder) if file.suffix == ".py" and file.is_file()]
    derived = [(file, name, base) for file in files for name, base in _names_and_bases(file)]
    known = {"", *(name for name, kind in public_classes().items() if issubclass(kind, Node | Resource))}
    while added := {name for _, name, base in derived if base in known} - known:
        known |= added
    return list(dict.fromkeys(file for file, _, base in derived if base in known))


def _names_and_bases(file: Path) -> Iterator[tuple[str, str]]:
    """A base is empty where only an import can tell."""
    try:
        module = ast.parse(file.read_bytes())
    except (SyntaxError, ValueError):
        yield "", ""
        return
    aliases = {each.asname: each.name for each in ast.walk(module) if isinstance(each, ast.alias)}
    assigned = {ast.unparse(each.targets[0]) for each in module.body if isinstance(each, ast.Assign)}
    for each in (each for each in ast.walk(module) if isinstance(each, ast.ClassDef)):
        for base in each.bases:
            name = ast.unparse(base).partition("[")[0].rpartition(".")[2]
            yield each.name, "" if name in assigned or isinstance(base, ast.Call) else aliases.get(name, name)
