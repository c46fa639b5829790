"""Custom properties, and the defaults that a Tiled project gives to the members of its classes."""

from __future__ import annotations

import posixpath
from collections.abc import Mapping
from functools import cached_property
from os.path import relpath
from pathlib import Path, PureWindowsPath
from typing import Any

from framework.project.tiled import document
from framework.project.tiled.document import Raw
from framework.project.tiled.files import VALUES, Files


class Properties:
    def __init__(self, files: Files, root_folder: Path) -> None:
        self._files, self._root_folder = files, root_folder

    def stated(self, raw: Raw, file: Path, defaults: dict[str, Any]) -> dict[str, Any]:
        """Those that are saved with a part of a file. `defaults` fills in the members that they leave out."""
        return self._values(_listed(raw.get("properties") or [], raw.get("propertytypes") or {}), file, defaults)

    def defaults(self, class_name: str | None) -> dict[str, Any]:
        if not class_name or class_name not in self._classes:
            return {}
        file, members = self._classes[class_name]
        with document.blaming(file, f'class "{class_name}"'):
            return self._values(members, file, {})

    def of(self, raw: Raw, file: Path, class_name: str | None = None) -> dict[str, Any]:
        """With those of its class."""
        defaults = self.defaults(class_name or raw.get("class"))
        return defaults | self.stated(raw, file, defaults)

    @cached_property
    def _classes(self) -> dict[str, tuple[Path, list[Raw]]]:
        """The members of each, from the nearest Tiled project at or above the map, within the game's own project."""
        folders = [each for each in self._files.map_file.resolve().parents if each.is_relative_to(self._root_folder)]
        project = next((file for each in folders for file in sorted(each.glob("[!.]*.tiled-project"))), None)
        if project is None:
            return {}
        file = self._files.find(project.name, "project", project)
        with document.blaming(file):
            kinds = document.read(file, "project").get("propertyTypes", [])
            return {each["name"]: (file, each["members"]) for each in kinds if "members" in each}

    def _values(self, listed: list[Raw], file: Path, defaults: dict[str, Any]) -> dict[str, Any]:
        named = {str(each.get("name", "")): each for each in listed}
        return {name: self._value(each, file, defaults.get(name)) for name, each in named.items()}

    def _value(self, raw: Raw, file: Path, default: Any = None) -> Any:
        self._files.count(VALUES, 1)
        value = raw.get("value", "")
        self._files.count_text(len(raw.get("name", "")))
        match raw.get("type"):
            case "int" | "object" | "float" as kind:
                name = raw.get("name", "value")
                return (document.number if kind == "float" else document.whole)({name: value}, name)
            case "bool":
                return document.is_true(value)
            case "color":
                return document.color_of(value or "#00000000")
            case "file":
                return self._from_the_map(value, file)
            case "class":
                return self._members(raw.get("propertytype") or raw.get("propertyType"), value or {}, file, default)
            case _ if isinstance(value, dict):  # in JSON, the members of a class have no types
                return self._members(None, value, file, default)
            case _ if isinstance(value, list):
                return [self._value(each if isinstance(each, dict) else {"value": each}, file) for each in value]
        return value

    def _members(self, class_name: str | None, given: list[Raw] | Raw, file: Path, default: Any) -> dict[str, Any]:
        if isinstance(given, dict):
            members = self._classes[class_name][1] if class_name and class_name in self._classes else []
            declared = {each["name"]: each for each in members}
            given = [declared.get(name, {}) | {"name": name, "value": value} for name, value in given.items()]
        defaults = default if isinstance(default, dict) else self.defaults(class_name)
        return defaults | self._values(given, file, defaults)

    def _from_the_map(self, path: str, file: Path) -> str:
        """A path starts at the file that holds it, and a game cannot tell which that was."""
        if not path or PureWindowsPath(path).anchor or "://" in path:
            return path
        way = relpath(file.parent.resolve(), self._files.map_file.parent.resolve())
        return posixpath.normpath(Path(way, path).as_posix())


def _listed(properties: list[Raw] | Raw, types: Raw) -> list[Raw]:
    """Before Tiled 1.2, JSON had the values and their types in two objects."""
    if isinstance(properties, list):
        return properties
    return [{"name": name, "value": value, "type": types.get(name)} for name, value in properties.items()]


def switch(properties: Mapping[str, Any], name: str) -> bool | None:
    """Whether a property is on, be it a tick box or typed as text. None if it is not there."""
    found = [document.is_true(value) for key, value in properties.items() if key.lower() == name]
    return any(found) if found else None
