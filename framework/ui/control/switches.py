"""Turns the mouse or the focus off for a whole branch of Controls."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.core.errors import call_all
from framework.ui.enums import RecursiveBehavior
from framework.ui.routing.picking import is_control

if TYPE_CHECKING:
    from framework.ui.control.control import Control


def update(control: Control, parent: object) -> None:
    above = (parent._fw_is_mouse_off, parent._fw_is_focus_off) if is_control(parent) else (False, False)
    mouse, focus = control.mouse_behavior_recursive, control.focus_behavior_recursive
    control._fw_is_switched = True
    control._fw_is_mouse_off = mouse is RecursiveBehavior.DISABLED if mouse else above[0]
    control._fw_is_focus_off = focus is RecursiveBehavior.DISABLED if focus else above[1]


def update_below(top: Control) -> None:
    controls = list(filter(is_control, top.walk()))
    for control in controls:
        update(control, control.get_parent())
    call_all(each._fw_availability_changed for each in controls if not each._fw.is_freed)
