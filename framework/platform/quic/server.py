"""The peer that hosts over QUIC."""

from __future__ import annotations

import os
from collections.abc import Iterator
from hashlib import sha256
from ipaddress import ip_address
from typing import Any
from weakref import WeakValueDictionary

from aioquic.buffer import Buffer
from aioquic.quic import events
from aioquic.quic.configuration import SMALLEST_MAX_DATAGRAM_SIZE
from aioquic.quic.connection import QuicConnection
from aioquic.quic.packet import QuicHeader, QuicPacketType, encode_quic_retry, pull_quic_header
from aioquic.quic.retry import QuicRetryTokenHandler
from cryptography.hazmat.primitives.serialization import Encoding

from framework.net.session.link import LinkEvent, Opened
from framework.net.transport.peer import MultiplayerPeer
from framework.platform.quic.certificate import REPLY_PREFIX, REQUEST, create_certificate
from framework.platform.quic.interfaces import find_addresses
from framework.platform.quic.invite import SECRET_BYTES, Address, Invite
from framework.platform.quic.link import QuicLink, configure, open_socket, read_packets, write_packet

_ID_BYTES = 8
_LONG_HEADER = 0x80
_by_port: WeakValueDictionary[int, QuicServer] = WeakValueDictionary()  # ports belong to the whole process


class QuicServer(MultiplayerPeer):
    """Listens on one UDP port, with a certificate and a secret that are new each time."""

    invite: Invite
    """What a client needs to join."""
    addresses: list[str]
    """This machine's addresses that it listens on. The invite holds the first, unless it was given a public one."""

    def __init__(self, address: Address, max_clients: int, public_address: Address) -> None:
        super().__init__(os.urandom(SECRET_BYTES), max_clients)
        certificate, key = create_certificate()
        self._certificate = certificate.public_bytes(Encoding.DER)
        self._configuration = configure(
            is_client=False, certificate=certificate, private_key=key, connection_id_length=_ID_BYTES
        )
        self._tokens = QuicRetryTokenHandler()
        self._links: dict[QuicLink, set[bytes]] = {}
        self._by_id: dict[bytes, QuicLink] = {}
        if (earlier := _by_port.get(address.port)) and earlier._session and not earlier._session.is_open:
            earlier._session.abandon()  # it has closed, and kept the port only to send its last calls
        self._socket, resolved = open_socket(address)
        try:
            self._socket.bind(resolved)
        except OSError:
            self._socket.close()
            raise
        bound, port = self._socket.getsockname()[:2]
        _by_port[port] = self
        self.addresses = find_addresses(with_ipv6=":" in bound) if ip_address(bound).is_unspecified else [address.host]
        shown = Address(public_address.host or self.addresses[0], public_address.port or port)
        self.host_key = sha256(self._certificate).digest()
        self.invite = Invite(shown, self.host_key, self.secret)

    def poll(self, now: float) -> Iterator[LinkEvent]:
        for data, sender in read_packets(self._socket):
            if data and not data[0] & _LONG_HEADER and (link := self._by_id.get(data[1 : 1 + _ID_BYTES])):
                link.receive(data, sender, now)
            elif data == REQUEST:
                write_packet(self._socket, REPLY_PREFIX + self._certificate, sender)
            else:
                yield from self._receive_handshake(data, sender, now)
        for link in [each for each in self._links if each.wake(now)]:
            while event := link.connection.next_event():
                if isinstance(event, events.ConnectionIdIssued):
                    self._register(link, event.connection_id)
                elif isinstance(event, events.ConnectionIdRetired):
                    self._links[link].discard(event.connection_id)
                    self._by_id.pop(event.connection_id, None)
                else:
                    yield from link.translate(event)
            if link.is_finished:
                for connection_id in self._links.pop(link):
                    self._by_id.pop(connection_id, None)

    def flush(self, now: float) -> None:
        for link in self._links:
            if link.has_output:
                link.flush(self._socket, now)

    def release(self) -> None:
        self._socket.close()

    def _receive_handshake(self, data: bytes, sender: Any, now: float) -> Iterator[LinkEvent]:
        try:
            header = pull_quic_header(Buffer(data=data), host_cid_length=_ID_BYTES)
        except ValueError:
            return
        link = self._by_id.get(header.destination_cid)
        is_opening = header.packet_type is QuicPacketType.INITIAL and len(data) >= SMALLEST_MAX_DATAGRAM_SIZE
        if link is None and is_opening and (link := self._open(header, sender, now)):
            yield Opened(link)
        if link is not None and not link.is_closed:  # a link that the session refuses costs no cryptography
            link.receive(data, sender, now)

    def _open(self, header: QuicHeader, sender: Any, now: float) -> QuicLink | None:
        """Keeps nothing for a client until it has shown, by returning a token, that its address is its own."""
        if header.version is None or header.version not in self._configuration.supported_versions:
            return None
        if not header.token:
            new_id = os.urandom(_ID_BYTES)
            token = self._tokens.create_token(
                address=sender,
                original_destination_connection_id=header.destination_cid,
                retry_source_connection_id=new_id,
                now=now,
            )
            retry = encode_quic_retry(
                version=header.version,
                source_cid=new_id,
                destination_cid=header.source_cid,
                original_destination_cid=header.destination_cid,
                retry_token=token,
            )
            write_packet(self._socket, retry, sender)
            return None
        try:
            original_id = self._tokens.validate_token(
                address=sender, destination_cid=header.destination_cid, token=header.token, now=now
            )
        except ValueError:
            return None
        connection = QuicConnection(
            configuration=self._configuration,
            original_destination_connection_id=original_id,
            retry_source_connection_id=header.destination_cid,
        )
        link = QuicLink(connection, sender[0])
        self._register(link, header.destination_cid)
        self._register(link, connection.host_cid)
        return link

    def _register(self, link: QuicLink, connection_id: bytes) -> None:
        self._links.setdefault(link, set()).add(connection_id)
        self._by_id[connection_id] = link
