"""One animation's way through its time, in one tree."""

# kernel
from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any, final

from framework.core.native import native, new_tuple
from framework.scene.animation.channels import FAINT, Mixdown
from framework.scene.animation.graph.runner import NO_TIME, Timing
from framework.scene.animation.graph.weights import TrackWeights, weight_of
from framework.scene.animation.playback import Playback

if TYPE_CHECKING:
    from framework.scene.animation.graph.graph import Graph

_FAINT: float = FAINT
_INFINITY: float = inf


@final
@native
class Clip:
    """Seeks and loop modes come as plain numbers: 1 is JUMPS or LINEAR, and 2 is SOUGHT or PINGPONG."""

    name: Any = None
    timeline: Any = None
    """Its node, if that has a timeline of its own."""
    is_reversed: bool = False
    advances: bool = False
    is_returning: bool = False
    """Whether a ping-pong is on its way back."""
    position: float = 0.0
    shown: float = 0.0
    """The time in the animation, which a timeline may stretch or shift."""

    def __init__(self) -> None:
        self.timing: Any = NO_TIME

    def play(self, graph: Graph, time: float, delta: float, seek: int, weight: Any) -> Any:
        bound: Any = graph.bounds.get(self.name) or graph.bind(self.name)
        before, was_returning, is_returning = self.position, self.is_returning, False
        size: float = bound.length
        length: float = size if self.timeline is None else self.timeline.timeline_length
        mode: int = bound.loop_mode if self.timeline is None else self.timeline.loop_mode
        if not seek:
            time = before - delta if was_returning else before + delta
        elif seek == 2:
            delta = before - time
        is_last: bool = time + delta >= length - _FAINT
        starts: bool = seek == 1 and abs(time) < _FAINT
        if starts and self.advances:
            time = delta
        if mode == 2:
            is_returning = was_returning == (-_FAINT <= time <= length + _FAINT)
        time = _wrapped(time, length, mode)
        left = length - time if length - time >= _FAINT and not (mode and is_last) else 0.0
        if not (mode or left) and before >= length - _FAINT:
            delta = 0.0
        timing = new_tuple(Timing, (length, time, delta, _INFINITY if mode else left, left))
        if graph.is_probing:
            return timing
        self.timing, self.position, self.is_returning = timing, time, is_returning
        scale: float = 1.0
        if self.timeline is not None:
            offset: float = self.timeline.start_offset
            scale = size / length if self.timeline.stretch_time_scale else 1.0
            before, time = (
                _wrapped((before + offset) * scale, size, mode),
                _wrapped((time + offset) * scale, size, mode),
            )
        if not mode and starts:
            graph.announce(graph.state, "animation_started", self.name)
        if not mode and before < size - _FAINT <= time:
            graph.announce(graph.state, "animation_finished", self.name)
        time = size - time if self.is_reversed else time
        mix: Mixdown = graph.mix
        if (bound.has_calls or (not mix.blends_steps and bound.events)) and abs(weight) >= _FAINT:
            travel = delta * (-scale if self.is_reversed != was_returning else scale)
            for event in self.events_up_to(graph, bound, time, travel, seek, starts and self.advances, mode):
                if abs(weight_of(weight, event.path)) >= _FAINT:
                    mix.events.append(event)
        self.shown = time
        is_backwards: bool = (self.is_reversed != is_returning) != (delta < 0.0 and seek != 2)
        if type(weight) is TrackWeights:
            mix.add(bound, time, is_backwards, weight.rest, weight.by_path)
        elif weight:
            mix.add(bound, time, is_backwards, weight, None)
        return timing

    def events_up_to(
        self, graph: Graph, bound: Any, time: float, travel: float, seek: int, from_start: bool, mode: int
    ) -> Any:
        if seek and not from_start:
            return bound.events_on_arrival(time, seek == 2)
        head = Playback()
        met: list[Any] = []
        head.take_up(bound, 0.0, bound.length)
        head.position, head.own_loop_mode = (head.last if self.is_reversed else 0.0) if seek else self.shown, mode
        head.move(graph.state.node, travel if mode else time - head.position, from_start, met)
        return met


def _wrapped(time: float, length: float, mode: int) -> float:
    if not mode:
        return min(max(time, 0.0), length)
    return time % length if mode == 1 else length - abs(time % (2.0 * length) - length)
