"""Finds all of a game's messages, and those of the framework's widgets that it uses."""

from __future__ import annotations

import ast
import re
from pathlib import Path
from typing import TYPE_CHECKING

from framework import options, ui
from framework.audio.server import MASTER
from framework.input import InputMap
from framework.input.builtin_actions import is_builtin
from framework.input.prompts import CONTEXT, worded_labels
from framework.project.checking.files import ProjectFiles
from framework.project.errors import ProjectError
from framework.project.formats import files_in
from framework.project.scenes import SceneLibrary
from framework.project.translations import in_scenes
from framework.project.translations.in_code import CodeReader, name_of
from framework.project.translations.messages import Messages
from framework.ui.rebinding.rebind_list import usual_title

if TYPE_CHECKING:
    from framework.project.project import Project

_PACKAGES = Path(__file__).parents[3]
_WITH_WORDS = ("framework.ui.", "framework.options.")
_NAMING_CONTROLS = ("get_action_label", "get_binding_label")


class Extraction:
    def __init__(self, project: Project) -> None:
        self.messages = Messages()
        self.warnings: list[ProjectError] = []
        self._names: set[str] = set()  # of the classes and methods that the game uses
        self._read_game(project.folder)
        self._read_framework()
        if "RebindList" in self._names:
            self._add_actions(project.create_input_map())
        if "OptionsMenu" in self._names:
            for name in (bus.name for bus in project.buses if bus.name != MASTER):
                self.messages.add(name, None, note="A volume in the options menu")
        if not self._names.isdisjoint(_NAMING_CONTROLS):
            for label in worded_labels():
                self.messages.add(label, None, CONTEXT)

    def _read_game(self, folder: Path) -> None:
        library = SceneLibrary(folder)
        for file in ProjectFiles(library).scenes_and_resources()[0]:
            if file.suffix.lower() in (".tscn", ".escn"):
                in_scenes.read_godot_scene(file, library.name_of(file), self.messages)
            else:
                in_scenes.read_yaml_scene(file, folder, library.name_of(file), self.messages)
            self._note_words_of(file)
        for file in files_in(folder):
            if file.suffix == ".py":
                reader = CodeReader(file.read_bytes(), library.name_of(file), self.messages)
                reader.read()
                self.warnings += reader.warnings
                self._note_words_of(file)

    def _note_words_of(self, file: Path) -> None:
        self._names.update(re.findall(r"\w+", file.read_text("utf-8", "replace")))

    def _read_framework(self) -> None:
        """A module counts if the game names one of its public classes, or a module that counts imports it."""
        used = (getattr(each, name) for each in (options, ui) for name in each.__all__ if name in self._names)
        modules = list(dict.fromkeys(each.__module__ for each in used))
        for module in modules:  # which grows
            file = _PACKAGES / f"{module.replace('.', '/')}.py"
            if module.startswith(_WITH_WORDS) and "devtools" not in module and file.is_file():
                (reader := CodeReader(file.read_bytes(), "", ours := Messages())).read()
                for each in ours.values():
                    self.messages.add(each.text, None, each.context, each.plural, " ".join(each.notes))
                for part in ast.walk(reader.module):
                    self._names.add(name_of(part))
                    if isinstance(part, ast.ImportFrom) and part.module and part.module not in modules:
                        modules.append(part.module)

    def _add_actions(self, input_map: InputMap) -> None:
        names = [slot.action.partition(":")[0] for slot in input_map.get_slots(with_axes=True)]
        for name in *names, *input_map.get_contexts():
            if not is_builtin(name):
                self.messages.add(usual_title(name), None, note="An action in the list of controls")
