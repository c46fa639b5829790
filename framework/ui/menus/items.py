"""The items of a `PopupMenu`."""

from __future__ import annotations

from enum import IntEnum
from typing import Any

from framework.input import Input, InputEvent, InputEventAction, InputEventKey, Key
from framework.ui.lists.entries import Entry
from framework.ui.widgets.shortcut import Shortcut

Accelerator = Key | str | None


class Check(IntEnum):
    NONE = 0
    BOX = 1
    RADIO = 2


class MenuItem(Entry):
    id = 0
    is_separator = checked = False
    check = Check.NONE
    indent = state = max_states = 0
    accelerator: Accelerator = None
    shortcut: Shortcut | None = None
    is_global = allows_echo = is_shortcut_disabled = False
    submenu = ""
    submenu_state: Any = None  # its `_fw`, which lets go of it when it is freed

    @property
    def can_be_chosen(self) -> bool:
        return not (self.disabled or self.is_separator)

    @property
    def has_submenu(self) -> bool:
        return bool(self.submenu) or (self.submenu_state is not None and not self.submenu_state.is_freed)

    def keys(self) -> Shortcut | None:
        return self.shortcut or shortcut_for(self.accelerator)

    def keys_label(self, source: Input) -> str:
        if (keys := self.keys()) is None or not keys.events:
            return ""
        if isinstance(first := keys.events[0], InputEventAction):
            return source.get_action_label(first.action) if source.has_action(first.action) else ""
        return source.get_binding_label(first)

    def answers_to(self, event: InputEvent, only_global: bool) -> bool:
        if not self.can_be_chosen or self.is_shortcut_disabled or (keys := self.keys()) is None:
            return False
        is_wanted = (self.is_global or not only_global) and (self.allows_echo or not event.is_echo())
        return is_wanted and keys.matches_event(event)


def shortcut_for(accelerator: Accelerator) -> Shortcut | None:
    if not accelerator:
        return None
    return Shortcut(events=[accelerator if isinstance(accelerator, str) else InputEventKey(keycode=Key(accelerator))])


def as_accelerator(accelerator: Accelerator) -> Accelerator:
    return None if shortcut_for(accelerator) is None else accelerator
