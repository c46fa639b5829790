"""`Properties`: what a file gives one node or resource, on its way to becoming ours."""

# kernel
from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, final

from framework.core.native import native
from framework.core.property_list import declared_type, properties_of, type_suggested_by
from framework.core.subclassing import is_engine_class
from framework.project.errors import ProjectError
from framework.project.godot.conversion import UnknownMemberError, fitted, takes_none
from framework.project.godot.names import python_name
from framework.scene.plan import Assignment
from framework.scene.source import Source

if TYPE_CHECKING:
    from framework.project.godot.file import GodotFile

REQUIRED: Any = object()
_NUMBER = re.compile(r"-?\d+")
_FOR_THE_EDITOR = ("editor_description", "script", "resource_path", "resource_scene_unique_id")
_EDITORS_METADATA = ("_edit", "_custom_type_script", "_tab_index")


@final
@native
class Properties:
    """An adapter takes those that we spell in another way, and puts ours in their place.

    The rest are set by name, and any that the class lacks is reported as left out.
    """

    def __init__(self, file: GodotFile, kind: str, entries: dict[str, tuple[Any, int]], line: int) -> None:
        self.file, self.kind, self.line = file, kind, line
        self.is_new = True
        """False for a node of an instance, which this file only changes."""
        self._entries: dict[str, tuple[Any, int]] = dict(entries)
        self._ours: set[str] = set()
        self._defaults: set[str] = set()
        self._groups: list[Properties] = []

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def names(self) -> list[str]:
        return list(self._entries)

    def source(self, name: str = "") -> Source:
        """The line of a property that has not been taken, or else of the section."""
        return Source(self.file.fault, self._entries[name][1] if name in self._entries else self.line)

    def take(self, name: str, hint: Any = Any, default: Any = REQUIRED) -> Any:
        """Removes a property, and gives its value with any resources in it loaded."""
        if name not in self._entries:
            return self.source().fail(f'this {self.kind} has no "{name}"') if default is REQUIRED else default
        source = self.source(name)
        value = self.file.resolve(self._entries.pop(name)[0], source)
        if value is None and default is not REQUIRED:
            return default
        try:
            return fitted(value, hint)
        except (TypeError, ValueError, OverflowError) as error:
            source.fail(f"{name}: {error}")

    def peek(self, name: str) -> Any:
        """A property as the file has it, unchecked, or None. It stays."""
        return self._entries.get(name, (None,))[0]

    def take_unloaded(self, name: str) -> Any:
        """Removes a property, and gives it as the file has it, or None."""
        return self._entries.pop(name, (None,))[0]

    def take_groups(self, pattern: str) -> dict[str, Properties]:
        r"""Removes those that start with a pattern, by its one group: `tracks/(\d+)/` gives each track's."""
        found: dict[str, Properties] = {}
        for match in filter(None, map(re.compile(pattern).match, self.names())):
            entry = self._entries.pop(match.string)
            if match[1] not in found:
                found[match[1]] = Properties(self.file, f"{self.kind}.{match[0]}", {}, entry[1])
            found[match[1]]._entries[match.string[match.end() :]] = entry
        self._groups += found.values()
        return found

    def put(self, name: str, value: Any, source: Source | None = None) -> None:
        """Sets any attribute, after those that are there. The value may be a `Recipe` or a `NodeReference`."""
        self._entries.pop(name, None)
        self._defaults.discard(name)
        self._entries[name] = value, self.line if source is None else source.line or self.line
        self._ours.add(name)

    def default(self, name: str, value: Any) -> None:
        """Sets an attribute before the others, unless the file or the game's class does, or the node is not new."""
        if self.is_new and name not in self._entries:
            self._entries = {name: (value, self.line), **self._entries}
            self._ours.add(name)
            self._defaults.add(name)

    def rename(self, name: str, ours: str) -> None:
        if name in self._entries:
            self._entries = {ours if each == name else each: entry for each, entry in self._entries.items()}
            if name in self._ours:
                self._ours.add(ours)

    def change(self, name: str, hint: Any, convert: Callable[[Any], Any]) -> None:
        """Passes a value through a function, and leaves it in its place."""
        if name in self._entries:
            entries, source = dict(self._entries), self.source(name)
            with source.blamed(TypeError):
                self._entries = entries | {name: (convert(self.take(name, hint)), entries[name][1])}
            self._ours.add(name)

    def drop(self, *names: str) -> None:
        """For what makes no difference to a running game."""
        for name in names:
            self._entries.pop(name, None)

    def leave_out(self, name: str, what: str = "") -> None:
        """Removes a property, and reports it or a feature that it stands for."""
        full = f"{self.kind}{'' if self.kind.endswith(('/', ':')) else '.'}{name}"
        self.file.report.leave_out(what or (_NUMBER.sub("*", full) if "/" in full else full), self.source(name))
        self.drop(name)

    def leave_out_the_rest(self) -> None:
        for name in self.names():
            self.leave_out(name)
        for group in self._groups:
            group.leave_out_the_rest()

    def take_metadata(self) -> list[Assignment]:
        found = []
        for name in [each for each in self._entries if each.startswith("metadata/")]:
            if (key := name.removeprefix("metadata/")).startswith(_EDITORS_METADATA):
                self.drop(name)
            else:
                source = self.source(name)
                found.append(Assignment(key, self.take(name), source))
        return found

    def take_assignments(self, kind: type, example: object = None, is_unported: bool = False) -> list[Assignment]:
        """All that are left, for a class. An object of it shows what its `__init__` adds. Mistakes go to the file."""
        found, known, file = [], properties_of(kind), self.file
        if not is_engine_class(kind):
            for name in self._defaults:
                if _is_chosen_by_game(kind, example, name):
                    self._entries.pop(name, None)
            self._entries = {python_name(kind, name): entry for name, entry in self._entries.items()}
            self._ours |= {python_name(kind, name) for name in self._ours}
        for name, (value, line) in list(self._entries.items()):
            source = Source(file.fault, line)
            if name in self._ours:
                found.append(Assignment(name, value, source))
            elif (hint := known[name].type if name in known else _type_of_extra(kind, example, name)) is None:
                if not (is_unported or name in _FOR_THE_EDITOR):
                    self.leave_out(name)
            elif type(value) is hint:
                found.append(Assignment(name, value, source))
            elif value is not None or takes_none(hint):
                try:
                    found += self._fit(name, hint, kind, source)
                except ProjectError as error:
                    file.mistakes.append(error)
        self._entries.clear()
        self.leave_out_the_rest()
        return found

    def _fit(self, name: str, hint: Any, kind: type, source: Source) -> list[Assignment]:
        value = self.file.resolve(self._entries[name][0], source)
        try:
            return [Assignment(name, fitted(value, hint), source)]
        except (TypeError, ValueError, OverflowError) as error:
            is_ours = any(is_engine_class(base) and name in properties_of(base) for base in kind.__mro__)
            if not (isinstance(error, UnknownMemberError) and is_ours):
                source.fail(f"{name}: {error}")
        self.leave_out(name, f"{self.kind}.{name} = {value}")
        return []


def _is_chosen_by_game(kind: type, example: object, name: str) -> bool:
    """Whether a game's class gives one of our properties a value, in its body or its `__init__`."""
    bodies = [vars(base) for base in kind.__mro__ if not is_engine_class(base)]
    if any(name in body or name in body.get("_fw_on_new", ()) for body in bodies):
        return True
    kept = getattr(example, "__dict__", {}) if any("__init__" in body for body in bodies) else {}
    return any(isinstance(kept.get(prefix + name), int | float | str) for prefix in ("", "_fw_", "_fw_chosen_"))


def _type_of_extra(kind: type, example: object, name: str) -> Any:
    """For a game's attribute that is private, in capitals, or made by its `__init__`. None if it has no such thing."""
    if is_engine_class(kind) or name.startswith(("_fw", "__")):
        return None
    if name in getattr(example, "__dict__", ()):
        return declared_type(kind, name) or type_suggested_by(vars(example)[name])
    if not (name.startswith("_") or name.isupper()) or callable(default := getattr(kind, name, None)):
        return None
    return declared_type(kind, name) or (type_suggested_by(default) if hasattr(kind, name) else None)
