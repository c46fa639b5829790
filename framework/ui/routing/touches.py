"""Which Control a finger belongs to."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from framework.input import InputEvent, InputEventMouseButton
from framework.input.events import InputEventScreen
from framework.input.touch import as_mouse, finger_of

if TYPE_CHECKING:
    from framework.ui.control.control import Control
    from framework.ui.routing.gui import Gui


def is_for_widgets_only(event: InputEvent) -> bool:
    """Whether it is the click of a finger that stands for no mouse. Widgets answer to it, and a game never sees it."""
    return event.device < InputEvent.DEVICE_ID_EMULATION


class Touches:
    """A finger's events go to the Control that it came down on. Each finger is also a pointer, for the widgets."""

    def __init__(self, gui: Gui) -> None:
        self._gui = gui
        self._touched: dict[object, Any] = {}  # by finger: the `_fw` of its Control

    def offer(self, event: InputEventScreen) -> Control | None:
        gui = self._gui
        gui.layout.flush()
        popup = gui.popups.top_for(event)
        target = gui.picker.pick(gui.tree.root, event.position, popup)
        self._touched[finger_of(event)] = None if target is None else target._fw
        taker = self.follow(event)
        return popup if taker is None else taker

    def follow(self, event: InputEventScreen) -> Control | None:
        pointers, finger, taker = self._gui.pointers, finger_of(event), None
        if finger not in self._touched:
            return None
        state = self._touched.pop(finger) if event.is_released() else self._touched[finger]
        if not event._fw_has_mouse:
            mouse = as_mouse(event, InputEvent.DEVICE_ID_EMULATION - 1 - event.index)
            mouse._fw_match = event._fw_match
            is_lift = isinstance(mouse, InputEventMouseButton) and not mouse.pressed
            taker = self._gui.follow(mouse, True) if is_lift else pointers.offer(mouse)
        if state is not None and state.is_inside_tree and (receiver := pointers.bubble(state.node, event)) is not None:
            return receiver
        return taker
