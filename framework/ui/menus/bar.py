"""`MenuBar`."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from framework.core import Property, Rect2, Vector2
from framework.core.vector2 import vector
from framework.input import InputEvent, InputEventMouse, InputEventMouseMotion
from framework.scene import Node
from framework.text.enums import TextDirection
from framework.ui.enums import FocusMode, MouseFilter
from framework.ui.events import is_left_button, is_press_of
from framework.ui.lists.entries import Entries, Entry, Fields, place_in
from framework.ui.lists.painter import Painter, from_start, sideways
from framework.ui.lists.search import round_from
from framework.ui.menus.opener import Opener
from framework.ui.routing.picking import to_local
from framework.ui.theme.text import as_text
from framework.ui.widgets.popup_menu import PopupMenu

_field = Fields("_fw_titles", "menu")


class _Title(Entry):
    hidden = False
    menu_state: Any = None

    def shown_by(self, node: Node) -> str:
        return self.translated(self.text or self.menu_state.node.title or self.menu_state.node.name, node)


class MenuBar(Opener):
    """A row of titles, one for each `PopupMenu` among its children."""

    flat = Property(False, bool)
    """Whether the titles have no background."""
    switch_on_hover = True
    """Whether, while a menu is open, the pointer opens any other whose title it comes to."""
    text_direction = Property(TextDirection.AUTO, TextDirection, "_fw_look_changed")
    """Which way the titles read."""
    language = Property("", as_text, "_fw_look_changed")
    """The language that they are shaped for. Empty is the game's locale."""

    focus_mode = FocusMode.ALL
    _fw_chosen_mouse_filter = MouseFilter.STOP
    _fw_current = 0  # the title that is open, or that the keys are on
    _fw_hovered = -1
    _fw_remade = ("_fw_titles",)

    set_menu_title = _field("text", as_text, "What a menu is called.")[1]
    get_menu_tooltip, set_menu_tooltip = _field("tooltip", as_text, "A title's tooltip.")
    is_menu_disabled, set_menu_disabled = _field("disabled", bool, "Whether a menu cannot be opened.")
    is_menu_hidden, set_menu_hidden = _field("hidden", bool, "Whether a menu has no title in the row.")

    @cached_property
    def _fw_titles(self) -> Entries[_Title]:
        return Entries(self, 1)

    def get_menu_count(self) -> int:
        """How many menus there are."""
        return len(self._fw_titles.entries)

    def get_menu_popup(self, menu: int) -> PopupMenu:
        """The menu at an index."""
        return self._fw_titles[menu].menu_state.node  # type: ignore[no-any-return]

    def get_menu_title(self, menu: int) -> str:
        """What a menu is called: by `set_menu_title`, or else its `title` or its name."""
        return self._fw_titles[menu].text or self.get_menu_popup(menu).title or self.get_menu_popup(menu).name

    def get_menu_rect(self, menu: int) -> Rect2:
        """Where a title is."""
        menu, widths = place_in(self._fw_titles.entries, menu, "menu"), self._fw_widths()
        width = max(widths.sizes[menu] - self._fw_look["h_separation"], 0)
        return self._fw_as_laid_out(Rect2(widths.start_of(menu), 0, width, self.size.y))

    def set_disable_shortcuts(self, disabled: bool) -> None:
        """Stops its items' shortcuts from working while the menus are closed."""
        self._fw_has_shortcuts = not disabled

    def _get_minimum_size(self) -> Vector2:
        look, width = self._fw_look, self._fw_widths().total
        return vector(width - look["h_separation"], look.line_height + look.margins.y) if width else Vector2.ZERO

    def _get_tooltip(self, at_position: Vector2) -> str:
        return ((index := self._fw_index_at(at_position)) >= 0 and self.get_menu_tooltip(index)) or self.tooltip_text

    def _fw_widths(self) -> Any:
        painter, margins = Painter(self), self._fw_look.margins.x + self._fw_look["h_separation"]

        def sizes_of(title: _Title) -> list[float]:
            title.language, title.text_direction = self.language, self.text_direction
            return [0 if title.hidden else painter.width_of(title) + margins]

        self._fw_titles.measure(sizes_of)
        return self._fw_titles.spans[0]

    def _fw_index_at(self, point: Vector2) -> int:
        index = self._fw_widths().index_at(from_start(self, point).x)
        return index if index >= 0 and self.get_menu_rect(index).has_point(point) else -1

    def _fw_usable(self, index: int) -> bool:
        return 0 <= index < self.get_menu_count() and not (self.is_menu_disabled(index) or self.is_menu_hidden(index))

    def _fw_open_menu(self) -> PopupMenu | None:
        menus = map(self.get_menu_popup, range(self.get_menu_count()))
        return next((menu for menu in menus if menu.visible), None)

    # Changes

    def _fw_children_changed(self, child: Node) -> None:
        super()._fw_children_changed(child)
        if isinstance(child, PopupMenu):
            known = {title.menu_state: title for title in self._fw_titles.entries}
            if child._fw not in known:
                known[child._fw] = title = _Title()
                title.menu_state = child._fw
                child.popup_hide.connect(self.queue_redraw)
            elif child.get_parent() is not self:
                child.popup_hide.disconnect(self.queue_redraw)
            self._fw_titles.replace(known[each._fw] for each in self.get_children() if each._fw in known)

    def _fw_entries_changed(self) -> None:
        super()._fw_look_changed()

    def _fw_look_changed(self) -> None:
        self._fw_titles.forget_sizes()
        super()._fw_look_changed()

    def _fw_save_parts(self) -> Any:
        return [title.saved() for title in self._fw_titles.entries]

    def _fw_load_parts(self, saved: Any) -> None:
        for index, fields in enumerate(saved):
            self._fw_titles.update(index, **fields)

    # Input

    def _fw_open(self, index: int, by_keys: bool) -> None:
        if (before := self._fw_open_menu()) is not None:
            before.hide()
        if self._fw_usable(index) and self._fw_gui is not None:
            self._fw_current, menu = index, self.get_menu_popup(index)
            self.queue_redraw()
            menu._fw_open_below(self.get_global_transform_with_canvas() * self.get_menu_rect(index))
            if menu._fw_is_open:
                menu._fw_rows.light_first(range(menu.item_count * by_keys))

    def _fw_open_next(self, step: int) -> None:
        self._fw_open(
            next(filter(self._fw_usable, round_from(self._fw_current, self.get_menu_count(), step)), -1), True
        )

    def _fw_pointed_past_menu(self, point: Vector2) -> None:
        index = self._fw_index_at(to_local(self.get_global_transform_with_canvas(), point))
        if self.switch_on_hover and index != self._fw_current and self._fw_usable(index):
            self._fw_open(index, False)

    def _fw_used_directions(self) -> tuple[str, ...]:
        return "ui_left", "ui_right"

    def _fw_gui_input(self, event: InputEvent) -> None:
        if (menu := self._fw_open_menu()) is not None:
            if isinstance(event, InputEventMouseMotion):
                self._fw_pointed_past_menu(self.get_global_transform_with_canvas() * event.position)
            if menu.visible:
                self._fw_lend_pointer(menu, event)
        elif is_left_button(event) and event.pressed:
            self._fw_open(self._fw_index_at(event.position), False)
        elif isinstance(event, InputEventMouse):
            self._fw_hover(self._fw_index_at(event.position))
        elif is_press_of(event, "ui_accept") and not event.is_echo():
            self.accept_event()
            self._fw_open(self._fw_current, True)
        elif step := next((step for action, step in sideways(self).items() if is_press_of(event, action)), 0):
            way = range(self._fw_current + step, self.get_menu_count() if step > 0 else -1, step)
            if (index := next(filter(self._fw_usable, way), None)) is not None:
                self.accept_event()
                self._fw_current = index
                self.queue_redraw()

    def _shortcut_input(self, event: InputEvent) -> Any:
        self._fw_try_menus(list(map(self.get_menu_popup, filter(self._fw_usable, range(self.get_menu_count())))), event)

    def _fw_hover(self, index: int) -> None:
        if index != self._fw_hovered:
            self._fw_hovered = index
            self.queue_redraw()

    def _fw_hover_changed(self) -> None:
        self._fw_hover(-1)

    def _fw_draw(self) -> None:
        look, painter, widths, height = self._fw_look, Painter(self), self._fw_widths(), self.size.y
        for index, title in enumerate(self._fw_titles.entries):
            if not title.hidden:
                x, width = widths.start_of(index), widths.sizes[index] - look["h_separation"]
                state = "hover" if index == self._fw_hovered else "normal"
                state = "disabled" if title.disabled else "pressed" if title.menu_state.node.visible else state
                if not self.flat or (state in ("hover", "pressed") and not look.is_godot):
                    painter.box(look[state], x, 0, width, height)
                ink, margin = look.get(f"font_{state}_color") or look["font_color"], look["normal"].content_margin_left
                painter.line(painter.line_of(title), painter.strips(title), x + margin, 0, width, height, ink)
        if self._fw_current < self.get_menu_count():
            self._fw_draw_focus(self.get_menu_rect(self._fw_current))
