"""`Scripts`: all the GDScript files of a project, and how they refer to each other."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from importlib import import_module
from keyword import iskeyword
from pathlib import Path

from framework.core import Resource
from framework.project.errors import ProjectError
from framework.project.godot.names import godot_classes
from framework.project.godot.scripts import python_file_of
from framework.project.godot.syntax import Reference, read_sections
from framework.project.porting.constants import Constant, constant, literal
from framework.project.porting.gdscript import Enumeration, Outline, Variable, outline_of
from framework.project.porting.source import files_for_godot, find_file
from framework.scene import Node

_USED_BY_SKELETONS = ("self", "fw", "math", "Any", "IntEnum", "super")


def free_name(name: str, *taken: str) -> str:
    return f"{name}_" if iskeyword(name) or name in _USED_BY_SKELETONS or name in taken else name


def engine_class(name: str) -> type | None:
    kind = getattr(import_module("framework"), name, None) if name in godot_classes() else None
    return kind if isinstance(kind, type) and issubclass(kind, Node | Resource) else None


class Scripts:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.outlines = {file: outline_of(file.read_bytes()) for file in files_for_godot(folder, ".gd")}
        self.has_python = {file: python_file_of(file, folder).exists() for file in self.outlines}
        self.by_class_name = {outline.name: file for file, outline in self.outlines.items() if outline.name}

    def class_name(self, file: Path) -> str:
        """Its `class_name`, or else its file's name as a class's."""
        words = re.findall(r"[^\W_]+", file.stem.rpartition(".")[2])
        name = self.outlines[file].name or "".join(word[0].upper() + word[1:] for word in words)
        return free_name(name if name.isidentifier() else f"Script{re.sub(r'[^A-Za-z0-9]', '', name)}")

    def parent_of(self, outline: Outline, file: Path) -> Path | None:
        """The script that a class in this file extends, unless that leads in a circle."""
        found = each = self._named(outline.base, file)
        seen = {file}
        while each is not None and each not in seen:
            seen.add(each)
            each = self._named(self.outlines[each].base, each)
        return found if each is None else None

    def ancestors(self, outline: Outline, file: Path) -> Iterator[Path]:
        while (parent := self.parent_of(outline, file)) is not None:
            yield (file := parent)
            outline = self.outlines[parent]

    def godot_base(self, outline: Outline, file: Path) -> str:
        """What the farthest of its scripts extends."""
        return [outline, *(self.outlines[each] for each in self.ancestors(outline, file))][-1].base

    def methods_it_lacks(self, file: Path) -> list[str]:
        """Those that a scene connects a signal to. Godot minds only when the signal comes, and we at once."""
        outlines = [self.outlines[each] for each in (file, *self.ancestors(self.outlines[file], file))]
        declared = {function.name for outline in outlines for function in outline.functions}
        return sorted(name for name in self._connected.get(file, set()) - declared if name.isidentifier())

    @cached_property
    def _connected(self) -> dict[Path | None, set[str]]:
        found: dict[Path | None, set[str]] = {}
        for scene in files_for_godot(self.folder, ".tscn"):
            with suppress(ProjectError):  # loading it will say what is wrong
                for script, method in _connections_in(scene):
                    found.setdefault(find_file(script, self.folder, scene), set()).add(method)
        return found

    def constants_from_others(self, file: Path) -> dict[str, Constant]:
        """As plain values, since to import the files that have them could lead in a circle."""
        inherited = reversed(list(self.ancestors(self.outlines[file], file)))
        text = file.read_bytes().decode(errors="replace")
        named = [(f"{name}.", each) for name, each in self.by_class_name.items() if f"{name}." in text]
        return {
            prefix + name: value
            for prefix, each in [*named, *(("", each) for each in inherited)]
            for name, value in _plain_constants(self.outlines[each]).items()
        }

    def _named(self, base: str, file: Path) -> Path | None:
        found = find_file(base[1:-1], self.folder, file) if base[-1] in "\"'" else self.by_class_name.get(base)
        return found if found in self.outlines else None


def _connections_in(scene: Path) -> Iterator[tuple[str, str]]:
    """The script's path and the method's name, for each connection to a node that this scene gives a script."""
    paths, scripts = {}, {}
    for section in read_sections(scene, partial(ProjectError, scene.name)):
        given = {name: str(value) for name, value in section.attributes.items()}
        if section.tag == "ext_resource":
            paths[Reference("ExtResource", given.get("id", ""))] = given.get("path", "")
        elif section.tag == "node" and isinstance(script := section.get("script"), Reference) and script in paths:
            node = f"{given['parent']}/{given.get('name')}".removeprefix("./") if "parent" in given else "."
            scripts[node] = paths[script]
        elif section.tag == "connection" and given.get("to") in scripts:
            yield scripts[given["to"]], given.get("method", "")


def members_of(enum: Enumeration, known: dict[str, Constant]) -> dict[str, int]:
    members: dict[str, int] = {}
    number = -1
    for member in enum.members:
        given = constant(member.value, known | {name: literal(value) for name, value in members.items()})
        members[member.name] = number = int(given.value) if given and isinstance(given.value, int) else number + 1
    return members


def _plain_constants(outline: Outline) -> dict[str, Constant]:
    known: dict[str, Constant] = {}
    for each in outline.values:
        if not isinstance(each, Variable):
            known |= {f"{each.name}.{name}".lstrip("."): literal(n) for name, n in members_of(each, known).items()}
        elif each.is_constant and (found := constant(each.value, known)):
            known[each.name] = literal(found.value) if type(found.value) in (int, str) else found
    return known
