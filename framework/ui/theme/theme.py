"""`Theme`, and how a Control finds an item among the themes above it."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import cache, cached_property
from math import ceil
from typing import Any, cast

from framework.core import Resource, Vector2
from framework.core.errors import UnknownNameError, unknown
from framework.core.resource import follow_instead
from framework.text.enums import TextDirection
from framework.text.font import Font
from framework.text.shaper import Shaper
from framework.text.strips import Strips, strips_for
from framework.ui.theme.checks import ANY_CONTROL, ThemeItem, as_item, as_theme_entry, native_items
from framework.ui.theme.palette import Palette, built_in_items, items_for
from framework.ui.theme.stylebox import StyleBox


class Theme(Resource):
    """Colours, numbers, fonts and style boxes, by name and by the type of Control that they are for.

    Set it as a Control's `theme`, and it applies there and below. What it lacks comes from the themes above.
    Given a `palette`, it starts as `from_palette` makes it.
    """

    _fw_is_from_godot = False  # if so, a variation counts only once it has been given a base

    def __init__(self, palette: Palette | None = None, **properties: Any) -> None:
        self._fw_items: dict[str, dict[str, Any]] = {}
        self._fw_bases: dict[str, str] = {}
        if palette is not None:
            self._fw_fill(items_for(palette))
        super().__init__(**properties)

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        for value in self._fw_all_items():
            follow_instead(self, "_fw_changed", None, value)

    @classmethod
    def from_palette(cls, palette: Palette) -> Theme:
        """The default look in other colours, such as `Theme.from_palette(Palette(accent=Color.ORANGE))`."""
        theme = cls()
        theme._fw_fill(items_for(palette))
        return theme

    @property
    def items(self) -> dict[str, dict[str, Any]]:
        """A copy of its items, by type and name. Setting it adds several: `items={"Label": {"font_size": 24}}`."""
        return {theme_type: dict(items) for theme_type, items in self._fw_items.items()}

    @items.setter
    def items(self, by_type: Mapping[str, Mapping[str, ThemeItem]]) -> None:
        self._fw_fill(
            {
                theme_type: {name: as_theme_entry(theme_type, name, value) for name, value in items.items()}
                for theme_type, items in by_type.items()
            }
        )

    @property
    def default_font(self) -> Font | None:
        """The font of every type that is given no other."""
        return self._fw_items.get(ANY_CONTROL, {}).get("font")

    @default_font.setter
    def default_font(self, font: Font | None) -> None:
        if font is None:
            self.clear_item("font", ANY_CONTROL)
        else:
            self.set_font("font", ANY_CONTROL, font)

    @property
    def default_font_size(self) -> float | None:
        """The font size of every type that is given no other."""
        return self._fw_items.get(ANY_CONTROL, {}).get("font_size")

    @default_font_size.setter
    def default_font_size(self, size: float) -> None:
        self.set_font_size("font_size", ANY_CONTROL, size)

    def set_item(self, name: str, theme_type: str, value: Any) -> None:
        """Sets an item of any kind, for a class name or a `theme_type_variation`."""
        self._fw_fill({theme_type: {name: as_theme_entry(theme_type, name, value)}})

    def get_item(self, name: str, theme_type: str) -> Any:
        """An item of any kind that this theme itself holds."""
        if not self.has_item(name, theme_type):
            raise UnknownNameError(unknown(f"{theme_type} theme item", name, self._fw_items.get(theme_type, ())))
        return self._fw_items[theme_type][name]

    def has_item(self, name: str, theme_type: str) -> bool:
        """Whether this theme itself holds the item."""
        return name in self._fw_items.get(theme_type, ())

    def clear_item(self, name: str, theme_type: str) -> None:
        """Removes an item, if it is there."""
        follow_instead(self, "_fw_changed", self._fw_items.get(theme_type, {}).pop(name, None), None)
        self.emit_changed()

    def set_type_variation(self, theme_type: str, base_type: str) -> None:
        """Has a variation take what it lacks from another variation, before it looks under the Control's class."""
        self._fw_bases[theme_type] = base_type
        self.emit_changed()

    def get_type_variation_base(self, theme_type: str) -> str:
        """What `set_type_variation` gave it, or an empty string."""
        return self._fw_bases.get(theme_type, "")

    # Godot has a method for each kind of item. Here the name says the kind.
    set_color = set_constant = set_font = set_font_size = set_icon = set_stylebox = set_item
    get_color = get_constant = get_font = get_font_size = get_icon = get_stylebox = get_item

    def _fw_fill(self, by_type: Mapping[str, Mapping[str, Any]]) -> None:
        for theme_type, items in by_type.items():
            own = self._fw_items.setdefault(theme_type, {})
            for name, value in items.items():
                follow_instead(self, "_fw_changed", own.get(name), value)
                own[name] = value
        self.emit_changed()

    def _fw_all_items(self) -> list[Any]:
        return [value for items in self._fw_items.values() for value in items.values()]


class Items(dict[str, Any]):
    """Everything that one type of Control finds in its themes."""

    is_godot = False
    """Whether widgets are to measure and draw themselves as Godot's do."""
    outline_share = 0.5
    """How much of an `outline_size` lies outside the letters."""

    def __missing__(self, name: str) -> Font:
        if name != "font":
            raise UnknownNameError(unknown("theme item", name, self))
        return Font.default(self.get("bold", False))  # not before it is needed, since a font loads HarfBuzz

    @cached_property
    def derived(self) -> dict[type, Any]:
        """What widgets have worked out from these items."""
        return {}

    @cached_property
    def font(self) -> Font:
        return cast(Font, self["font"])

    @cached_property
    def line_height(self) -> int:
        return ceil(self.font.get_height(self["font_size"]))

    @cached_property
    def margins(self) -> Vector2:
        """The room that the `normal` style box takes round the contents."""
        return cast(StyleBox, self["normal"]).get_minimum_size()

    @cached_property
    def shaper(self) -> Shaper:
        return self.shaper_of(self.font, self["font_size"])

    @cached_property
    def strips(self) -> Strips:
        """Any text, as one shaped line."""
        return strips_for(self.shaper, TextDirection.AUTO)

    def shaper_of(self, font: Font, size: float, language: str = "") -> Shaper:
        """Any font, measured in the way of this theme."""
        return font._fw_shaper(size, language)

    def width_of(self, text: str) -> float:
        return self.strips[text].width

    def overridden(self, items: Mapping[str, Any]) -> Items:
        return type(self)({**self, **items})


class ThemeStack:
    """The themes in force at one place in a tree, from the farthest to the nearest."""

    is_godot = False

    def __init__(self, *themes: Theme) -> None:
        self.themes = themes
        self._merged: dict[tuple[str, ...], Items] = {}

    def with_themes(self, *nearer: Theme) -> ThemeStack:
        return type(self)(*self.themes, *nearer) if nearer else self

    def items(self, types: tuple[str, ...]) -> Items:
        """`types` run from the most general class to the most particular, and end with a variation or ""."""
        if types not in self._merged:
            merged = self.merge(types)
            if len(self.themes) > 1:  # only now is it known what kind of Control a variation is for
                native = native_items(types)
                merged |= {name: as_item(name, merged[name], native) for name in native & merged.keys()}
            self._merged[types] = merged
        return self._merged[types]

    def merge(self, types: tuple[str, ...]) -> Items:
        merged = Items()
        for name in (*types[:-1], *self.variations_of(types[-1], types[:-1])):
            for theme in self.themes:
                merged |= theme._fw_items.get(name, {})
        return merged

    def variations_of(self, variation: str, classes: Collection[str]) -> list[str]:
        """Those that it is based on, and then itself."""
        found = [variation]
        bases = next((each._fw_bases for each in reversed(self.themes) if variation in each._fw_bases), {})
        while (base := bases.get(found[0])) and base not in found and base not in classes:
            found.insert(0, base)
        return found


def frozen_theme(items: Mapping[str, Mapping[str, Any]]) -> Theme:
    theme = Theme()
    theme._fw_fill(items)
    for item in theme._fw_all_items():
        if isinstance(item, StyleBox):
            item._fw_is_built_in = True
    return theme


@cache
def built_in_stack() -> ThemeStack:
    return ThemeStack(frozen_theme(built_in_items()))
