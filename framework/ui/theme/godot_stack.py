"""How a Control with Godot's built-in theme finds its items, and measures its text."""

from __future__ import annotations

from functools import cache, cached_property
from math import ceil
from typing import Any

from framework.text.font import Font, in_whole_pixels, open_sans
from framework.text.shaper import Shaper, shaper_for
from framework.ui.theme.checks import ANY_CONTROL, lineage_of
from framework.ui.theme.godot_items import godot_items
from framework.ui.theme.theme import Items, Theme, ThemeStack, frozen_theme

_FONT_ITEMS = "font", "font_size"


class GodotItems(Items):
    is_godot = True
    outline_share = 0.25

    def __missing__(self, name: str) -> Font:
        return open_sans() if name == "font" else super().__missing__(name)

    @cached_property
    def font(self) -> Font:
        return in_whole_pixels(self["font"])

    def shaper_of(self, font: Font, size: float, language: str = "") -> Shaper:
        return shaper_for(font._fw_stack.rounded(), size, language)

    def width_of(self, text: str) -> float:
        return ceil(self.strips[text].width)


class GodotStack(ThemeStack):
    """The nearest theme that has an item wins, however general the type that it has it for."""

    is_godot = True

    def merge(self, types: tuple[str, ...]) -> Items:
        *classes, variation = types
        if "Popup" in classes:  # which in Godot is a window, and no container
            classes = ["Window" if each == "PanelContainer" else each for each in classes]
        merged, variations = GodotItems(), self.variations_of(variation, classes)
        is_declared = any(variation in theme._fw_bases for theme in self.themes)
        own_class = next(filter(lineage_of, classes[:0:-1]), classes[-1])
        for theme in self.themes:
            for name in (*classes, *(variations if is_declared or not theme._fw_is_from_godot else ())):
                merged |= theme._fw_items.get(name, {})
            if theme._fw_is_from_godot:
                merged |= _fonts_of(theme, [*variations[::-1] * is_declared, own_class])
        if variation == "Tooltip":
            merged |= self._tooltip()
        return merged

    def _tooltip(self) -> dict[str, Any]:
        label = self.items(("Control", "Label", "TooltipLabel", ""))
        return label | {"normal": self.items(("TooltipPanel", ""))["panel"]}


def _fonts_of(theme: Theme, types: list[str]) -> dict[str, Any]:
    """A theme's default font and size answer for the first of the types that is not a variation of its own."""
    found = {name: value for name, value in theme._fw_items.get(ANY_CONTROL, {}).items() if name in _FONT_ITEMS}
    count = next((index for index, each in enumerate(types) if each not in theme._fw_bases), len(types))
    for each in reversed(types[: count + 1]):
        found |= {name: value for name, value in theme._fw_items.get(each, {}).items() if name in found}
    return found


@cache
def godot_stack() -> GodotStack:
    theme = frozen_theme(godot_items())
    theme._fw_bases |= dict.fromkeys(("HeaderSmall", "HeaderMedium", "HeaderLarge"), "Label") | {"FlatButton": "Button"}
    return GodotStack(theme)
