"""How a menu's rows are measured and drawn."""

from __future__ import annotations

from math import ceil
from typing import TYPE_CHECKING

from framework.core import Color, Vector2
from framework.core.vector2 import vector
from framework.ui.enums import HorizontalAlignment
from framework.ui.lists.painter import FADED, Painter, size_of
from framework.ui.menus.items import Check, MenuItem

if TYPE_CHECKING:
    from framework.ui.control.control import Control
    from framework.ui.widgets.popup_menu import PopupMenu

SIZE_COUNT = 5
_ALONE, _BESIDE_AN_ICON = 1, 2  # how an item has its box


class MenuPainter(Painter):
    """A row has columns for boxes, icons, text, and shortcuts or arrows. Each is as wide as any item needs."""

    def __init__(self, menu: PopupMenu, canvas: Control) -> None:
        super().__init__(canvas)
        self.menu, self.gap = menu, self.look["h_separation"]
        self._box = max(size_of(self.look["checked"]).x, size_of(self.look["radio_checked"]).x) + self.gap
        menu._fw_items.measure(self._sizes_of)
        _, self._text, icon, self._keys, checks = (each.largest for each in menu._fw_items.spans)
        self._before_icon = self._box * (checks == _BESIDE_AN_ICON or bool(checks and not self.look["gutter_compact"]))
        self._before_text = max(self._before_icon + (icon and icon + self.gap), self._box * bool(checks))

    def content_size(self) -> Vector2:
        look = self.look
        gutter = max(self._before_text, self._box * look.is_godot)
        width = look["item_start_padding"] + gutter + self._text + self._keys + look["item_end_padding"]
        return vector(width, self.menu._fw_items.spans[0].total)

    def _sizes_of(self, item: MenuItem) -> tuple[float, ...]:
        look, icon, keys = self.look, self.icon_size(item), item.keys_label(self.menu.input)
        has_box = item.check and not item.is_separator
        height = max(icon.y, size_of(look["checked"]).y if has_box else 0)
        if item.is_separator:
            height = max(height, 0 if look["separator"] is None else look["separator"].get_minimum_size().y)
        if item.text or not item.is_separator:
            height = max(height, look.line_height)
        return (
            ceil(height + look["v_separation"]),
            self.width_of(item) + item.indent * look["indent"] + size_of(look["submenu"]).x * item.has_submenu,
            icon.x,
            ceil(look.width_of(keys)) + self.gap * (2 if look.is_godot else 3) if keys else 0,
            has_box and (_ALONE if item.icon is None else _BESIDE_AN_ICON),
        )

    def draw(self, item: MenuItem, x: float, y: float, width: float, height: float, is_lit: bool) -> None:
        look = self.look
        if item.is_separator:
            self._draw_separator(item, x, y, width, height)
            return
        self.box(look["hover"] if is_lit else None, x, y, width, height)
        left, right = (
            x + look["item_start_padding"] + item.indent * look["indent"],
            x + width - look["item_end_padding"],
        )
        ink = (
            look["font_disabled_color"]
            if item.disabled
            else (is_lit and look["font_hover_color"]) or look["font_color"]
        )
        if item.check:
            name = "radio_" * (item.check is Check.RADIO) + ("checked" if item.checked else "unchecked")
            self.mark((item.disabled and look[f"{name}_disabled"]) or look[name], left, y, height)
        if item.icon is not None:
            icon = self.icon_size(item)
            place = self.rect(left + self._before_icon, y + (height - icon.y) // 2, *icon)
            self.icon(item, place, FADED if item.disabled else Color.WHITE)
        room = left + self._before_text, y, right - left - self._before_text, height
        self.line(self.line_of(item), self.strips(item), *room, ink)
        if item.has_submenu:
            self.arrow(look["submenu"], right - size_of(look["submenu"]).x, y, height)
        elif item.shortcut or item.accelerator:
            keys, ink = item.keys_label(self.menu.input), ink if is_lit else look["font_accelerator_color"]
            self.text(keys, look.strips, self.rect(*room), ink, HorizontalAlignment.RIGHT)

    def _draw_separator(self, item: MenuItem, x: float, y: float, width: float, height: float) -> None:
        look = self.look
        lines = {"separator": (x, width)}
        if item.text:
            side = (width - self.width_of(item)) // 2 - self.gap
            lines = {"labeled_separator_left": (x, side), "labeled_separator_right": (x + width - side, side)}
            room, ink = self.rect(x, y, width, height), look["font_separator_color"]
            self.text(self.line_of(item), self.strips(item), room, ink, HorizontalAlignment.CENTER)
        for name, (left, length) in lines.items():
            if (line := look[name]) is not None and length > 0:
                thickness = line.get_minimum_size().y * look.is_godot
                self.box(line, left, y + (height - thickness) // 2, length, thickness)
