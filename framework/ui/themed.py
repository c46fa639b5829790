"""The part of `Control` that is about its look."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from framework.canvas import CanvasItem, Font
from framework.canvas.tracked import Tracked
from framework.core import Color, Signal
from framework.core.errors import UnknownNameError, unknown
from framework.ui.stylebox import Style, StyleBox, changeable_boxes
from framework.ui.theme import Items, Theme, ThemeStack, as_item, built_in_stack


def theme_item(name: str, summary: str) -> Any:
    """A property that reads a theme item, and overrides it when set."""
    return property(
        lambda self: self._theme_look[name],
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

    theme_type_variation = Tracked("", None, "_retheme")
    """One more type to look items up under, before its class: `"HeaderLarge"`, say, or a name of your own."""

    _theme_types: ClassVar[tuple[str, ...]] = ()
    _own_theme: Theme | None = None
    _theme_stack: ThemeStack | None = None
    _theme_items: Items | None = None
    _theme_overrides: Mapping[str, Any] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._theme_types = tuple(base.__name__ for base in reversed(cls.__mro__))

    @property
    def theme(self) -> Theme | None:
        """The theme of this Control and the Controls below it."""
        return self._own_theme

    @theme.setter
    def theme(self, theme: Theme | None) -> None:
        follow_changes(self._own_theme, theme, self._retheme_subtree)
        self._own_theme = theme
        self._retheme_subtree()

    @property
    def theme_overrides(self) -> dict[str, Any]:
        """A copy of its overrides. Setting it adds several at once: `theme_overrides={"font_size": 24}`."""
        return dict(self._theme_overrides)

    @theme_overrides.setter
    def theme_overrides(self, overrides: Mapping[str, Any]) -> None:
        if type(self).__module__.startswith("framework."):  # a game's class may have items of its own
            known = {"font", "bold", *self._theme_look}
            for name in overrides.keys() - known:
                raise UnknownNameError(unknown(f"{type(self).__name__} theme item", name, known))
        self._set_overrides({**self._theme_overrides, **overrides})

    def add_theme_override(self, name: str, value: Any) -> None:
        """Gives this Control alone an item of any kind."""
        self._set_overrides({**self._theme_overrides, name: value})

    def remove_theme_override(self, name: str) -> None:
        """Goes back to the themes' item."""
        self._set_overrides({each: value for each, value in self._theme_overrides.items() if each != name})

    def has_theme_override(self, name: str) -> bool:
        """Whether this Control has an item of its own with this name."""
        return name in self._theme_overrides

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
        return self._themes_in_force().items(("Control", theme_type))[name] if theme_type else self._theme_look[name]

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
    def _theme_look(self) -> Items:
        items = self._theme_items
        if items is None:
            items = self._themes_in_force().items((*self._theme_types, self.theme_type_variation))
            if self._theme_overrides:
                items = Items(items | dict(self._theme_overrides))
            self._theme_items = items
        return items

    def _themes_in_force(self) -> ThemeStack:
        if self._theme_stack is None:
            above = self._parent._themes_in_force() if isinstance(self._parent, Themed) else built_in_stack()
            self._theme_stack = above if self._own_theme is None else ThemeStack(*above.themes, self._own_theme)
        return self._theme_stack

    def _set_overrides(self, overrides: Mapping[str, Any]) -> None:
        for box in changeable_boxes(self._theme_overrides.values()):
            box.changed.disconnect(self._retheme)
        self._theme_overrides = {name: as_item(name, value) for name, value in overrides.items()}
        for box in changeable_boxes(overrides.values()):
            box.changed.connect(self._retheme)
        self._retheme()

    def _retheme_subtree(self) -> None:
        """Nothing below a Control without a stack has one either, so the walk stops there."""
        stack = [self]
        while stack:
            item = stack.pop()
            if item._theme_stack is not None:
                item._theme_stack = None
                stack += [each for each in item.get_children() if isinstance(each, Themed)]
                item._retheme()

    def _retheme(self) -> None:
        self._theme_items = None
        self._look_changed()
        if self._cleanups is not None:  # with none, it has no listeners
            self.theme_changed.emit()

    def _look_changed(self) -> None:
        """Called when anything changes that may alter both its picture and its minimum size."""

    def _parent_changed(self) -> None:
        super()._parent_changed()
        if self._theme_stack is not None:
            self._retheme_subtree()
