"""Where a client's pawn has been, as that client had it. A call may come before or after the input of its tick."""

from __future__ import annotations

from collections import deque
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from framework.net.replication.synced_state import Slot

if TYPE_CHECKING:
    from framework.net.replication.rewind import Rewind
    from framework.net.replication.riding import Footing, Passenger

_KEPT_TICKS = 256
_MOST_TICKS_AHEAD = 8


class Trail:
    def __init__(self, pawn: Any, passenger: Passenger) -> None:
        self._pawn, self._passenger, self._tree = pawn, passenger, pawn.get_tree()
        self._slots = [Slot(pawn, name) for name in pawn._fw_pose_names]
        self._read_pose = attrgetter(*pawn._fw_pose_names, "velocity")
        self._steps = deque[tuple[int, int, tuple[Any, ...], "Footing | None"]](maxlen=_KEPT_TICKS)
        """The client's tick, the host's, the pose with the velocity last, and where it stood on a platform."""

    def note(self, tick: int) -> None:
        """Call after running one of the client's ticks."""
        pose, footing = self._read_pose(self._pawn), None
        if self._passenger.is_among_platforms:
            pose = self._passenger.get_position(), *pose[1:]
            footing = self._passenger.footing if self._pawn.is_on_floor() else None
        self._steps.append((tick, self._tree.physics_frames, pose, footing))

    def place(self, rewind: Rewind, tick: int | None, reach: int) -> None:
        """Puts it where it was after that tick, but at most `reach` of the host's ago; with None, after its latest."""
        pawn, oldest = self._pawn, self._tree.physics_frames - reach
        steps = [] if tick is None else [each for each in self._steps if each[1] >= oldest]
        if tick is None or not steps:
            rewind.place([(self._slots[0], self._passenger.get_position())])
            return
        found, _, (*pose, velocity), footing = next((each for each in steps if each[0] >= tick), steps[-1])
        rewind.remember(pawn)
        rewind.place(list(zip(self._slots, pose, strict=True)))
        if footing is not None and (place := footing.locate()) is not None:
            pawn.global_position = place
        if tick > found:  # that input is still on its way, or waits its turn. No wall is passed on the way there
            motion = velocity * (min(tick - found, _MOST_TICKS_AHEAD) * self._tree.physics_delta)
            hit = pawn.move_and_collide(motion, test_only=True)
            pawn.global_position += motion if hit is None else hit.get_travel()
