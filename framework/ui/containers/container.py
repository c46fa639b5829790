"""`Container`, and those that give every child the same room."""

from __future__ import annotations

from functools import reduce
from typing import Any

from framework.core import Property, Rect2, Signal, Vector2
from framework.core.vector2 import vector
from framework.scene import Node
from framework.ui.control.control import Control
from framework.ui.enums import MouseFilter


class Container(Control):
    """A Control that places its children. To make your own, override `_sort_children` and `_get_minimum_size`."""

    pre_sort_children = Signal[()]()
    """Emitted just before it places its children."""
    sort_children = Signal[()]()
    """Emitted when it has placed them."""

    _fw_arranges_children = True

    def _sort_children(self) -> Any:
        """Override this, and call `fit_child_in_rect` for each of `get_arranged_children()`."""

    def queue_sort(self) -> None:
        """Has its children placed again."""
        self._fw_invalidate_layout()

    def get_arranged_children(self) -> list[Control]:
        """The children that it places: the Controls that are neither hidden nor top-level."""
        return [child.state.node for child in self._fw_layout.get_arranged()]

    def fit_child_in_rect(self, child: Control, rect: Rect2) -> None:
        """Puts a child in a rectangle, as its size flags ask."""
        corner, size = rect.position, rect.size
        child._fw_layout.fit(corner.x, corner.y, size.x, size.y, self._fw_layout.is_rtl)

    def _fw_largest_child(self) -> Vector2:
        sizes = [child._fw_layout.get_needed() for child in self.get_arranged_children()]
        return reduce(Vector2.max, sizes) if sizes else Vector2.ZERO

    def _fw_children_changed(self, child: Node) -> None:
        """A child that comes or goes says so itself, so this is for one that has moved."""
        if isinstance(child, Control) and (layout := child._fw_layout).container is not None:
            if layout.cell_of is not None:
                layout.cell_of.reorder(layout)
            self._fw_layout.rearrange()


class MarginContainer(Container):
    """Keeps its children away from its edges, by the theme items `margin_left`, `_top`, `_right` and `_bottom`."""

    _fw_derived = ("margin",)

    @property
    def margin(self) -> float:
        """Overrides all four margins, and reads the left."""
        return self.get_theme_constant("margin_left")

    @margin.setter
    def margin(self, margin: float) -> None:
        for side in ("left", "top", "right", "bottom"):
            self.add_theme_override(f"margin_{side}", margin)

    def _get_minimum_size(self) -> Vector2:
        look = self._fw_look
        margins = vector(look["margin_left"] + look["margin_right"], look["margin_top"] + look["margin_bottom"])
        return self._fw_largest_child() + margins

    def _sort_children(self) -> None:
        margins = (-self._fw_look[f"margin_{side}"] for side in ("left", "top", "right", "bottom"))
        room = self._fw_own_rect().grow_individual(*margins)
        for child in self.get_arranged_children():
            self.fit_child_in_rect(child, room)


class CenterContainer(Container):
    """Keeps its children in its middle, at their minimum sizes."""

    use_top_left = Property(False, bool, "update_minimum_size")
    """Whether they are centred on its top left corner instead, and it asks for no room."""

    def _get_minimum_size(self) -> Vector2:
        return Vector2.ZERO if self.use_top_left else self._fw_largest_child()

    def _sort_children(self) -> None:
        room = Vector2.ZERO if self.use_top_left else self.size
        for child in self.get_arranged_children():
            needed = child.get_combined_minimum_size()
            self.fit_child_in_rect(child, Rect2(((room - needed) / 2).floor(), needed))


class PanelContainer(Container):
    """A panel that fits round its children. It stops the mouse."""

    _fw_chosen_mouse_filter = MouseFilter.STOP

    def _get_minimum_size(self) -> Vector2:
        return self._fw_largest_child() + self.get_theme_stylebox("panel").get_minimum_size()

    def _sort_children(self) -> None:
        room = self.get_theme_stylebox("panel").get_content_rect(self.size)
        for child in self.get_arranged_children():
            self.fit_child_in_rect(child, room)

    def _fw_draw(self) -> None:
        self._fw_look["panel"].draw(self, self._fw_own_rect())
