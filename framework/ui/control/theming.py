"""How a Control finds its theme items."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from framework.core.resource import follow_instead
from framework.ui.theme.theme import Items, ThemeStack, as_item, built_in_stack

_NO_OVERRIDES: Mapping[str, Any] = {}


def theme_item(name: str, convert: Callable[[Any], Any], summary: str) -> Any:
    """A property that reads a theme item, and overrides it when set."""
    return property(
        lambda self: self._fw_look[name],
        lambda self, value: self.add_theme_override(name, convert(value)),
        doc=f"{summary} Setting it overrides the theme's.",
    )


class Theming:
    """A Control's `_fw_theming`. An item comes from its overrides, else from the nearest theme that has it."""

    def __init__(self, state: Any) -> None:
        self.stack: ThemeStack | None = None
        self.items: Items | None = None
        self.overrides = _NO_OVERRIDES
        self._state = state  # which lets go of the Control when that is freed, so there is no cycle

    def find_items(self) -> Items:
        control = self._state.node
        items = self.find_stack().items((*control._fw_theme_types, control.theme_type_variation))
        self.items = Items(items | dict(self.overrides)) if self.overrides else items
        return self.items

    def find_stack(self) -> ThemeStack:
        if self.stack is None:
            control = self._state.node
            parent: Theming | None = getattr(control.get_parent(), "_fw_theming", None)
            above = built_in_stack() if parent is None else parent.find_stack()
            self.stack = above if control.theme is None else ThemeStack(*above.themes, control.theme)
        return self.stack

    def set_overrides(self, overrides: Mapping[str, Any]) -> None:
        control, before = self._state.node, self.overrides
        self.overrides = {name: as_item(name, value) for name, value in overrides.items()}
        for name in {*before, *overrides}:
            follow_instead(control, "_fw_retheme", before.get(name), self.overrides.get(name))
        control._fw_retheme()

    def forget_themes(self) -> None:
        """Here and below. Nothing below a Control without a stack has one either, so the walk stops there."""
        waiting = [self]
        while waiting:
            theming = waiting.pop()
            if theming.stack is not None and (control := theming._state.node) is not None:
                theming.stack = None
                waiting += [each._fw_theming for each in control.get_children() if hasattr(each, "_fw_theming")]
                control._fw_retheme()
