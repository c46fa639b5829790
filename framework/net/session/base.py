"""What a host and a client both do: poll, decode, refuse, keep alive and close."""

from __future__ import annotations

import logging
import os
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from itertools import chain
from typing import TYPE_CHECKING, Protocol

from framework.core.terminal import get_logger
from framework.net.session import limits
from framework.net.session.calls import CallOrder
from framework.net.session.link import DisconnectReason, ITransport, Link, LinkEvent, Opened, Received
from framework.net.session.messages import PROTOCOL_VERSION, Kind, Refusal, decode, encode, encode_checked
from framework.net.session.packing import DecodeError
from framework.scene.multiplayer import SERVER_ID, NetworkState

if TYPE_CHECKING:
    from framework.scene import Node, SceneTree
    from framework.scene.remote import RemoteMethod

log = get_logger("framework.net")

_PING_SECONDS = 0.5


class Remote:
    """The other end of a link. Its id is 0 until the handshake is done."""

    def __init__(self, link: Link, now: float) -> None:
        self.link = link
        self.id = 0
        self.opened_at = self.pinged_at = now
        self.ping: bytes | None = None
        self.round_trips = deque[float](maxlen=5)
        self.calls = CallOrder()
        self.reported: set[str] = set()
        self.patience = limits.Allowance(limits.OFFENCES_FORGIVEN_PER_SECOND, limits.MAX_OFFENCES)
        self.messages, self.volume = (
            limits.Allowance(rate, rate * limits.BURST_SECONDS)
            for rate in (limits.MESSAGES_PER_SECOND, limits.BYTES_PER_SECOND)
        )


class IReplication(Protocol):
    """The half of replication that rides on a host's session, or on a client's."""

    handlers: dict[Kind, Callable[..., None]]

    def welcome(self, remote: Remote) -> None:
        """A client has been let in. `remote` is the other end."""

    def settle(self) -> None:
        """Catches up with the nodes that have entered the tree, since a call may be to one of them."""

    def after_poll(self) -> None: ...

    def before_flush(self) -> None: ...

    def stop(self) -> None: ...


class Session(ABC):
    """A tree's time on a network. It polls as each frame starts, and sends as it ends."""

    _replication: IReplication

    def __init__(self, tree: SceneTree, peer: ITransport, unique_id: int) -> None:
        self.tree, self.peer, self.api = tree, peer, tree.multiplayer
        self.now = tree.unscaled_time
        self.is_open = True
        self.remotes: dict[Link, Remote] = {}
        self.members: dict[int, Remote] = {}
        self.handlers: dict[Kind, Callable[..., None]] = {Kind.PING: self._on_ping, Kind.PONG: self._on_pong}
        self._unreliable_calls = 0
        self._held: list[LinkEvent] = []
        self.network = tree.service(NetworkState)
        self.network.session, self.network.unique_id = self, unique_id

    def start(self, replication: IReplication) -> None:
        self._replication = replication
        self.handlers |= replication.handlers
        self.tree.frame_started.connect(self._poll)
        self.tree.frame_pre_draw.connect(self._flush)

    @abstractmethod
    def send_call(self, target: int, node: Node, method: RemoteMethod[...], arguments: tuple[object, ...]) -> None: ...

    @abstractmethod
    def disconnect_peer(self, peer_id: int) -> None: ...

    @abstractmethod
    def hang_up(self, remote: Remote, reason: DisconnectReason) -> None:
        """Ends one link, whichever side wanted that."""

    @abstractmethod
    def _greet(self, link: Link) -> None: ...

    @abstractmethod
    def _handle(self, remote: Remote, data: bytes) -> None: ...

    @abstractmethod
    def _after_poll(self) -> None: ...

    def end(self, reason: DisconnectReason = DisconnectReason.CLOSED) -> None:
        """Says goodbye, and makes the tree its own server again."""
        if not self.is_open:
            return
        self.is_open = False
        self.tree.frame_started.disconnect(self._poll)
        self.tree.frame_pre_draw.disconnect(self._flush)
        for link in self.remotes:
            link.close(reason)
        self.remotes.clear()
        self.members.clear()
        self.peer.flush(self.now)
        self.network.session = None
        self.peer.close()
        self._replication.stop()
        for peer_id in self.api.get_peers():  # while a client still knows that it is one
            self.note_departure(peer_id)
        if self.network.session is None:
            self.network.unique_id = SERVER_ID

    def get_round_trip_time(self, peer_id: int) -> float:
        remote = self.members.get(peer_id)
        times = sorted(remote.round_trips) if remote else []
        return times[(len(times) - 1) // 2] if times else 0.0

    def get_versions(self) -> list[object]:
        """All that must match between two peers."""
        return [PROTOCOL_VERSION, self.api.game_name, str(self.api.game_version), self.tree.ticks_per_second]

    def send(self, remote: Remote, data: bytes, reliable: bool = True) -> None:
        self.api.bytes_sent += len(data)
        remote.link.send(data, reliable)

    def encode_call(self, peer_id: int, path: str, method: RemoteMethod[...], arguments: object) -> tuple[bytes, bool]:
        """The message, and whether it is reliable."""
        reliable = method.transfer_mode == "reliable"
        self._unreliable_calls += not reliable
        fields = peer_id, 0 if reliable else self._unreliable_calls, path, method.name, arguments
        try:
            return encode_checked(Kind.CALL, *fields, reliable=reliable), reliable
        except ValueError as error:
            raise ValueError(f"cannot send the call to {method.name}: {error}") from None

    def run_call(
        self, remote: Remote, sender: int, node: Node, method: RemoteMethod[...], arguments: tuple[object, ...]
    ) -> None:
        """A client chose the arguments of its call, so what that raises must not stop the game for another peer."""

        def on_error(error: Exception) -> None:
            refusal = Refusal("call_failed", f"{method.name} raised {type(error).__name__}", sender == remote.id)
            refusal.__cause__ = error
            self.refuse(remote, refusal)

        self.network.invoke(sender, node, method, arguments, on_error=None if sender == SERVER_ID else on_error)

    def note_arrival(self, peer_id: int) -> None:
        if self.is_open:
            self.network.peers[peer_id] = None
            self.api.peer_connected.emit(peer_id)

    def note_departure(self, peer_id: int) -> None:
        if peer_id in self.network.peers:
            del self.network.peers[peer_id]
            self.api.peer_disconnected.emit(peer_id)

    def refuse(self, remote: Remote, refusal: Refusal) -> None:
        """Counts a dropped message, logs a peer's first of each fault, and disconnects a persistent offender."""
        self.api.dropped[refusal.fault] += 1
        if remote.id and refusal.fault not in remote.reported:
            remote.reported.add(refusal.fault)
            level = logging.WARNING if refusal.is_offence or refusal.__cause__ else logging.INFO
            text = "dropped a message from peer %d (%s): %s"
            log.log(level, text, remote.id, refusal.fault, str(refusal)[:200], exc_info=refusal.__cause__)
        self.api.message_dropped.emit(remote.id, refusal.fault)
        if (
            refusal.is_offence
            and remote.link in self.remotes
            and not (remote.id and remote.patience.spend(1, self.now))
        ):
            self.hang_up(remote, DisconnectReason.BAD_MESSAGES)

    def _dispatch(self, remote: Remote, data: bytes, handlers: dict[Kind, Callable[..., None]]) -> None:
        try:
            kind, fields = decode(data)
        except DecodeError as error:
            raise Refusal("malformed", str(error)) from None
        if kind not in handlers:
            raise Refusal("malformed", f"{kind.name} is out of place")
        handlers[kind](remote, *fields)

    def _poll(self) -> None:
        self.now = self.tree.unscaled_time
        held, self._held = self._held, []
        for event in chain(held, self.peer.poll(self.now)):
            if self.tree.is_changing_scene():  # it may be meant for the scene that arrives as this frame ends
                self._held.append(event)
            elif isinstance(event, Received):
                if remote := self.remotes.get(event.link):
                    self._receive(remote, event.data)
            elif isinstance(event, Opened):
                self._greet(event.link)
            else:
                self._on_closed(event.link, event.reason)
            if not self.is_open:
                return
        for remote in list(self.members.values()):
            self._keep_alive(remote)
        if self.is_open:
            self._after_poll()

    def _on_closed(self, link: Link | None, reason: DisconnectReason) -> None:
        if link is not None and link in self.remotes:
            self.hang_up(self.remotes[link], reason)

    def _receive(self, remote: Remote, data: bytes | None) -> None:
        try:
            if data is None or len(data) > limits.MAX_MESSAGE_BYTES:
                raise Refusal("oversized", f"the limit is {limits.MAX_MESSAGE_BYTES} bytes")
            self.api.bytes_received += len(data)
            self._handle(remote, data)
        except Refusal as refusal:
            self.refuse(remote, refusal)

    def _flush(self) -> None:
        self._replication.before_flush()
        if self.is_open:
            self.peer.flush(self.now)

    def _keep_alive(self, remote: Remote) -> None:
        # The ping queues behind all reliable data, so a peer that stops reading is lost before it fills our memory.
        waited = self.now - remote.pinged_at
        if remote.ping is None and waited >= _PING_SECONDS:
            remote.ping, remote.pinged_at = os.urandom(8), self.now
            self.send(remote, encode(Kind.PING, remote.ping))
        elif remote.ping is not None and waited > self.api.timeout and remote.link in self.remotes:
            self.hang_up(remote, DisconnectReason.HOST_LOST)

    def _on_ping(self, remote: Remote, token: bytes) -> None:
        self.send(remote, encode(Kind.PONG, token[:8]))

    def _on_pong(self, remote: Remote, token: bytes) -> None:
        if token != remote.ping:
            raise Refusal("malformed", "an answer to no ping")
        remote.ping = None
        remote.round_trips.append(self.now - remote.pinged_at)
