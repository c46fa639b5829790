"""`TabBar`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from copy import copy
from functools import cached_property
from itertools import chain
from operator import ne
from typing import Any

from framework.canvas import Texture2D
from framework.core import Property, Rect2, Signal, Vector2
from framework.core.conversions import finite_vector
from framework.core.vector2 import Vector2Like
from framework.graphics.texture import as_texture
from framework.input import InputEvent
from framework.text.enums import TextDirection
from framework.ui.control.control import Control
from framework.ui.enums import FocusMode, HorizontalAlignment, MouseFilter
from framework.ui.lists.entries import Entries, Fields, as_is, index_after_move, place_in, whole
from framework.ui.lists.enums import CloseButtonDisplayPolicy
from framework.ui.lists.painter import from_start
from framework.ui.tabs import gestures
from framework.ui.tabs.row import Spot, Tab, TabPainter
from framework.ui.theme.text import as_text

_field = Fields("_fw_tabs", "tab")


class TabBar(Control):
    """A row of tabs, of which one is current. A `TabContainer` has one, and switches pages by it."""

    tab_selected = Signal[int]()
    """Emitted whenever `current_tab` is set, even to what it was."""
    tab_changed = Signal[int]()
    """Emitted when another tab is current."""
    tab_clicked = Signal[int]()
    tab_rmb_clicked = Signal[int]()
    tab_hovered = Signal[int]()
    tab_close_pressed = Signal[int]()
    """Emitted for a tab's cross, Delete or the gamepad's top button. Call `remove_tab` to close it."""
    tab_button_pressed = Signal[int]()
    """Emitted for a click on a tab's button icon, or `ui_accept`."""
    active_tab_rearranged = Signal[int]()
    """Emitted with the index that the player has dragged a tab to."""

    tab_alignment = Property(HorizontalAlignment.LEFT, HorizontalAlignment)
    """Where the tabs sit when there is room to spare."""
    clip_tabs = Property(True, bool, "_fw_look_changed")
    """Whether it may be too narrow for its tabs, and then has arrows to scroll them."""
    max_tab_width = Property(0, whole, "_fw_look_changed")
    """Unless 0, the width beyond which a title is cut."""
    tab_close_display_policy = Property(
        CloseButtonDisplayPolicy.SHOW_NEVER, CloseButtonDisplayPolicy, "_fw_look_changed"
    )
    """Which tabs have a cross."""
    close_with_middle_mouse = True
    """Whether a middle click emits `tab_close_pressed` too."""
    select_with_rmb = False
    """Whether the right button selects too."""
    deselect_enabled = Property(False, bool, "_fw_require_current")
    """Whether no tab need be current. A click on the current one then leaves none."""
    scrolling_enabled = True
    """Whether the wheel scrolls the tabs."""
    scroll_to_selected = True
    """Whether it scrolls to a tab that becomes current."""
    drag_to_rearrange_enabled = False
    """Whether the player can drag its tabs into another order."""
    tabs_rearrange_group = -1
    """Unless -1, tabs can be dragged between the bars that have the same number."""
    switch_on_drag_hover = True
    """Whether a tab becomes current when something that is being dragged rests on it."""

    focus_mode = FocusMode.ALL
    _fw_chosen_mouse_filter = MouseFilter.STOP
    _fw_derived = ("tabs", "tab_count", "current_tab")
    _fw_has_pages = False
    _fw_current = _fw_previous = -1
    _fw_wanted = -1  # made current before it was added, as in a scene file
    _fw_offset, _fw_revealed = 0, -1  # the first that is shown, and one that must be
    _fw_hovered = Spot()
    _fw_held: Spot | None = None
    _fw_drop_at = -1
    _fw_switch_timer: Any = None  # the latest, for a drag that rests on a tab
    _fw_saved_items = property(None, lambda self, saved: self._fw_apply_saved(*saved))

    set_tab_title = _field("text", as_text, "A tab's text.")[1]
    get_tab_icon, set_tab_icon = _field("icon", as_texture, "The picture before a tab's text.")
    get_tab_icon_max_width, set_tab_icon_max_width = _field("icon_max_width", whole, "The icon's greatest width.")
    get_tab_button_icon, set_tab_button_icon = _field("button_icon", as_texture, "A picture to click, after the text.")
    get_tab_tooltip, set_tab_tooltip = _field("tooltip", as_text, "A tab's tooltip.")
    is_tab_disabled, set_tab_disabled = _field("disabled", bool, "Whether the player cannot select a tab.")
    is_tab_hidden, set_tab_hidden = _field("hidden", bool, "Whether a tab is left out of the row.")
    get_tab_metadata, set_tab_metadata = _field("metadata", as_is, "Any value that is kept with a tab.")
    get_tab_language, set_tab_language = _field("language", as_text, "The language that its text is shaped for.")
    get_tab_text_direction, set_tab_text_direction = _field(
        "text_direction", TextDirection, "Which way its text reads."
    )

    @cached_property
    def _fw_tabs(self) -> Entries[Tab]:
        return Entries(self)

    @property
    def tabs(self) -> list[str]:
        """The title of each tab. Setting it replaces them all."""
        return [tab.title for tab in self._fw_tabs.entries]

    @tabs.setter
    def tabs(self, titles: Iterable[str]) -> None:
        self._fw_tabs.replace([_tab(title) for title in titles])
        self._fw_count_changed()

    @property
    def tab_count(self) -> int:
        """How many tabs there are. Setting it adds empty ones, or removes the last."""
        return len(self._fw_tabs.entries)

    @tab_count.setter
    def tab_count(self, count: int) -> None:
        self._fw_tabs.resize(count, lambda _: Tab())
        self._fw_count_changed()

    @property
    def current_tab(self) -> int:
        """The index of the current tab, or -1."""
        return self._fw_current

    @current_tab.setter
    def current_tab(self, index: int) -> None:
        if index >= self.tab_count and not self._fw.is_ready:
            self._fw_wanted = index
            return
        if index != -1:
            index = place_in(self._fw_tabs.entries, index, "tab")
        elif not self.deselect_enabled and any(tab.is_available for tab in self._fw_tabs.entries):
            raise ValueError("a tab must be current, unless deselect_enabled is set")
        self._fw_previous, self._fw_wanted = self._fw_current, -1
        is_new = index != self._fw_current
        self._fw_make_current(index)
        self.tab_selected.emit(index)
        if is_new:
            self.tab_changed.emit(index)

    def get_previous_tab(self) -> int:
        """What `current_tab` was before it was last set."""
        return self._fw_previous

    def select_next_available(self) -> bool:
        """Selects the next tab that is neither disabled nor hidden, and returns whether there is one."""
        return self._fw_select_first(range(self._fw_current + 1, self.tab_count))

    def select_previous_available(self) -> bool:
        """`select_next_available`, backwards."""
        return self._fw_select_first(range(self._fw_current - 1, -1, -1))

    def get_tab_title(self, tab: int) -> str:
        """A tab's text."""
        return self._fw_tabs[tab].title

    def add_tab(self, title: str = "", icon: Texture2D | None = None) -> None:
        """Adds a last tab. The first to be added becomes current."""
        tab = _tab(title)
        tab.icon = as_texture(icon)
        self._fw_insert(self.tab_count, tab)

    def remove_tab(self, tab: int) -> None:
        """Removes a tab. If it was current, its neighbour now is."""
        index, before, tabs = place_in(self._fw_tabs.entries, tab, "tab"), self._fw_current, self._fw_tabs.entries
        self._fw_tabs.splice(index, None)
        self._fw_entries_changed()
        self._fw_previous = self._fw_previous - (self._fw_previous >= max(index, 1)) if tabs else -1
        self._fw_current, self._fw_hovered, self._fw_held = -1, Spot(), None
        start = before - (before >= max(index, 1))
        way = chain(range(start, len(tabs)), range(start - 1, -1, -1)) if start >= 0 else iter(())
        self._fw_make_current(next((each for each in way if tabs[each].is_available), -1) if before == index else start)
        if before == index and self._fw_gui is not None:
            self.tab_changed.emit(self._fw_current)

    def move_tab(self, from_index: int, to_index: int) -> None:
        """Moves a tab, which stays current if it was."""
        removed, added = (place_in(self._fw_tabs.entries, each, "tab") for each in (from_index, to_index))
        self._fw_tabs.splice(removed, added)
        self._fw_current, self._fw_previous = (
            index_after_move(each, removed, added) for each in (self._fw_current, self._fw_previous)
        )
        self._fw_entries_changed()

    def clear_tabs(self) -> None:
        """Removes every tab."""
        self.tabs = []

    def get_tab_rect(self, tab: int) -> Rect2:
        """Where a tab is, or would be if it were not scrolled out of sight."""
        return TabPainter(self).rect_of(place_in(self._fw_tabs.entries, tab, "tab"))

    def get_tab_idx_at_point(self, point: Vector2Like) -> int:
        """The index of the tab at a point, or -1."""
        return self._fw_spot_at(finite_vector(point)).tab

    def get_tab_offset(self) -> int:
        """How many tabs have been scrolled out of sight at the start."""
        return TabPainter(self).shown().start

    def get_offset_buttons_visible(self) -> bool:
        """Whether it has arrows, because its tabs do not fit."""
        return TabPainter(self).has_arrows()

    def ensure_tab_visible(self, tab: int) -> None:
        """Scrolls as little as shows a tab."""
        self._fw_revealed = place_in(self._fw_tabs.entries, tab, "tab")
        self.queue_redraw()

    def _get_minimum_size(self) -> Vector2:
        return TabPainter(self).minimum_size()

    def _get_tooltip(self, at_position: Vector2) -> str:
        if (index := self.get_tab_idx_at_point(at_position)) < 0:
            return self.tooltip_text
        tab = self._fw_tabs[index]
        is_cut = 0 < self.max_tab_width <= self.get_tab_rect(index).size.x
        return tab.tooltip or (tab.title if is_cut else self.tooltip_text)

    def _get_drag_data(self, at_position: Vector2) -> Any:
        return gestures.pick_up(self, at_position)

    def _can_drop_data(self, at_position: Vector2, data: Any) -> bool:
        return gestures.offer(self, at_position, data)

    def _drop_data(self, at_position: Vector2, data: Any) -> None:
        gestures.drop(self, data)

    # Changes

    def _fw_current_entry(self) -> Tab | None:
        return self._fw_tabs.entries[self._fw_current] if self._fw_current >= 0 else None

    def _fw_make_current(self, index: int) -> None:
        before, self._fw_current = self._fw_current, index
        self._fw_revealed = index if self.scroll_to_selected else -1
        self.queue_redraw()
        if self._fw_tabs.spans[0].sizes and self._fw_resizes_current():
            for each in filter(range(self.tab_count).__contains__, (before, index)):
                self._fw_tabs.touch(each)

    def _fw_resizes_current(self) -> bool:
        margins = (self._fw_look[name].get_minimum_size().x for name in ("tab_selected", "tab_unselected"))
        return ne(*margins) or self.tab_close_display_policy is CloseButtonDisplayPolicy.SHOW_ACTIVE_ONLY

    def _fw_select_first(self, way: Iterable[int]) -> bool:
        if (index := next((each for each in way if self._fw_tabs.entries[each].is_available), None)) is not None:
            self.current_tab = index
        return index is not None

    def _fw_insert(self, index: int, tab: Tab) -> None:
        self._fw_tabs.splice(None, index, tab)
        self._fw_current += self._fw_current >= index
        self._fw_previous += self._fw_previous >= index
        self._fw_entries_changed()
        if self.tab_count == 1 and not self.deselect_enabled and self._fw_wanted < 0 and self._fw_gui is not None:
            self.current_tab = 0
        elif self.tab_count in (1, self._fw_wanted + 1):
            self._fw_count_changed()

    def _fw_count_changed(self) -> None:
        last, index = self.tab_count - 1, self._fw_current
        if 0 <= self._fw_wanted <= last:
            index, self._fw_wanted = self._fw_wanted, -1
        self._fw_previous, self._fw_hovered, self._fw_held = min(self._fw_previous, last), Spot(), None
        self._fw_make_current(min(max(index, -self.deselect_enabled), last))

    def _fw_require_current(self) -> None:
        if not self.deselect_enabled and self._fw_current < 0:
            self.select_next_available()

    def _fw_apply_saved(self, count: int | None, changes: dict[int, dict[str, Any]]) -> None:
        self._fw_tabs.apply_saved(count, changes, lambda _: Tab())
        self._fw_count_changed()

    def _fw_take_over(self, source: TabBar, index: int, to_index: int) -> None:
        """A tab of another bar."""
        tab = source._fw_tabs[index]
        source.remove_tab(index)
        self._fw_insert(min(to_index, self.tab_count), tab)

    def _fw_rearrange(self, from_index: int, to_index: int) -> None:
        self.move_tab(from_index, to_index)

    def _fw_entries_changed(self) -> None:
        if self._fw_layout.needed is not None:
            self.update_minimum_size()
        self.queue_redraw()

    def _fw_look_changed(self) -> None:
        self._fw_tabs.forget_sizes()
        super()._fw_look_changed()

    def _fw_size_changed(self) -> None:
        super()._fw_size_changed()
        if self.scroll_to_selected:
            self._fw_revealed = self._fw_current

    def _fw_copy_from(self, original: Any, copied: Callable[[Any], Any]) -> None:
        super()._fw_copy_from(original, copied)
        self._fw_current = -1
        self._fw_tabs.replace(map(copy, original._fw_tabs.entries))
        self._fw_make_current(original.current_tab)

    # Input and drawing

    def _fw_spot_at(self, point: Vector2) -> Spot:
        return TabPainter(self).spot_at(from_start(self, point))

    def _fw_used_directions(self) -> tuple[str, ...]:
        return "ui_left", "ui_right"

    def _fw_gui_input(self, event: InputEvent) -> None:
        gestures.take(self, event)

    def _fw_abandon_press(self) -> None:
        if self._fw_held is not None:
            self._fw_held = None
            self.queue_redraw()

    def _fw_hover_changed(self) -> None:
        if not self._fw_hover_count:
            self._fw_hovered = Spot()
            self.queue_redraw()

    def _fw_drag_point(self) -> Vector2:
        return self.get_tab_rect(self._fw_current).get_center() if self._fw_current >= 0 else self.size / 2

    def _fw_drag_left(self) -> None:
        self._fw_drop_at = -1
        self.queue_redraw()

    def _fw_switch_for_drag(self) -> None:
        gui, index = self._fw_gui, self._fw_hovered.tab
        if (
            gui is not None
            and gui.drags.open
            and self._fw_switch_timer.time_left < 1e-6
            and index not in (-1, self._fw_current)
        ):
            self._fw_select_first([index])

    def _fw_draw(self) -> None:
        painter = TabPainter(self)
        painter.draw(self._fw_hovered, self._fw_held)
        if 0 <= self._fw_drop_at < self.tab_count:
            self.draw_rect(painter.rect_of(self._fw_drop_at).grow(-1), self._fw_look["drop_mark_color"], False, 2)


def _tab(title: str) -> Tab:
    tab = Tab()
    tab.text = as_text(title)
    return tab
