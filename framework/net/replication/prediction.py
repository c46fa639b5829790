"""Moves a client's own pawn at once, and mends it when the host turns out to disagree."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from itertools import islice
from math import dist
from typing import TYPE_CHECKING, Any

from framework.movement.fields import pack_input, packed_size
from framework.net.replication.network_input import MAX_QUEUED_TICKS
from framework.net.replication.platforms import carry_over
from framework.net.session.limits import MAX_DATAGRAM_BYTES
from framework.net.session.messages import Kind, encode

if TYPE_CHECKING:
    from framework.control import Pawn, PawnState
    from framework.net.replication.synchronizer import MultiplayerSynchronizer

_REMEMBERED_TICKS = 256
_HEADER_BYTES = 32
_ROUNDING_PIXELS = 0.1


@dataclass(slots=True)
class _Tick:
    number: int
    input: Any
    packed: bytes
    result: PawnState | None = None


class Predictor:
    def __init__(self, pawn: Pawn, synchronizer: MultiplayerSynchronizer, last_tick: int) -> None:
        self._pawn, self._synchronizer = pawn, synchronizer
        self.last_tick = self._sent_tick = self._received_tick = last_tick
        self._history = deque([_Tick(last_tick, None, b"")], maxlen=_REMEMBERED_TICKS)
        self._newest_verdict = -1
        self._verdict: tuple[int, PawnState, list[Any]] | None = None

    def acknowledge(self, host_tick: int, applied: int, received: int, state: PawnState, platform: list[Any]) -> None:
        """The host has had our ticks up to `received`, and the pawn was in this state after `applied`."""
        if host_tick > self._newest_verdict and applied <= received <= self.last_tick:
            self._newest_verdict, self._verdict = host_tick, (applied, state, platform)
            self._received_tick = max(received, self._received_tick)

    def drive(self, delta: float) -> None:
        pawn, latest = self._pawn, self._history[-1]
        latest.result = pawn.get_state()  # only now, to include what `_physics_process` did, as the host's does
        if self._verdict is not None:
            verdict, self._verdict = self._verdict, None
            self._reconcile(*verdict, delta)
        controls, state = pawn.controls, pawn.read_controls()
        self.last_tick += 1
        self._history.append(
            _Tick(self.last_tick, state, latest.packed if state is latest.input else pack_input(state))
        )
        pawn.simulate(state, delta)
        controls.consume_frame()

    def encode_input(self, net_id: int) -> bytes | None:
        """Every tick that the host is not known to have, so that one packet makes up for any lost before it."""
        if self._sent_tick == self.last_tick:
            return None
        self._sent_tick = self.last_tick
        count = min(self.last_tick - self._received_tick, MAX_QUEUED_TICKS)
        room, size = MAX_DATAGRAM_BYTES - _HEADER_BYTES, packed_size(self._pawn.input_type) + 2
        newest_first: list[bytes | None] = []
        for tick in islice(reversed(self._history), count):
            is_repeat = bool(newest_first) and newest_first[-1] == tick.packed
            if (room := room - (1 if is_repeat else size)) < 0 or tick.input is None:
                break
            if is_repeat:
                newest_first[-1] = None
            newest_first.append(tick.packed)
        return encode(Kind.INPUT, net_id, self.last_tick + 1 - len(newest_first), newest_first[::-1])

    def _reconcile(self, applied: int, hosts_state: PawnState, platform: list[Any], delta: float) -> None:
        pawn, history = self._pawn, self._history
        state, predicted = carry_over(hosts_state, platform, pawn), pawn.get_body_state()
        while history[0].number < applied:
            history.popleft()
        if history[0].number != applied or history[0].result == state:
            return
        history[0].result = state
        pawn.set_state(state)
        api = pawn.multiplayer
        api.is_replaying = True
        try:
            for tick in islice(history, 1, None):
                pawn.simulate(tick.input, delta)
                tick.result = pawn.get_state()
        finally:
            api.is_replaying = False
        # The history of a rider never matches, since its platform has moved on. Only the outcome tells.
        if state is hosts_state or dist(predicted[:2], pawn.get_body_state()[:2]) > _ROUNDING_PIXELS:
            self._synchronizer.corrections += 1
            self._synchronizer.corrected.emit()
