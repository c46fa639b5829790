"""The small interface between the protocol and whatever carries its bytes."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import Enum, IntEnum
from typing import TYPE_CHECKING, NamedTuple

from framework.net.limits import MAX_CLIENTS

if TYPE_CHECKING:
    from framework.net.session import Session
    from framework.scene import SceneTree


class DisconnectReason(IntEnum):
    """Why a connection ended. Only the number travels, so a host cannot put words on a player's screen."""

    WRONG_INVITE = 1
    SERVER_FULL = 2
    VERSION_MISMATCH = 3
    HOST_LOST = 4
    NO_ANSWER = 5
    KICKED = 6
    BAD_MESSAGES = 7
    CLOSED = 8

    @property
    def message(self) -> str:
        """A sentence for the player."""
        return _MESSAGES[self]


_MESSAGES = {
    DisconnectReason.CLOSED: "The host ended the game.",
    DisconnectReason.WRONG_INVITE: "The invite is wrong or out of date. Ask the host for a new one.",
    DisconnectReason.SERVER_FULL: "The server is full.",
    DisconnectReason.VERSION_MISMATCH: "The host is running a different game, or a different version of it.",
    DisconnectReason.HOST_LOST: "The connection to the host was lost.",
    DisconnectReason.NO_ANSWER: "The host did not answer. Check that it is running, and that its UDP port is open.",
    DisconnectReason.KICKED: "The host removed you from the game.",
    DisconnectReason.BAD_MESSAGES: "The connection was closed after too many invalid messages.",
}


class ConnectionStatus(Enum):
    """How far a `MultiplayerPeer` has got."""

    DISCONNECTED = 0
    CONNECTING = 1
    CONNECTED = 2


class Link(ABC):
    """One end of a connection between a client and its host."""

    address: object = None
    """The machine at the other end. One machine may have only a few handshakes going."""

    @abstractmethod
    def send(self, data: bytes, reliable: bool) -> None:
        """Queues one message. Reliable ones arrive once and in order; the rest may be lost, doubled or overtaken."""

    @abstractmethod
    def close(self, reason: DisconnectReason) -> None:
        """Ends the connection, and tells the other end why."""


class Opened(NamedTuple):
    link: Link


class Received(NamedTuple):
    link: Link
    data: bytes | None
    """None for a message that was too large to keep."""


class Closed(NamedTuple):
    link: Link | None
    """None from a client that failed before it had one."""
    reason: DisconnectReason


LinkEvent = Opened | Received | Closed


class MultiplayerPeer(ABC):
    """A way to host or to join. Assign one to `tree.multiplayer.multiplayer_peer`, and the frame does the rest.

    A new transport implements `poll`, `flush` and `release`, and a `Link`.
    """

    refuse_new_connections = False
    """While true, a host turns newcomers away as if it were full."""

    _session: Session | None = None
    _is_closed = False

    def __init__(self, secret: bytes, max_clients: int | None) -> None:
        """`max_clients` is None for a client."""
        if max_clients is not None and not 1 <= max_clients <= MAX_CLIENTS:
            raise ValueError(f"max_clients is from 1 to {MAX_CLIENTS}, and cannot be {max_clients}")
        self.secret = secret
        self.max_clients = max_clients

    @abstractmethod
    def poll(self, now: float) -> Iterator[LinkEvent]:
        """Yields what has happened since the last call, and never waits. `now` is in seconds."""

    @abstractmethod
    def flush(self, now: float) -> None:
        """Sends what its links have queued."""

    @abstractmethod
    def release(self) -> None:
        """Gives up its socket."""

    def close(self) -> None:
        """Leaves the game, or ends it for everyone. Closing twice is harmless."""
        if self._session is not None:
            self._session.end()
        elif not self._is_closed:
            self._is_closed = True
            self.release()

    def disconnect_peer(self, peer_id: int) -> None:
        """On the host, removes a client from the game."""
        if self._session is not None:
            self._session.disconnect_peer(peer_id)

    def get_unique_id(self) -> int:
        """Its tree's `multiplayer.get_unique_id()`, or 0 while it is not connected."""
        return self._session.api.get_unique_id() if self._session else 0

    def get_connection_status(self) -> ConnectionStatus:
        """A host is connected as soon as it is assigned, and a client once it has been let in."""
        if self._session is None:
            return ConnectionStatus.DISCONNECTED
        return ConnectionStatus.CONNECTED if self.get_unique_id() else ConnectionStatus.CONNECTING

    def start_session(self, tree: SceneTree) -> None:
        """Called by assigning it to `multiplayer_peer`."""
        from framework.net.client import ClientSession
        from framework.net.host import HostSession

        if self._session is not None or self._is_closed:
            raise ValueError("this peer has been used already: create a new one")
        (ClientSession if self.max_clients is None else HostSession)(tree, self)
