"""What an `AnimationPlayer` does in each frame."""

# kernel
from __future__ import annotations

from bisect import bisect_right
from math import inf
from typing import TYPE_CHECKING, Any, final

from framework.core.native import native
from framework.core.scalars import TIME_SLACK
from framework.scene.animation.easing import bent
from framework.scene.animation.values import Accessor, Blend

if TYPE_CHECKING:
    from framework.scene.animation.animation import Keyframe
    from framework.scene.animation.player import AnimationPlayer
    from framework.scene.animation.tracks import BoundAnimation

_SLACK: float = TIME_SLACK
_MAX_LOOPS_PER_STEP: int = 100  # whole loops beyond these are skipped, with their calls


@final
@native
class BlendedTrack:
    """It keeps the span between two keys that it was last in, since most frames stay there."""

    start: float = 0.0
    end: float = 0.0
    transition: float = 0.0
    between: Blend | None = None
    value: Any = None
    """What it holds before the first key, or after the last."""

    def __init__(self, accessor: Accessor, keys: list[Keyframe], blends: list[Blend]) -> None:
        self.accessor, self.keys, self.blends = accessor, keys, blends
        self.times = [key.time for key in keys]

    def show(self, time: float) -> None:
        if self.accessor.is_freed():
            return
        if not self.start <= time < self.end:
            index: int = bisect_right(self.times, time) - 1
            _, self.value, self.transition = self.keys[max(index, 0)]
            self.start = self.times[index] if index >= 0 else 0.0
            self.end = self.times[index + 1] if index < len(self.blends) else inf
            self.between = self.blends[index] if 0 <= index < len(self.blends) else None
        if self.between is None:
            return self.accessor.write(self.value)
        weight = (time - self.start) / (self.end - self.start)
        self.accessor.write(self.between.at(weight if self.transition == 1 else bent(weight, self.transition)))


@final
@native
class Playback:
    bound: BoundAnimation | None = None
    tracks: list[BlendedTrack]
    has_events: bool = False
    length: float = 0.0
    position: float = 0.0
    speed: float = 0.0
    is_playing: bool = False
    is_first_step: bool = False
    is_advance_overridden: bool = False
    take: int = 0
    """Counts interruptions, so that a step can tell when a method that it called has taken over."""

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickled player comes back stopped."""
        return Playback, (), (None, {"is_advance_overridden": self.is_advance_overridden})

    def take_up(self, bound: BoundAnimation) -> None:
        self.bound, self.tracks, self.length, self.has_events = bound, bound.blended, bound.length, bool(bound.events)

    def step(self, player: AnimationPlayer, delta: float) -> None:
        passed = 0.0 if self.is_first_step else delta  # as in Godot, the first keys get a frame of their own
        return player.advance(passed) if self.is_advance_overridden else self.advance(player, passed)

    def advance(self, player: AnimationPlayer, delta: float) -> None:
        if not self.is_playing:
            return
        includes_start, self.is_first_step = self.is_first_step, False
        bound = self.bound
        if bound is None or includes_start:
            bound = player._fw_binding()
            bound.jump_to(self.position)
        scale: float = player.speed_scale
        travel, take, length = delta * scale * self.speed, self.take, self.length
        if abs(travel) > _MAX_LOOPS_PER_STEP * length and bound.animation.loop_mode:
            travel %= 2 * length if travel > 0 else -2 * length
        track: BlendedTrack
        while True:
            start, edge = self.position, length if travel > 0.0 else 0.0
            arrives = travel != 0.0 and abs(travel) >= abs(edge - start) - _SLACK
            self.position = end = edge if arrives else start + travel
            for track in self.tracks:
                track.show(end)
            for _, accessor, event in bound.events_between(start, end, includes_start) if self.has_events else ():
                if not accessor.is_freed():
                    event()
                if self.take != take or player._fw.is_freed:
                    return
            if not arrives or player._fw.is_freed:
                return
            if not (mode := bound.animation.loop_mode):
                return player._fw_finish()
            travel = travel - (end - start) if abs(travel) > abs(end - start) else 0.0
            includes_start = mode == 1  # LINEAR
            if includes_start:
                self.position = length - edge
            else:
                travel, self.speed = -travel, -self.speed
