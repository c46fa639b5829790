"""Moves a client's picture of the host's game on, once a frame."""

from __future__ import annotations

from bisect import bisect_left, insort
from typing import TYPE_CHECKING

from framework.net.replication.clock import HostClock
from framework.net.replication.platforms import Platforms
from framework.net.replication.view import View
from framework.net.session.messages import Refusal
from framework.scene.multiplayer import SERVER_ID

if TYPE_CHECKING:
    from framework.net.replication.interpolation import Interpolator
    from framework.net.replication.replica import Replica
    from framework.net.replication.synced_state import Sample
    from framework.net.session.client import ClientSession

_KEPT_SNAPSHOTS = 64


class Presenter:
    """It acts between the ticks and `_process`. So input and ticks find everything where it was last drawn."""

    _clock: HostClock
    """Set on joining, by when the game has chosen its tick rate."""

    def __init__(self, client: ClientSession) -> None:
        self._client, self._tree = client, client.tree
        self.platforms = Platforms(client.tree)
        self.view: View | None = None
        """What is being shown."""
        self.told = 0
        """The host's tick at its latest spawn or property change."""
        self._snapshots: list[int] = []
        self._moving: dict[Interpolator, None] = {}
        self._solid: dict[Interpolator, None] = {}
        self._predicted: dict[Replica, None] = {}

    def start(self) -> None:
        self._clock = HostClock(self._tree.ticks_per_second, self._client.snapshot_interval)
        self._tree.timers_stepped.connect(self._insist)

    def stop(self) -> None:
        self._tree.timers_stepped.disconnect(self._insist)
        self._tree.process_frame.disconnect(self._show)

    def add(self, replica: Replica) -> None:
        if replica.interpolator and self.platforms.add(replica, replica.interpolator.timeline):
            self._solid[replica.interpolator] = None
        if replica.predictor:
            self._predicted[replica] = None

    def remove(self, replica: Replica) -> None:
        self.platforms.remove(replica)
        self._predicted.pop(replica, None)
        if replica.interpolator:
            self._moving.pop(replica.interpolator, None)
            self._solid.pop(replica.interpolator, None)

    def take_snapshot(self, tick: int) -> None:
        self._clock.observe(tick, self._client.now)
        if tick not in self._snapshots:
            insort(self._snapshots, tick)
            del self._snapshots[:-_KEPT_SNAPSHOTS]

    def take_sample(self, interpolator: Interpolator, tick: int, sample: Sample, is_rest: bool) -> None:
        interpolator.timeline.add(tick, sample, is_rest, _KEPT_SNAPSHOTS)
        self._moving[interpolator] = None

    def begin_frame(self) -> None:
        tree = self._tree
        own_ticks = tree.physics_frames + tree.get_physics_interpolation_fraction()
        tree.nudge_ticks(self._clock.advance(self._client.now, own_ticks))
        # Connected anew, to come after renderers and cameras: they would take these moves for the last tick's.
        tree.process_frame.connect(self._show, one_shot=True)

    def _show(self) -> None:
        if not (ticks := self._snapshots):
            return
        tick = self._clock.shown_tick if self.view is None else max(self._clock.shown_tick, self.view.tick)
        index = min(bisect_left(ticks, tick), len(ticks) - 1)
        self.view = view = View.between(ticks[max(index - 1, 0)], ticks[index], tick, self.told)
        for interpolator in list(self._moving):
            if interpolator in self._moving and not interpolator.advance(view):
                self._moving.pop(interpolator, None)
            if interpolator.failure and (host := self._client.members.get(SERVER_ID)):
                error, interpolator.failure = interpolator.failure, None
                self._client.refuse(host, Refusal("bad_state", str(error), is_offence=False, cause=error))
        for replica in self._predicted:
            if replica.predictor:
                replica.predictor.finish_frame()

    def _insist(self) -> None:
        """A scene's tweens and animations play on every peer, but a platform must be drawn where pawns find it."""
        for interpolator in list(self._solid):
            interpolator.insist()
