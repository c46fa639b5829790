"""When layout happens: as a rectangle that depends on a change is read, or else once, before the frame is drawn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.core.errors import first_failure

if TYPE_CHECKING:
    from framework.ui.layout.layout import Layout

MAX_PASSES = 8  # wrapped text needs a second; what is still changing after these waits for the next frame


class LayoutQueue:
    """One tree's stale layouts."""

    def __init__(self) -> None:
        self.stale: dict[Layout, None] = {}
        self.is_settling = False
        self._failure: BaseException | None = None

    def flush(self) -> None:
        if self.is_settling or not self.stale:
            return
        for _ in range(MAX_PASSES):
            for layout in list(self.stale):
                self._settle(layout)
                if not layout.is_stale:
                    self.stale.pop(layout, None)
            if not self.stale:
                break
        if self._failure is not None:
            self._raise_failure()

    def settle_down_to(self, layout: Layout) -> None:
        if not self.is_settling:
            self._settle(layout)
            if self._failure is not None:
                self._raise_failure()

    def put_off(self, error: Exception) -> None:
        """Keeps the error of a game's hook until all else is laid out. Outside a layout, it raises it."""
        if not self.is_settling:
            raise error
        self._failure = first_failure(self._failure, error)

    def _raise_failure(self) -> None:
        failure, self._failure = self._failure, None
        assert failure is not None
        raise failure

    def _settle(self, layout: Layout) -> None:
        self.is_settling = True
        try:
            for _ in range(MAX_PASSES):
                top = layout.topmost_stale()
                if top is None or not top.state.is_inside_tree:
                    return
                top.settle()
        finally:
            self.is_settling = False
