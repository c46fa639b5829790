"""Where a TabBar's tabs are, and how each is drawn."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.canvas import Texture2D
from framework.core import Color, Rect2, Vector2
from framework.core.vector2 import vector
from framework.scene import Node
from framework.text.enums import TextDirection
from framework.ui.lists.entries import Entry
from framework.ui.lists.enums import CloseButtonDisplayPolicy
from framework.ui.lists.painter import FADED, Painter, size_of
from framework.ui.theme.stylebox import StyleBox
from framework.ui.theme.text import share_before

if TYPE_CHECKING:
    from framework.ui.tabs.bar import TabBar

_STATES = "selected", "unselected", "hovered", "disabled"
ARROWS = {"decrement": -1, "increment": 1}


class Tab(Entry):
    hidden = False
    button_icon: Texture2D | None = None
    text_direction = TextDirection.INHERITED
    page_state: Any = None  # the `_fw` of its Control, in a TabContainer

    @property
    def is_available(self) -> bool:
        return not (self.disabled or self.hidden)

    @property
    def title(self) -> str:
        """A page that has been given none goes by its name."""
        if self.page_state is None or "text" in vars(self):
            return self.text
        return str(self.page_state.node.get_meta("_tab_name", self.page_state.node.name))

    def shown_by(self, node: Node) -> str:
        return self.translated(self.title, node)


class Spot(NamedTuple):
    """What a point is on: a tab, one of its buttons, or an arrow."""

    tab: int = -1
    part: str = ""


class TabPainter(Painter):
    """Shows as many whole tabs as fit, from the bar's offset."""

    def __init__(self, bar: TabBar) -> None:
        super().__init__(bar)
        self.bar, self.tabs = bar, bar._fw_tabs.entries
        self.gap: float = self.look.get("icon_separation", self.look["h_separation"])
        self._before_button: float = self.look["button_highlight"].content_margin_left
        bar._fw_tabs.measure(self._sizes_of)
        self.heights, self.widths = bar._fw_tabs.spans

    @property
    def arrows_width(self) -> float:
        return sum(size_of(self.look[name]).x for name in ARROWS)

    def minimum_size(self) -> Vector2:
        if not self.widths.total:
            return Vector2.ZERO
        clipped = self.widths.largest + self.arrows_width * (self.widths.largest < self.widths.total)
        margins = max(self.look[f"tab_{state}"].get_minimum_size().y for state in _STATES)
        return vector(
            min(clipped, self.widths.total) if self.bar.clip_tabs else self.widths.total, self.heights.largest + margins
        )

    def has_arrows(self) -> bool:
        return self.bar.clip_tabs and self.widths.total > self.bar.size.x

    def room(self) -> float:
        return self.bar.size.x - (self.arrows_width if self.has_arrows() else 0)

    def least_offset_for(self, index: int) -> int:
        """At which a tab is still shown."""
        start = self.widths.start_of(index + 1) - self.room()
        first = self.widths.index_at(start)
        return min(first + (self.widths.start_of(first) < start), index) if start > 0 else 0

    def shown(self) -> range:
        """It also settles the bar's offset, which waits until the tabs' sizes are needed."""
        bar, widths = self.bar, self.widths
        if not self.tabs:
            return range(0)
        if widths.total <= bar.size.x:
            bar._fw_revealed, bar._fw_offset = -1, 0
            return range(len(self.tabs))
        if 0 <= (wanted := bar._fw_revealed) < len(self.tabs):
            bar._fw_offset = min(max(bar._fw_offset, self.least_offset_for(wanted)), wanted)
        bar._fw_revealed, bar._fw_offset = -1, min(bar._fw_offset, self.least_offset_for(len(self.tabs) - 1))
        end = widths.start_of(bar._fw_offset) + self.room()
        return range(
            bar._fw_offset, len(self.tabs) if end >= widths.total else max(widths.index_at(end), bar._fw_offset + 1)
        )

    def left_of(self, index: int, shown: range) -> float:
        start = self.widths.start_of(shown.start)
        spare = max(self.room() - self.widths.start_of(shown.stop) + start, 0)
        return spare * share_before(self.bar.tab_alignment) // 1 + self.widths.start_of(index) - start

    def rect_of(self, index: int) -> Rect2:
        return self.rect(self.left_of(index, self.shown()), 0, self.widths.sizes[index], self.bar.size.y)

    def spot_at(self, point: Vector2) -> Spot:
        shown, (x, y) = self.shown(), point
        if not (0 <= y < self.bar.size.y and shown):
            return Spot()
        if self.has_arrows() and x >= self.room():
            return Spot(part="decrement" if x < self.room() + size_of(self.look["decrement"]).x else "increment")
        x -= self.left_of(0, shown)
        if not self.widths.start_of(shown.start) <= x < self.widths.start_of(shown.stop):
            return Spot()
        index = self.widths.index_at(x)
        x, buttons = x - self.widths.start_of(index), self._buttons(self.tabs[index], self.widths.sizes[index])
        return Spot(index, next((name for name, _, left, width in buttons if left <= x < left + width), ""))

    def icons_of(self, tab: Tab) -> dict[str, Texture2D]:
        """Those of its buttons."""
        policy = self.bar.tab_close_display_policy
        can_close = policy is CloseButtonDisplayPolicy.SHOW_ALWAYS or (policy and tab is self.bar._fw_current_entry())
        icons = {"button": tab.button_icon, "close": self.look["close"] if can_close else None}
        return {name: icon for name, icon in icons.items() if icon is not None}

    def _state_of(self, tab: Tab, is_hovered: bool = False) -> str:
        is_current = tab is self.bar._fw_current_entry()
        return "disabled" if tab.disabled else "selected" if is_current else "hovered" if is_hovered else "unselected"

    def _box_of(self, tab: Tab) -> StyleBox:
        return self.look[f"tab_{self._state_of(tab)}"]  # type: ignore[no-any-return]

    def _sizes_of(self, tab: Tab) -> tuple[float, float]:
        if tab.hidden:
            return 0, 0
        words, icon, buttons = self.width_of(tab), self.icon_size(tab), list(map(size_of, self.icons_of(tab).values()))
        parts = [*filter(None, (icon.x, words)), *(each.x + self._before_button for each in buttons)]
        width = self._box_of(tab).get_minimum_size().x + sum(parts) + self.gap * max(len(parts) - 1, 0)
        if 0 < self.bar.max_tab_width < width:
            width = max(self.bar.max_tab_width, width - words + 1)
        return ceil(max([self.look.line_height, icon.y, *(each.y for each in buttons)])), ceil(width)

    def _buttons(self, tab: Tab, width: float) -> Iterator[tuple[str, Texture2D, float, float]]:
        """From the last: each one's name, icon, left edge and width."""
        right = width - self._box_of(tab).content_margin_right
        for name, icon in reversed(self.icons_of(tab).items()):
            right -= icon.get_width() + self._before_button
            yield name, icon, right, icon.get_width() + 2 * self._before_button
            right -= self.gap

    def draw(self, hovered: Spot, held: Spot | None) -> None:
        shown, look, height = self.shown(), self.look, self.bar.size.y
        start = self.left_of(0, shown) if shown else 0
        for index in sorted(shown, key=self.bar.current_tab.__eq__):  # which lies over its neighbours
            if not self.tabs[index].hidden:
                self._draw_tab(index, start + self.widths.start_of(index), hovered, held)
        if self.has_arrows():
            x = self.room()
            for name, can_go in zip(ARROWS, (shown.start > 0, shown.stop < len(self.tabs)), strict=True):
                icon = (can_go and hovered.part == name and look[f"{name}_highlight"]) or look[name]
                self.arrow(icon, x, 0, height, Color.WHITE if can_go else FADED)
                x += size_of(look[name]).x

    def _draw_tab(self, index: int, x: float, hovered: Spot, held: Spot | None) -> None:
        tab, look, width, height = self.tabs[index], self.look, self.widths.sizes[index], self.bar._fw_layout.height
        state = self._state_of(tab, hovered.tab == index)
        self.box(box := look[f"tab_{state}"], x, 0, width, height)
        if state == "selected" and self.bar._fw_shows_focus():
            self.bar._fw_draw_focus(self.rect(x, 0, width, height), "tab_focus")
        left, right = x + box.content_margin_left, x + width - box.content_margin_right
        top, height = box.content_margin_top, height - box.content_margin_top - box.content_margin_bottom
        has_buttons = tab.button_icon is not None or self.bar.tab_close_display_policy
        for name, icon, edge, wide in self._buttons(tab, width) if has_buttons else ():
            right, spot, tall = x + edge - self.gap, Spot(index, name), icon.get_height() + 2 * self._before_button
            if spot == hovered and not tab.disabled:
                frame = look["button_pressed" if spot == held else "button_highlight"]
                self.box(frame, x + edge, top + (height - tall) // 2, wide, tall)
            self.mark(icon, x + edge + self._before_button, top, height)
        if tab.icon is not None and (size := self.icon_size(tab)):
            self.icon(tab, self.rect(left, top + (height - size.y) // 2, *size), look[f"icon_{state}_color"])
            left += size.x + self.gap
        ink = look[f"font_{state}_color"] or look["font_color"]
        self.line(self.line_of(tab), self.strips(tab), left, top, right - left, height, ink)
