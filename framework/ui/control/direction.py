"""Whether a Control's layout runs from left to right, or is mirrored."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from framework.core.errors import call_all
from framework.scene import Node
from framework.ui.enums import LayoutDirection
from framework.ui.routing.picking import is_control

if TYPE_CHECKING:
    from framework.ui.control.control import Control

_INHERITED = LayoutDirection.INHERITED


def find_is_rtl(control: Control) -> bool:
    wanted = control.layout_direction
    if wanted is _INHERITED:
        above = control._fw.parent
        while above is not None:
            if is_control(node := above.node):
                return node.is_layout_rtl()
            above = above.parent
    elif wanted in (LayoutDirection.LTR, LayoutDirection.RTL):
        return wanted is LayoutDirection.RTL
    elif wanted is LayoutDirection.SYSTEM_LOCALE and control._fw_gui is not None:
        from framework.scene import TranslationServer
        from framework.scene.translation.locales import is_right_to_left

        return is_right_to_left(control._fw_gui.tree.service(TranslationServer).system_locale)
    return control._fw_is_locale_rtl


def update_below(top: Node) -> None:
    """All turn before any is told, so that a listener sees the whole new layout."""
    turned = [each for each in top.walk() if is_control(each) and update(each)]
    call_all(partial(announce, each) for each in turned)


def update(control: Control) -> bool:
    """Returns whether it has turned round."""
    layout = control._fw_layout
    if layout.queue is None or layout.is_rtl == find_is_rtl(control):
        return False
    layout.is_rtl = not layout.is_rtl
    layout.invalidate()
    return True


def announce(control: Control) -> None:
    if not control._fw.is_freed:  # by a listener of an earlier one
        control._fw_direction_changed()
        control._fw.emit("layout_direction_changed")
