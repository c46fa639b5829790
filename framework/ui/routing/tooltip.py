"""Shows a Control's tooltip when a pointer has rested on it."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

from framework import ui  # whose `Label` loads when it is first needed
from framework.canvas import CanvasLayer
from framework.core import Vector2
from framework.input import InputEvent, InputEventAxis, InputEventMouseMotion
from framework.scene import AutoTranslateMode
from framework.ui.enums import AutowrapMode
from framework.ui.routing.picking import is_control, out_of_reach, to_local
from framework.ui.words import verbatim

if TYPE_CHECKING:
    from framework.ui.control.control import Control
    from framework.ui.routing.gui import Gui

DELAY = 0.5
_LAYER = 1000
_MAX_WIDTH = 360
_BELOW_POINTER = Vector2(12, 20)


class Tooltips:
    def __init__(self, gui: Gui) -> None:
        self._gui = gui
        self._device = 0
        self._due = inf
        self._shown: tuple[CanvasLayer, object, str] | None = None  # with the `_fw` of its Control

    def notice(self, event: InputEvent) -> None:
        if isinstance(event, InputEventMouseMotion):
            self._device, self._due = event.device, self._gui.now + DELAY
        elif event.is_pressed() and not isinstance(event, InputEventAxis):
            self._due = inf
            self._hide()

    def update(self) -> None:
        if self._shown is not None:
            is_wanted = False
            try:
                is_wanted = self._is_wanted(*self._shown[1:])
            finally:
                if not is_wanted:
                    self._hide()
        if self._shown is None and self._gui.now >= self._due:
            self._due = inf
            if wanted := self._wanted():
                self._show(*wanted)

    def _is_wanted(self, state: object, text: str) -> bool:
        return (wanted := self._wanted()) is not None and wanted[0]._fw is state and wanted[1] == text

    def _wanted(self) -> tuple[Control, str] | None:
        pointer = self._gui.pointers.by_device.get(self._device)
        if pointer is None or pointer.grabbed is not None or self._gui.drags.open:
            return None
        for control in list(reversed(pointer.hovered)):
            point = to_local(control.get_global_transform_with_canvas(), pointer.event.position)
            if ((text := control._get_tooltip(point)) or control._fw_makes_tooltips) and control._fw_gui is not None:
                return control, _translated(control, text)
        return None

    def _show(self, control: Control, text: str) -> None:
        custom = control._make_custom_tooltip(text)
        if custom is not None and (not is_control(custom) or custom.get_parent() is not None):
            raise ValueError(f"a tooltip is a new Control with no parent, and cannot be {custom!r}")
        pointer = self._gui.pointers.by_device.get(self._device)
        if control._fw_gui is None or pointer is None or not (text if custom is None else custom.visible):
            return None if custom is None else custom.free()
        viewport, at = control.get_viewport(), pointer.event.position
        layer = viewport.add_child(CanvasLayer(name="Tooltip", layer=_LAYER))
        self._shown = layer, control._fw, text
        tip = _add_label(layer, control, text) if custom is None else _add_panel(layer, control, custom)
        corner = at + _BELOW_POINTER
        if corner.y + tip.size.y > viewport.size.y:
            corner = corner.with_y(at.y - tip.size.y - 4)
        tip.position = corner.min(viewport.size - tip.size).max(Vector2.ZERO).round()

    def _hide(self) -> None:
        if self._shown is not None:
            self._shown[0].free()
            self._shown = None


def _add_label(layer: CanvasLayer, control: Control, text: str) -> Control:
    label = layer.add_child(verbatim(ui.Label(text=text, theme_type_variation="Tooltip")))
    label._fw_theming.stack = control._fw_theming.find_stack()
    label._fw_retheme()
    if label.size.x > (widest := min(_MAX_WIDTH, control.get_viewport().size.x)):
        label.autowrap_mode, label.size = AutowrapMode.WORD_SMART, Vector2(widest, 0)
    return label


def _add_panel(layer: CanvasLayer, control: Control, custom: Control) -> Control:
    stack = control._fw_theming.find_stack()
    style = stack.items(("Control", "Label", "Tooltip"))["normal"]
    panel = layer.add_child(out_of_reach(ui.PanelContainer(theme_overrides={"panel": style})))
    panel._fw_theming.stack = stack
    panel.add_child(custom)
    return panel


def _translated(control: Control, text: str) -> str:
    if (mode := control.tooltip_auto_translate_mode) is AutoTranslateMode.INHERIT:
        return control.atr(text)
    return control.tr(text) if mode is AutoTranslateMode.ALWAYS else text
