"""The popups that are open, and the focus that each must give back."""

from __future__ import annotations

from functools import partial
from itertools import dropwhile
from typing import TYPE_CHECKING, Any

from framework.core.errors import call_all
from framework.input import InputEvent, InputEventMouse
from framework.ui.routing.picking import is_within

if TYPE_CHECKING:
    from framework.ui.control.control import Control
    from framework.ui.routing.gui import Gui
    from framework.ui.widgets.popup import Popup

# By player: the focus owner's `_fw`, which lets go of it if it is freed, and whether it had a ring.
Saved = dict[int, tuple[Any, bool]]


class Modals:
    """A popup below a node with a `player` holds up that player only. Any other holds up everyone."""

    def __init__(self, gui: Gui) -> None:
        self.open: dict[Popup, Saved] = {}  # from the bottom up
        self._gui = gui

    def push(self, popup: Popup) -> None:
        focus = self._gui.focus
        saved = self.open[popup] = {}
        for player, owner in list(focus.owners.items()):
            if not self.allows(owner):
                saved[player] = owner._fw, focus.is_shown(player)
        self._gui.picker.version += 1
        call_all([partial(focus.take_from, owner.node, player) for player, (owner, _) in saved.items()])

    def pop(self, popup: Popup) -> None:
        focus = self._gui.focus
        self._gui.picker.version += 1
        above = list(dropwhile(lambda each: each is not popup, self.open))[1:]
        for player, (owner, is_shown) in self.open.pop(popup).items():
            current = focus.owners.get(player)
            if (heir := next((each for each in above if each.input.player in (0, player)), None)) is not None:
                self.open[heir][player] = owner, is_shown
            elif owner.is_inside_tree and (current is None or is_within(current, popup)):
                focus.give(owner.node, player, is_shown)

    def top_for(self, event: InputEvent) -> Popup | None:
        """The popup that this event cannot get past. A pointer is held up only on the popup's own surface."""
        for popup in reversed(self.open):
            is_elsewhere = isinstance(event, InputEventMouse) and event.surface != popup.get_viewport().surface
            if not is_elsewhere and popup.input.player in (0, *event.get_players()) and popup.can_process():
                return popup
        return None

    def top_over(self, control: Control) -> Popup | None:
        """The popup that this Control must be in to get input."""
        for popup in reversed(self.open):
            is_concerned = popup.input.player in (0, control.input.player)
            if is_concerned and popup.get_viewport() is control.get_viewport() and popup.can_process():
                return popup
        return None

    def allows(self, control: Control) -> bool:
        popup = self.top_over(control) if self.open else None
        return popup is None or is_within(control, popup)
