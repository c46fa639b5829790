"""Where the nodes of one of the host's synchronizers have lately been, as clients were told."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from framework.net.replication.rewind import Placing, find_placing
from framework.net.replication.synced_state import Sample, Slot, SyncedState
from framework.net.replication.timeline import Timeline
from framework.net.replication.values import from_plain, to_plain
from framework.net.session.packing import pack, unpack

if TYPE_CHECKING:
    from framework.net.replication.hindsight import Hindsight
    from framework.net.replication.view import View


class History:
    """It outlasts a change of authority, which clients hardly see."""

    def __init__(self, state: SyncedState, first: Sample, hindsight: Hindsight, former: History | None) -> None:
        self._hindsight, self._pawn, self._signature = hindsight, state.pawn, state.get_signature()
        self._interpolated = state.interpolated
        self._pose = [] if state.pawn is None else [Slot(state.pawn, name) for name in state.pawn._fw_pose_names]
        self._stepped = [slot for slot in state.properties if slot.is_placing]
        """Those of its `properties` that place a node. Clients show these as they arrive."""
        self._samples: Timeline = Timeline(first)
        self._steps: Timeline = Timeline(self._read_step())
        if former is not None and former._signature == self._signature:
            self._samples, self._steps = former._samples, former._steps
            self._samples.add(hindsight.now, first, True, hindsight.keep)
            self.note_properties()
        self._is_platform = hindsight.platforms.add(state, self._samples)

    @staticmethod
    def is_needed_for(state: SyncedState) -> bool:
        return state.pawn is not None or any(slot.is_placing for slot in (*state.interpolated, *state.properties))

    def note_sample(self, tick: int, sample: Sample, is_rest: bool) -> None:
        if self._is_platform and not is_rest:  # a prediction is exact only on the very numbers that the client gets
            with suppress(TypeError, ValueError):
                sample = from_plain(sample, unpack(pack(to_plain(sample), compact=True)))
        self._samples.add(tick, sample, is_rest, self._hindsight.keep)

    def note_properties(self) -> None:
        if self._stepped:
            self._steps.add(self._hindsight.now, self._read_step(), True, self._hindsight.keep)

    def placing_at(self, view: View, with_pawn: bool) -> Placing:
        start, end, weight = self._samples.blend_at(view)
        placing = find_placing(self._interpolated, start, end, weight)
        if self._pawn is not None and with_pawn:
            poses = self._pawn._fw_pose_in(start.pawn_state), self._pawn._fw_pose_in(end.pawn_state)
            placing[:0] = [(slot, slot.blend(a, b, weight)) for slot, a, b in zip(self._pose, *poses, strict=True)]
        if self._stepped:
            placing += zip(self._stepped, self._steps.at(view.told).values, strict=True)
        return placing

    def _read_step(self) -> Sample:
        return Sample(0, None, tuple([slot.read() for slot in self._stepped]))
