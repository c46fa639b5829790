"""`AnimationNodeAnimation`."""

from __future__ import annotations

from enum import IntEnum
from math import inf
from typing import TYPE_CHECKING, Any

from framework.core import Property
from framework.core.conversions import finite, positive
from framework.scene.animation.channels import FAINT
from framework.scene.animation.graph.node import AnimationRootNode
from framework.scene.animation.graph.runner import JUMPS, SOUGHT, Runner, Timing
from framework.scene.animation.graph.weights import TrackWeights, weight_of
from framework.scene.animation.keys import LoopMode
from framework.scene.animation.playback import Playback

if TYPE_CHECKING:
    from framework.scene.animation.graph.graph import Graph
    from framework.scene.animation.tracks import BoundAnimation, Event


class PlayMode(IntEnum):
    """Which way an `AnimationNodeAnimation` plays."""

    FORWARD = 0
    BACKWARD = 1


class ClipRunner(Runner):
    is_returning = False
    """Whether a ping-pong is on its way back."""
    shown = 0.0
    """The time in the animation, which a timeline of the node's own may stretch or shift."""

    def link(self, graph: Graph, path: str, depth: int) -> None:
        node = self.node
        self.name, self.is_reversed, self.advances = node.animation, bool(node.play_mode), node.advance_on_start
        self.has_timeline = node.use_custom_timeline

    def play(self, graph: Graph, time: float, delta: float, seek: int, weight: Any) -> Timing:
        bound = graph.bounds.get(self.name) or graph.bind(self.name)
        before, is_returning = self.timing[1], self.is_returning
        size = length = bound.length
        mode = bound.loop_mode
        if self.has_timeline:
            length, mode = self.node.timeline_length, self.node.loop_mode
        if not seek:
            time = before - delta if is_returning else before + delta
        elif seek == SOUGHT:
            delta = before - time
        is_last = time + delta >= length - FAINT
        starts = seek == JUMPS and abs(time) < FAINT
        if starts and self.advances:
            time = delta
        if not mode:
            time = 0.0 if time < 0.0 else length if time > length else time
            left = left_in_pass = length - time if length - time >= FAINT else 0.0
            delta = 0.0 if before >= length - FAINT and not left else delta
        else:
            turns = mode == 2 and not -FAINT <= time <= length + FAINT  # PINGPONG
            time = time % length if mode == 1 else _reflected(time, length)
            left, left_in_pass = inf, 0.0 if is_last else length - time
            if not graph.is_probing:
                self.is_returning = mode == 2 and is_returning != turns
        timing = tuple.__new__(Timing, (length, time, delta, left, left_in_pass))
        if graph.is_probing:
            return timing
        self.timing, scale = timing, 1.0
        if self.has_timeline:
            scale = size / length if self.node.stretch_time_scale else 1.0
            before, time = (_wrapped((each + self.node.start_offset) * scale, size, mode) for each in (before, time))
        if not mode:
            if starts:
                graph.announce(graph.state, "animation_started", self.name)
            if before < size - FAINT <= time:
                graph.announce(graph.state, "animation_finished", self.name)
        if self.is_reversed:
            time = size - time
        direction = -1.0 if self.is_reversed != is_returning else 1.0
        if (bound.has_calls or (bound.events and not graph.mix.blends_steps)) and abs(weight) >= FAINT:
            self._meet(graph, bound, time, (0.0 if seek == SOUGHT else delta) * scale * direction, seek, mode, weight)
        self.shown, is_backwards = time, (self.is_reversed != self.is_returning) != (delta < 0.0 and seek != SOUGHT)
        if type(weight) is TrackWeights:
            graph.mix.add(bound, time, is_backwards, weight.rest, weight.by_path)
        elif weight:
            graph.mix.add(bound, time, is_backwards, weight, None)
        return timing

    def _meet(
        self, graph: Graph, bound: BoundAnimation, time: float, travel: float, seek: int, mode: int, weight: Any
    ) -> None:
        """Hands the mix the events on the way to a time."""
        met: list[Event] = []
        if seek == SOUGHT:
            met = [event for event in bound.latest_events(time) if not event.is_cue or event.time >= time - FAINT]
        elif seek and not (self.advances and self.timing.position == self.timing.delta):
            met = bound.events_between(time, time, True)
        elif travel or seek:
            head = Playback()
            head.take_up(bound, 0.0, bound.length)
            head.position, head.own_loop_mode = (bound.length * self.is_reversed if seek else self.shown), mode
            head.move(graph.state.node, travel if mode else time - head.position, bool(seek), met)
        if seek and bound.has_cues:
            met = bound.cues_under_way(time) + met
        graph.mix.events += [event for event in met if abs(weight_of(weight, event.path)) >= FAINT]


def _reflected(time: float, length: float) -> float:
    return length - abs(time % (2 * length) - length)


def _wrapped(time: float, length: float, mode: int) -> float:
    if not mode:
        return min(max(time, 0.0), length)
    return time % length if mode == LoopMode.LINEAR else _reflected(time, length)


class AnimationNodeAnimation(AnimationRootNode):
    """Plays one animation. Wherever a tree takes a node, an animation's name will do for one of these."""

    animation = Property("", str)
    play_mode = Property(PlayMode.FORWARD, PlayMode)
    advance_on_start = False
    """Whether time already passes in the frame in which it starts."""
    use_custom_timeline = False
    """Whether the four properties below count."""
    timeline_length = Property(1.0, positive)
    stretch_time_scale = True
    """Whether the animation is stretched to that length, and not cut or held."""
    start_offset = Property(0.0, finite)
    loop_mode = Property(LoopMode.NONE, LoopMode)

    _fw_runner = ClipRunner


def as_node(node: Any, kind: type = AnimationRootNode) -> Any:
    if isinstance(node, str):
        return AnimationNodeAnimation(animation=node)
    if not isinstance(node, kind):
        raise TypeError(f"this takes an {kind.__name__} or the name of an animation, and {node!r:.80} is neither")
    return node
