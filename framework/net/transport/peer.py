"""`MultiplayerPeer`, which puts a session and its replication on top of a transport."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import Enum
from typing import TYPE_CHECKING

from framework.net.session.limits import MAX_CLIENTS
from framework.net.session.link import DisconnectReason, LinkEvent

if TYPE_CHECKING:
    from framework.net.session.base import Session
    from framework.scene import SceneTree


class ConnectionStatus(Enum):
    """How far a `MultiplayerPeer` has got."""

    DISCONNECTED = 0
    CONNECTING = 1
    CONNECTED = 2


class MultiplayerPeer(ABC):
    """A way to host or to join. Assign one to `tree.multiplayer.multiplayer_peer`, and the frame does the rest.

    A new transport implements `poll`, `flush` and `release`, and a `Link`; and `create_again`, for `reconnect`.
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
        self.host_key = secret
        """What tells its host from any other. A client's seat secret is of use only there."""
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

    def create_again(self) -> MultiplayerPeer:
        """A new client of the same host."""
        raise NotImplementedError(f"a {type(self).__name__} cannot reconnect: assign a new one to multiplayer_peer")

    def start_over(self) -> MultiplayerPeer:
        """Called by `reconnect`. It lets go as if the link were lost, so that the host holds its seat."""
        again = self.create_again()
        if self._session is not None:
            self._session.end(DisconnectReason.HOST_LOST)
        return again

    def close(self) -> None:
        """Leaves the game, or ends it for everyone. Calls that are on their way go first. Closing twice is harmless."""
        if self._session is not None and not self._session.is_finished:
            self._session.end()  # which says goodbye, and then calls this again
        elif not self._is_closed:
            self._session, self._is_closed = None, True
            self.release()

    def disconnect_peer(self, peer_id: int) -> None:
        """On the host, removes a client from the game."""
        if self._session is not None:
            self._session.disconnect_peer(peer_id)

    def get_unique_id(self) -> int:
        """Its tree's `multiplayer.get_unique_id()`, or 0 while it is not connected."""
        return self._session.api.get_unique_id() if self._session and self._session.is_open else 0

    def get_connection_status(self) -> ConnectionStatus:
        """A host is connected as soon as it is assigned, and a client once it has been let in."""
        if self._session is None or not self._session.is_open:
            return ConnectionStatus.DISCONNECTED
        return ConnectionStatus.CONNECTED if self.get_unique_id() else ConnectionStatus.CONNECTING

    def start_session(self, tree: SceneTree) -> None:
        """Called by assigning it to `multiplayer_peer`."""
        from framework.net.replication.publisher import Publisher
        from framework.net.replication.subscriber import Subscriber
        from framework.net.session.client import ClientSession
        from framework.net.session.host import HostSession

        if self._session is not None or self._is_closed:
            raise ValueError("this peer has been used already: create a new one")
        if self.max_clients is None:
            self._session = client = ClientSession(tree, self)
            client.start(Subscriber(client))
        else:
            self._session = host = HostSession(tree, self)
            host.start(Publisher(host))
