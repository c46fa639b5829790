"""A Control's methods for reading and overriding its theme's items."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from framework.canvas import Texture2D
from framework.core import Color
from framework.core.subclassing import is_engine_class
from framework.text.font import Font
from framework.ui.theme.checks import lineage_of, native_items, require_spelling
from framework.ui.theme.stylebox import StyleBox
from framework.ui.theme.theme import Items

if TYPE_CHECKING:
    from framework.ui.control.control import Control


def add_theme_override(self: Control, name: str, value: Any) -> None:
    """Gives this Control alone an item of any kind."""
    self._fw_theming.add_overrides({name: value})


def remove_theme_override(self: Control, name: str) -> None:
    """Goes back to the themes' item."""
    if is_engine_class(type(self)) and not self.has_theme_override(name):
        require_spelling(f"{type(self).__name__} theme item", name, native_items(self._fw_theme_types))
    self._fw_theming.set_overrides({each: value for each, value in self.theme_overrides.items() if each != name})


def has_theme_override(self: Control, name: str) -> bool:
    """Whether this Control has an item of its own with this name."""
    return name in self._fw_theming.overrides


def has_theme_item(self: Control, name: str, theme_type: str = "") -> bool:
    """Whether its overrides or its themes have an item of any kind with this name."""
    return name == "font" or _items_as(self, theme_type).get(name) is not None  # the font is made when first read


def get_theme_item(self: Control, name: str, theme_type: str = "") -> Any:
    """An item of any kind, as this Control sees it, or as one of another type in its place would."""
    return (_items_as(self, theme_type) if theme_type else self._fw_look)[name]


def get_theme_color(self: Control, name: str, theme_type: str = "") -> Color:
    """`get_theme_item`, typed as a colour."""
    return self.get_theme_item(name, theme_type)  # type: ignore[no-any-return]


def get_theme_constant(self: Control, name: str, theme_type: str = "") -> float:
    """`get_theme_item`, typed as a number."""
    return self.get_theme_item(name, theme_type)  # type: ignore[no-any-return]


def get_theme_font(self: Control, name: str = "font", theme_type: str = "") -> Font:
    """`get_theme_item`, typed as a font."""
    return self.get_theme_item(name, theme_type)  # type: ignore[no-any-return]


def get_theme_font_size(self: Control, name: str = "font_size", theme_type: str = "") -> float:
    """`get_theme_item`, typed as a font size."""
    return self.get_theme_constant(name, theme_type)


def get_theme_icon(self: Control, name: str, theme_type: str = "") -> Texture2D | None:
    """`get_theme_item`, typed as a texture. It is None where the widget draws a shape."""
    return self.get_theme_item(name, theme_type)  # type: ignore[no-any-return]


def get_theme_stylebox(self: Control, name: str, theme_type: str = "") -> StyleBox:
    """`get_theme_item`, typed as a style box."""
    return self.get_theme_item(name, theme_type)  # type: ignore[no-any-return]


def get_theme_default_font(self: Control) -> Font:
    """The font of a type that is given no other: what to pass to `draw_string` to match the widgets."""
    return self._fw_theming.find_stack().items(("Control", ""))["font"]  # type: ignore[no-any-return]


def get_theme_default_font_size(self: Control) -> float:
    """The font size of a type that is given no other."""
    return self._fw_theming.find_stack().items(("Control", ""))["font_size"]  # type: ignore[no-any-return]


def _items_as(control: Control, theme_type: str) -> Items:
    if theme_type in ("", type(control).__name__, control.theme_type_variation):
        return control._fw_look
    return control._fw_theming.find_stack().items((*(lineage_of(theme_type) or ("Control", theme_type)), ""))
