"""What an `AnimationPlayer` does in each frame."""

# kernel
from __future__ import annotations

from bisect import bisect_right
from math import inf
from typing import TYPE_CHECKING, Any, final

from framework.core.native import native
from framework.scene.animation.easing import bent
from framework.scene.animation.values import Accessor, Blend

if TYPE_CHECKING:
    from framework.scene.animation.keys import Keyframe
    from framework.scene.animation.player import AnimationPlayer
    from framework.scene.animation.tracks import BoundAnimation

_MAX_LOOPS_PER_STEP: int = 100  # whole loops beyond these are skipped, with their calls


@final
@native
class Sampler:
    """A track's value at any time. It keeps the span that it was last in, since most frames stay there."""

    start: float = 0.0
    end: float = 0.0
    transition: float = 0.0
    between: Blend | None = None
    value: Any = None
    """What it holds where there is nothing to blend."""
    accessor: Accessor
    on_refusal: Any = None
    """It is given any error from setting the property."""

    def __init__(self, keys: list[Keyframe], blends: list[Blend | None]) -> None:
        self.keys, self.blends, self.times = keys, blends, [key[0] for key in keys]

    def at(self, time: float) -> Any:
        if not self.start <= time < self.end:
            index: int = bisect_right(self.times, time) - 1
            _, self.value, self.transition = self.keys[max(index, 0)]
            self.start = self.times[index] if index >= 0 else -inf
            self.end = self.times[index + 1] if index < len(self.blends) else inf
            self.between = self.blends[index] if 0 <= index < len(self.blends) else None
        if self.between is None:
            return self.value
        weight = (time - self.start) / (self.end - self.start)
        return self.between.at(weight if self.transition == 1 else bent(weight, self.transition))

    def write(self, value: Any) -> None:
        if not self.accessor.is_freed():
            try:
                self.accessor.write(value)
            except Exception as error:
                self.on_refusal(error)


@final
@native
class Playback:
    bound: BoundAnimation | None = None
    tracks: list[Sampler]
    has_events: bool = False
    own_loop_mode: Any = None
    """In place of the animation's."""
    slack: float = 0.0
    first: float = 0.0
    last: float = 0.0
    """With `first`, the times between which it plays."""
    position: float = 0.0
    speed: float = 0.0
    is_playing: bool = False
    is_first_step: bool = False
    is_mixed: bool = False
    """Whether there is more to do than to show one animation's values."""
    is_advance_overridden: bool = False
    take: int = 0
    """Counts interruptions, so that a step can tell when a method that it called has taken over."""

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickled player comes back stopped."""
        return Playback, (), (None, {"is_advance_overridden": self.is_advance_overridden})

    def take_up(self, bound: BoundAnimation, first: float, last: float) -> None:
        self.bound, self.tracks, self.has_events = bound, bound.blended, bool(bound.events)
        self.first, self.last, self.slack = first, last, bound.slack

    def loop_mode(self) -> Any:
        bound: Any = self.bound
        return bound.animation.loop_mode if self.own_loop_mode is None else self.own_loop_mode

    def step(self, player: AnimationPlayer, delta: float) -> None:
        passed = 0.0 if self.is_first_step else delta  # as in Godot, the first keys get a frame of their own
        if self.is_advance_overridden:
            return player.advance(passed)
        return self.advance(player, passed, delta)

    def advance(self, player: AnimationPlayer, delta: float, fading_delta: float) -> None:
        if not self.is_playing:
            return
        includes_start, self.is_first_step = self.is_first_step, False
        if self.bound is None or includes_start:
            player._fw_resume()
        if self.is_mixed:
            return player._fw_mix(delta, fading_delta, includes_start)
        scale: float = player.speed_scale
        if self.move(player, delta * scale * self.speed, includes_start, None):
            player._fw_finish()

    def move(self, player: Any, travel: float, includes_start: bool, met: list[Any] | None) -> bool:
        """Returns whether it has ended. With a list for the events on the way, it shows and calls nothing."""
        bound: Any = self.bound
        take, length = self.take, self.last - self.first
        if abs(travel) > _MAX_LOOPS_PER_STEP * length and self.loop_mode():
            travel %= 2 * length if travel > 0 else -2 * length
        track: Sampler
        while True:
            start, edge = self.position, self.last if travel > 0.0 else self.first
            arrives = travel != 0.0 and abs(travel) >= abs(edge - start) - self.slack
            self.position = end = edge if arrives else start + travel
            if met is not None:
                met += bound.events_between(start, end, includes_start)
            else:
                for track in self.tracks:
                    track.write(track.at(end))
                for event in bound.events_between(start, end, includes_start) if self.has_events else ():
                    event.happen()
                    if self.take != take or player._fw.is_freed:
                        return False
            if not arrives or player._fw.is_freed:
                return False
            if not (mode := self.loop_mode()):
                return True
            travel = travel - (end - start) if abs(travel) > abs(end - start) else 0.0
            includes_start = mode == 1  # LINEAR
            if includes_start:
                self.position = self.first if edge == self.last else self.last
            else:
                travel, self.speed = -travel, -self.speed
