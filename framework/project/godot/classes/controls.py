"""Controls. What differs from ours is mostly defaults, and how a layout and a menu's items are saved."""

from __future__ import annotations

from typing import Any

from framework.core import Vector2, Vector2i
from framework.project.godot.classes.themes import take_overrides
from framework.project.godot.properties import Properties
from framework.scene import AutoTranslateMode
from framework.ui.enums import (
    BuiltInTheme,
    ExpandMode,
    FocusMode,
    HorizontalAlignment,
    LayoutPreset,
    MouseFilter,
    TickPosition,
    VisibleCharactersBehavior,
)

_BY_ANCHORS, _IN_A_CONTAINER, _CUSTOM_ANCHORS, _SCREEN_READERS_ONLY = 1, 2, -1, 3
_FOCUS_LINKS = (
    "focus_next",
    "focus_previous",
    *(f"focus_neighbor_{each}" for each in ("left", "top", "right", "bottom")),
)
# Without local digits or an on-screen keyboard, these change nothing.
_IDLE = "localize_numeral_system", "virtual_keyboard_enabled", "virtual_keyboard_type", "virtual_keyboard_show_on_focus"
# The values that ask for what we do anyway.
_ALREADY_SO: dict[str, tuple[Any, ...]] = {
    **dict.fromkeys(("structured_text_bidi_override_options", "tab_stops"), ([],)),
    **dict.fromkeys(("shortcut_feedback", "shortcut_in_tooltip", "editor_preview_indeterminate"), (False,)),
    **dict.fromkeys(("emoji_menu_enabled", "middle_mouse_paste_enabled"), (False,)),
    **dict.fromkeys(("drag_and_drop_selection_enabled", "caret_mid_grapheme"), (False,)),
    **dict.fromkeys(("unresizable", "backspace_deletes_composite_character_enabled"), (True,)),
}


def adapt_control(given: Properties) -> None:
    if not given.take("auto_translate", bool, True):  # before Godot 4.3
        given.put("auto_translate_mode", AutoTranslateMode.DISABLED)
    given.default("built_in_theme", BuiltInTheme.GODOT)
    given.default("mouse_filter", MouseFilter.STOP)
    for name in given.names():
        if name in _IDLE:
            given.drop(name)
        elif name in _ALREADY_SO:
            if given.peek(name) in _ALREADY_SO[name]:
                given.drop(name)
        elif name in _FOCUS_LINKS:
            given.change(name, str | None, lambda path: str(path) if path else None)
    given.change("focus_mode", int, lambda mode: FocusMode.NONE if mode == _SCREEN_READERS_ONLY else FocusMode(mode))
    _adapt_layout(given)
    take_overrides(given)


def adapt_container(given: Properties) -> None:
    given.default("mouse_filter", MouseFilter.PASS)


def adapt_panel_container(given: Properties) -> None:
    given.default("mouse_filter", MouseFilter.STOP)


def adapt_scroll_container(given: Properties) -> None:
    given.default("follow_focus", False)


def adapt_texture_rect(given: Properties) -> None:
    given.default("mouse_filter", MouseFilter.PASS)
    for older in ("expand", "ignore_texture_size"):
        if given.take(older, bool, False):
            given.put("expand_mode", ExpandMode.IGNORE_SIZE)


def adapt_label(given: Properties) -> None:
    given.default("mouse_filter", MouseFilter.IGNORE)
    given.default("visible_characters_behavior", VisibleCharactersBehavior.CHARS_BEFORE_SHAPING)
    if given.peek("clip_text") is True:
        given.put("clip_contents", True)


def adapt_button(given: Properties) -> None:
    given.default("icon_alignment", HorizontalAlignment.LEFT)


def adapt_slider(given: Properties) -> None:
    given.default("ticks_position", TickPosition.BOTTOM_RIGHT)


def adapt_line_edit(given: Properties) -> None:
    given.default("caret_blink", False)
    given.default("caret_blink_interval", 0.65)
    given.default("keep_editing_on_text_submit", False)
    if "text" in given:  # ours would be after it, and scroll a long text's start out of view
        given.put("caret_column", given.take("caret_column", int, 0))


def adapt_popup(given: Properties) -> None:
    """In Godot it is a window."""
    given.drop("transient", "wrap_controls", "oversampling_override", "transparent", "transparent_bg")
    given.default("size", Vector2(100, 100))
    given.rename("dialog_close_on_escape", "close_on_escape")
    if "min_size" in given:
        given.put("custom_minimum_size", Vector2(given.take("min_size", Vector2i)))
    for name in ("size", "position"):
        given.change(name, Vector2, Vector2)
    if given.take("initial_position", int, 0):
        given.drop("position")
        given.put("anchors_preset", LayoutPreset.CENTER)
        given.default("_fw_saved_layout_mode", _BY_ANCHORS)


def adapt_dialog(given: Properties) -> None:
    given.default("title", "Alert!")
    given.default("dialog_autowrap", False)
    given.change("ok_button_text", str, lambda text: text or "OK")


def adapt_confirmation(given: Properties) -> None:
    given.default("title", "Please Confirm...")
    given.default("custom_minimum_size", Vector2(200, 70))
    given.default("size", Vector2(200, 100))


def _adapt_layout(given: Properties) -> None:
    is_arranged = given.peek("layout_mode") == _IN_A_CONTAINER and not given.peek("top_level")
    given.change("layout_mode", int, int)
    given.rename("layout_mode", "_fw_saved_layout_mode")
    if given.peek("anchors_preset") == _CUSTOM_ANCHORS:
        given.drop("anchors_preset")
    given.change("anchors_preset", int, LayoutPreset)
    given.rename("anchors_preset", "_fw_saved_preset")
    if is_arranged:  # Godot's containers undo these
        for name, neutral in (("scale", Vector2.ONE), ("rotation", 0.0)):
            if name in given or not given.is_new:
                given.put(name, neutral)
