"""When layout happens: as a rectangle that depends on a change is read, or else once, before the frame is drawn."""

from __future__ import annotations

from framework.core.errors import first_failure
from framework.ui.layout.layout import MAX_PASSES, Layout


class LayoutQueue:
    """One tree's stale layouts."""

    def __init__(self) -> None:
        self.stale: dict[Layout, None] = {}
        self.settled: dict[Layout, None] = {}  # since the last flush: their minimum sizes may be new
        self.is_settling = False
        self._failure: BaseException | None = None

    def flush(self) -> None:
        if self.is_settling or not (self.stale or self.settled):
            return
        for _ in range(MAX_PASSES):
            self._settle(*self.stale)
            self._announce()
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

    def _settle(self, *layouts: Layout) -> None:
        self.is_settling = True
        try:
            for layout in layouts:
                layout.settle_from_top()
                if not layout.is_stale:
                    self.stale.pop(layout, None)
        finally:
            self.is_settling = False

    def _announce(self) -> None:
        """Children come before their containers."""
        settled, self.settled = self.settled, {}
        for layout in reversed(settled):
            try:
                layout.announce_needed()
            except Exception as error:
                self._failure = first_failure(self._failure, error)
