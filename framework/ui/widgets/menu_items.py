"""The items of a `PopupMenu` or an `OptionButton`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from framework.canvas import Texture2D
from framework.core import Resource
from framework.graphics.texture import as_texture
from framework.ui.theme.text import as_text

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Check(IntEnum):
    NONE = 0
    BOX = 1
    RADIO = 2


class Item(NamedTuple):
    text: str
    id: int
    disabled: bool = False
    metadata: Any = None
    icon: Texture2D | None = None
    is_separator: bool = False
    check: Check = Check.NONE
    is_checked: bool = False


class MenuItems(Resource):
    """A list of items, each with its text and an id. A Control holds it as `_fw_items`."""

    def __init__(self) -> None:
        self.entries: list[Item] = []

    def set_texts(self, texts: Iterable[str]) -> None:
        self.entries = [Item(as_text(text), index) for index, text in enumerate(texts)]

    def add_item(self, text: str, id: int = -1) -> None:
        """Adds a last item. Its id is its index unless given."""
        self._fw_append(Item(as_text(text), len(self.entries) if id == -1 else id))

    def add_icon_item(self, icon: Texture2D, text: str, id: int = -1) -> None:
        """Adds a last item with a picture."""
        self.add_item(text, id)
        self.set_item_icon(-1, icon)

    def add_check_item(self, text: str, id: int = -1) -> None:
        """Adds a last item with a box. Choosing it does not tick it: call `set_item_checked`."""
        self.add_item(text, id)
        self._fw_change_item(-1, check=Check.BOX)

    def add_radio_check_item(self, text: str, id: int = -1) -> None:
        """`add_check_item` with a round box."""
        self.add_item(text, id)
        self._fw_change_item(-1, check=Check.RADIO)

    def is_item_checked(self, index: int) -> bool:
        """Whether an item's box is ticked."""
        return self.entries[index].is_checked

    def set_item_checked(self, index: int, checked: bool) -> None:
        """Ticks an item's box, or clears it."""
        self._fw_change_item(index, is_checked=checked)

    def add_separator(self, text: str = "") -> None:
        """Adds a line, or with text a heading. It has an index, but cannot be chosen."""
        self._fw_append(Item(as_text(text), len(self.entries), disabled=True, is_separator=True))

    def remove_item(self, index: int) -> None:
        """Removes an item."""
        del self.entries[index]
        self.emit_changed()

    def clear(self) -> None:
        """Removes every item."""
        self.entries = []

    def get_item_text(self, index: int) -> str:
        """An item's text."""
        return self.entries[index].text

    def set_item_text(self, index: int, text: str) -> None:
        """Changes an item's text."""
        self._fw_change_item(index, text=as_text(text))

    def get_item_id(self, index: int) -> int:
        """An item's id."""
        return self.entries[index].id

    def set_item_id(self, index: int, id: int) -> None:
        """Changes an item's id."""
        self._fw_change_item(index, id=id)

    def get_item_icon(self, index: int) -> Texture2D | None:
        """An item's picture."""
        return self.entries[index].icon

    def set_item_icon(self, index: int, icon: Texture2D | None) -> None:
        """Changes an item's picture."""
        self._fw_change_item(index, icon=as_texture(icon))

    def get_item_index(self, id: int) -> int:
        """The index of the item with this id, or -1."""
        return next((index for index, item in enumerate(self.entries) if item.id == id), -1)

    def is_item_disabled(self, index: int) -> bool:
        """Whether the player cannot choose an item."""
        return self.entries[index].disabled

    def set_item_disabled(self, index: int, disabled: bool) -> None:
        """Greys an item out."""
        self._fw_change_item(index, disabled=disabled)

    def get_item_metadata(self, index: int) -> Any:
        """What `set_item_metadata` stored."""
        return self.entries[index].metadata

    def set_item_metadata(self, index: int, metadata: Any) -> None:
        """Keeps any value with an item."""
        self._fw_change_item(index, metadata=metadata)

    def _fw_apply_saved(self, count: int | None, changes: Mapping[int, Mapping[str, Any]]) -> None:
        """A Godot scene gives how many items there are, and what is special about each."""
        items = self.entries[:count]
        items += [Item("", index) for index in range(len(items), count or 0)]
        for index in changes.keys() & range(len(items)):
            item = items[index]._replace(**changes[index])
            items[index] = item._replace(
                id=index if item.id < 0 else item.id, disabled=item.disabled or item.is_separator
            )
        self.entries = items

    def _fw_append(self, item: Item) -> None:
        self.entries.append(item)
        self.emit_changed()

    def _fw_change_item(self, index: int, **changes: Any) -> None:
        self.entries[index] = self.entries[index]._replace(**changes)
        self.emit_changed()


def delegate(
    method: Callable[Concatenate[MenuItems, Arguments], Result],
) -> Callable[Concatenate[Any, Arguments], Result]:
    """Makes one of the list's methods a method of the Control that holds it."""

    @wraps(method)
    def call(control: Any, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        return method(control._fw_items, *arguments, **keywords)

    return call
