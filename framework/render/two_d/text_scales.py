"""When text is drawn again because its scale on screen has changed."""

from __future__ import annotations

import numpy as np

from framework.render.two_d.table import NO_SLOTS, Array, Table

_STEPS, _STEPS_WHILE_ZOOMING = 32, 2  # to a doubling
_STRETCH, _SHRINK = 1.2, 1.7  # how far glyphs may be scaled while their scale keeps changing
_ROWS_IN_A_FRAME, _COST_OF_AN_ITEM, _COST_OF_A_SCALE = 1500, 20, 500


class TextScales:
    """A zoom would need new glyphs in every frame. So it scales those that it has, and sharpens them bit by bit."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._zooming = NO_SLOTS  # the items whose scale has changed in this frame
        self.blurred = NO_SLOTS
        """The items whose glyphs are for another scale than they have."""

    def of(self, slots: Array, canvases: dict[int, float]) -> Array:
        """The scales to draw these items for. `canvases` has the scale of each canvas, by its slot."""
        scales = self._table.screen_scale[slots] = self._on_screen(slots, canvases)
        steps = np.log2(scales)
        rounded = (steps * _STEPS).round() / _STEPS
        if len(self._zooming):
            coarse = np.ceil(steps * _STEPS_WHILE_ZOOMING) / _STEPS_WHILE_ZOOMING
            rounded = np.where(np.isin(slots, self._zooming), coarse, rounded)
        return np.asarray(np.exp2(rounded), np.float32)

    def take_due(self, rescaled: Array, canvases: dict[int, float]) -> Array:
        """The items to draw again now. `rescaled` are those whose scale may have changed since the last frame."""
        table, was_zooming = self._table, self._zooming
        slots = np.union1d(rescaled, self.blurred)
        slots = slots[table.text_scale.take(slots) > 0]
        scales, before = self._on_screen(slots, canvases), table.screen_scale.take(slots)
        change = abs(np.log2(scales / before))
        is_cut = (change > np.log2(_STRETCH)) & ~np.isin(slots, was_zooming)  # as when the window is resized
        is_zooming = (change > 1e-4) & ~is_cut  # turning alone changes the last digits
        self._zooming, ratios = slots[is_zooming], scales / table.text_scale.take(slots)
        wanted = self.of(slots, canvases)
        is_off = wanted != table.text_scale.take(slots)
        self.blurred = slots[is_off | is_zooming]
        due = np.flatnonzero(is_off & ~is_cut & ~(is_zooming & (ratios < _STRETCH) & (ratios > 1 / _SHRINK)))
        due = due[np.argsort(-abs(np.log2(ratios[due])), kind="stable")]
        costs = table.row_count.take(slots[due]) + _COST_OF_AN_ITEM
        costs[np.unique(wanted[due], return_index=True)[1]] += _COST_OF_A_SCALE
        return np.concatenate([slots[is_cut & is_off], slots[due[costs.cumsum() - costs < _ROWS_IN_A_FRAME]]])

    def _on_screen(self, slots: Array, canvases: dict[int, float]) -> Array:
        numbers, stretches = np.array(sorted(canvases.items())).T
        scales = stretches.take(numbers.searchsorted(self._table.canvas.take(slots)))
        scales *= np.maximum(*abs(self._table.bases.take(slots, axis=0)).T)
        return np.asarray(np.fmin(np.fmax(scales, 2**-8), 2**8), np.float32)
