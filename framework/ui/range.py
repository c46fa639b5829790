"""Controls that show a number between two limits."""

from __future__ import annotations

from math import ceil, floor, isnan

from framework.canvas.tracked import Tracked
from framework.core import Rect2, Signal, Vector2, clamp, lerp
from framework.core.vector2 import vector
from framework.ui.control import Control
from framework.ui.enums import HorizontalAlignment, SizeFlags
from framework.ui.text import draw_centred


class Range(Control):
    """A value that stays between `min_value` and `max_value`, on a multiple of `step`."""

    value_changed = Signal[float]()

    min_value = Tracked(0.0, float, "_limits_changed")
    """The least value."""
    max_value = Tracked(100.0, float, "_limits_changed")
    """The greatest value."""
    step = Tracked(1.0, float, "_limits_changed")
    """The value is `min_value` plus a multiple of this. 0 allows any value."""

    _tracked_size_flags_vertical = SizeFlags.SHRINK_BEGIN
    _range_value = _asked_value = 0.0

    @property
    def value(self) -> float:
        """Setting it emits `value_changed` if it changes."""
        return self._range_value

    @value.setter
    def value(self, value: float) -> None:
        before = self._range_value
        self.set_value_no_signal(value)
        if self._range_value != before:
            self.value_changed.emit(self._range_value)

    def set_value_no_signal(self, value: float) -> None:
        """Sets `value` quietly."""
        if isnan(value):
            raise ValueError(f"the value of {self!r} cannot be NaN")
        self._asked_value = value
        low, high, step = self.min_value, max(self.min_value, self.max_value), self.step
        value = clamp(value, low, high)
        if step > 0 and value != high:
            value = min(round(low + floor((value - low) / step + 0.5) * step, 12), high)
        if value != self._range_value:
            self._range_value = float(value)
            self.queue_redraw()

    @property
    def ratio(self) -> float:
        """The value as a fraction of the way from `min_value` to `max_value`."""
        span = self.max_value - self.min_value
        return (self._range_value - self.min_value) / span if span > 0 else 1.0

    @ratio.setter
    def ratio(self, ratio: float) -> None:
        self.value = lerp(self.min_value, self.max_value, ratio)

    def _limits_changed(self) -> None:
        """Outside a tree it is still being set up, and the value may have come before the limits that allow it."""
        self.value = self._range_value if self._is_inside_tree else self._asked_value
        self.queue_redraw()


class ProgressBar(Range):
    """A bar that fills from the left. Clicks go through it."""

    show_percentage = Tracked(True, bool, "_look_changed")
    """Whether it shows a figure."""

    _tracked_step = 0.01

    def _get_minimum_size(self) -> Vector2:
        look = self._look
        text = vector(ceil(look.width_of("100%")), look.line_height) if self.show_percentage else Vector2.ZERO
        return text + self.get_theme_stylebox("background").get_minimum_size()

    def _internal_draw(self) -> None:
        look, rect = self._look, self._own_rect()
        look["background"].draw(self, rect)
        look["fill"].draw(self, Rect2(0, 0, rect.size.x * self.ratio, rect.size.y))
        if self.show_percentage:
            percent = f"{floor(self.ratio * 100 + 1e-9)}%"
            draw_centred(self, percent, rect, HorizontalAlignment.CENTER, look, look["font_color"])
