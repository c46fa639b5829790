"""Where the bars of a split container are."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from framework.ui.layout.lanes import share_out
from framework.ui.layout.layout import EXPAND, Layout


class Panes:
    """Its children, measured along its length. Places are from the side that the first pane is on."""

    def __init__(self, layouts: list[Layout], length: float, gap: float, is_vertical: bool) -> None:
        self.layouts, self.gap, self._length, self._is_vertical = layouts, gap, length // 1, is_vertical
        self.needs: list[float] = []
        self._ratios: dict[int, float] = {}  # of those that expand, by index
        for index, pane in enumerate(layouts):
            needed, flags = pane.get_needed(), pane.down if is_vertical else pane.across
            self.needs.append((needed.y if is_vertical else needed.x) // 1)
            if flags & EXPAND and (ratio := pane.state.node.size_flags_stretch_ratio):
                self._ratios[index] = ratio

    def needed_length(self) -> float:
        return sum(self.needs) + self.gap * (len(self.needs) - 1) if self.needs else 0.0

    def starts(self) -> list[float]:
        """Where each bar would be with no offset, if the panes could be as small as need be."""
        gap, length, needs, ratios = self.gap, self._length, self.needs, self._ratios
        if not ratios:
            return [0.0] * (len(needs) - 1)
        if len(ratios) == len(needs) == 2:
            return [int(length * ratios[0] / (ratios[0] + ratios[1]) - gap / 2)]
        ends = accumulate(each + gap for each in share_out(length - gap * (len(needs) - 1), needs, ratios)[:-1])
        first, last = min(ratios), max(ratios)
        return [0 if bar < first else (length if bar >= last else end) - gap for bar, end in enumerate(ends)]

    def places(self, offsets: Sequence[int], priority: int = 0) -> list[float]:
        """Where each bar is. The one at `priority` pushes the others out of its way."""
        gap, needs, places = self.gap, self.needs, self.starts()
        spare, least = self._length - self.needed_length(), -gap
        for bar, start in enumerate(places):
            least += needs[bar] + gap
            wanted = start + offsets[bar] if bar < len(offsets) else start
            places[bar] = max(min(wanted, least + spare), least)
        for bar in reversed(range(len(places) - 1)):
            if bar < priority:
                places[bar] = min(places[bar], places[bar + 1] - needs[bar + 1] - gap)
        for bar in range(1, len(places)):
            if bar > priority:
                places[bar] = max(places[bar], places[bar - 1] + needs[bar] + gap)
        return places

    def kept_places(self) -> list[float]:
        """Those that leave the panes as long as they are. Any that expand make up the difference, or else the last."""
        gap, ratios = self.gap, self._ratios
        lengths = (pane.height if self._is_vertical else pane.width for pane in self.layouts)
        kept = list(map(max, lengths, self.needs))
        spare = self._length + gap - sum(kept) - gap * len(kept)
        for index, ratio in ratios.items():
            kept[index] += spare * ratio / sum(ratios.values())
        return [end - gap for end in accumulate(each + gap for each in kept)]
