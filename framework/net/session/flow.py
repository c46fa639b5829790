"""Flow control for reliable messages.

A sender has a window of credit, and each message uses some. Receipts say how many messages were handled, which were
refused, and how much credit is returned. The host returns it at its rate limit, so a client that waits for credit is
never too fast, whatever the network or the two clocks do.
"""

from __future__ import annotations

from collections import deque
from itertools import islice
from math import ceil

from framework.net.session.limits import BURST_SECONDS, BYTES_PER_SECOND, MESSAGES_PER_SECOND

WINDOW = BYTES_PER_SECOND * BURST_SECONDS
CLIENTS_LEAST_COST = ceil(BYTES_PER_SECOND / MESSAGES_PER_SECOND)
"""What a client's smallest message counts as, so that one credit limits both messages and bytes."""
HOSTS_LEAST_COST = 64

_OVERHEAD = 64  # about the memory that a queued message takes beside its bytes
_REFUSALS_PER_RECEIPT = 256


class Outbox:
    """The sender's side. It keeps each message until the receipt for it."""

    def __init__(self, least_cost: int) -> None:
        self.waiting, self.in_flight = deque[bytes](), deque[bytes]()
        self.confirmed = 0
        self.backlog = 0
        """The memory that they take."""
        self._least_cost = least_cost
        self._spent = self._returned = 0

    @property
    def sent(self) -> int:
        return self.confirmed + len(self.in_flight)

    def add(self, data: bytes) -> None:
        self.waiting.append(data)
        self.backlog += len(data) + _OVERHEAD

    def take_sendable(self) -> bytes | None:
        """The next message, if there is credit for it."""
        if not self.waiting:
            return None
        spent = self._spent + max(len(self.waiting[0]), self._least_cost)
        if spent > self._returned + WINDOW:
            return None
        self._spent = spent
        self.in_flight.append(data := self.waiting.popleft())
        return data

    def confirm(self, count: int, returned: int, refusals: dict[int, str]) -> list[tuple[bytes, str]]:
        """Takes a receipt. Returns each message that was refused, with its fault."""
        self._returned, refused = max(returned, self._returned), []
        while self.in_flight and self.confirmed < count:
            data = self.in_flight.popleft()
            self.confirmed += 1
            self.backlog -= len(data) + _OVERHEAD
            if self.confirmed in refusals:
                refused.append((data, refusals[self.confirmed]))
        return refused

    def clear(self) -> list[bytes]:
        """Gives up on all that is left, and returns it."""
        left = [*self.in_flight, *self.waiting]
        self.in_flight.clear()
        self.waiting.clear()
        self.backlog = 0
        return left


class Intake:
    """The receiver's side. Messages are numbered from 1."""

    def __init__(self, least_cost: int) -> None:
        self.count = self.owed = 0
        self.refusals: dict[int, str] = {}
        self._least_cost = least_cost
        self._returned = 0
        self._reported = 0, 0

    def admit(self, size: int) -> bool:
        """Counts a message. Returns whether its sender had the credit."""
        self.count += 1
        owed = self.owed + max(size, self._least_cost)
        if owed <= WINDOW:
            self.owed = owed
        return owed <= WINDOW

    def repay(self, credit: int) -> None:
        if len(self.refusals) <= _REFUSALS_PER_RECEIPT:  # or they could pile up faster than they are reported
            credit = min(credit, self.owed)
            self.owed, self._returned = self.owed - credit, self._returned + credit

    def take_receipt(self) -> tuple[int, int, dict[int, str]] | None:
        """The arguments for `Outbox.confirm`, if there is news."""
        if self._reported == (self.count, self._returned):
            return None
        refusals = {number: self.refusals.pop(number) for number in list(islice(self.refusals, _REFUSALS_PER_RECEIPT))}
        self._reported = next(iter(self.refusals), self.count + 1) - 1, self._returned
        return *self._reported, refusals
