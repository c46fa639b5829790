"""The stage of the dispatch in which Controls see events."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NoReturn

from framework import ui
from framework.canvas.redraws import Redraws
from framework.core.errors import call_all, first_failure
from framework.input import CursorShape, InputEvent, InputEventMouse, InputEventMouseButton, InputEventScreen
from framework.scene import SceneTree
from framework.ui.enums import BuiltInTheme
from framework.ui.layout.queue import LayoutQueue
from framework.ui.routing.drags import Drags
from framework.ui.routing.focus import Focus
from framework.ui.routing.keys import Keys
from framework.ui.routing.modals import Modals
from framework.ui.routing.navigation import Navigator
from framework.ui.routing.picking import Picker
from framework.ui.routing.pointers import Pointers
from framework.ui.routing.swipes import Swipes
from framework.ui.routing.tooltip import Tooltips
from framework.ui.routing.touches import Touches, is_for_widgets_only

if TYPE_CHECKING:
    from framework.ui.control.control import Control


class Gui:
    """One tree's hover, focus and popups. It installs itself when the first Control enters."""

    def __init__(self, tree: SceneTree) -> None:
        self.tree = tree
        self.layout = LayoutQueue()
        self.picker = Picker()
        self.pointers = Pointers(self)
        self.touches = Touches(self)
        self.swipes = Swipes(self)
        self.focus = Focus(self)
        self.navigator = Navigator(self)
        self.keys = Keys(self)
        self.popups = Modals(self)
        self.tooltips = Tooltips(self)
        self.drags = Drags(self)
        self._circumstances: object = None
        tree.gui = self
        tree.service(Redraws).flushing.connect(self.layout.flush)
        tree.node_moved.connect(self._note_new_order)
        tree.frame_started.connect(self._start_frame)
        tree.frame_ended.connect(self._end_frame)

    @property
    def now(self) -> float:
        return self.tree.unscaled_time

    def track(self, event: InputEventMouse) -> None:
        try:
            self.pointers.track(event)
        except Exception as error:
            self._call_off_presses(error)

    def offer(self, event: InputEvent) -> Control | None:
        try:
            self.tooltips.notice(event)
            if isinstance(event, InputEventMouse):
                return self.pointers.offer(event)
            if isinstance(event, InputEventScreen):
                return self.touches.offer(event)
            self.focus.update_text_input()  # an earlier event of this frame may have paused the game
            return self.keys.offer(event)
        except Exception as error:
            self._call_off_presses(error)

    def follow(self, event: InputEvent, is_ours: bool) -> Control | None:
        try:
            if isinstance(event, InputEventMouseButton):
                taker = self.pointers.follow(event)
                if event.device < 0:  # a finger that has lifted hovers over nothing
                    self.pointers.remove(event.device)
                return taker
            if isinstance(event, InputEventScreen):
                return self.touches.follow(event)
            return self.keys.follow(event, is_ours)
        except Exception as error:
            self._call_off_presses(error)

    def only_shields(self, control: Any) -> bool:
        """Godot's decoration stops the mouse, so a HUD often covers the screen with it, and counts on polling."""
        kind = type(control)
        if control.built_in_theme is not BuiltInTheme.GODOT or kind._fw_chosen_mouse_filter is not None:
            return False
        return not (self.popups.open or control._fw_is_listened_to or kind._gui_input is not ui.Control._gui_input)

    def get_focus_owner(self, player: int) -> Control | None:
        return self.focus.owners.get(player)

    def get_hovered_control(self, surface: int) -> Control | None:
        pointers = self.pointers.by_device.values()
        return next((each.over for each in pointers if each.over is not None and each.event.surface == surface), None)

    def get_cursor_shape(self) -> CursorShape | None:
        """What the mouse should look like, or None where it is over no Control."""
        return self.drags.cursor_shape() or self.pointers.cursor_shape()

    def deliver(self, control: Control, event: InputEvent) -> bool:
        """Shows one Control an event, and returns whether it accepted it."""
        if not _can_listen(control):
            control._fw_abandon_press()
            return False
        root = self.tree.root
        root.set_input_as_handled(False)
        try:
            is_public = not is_for_widgets_only(event)
            if control._fw_is_listened_to and is_public:
                control.gui_input.emit(event)
            if control._fw_gui is not None and is_public and not root.is_input_handled():
                control._gui_input(event)
            if not _can_listen(control):
                control._fw_abandon_press()
            elif not root.is_input_handled() or event.is_released():
                control._fw_gui_input(event)
        except Exception as error:
            self._call_off_presses(error, control)
        return root.is_input_handled()

    def review(self, control: Control) -> None:
        """Takes from a Control what it may no longer have, now that it has been hidden or disabled."""
        try:
            if self.focus.is_held_by(control) and not control._fw_can_take_focus():
                self.focus.take_from(control)
        finally:
            if not control.is_visible_in_tree():
                self._let_go_of(control)
            elif control._fw_is_greyed_out:
                control._fw_abandon_press()

    def forget(self, control: Control) -> None:
        try:
            if self.focus.is_held_by(control):
                self.focus.take_from(control)
        finally:
            try:
                self._let_go_of(control)
            finally:
                self.picker.remove(control)

    def _let_go_of(self, control: Control) -> None:
        try:
            if self.pointers.by_device:
                self.pointers.forget(control)
        finally:
            self.keys.forget(control)
            control._fw_abandon_press()

    def _call_off_presses(self, error: Exception, *others: Control) -> NoReturn:
        """After a game's handler has raised, since the event that it cut short may have been a release."""
        holders = [*others, *self.pointers.let_go(), *self.keys.let_go(), *self.focus.owners.values()]
        try:
            call_all([self.drags.cancel_all, *(each._fw_abandon_press for each in holders if not each._fw.is_freed)])
        except Exception as later:
            first_failure(error, later)
        raise error

    def _note_new_order(self, node: object) -> None:
        self.picker.version += 1

    def _start_frame(self) -> None:
        if self.swipes.gliding:
            self.swipes.glide()
        if self.keys.repeats:
            try:
                self.keys.run_repeats()
            except Exception as error:
                self._call_off_presses(error)

    def _end_frame(self) -> None:
        if self.focus.owners:
            self.focus.update_text_input()
            for owner in list(self.focus.owners.values()):
                owner._fw_tick_focused(self.now)
        if self.pointers.by_device:
            self.layout.flush()
            circumstances = self.tree.paused, self.tree.input.mouse_mode, self.tree.root.canvas_transform
            if circumstances != self._circumstances:
                self._circumstances = circumstances
                self.picker.version += 1
            self.pointers.refresh()
            self.tooltips.update()
        if self.drags.open:
            try:
                self.drags.update()
            except Exception as error:
                self._call_off_presses(error)


def _can_listen(control: Control) -> bool:
    return not control._fw_is_greyed_out and control.is_visible_in_tree() and control.can_process()
