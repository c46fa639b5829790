"""Shows what the host moves, a little in the past, so that there are always two snapshots to blend."""

from __future__ import annotations

from contextlib import suppress

from framework.net.replication.synced_state import Sample, SyncedState
from framework.net.replication.timeline import Timeline
from framework.net.replication.values import blend
from framework.net.replication.view import View


class Interpolator:
    def __init__(self, state: SyncedState, first: Sample, moves_pawn: bool) -> None:
        self._state = state
        self._pawn = state.pawn if moves_pawn else None
        self.timeline = Timeline(first)
        self.failure: Exception | None = None
        """The latest refusal of a value, for the caller to report and reset. A client may have chosen that value."""
        self._show(first)

    def advance(self, view: View) -> bool:
        """Shows that moment. Returns whether there is more to show."""
        start, end, weight = self.timeline.blend_at(view)
        if weight:
            values = zip(start.values, end.values, self._state.interpolated, strict=True)
            state = None if self._pawn is None else blend(start.pawn_state, end.pawn_state, weight)
            start = Sample(start.teleports, state, tuple([slot.blend(a, b, weight) for a, b, slot in values]))
        if start is not self._shown:
            self._show(start)
        return view.tick < self.timeline.newest_tick

    def insist(self) -> None:
        """Undoes what this peer's own tween or script has done to the values since they were shown."""
        for slot, value in zip(self._state.interpolated, self._shown.values, strict=True):
            with suppress(Exception):  # it was reported when it was first shown
                if slot.read() != value:
                    slot.write(value)

    def _show(self, sample: Sample) -> None:
        self._shown = sample
        if self._pawn is not None:
            self._pawn.set_state(sample.pawn_state)
        for slot, value in zip(self._state.interpolated, sample.values, strict=True):
            try:
                slot.write(value)
            except Exception as error:  # a setter may take two values, and refuse what lies between them
                self.failure = error
