"""A Control's side of the focus."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.core import Rect2
from framework.ui.enums import FocusMode, Side
from framework.ui.theme.stylebox import StyleBoxFlat

if TYPE_CHECKING:
    from framework.ui.control.control import Control


def grab_focus(self: Control, player: int | None = None) -> None:
    """Takes the focus of a local player, or with 0 the shared one. The default is the `player` it is below.

    Nothing happens if it is hidden or disabled, or outside an open popup.
    """
    if self._fw_gui is None:
        raise RuntimeError(f"{self!r} is not in a tree yet: call grab_focus in _ready or later")
    if self.focus_mode is FocusMode.NONE:
        raise ValueError(f"{self!r} cannot take focus: set its focus_mode to FocusMode.ALL")
    self._fw_gui.focus.give(self, self.input.player if player is None else player)


def release_focus(self: Control, player: int | None = None) -> None:
    """Gives up one player's focus, or everyone's."""
    if self._fw_gui is not None:
        self._fw_gui.focus.take_from(self, player)


def has_focus(self: Control, player: int | None = None) -> bool:
    """Whether it has that player's focus, or anyone's."""
    players = self.get_focus_players()
    return bool(players) if player is None else player in players


def get_focus_players(self: Control) -> list[int]:
    """The players whose focus it has, with 0 for the shared focus."""
    return [] if self._fw_gui is None else self._fw_gui.focus.players_of(self)


def get_focus_neighbor(self: Control, side: Side) -> Control | str | None:
    """Reads `focus_neighbor_left` or one of the other three."""
    return getattr(self, f"focus_neighbor_{Side(side).name.lower()}")  # type: ignore[no-any-return]


def set_focus_neighbor(self: Control, side: Side, neighbor: Control | str | None) -> None:
    """Sets one of them."""
    setattr(self, f"focus_neighbor_{Side(side).name.lower()}", neighbor)


def find_next_valid_focus(self: Control) -> Control | None:
    """Where Tab would go."""
    return None if self._fw_gui is None else self._fw_gui.navigator.in_tab_order(self, 1)


def find_prev_valid_focus(self: Control) -> Control | None:
    """Where Shift+Tab would go."""
    return None if self._fw_gui is None else self._fw_gui.navigator.in_tab_order(self, -1)


def find_valid_focus_neighbor(self: Control, side: Side) -> Control | None:
    """Where an arrow key, the D-pad or the stick would go."""
    return None if self._fw_gui is None else self._fw_gui.navigator.towards(self, side)


def can_take_focus(self: Control) -> bool:
    is_unable = self._fw_is_greyed_out or self._fw_is_focus_off or self._fw.is_disabled() or self._fw.is_leaving
    return bool(self.focus_mode) and not is_unable and self.is_visible_in_tree()


def shows_focus(self: Control) -> bool:
    gui = self._fw_gui
    return gui is not None and gui.focus.is_held_by(self) and bool(gui.focus.players_of(self, shown_only=True))


def is_in_shortcut_context(self: Control) -> bool:
    context, owners = self.shortcut_context, () if self._fw_gui is None else self._fw_gui.focus.owners.values()
    return context is None or any(each is context or context._fw.is_ancestor_of(each._fw) for each in owners)


def draw_focus(self: Control, rect: Rect2, item: str = "focus") -> None:
    """A ring for each player, one inside the other. A click gives focus without one."""
    if self._fw_gui is None or not self._fw_gui.focus.is_held_by(self):
        return
    ring, colors = self._fw_look[item], self._fw_look["player_colors"]
    for index, player in enumerate(self._fw_gui.focus.players_of(self, shown_only=True)):
        if player and isinstance(ring, StyleBoxFlat):
            ring = ring.duplicate(border_color=colors[(player - 1) % len(colors)])
        ring.draw(self, rect.grow(-3 * index))


def focus_linked(self: Control) -> None:
    self._fw.on_free(focus_linked, self._fw_unlink_focus)  # neighbours name each other, which is a cycle


def unlink_focus(self: Control) -> None:
    for name in ("next", "previous", *(f"neighbor_{side.name.lower()}" for side in Side)):
        vars(self).pop(f"_fw_focus_{name}", None)
    vars(self).pop("_fw_shortcut_context", None)
