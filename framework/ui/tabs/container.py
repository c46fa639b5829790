"""`TabContainer`."""

from __future__ import annotations

from functools import cached_property, reduce
from operator import attrgetter
from typing import Any

from framework.core import Property, Rect2, Signal, Vector2
from framework.core.errors import call_all
from framework.core.vector2 import Vector2Like, vector
from framework.scene import Node
from framework.ui.containers.container import Container
from framework.ui.control.control import Control
from framework.ui.enums import FocusMode, HorizontalAlignment
from framework.ui.lists.enums import TabPosition
from framework.ui.parts import HidesParts, Part
from framework.ui.tabs.bar import TabBar
from framework.ui.tabs.row import Tab
from framework.ui.theme.stylebox import StyleBoxEmpty
from framework.ui.theme.theme import Items
from framework.ui.widgets.button import Button
from framework.ui.widgets.popup import Popup

_PASSED_ON = "tab_selected", "tab_changed", "tab_clicked", "tab_hovered", "tab_button_pressed", "active_tab_rearranged"


def _of_the_bar(name: str, summary: str) -> Any:
    def write(container: TabContainer, value: Any) -> None:
        setattr(container._fw_bar, name, value)
        container._fw_look_changed()

    return property(attrgetter(f"_fw_bar.{name}"), write, doc=summary)


class _Bar(TabBar):
    """It has its container's look, and each of its tabs stands for a child there."""

    _fw_has_pages = True

    @property
    def _fw_holder(self) -> TabContainer:
        return self.get_parent()  # type: ignore[return-value]

    @property
    def _fw_look(self) -> Items:
        return self._fw_holder._fw_look

    def _fw_make_current(self, index: int) -> None:
        super()._fw_make_current(index)
        self._fw_holder._fw_show_current()

    def _fw_rearrange(self, from_index: int, to_index: int) -> None:
        holder = self._fw_holder
        holder.move_child(holder.get_tab_control(from_index), holder.get_tab_control(to_index).get_index())

    def _fw_take_over(self, source: TabBar, index: int, to_index: int) -> None:
        tab = source._fw_tabs[index]
        tab.page_state.node.reparent(self._fw_holder, False)
        self._fw_tabs.update(-1, **tab.saved())
        self._fw_rearrange(self.tab_count - 1, min(to_index, self.tab_count - 1))


class TabContainer(HidesParts, Container):
    """Shows one of its children at a time, with a tab for each. A tab's title is its child's name, until you set it."""

    tab_selected = Signal[int]()
    """Emitted whenever `current_tab` is set, even to what it was."""
    tab_changed = Signal[int]()
    """Emitted when another tab is current."""
    tab_clicked = Signal[int]()
    tab_hovered = Signal[int]()
    tab_button_pressed = Signal[int]()
    active_tab_rearranged = Signal[int]()
    pre_popup_pressed = Signal[()]()
    """Emitted before the popup of `set_popup` opens."""

    tabs_position = Property(TabPosition.TOP, TabPosition, "_fw_look_changed")
    """Whether the tabs are above the page or below it."""
    tabs_visible = Property(True, bool, "_fw_tabs_visible_changed")
    """Without its tabs, only code turns its pages."""
    use_hidden_tabs_for_min_size = Property(False, bool, "update_minimum_size")
    """Whether it is large enough for every page, and not only the current one."""
    tab_alignment: HorizontalAlignment = _of_the_bar("tab_alignment", "Where the tabs sit when there is room to spare.")
    clip_tabs: bool = _of_the_bar("clip_tabs", "Whether it may be too narrow for its tabs, which then scroll.")
    deselect_enabled: bool = _of_the_bar("deselect_enabled", "Whether no tab need be current.")
    drag_to_rearrange_enabled: bool = _of_the_bar("drag_to_rearrange_enabled", "Whether the player can drag the tabs.")
    tabs_rearrange_group: int = _of_the_bar(
        "tabs_rearrange_group", "Unless -1, pages can go to others with this number."
    )
    switch_on_drag_hover: bool = _of_the_bar("switch_on_drag_hover", "Whether a drag that rests on a tab selects it.")
    tab_focus_mode: FocusMode = _of_the_bar("focus_mode", "How its tabs can get the focus.")

    _fw_derived = ("current_tab",)
    _fw_remade = ("_fw_pages", "_fw_shown", "_fw_popup_state")
    _fw_shown: Any = None  # the `_fw` of the page that is showing
    _fw_popup_state: Any = None
    _fw_is_turning = False
    _fw_tabs = property(attrgetter("_fw_bar._fw_tabs"))

    get_tab_icon, set_tab_icon = TabBar.get_tab_icon, TabBar.set_tab_icon
    get_tab_icon_max_width = TabBar.get_tab_icon_max_width
    set_tab_icon_max_width = TabBar.set_tab_icon_max_width
    get_tab_button_icon, set_tab_button_icon = TabBar.get_tab_button_icon, TabBar.set_tab_button_icon
    get_tab_tooltip, set_tab_tooltip = TabBar.get_tab_tooltip, TabBar.set_tab_tooltip
    is_tab_disabled, set_tab_disabled = TabBar.is_tab_disabled, TabBar.set_tab_disabled
    get_tab_metadata, set_tab_metadata = TabBar.get_tab_metadata, TabBar.set_tab_metadata
    set_tab_title, is_tab_hidden = TabBar.set_tab_title, TabBar.is_tab_hidden

    @Part
    def _fw_bar(self) -> _Bar:
        bar = _Bar(name="TabBar", visible=self.tabs_visible, close_with_middle_mouse=False)
        pages = [each._fw for each in self.get_children() if each._fw in self._fw_pages]  # if a game freed the last bar
        bar._fw_tabs.entries = [self._fw_pages[each] for each in pages]
        bar._fw_current = pages.index(self._fw_shown) if self._fw_shown in pages else -1
        for name in _PASSED_ON:
            getattr(bar, name).connect(getattr(self, name).emit)
        return bar

    @Part
    def _fw_menu_button(self) -> Button:
        button = Button(name="MenuButton", flat=True, icon=self._fw_look["menu"])
        button.theme_overrides = dict.fromkeys(("normal", "hover", "pressed"), StyleBoxEmpty())
        button.pressed.connect(self._fw_open_popup)
        return button

    @cached_property
    def _fw_pages(self) -> dict[Any, Tab]:
        """By the `_fw` of each."""
        return {}

    @property
    def current_tab(self) -> int:
        """The index of the tab whose page is showing, or -1. Showing a child also makes it current."""
        return self._fw_bar.current_tab

    @current_tab.setter
    def current_tab(self, index: int) -> None:
        self._fw_bar.current_tab = index

    def get_tab_bar(self) -> TabBar:
        """Its row of tabs. To add, move or remove one, do so to the child that it stands for."""
        return self._fw_bar

    def get_tab_count(self) -> int:
        """How many tabs there are."""
        return len(self._fw_pages)

    def get_tab_title(self, tab: int) -> str:
        """A tab's text."""
        return self._fw_bar.get_tab_title(tab)

    def set_tab_hidden(self, tab: int, hidden: bool) -> None:
        """Leaves a tab out of the row. If it was current, its neighbour now is."""
        self._fw_bar.set_tab_hidden(tab, hidden)
        if hidden:
            self.get_tab_control(tab).hide()

    def get_previous_tab(self) -> int:
        """What `current_tab` was before it was last set."""
        return self._fw_bar.get_previous_tab()

    def select_next_available(self) -> bool:
        """Selects the next tab that is neither disabled nor hidden, and returns whether there is one."""
        return self._fw_bar.select_next_available()

    def select_previous_available(self) -> bool:
        """`select_next_available`, backwards."""
        return self._fw_bar.select_previous_available()

    def get_tab_control(self, tab: int) -> Control:
        """The child that a tab stands for."""
        return self._fw_tabs[tab].page_state.node  # type: ignore[no-any-return]

    def get_current_tab_control(self) -> Control | None:
        """The child that is showing."""
        return self.get_tab_control(self.current_tab) if self.current_tab >= 0 else None

    def get_tab_idx_from_control(self, control: Control) -> int:
        """The index of a child's tab, or -1."""
        return -1 if (tab := self._fw_pages.get(control._fw)) is None else self._fw_tabs.entries.index(tab)

    def get_tab_idx_at_point(self, point: Vector2Like) -> int:
        """The index of the tab at a point of the row of tabs, or -1."""
        return self._fw_bar.get_tab_idx_at_point(point)

    def get_popup(self) -> Popup | None:
        """What `set_popup` gave it."""
        return None if self._fw_popup_state is None else self._fw_popup_state.node

    def set_popup(self, popup: Popup | None) -> None:
        """Puts a button after the tabs, which opens a popup that you have added to the tree."""
        self._fw_popup_state = None if popup is None else popup._fw
        self._fw_menu_button.visible = popup is not None and self.tabs_visible

    def _fw_open_popup(self) -> None:
        self.pre_popup_pressed.emit()
        if (popup := self.get_popup()) is not None:
            button = self._fw_menu_button
            popup._fw_open_below(button.get_global_transform_with_canvas() * button._fw_own_rect())

    # Pages

    def _fw_children_changed(self, child: Node) -> None:
        super()._fw_children_changed(child)
        if child._fw_is_internal or not isinstance(child, Control):
            return
        pages, is_page = self._fw_pages, child.get_parent() is self and not child.top_level
        if is_page and child._fw not in pages:
            bar = self._fw_bar
            tab = pages[child._fw] = Tab()
            tab.page_state, child.visible = child._fw, False
            child.visibility_changed.connect(self._fw_follow_visibility)
            bar._fw_insert(self._fw_place_of(child), tab)
        elif is_page:  # it has been moved or renamed
            self._fw_bar.move_tab(self.get_tab_idx_from_control(child), self._fw_place_of(child))
        elif child._fw in pages:
            tab = pages.pop(child._fw)
            child.visibility_changed.disconnect(self._fw_follow_visibility)
            if TabContainer._fw_bar.existing(self) is not None:  # which may be freed before the pages are
                self._fw_bar.remove_tab(self._fw_tabs.entries.index(tab))

    def _fw_place_of(self, page: Control) -> int:
        if (index := page.get_index()) == self.get_child_count() - 1:
            return len(self._fw_pages) - 1
        return sum(each._fw in self._fw_pages for each in self.get_children()[:index])

    def _fw_show_current(self) -> None:
        page, before = self.get_current_tab_control(), self._fw_shown
        self._fw_shown = None if page is None else page._fw
        hidden = [before.node.hide] if before is not self._fw_shown and before in self._fw_pages else []
        self._fw_is_turning = True
        try:
            call_all([*hidden, *([] if page is None else [page.show])])
        finally:
            self._fw_is_turning = False

    def _fw_follow_visibility(self) -> None:
        """When a game shows or hides a page itself."""
        if self._fw_is_turning:
            return
        current, pages = self.get_current_tab_control(), (each.node for each in self._fw_pages)
        if (shown := next((each for each in pages if each.visible and each is not current), None)) is not None:
            self.current_tab = self.get_tab_idx_from_control(shown)
        elif current is not None and not current.visible:
            if self.deselect_enabled:
                self.current_tab = -1
            elif not (self.select_next_available() or self.select_previous_available()):
                self._fw_show_current()

    def _fw_save_parts(self) -> Any:
        return [tab.saved() for tab in self._fw_tabs.entries], self.current_tab

    def _fw_load_parts(self, saved: Any) -> None:
        for index, fields in enumerate(saved[0]):
            self._fw_tabs.update(index, **fields)
        self._fw_bar._fw_make_current(saved[1])

    # Layout

    def _fw_tabs_visible_changed(self) -> None:
        self._fw_bar.visible = self.tabs_visible
        if self._fw_popup_state is not None:
            self._fw_menu_button.visible = self.tabs_visible

    def _fw_look_changed(self) -> None:
        super()._fw_look_changed()
        if (bar := TabContainer._fw_bar.existing(self)) is not None:
            bar._fw_look_changed()

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_bar.queue_redraw()

    def _fw_header(self) -> tuple[Vector2, float, float]:
        """The room that the row of tabs needs, and how much of that is before the tabs and after them."""
        if not self.tabs_visible:
            return Vector2.ZERO, 0, 0
        look, alignment = self._fw_look, self.tab_alignment
        menu = 0 if self.get_popup() is None else self._fw_menu_button.get_combined_minimum_size().x
        before = look["side_margin"] * (alignment is HorizontalAlignment.LEFT)
        after = menu or look["side_margin"] * (alignment is HorizontalAlignment.RIGHT)
        needed = self._fw_bar.get_combined_minimum_size() + look["tabbar_background"].get_minimum_size()
        return needed + vector(before + after, 0), before, after

    def _fw_split(self) -> tuple[Rect2, Rect2]:
        """Into the row of tabs and the panel."""
        (width, height), tall = self.size, self._fw_header()[0].y
        is_below = self.tabs_position is TabPosition.BOTTOM
        return Rect2(0, (height - tall) * is_below, width, tall), Rect2(0, tall * (not is_below), width, height - tall)

    def _get_minimum_size(self) -> Vector2:
        pages = (each.node for each in self._fw_pages if each is self._fw_shown or self.use_hidden_tabs_for_min_size)
        page = reduce(Vector2.max, (each.get_combined_minimum_size() for each in pages), Vector2.ZERO)
        page, header = page + self._fw_look["panel"].get_minimum_size(), self._fw_header()[0]
        return vector(max(header.x, page.x), header.y + page.y)

    def _sort_children(self) -> None:
        (header, panel), (_, before, after), look = self._fw_split(), self._fw_header(), self._fw_look
        row = look["tabbar_background"].get_content_rect(header.size)
        row = Rect2(row.position + header.position, row.size)
        self.fit_child_in_rect(self._fw_bar, self._fw_as_laid_out(row.grow_individual(-before, 0, -after, 0)))
        if self.get_popup() is not None:
            place = row.grow_individual(after - row.size.x, 0, 0, 0)
            self.fit_child_in_rect(self._fw_menu_button, self._fw_as_laid_out(place))
        if (page := self.get_current_tab_control()) is not None:
            corner, size = look["panel"].get_content_rect(panel.size)
            page._fw_layout.move_to(*corner + panel.position)
            page._fw_layout.resize(*size)
        self.queue_redraw()

    def _fw_draw(self) -> None:
        for name, rect in zip(("tabbar_background", "panel"), self._fw_split(), strict=True):
            self._fw_look[name].draw(self, rect)
