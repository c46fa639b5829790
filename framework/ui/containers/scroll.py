"""`ScrollContainer`."""

from __future__ import annotations

from itertools import takewhile

from framework.core import Property, Rect2, Vector2
from framework.core.conversions import checked, finite, not_nan
from framework.core.vector2 import vector
from framework.input import InputEvent, InputEventMouse
from framework.ui.containers.container import Container
from framework.ui.containers.scrolling import NOTCH, Scrolling
from framework.ui.control.control import Control
from framework.ui.enums import ScrollMode
from framework.ui.events import is_press_of
from framework.ui.layout.layout import EXPAND, EXPAND_FILL, Layout, slack_before

_KEY_STEPS = {"ui_left": Vector2.LEFT, "ui_right": Vector2.RIGHT, "ui_up": Vector2.UP, "ui_down": Vector2.DOWN}
_PAGE_STEPS = {"ui_page_up": -1.0, "ui_page_down": 1.0}
_BAR_ITEMS = "scroll", "grabber", "grabber_highlight", "bar_width"


class ScrollContainer(Scrolling, Container):
    """A window onto a larger child, moved by the wheel, its bars and the focus. Scrolling lays nothing out again.

    Give it a `focus_mode`, and while it has focus the directions and page keys scroll it too.
    """

    horizontal_scroll_mode = Property(ScrollMode.AUTO, ScrollMode, "update_minimum_size")
    """DISABLED makes the child as wide as this is, which is what wrapped text needs."""
    vertical_scroll_mode = Property(ScrollMode.AUTO, ScrollMode, "update_minimum_size")
    """DISABLED makes the child as tall as this is."""
    scroll_horizontal_custom_step = Property(-1.0, finite, "_fw_look_changed")
    """How far a direction, or an arrow button of its bar, moves it sideways. If negative, that is 48 pixels."""
    scroll_vertical_custom_step = Property(-1.0, finite, "_fw_look_changed")
    """The same, up and down."""
    follow_focus = True
    """Whether it scrolls to show the Control that keys or a gamepad move the focus to."""

    _fw_clips_itself = _fw_are_bars_styled = False
    _fw_room = Rect2()  # inside its panel

    @property
    def scroll_horizontal(self) -> float:
        """How far it has scrolled to the right, in pixels."""
        return self._fw_bars.offset.x

    @scroll_horizontal.setter
    def scroll_horizontal(self, distance: float) -> None:
        self._fw_bars.offset = self._fw_bars.offset.with_x(checked("scroll_horizontal", distance, not_nan))

    @property
    def scroll_vertical(self) -> float:
        """How far it has scrolled down, in pixels."""
        return self._fw_bars.offset.y

    @scroll_vertical.setter
    def scroll_vertical(self, distance: float) -> None:
        self._fw_bars.offset = self._fw_bars.offset.with_y(checked("scroll_vertical", distance, not_nan))

    def get_scroll_limit(self) -> Vector2:
        """The farthest that it can scroll."""
        self._fw_layout.require()
        return self._fw_bars.limit

    def ensure_control_visible(self, control: Control) -> None:
        """Scrolls as little as shows a Control below it."""
        if not self.is_ancestor_of(control):
            raise ValueError(f"{control!r} is not below {self!r}")
        control._fw_layout.require()  # a `resized` listener may free it
        if not control._fw.is_freed and (transform := self.get_global_transform()).determinant():
            bars = self._fw_bars
            to_content = transform.affine_inverse().translated(bars.offset - bars.view.position)
            bars.reveal(to_content * control._fw_global_bounds())

    def get_arranged_children(self) -> list[Control]:
        return [each.state.node for each in self._fw_contents()]

    def _fw_contents(self) -> list[Layout]:
        return [each for each in self._fw_layout.get_arranged() if not each.state.node._fw_is_internal]

    def _fw_bring_into_view(self, descendant: Control) -> None:
        between = takewhile(lambda each: each is not self, (descendant, *descendant.ancestors()))
        is_afloat = any(getattr(each, "top_level", False) or each is self._fw_bars for each in between)
        if self.follow_focus and not is_afloat and self.is_ancestor_of(descendant):
            self.ensure_control_visible(descendant)

    def _fw_scrolled(self) -> None:
        bars = self._fw_bars
        corner, view = bars.view.position - bars.offset, bars.view.size
        for child in self._fw_layout.get_arranged():
            if child is not bars._fw_layout:
                inset_x = slack_before(child.across, view.x - child.width) if child.across & EXPAND else 0
                inset_y = slack_before(child.down, view.y - child.height) if child.down & EXPAND else 0
                child.move_to(corner.x + inset_x, corner.y + inset_y)

    def _fw_modes(self) -> tuple[ScrollMode, ScrollMode]:
        return self.horizontal_scroll_mode, self.vertical_scroll_mode

    def _fw_look_changed(self) -> None:
        self._fw_are_bars_styled = False
        super()._fw_look_changed()

    def _fw_style_bars(self) -> None:
        self._fw_are_bars_styled = True
        look, steps = self._fw_look, (self.scroll_horizontal_custom_step, self.scroll_vertical_custom_step)
        lent = {name: look[name] for name in _BAR_ITEMS if look[name] is not None}
        for bar, step in zip(self._fw_bars.pair, steps, strict=True):
            bar.custom_step = step
            bar._fw_lend(lent)

    def _get_minimum_size(self) -> Vector2:
        """Ours keeps room for a bar that may come, and Godot's only for one that is there."""
        modes, layout, look = self._fw_modes(), self._fw_layout, self._fw_look
        margins: Vector2 = look["panel"].get_minimum_size()
        if all(modes):
            return margins
        content = self._fw_largest_child()
        view = vector(layout.width, layout.height) if look.is_godot else -Vector2.ONE
        needed = content + self._fw_bars.gutters(content, view, modes, look["bar_separation"])
        return needed * vector(not modes[0], not modes[1]) + margins

    def _fw_size_changed(self) -> None:
        super()._fw_size_changed()
        if not all(self._fw_modes()) and self._fw_look.is_godot:
            self.update_minimum_size()

    def _sort_children(self) -> None:
        modes, layout, look, bars = self._fw_modes(), self._fw_layout, self._fw_look, self._fw_bars
        if not self._fw_are_bars_styled:
            self._fw_style_bars()
        bars._fw_layout.resize(layout.width, layout.height)
        room = self._fw_room = look["panel"].get_content_rect(vector(layout.width, layout.height))
        view = bars.arrange(room, self._fw_largest_child(), modes, look["bar_separation"], not look.is_godot).size
        for child in self._fw_contents():
            width, height = child.get_needed()
            if view.x > width and _fills(child.across, modes[0], look.is_godot):
                width = view.x
            if view.y > height and _fills(child.down, modes[1], look.is_godot):
                height = view.y
            child.resize(width, height)
        if not self._fw.is_freed:
            self._fw_scrolled()

    def _fw_clip_rect(self) -> Rect2:
        self._fw_layout.require()
        return self._fw_room

    def _fw_used_directions(self) -> tuple[str, ...]:
        return tuple(action for action, step in _KEY_STEPS.items() if self._fw_bars.can_scroll(step))

    def _fw_gui_input(self, event: InputEvent) -> None:
        bars = self._fw_bars
        if not bars.take(event) and not isinstance(event, InputEventMouse):
            notch = vector(*(bar.custom_step if bar.custom_step >= 0 else NOTCH for bar in bars.pair))
            steps = {action: step * notch for action, step in _KEY_STEPS.items()}
            steps |= {action: vector(0, pages * bars.view.size.y) for action, pages in _PAGE_STEPS.items()}
            by = next((step for action, step in steps.items() if is_press_of(event, action)), Vector2.ZERO)
            if bars.can_scroll(by):
                self.accept_event()
                bars.offset += by

    def _fw_draw(self) -> None:
        self._fw_look["panel"].draw(self, self._fw_own_rect())
        self._fw_draw_focus(self._fw_own_rect().grow(3))


def _fills(flags: int, mode: ScrollMode, is_godot: bool) -> bool:
    return flags & EXPAND_FILL == EXPAND_FILL if is_godot else bool(flags & EXPAND) or mode is ScrollMode.DISABLED
