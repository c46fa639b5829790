"""`Remote`: all that a session keeps about the other end of one link."""

from __future__ import annotations

import os
from collections import deque
from typing import TYPE_CHECKING, Any

from framework.core import clamp
from framework.net.session import limits
from framework.net.session.calls import CallOrder
from framework.net.session.flow import CLIENTS_LEAST_COST, HOSTS_LEAST_COST, WINDOW, Intake, Outbox
from framework.net.session.link import Link
from framework.net.session.messages import FAULTS, Kind, Refusal, encode, is_call, is_control

if TYPE_CHECKING:
    from framework.scene.multiplayer import MultiplayerAPI

_PING_SECONDS = 0.5
_RECEIPT_SECONDS = 0.04


class Remote:
    """Its id is 0 until the handshake is done."""

    def __init__(self, link: Link, api: MultiplayerAPI, now: float, is_client: bool) -> None:
        self.link, self._api, self._is_client = link, api, is_client
        self.id = 0
        self.is_gone = False
        """Whether the other end has closed the link."""
        self.is_overloaded = False
        """Once its backlog has passed the limit, nothing more is queued, and the link ends with the frame."""
        self.opened_at = self._pinged_at = self._progressed_at = self._repaid_at = self._receipt_at = now
        self._ping: bytes | None = None
        self._sent_before_ping = 0
        self.round_trips = deque[float](maxlen=5)
        self.calls = CallOrder()
        self.reported: set[str] = set()
        self.patience = limits.Allowance(limits.OFFENCES_FORGIVEN_PER_SECOND, limits.MAX_OFFENCES)
        self._messages, self._volume = (
            limits.Allowance(rate, rate * limits.BURST_SECONDS)
            for rate in (limits.MESSAGES_PER_SECOND, limits.BYTES_PER_SECOND)
        )
        self.outbox = Outbox(HOSTS_LEAST_COST if is_client else CLIENTS_LEAST_COST)
        self.intake = Intake(CLIENTS_LEAST_COST if is_client else HOSTS_LEAST_COST)
        self.number = 0
        """That of its latest message, or 0 if that one is unreliable and so gets no receipt."""
        self.seen = b""
        """What it said that it was showing, with its latest call."""
        self.held_by: dict[Remote, float] = {}
        """The slow clients that its calls are waiting for, and since when. It gets no credit meanwhile."""

    @property
    def is_backed_up(self) -> bool:
        return self.outbox.backlog > WINDOW

    def send(self, data: bytes, reliable: bool = True) -> None:
        if not reliable or is_control(data):
            self._transmit(data, reliable)
        elif not self.is_overloaded:
            self.outbox.add(data)
            self.is_overloaded = self.outbox.backlog > limits.MAX_BACKLOG_BYTES
            self._send_waiting()

    def admit(self, data: bytes | None, reliable: bool, now: float) -> bool:
        """Counts a message that has arrived. Returns whether it is within the limits on a client's rate."""
        size, self.number = len(data or b""), 0
        if self.id and reliable and not is_control(data or b""):
            is_within = self.intake.admit(size)
            self.number, self._progressed_at = self.intake.count, now
            return is_within
        return not self._is_client or (self._messages.spend(1, now) and self._volume.spend(size, now))

    def refund(self) -> None:
        """Its latest message does not count against the limit on messages."""
        if self.number:
            self.intake.repay(CLIENTS_LEAST_COST)
        else:
            self._messages.refund(1)

    def flush(self, now: float) -> None:
        """Returns the credit that is due, and sends a receipt now and then."""
        elapsed, self._repaid_at = now - self._repaid_at, now
        if self.intake.owed and not self.held_by:
            self.intake.repay(round(elapsed * limits.BYTES_PER_SECOND) if self._is_client else WINDOW)
        if now - self._receipt_at >= _RECEIPT_SECONDS and self.send_receipt():
            self._receipt_at = now

    def send_receipt(self) -> bool:
        if receipt := self.intake.take_receipt():
            self.send(encode(Kind.RECEIPT, *receipt))
        return receipt is not None

    def take_receipt(self, count: int, returned: int, refusals: dict[Any, Any], now: float) -> list[tuple[bytes, str]]:
        """Returns each of our messages that it refused, with the fault."""
        if not all(each in FAULTS for each in refusals.values()):
            raise Refusal("malformed", "an unknown fault")
        if self._ping is not None:  # so that a peer which does not read cannot have us queue for it without end
            count = min(count, self._sent_before_ping)
        before, refused = self.outbox.confirmed, self.outbox.confirm(count, returned, refusals)
        if self.outbox.confirmed > before:
            self._progressed_at = now
        self._send_waiting()
        return refused

    def has_calls_at_risk(self) -> bool:
        """Whether closing the link now could lose a call."""
        in_flight = () if self.link.delivers_before_closing else self.outbox.in_flight
        return any(map(is_call, reversed(self.outbox.waiting))) or any(map(is_call, in_flight))

    def keep_alive(self, now: float) -> bool:
        """Returns whether it is still there. A ping may wait behind a burst, so progress with that counts too."""
        if self._ping is not None:
            progressed_at = max(self._pinged_at, self._progressed_at)
            heard_at = clamp(self.link.heard_at, progressed_at, progressed_at + limits.DRAIN_SECONDS)
            return now - heard_at <= self._api.timeout
        if now - self._pinged_at >= _PING_SECONDS:
            self._ping, self._pinged_at, self._sent_before_ping = os.urandom(8), now, self.outbox.sent
            self.send(encode(Kind.PING, self._ping))
        return True

    def take_pong(self, token: bytes, now: float) -> None:
        if token != self._ping:
            raise Refusal("malformed", "an answer to no ping")
        self._ping = None
        self.round_trips.append(now - self._pinged_at)

    def _send_waiting(self) -> None:
        while data := self.outbox.take_sendable():
            self._transmit(data, True)

    def _transmit(self, data: bytes, reliable: bool) -> None:
        self._api.bytes_sent += len(data)
        self.link.send(data, reliable)
