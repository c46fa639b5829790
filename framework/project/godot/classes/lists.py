"""Scroll bars, lists, tabs and menus."""

from __future__ import annotations

from typing import Any

from framework.core import Vector2
from framework.graphics.texture import Texture2D
from framework.project.godot.properties import Properties
from framework.ui.enums import ActionMode, FocusMode
from framework.ui.menus.items import Check

MAX_SAVED_ITEMS = 10_000
# By Godot's name: ours, and its type.
_ITEM: dict[str, tuple[str, Any]] = {
    "text": ("text", str),
    "icon": ("icon", Texture2D | None),
    "disabled": ("disabled", bool),
}
_LIST_ITEM = _ITEM | {"selectable": ("selectable", bool)}
_MENU_ITEM = _ITEM | {
    "id": ("id", int),
    "separator": ("is_separator", bool),
    "checkable": ("check", Check),
    "checked": ("checked", bool),
}
_TAB = {"title": _ITEM["text"], "tooltip": ("tooltip", str), "icon": _ITEM["icon"], "disabled": _ITEM["disabled"]}


def adapt_scroll_bar(given: Properties) -> None:
    given.default("focus_mode", FocusMode.NONE)


def adapt_item_list(given: Properties) -> None:
    _take_items(given, "item", _LIST_ITEM)


def adapt_tab_bar(given: Properties) -> None:
    _take_items(given, "tab", _TAB)


def adapt_tab_container(given: Properties) -> None:
    given.drop("all_tabs_in_front")  # its tabs never reach under its panel


def adapt_popup_menu(given: Properties) -> None:
    given.drop("size")  # it fits its items whenever it opens
    given.drop("prefer_native_menu", "system_menu_id")  # which most systems ignore too
    given.default("size", Vector2.ZERO)
    _take_items(given, "item", _MENU_ITEM)


def adapt_menu_bar(given: Properties) -> None:
    given.default("focus_mode", FocusMode.NONE)
    given.drop("prefer_global_menu", "start_index")  # it is always in the window


def adapt_menu_button(given: Properties) -> None:
    given.default("focus_mode", FocusMode.NONE)
    _take_items(given, "item", _MENU_ITEM, "popup/")


def adapt_option_button(given: Properties) -> None:
    given.default("action_mode", ActionMode.BUTTON_PRESS)
    source, selected = given.source("selected"), given.take("selected", int, -1 if given.is_new else None)
    _take_items(given, "item", _MENU_ITEM, "popup/")
    if selected is not None:
        given.put("_fw_saved_selection", selected, source)


def _take_items(given: Properties, noun: str, fields: dict[str, tuple[str, Any]], prefix: str = "") -> None:
    """An instance saves only what it changes, so each item is a set of changes too."""
    source, count = given.source(f"{noun}_count"), given.take(f"{noun}_count", int, None)
    if count is not None and not 0 <= count <= MAX_SAVED_ITEMS:
        source.fail(f"a {given.kind} cannot have {count:,} {noun}s: the limit is {MAX_SAVED_ITEMS:,}")
    changes = {}
    for index, item in given.take_groups(prefix + noun + r"_(\d{1,9})/").items():
        saved = {ours: item.take(name, hint) for name, (ours, hint) in fields.items() if name in item}
        changes[int(index)] = {name: value for name, value in saved.items() if (name, value) != ("id", -1)}
    if count is not None or changes:
        given.put("_fw_saved_items", (count, changes), source)
