"""The part of `Control` that is about its look."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from framework.canvas import CanvasItem, Font
from framework.core import Color, Property, Signal
from framework.core.errors import UnknownNameError, unknown
from framework.ui.theme.stylebox import Style, StyleBox, changeable_boxes
from framework.ui.theme.theme import Items, Theme, ThemeStack, as_item, built_in_stack


def theme_item(name: str, summary: str) -> Any:
    """A property that reads a theme item, and overrides it when set."""
    return property(
        lambda self: self._fw_theme_look[name],
        lambda self, value: self.add_theme_override(name, value),
        doc=f"{summary} Setting it overrides the theme's.",
    )


def follow_changes(old: Theme | Style | None, new: Theme | Style | None, listener: Callable[[], object]) -> None:
    if old is not None:
        old.changed.disconnect(listener)
    if new is not None:
        new.changed.connect(listener)


class Themed(CanvasItem):
    """An item comes from its overrides, else from the nearest theme that has it for its most particular type."""

    theme_changed = Signal[()]()

    theme_type_variation = Property("", None, "_fw_retheme")
    """One more type to look items up under, before its class: `"HeaderLarge"`, say, or a name of your own."""

    _fw_theme_types: ClassVar[tuple[str, ...]] = ()
    _fw_own_theme: Theme | None = None
    _fw_theme_stack: ThemeStack | None = None
    _fw_theme_items: Items | None = None
    _fw_theme_overrides: Mapping[str, Any] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._fw_theme_types = tuple(base.__name__ for base in reversed(cls.__mro__))

    @property
    def theme(self) -> Theme | None:
        """The theme of this Control and the Controls below it."""
        return self._fw_own_theme

    @theme.setter
    def theme(self, theme: Theme | None) -> None:
        follow_changes(self._fw_own_theme, theme, self._fw_retheme_subtree)
        self._fw_own_theme = theme
        self._fw_retheme_subtree()

    @property
    def theme_overrides(self) -> dict[str, Any]:
        """A copy of its overrides. Setting it adds several at once: `theme_overrides={"font_size": 24}`."""
        return dict(self._fw_theme_overrides)

    @theme_overrides.setter
    def theme_overrides(self, overrides: Mapping[str, Any]) -> None:
        if type(self).__module__.startswith("framework."):  # a game's class may have items of its own
            known = {"font", "bold", *self._fw_theme_look}
            for name in overrides.keys() - known:
                raise UnknownNameError(unknown(f"{type(self).__name__} theme item", name, known))
        self._fw_set_overrides({**self._fw_theme_overrides, **overrides})

    def add_theme_override(self, name: str, value: Any) -> None:
        """Gives this Control alone an item of any kind."""
        self._fw_set_overrides({**self._fw_theme_overrides, name: value})

    def remove_theme_override(self, name: str) -> None:
        """Goes back to the themes' item."""
        self._fw_set_overrides({each: value for each, value in self._fw_theme_overrides.items() if each != name})

    def has_theme_override(self, name: str) -> bool:
        """Whether this Control has an item of its own with this name."""
        return name in self._fw_theme_overrides

    # Godot has a method for each kind of item. Here the name says the kind.
    add_theme_color_override = add_theme_constant_override = add_theme_stylebox_override = add_theme_override
    add_theme_font_override = add_theme_font_size_override = add_theme_override
    remove_theme_color_override = remove_theme_constant_override = remove_theme_override
    remove_theme_font_override = remove_theme_font_size_override = remove_theme_override
    remove_theme_stylebox_override = remove_theme_override
    has_theme_color_override = has_theme_constant_override = has_theme_stylebox_override = has_theme_override
    has_theme_font_override = has_theme_font_size_override = has_theme_override

    def get_theme_item(self, name: str, theme_type: str = "") -> Any:
        """An item of any kind, as this Control sees it, or as one of another type in its place would."""
        return (
            self._fw_themes_in_force().items(("Control", theme_type))[name] if theme_type else self._fw_theme_look[name]
        )

    def get_theme_color(self, name: str, theme_type: str = "") -> Color:
        """`get_theme_item`, typed as a colour."""
        return self.get_theme_item(name, theme_type)  # type: ignore[no-any-return]

    def get_theme_constant(self, name: str, theme_type: str = "") -> float:
        """`get_theme_item`, typed as a number."""
        return self.get_theme_item(name, theme_type)  # type: ignore[no-any-return]

    def get_theme_font(self, name: str = "font", theme_type: str = "") -> Font:
        """`get_theme_item`, typed as a font."""
        return self.get_theme_item(name, theme_type)  # type: ignore[no-any-return]

    def get_theme_font_size(self, name: str = "font_size", theme_type: str = "") -> float:
        """`get_theme_item`, typed as a font size."""
        return self.get_theme_constant(name, theme_type)

    def get_theme_stylebox(self, name: str, theme_type: str = "") -> StyleBox:
        """`get_theme_item`, typed as a style box."""
        return self.get_theme_item(name, theme_type)  # type: ignore[no-any-return]

    @property
    def _fw_theme_look(self) -> Items:
        items = self._fw_theme_items
        if items is None:
            items = self._fw_themes_in_force().items((*self._fw_theme_types, self.theme_type_variation))
            if self._fw_theme_overrides:
                items = Items(items | dict(self._fw_theme_overrides))
            self._fw_theme_items = items
        return items

    def _fw_themes_in_force(self) -> ThemeStack:
        if self._fw_theme_stack is None:
            parent = self.get_parent()
            above = parent._fw_themes_in_force() if isinstance(parent, Themed) else built_in_stack()
            self._fw_theme_stack = (
                above if self._fw_own_theme is None else ThemeStack(*above.themes, self._fw_own_theme)
            )
        return self._fw_theme_stack

    def _fw_set_overrides(self, overrides: Mapping[str, Any]) -> None:
        for box in changeable_boxes(self._fw_theme_overrides.values()):
            box.changed.disconnect(self._fw_retheme)
        self._fw_theme_overrides = {name: as_item(name, value) for name, value in overrides.items()}
        for box in changeable_boxes(overrides.values()):
            box.changed.connect(self._fw_retheme)
        self._fw_retheme()

    def _fw_retheme_subtree(self) -> None:
        """Nothing below a Control without a stack has one either, so the walk stops there."""
        stack = [self]
        while stack:
            item = stack.pop()
            if item._fw_theme_stack is not None:
                item._fw_theme_stack = None
                stack += [each for each in item.get_children() if isinstance(each, Themed)]
                item._fw_retheme()

    def _fw_retheme(self) -> None:
        self._fw_theme_items = None
        self._fw_look_changed()
        self._fw.emit("theme_changed")

    def _fw_look_changed(self) -> None:
        """Called when anything changes that may alter both its picture and its minimum size."""

    def _fw_parent_changed(self) -> None:
        super()._fw_parent_changed()
        if self._fw_theme_stack is not None:
            self._fw_retheme_subtree()
