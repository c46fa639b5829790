"""When layout happens: as a rectangle that depends on a change is read, or else once, before the frame is drawn."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from framework.ui.layout.layout import Layout

MAX_PASSES = 8  # wrapped text needs a second; what is still changing after these waits for the next frame


class LayoutQueue:
    """One tree's stale layouts."""

    def __init__(self) -> None:
        self.stale: dict[Layout, None] = {}
        self._is_settling = False

    def flush(self) -> None:
        for _ in range(MAX_PASSES):
            if not self.stale or self._is_settling:
                return
            for layout in list(self.stale):
                self.settle_down_to(layout)
                if not layout.is_stale:
                    self.stale.pop(layout, None)

    def settle_down_to(self, layout: Layout) -> None:
        if self._is_settling:
            return
        self._is_settling = True
        try:
            for _ in range(MAX_PASSES):
                top = layout.topmost_stale()
                if top is None or not top.state.is_inside_tree:
                    return
                top.settle()
        finally:
            self._is_settling = False
