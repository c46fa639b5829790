"""Scroll bars, lists, tabs and menus."""

from __future__ import annotations

from framework.project.godot.properties import Properties
from framework.ui.enums import FocusMode


def adapt_scroll_bar(given: Properties) -> None:
    given.default("focus_mode", FocusMode.NONE)
