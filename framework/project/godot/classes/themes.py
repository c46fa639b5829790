"""Themes, a Control's overrides, style boxes and label settings."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any

from framework.core import Color
from framework.graphics.texture import Texture2D
from framework.project.errors import ProjectError
from framework.project.godot.properties import Properties
from framework.text.font import Font
from framework.ui.theme.checks import is_taken, lineage_of
from framework.ui.theme.godot_stack import godot_stack
from framework.ui.theme.stylebox import StyleBox
from framework.ui.theme.theme import Theme

_SIDES = "left", "top", "right", "bottom"
_KINDS: dict[str, Any] = {
    "colors": Color,
    "constants": float,
    "fonts": Font,
    "font_sizes": float,
    "icons": Texture2D,
    "styles": StyleBox,
}
# What Godot's widgets read and ours do not. Any other name is kept, for a game's code to read.
_UNSUPPORTED = {
    *("field_and_buttons_separator", "up_down_buttons_separator", "picker_cursor", "bar_arrow", "add_preset"),
    "align_to_largest_stylebox",
    "scroll_focus",
    *("font_separator", "font_separator_size", "separator_outline_size", "drop_mark", "menu_highlight"),
    *(
        "hovered_dimmed",
        "custom_button_hover",
        "custom_button_pressed",
        "parent_hl_line_color",
        "children_hl_line_color",
    ),
    *("clear_button_color_pressed", "close_pressed", "title_outline_size"),
}
_WINDOWS = "Window", "TooltipPanel", "TooltipLabel"


def take_overrides(given: Properties) -> None:
    changes: dict[str, Any] = {}
    for kind, items in given.take_groups(r"theme_override_(\w+)/").items():
        changes |= _take_items(kind, items, is_read=True)
    if changes:
        given.put("_fw_saved_overrides", changes)


def make_theme(given: Properties) -> Theme:
    theme, by_type = Theme(), dict[str, dict[str, Any]]()
    theme._fw_is_from_godot = True
    given.drop("default_base_scale")  # which only Godot's editor reads
    font, size = given.take("default_font", Font, None), given.take("default_font_size", float, -1)
    for theme_type, group in given.take_groups(r"(?!metadata/)([^/]+)/").items():
        if base := group.take("base_type", str, ""):
            theme.set_type_variation(theme_type, base)
        is_read = bool(base or lineage_of(theme_type)) or theme_type in _WINDOWS
        for kind, items in group.take_groups(r"(\w+)/").items():
            found = {name: value for name, value in _take_items(kind, items, is_read) if value is not None}
            by_type.setdefault(theme_type, {}).update(found)
    defaults = {name: value for name, value in (("font", font), ("font_size", max(size, 0))) if value}
    theme._fw_fill(by_type | {"Control": defaults | by_type.get("Control", {})})
    return theme


def _take_items(kind: str, items: Properties, is_read: bool) -> Iterator[tuple[str, Any]]:
    """Godot keeps each kind apart, so its widgets never see a colour called `normal`, say."""
    for name in items.names() if kind in _KINDS else ():
        is_unsupported = name in _UNSUPPORTED or (name == "updown" and "SpinBox" in items.kind)  # a Tree reads that
        if is_read and is_unsupported and items.peek(name):
            items.leave_out(name, f"the theme item {name}")
            continue
        source = items.source(name)
        try:
            value = items.take(name, _KINDS[kind], None)
        except ProjectError as error:
            if is_read:
                raise
            items.file.report.leave_out(f"the theme item {name}", source, f"did not load ({error.cause})")
            continue
        if type(value) is float and value.is_integer():
            value = None if kind == "font_sizes" and value <= 0 else int(value)
        if value is None or not is_read or (kind in _kinds_by_name().get(name, (kind,)) and is_taken(name, value)):
            yield name, value


@cache
def _kinds_by_name() -> dict[str, set[str]]:
    """Under which headings Godot's widgets look for each item."""
    found = {"font": {"fonts"}, "title_font": {"fonts"}}
    for items in godot_stack().themes[0].items.values():
        for name, value in items.items():
            if type(value) in (int, float):
                found.setdefault(name, set()).add("font_sizes" if name.endswith("font_size") else "constants")
            elif kinds := {kind for kind, each in _KINDS.items() if isinstance(value, each)}:
                found.setdefault(name, set()).update(kinds)
    return found


def adapt_flat_box(given: Properties) -> None:
    _default_margins(given, [given.peek(f"border_width_{side}") for side in _SIDES])
    given.drop("anti_aliasing_size")  # edges fade over one pixel of the screen


def adapt_texture_box(given: Properties) -> None:
    for side in _SIDES:
        given.rename(f"margin_{side}", f"texture_margin_{side}")
    _default_margins(given, [given.peek(f"texture_margin_{side}") for side in _SIDES])


def adapt_line_box(given: Properties) -> None:
    half = thickness / 2 if type(thickness := given.peek("thickness")) in (int, float) else 0.5
    _default_margins(given, [half, 0, half, 0] if given.peek("vertical") else [0, half, 0, half])


def adapt_empty_box(given: Properties) -> None:
    _default_margins(given, [0] * 4)


def adapt_label_settings(given: Properties) -> None:
    given.default("shadow_size", 1.0)
    given.default("shadow_color", Color(0, 0, 0, 0))


def _default_margins(given: Properties, defaults: list[Any]) -> None:
    """In Godot a margin that is negative, as each is at first, follows the border."""
    for side, default in zip(_SIDES, defaults, strict=True):
        source = given.source(name := f"content_margin_{side}")
        margin = given.take(name, float, -1.0)
        given.put(name, default or 0.0 if margin < 0 else margin, source)
