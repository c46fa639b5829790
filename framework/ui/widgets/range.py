"""Controls that show a number between two limits."""

from __future__ import annotations

from math import ceil, floor, isnan, log2
from typing import Any

from framework.core import Property, Rect2, Signal, Vector2, clamp, lerp
from framework.core.conversions import finite, not_nan, not_negative
from framework.core.vector2 import vector
from framework.ui.control.control import Control
from framework.ui.enums import FillMode, HorizontalAlignment, SizeFlags
from framework.ui.theme.text import draw_centred

_LARGEST = 1e100
_RUNNING_SPEED = 200
_LIMITS = "min_value", "max_value", "step", "page", "exp_edit", "allow_greater", "allow_lesser"
_SHARED = *(f"_fw_{name}" for name in _LIMITS), "_fw_range_value", "_fw_asked_value"


class _Sharers(dict["Range", None]):
    """The Ranges that have one value. A pickled one shares with none."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _Sharers, ()


class Range(Control):
    """A value that stays between `min_value` and `max_value`, on a multiple of `step`."""

    value_changed = Signal[float]()
    changed = Signal[()]()
    """Emitted when a limit or the step changes."""

    min_value = Property(0.0, finite, "_fw_limits_changed")
    """The least value."""
    max_value = Property(100.0, not_nan, "_fw_limits_changed")
    """The greatest value."""
    step = Property(1.0, finite, "_fw_limits_changed")
    """The value is `min_value` plus a multiple of this. 0 allows any value."""
    page = Property(0.0, not_negative, "_fw_limits_changed")
    """How far short of `max_value` the value stops."""
    exp_edit = Property(False, bool, "_fw_pass_on")
    """Whether `ratio` follows the logarithm of the value, as suits a volume. It needs a `min_value` of 0 or more."""
    rounded = Property(False, bool, "_fw_limits_changed")
    """Whether the value is a whole number, whatever the step."""
    allow_greater = Property(False, bool, "_fw_limits_changed")
    """Whether the value may go above `max_value`."""
    allow_lesser = Property(False, bool, "_fw_limits_changed")
    """Whether the value may go below `min_value`."""

    size_flags_vertical = SizeFlags.SHRINK_BEGIN
    _fw_derived = ("ratio",)
    _fw_range_value = _fw_asked_value = 0.0
    _fw_sharers = _Sharers()  # empty unless it shares, and then it is among them

    def _value_changed(self, new_value: float) -> Any:
        """Override this instead of connecting to `value_changed`."""

    @property
    def value(self) -> float:
        """Setting it emits `value_changed` if it changes."""
        return self._fw_range_value

    @value.setter
    def value(self, value: float) -> None:
        before = self._fw_range_value
        self.set_value_no_signal(value)
        if self._fw_range_value != before:
            for each in tuple(self._fw_sharers) or (self,):
                each._fw_announce_value()

    def set_value_no_signal(self, value: float) -> None:
        """Sets `value` quietly."""
        if isnan(value):
            raise ValueError(f"the value of {self!r} cannot be NaN")
        self._fw_asked_value = value
        start, step = self.min_value, self.step
        low = -_LARGEST if self.allow_lesser else start
        high = _LARGEST if self.allow_greater else max(start, self.max_value - self.page)
        value = clamp(value, low, high)
        if step > 0 and value != high:
            value = start + floor((value - start) / step + 0.5) * step
            value = min(round(value, 12) if value % 1 else value, high)  # rounding is slow
        if self.rounded:
            value = clamp(floor(value + 0.5), low, high)
        if value != self._fw_range_value:
            self._fw_range_value = float(value)
            self.queue_redraw()
        if self._fw_sharers:
            self._fw_pass_on()
        else:
            self._fw_show_value()

    def share(self, other: Range) -> None:
        """Has another Range take its value, limits and step. From then on, a change to either is a change to both."""
        if not isinstance(other, Range):
            raise TypeError(f"a Range shares with another Range, and {other!r} is not one")
        if other is not self:
            other.unshare()
        sharers = self._fw_sharers or _Sharers()
        for each in (self, other):
            each._fw_sharers, sharers[each] = sharers, None
            each._fw.on_free(_Sharers, each.unshare)
        self._fw_pass_on()
        other.changed.emit()
        other._fw_announce_value()

    def unshare(self) -> None:
        """Goes its own way again, with the value and limits that it has."""
        self._fw_sharers.pop(self, None)
        vars(self).pop("_fw_sharers", None)

    @property
    def ratio(self) -> float:
        """The value as a fraction of the way from `min_value` to `max_value`."""
        low, high, value = self.min_value, self.max_value, self._fw_range_value
        if self._fw_is_exponential():
            low, high, value = log2(low or 1), log2(high), log2(value) if value > 0 else -_LARGEST
        return clamp((value - low) / (high - low), 0.0, 1.0) if high > low else 1.0

    @ratio.setter
    def ratio(self, ratio: float) -> None:
        if self._fw_is_exponential():
            self.value = 2 ** lerp(log2(self.min_value or 1), log2(self.max_value), clamp(ratio, 0.0, 1.0))
        else:
            self.value = lerp(self.min_value, self.max_value, ratio)

    def _fw_is_exponential(self) -> bool:
        return self.exp_edit and 0 <= self.min_value < self.max_value

    def _fw_limits_changed(self) -> None:
        """Outside a tree it is still being set up, and the value may have come before the limits that allow it."""
        self.value = self._fw_range_value if self._fw.is_inside_tree else self._fw_asked_value
        self.queue_redraw()
        for each in tuple(self._fw_sharers) or (self,):
            each._fw.emit("changed")

    def _fw_show_value(self) -> None:
        """Called whenever the value is set, even to what it was."""

    def _fw_announce_value(self) -> None:
        if not self._fw.is_freed:  # by a listener of one that it shares with
            self._value_changed(self._fw_range_value)
            self._fw.emit("value_changed", (self._fw_range_value,))

    def _fw_pass_on(self) -> None:
        shared = {name: getattr(self, name) for name in _SHARED}
        for each in self._fw_sharers or (self,):
            vars(each).update(shared)
            each.queue_redraw()
            each._fw_show_value()


class ProgressBar(Range):
    """A bar that fills up. Clicks go through it."""

    show_percentage = Property(True, bool, "_fw_look_changed")
    """Whether it shows a figure."""
    fill_mode = Property(FillMode.BEGIN_TO_END, FillMode)
    """Which way it fills."""
    indeterminate = Property(False, bool, "_fw_run_or_rest")
    """Whether it shows a block that runs along it, in place of its value: for a wait of unknown length."""

    step = 0.01
    _fw_run = 0.0

    def _fw_run_or_rest(self) -> None:
        self._fw_set_hook("_fw_process", self.indeterminate)
        self.queue_redraw()

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_run_or_rest()

    def _fw_process(self, delta: float) -> None:
        self._fw_run += delta * _RUNNING_SPEED
        self.queue_redraw()

    def _get_minimum_size(self) -> Vector2:
        look = self._fw_look
        text = vector(ceil(look.width_of("100%")), look.line_height) if self.show_percentage else Vector2.ZERO
        margins = self.get_theme_stylebox("background").get_minimum_size()
        if look.is_godot:
            return (margins + text.with_x(0)).max(self.get_theme_stylebox("fill").get_minimum_size()).max(Vector2.ONE)
        return text + margins

    def _fw_draw(self) -> None:
        look, rect = self._fw_look, self._fw_own_rect()
        look["background"].draw(self, rect)
        is_upright, is_from_far_end = divmod(self.fill_mode, 2)
        length = self.ratio * rect.size[is_upright]
        if look.is_godot:  # where the ends of the fill are never squeezed
            ends = look["fill"].get_minimum_size()[is_upright]
            length = (inner := round(self.ratio * (rect.size[is_upright] - ends))) and inner + ends
        start, whole = 0.0, rect.size[is_upright]
        if self.indeterminate:
            block = 2 * min(rect.size)
            front = self._fw_run % (whole + block or 1)
            start = max(front - block, 0)
            length = min(front, whole) - start
        start = whole - start - length if is_from_far_end else start
        filled = Rect2(0, start, rect.size.x, length) if is_upright else Rect2(start, 0, length, rect.size.y)
        look["fill"].draw(self, self._fw_as_laid_out(filled))
        if self.show_percentage and not self.indeterminate:
            percent = f"{floor(self.ratio * 100 + (0.5 if look.is_godot else 1e-9))}%"
            draw_centred(self, percent, rect, HorizontalAlignment.CENTER, look, look["font_color"])
