"""Links that are being closed. Calls that are on their way go before the goodbye, or their sender is told."""

from __future__ import annotations

import atexit
from collections.abc import Callable
from math import inf
from typing import Protocol
from weakref import WeakSet

from framework.core.terminal import get_logger
from framework.net.session.limits import DRAIN_SECONDS
from framework.net.session.link import DisconnectReason, Link
from framework.net.session.messages import is_call
from framework.net.session.remote import Remote

_ORDERLY = (DisconnectReason.CLOSED, DisconnectReason.KICKED)


class Departures:
    def __init__(self, on_lost: Callable[[Remote, bytes], None]) -> None:
        self.remotes: dict[Link, Remote] = {}
        self._goodbyes: dict[Remote, tuple[DisconnectReason, float]] = {}
        self._on_lost = on_lost

    def add(self, remote: Remote, reason: DisconnectReason, now: float) -> None:
        """A link with nothing to wait for is closed at once. Lost calls are reported by `flush`."""
        self.remotes[remote.link] = remote
        may_wait = reason in _ORDERLY and not remote.is_overloaded
        self._goodbyes[remote] = reason, now + DRAIN_SECONDS if may_wait else -inf
        if not remote.has_calls_at_risk() and not remote.is_gone:
            remote.outbox.clear()
            self._close(remote)

    def hurry(self) -> None:
        self._goodbyes = {remote: (reason, -inf) for remote, (reason, _) in self._goodbyes.items()}

    def flush(self, now: float) -> None:
        lost: list[tuple[Remote, bytes]] = []
        for remote, (_, deadline) in list(self._goodbyes.items()):
            if remote.is_gone or now > deadline or not remote.keep_alive(now):
                lost += ((remote, data) for data in remote.outbox.clear() if is_call(data))
            if remote.has_calls_at_risk():
                remote.flush(now)
            else:
                remote.outbox.clear()
                self._close(remote)
        for each in lost:
            self._on_lost(*each)

    def _close(self, remote: Remote) -> None:
        del self.remotes[remote.link]
        remote.send_receipt()
        remote.link.close(self._goodbyes.pop(remote)[0])


class _ISender(Protocol):
    def count_calls_at_risk(self) -> int: ...


_senders = WeakSet[_ISender]()
warn_at_exit = _senders.add


@atexit.register
def _warn() -> None:
    """A program that steps its own trees may end in the middle of a call."""
    if count := sum(each.count_calls_at_risk() for each in _senders):
        get_logger("framework.net").warning("the program has ended, and %d calls may not have arrived", count)
