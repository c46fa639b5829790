"""Scrolling by a finger, which may start on a button inside what it scrolls."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from framework import ui  # whose `Control` imports this
from framework.core import Vector2
from framework.core.errors import call_all
from framework.input import InputEventMouse, InputEventMouseMotion
from framework.ui.events import is_left_button
from framework.ui.routing.picking import to_local, way_up

if TYPE_CHECKING:
    from framework.ui.control.control import Control
    from framework.ui.routing.gui import Gui
    from framework.ui.routing.pointers import Pointer

_FRICTION = 1500.0  # in pixels a second, lost each second
_MEMORY = 0.1  # the last seconds of a swipe, which give its speed


class Swipe:
    def __init__(self, start: Vector2, now: float) -> None:
        self.trail = [(now, start)]  # where the finger has lately been in the viewport, and when
        self.start, self.time = start, now
        self.state: Any = None  # the `_fw` of what it scrolls, once it has moved far enough
        self.velocity = self.rest = Vector2.ZERO

    @property
    def holder(self) -> Any:
        return self.state.node if self.state is not None and self.state.is_inside_tree else None

    def scroll(self, by: Vector2) -> bool:
        """As a finger that moves that far does. Returns whether it can go on."""
        bars, by = self.holder._fw_bars, self.rest + _inward(self.holder, by)
        self.rest, can_go_on = by - by.round(), bars.can_scroll(by)
        bars.offset += by.round()
        return bool(can_go_on)


class Swipes:
    def __init__(self, gui: Gui) -> None:
        self.held: dict[int, Swipe] = {}  # by device
        self.gliding: list[Swipe] = []
        self._gui = gui

    def offer(self, pointer: Pointer, event: InputEventMouse) -> Control | None:
        """Returns what scrolls, if the event is part of a swipe."""
        if is_left_button(event):
            return self._press(pointer, event) if event.pressed else self._lift(event)
        if (swipe := self.held.get(event.device)) is None or not isinstance(event, InputEventMouseMotion):
            return None
        if self._gui.drags.open or (swipe.state is None and pointer.grabbed is None):
            return None
        now, before = self._gui.now, swipe.trail[-1][1] if swipe.state is not None else swipe.start
        swipe.trail = [*(each for each in swipe.trail if each[0] >= now - _MEMORY), (now, event.position)]
        if (
            swipe.state is None
            and (holder := _scrolled_by(pointer.grabbed, event, event.position - before)) is not None
        ):
            self._take_over(pointer, swipe, holder)
            if swipe.holder is not None:
                holder.scroll_started.emit()
        if (holder := swipe.holder) is not None:
            swipe.scroll(event.position - before)
        return holder  # type: ignore[no-any-return]

    def glide(self) -> None:
        for swipe in list(self.gliding):
            delta, swipe.time = self._gui.now - swipe.time, self._gui.now
            if not delta:
                continue
            swipe.velocity = swipe.velocity.move_toward(Vector2.ZERO, _FRICTION * delta)
            is_live = swipe.holder is not None and swipe.holder.is_visible_in_tree() and swipe.holder.can_process()
            if not (is_live and swipe.velocity and swipe.scroll(swipe.velocity * delta)):
                self.gliding.remove(swipe)
                swipe.state.emit("scroll_ended")

    def _press(self, pointer: Pointer, event: InputEventMouse) -> Control | None:
        """A finger that lands on what is gliding stops it, and presses nothing."""
        self.held.pop(event.device, None)
        if not (event.device < 0 or self._gui.tree.input.emulate_touch_from_mouse):
            return None
        swipe = self.held[event.device] = Swipe(event.position, self._gui.now)
        under = {each._fw for each in way_up(pointer.target, past_stop=True)}
        if (caught := next((each for each in self.gliding if each.state in under), None)) is not None:
            self.gliding.remove(caught)
            self._take_over(pointer, swipe, caught.holder)
        return swipe.holder  # type: ignore[no-any-return]

    def _lift(self, event: InputEventMouse) -> Control | None:
        if (swipe := self.held.pop(event.device, None)) is None or swipe.holder is None:
            return None
        (then, start), now = swipe.trail[0], self._gui.now
        if now > then and now - swipe.trail[-1][0] < _MEMORY and not event.canceled:
            swipe.velocity = (event.position - start) / (now - then)
        swipe.time = now
        self.gliding.append(swipe)
        return swipe.holder  # type: ignore[no-any-return]

    def _take_over(self, pointer: Pointer, swipe: Swipe, holder: Control) -> None:
        swipe.state = holder._fw
        call_all([each._fw_abandon_press for each in pointer.let_go()])


def _scrolled_by(pressed: Control | None, event: InputEventMouse, moved: Vector2) -> Any:
    """The nearest that can scroll that way, unless a Control on the way has its own use for a drag, as a slider has."""
    from framework.ui.containers.scrolling import Scrolling

    for control in way_up(pressed, past_stop=True):
        if control.input.player not in (0, *event.get_players()) or not control.can_process():
            break
        if isinstance(control, Scrolling):
            by = _inward(control, moved)
            along = by.with_y(0) if abs(by.x) > abs(by.y) else by.with_x(0)
            if moved.length() <= max(control.scroll_deadzone, control.get_viewport().gui_drag_threshold):
                break
            if control._fw_bars.can_scroll(along):
                return control
        elif _uses_drags(control):
            break
    return None


def _uses_drags(control: Control) -> bool:
    kind = type(control)
    is_widget = kind._fw_gui_input is not ui.Control._fw_gui_input and not isinstance(control, ui.BaseButton)
    return control.mouse_filter is ui.MouseFilter.STOP and (is_widget or kind._gui_input is not ui.Control._gui_input)


def _inward(holder: Any, moved: Vector2) -> Vector2:
    """How far it scrolls for a finger's movement in the viewport."""
    transform = holder.get_global_transform_with_canvas()
    return to_local(transform, transform.origin - moved) * holder._fw_bars.horizontal.scale  # type: ignore[no-any-return]
