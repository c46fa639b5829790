"""The peer that joins over QUIC."""

from __future__ import annotations

import ssl
from collections.abc import Iterator

from aioquic.quic import events
from aioquic.quic.connection import QuicConnection

from framework.net.session.link import Closed, DisconnectReason, LinkEvent, Opened
from framework.net.transport.peer import MultiplayerPeer
from framework.platform.quic.certificate import REPLY_PREFIX, REQUEST, SERVER_NAME, read_pinned
from framework.platform.quic.invite import Invite, is_loopback
from framework.platform.quic.link import QuicLink, configure, open_socket, read_packets, write_packet

_REQUEST_SECONDS = 0.25


class QuicClient(MultiplayerPeer):
    """Joins the host of an invite, and tells the secret to nobody but the holder of its certificate."""

    link: QuicLink | None = None
    """Its connection, once it has the host's certificate."""

    def __init__(self, invite: Invite) -> None:
        super().__init__(invite.secret, None)
        self._invite, self.host_key = invite, invite.fingerprint
        self._socket, self._host = open_socket(invite.address)
        host = self._host[0]
        anywhere = "::" if ":" in host else "0.0.0.0"
        self._socket.bind((host if is_loopback(host) else anywhere, 0))  # a local game opens no port to others
        self._next_request = 0.0

    def poll(self, now: float) -> Iterator[LinkEvent]:
        for data, sender in read_packets(self._socket):
            # A host with several addresses may answer from any of them. Its certificate says who it is.
            if sender[1] != self._host[1]:
                continue
            if self.link is not None:
                self.link.receive(data, self._host, now)
            elif data.startswith(REPLY_PREFIX):
                if certificate := read_pinned(data, self.host_key):
                    self._connect(certificate, now)
                elif sender[0] == self._host[0]:
                    yield Closed(None, DisconnectReason.WRONG_INVITE)
                    return
        if (link := self.link) is not None and link.wake(now):
            while event := link.connection.next_event():
                yield from link.translate(event)
                if isinstance(event, events.HandshakeCompleted):
                    yield Opened(link)

    def flush(self, now: float) -> None:
        if self.link is None and now >= self._next_request:
            self._next_request = now + _REQUEST_SECONDS
            write_packet(self._socket, REQUEST, self._host)
        elif self.link is not None and self.link.has_output:
            self.link.flush(self._socket, now)

    def release(self) -> None:
        self._socket.close()

    def create_again(self) -> QuicClient:
        return QuicClient(self._invite)

    def _connect(self, certificate: bytes, now: float) -> None:
        configuration = configure(
            is_client=True,
            server_name=SERVER_NAME,
            cadata=certificate,
            verify_mode=ssl.CERT_REQUIRED,
            migrate_to_preferred_address=False,
        )
        self.link = QuicLink(QuicConnection(configuration=configuration), self._host[0])
        self.link.connection.connect(self._host, now)
