"""Moves a client's own pawn at once, and mends it when the host turns out to disagree."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.movement.fields import pack_input, packed_size
from framework.net.replication.easing import Easing
from framework.net.replication.network_input import MAX_QUEUED_TICKS
from framework.net.replication.riding import Passenger
from framework.net.replication.view import VIEW_BYTES, View
from framework.net.session.limits import MAX_DATAGRAM_BYTES
from framework.net.session.messages import Kind, encode

if TYPE_CHECKING:
    from framework.control import Pawn, PawnState
    from framework.net.replication.presenter import Presenter
    from framework.net.replication.synchronizer import MultiplayerSynchronizer

_REMEMBERED_TICKS = 256
_HEADER_BYTES = 32
_VIEW_REPEATS, _MOST_VIEWS = 5, 48  # packets, and ticks
_ROUNDING = 1e-3  # as a share of a teleport


@dataclass(slots=True)
class _Tick:
    number: int
    input: Any
    packed: bytes
    view: View | None = None
    result: PawnState | None = None


class Verdict(NamedTuple):
    """The host's word on one of our ticks."""

    tick: int
    teleports: int
    state: PawnState
    platform: list[Any]


class Predictor:
    def __init__(
        self, pawn: Pawn, synchronizer: MultiplayerSynchronizer, presenter: Presenter, last_tick: int, teleports: int
    ) -> None:
        self._pawn, self._synchronizer, self._presenter = pawn, synchronizer, presenter
        self._passenger, self.easing = Passenger(pawn, presenter.platforms), Easing(pawn)
        self.last_tick = self._received_tick = last_tick
        self._sent_ticks = deque([last_tick], maxlen=_VIEW_REPEATS)
        self._history = deque([_Tick(last_tick, None, b"")], maxlen=_REMEMBERED_TICKS)
        self._newest_verdict, self._teleports = -1, teleports
        self._verdict: Verdict | None = None

    def acknowledge(self, host_tick: int, received: int, verdict: Verdict) -> None:
        """The host has had our ticks up to `received`."""
        if host_tick > self._newest_verdict and verdict.tick <= received <= self.last_tick:
            self._newest_verdict, self._verdict = host_tick, verdict
            self._received_tick = max(received, self._received_tick)

    def drive(self, delta: float) -> None:
        pawn, latest, view = self._pawn, self._history[-1], self._presenter.view
        if view is None and self._passenger.is_needed:
            return  # until the first snapshot, it cannot say where it sees the platforms
        if self._verdict is not None and self._verdict.platform:
            pawn._fw_keep_up()
        latest.result = self._passenger.get_state()  # only now, to include what `_physics_process` did
        if self._verdict is not None:
            verdict, self._verdict = self._verdict, None
            self._reconcile(verdict, delta)
        self.easing.advance(1 / pawn.get_tree().ticks_per_second, self._synchronizer.correction_seconds)
        controls, state = pawn.controls, pawn.read_controls()
        self.last_tick += 1
        packed = latest.packed if state is latest.input else pack_input(state)
        self._history.append(_Tick(self.last_tick, state, packed, view))
        self._simulate(self._history[-1], delta)
        controls.consume_frame()

    def finish_frame(self) -> None:
        """Call once the platforms are where they will be drawn."""
        self._passenger.keep_up()

    def encode_input(self, net_id: int) -> bytes | None:
        """Every tick that the host is not known to have, so that one packet makes up for any lost before it."""
        if self._sent_ticks[-1] == self.last_tick:
            return None
        count = min(self.last_tick - self._received_tick, MAX_QUEUED_TICKS)
        recent = islice(reversed(self._history), min(count, self.last_tick - self._sent_ticks[0], _MOST_VIEWS))
        views = [tick.view.pack() for tick in recent if tick.view is not None]
        self._sent_ticks.append(self.last_tick)
        room = MAX_DATAGRAM_BYTES - _HEADER_BYTES - len(views) * VIEW_BYTES
        size = packed_size(self._pawn.input_type) + 2
        newest_first: list[bytes | None] = []
        for tick in islice(reversed(self._history), count):
            is_repeat = bool(newest_first) and newest_first[-1] == tick.packed
            if (room := room - (1 if is_repeat else size)) < 0 or tick.input is None:
                break
            if is_repeat:
                newest_first[-1] = None
            newest_first.append(tick.packed)
        first = self.last_tick + 1 - len(newest_first)
        return encode(Kind.INPUT, net_id, first, newest_first[::-1], b"".join(views[::-1]))

    def _simulate(self, tick: _Tick, delta: float) -> None:
        self._passenger.simulate(tick.input, delta, tick.view if self._passenger.is_needed else None)

    def _reconcile(self, verdict: Verdict, delta: float) -> None:
        pawn, history, passenger = self._pawn, self._history, self._passenger
        state, predicted = passenger.carry_over(verdict.state, verdict.platform), history[-1].result
        is_teleport, self._teleports = verdict.teleports != self._teleports, verdict.teleports
        while history[0].number < verdict.tick:
            history.popleft()
        if predicted is None or history[0].number != verdict.tick or history[0].result == state:
            return
        is_rider = state is not verdict.state or passenger.is_among_platforms
        history[0].result = state
        passenger.set_state(state, None if verdict.platform else history[0].view)
        self._replay(delta)
        mended = passenger.get_state()
        jump = pawn._fw_pose_in(mended)[0] - pawn._fw_pose_in(predicted)[0]
        if is_teleport:
            self.easing.cut()
        else:
            self.easing.add(jump)
        # A rider's history may differ by rounding, or since its platform has moved on. Only the outcome tells.
        is_same = mended.motion.replace(velocity=predicted.motion.velocity) == predicted.motion
        if not (is_rider and is_same and jump.length() < _ROUNDING * pawn._fw_teleport_distance):
            self._synchronizer.corrections += 1
            self._synchronizer.corrected.emit()

    def _replay(self, delta: float) -> None:
        api = self._pawn.multiplayer
        api.is_replaying = True
        try:
            for tick in islice(self._history, 1, None):
                self._simulate(tick, delta)
                tick.result = self._passenger.get_state()
        finally:
            api.is_replaying = False
