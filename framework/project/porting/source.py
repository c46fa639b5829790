"""`GodotProject`: a project.godot whose settings are taken one by one, so that those left over can be named."""

from __future__ import annotations

import os
from functools import partial
from math import isfinite
from pathlib import Path
from typing import Any

from framework.core.assets import GODOT_PROJECT_FILE
from framework.core.uids import UID_PREFIX, find_uid
from framework.project.errors import ProjectError
from framework.project.godot.syntax import read_sections

CONFIG_VERSION = 5
_GODOT_3 = "this is a Godot 3 project: open it in Godot 4, choose Convert Full Project, and try again"


def find_file(path: str, folder: Path, beside: Path | None = None) -> Path | None:
    """The file of the project that a `res://` path, a `uid://` or a path from another file means."""
    if path.startswith(UID_PREFIX):
        return find_uid(path, folder)
    file = folder / path.removeprefix("res://") if beside is None or path.startswith("res://") else beside.parent / path
    return file.resolve() if os.path.isfile(file) and file.resolve().is_relative_to(folder) else None


def files_for_godot(folder: Path, *suffixes: str) -> list[Path]:
    """Those that Godot counts as the project's, but for those of a virtual environment or a frozen game."""
    found = []
    for parent, folders, names in os.walk(folder):
        if parent != str(folder) and not {".gdignore", GODOT_PROJECT_FILE, "pyvenv.cfg", "_internal"}.isdisjoint(
            names + folders
        ):
            folders.clear()
        else:
            folders[:] = [each for each in folders if not each.startswith(".")]
            found += [Path(parent, name) for name in names if name.endswith(suffixes) and not name.startswith(".")]
    return sorted(filter(Path.is_file, found))


class GodotProject:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.warnings: list[ProjectError] = []
        fault = partial(ProjectError, GODOT_PROJECT_FILE)
        try:
            sections = read_sections(folder / GODOT_PROJECT_FILE, fault)
        except ProjectError as error:
            raise fault(error.line, _GODOT_3 if "Godot 3" in error.cause else error.cause) from None
        self._entries = {
            f"{section.tag}/{name}".lstrip("/"): entry
            for section in sections
            for name, entry in section.entries.items()
        }
        self._lines = {name: line for name, (_, line) in self._entries.items()}
        if self.take("config_version", CONFIG_VERSION) < CONFIG_VERSION:
            raise fault(self._lines["config_version"], _GODOT_3)

    def names(self, prefix: str = "") -> list[str]:
        """Of the settings that have not been taken."""
        return [name for name in self._entries if name.startswith(prefix)]

    def take(self, name: str, default: Any) -> Any:
        """Removes a setting, and gives its value. That must be of the same type as the default, unless that is None."""
        value = self._entries.pop(name, (default,))[0]
        if type(default) in (int, float) and type(value) in (int, float):
            if isfinite(value):
                return type(default)(value)
        elif default is None or type(value) is type(default):
            return value
        self.warn(name, f"{name} cannot be {value!r:.60}, and is left out")
        return default

    def take_within(self, name: str, default: Any, low: float, high: float) -> Any:
        if not low <= (value := self.take(name, default)) <= high:
            self.warn(name, f"{name} is {value:g}, and is left out: it is out of range")
            return default
        return value

    def take_choice(self, name: str, *options: Any) -> Any:
        """The first is Godot's default."""
        if (value := self.take(name, options[0])) not in options:
            self.warn(name, f"{name} = {value} is not supported, and is left out")
            return options[0]
        return value

    def take_file(self, name: str, suffixes: tuple[str, ...], default: str = "") -> str | None:
        """The path, from the project's folder, of the file that a setting names."""
        if not (text := self.take(name, default).removeprefix("*")):
            return None
        file = find_file(text, self.folder)
        if file is None:
            if text != default:
                self.warn(name, f"{name} is left out: the project has no file {text}")
        elif file.suffix.lower() not in suffixes:
            self.warn(name, f"{name} is left out: {file.name} is not of a kind that loads")
        else:
            return file.relative_to(self.folder).as_posix()
        return None

    def warn(self, name: str, cause: str) -> None:
        self.warnings.append(ProjectError(GODOT_PROJECT_FILE, self._lines.get(name), cause))
