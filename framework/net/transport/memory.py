"""A network inside one process, as bad as you ask it to be, and the same every time."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import TYPE_CHECKING

from framework.core import Object
from framework.core.scalars import TIME_SLACK
from framework.net.session.limits import DEFAULT_MAX_CLIENTS
from framework.net.session.link import Closed, DisconnectReason, Link, LinkEvent, Opened, Received
from framework.net.transport.peer import MultiplayerPeer

if TYPE_CHECKING:
    from framework.scene import SceneTree

_SECRET = b"in memory"
_RESEND_SECONDS = 0.05
_MAX_RESENDS = 20
_LONGEST_DELAY = 10


class MemoryNetwork(Object):
    """Joins trees without sockets: `MemoryNetwork(latency=0.075, loss=0.1, seed=1)`. Change it at any time.

    Its clock is the host's. A reliable message that is lost is sent again, and holds up those behind it.
    """

    latency = 0.0
    """Seconds each way, so half the round trip."""
    jitter = 0.0
    """Up to this many seconds are added to or taken from each message's `latency`."""
    loss = 0.0
    """The chance, from 0 to 1, that a message is lost."""
    duplication = 0.0
    """The chance that an unreliable message arrives twice."""
    reordering = 0.0
    """The chance that an unreliable message is held back for up to 50 ms, so that later ones overtake it."""

    def __init__(self, seed: int = 0, **conditions: float) -> None:
        from random import Random

        super().__init__(**conditions)
        for name in ("loss", "duplication", "reordering"):
            if not 0 <= self.get(name) <= 1:
                raise ValueError(f"{name} is a chance from 0 to 1, and cannot be {self.get(name)}")
        for name in ("latency", "jitter"):
            if not 0 <= self.get(name) <= _LONGEST_DELAY:
                raise ValueError(f"{name} is in seconds, from 0 to {_LONGEST_DELAY}, and cannot be {self.get(name)}")
        self._fw_random = Random(seed)
        self._fw_order = count()
        self._fw_time = 0.0
        self._fw_host: MemoryPeer | None = None
        self._fw_peers: list[MemoryPeer] = []

    def create_server(self, max_clients: int = DEFAULT_MAX_CLIENTS) -> MemoryPeer:
        """The peer that hosts."""
        self._fw_host = MemoryPeer(self, _SECRET, max_clients)
        return self._fw_host

    def create_client(self, secret: bytes = _SECRET) -> MemoryPeer:
        """A peer that joins the host, if there is one by now. Any other `secret` acts as a wrong invite."""
        client = MemoryPeer(self, secret, None)
        if self._fw_host is not None:
            near, far = MemoryLink(client, self._fw_host), MemoryLink(self._fw_host, client)
            near.other_end, far.other_end, client.link = far, near, near
            near.deliver(Opened(far), reliable=True)
            far.deliver(Opened(near), reliable=True)
        return client

    def step(self, frames: int = 1, delta: float = 1 / 60) -> None:
        """Runs frames of every tree that has been given one of its peers, but for those whose peer was killed."""
        for _ in range(frames):
            for tree in dict.fromkeys(peer.tree for peer in self._fw_peers if not peer.is_killed):
                if tree is not None:
                    tree.step(delta)

    def _fw_flight_times(self, reliable: bool) -> list[float]:
        chance = self._fw_random.random
        if reliable:
            resends = next((tries for tries in range(_MAX_RESENDS) if chance() >= self.loss), _MAX_RESENDS)
            return [self._fw_flight_time() + resends * (2 * self.latency + _RESEND_SECONDS)]
        copies = 0 if chance() < self.loss else 1 + (chance() < self.duplication)
        return [self._fw_flight_time() + (chance() < self.reordering) * chance() * 0.05 for _ in range(copies)]

    def _fw_flight_time(self) -> float:
        return max(0.0, self.latency + self._fw_random.uniform(-self.jitter, self.jitter))


class MemoryPeer(MultiplayerPeer):
    """One machine on a `MemoryNetwork`."""

    link: MemoryLink
    """A client's connection. Send raw bytes through it to see how a host takes them."""
    is_killed = False
    tree: SceneTree | None = None

    def __init__(self, network: MemoryNetwork, secret: bytes, max_clients: int | None) -> None:
        super().__init__(secret, max_clients)
        self.network = network
        self.inbox: list[tuple[float, int, LinkEvent]] = []
        self._last_poll: float | None = None
        self._network_time = 0.0

    def kill(self) -> None:
        """Falls silent without a goodbye, as a process that is killed does."""
        self.is_killed = True

    def create_again(self) -> MemoryPeer:
        return self.network.create_client(self.secret)

    def start_session(self, tree: SceneTree) -> None:
        super().start_session(tree)
        self.tree = tree
        self.network._fw_peers.append(self)

    def poll(self, now: float) -> Iterator[LinkEvent]:
        network, host = self.network, self.network._fw_host
        if self._last_poll is not None and (self is host or host is None or host.is_killed or host._is_closed):
            network._fw_time = max(network._fw_time, self._network_time + now - self._last_poll)
        self._last_poll, self._network_time = now, network._fw_time
        while self.inbox and self.inbox[0][0] <= network._fw_time + TIME_SLACK and not self.is_killed:
            yield heappop(self.inbox)[2]

    def flush(self, now: float) -> None:
        pass

    def release(self) -> None:
        self.inbox.clear()


class MemoryLink(Link):
    """One end of a connection on a `MemoryNetwork`."""

    other_end: MemoryLink

    def __init__(self, near: MemoryPeer, far: MemoryPeer) -> None:
        self._near = near
        self.address = self._far = far
        self._last_reliable = 0.0
        self._is_open = True

    @property
    def delivers_before_closing(self) -> bool:
        return self._is_whole() and self.other_end._is_open

    def send(self, data: bytes, reliable: bool) -> None:
        self.deliver(Received(self.other_end, data, reliable), reliable)

    def close(self, reason: DisconnectReason) -> None:
        self.deliver(Closed(self.other_end, reason), reliable=True)
        self._is_open = False

    def deliver(self, event: LinkEvent, reliable: bool) -> None:
        if not self._is_whole():
            return
        network = self._near.network
        for flight in network._fw_flight_times(reliable):
            arrival = network._fw_time + flight
            if reliable:
                arrival = self._last_reliable = max(arrival, self._last_reliable)
            heappush(self._far.inbox, (arrival, next(network._fw_order), event))

    def _is_whole(self) -> bool:
        return self._is_open and not (self._near.is_killed or self._far.is_killed or self._far._is_closed)
