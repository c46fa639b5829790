"""Keys, gamepads and injected actions: to the focused Control first, and then to navigation."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from framework.input import InputEvent, InputEventAxis, InputEventKey
from framework.input.builtin_actions import is_builtin
from framework.ui.events import is_press_of, source_of
from framework.ui.routing.navigation import SIDES, TAB_STEPS
from framework.ui.routing.picking import is_within

if TYPE_CHECKING:
    from framework.ui.control.control import Control
    from framework.ui.routing.gui import Gui

REPEAT_DELAY = 0.4
REPEAT_INTERVAL = 0.1
_MOVES = (*TAB_STEPS, *SIDES)
_REPEATING = (*_MOVES, "ui_page_up", "ui_page_down")
_SLACK = 1e-6


class Repeat(NamedTuple):
    source: object
    action: str
    echo: InputEvent
    due: float


class Keys:
    def __init__(self, gui: Gui) -> None:
        self.repeats: dict[int, Repeat] = {}  # by the player whose focus it moves
        self.player = 0  # whose focus the current event works
        self._gui = gui
        self._receivers: dict[object, Control] = {}  # for each press, the Control that must hear of its release

    def offer(self, event: InputEvent) -> Control | None:
        if event.is_echo():  # of a press that the UI let by
            receiver = self._receivers.get(source_of(event))
            is_wanted = receiver is not None and receiver.has_focus() and not _is_move(event)
            return receiver if receiver is not None and is_wanted and self._gui.deliver(receiver, event) else None
        player, seen = self._as_seen(event)
        if self._gui.drags.open and (carrier := self._gui.drags.offer_key(seen, player)) is not None:
            return carrier
        owner, popup, taker = self._live_owner(player), self._gui.popups.top_for(event), None
        if owner is None or (popup is not None and not is_within(owner, popup)):
            taker = self._start_focus(seen, popup)
        elif self._press(owner, player, seen) or (isinstance(event, InputEventAxis) and self._wants_stick(owner, seen)):
            taker = owner
        if taker is None and popup is not None:
            popup._fw_take_leftover(seen)
            return popup
        return taker

    def follow(self, event: InputEvent, is_ours: bool) -> Control | None:
        source = source_of(event)
        _, seen = self._as_seen(event)
        if (self._gui.drags.open or self._gui.drags.accepts) and event.is_released():
            self._gui.drags.follow_key(event)
        is_repeating = False
        for each, repeat in list(self.repeats.items()):
            if repeat.source == source:
                is_repeating = True
                if event.canceled or event.is_released() or _as_seen_by(event, each).is_action_released(repeat.action):
                    del self.repeats[each]
        if isinstance(event, InputEventAxis) and is_ours and seen.get_pressed_actions():
            return self._receivers.get(source) if (taker := self.offer(event)) is None else taker
        is_over = event.is_released() or (isinstance(event, InputEventAxis) and not event.axis_value)
        receiver = self._receivers.pop(source, None) if is_over else self._receivers.get(source)
        is_unwanted_echo = event.is_echo() and (is_repeating or receiver is None or not receiver.has_focus())
        if receiver is not None and not is_unwanted_echo:
            self._gui.deliver(receiver, seen)
        return receiver

    def run_repeats(self) -> None:
        """Held directions repeat on the tree's clock, so that keys, D-pads and sticks all keep one pace."""
        now = self._gui.now
        for player, repeat in list(self.repeats.items()):
            if now + _SLACK >= repeat.due:
                is_late = now > repeat.due + REPEAT_INTERVAL  # a long frame takes one step, not a burst
                self.repeats[player] = repeat._replace(due=(now if is_late else repeat.due) + REPEAT_INTERVAL)
                owner = self._live_owner(player)
                if owner is None:
                    self.repeats.pop(player, None)
                elif not self._gui.deliver(owner, repeat.echo):
                    self._navigate(owner, player, repeat.echo)

    def let_go(self) -> list[Control]:
        """Forgets every press, and returns the Controls that were waiting for a release."""
        receivers, self._receivers = list(self._receivers.values()), {}
        self.repeats.clear()
        return receivers

    def forget(self, control: Control) -> None:
        if self._receivers:
            self._receivers = {source: each for source, each in self._receivers.items() if each is not control}

    def _as_seen(self, event: InputEvent) -> tuple[int, InputEvent]:
        player = self.player = self._gui.focus.player_for(event)
        return player, _as_seen_by(event, player)

    def _live_owner(self, player: int) -> Control | None:
        owner = self._gui.focus.owners.get(player)
        return owner if owner is not None and self._gui.focus.is_live(owner) else None

    def _press(self, owner: Control, player: int, event: InputEvent) -> bool:
        source = source_of(event)
        if source is not None:
            self._receivers[source] = owner
        is_accepted = (
            self._drag_from(owner, player, event) if owner._fw_gives_drags else self._gui.deliver(owner, event)
        )
        if source is not None and source not in self._receivers:  # a listener took it away, and it will hear no release
            owner._fw_abandon_press()
        if is_accepted:
            if owner._fw_is_text_field and isinstance(event, InputEventKey):  # typing repeats at the system's own rate
                return True
        elif not self._navigate(owner, player, event):
            return False
        if action := next((each for each in _REPEATING if is_press_of(event, each)), None):
            self.repeats[player] = Repeat(source, action, event.as_echo(action), self._gui.now + REPEAT_DELAY)
        return True

    def _drag_from(self, owner: Control, player: int, event: InputEvent) -> bool:
        """`ui_accept` picks up. From a Control that uses it too, as a button does, moving while it is held does."""
        gui, drags = self._gui, self._gui.drags
        if (
            player in drags.accepts
            and _is_move(event)
            and drags.pick_up_focused(owner, player, drags.accepts.pop(player))
        ):
            owner._fw_abandon_press()
        is_accepted = owner._fw_gui is not None and gui.deliver(owner, event)
        if not is_press_of(event, "ui_accept") or owner._fw_gui is None:
            return is_accepted
        if is_accepted:
            drags.accepts[player] = source_of(event)
        return is_accepted or drags.pick_up_focused(owner, player, source_of(event))

    def _navigate(self, owner: Control, player: int, event: InputEvent) -> bool:
        for action in _MOVES:
            target = self._gui.navigator.after(owner, action) if is_press_of(event, action) and owner._fw_gui else None
            if target is not None:
                self._gui.focus.give(target, player)
                return True
        return False

    def _start_focus(self, event: InputEvent, popup: Control | None) -> Control | None:
        """With no focus, Tab finds one unless the game has a use for it. In a popup, so does any direction."""
        gui = self._gui
        for action in TAB_STEPS if popup is None else _MOVES:
            if is_press_of(event, action) and (popup is not None or all(map(is_builtin, event.get_actions()))):
                scope = gui.tree.root if popup is None else popup
                player = scope.input.player
                if (first := gui.navigator.first_in(scope, player, TAB_STEPS.get(action, 1))) is not None:
                    gui.focus.give(first, player)
                    return first
        return None

    def _wants_stick(self, owner: Control, event: InputEvent) -> bool:
        """A stick passes a game's deadzone before a menu's. If it is on its way to the menu, the game must not move."""
        if owner._fw_gui is None or not event.get_pressed_actions():
            return False
        input_map = self._gui.tree.input_map
        for action in SIDES:
            if action in event.get_actions() and input_map.event_is_action(event, action):
                return action in owner._fw_used_directions() or self._gui.navigator.after(owner, action) is not None
        return False


def _as_seen_by(event: InputEvent, player: int) -> InputEvent:
    return (event.for_player(player) if player else None) or event


def _is_move(event: InputEvent) -> bool:
    return any(is_press_of(event, action) for action in _REPEATING)
