"""`PopupMenu`."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, partial
from itertools import takewhile
from typing import Any

from framework.canvas import Texture2D
from framework.core import Property, Rect2, Signal, Vector2i
from framework.core.color import as_color
from framework.core.conversions import none_or, not_negative
from framework.core.errors import call_all
from framework.graphics.texture import as_texture
from framework.input import InputEvent, InputEventMouse, InputEventMouseButton
from framework.input.devices import WHEEL_DIRECTIONS
from framework.scene import AutoTranslateMode
from framework.text.enums import TextDirection
from framework.ui.lists.entries import Entries, Fields, as_is, place_in, whole, whole_size
from framework.ui.menus.items import Accelerator, Check, MenuItem, as_accelerator
from framework.ui.menus.opener import Opener
from framework.ui.menus.painter import SIZE_COUNT
from framework.ui.menus.rows import MenuRows
from framework.ui.parts import HidesParts, Part
from framework.ui.theme.text import as_text
from framework.ui.widgets.popup import Popup
from framework.ui.widgets.shortcut import Shortcut

_field = Fields("_fw_items")


class PopupMenu(HidesParts, Popup):
    """A popup list that closes when an item is chosen. Open it with `popup(rect)`.

    An item's id is its index when it was added, unless you give one. Its `accel` is a key or a binding's name, such
    as `"ctrl+s"`, which chooses it while the menu is open, or at any time through a `MenuButton` or a `MenuBar`.
    """

    index_pressed = Signal[int]()
    id_pressed = Signal[int]()
    id_focused = Signal[int]()
    """Emitted when keys or a gamepad move the highlight."""
    menu_changed = Signal[()]()
    """Emitted when an item is added, removed or changed."""

    hide_on_item_selection = True
    """Whether choosing an item that has no box closes it."""
    hide_on_checkable_item_selection = True
    """Whether choosing one that has a box does."""
    hide_on_state_item_selection = False
    """Whether choosing one that has several states does."""
    submenu_popup_delay = Property(0.2, not_negative)
    """How many seconds the pointer rests on an item before its submenu opens."""
    allow_search = True
    """Whether typing goes to the next item that starts so."""
    max_size = Property(Vector2i(0, 0), whole_size, "_fw_look_changed")
    """Unless 0, a width and a height that its items do not push it beyond. It scrolls instead."""
    title = Property("", as_text, "_fw_title_changed")
    """What a `MenuBar` calls it. With none, that is its name."""

    _fw_derived = ("items", "item_count")
    _fw_remade = ("_fw_items",)
    _fw_saved_items = property(None, lambda self, saved: self._fw_items.apply_saved(*saved, _blank))

    get_item_text, set_item_text = _field("text", as_text, "An item's text.")
    get_item_id, set_item_id = _field("id", int, "An item's id.")
    get_item_icon, set_item_icon = _field("icon", as_texture, "An item's picture.")
    get_item_icon_max_width, set_item_icon_max_width = _field("icon_max_width", whole, "The icon's greatest width.")
    get_item_icon_modulate, set_item_icon_modulate = _field("icon_modulate", as_color, "The tint of the icon.")
    is_item_disabled, set_item_disabled = _field("disabled", bool, "Whether an item is grey, and cannot be chosen.")
    is_item_checked, set_item_checked = _field("checked", bool, "Whether an item's box is ticked.")
    is_item_separator, set_item_as_separator = _field("is_separator", bool, "Whether an item is a line or a heading.")
    get_item_metadata, set_item_metadata = _field("metadata", as_is, "Any value that is kept with an item.")
    get_item_tooltip, set_item_tooltip = _field("tooltip", as_text, "An item's tooltip.")
    get_item_indent, set_item_indent = _field("indent", whole, "How many steps an item is moved in by.")
    get_item_accelerator, set_item_accelerator = _field("accelerator", as_accelerator, "An item's `accel`.")
    get_item_multistate, set_item_multistate = _field("state", whole, "Which of its states an item is in.")
    get_item_multistate_max, set_item_multistate_max = _field("max_states", whole, "How many states it has.")
    get_item_submenu, set_item_submenu = _field("submenu", as_text, "The path from here to an item's submenu.")
    is_item_shortcut_disabled, set_item_shortcut_disabled = _field(
        "is_shortcut_disabled", bool, "Whether its shortcut is off."
    )
    get_item_language, set_item_language = _field("language", as_text, "The language that its text is shaped for.")
    get_item_text_direction, set_item_text_direction = _field(
        "text_direction", TextDirection, "Which way its text reads."
    )
    get_item_auto_translate_mode, set_item_auto_translate_mode = _field(
        "auto_translate_mode", AutoTranslateMode, "Whether an item's text is translated."
    )

    @cached_property
    def _fw_items(self) -> Entries[MenuItem]:
        return Entries(self, SIZE_COUNT)

    @Part
    def _fw_rows(self) -> MenuRows:
        return MenuRows(name="Rows")

    @property
    def items(self) -> list[str]:
        """The text of each item. Setting it replaces them all."""
        return [item.text for item in self._fw_items.entries]

    @items.setter
    def items(self, texts: Iterable[str]) -> None:
        self._fw_items.replace([_blank(index, text) for index, text in enumerate(texts)])

    @property
    def item_count(self) -> int:
        """How many items there are. Setting it adds empty ones, or removes the last."""
        return len(self._fw_items.entries)

    @item_count.setter
    def item_count(self, count: int) -> None:
        self._fw_items.resize(count, _blank)

    # Adding and removing

    def add_item(self, text: str, id: int = -1, accel: Accelerator = None) -> None:
        """Adds a last item."""
        self._fw_add(text, id, accel)

    def add_icon_item(self, icon: Texture2D, text: str, id: int = -1, accel: Accelerator = None) -> None:
        """Adds a last item with a picture."""
        self._fw_add(text, id, accel, icon=as_texture(icon))

    def add_check_item(self, text: str, id: int = -1, accel: Accelerator = None) -> None:
        """Adds a last item with a box. Choosing it does not tick it: call `toggle_item_checked`."""
        self._fw_add(text, id, accel, check=Check.BOX)

    def add_icon_check_item(self, icon: Texture2D, text: str, id: int = -1, accel: Accelerator = None) -> None:
        """`add_check_item` with a picture."""
        self._fw_add(text, id, accel, icon=as_texture(icon), check=Check.BOX)

    def add_radio_check_item(self, text: str, id: int = -1, accel: Accelerator = None) -> None:
        """`add_check_item` with a round box."""
        self._fw_add(text, id, accel, check=Check.RADIO)

    def add_icon_radio_check_item(self, icon: Texture2D, text: str, id: int = -1, accel: Accelerator = None) -> None:
        """`add_radio_check_item` with a picture."""
        self._fw_add(text, id, accel, icon=as_texture(icon), check=Check.RADIO)

    def add_multistate_item(
        self, text: str, max_states: int, default_state: int = 0, id: int = -1, accel: Accelerator = None
    ) -> None:
        """Adds a last item that keeps a number below `max_states`, for `toggle_item_multistate`."""
        self._fw_add(text, id, accel, max_states=whole(max_states), state=whole(default_state))

    def add_shortcut(self, shortcut: Shortcut, id: int = -1, is_global: bool = False, allow_echo: bool = False) -> None:
        """Adds a last item that a `Shortcut` chooses. Its text is the shortcut's `resource_name`."""
        self._fw_add_shortcut(shortcut, id, is_global=is_global, allows_echo=allow_echo)

    def add_icon_shortcut(
        self, icon: Texture2D, shortcut: Shortcut, id: int = -1, is_global: bool = False, allow_echo: bool = False
    ) -> None:
        """`add_shortcut` with a picture."""
        self._fw_add_shortcut(shortcut, id, is_global=is_global, allows_echo=allow_echo, icon=as_texture(icon))

    def add_check_shortcut(self, shortcut: Shortcut, id: int = -1, is_global: bool = False) -> None:
        """`add_shortcut` with a box."""
        self._fw_add_shortcut(shortcut, id, is_global=is_global, check=Check.BOX)

    def add_icon_check_shortcut(
        self, icon: Texture2D, shortcut: Shortcut, id: int = -1, is_global: bool = False
    ) -> None:
        """`add_shortcut` with a picture and a box."""
        self._fw_add_shortcut(shortcut, id, is_global=is_global, check=Check.BOX, icon=as_texture(icon))

    def add_radio_check_shortcut(self, shortcut: Shortcut, id: int = -1, is_global: bool = False) -> None:
        """`add_shortcut` with a round box."""
        self._fw_add_shortcut(shortcut, id, is_global=is_global, check=Check.RADIO)

    def add_icon_radio_check_shortcut(
        self, icon: Texture2D, shortcut: Shortcut, id: int = -1, is_global: bool = False
    ) -> None:
        """`add_shortcut` with a picture and a round box."""
        self._fw_add_shortcut(shortcut, id, is_global=is_global, check=Check.RADIO, icon=as_texture(icon))

    def add_submenu_item(self, text: str, submenu: str, id: int = -1) -> None:
        """Adds a last item that opens the child with this name."""
        self._fw_add(text, id, submenu=as_text(submenu))

    def add_submenu_node_item(self, text: str, submenu: PopupMenu, id: int = -1) -> None:
        """Adds a last item that opens another menu, which becomes a child of this one."""
        self._fw_add(text, id, submenu_state=self._fw_adopt(submenu))

    def add_separator(self, text: str = "", id: int = -1) -> None:
        """Adds a line, or with text a heading. It has an index, but no id unless given, and cannot be chosen."""
        item = _blank(id, text)
        item.is_separator = True
        self._fw_items.append(item)

    def remove_item(self, index: int) -> None:
        """Removes an item."""
        index = place_in(self._fw_items.entries, index)
        if (rows := PopupMenu._fw_rows.existing(self)) is not None:
            rows.close_submenu()
            rows.current = -1 if rows.current == index else rows.current - (rows.current > index)
        self._fw_items.splice(index, None)
        self._fw_entries_changed()

    def clear(self, free_submenus: bool = False) -> None:
        """Removes every item."""
        for submenu in list(map(self.get_item_submenu_node, range(self.item_count * free_submenus))):
            if submenu is not None:
                submenu.queue_free()
        self._fw_items.replace([])

    # Items

    def get_item_index(self, id: int) -> int:
        """The index of the item with this id, or -1."""
        return next((index for index, item in enumerate(self._fw_items.entries) if item.id == id), -1)

    def is_item_checkable(self, index: int) -> bool:
        """Whether an item has a box of either shape."""
        return bool(self._fw_items[index].check)

    def set_item_as_checkable(self, index: int, enable: bool) -> None:
        """Gives an item a square box, or none."""
        self._fw_items.update(index, check=Check.BOX if enable else Check.NONE)

    def is_item_radio_checkable(self, index: int) -> bool:
        """Whether an item has a round box."""
        return self._fw_items[index].check is Check.RADIO

    def set_item_as_radio_checkable(self, index: int, enable: bool) -> None:
        """Gives an item a round box, or none."""
        self._fw_items.update(index, check=Check.RADIO if enable else Check.NONE)

    def toggle_item_checked(self, index: int) -> None:
        """Ticks an item's box, or clears it."""
        self.set_item_checked(index, not self.is_item_checked(index))

    def toggle_item_multistate(self, index: int) -> None:
        """Moves an item on to its next state, or from the last to the first."""
        if count := self.get_item_multistate_max(index):
            self.set_item_multistate(index, (self.get_item_multistate(index) + 1) % count)

    def get_item_shortcut(self, index: int) -> Shortcut | None:
        """The `Shortcut` that chooses an item."""
        return self._fw_items[index].shortcut

    def set_item_shortcut(self, index: int, shortcut: Shortcut | None, is_global: bool = False) -> None:
        """Sets the `Shortcut` that chooses an item."""
        self._fw_items.update(index, shortcut=none_or(Shortcut)(shortcut), is_global=is_global)

    def get_item_submenu_node(self, index: int) -> PopupMenu | None:
        """The menu that an item opens."""
        item = self._fw_items[index]
        found = self.get_node_or_null(item.submenu) if item.submenu else item.submenu_state and item.submenu_state.node
        return found if isinstance(found, PopupMenu) and found.get_parent() is self else None

    def set_item_submenu_node(self, index: int, submenu: PopupMenu) -> None:
        """Has an item open another menu, which becomes a child of this one."""
        self._fw_items.update(index, submenu="", submenu_state=self._fw_adopt(submenu))

    def get_item_rect(self, index: int) -> Rect2:
        """Where an item is in the viewport, while the menu is open."""
        rect = self._fw_rows.rect_of(place_in(self._fw_items.entries, index))
        return self._fw_rows.get_global_transform_with_canvas() * rect

    # Choosing

    def get_focused_item(self) -> int:
        """The index of the highlighted item, or -1."""
        return -1 if (rows := PopupMenu._fw_rows.existing(self)) is None else rows.current

    def set_focused_item(self, index: int) -> None:
        """Moves the highlight, while it is open. -1 leaves no item highlighted."""
        if self._fw_is_open and (index == -1 or self._fw_items[index].can_be_chosen):
            self._fw_rows.light(index if index == -1 else place_in(self._fw_items.entries, index))
            self._fw_focus_first()

    def scroll_to_item(self, index: int) -> None:
        """Scrolls as little as shows an item."""
        corner, size = self._fw_rows.rect_of(place_in(self._fw_items.entries, index))
        self._fw_rows._fw_bars.reveal(Rect2(corner + self._fw_rows._fw_bars.offset, size))

    def activate_item_by_event(self, event: InputEvent, for_global_only: bool = False) -> bool:
        """Chooses the item, here or in a submenu, that the event is the shortcut of. Returns whether there is one."""
        for index, item in enumerate(self._fw_items.entries if event.is_pressed() else ()):
            if item.answers_to(event, for_global_only):
                self._fw_choose(index)
                return True
            submenu = self.get_item_submenu_node(index) if item.has_submenu and item.can_be_chosen else None
            if submenu is not None and submenu.activate_item_by_event(event, for_global_only):
                return True
        return False

    def _fw_choose(self, index: int) -> None:
        item = self._fw_items[index]
        kind = "checkable_" if item.check else "state_" if item.max_states else ""
        closing = takewhile(lambda menu: getattr(menu, f"hide_on_{kind}item_selection"), self._fw_chain())
        call_all([menu.hide for menu in closing])
        self.id_pressed.emit(item.id)
        self.index_pressed.emit(index)

    # Changes

    def _fw_add(self, text: str, id: int, accel: Accelerator = None, **fields: Any) -> None:
        item = _blank(len(self._fw_items.entries) if id == -1 else id, text)
        if fields or accel:
            vars(item).update(fields, accelerator=as_accelerator(accel))
        self._fw_items.append(item)

    def _fw_add_shortcut(self, shortcut: Shortcut, id: int, **fields: Any) -> None:
        self._fw_add(shortcut.resource_name, id, shortcut=none_or(Shortcut)(shortcut), **fields)

    def _fw_adopt(self, submenu: PopupMenu) -> Any:
        if not isinstance(submenu, PopupMenu):
            raise TypeError(f"a submenu is a PopupMenu, and cannot be {submenu!r}")
        return (submenu if submenu.get_parent() is self else self.add_child(submenu))._fw

    def _fw_entries_changed(self) -> None:
        if (rows := PopupMenu._fw_rows.existing(self)) is not None:
            rows.current = rows.current if rows.current < self.item_count else -1
            rows._fw_entries_changed()
        if isinstance(holder := self.get_parent(), Opener):
            holder._fw_menu_changed()
        self._fw.emit("menu_changed")

    def _fw_title_changed(self) -> None:
        if isinstance(holder := self.get_parent(), Opener):
            holder._fw_look_changed()

    def _fw_look_changed(self) -> None:
        super()._fw_look_changed()
        if (rows := PopupMenu._fw_rows.existing(self)) is not None:  # before which nothing is measured
            self._fw_items.forget_sizes()
            rows._fw_look_changed()

    def _fw_save_parts(self) -> dict[int, dict[str, Any]]:
        saved = {index: item.saved() for index, item in enumerate(self._fw_items.entries)}
        for index, item in enumerate(self._fw_items.entries):
            if item.submenu_state is not None and (submenu := self.get_item_submenu_node(index)) is not None:
                saved[index]["submenu"] = submenu.name
        return saved

    def _fw_load_parts(self, saved: dict[int, dict[str, Any]]) -> None:
        self._fw_items.apply_saved(len(saved), saved, _blank)

    # Opening and closing

    def _fw_chain(self) -> list[PopupMenu]:
        """Itself, and each menu that it is a submenu of."""
        return list(takewhile(lambda each: isinstance(each, PopupMenu), (self, *self.ancestors())))  # type: ignore[arg-type]

    def _fw_opener(self) -> Opener | None:
        return holder if isinstance(holder := self._fw_chain()[-1].get_parent(), Opener) else None

    def _fw_open_beside(self, rect: Rect2, top: float) -> None:
        if not self._fw_announce_popup():
            return
        width = self._fw_screen_size().x
        sides = [rect.end.x, rect.position.x - width][:: -1 if self.is_layout_rtl() else 1]
        x = next((each for each in sides if 0 <= each <= self.get_viewport().size.x - width), sides[0])
        self._fw_place_in(
            Rect2(x, top - self._fw_look["panel"].content_margin_top * self._fw_screen_scale().y, width, 0)
        )
        self.show()

    def _fw_on_screen(self) -> Rect2:
        return self.get_global_transform_with_canvas() * self._fw_own_rect()

    def _fw_fill_popup(self) -> None:
        self._fw_rows.follow_screen()  # since the viewport may have changed
        if not self._fw_is_open and any(item.accelerator or item.shortcut for item in self._fw_items.entries):
            self._fw_look_changed()  # and so may bindings

    def _fw_set_open(self, is_open: bool) -> None:
        if is_open and not self._fw_is_open and not self._fw.is_leaving:
            self._fw_rows.light_first(range(self.item_count * (not self._fw_look.is_godot)))
        elif self._fw_is_open and not is_open:
            submenus = [each.hide for each in self.get_children() if isinstance(each, PopupMenu)]
            call_all([*submenus, partial(super()._fw_set_open, False), self.hide])
            return
        super()._fw_set_open(is_open)

    def _fw_pointed_outside(self, event: InputEventMouse) -> None:
        is_click = isinstance(event, InputEventMouseButton) and event.button_index not in WHEEL_DIRECTIONS
        chain, opener = self._fw_chain(), self._fw_opener()
        if under := [each for each in chain[1:] if each._fw_on_screen().has_point(event.position)]:
            under[0]._fw_rows.follow_pointer(event, event.position)
        elif is_click and not self.exclusive:
            chain[-1]._fw_dismiss_popup()
        elif opener is not None and not is_click:
            opener._fw_pointed_past_menu(event.position)


def _blank(id: int, text: str = "") -> MenuItem:
    item = MenuItem()
    item.id, item.text = id, as_text(text)
    return item
