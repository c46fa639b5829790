"""Lag compensation: the host runs a query against the world as a client saw it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Collection
from itertools import takewhile
from math import ceil
from struct import Struct
from typing import TYPE_CHECKING, Any

from framework.net.replication.platforms import Platforms
from framework.net.replication.rewind import Rewind
from framework.net.replication.view import VIEW_BYTES, View

if TYPE_CHECKING:
    from framework.net.replication.track import Track
    from framework.net.session.host import HostSession
    from framework.net.session.remote import Remote
    from framework.scene import Node

PAWN_TICK = Struct("<II")
"""A call's `seen` is a view, and then for each of the caller's pawns its id and the tick that it has got to."""
MOST_PAWN_TICKS = 4


class Hindsight:
    """Knows the host's recent ticks, and so how far back a client may ask it to look."""

    def __init__(self, host: HostSession) -> None:
        self._host, self._tree = host, host.tree
        self.platforms = Platforms(host.tree)
        self.missed_ticks = 0
        """Those that the host had no time to run. They count, or clients would slow down to wait for them."""
        self.births: dict[Node, int] = {}
        """The tick at which each node was spawned, oldest first."""
        self.keep = 2
        """How many snapshots it takes to cover `max_rewind`."""
        self._snapshots: list[int] = []
        self._viewer: Remote | None = None

    @property
    def now(self) -> int:
        return self._tree.physics_frames + self.missed_ticks

    def note_snapshot(self) -> None:
        self.keep = ceil(self._get_reach() / self._host.snapshot_interval) + 2
        self._snapshots.append(self.now)
        del self._snapshots[: -self.keep]

    def read_view(self, packed: bytes) -> View | None:
        """What a client says that it saw, brought within `max_rewind`. None stands for the present."""
        return self._bound(View.unpack(packed, self.now)) if len(packed) == VIEW_BYTES else None

    def run(self, remote: Remote, node: Node | None, tracks: Collection[Track], query: Callable[[], Any]) -> Any:
        """Inside a call from that client, the view is the call's. Otherwise it is that of the pawn's latest input."""
        if self._viewer is remote:
            return query()
        if self._viewer is not None:
            raise RuntimeError("a query that sees the world as one player did cannot ask for another's view")
        own = {each.id: each.driver for each in tracks if each.driver and each.owner is remote}
        seen = remote.seen if self._host.network.sender_id == remote.id else b""
        if seen:
            view = self.read_view(seen[:VIEW_BYTES])
        elif own:
            view = max(own.values(), key=lambda each: _is_part_of(node, each.pawn)).get_view()
        else:
            view = self._guess_view(remote)
        if view is None:
            return query()
        ticks = _read_pawn_ticks(seen[VIEW_BYTES:])
        with Rewind(self._tree) as rewind:
            rewind.place([each for track in tracks for each in track.placing_at(view, remote)])
            for unseen in list(takewhile(lambda each: self.births[each] > view.told, reversed(self.births))):
                rewind.hide(unseen)
            for net_id, driver in own.items():
                driver.trail.place(rewind, ticks.get(net_id), self._get_reach())
            self._viewer = remote
            rewind.callback(setattr, self, "_viewer", None)
            return query()

    def _get_reach(self) -> int:
        """In ticks."""
        return int(self._host.api.max_rewind * self._tree.ticks_per_second)

    def _bound(self, view: View) -> View | None:
        allowed = self._snapshots[bisect_left(self._snapshots, self.now - self._get_reach()) :]
        if not allowed:
            return None
        told = max(view.told, allowed[0])
        if view.start >= allowed[0]:
            return view._replace(told=told)
        return self._view_at(allowed, view.tick)._replace(told=told)

    def _guess_view(self, remote: Remote) -> View | None:
        """For a client that has not said: what it has been sent, less the delay that it shows that with."""
        told = self.now - round(self._host.get_round_trip_time(remote.id) * self._tree.ticks_per_second)
        tick = told - 2 * self._host.snapshot_interval - 1
        return self._bound(self._view_at(self._snapshots, tick)._replace(told=told)) if self._snapshots else None

    def _view_at(self, snapshots: list[int], tick: float) -> View:
        index = min(max(bisect_left(snapshots, tick), 1), len(snapshots) - 1)
        return View.between(snapshots[max(index - 1, 0)], snapshots[index], tick, 0)


def _is_part_of(node: Node | None, pawn: Node) -> bool:
    return node is not None and (node is pawn or pawn.is_ancestor_of(node))


def _read_pawn_ticks(data: bytes) -> dict[int, int]:
    whole = min(len(data) // PAWN_TICK.size, MOST_PAWN_TICKS) * PAWN_TICK.size
    return dict(PAWN_TICK.iter_unpack(data[:whole]))
