"""Sections that fold up into their titles."""

from __future__ import annotations

from math import ceil
from typing import Any

from framework.canvas.drawing import drawing_of
from framework.core import Property, Rect2, Signal, Vector2
from framework.core.conversions import none_or
from framework.core.vector2 import vector
from framework.input import InputEvent, InputEventMouseMotion
from framework.ui.containers.container import Container
from framework.ui.control.control import Control
from framework.ui.enums import FocusMode, HorizontalAlignment, MouseFilter, OverrunBehavior, TitlePosition
from framework.ui.events import is_left_button, is_press_of
from framework.ui.groups import Group, join
from framework.ui.parts import HidesParts
from framework.ui.theme.arrows import draw_arrow
from framework.ui.theme.stylebox import StyleBox
from framework.ui.theme.text import as_text, draw_centred, mirrored, trimmed

_ARROW_SIZE = Vector2(16, 16)
_BAR_STYLES = ("title_panel", "title_hover_panel"), ("title_collapsed_panel", "title_collapsed_hover_panel")


class FoldableGroup(Group["FoldableContainer"]):
    """Makes `FoldableContainer`s a set of which only one is open."""

    expanded = Signal["FoldableContainer"]()
    """Emitted with the container that opened."""

    allow_folding_all = Property(False, bool, "_fw_keep_one_open")
    """Whether the one that is open can be folded."""

    def get_containers(self) -> list[FoldableContainer]:
        """Its containers, in the order that they joined."""
        return list(self._fw_members)

    def get_expanded_container(self) -> FoldableContainer | None:
        """The one that is open."""
        return next((each for each in self._fw_members if not each.folded), None)

    def _fw_keep_one_open(self) -> None:
        if self._fw_members and not self.allow_folding_all and self.get_expanded_container() is None:
            self.get_containers()[0]._fw_set_folded(False)


class FoldableContainer(HidesParts, Container):
    """A title, and children that a click on it or `ui_accept` hides and shows."""

    folding_changed = Signal[bool]()
    """Emitted with `folded` when the player, `fold` or `expand` has been at it."""

    title = Property("", as_text, "_fw_look_changed")
    """What its title bar says."""
    title_alignment = Property(HorizontalAlignment.LEFT, HorizontalAlignment)
    """Where the title sits."""
    title_position = Property(TitlePosition.TOP, TitlePosition, "_fw_look_changed")
    """Whether the title bar is above its children or below them."""
    title_text_overrun_behavior = Property(OverrunBehavior.NO_TRIMMING, OverrunBehavior, "_fw_look_changed")
    """How a title that is too long is cut. Unless NO_TRIMMING, it asks for no room."""
    foldable_group = Property[FoldableGroup | None](None, none_or(FoldableGroup), "_fw_join_group")
    """The set that it belongs to."""

    focus_mode = FocusMode.ALL
    _fw_chosen_mouse_filter = MouseFilter.STOP
    _fw_is_folded = _fw_is_title_lit = False
    _fw_known_title_size: Vector2 | None = None

    @property
    def folded(self) -> bool:
        """Whether its children are hidden. In a group, opening it folds the others."""
        return self._fw_is_folded

    @folded.setter
    def folded(self, folded: bool) -> None:
        group = self.foldable_group
        if bool(folded) == self._fw_is_folded or (folded and group is not None and not group.allow_folding_all):
            return
        if group is not None and (other := group.get_expanded_container()) is not None:
            other._fw_set_folded(True)
        self._fw_set_folded(bool(folded))
        if group is not None and not folded:
            group.expanded.emit(self)

    def fold(self) -> None:
        """Hides its children, and emits `folding_changed`."""
        self._fw_fold_aloud(True)

    def expand(self) -> None:
        """Shows its children, and emits `folding_changed`."""
        self._fw_fold_aloud(False)

    def add_title_bar_control(self, control: Control) -> None:
        """Puts a Control at the end of the title bar. It is not listed among the children."""
        if (parent := control.get_parent()) is not None:
            parent.remove_child(control)
        control._fw_is_internal = True
        self.add_child(control)

    def remove_title_bar_control(self, control: Control) -> None:
        """Takes one out again, without freeing it."""
        if not (control._fw_is_internal and control.get_parent() is self):
            raise ValueError(f"{control!r} is not in the title bar of {self!r}")
        self.remove_child(control)
        control._fw_is_internal = False

    def get_arranged_children(self) -> list[Control]:
        return [child for child in super().get_arranged_children() if not child._fw_is_internal]

    def _fw_fold_aloud(self, folded: bool) -> None:
        self.folded = folded
        self.folding_changed.emit(self.folded)

    def _fw_set_folded(self, folded: bool) -> None:
        self._fw_is_folded = folded
        self._fw_look_changed()
        self._fw_show_contents()

    def _fw_show_contents(self) -> None:
        for child in self._fw_layout.get_children():
            if child.container is not None and not child.state.is_freed and not child.state.node._fw_is_internal:
                child.state.node.visible = not self._fw_is_folded

    def _fw_join_group(self) -> None:
        if join(self, group := self.foldable_group) and group is not None:
            if any(each is not self and not each.folded for each in group.get_containers()):
                self._fw_set_folded(True)
            group._fw_keep_one_open()

    # Its title bar

    def _fw_bar_controls(self) -> list[Control]:
        return [node for child in self._fw_layout.get_arranged() if (node := child.state.node)._fw_is_internal]

    def _fw_bar_style(self, is_lit: bool = False) -> StyleBox:
        return self.get_theme_stylebox(_BAR_STYLES[self._fw_is_folded][is_lit])

    def _fw_arrow(self) -> tuple[Any, Vector2, Vector2]:
        """The theme's icon for it, if there is one; the way that it points; and its size."""
        is_folded = self._fw_is_folded
        name, way = ("folded_arrow", Vector2.RIGHT) if is_folded else ("expanded_arrow", Vector2.DOWN)
        if self.is_layout_rtl() if is_folded else self.title_position:
            name, way = f"{name}_mirrored", -way
        icon = self._fw_look[name]
        return icon, way, _ARROW_SIZE if icon is None else icon.get_size()

    def _fw_gap(self) -> float:
        return max(self.get_theme_constant("h_separation"), 0)

    def _fw_look_changed(self) -> None:
        self._fw_known_title_size = None
        super()._fw_look_changed()

    def _fw_side_by_side(self, first: Vector2, second: Vector2) -> Vector2:
        return vector(first.x + self._fw_gap() + second.x, max(first.y, second.y))

    def _fw_title_size(self) -> Vector2:
        """With its arrow."""
        look, size = self._fw_look, self._fw_arrow()[2]
        if not (title := self.atr(self.title)):
            return size
        width = 0 if self.title_text_overrun_behavior else ceil(look.width_of(title))
        return self._fw_side_by_side(size, vector(width, look.line_height))

    def _fw_bar_size(self) -> Vector2:
        size = self._fw_known_title_size = self._fw_known_title_size or self._fw_title_size()
        for control in self._fw_bar_controls():
            size = self._fw_side_by_side(size, control.get_combined_minimum_size())
        return size + self._fw_bar_style().get_minimum_size()

    def _fw_bar(self) -> Rect2:
        size, height = self.size, self._fw_bar_size().y
        return Rect2(vector(0, (size.y - height) * self.title_position), size.with_y(height))

    def _fw_body(self, bar: Rect2) -> Rect2:
        size, height = self.size, bar.size.y
        return Rect2(vector(0, 0 if self.title_position else height), size.with_y(size.y - height))

    def _fw_inside(self, style: StyleBox, rect: Rect2) -> Rect2:
        inner = style.get_content_rect(rect.size)
        return Rect2(rect.position + inner.position, inner.size)

    def _get_minimum_size(self) -> Vector2:
        bar = self._fw_bar_size()
        if self.folded:
            return bar
        body = self._fw_largest_child() + self.get_theme_stylebox("panel").get_minimum_size()
        return vector(max(bar.x, body.x), bar.y + body.y)

    def _sort_children(self) -> None:
        self._fw_show_contents()
        bar = self._fw_bar()
        self._fw_layout.focus_edges = *bar.position, *bar.end
        if controls := self._fw_bar_controls():
            self._fw_sort_bar(controls, self._fw_inside(self._fw_bar_style(), bar))
        for child in self.get_arranged_children():
            room = self._fw_inside(self._fw_look["panel"], self._fw_body(bar))
            self.fit_child_in_rect(child, self._fw_as_laid_out(room))

    def _fw_sort_bar(self, controls: list[Control], room: Rect2) -> None:
        x = room.end.x
        for control in reversed(controls):
            size = control.get_combined_minimum_size()
            corner = vector(x - size.x, room.get_center().y - size.y / 2)
            self.fit_child_in_rect(control, self._fw_as_laid_out(Rect2(corner, size)))
            x -= size.x + self._fw_gap()

    def _has_point(self, point: Vector2) -> bool:
        return not self.folded or self._fw_bar().has_point(point)

    def _get_tooltip(self, at_position: Vector2) -> str:
        return self.tooltip_text if self._fw_bar().has_point(at_position) else ""

    def _fw_gui_input(self, event: InputEvent) -> None:
        is_click = is_left_button(event) and event.pressed and self._fw_bar().has_point(event.position)
        if is_click or is_press_of(event, "ui_accept"):
            self.accept_event()
            if not event.is_echo():
                self._fw_fold_aloud(not self.folded)
        elif isinstance(event, InputEventMouseMotion):
            self._fw_light_title(self._fw_bar().has_point(event.position))

    def _fw_hover_changed(self) -> None:
        self._fw_light_title(False)

    def _fw_light_title(self, is_lit: bool) -> None:
        if is_lit != self._fw_is_title_lit:
            self._fw_is_title_lit = is_lit
            self.queue_redraw()

    def _fw_draw_panel(self, style: StyleBox, rect: Rect2) -> None:
        """Upside down if the title is at the bottom, so that the round corners stay outside."""
        if self.title_position:
            self.draw_set_transform((0, rect.position.y + rect.end.y), 0, (1, -1))
        style.draw(self, rect)
        drawing_of(self).transform = None

    def _fw_draw(self) -> None:
        look, bar, style = self._fw_look, self._fw_bar(), self._fw_bar_style(self._fw_is_title_lit)
        self._fw_draw_panel(style, bar)
        if not self.folded:
            self._fw_draw_panel(look["panel"], self._fw_body(bar))
        ink = look[
            "hover_font_color" if self._fw_is_title_lit else "collapsed_font_color" if self.folded else "font_color"
        ]
        room, (icon, way, size) = self._fw_inside(style, bar), self._fw_arrow()
        corner = vector(room.position.x, room.get_center().y - size.y / 2).floor()
        draw_arrow(self, icon, way, self._fw_as_laid_out(Rect2(corner, size)), ink)
        if title := self.atr(self.title):
            gap = self._fw_gap()
            taken = sum(each.size.x + gap for each in self._fw_bar_controls())
            room = room.grow_individual(-size.x - gap, 0, -taken, 0)
            alignment = mirrored(self.title_alignment, self.is_layout_rtl())
            title = trimmed(title, room.size.x, look, self.title_text_overrun_behavior)
            draw_centred(self, title, self._fw_as_laid_out(room), alignment, look, ink)
        self._fw_draw_focus(self._fw_own_rect() if look.is_godot and not self.folded else bar)
