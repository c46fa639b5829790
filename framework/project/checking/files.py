"""Which of a project's files are scenes and resources, and what its code says about them."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import partial
from importlib import import_module
from pathlib import Path

from framework.core import Resource
from framework.project.errors import ProjectError, SceneError
from framework.project.formats import GODOT_SCENE_SUFFIXES, SCENE_SUFFIXES, YAML_SUFFIXES, files_in
from framework.project.scenes import SceneLibrary
from framework.project.yaml.classes import CLASS_NAME, find_class
from framework.project.yaml.document import read_document
from framework.project.yaml.value import MAX_BYTES, Value
from framework.scene import Node
from framework.scene.source import Source

_KEY = re.compile(r"""^\s*(type|instance): *["']?([^\r\n#"']*)""", re.MULTILINE)
_SCENE_LOADERS = ("load_scene", "change_scene_to_file")
_LOOKUPS = ("get_", "is_", "has_", "find_", "play", "queue")


class ProjectFiles:
    def __init__(self, library: SceneLibrary) -> None:
        self._library = library
        self._files = list(files_in(library.folder))
        self._code: dict[Path, ast.Module] = {}
        for file in self._files:
            if file.suffix == ".py":
                with suppress(SyntaxError, ValueError, OSError):  # Python will say so, if the game imports it
                    self._code[file] = ast.parse(file.read_bytes())

    def scenes_and_resources(self) -> tuple[list[Path], list[Path]]:
        """Any other YAML file is the game's own data."""
        scenes: list[Path] = []
        resources: list[Path] = []
        for file in self._files:
            if file.suffix.lower() in YAML_SUFFIXES and (kind := self._class_at_top(file)) is not None:
                (scenes if issubclass(kind, Node) else resources).append(file.resolve())
            elif file.suffix.lower() in (*GODOT_SCENE_SUFFIXES[:2], ".tres") and not self._is_for_the_editor(file):
                (resources if file.suffix.lower() == ".tres" else scenes).append(file.resolve())
        return scenes, resources

    def names_in_code(self) -> set[str]:
        """Those that the code may give to a node, an action, a bus or an attribute as it runs."""
        names, asked_for = set(), set()
        for part in (each for module in self._code.values() for each in ast.walk(module)):
            if isinstance(part, ast.Call):
                names.add(function := _name_of(part))  # a node is named after its class
                asked_for |= {*part.args} if function.startswith(_LOOKUPS) else set()
            elif isinstance(part, ast.Constant) and isinstance(part.value, str) and part not in asked_for:
                names.add(part.value)
            elif isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Store):
                names.add(part.attr)
        return names

    def scenes_in_code(self) -> Iterator[Path]:
        """Those that it loads by a path that is written out."""
        for file, module in self._code.items():
            for part in ast.walk(module):
                if isinstance(part, ast.Call) and part.args and _name_of(part) in _SCENE_LOADERS:
                    path = getattr(part.args[0], "value", None)
                    if isinstance(path, str) and path.lower().endswith(SCENE_SUFFIXES):
                        with Source(partial(SceneError, self._library.name_of(file)), part.lineno).blamed():
                            yield self._library.find(path)

    def _is_for_the_editor(self, file: Path) -> bool:
        """Godot's plug-ins and sound buses, which only count if a scene or project.yaml names them."""
        return file.is_relative_to(self._library.folder / "addons") or file.name == "default_bus_layout.tres"

    def _class_at_top(self, file: Path) -> type | None:
        try:
            document = read_document(file, self._library.folder, partial(SceneError, self._library.name_of(file)))
        except ProjectError:
            with suppress(OSError), file.open(encoding="utf-8-sig", errors="replace") as text:
                return Node if any(self._is_ours(*each) for each in _KEY.findall(text.read(MAX_BYTES))) else None
            return None
        if not self._is_meant_for_us(document):
            return None
        named = next((value for key, value in document.entries() if key.word == "type"), None)
        with suppress(ProjectError):  # loading it will say what is wrong
            kind = Node if named is None else find_class(named, self._library.folder, object)
            return kind if issubclass(kind, Node | Resource) and kind is not Resource else None
        return Node

    def _is_meant_for_us(self, body: Value) -> bool:
        """Whether it, or one of its children, says what a node or a resource is, however it is misspelt."""
        for key, value in body.entries() if body.is_mapping else ():
            if isinstance(value.data, str) and self._is_ours(key.word, value.data):
                return True
            if (
                key.word == "children"
                and value.is_mapping
                and any(self._is_meant_for_us(v) for _, v in value.entries())
            ):
                return True
        return False

    def _is_ours(self, key: str, text: str) -> bool:
        if key == "instance":
            return text.strip().lower().endswith(SCENE_SUFFIXES)
        if key != "type" or (named := CLASS_NAME.fullmatch(text.strip())) is None:
            return False
        if named[1]:
            modules = ["framework", *(part.removesuffix(".py") for file in self._code for part in file.parts[-2:])]
            return bool(get_close_matches(named[1].rpartition(".")[2], modules, 1, 0.75))
        return named[2][0].isupper() and bool(get_close_matches(named[2], import_module("framework").__all__, 1, 0.85))


def _name_of(call: ast.Call) -> str:
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")
