"""One QUIC connection as a `Link`: datagrams for unreliable messages, and one stream for the rest."""

from __future__ import annotations

import logging
import socket
import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from aioquic.quic import events
from aioquic.quic.configuration import QuicConfiguration
from aioquic.quic.connection import QuicConnection

from framework.net.session.limits import MAX_DATAGRAM_BYTES, MAX_MESSAGE_BYTES
from framework.net.session.link import Closed, DisconnectReason, Link, LinkEvent, Received
from framework.platform.quic.invite import Address

MAX_PACKETS_PER_FRAME = 1_024

_STREAM = 0
_TLS_ERRORS = range(0x100, 0x200)
_LENGTH = struct.Struct("<I")
_MAX_WAITING_DATAGRAMS = 128
_SOCKET_BUFFER = 1 << 20

# A failed handshake is the stranger's problem, and should not be a way to write to the host's terminal.
logging.getLogger("quic").addHandler(logging.NullHandler())


def configure(**options: Any) -> QuicConfiguration:
    return QuicConfiguration(
        alpn_protocols=["framework"],
        idle_timeout=3_600,  # the session has its own, shorter one
        max_data=4 * MAX_MESSAGE_BYTES,
        max_stream_data=4 * MAX_MESSAGE_BYTES,
        max_datagram_frame_size=MAX_DATAGRAM_BYTES + 100,
        **options,
    )


def open_socket(address: Address) -> tuple[socket.socket, Any]:
    """A socket that never waits, and the address as it takes it. A name with both kinds of address gives its IPv4."""
    try:
        found = socket.getaddrinfo(*address, type=socket.SOCK_DGRAM)
    except UnicodeError:
        raise OSError(f'"{address.host}" is not a valid name') from None
    family, *_, resolved = min(found, key=lambda each: each[0] != socket.AF_INET)
    opened = socket.socket(family, socket.SOCK_DGRAM)
    opened.setblocking(False)
    opened.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _SOCKET_BUFFER)
    if family == socket.AF_INET6:  # so that `::` takes IPv4 too, as it does by default everywhere but on Windows
        opened.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
    return opened, resolved


def read_packets(source: socket.socket) -> Iterator[tuple[bytes, Any]]:
    """What is waiting, up to a limit, so that a flood cannot hold up the frame for ever."""
    for _ in range(MAX_PACKETS_PER_FRAME):
        try:
            yield source.recvfrom(2_048)
        except BlockingIOError:
            return
        except OSError:  # news of an earlier packet that bounced, which is only a loss
            continue


def write_packet(target: socket.socket, data: bytes, address: Any) -> None:
    with suppress(OSError):  # a full buffer or a missing route is a loss like any other
        target.sendto(data, address)


class QuicLink(Link):
    def __init__(self, connection: QuicConnection, address: object) -> None:
        self.connection, self.address = connection, address
        self.is_finished = False
        self.has_output = True
        self._timer: float | None = None
        self._has_datagrams = False
        self._reason: DisconnectReason | None = None
        self._incoming = bytearray()
        self._bytes_to_skip = 0

    @property
    def is_closed(self) -> bool:
        return self._reason is not None

    def send(self, data: bytes, reliable: bool) -> None:
        connection, self.has_output = self.connection, True
        if reliable and connection.can_send_stream_data(_STREAM):
            connection.send_stream_data(_STREAM, _LENGTH.pack(len(data)) + data)
        elif not reliable and self._has_datagrams:
            connection.send_datagram_frame(data)
            waiting = connection._datagrams_pending  # aioquic would queue them without end, and stale ones are useless
            if len(waiting) > _MAX_WAITING_DATAGRAMS:
                waiting.popleft()

    def close(self, reason: DisconnectReason) -> None:
        if self._reason is None:
            self._reason, self.has_output = reason, True

    def receive(self, data: bytes, address: Any, now: float) -> None:
        self.connection.receive_datagram(data, address, now)
        self.has_output, self.heard_at = True, now

    def wake(self, now: float) -> bool:
        """Runs its timer if that is due. Returns whether there may be events to read."""
        if self._timer is not None and now >= self._timer:
            self.connection.handle_timer(now)
            self.has_output = True
        return self.has_output

    def flush(self, target: socket.socket, now: float) -> None:
        self.has_output = False
        self._write(target, now)
        if self._reason is not None and not self.connection.is_closing():  # only now, so that last words go first
            self.connection.close(error_code=self._reason)
            self._write(target, now, copies=3)  # a goodbye is never sent again
            self.has_output = True
        self._timer = self.connection.get_timer()

    def translate(self, event: events.QuicEvent) -> Iterator[LinkEvent]:
        if isinstance(event, events.DatagramFrameReceived):
            yield Received(self, event.data, reliable=False)
        elif isinstance(event, events.StreamDataReceived) and event.stream_id == _STREAM:
            yield from self._split(event.data)
        elif isinstance(event, events.HandshakeCompleted):
            self._has_datagrams = (self.connection.get_datagram_frame_capacity() or 0) >= MAX_DATAGRAM_BYTES
        elif isinstance(event, events.ConnectionTerminated):
            self.is_finished = True
            yield Closed(self, _reason_for(event))
        elif isinstance(event, events.StreamDataReceived | events.StreamReset | events.StopSendingReceived):
            yield Closed(self, DisconnectReason.BAD_MESSAGES)

    def _split(self, data: bytes) -> Iterator[LinkEvent]:
        incoming = self._incoming
        incoming += data[self._bytes_to_skip :]
        self._bytes_to_skip = max(0, self._bytes_to_skip - len(data))
        while len(incoming) >= _LENGTH.size:
            (length,) = _LENGTH.unpack_from(incoming)
            end = _LENGTH.size + length
            if length <= MAX_MESSAGE_BYTES and len(incoming) < end:
                return
            message = bytes(incoming[_LENGTH.size : end]) if length <= MAX_MESSAGE_BYTES else None
            self._bytes_to_skip = max(0, end - len(incoming))
            del incoming[:end]
            yield Received(self, message)

    def _write(self, target: socket.socket, now: float, copies: int = 1) -> None:
        for data, address in self.connection.datagrams_to_send(now) * copies:
            write_packet(target, data, address)


def _reason_for(event: events.ConnectionTerminated) -> DisconnectReason:
    if event.frame_type is None and event.error_code in list(DisconnectReason):
        return DisconnectReason(event.error_code)
    return DisconnectReason.WRONG_INVITE if event.error_code in _TLS_ERRORS else DisconnectReason.HOST_LOST
