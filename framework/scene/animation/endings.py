"""Tells an `await` on a tween's or a tweener's signal when there is nothing more to wait for."""

# kernel
from __future__ import annotations

from typing import Any

from framework.core.native import native
from framework.core.object import ObjectState
from framework.core.signal import set_ending


@native
class EndingSignals(ObjectState):
    """Where such an object keeps its signals."""

    is_over: bool = False

    def ending(self) -> Any:
        return () if self.is_over else None

    def set_over(self, is_over: bool) -> None:
        self.is_over = is_over
        if self.signals is not None:
            for signal in self.signals.values():
                set_ending(signal, self.ending())

    def close(self, wakes_waiters: bool) -> None:
        """Drops the listeners. The coroutines that are waiting go on, or else are cancelled."""
        self.set_over(wakes_waiters)
        if self.signals is not None:
            for signal in self.signals.values():
                signal.disconnect_all()
        self.set_over(True)
