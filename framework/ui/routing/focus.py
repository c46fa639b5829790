"""Who has the focus. There is one for each local player who wants one, and a shared one, numbered 0."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.input import InputEvent, InputEventKey
from framework.ui.routing.picking import is_control

if TYPE_CHECKING:
    from framework.ui.control.control import Control
    from framework.ui.routing.gui import Gui

SHARED = 0


class Focus:
    def __init__(self, gui: Gui) -> None:
        self.owners: dict[int, Control] = {}
        self._gui = gui
        self._ringless: set[int] = set()  # the players whose focus came from a click
        self._typist: int | None = None  # the player whose focus is a text field that has the keyboard
        self._text_input = (False, False)

    def give(self, control: Control, player: int, is_shown: bool = True) -> None:
        if not control._fw_can_take_focus() or not self._gui.popups.allows(control):
            return
        self._gui.tree.input.for_player(player)  # gives the player a seat, so that events name them
        if self.owners.get(player) is not control:
            if player in self.owners:
                self.take_from(self.owners[player], player)
            if player in self.owners or not control._fw_can_take_focus():  # a listener had other ideas
                return
        is_news = not self.is_held_by(control)
        self.owners[player] = control
        self._ringless = self._ringless - {player} if is_shown else self._ringless | {player}
        self.update_text_input()
        control._fw_focus_changed()
        for ancestor in control.ancestors() if is_shown else ():
            if is_control(ancestor):
                ancestor._fw_bring_into_view(control)
        if is_news:
            control.focus_entered.emit()
            if self.is_held_by(control):
                control.get_viewport()._fw.emit("gui_focus_changed", (control,))

    def take_from(self, control: Control, player: int | None = None) -> None:
        losers = [each for each in self.players_of(control) if player in (None, each)]
        for each in losers:
            del self.owners[each]
        if losers:
            self.update_text_input()
            control._fw_focus_changed()
            if not self.is_held_by(control):
                control.focus_exited.emit()

    def players_of(self, control: Control, shown_only: bool = False) -> list[int]:
        hidden = self._ringless if shown_only and not control._fw_is_text_field else ()
        return sorted(player for player, owner in self.owners.items() if owner is control and player not in hidden)

    def is_held_by(self, control: Control) -> bool:
        for owner in self.owners.values():  # noqa: SIM110  # each redraw asks, and `any` takes four times as long
            if owner is control:
                return True
        return False

    def is_shown(self, player: int) -> bool:
        return player not in self._ringless

    def player_for(self, event: InputEvent) -> int:
        """Whose focus an event works. A player who has none of their own uses the shared one."""
        if self._typist is not None and isinstance(event, InputEventKey):
            return self._typist
        if len(self.owners) > (SHARED in self.owners):
            for player in event.get_players():
                if player in self.owners and self.is_live(self.owners[player]):
                    return player
        return SHARED

    def is_live(self, control: Control) -> bool:
        """Whether its focus counts just now. A paused Control keeps it, but hears nothing."""
        return control.can_process() and self._gui.popups.allows(control)

    def update_text_input(self) -> None:
        tree, is_secret, self._typist = self._gui.tree, False, None
        for player, owner in self.owners.items():
            if owner._fw_is_text_field and player in (SHARED, tree.input.get_keyboard_player()) and self.is_live(owner):
                self._typist, is_secret = player, getattr(owner, "secret", False)
        if (state := (self._typist is not None, is_secret)) != self._text_input:
            self._text_input = state
            tree.input.set_text_input(*state)
