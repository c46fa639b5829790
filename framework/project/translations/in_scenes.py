"""Finds messages in scene files. It reads them as they are written, so it runs none of the game's code."""

from __future__ import annotations

import re
from functools import partial
from pathlib import Path
from posixpath import dirname, normpath

from framework.project.errors import SceneError
from framework.project.godot.syntax import read_sections
from framework.project.translations.in_code import LISTED_PROPERTIES, SHOWN_PROPERTIES, TYPED_INTO
from framework.project.translations.messages import Messages
from framework.project.yaml.document import read_document
from framework.project.yaml.value import Value
from framework.scene import AutoTranslateMode

_ITEM_TEXT = re.compile(r"(popup/)?(item|tab)_\d+/(text|title|tooltip)")
_TABS = "TabContainer"
_NAMES_ITS_CHILDREN = _TABS, "MenuBar"  # a tab or a menu with no title shows its node's name


def _is_shown(name: str, kind: str) -> bool:
    if name == "text":
        return kind not in TYPED_INTO
    return name in SHOWN_PROPERTIES or bool(_ITEM_TEXT.fullmatch(name))


def read_godot_scene(file: Path, name: str, messages: Messages) -> None:
    kinds: dict[str, str] = {}
    is_off: dict[str, bool] = {}
    for node in (each for each in read_sections(file, partial(SceneError, name)) if each.tag == "node"):
        parent, own_name = node.attributes.get("parent"), node.attributes.get("name")
        path = "." if parent is None else normpath(f"{parent}/{own_name}")
        above = dirname(path) or "."
        kinds[path] = str(node.attributes.get("type", ""))
        mode = node.get("auto_translate_mode", 0) if node.get("auto_translate", True) else AutoTranslateMode.DISABLED
        is_off[path] = mode == AutoTranslateMode.DISABLED if mode else is_off.get(above, False)
        if not is_off[path]:
            if parent is not None and kinds.get(above) in _NAMES_ITS_CHILDREN and "title" not in node.entries:
                messages.add(node.get("metadata/_tab_name", own_name), (name, node.line))
            for key, (value, line) in node.entries.items():
                if _is_shown(key, kinds[path]):
                    messages.add(value, (name, line))


def read_yaml_scene(file: Path, folder: Path, name: str, messages: Messages) -> None:
    def add(value: Value) -> None:
        if not value.is_null:
            messages.add(value.data, (name, value.line))

    def read(node: Value, is_off: bool) -> None:
        given = {key.word: value for key, value in node.entries()} if node.is_mapping else {"type": node}
        kind, mode = (given[each].word if each in given else "" for each in ("type", "auto_translate_mode"))
        is_off = {"always": False, "disabled": True}.get(mode, is_off)
        kind = next((each for each in (*TYPED_INTO, *_NAMES_ITS_CHILDREN) if each.lower() == kind), "")
        for key, value in () if is_off else given.items():
            if _is_shown(key, kind):
                add(value)
            elif key in LISTED_PROPERTIES:
                for item in [each for _, each in value.entries()] if value.is_mapping else value.items():
                    read(item, False) if item.is_mapping else add(item)
        for child_name, child in given["children"].entries() if "children" in given else ():
            if kind in _NAMES_ITS_CHILDREN and not is_off:
                add(child_name)
            read(child, is_off)

    read(read_document(file, folder, partial(SceneError, name)), False)
