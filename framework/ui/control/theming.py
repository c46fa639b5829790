"""How a Control finds its theme items."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from framework.core.errors import call_all
from framework.core.resource import follow_instead
from framework.ui.enums import BuiltInTheme
from framework.ui.theme.checks import as_override, kinds_of_items
from framework.ui.theme.theme import Items, ThemeStack, built_in_stack

_NO_OVERRIDES: Mapping[str, Any] = {}


def theme_item(name: str, convert: Callable[[Any], Any], summary: str) -> Any:
    """A property that reads a theme item, and overrides it when set."""
    return property(
        lambda self: self._fw_look[name],
        lambda self, value: self.add_theme_override(name, convert(value)),
        doc=f"{summary} Setting it overrides the theme's.",
    )


class _Override(property):
    """An item under Godot's name for it. With no `fset`, it is not listed among a Control's properties."""

    def __init__(self, name: str) -> None:
        super().__init__(lambda control: control._fw_look[name] if name == "font" else control._fw_look.get(name))
        self._name = name

    def __set__(self, control: Any, value: Any) -> None:
        if value is None:
            control.remove_theme_override(self._name)
        else:
            control.add_theme_override(self._name, value)


def override_paths() -> dict[str, _Override]:
    """What animations, tweens and `set` call the overrides, such as `theme_override_colors/font_color`."""
    return {f"theme_override_{kind}/{name}": _Override(name) for name, kind in kinds_of_items().items()}


class Theming:
    """A Control's `_fw_theming`. An item comes from its overrides, else from the nearest theme that has it."""

    is_watched = False

    def __init__(self, state: Any) -> None:
        self.stack: ThemeStack | None = None
        self.items: Items | None = None
        self.overrides = _NO_OVERRIDES
        self._state = state  # which lets go of the Control when that is freed, so there is no cycle

    def find_items(self) -> Items:
        items = self._find_themed()
        self.items = items.overridden(self.overrides) if self.overrides else items
        return self.items

    def find_stack(self) -> ThemeStack:
        if self.stack is None:
            control = self._state.node
            parent: Theming | None = getattr(control.get_parent(), "_fw_theming", None)
            above = _stack_above(control) if parent is None else parent.find_stack()
            if (own := _built_in_stack_of(control)) is not None and type(own) is not type(above):
                above = own.with_themes(*above.themes[1:])
            self.stack = above if control.theme is None else above.with_themes(control.theme)
        return self.stack

    def check_topmost(self) -> None:
        """For one that has entered a tree, and has no Control for a parent."""
        if self.stack is not None:
            before, self.stack = self.stack, None
            self.stack, is_same = before, self.find_stack().themes == before.themes
            if not is_same:
                self.forget_themes()

    def is_topmost(self) -> bool:
        return not self._state.is_freed and not hasattr(self._state.node.get_parent(), "_fw_theming")

    def watch(self) -> None:
        """Only a Control that has a stack is told when a theme changes."""
        if not self._state.is_freed:
            self.is_watched = True
            self.find_stack()

    def add_overrides(self, added: Mapping[str, Any]) -> None:
        kind = type(self._state.node)
        checked = {name: as_override(kind, name, value, self._find_themed) for name, value in added.items()}
        self.set_overrides({**self.overrides, **checked})

    def merge_overrides(self, changes: Mapping[str, Any]) -> None:
        """For items that a scene's reader has checked. None removes one."""
        self.set_overrides({name: each for name, each in {**self.overrides, **changes}.items() if each is not None})

    def set_overrides(self, overrides: Mapping[str, Any]) -> None:
        control, before, self.overrides = self._state.node, self.overrides, overrides
        for name in {*before, *overrides}:
            follow_instead(control, "_fw_retheme", before.get(name), self.overrides.get(name))
        control._fw_retheme()

    def forget_themes(self) -> None:
        """Here and below. Nothing below a Control without a stack has one either, so the walk stops there."""
        waiting, rethemes = [self], []
        while waiting:
            theming = waiting.pop()
            if theming.stack is not None and (control := theming._state.node) is not None:
                theming.stack = None
                waiting += [each.state.node._fw_theming for each in control._fw_layout.get_children()]
                rethemes.append(theming._retheme)
        call_all(rethemes)

    def _retheme(self) -> None:
        if not self._state.is_freed:  # by a listener of an earlier one
            self._state.node._fw_retheme()

    def _find_themed(self) -> Items:
        control = self._state.node
        return self.find_stack().items((*control._fw_theme_types, control.theme_type_variation))


def _stack_above(control: Any) -> ThemeStack:
    """For a Control whose parent is not one."""
    stack = next(filter(None, map(_built_in_stack_of, (control, *control.ancestors()))), built_in_stack())
    theme = control.get_tree().root.theme if control.is_inside_tree() else None
    return stack if theme is None else stack.with_themes(theme)


def _built_in_stack_of(node: Any) -> ThemeStack | None:
    """The one that a Control asks for, or that goes with the file of a scene's root."""
    wanted = node.built_in_theme if hasattr(node, "_fw_theming") else BuiltInTheme.INHERIT
    if wanted is BuiltInTheme.GODOT or (not wanted and node.scene_file_path.endswith(".tscn")):
        from framework.ui.theme.godot_stack import godot_stack

        return godot_stack()
    return built_in_stack() if wanted or node.scene_file_path else None
