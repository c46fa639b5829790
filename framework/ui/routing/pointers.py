"""The mouse and XR pointers: hover, and which Control a click or a drag belongs to."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from framework.canvas import CanvasItem
from framework.core import Vector2
from framework.core.errors import call_all
from framework.input import (
    CursorShape,
    InputEventMouse,
    InputEventMouseButton,
    InputEventMouseMotion,
    InputEventScreen,
    InputEventScreenDrag,
    MouseButton,
    MouseMode,
)
from framework.input.devices import WHEEL_DIRECTIONS
from framework.ui.enums import MouseFilter
from framework.ui.events import is_left_button
from framework.ui.routing.picking import feels_mouse, to_local, way_up

if TYPE_CHECKING:
    from framework.ui.control.control import Control
    from framework.ui.routing.gui import Gui

Pointing = InputEventMouse | InputEventScreen


class Pointer:
    def __init__(self, event: InputEventMouse) -> None:
        self.event = event  # its latest
        self.version = -1  # the picker's, when `over` was found
        self.over: Control | None = None
        self.hovered: dict[Control, None] = {}  # `over`, and those that it passes events up to, from the top down
        self.grabbed: Control | None = None  # it gets everything until the last button comes up
        self.buttons: set[int] = set()
        self.drag_start: Vector2 | None = None  # where the left button went down, until it has moved far enough
        self.pressed: dict[Control, None] = {}  # those that saw the left button go down, and have yet to see it come up

    @property
    def target(self) -> Control | None:
        return self.over if self.grabbed is None else self.grabbed

    def let_go(self) -> list[Control]:
        pressed, self.pressed, self.grabbed = list(reversed(self.pressed)), {}, None
        self.drag_start = None
        self.buttons.clear()
        return pressed


class Pointers:
    def __init__(self, gui: Gui) -> None:
        self.by_device: dict[int, Pointer] = {}
        self.latest = 0  # the device of the last press
        self._gui = gui

    def track(self, event: InputEventMouse) -> Pointer:
        pointer = self.by_device.get(event.device)
        if pointer is None:
            pointer = self.by_device[event.device] = Pointer(event)
        elif event.canceled or (pointer.event is event and pointer.version == self._gui.picker.version):
            return pointer
        pointer.event = event
        self._hover(pointer)
        return pointer

    def refresh(self) -> None:
        """Looks again under every pointer, since things move and vanish while it rests."""
        for pointer in list(self.by_device.values()):
            if pointer.version != self._gui.picker.version:
                self._hover(pointer)
                self._gui.layout.flush()  # of what its listeners have changed

    def offer(self, event: InputEventMouse) -> Control | None:
        pointer = self.track(event)
        if self._is_captured(event):
            return None
        if self._gui.drags.open and (taker := self._gui.drags.offer_pointer(event)) is not None:
            return taker
        if pointer.drag_start is not None:
            self._try_drag(pointer, pointer.drag_start, event)
        if (taker := self._gui.swipes.offer(pointer, event)) is not None:
            return taker
        target = pointer.target
        if isinstance(event, InputEventMouseButton):
            self.latest = event.device
            if target is not None and event.button_index not in WHEEL_DIRECTIONS:
                pointer.grabbed = target
                pointer.buttons.add(event.button_index)
            if event.button_index == MouseButton.LEFT:
                pointer.drag_start = None if target is None else event.position
                self._focus_by_click(pointer, event)
        popup = self._gui.popups.top_for(event)
        if popup is not None and target is None:
            popup._fw_pointed_outside(event)
            return popup
        taker = self.bubble(target, event)
        if MouseButton.LEFT not in pointer.buttons:  # a listener has hidden or removed what it grabbed
            _call_off_presses(pointer)
        return popup if taker is None else taker

    def follow(self, event: InputEventMouseButton) -> Control | None:
        pointer = self.track(event)
        if is_left_button(event):
            pointer.drag_start = None
            if (taker := self._gui.swipes.offer(pointer, event)) is not None:
                return taker
            if self._gui.drags.open and (taker := self._gui.drags.offer_pointer(event)) is not None:
                call_all([each._fw_abandon_press for each in pointer.let_go()])
                return taker
        target = pointer.grabbed
        if event.button_index in WHEEL_DIRECTIONS:
            return self.bubble(pointer.target, event)
        if event.button_index not in pointer.buttons:
            return None
        pointer.buttons.remove(event.button_index)
        if not pointer.buttons:
            pointer.grabbed = None
        taker = self.bubble(target, event)
        if is_left_button(event):
            _call_off_presses(pointer)  # of any parent that the release did not reach
        return taker

    def remove(self, device: int) -> None:
        if (pointer := self.by_device.pop(device, None)) is not None:
            call_all([partial(_leave, pointer, each) for each in reversed(pointer.hovered)])

    def cursor_shape(self) -> CursorShape | None:
        """That of the nearest Control that wants another than the arrow."""
        pointer = self.by_device.get(0)
        if pointer is None or pointer.target is None:
            return None
        for control in _receivers(pointer.target):
            point = to_local(control.get_global_transform_with_canvas(), pointer.event.position)
            if shape := control.get_cursor_shape(point):
                return shape
        return CursorShape.ARROW

    def let_go(self) -> list[Control]:
        """Forgets every press, and returns the Controls that were waiting for a release."""
        return [control for pointer in self.by_device.values() for control in pointer.let_go()]

    def forget(self, control: Control) -> None:
        """It has been hidden, or is leaving."""
        steps: list[Callable[[], object]] = []
        for pointer in self.by_device.values():
            if pointer.grabbed is control:
                steps += [each._fw_abandon_press for each in pointer.let_go()]
            pointer.pressed.pop(control, None)
            if pointer.over is control:
                pointer.over = None
            if control in pointer.hovered:
                steps.append(partial(_leave, pointer, control))
        if steps:
            call_all(steps)

    def _is_captured(self, event: InputEventMouse) -> bool:
        return not event.surface and self._gui.tree.input.mouse_mode is MouseMode.CAPTURED

    def _hover(self, pointer: Pointer) -> None:
        gui, event = self._gui, pointer.event
        viewport = gui.tree.viewports.get(event.surface)
        gui.layout.flush()
        over = None
        if viewport is not None and not self._is_captured(event):
            try:
                over = gui.picker.pick(viewport, event.position, gui.popups.top_for(event))
            except Exception:
                pointer.version = gui.picker.version  # or a `_has_point` would raise again in every frame
                raise
        if over is pointer.over and pointer.version == gui.picker.version:
            return
        pointer.over, pointer.version, now = over, gui.picker.version, dict.fromkeys(_receivers(over))
        call_all(
            [
                *(partial(_leave, pointer, each) for each in reversed(pointer.hovered) if each not in now),
                *(partial(_enter, pointer, each) for each in reversed(now)),
            ]
        )

    def _try_drag(self, pointer: Pointer, start: Vector2, event: InputEventMouse) -> None:
        gui, source = self._gui, pointer.grabbed
        if source is not None and start.distance_to(event.position) > source.get_viewport().gui_drag_threshold:
            pointer.drag_start, player = None, source.input.player or gui.focus.player_for(event)
            if _answers_to(source, event) and gui.drags.pick_up((source, start), player, event.device, pointer):
                call_all([each._fw_abandon_press for each in pointer.let_go()])

    def _focus_by_click(self, pointer: Pointer, event: InputEventMouse) -> None:
        """Only the nearest Control with a focus mode may take it, and not if it ignores the mouse or has lost it."""
        focus = self._gui.focus
        for control in way_up(pointer.target):
            if control.focus_mode:
                if control in pointer.hovered and _answers_to(control, event):
                    focus.give(control, control.input.player or focus.player_for(event), is_shown=False)
                return

    def bubble(self, target: Control | None, event: Pointing) -> Control | None:
        """From the target up through its parents. The wheel goes on past a STOP, in case something there scrolls."""
        is_wheel = isinstance(event, InputEventMouseButton) and event.button_index in WHEEL_DIRECTIONS
        stopper = None
        for control in list(_receivers(target, past_stop=is_wheel)):
            self._gui.layout.flush()  # now, since a `resized` listener may free it
            if control._fw_gui is not None and _answers_to(control, event) and self._show(control, event):
                return control
            if stopper is None and control.mouse_filter is MouseFilter.STOP:
                stopper = None if is_wheel and self._gui.only_shields(control) else control
        return stopper

    def _show(self, control: Control, event: Pointing) -> bool:
        is_accepted = self._gui.deliver(control, _localized(event, control))
        if is_left_button(event) and control._fw_gui is not None:
            pressed = self.by_device[event.device].pressed
            if event.pressed:
                pressed[control] = None
            else:
                pressed.pop(control, None)
        return is_accepted


def _call_off_presses(pointer: Pointer) -> None:
    while pointer.pressed:
        pointer.pressed.popitem()[0]._fw_abandon_press()


def _receivers(item: CanvasItem | None, past_stop: bool = False) -> Iterator[Control]:
    return filter(feels_mouse, way_up(item, past_stop))


def _answers_to(control: Control, event: Pointing) -> bool:
    """A player's Controls answer only to that player's mouse. Its release must always get through."""
    return not control.input.player or event.is_released() or control.input.player in event.get_players()


def _localized(event: Pointing, control: Control) -> Pointing:
    transform = control.get_global_transform_with_canvas()
    local = event.duplicate()
    local.position = to_local(transform, event.position)
    if isinstance(local, InputEventMouseMotion | InputEventScreenDrag):
        local.relative = to_local(transform, transform.origin + local.relative)
    return local


def _enter(pointer: Pointer, control: Control) -> None:
    if control not in pointer.hovered and control._fw_gui is not None and control.is_visible_in_tree():
        pointer.hovered[control] = None
        _count_hover(control, 1)


def _leave(pointer: Pointer, control: Control) -> None:
    if control in pointer.hovered:  # unless a listener has removed it meanwhile
        del pointer.hovered[control]
        _count_hover(control, -1)


def _count_hover(control: Control, change: int) -> None:
    control._fw_hover_count += change
    if control._fw_hover_count == (change > 0):
        control._fw_hover_changed()
        if control._fw_is_listened_to:
            (control.mouse_entered if change > 0 else control.mouse_exited).emit()
