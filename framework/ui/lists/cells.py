"""What a Tree keeps for each cell and each column."""

from __future__ import annotations

from collections.abc import Callable
from math import floor
from typing import Any

from framework.canvas import Font, Texture2D
from framework.core import Color, Rect2, clamp
from framework.scene import Node
from framework.text.enums import TextDirection
from framework.ui.enums import AutowrapMode, HorizontalAlignment, OverrunBehavior
from framework.ui.lists.entries import Entry
from framework.ui.lists.enums import TreeCellMode
from framework.ui.theme.stylebox import StyleBox


class Column(Entry):
    alignment = HorizontalAlignment.CENTER
    text_direction = TextDirection.INHERITED
    expand = True
    clip_content = False
    ratio = 1
    min_width = 0


class CellButton(Entry):
    id = 0


class Cell(Entry):
    mode = TreeCellMode.STRING
    selectable = True
    editable = multiline = checked = indeterminate = expand_right = as_button = is_outlined = is_exponential = False
    suffix = ""
    value, min_value, max_value, step = 0.0, 0.0, 100.0, 1.0
    text_direction = TextDirection.INHERITED
    alignment = HorizontalAlignment.LEFT
    autowrap_mode = AutowrapMode.OFF
    overrun_behavior = OverrunBehavior.TRIM_ELLIPSIS
    icon_region = Rect2()
    overlay: Texture2D | None = None
    color: Color | None = None
    bg_color: Color | None = None
    font: Font | None = None
    font_size = -1.0
    stylebox: StyleBox | None = None
    callback: Callable[[Any, Rect2], object] | None = None
    buttons: tuple[CellButton, ...] = ()

    @property
    def is_number(self) -> bool:
        return self.mode is TreeCellMode.RANGE and not self.text

    @property
    def is_blank(self) -> bool:
        return self.mode is TreeCellMode.STRING and not self.text and self.icon is None

    def choices(self) -> dict[int, str]:
        """By their values: `"Low,High"` gives 0 and 1, and `"Low:10,High:20"` says which."""
        found = {}
        for index, choice in enumerate(self.text.split(",")):
            name, _, number = choice.rpartition(":")
            is_numbered = name and number.strip().removeprefix("-").isdecimal()
            found[int(number) if is_numbered else index] = name if is_numbered else choice
        return found

    def set_value(self, value: float) -> None:
        if self.step > 0:
            value = round(floor(value / self.step + 0.5) * self.step, 12)
        self.value = float(clamp(value, self.min_value, self.max_value))

    def number_text(self) -> str:
        return f"{self.value:.12g}"

    def shown_by(self, node: Node) -> str:
        if self.mode is not TreeCellMode.RANGE:
            text = self.translated(self.text, node) if self.mode is not TreeCellMode.ICON else ""
        else:
            text = self.translated(self.choices().get(int(self.value), ""), node) if self.text else self.number_text()
        return f"{text} {self.suffix}".lstrip(" ") if self.suffix else text
