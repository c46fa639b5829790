"""An animation's tracks, tied to the nodes that they move."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from framework.core.errors import unknown
from framework.core.scalars import TIME_SLACK
from framework.scene.animation.animation import Animation, Keyframe, LoopMode, Track, TrackType
from framework.scene.animation.playback import BlendedTrack
from framework.scene.animation.values import Accessor, blend, like
from framework.scene.node import Node
from framework.scene.state import NodeState

Event = tuple[float, Accessor, Callable[[], object]]


class BoundAnimation:
    def __init__(self, animation: Animation, root: Node) -> None:
        self.animation, self.length = animation, float(animation.length)
        self.blended: list[BlendedTrack] = []
        self.events: list[Event] = []
        self._nodes: list[NodeState] = []
        self._stepped: list[tuple[Accessor, list[Keyframe]]] = []
        for track in sorted(animation._fw_tracks, key=lambda each: each.kind):  # so a call sees its moment's values
            node_path, _, property_path = track.path.partition(":")
            node = root.get_node(node_path)
            self._nodes.append(node._fw)
            if track.kind is TrackType.METHOD:
                self.events += [_call(key.time, node, *key.value) for key in track.keys]
            elif track.keys:
                self._bind_values(track, node, property_path)
        self.events.sort(key=lambda event: event[0])
        self._event_times = [event[0] for event in self.events]

    def is_stale(self) -> bool:
        return any(each.is_freed for each in self._nodes)

    def jump_to(self, time: float) -> None:
        """Shows every value at a time, and calls nothing."""
        for accessor, keys in self._stepped:
            index = bisect_right(keys, time + TIME_SLACK, key=lambda key: key.time)
            if index and not accessor.is_freed():
                accessor.write(keys[index - 1].value)
        for track in self.blended:
            track.show(time)

    def events_between(self, start: float, end: float, includes_start: bool) -> list[Event]:
        """The jumps and calls on the way from one time to another, in the order that they are met."""
        times, margin = self._event_times, -TIME_SLACK if includes_start else TIME_SLACK
        if start <= end:
            return self.events[bisect_right(times, start + margin) : bisect_right(times, end + TIME_SLACK)]
        met = self.events[bisect_left(times, end - TIME_SLACK) : bisect_left(times, start - margin)]
        return sorted(met, key=lambda event: -event[0])

    def _bind_values(self, track: Track, node: Node, path: str) -> None:
        if not path:
            raise ValueError(f'the track "{track.path}" names no property: write "Node:property", or ":property"')
        accessor = Accessor()
        current = accessor.find_property(node, _public(path))
        keys = [Keyframe(key.time, like(current, key.value), key.transition) for key in track.keys]
        first = keys[0].value
        if track.update_mode or isinstance(first, bool | str) or blend(first, first, True) is None:
            self._stepped.append((accessor, keys))
            self.events += [(key.time, accessor, partial(accessor.write, key.value)) for key in keys]
            return
        if self.animation.loop_mode == LoopMode.LINEAR:
            keys = _wrapped(keys, self.length)
        blends = []
        for start, end in pairwise(keys):
            if (between := blend(start.value, end.value, accessor.may_be_whole)) is None:
                raise TypeError(f"cannot blend from {start.value!r} to {end.value!r}: use keys of one type")
            blends.append(between)
        self.blended.append(BlendedTrack(accessor, keys, blends))


def _wrapped(keys: list[Keyframe], period: float) -> list[Keyframe]:
    """In a loop, the last key blends round to the first."""
    keys = [key for key in keys if key.time <= period + TIME_SLACK] or keys[:1]
    before = [keys[-1]._replace(time=keys[-1].time - period)] if keys[0].time > 0 else []
    after = [keys[0]._replace(time=keys[0].time + period)] if keys[-1].time < period else []
    return before + keys + after


def _public(path: str) -> str:
    if "__" in path:
        raise ValueError(f'an animation cannot reach "{path}"')
    return path


def _call(time: float, node: Node, name: str, *arguments: object) -> Event:
    if not callable(method := getattr(node, _public(name), None)):
        methods = (each for each in dir(type(node)) if callable(getattr(type(node), each)))
        raise AttributeError(unknown(f"{type(node).__name__} method", name, methods))
    accessor = Accessor()
    accessor.find_function(node, method)
    return time, accessor, partial(accessor.call, arguments)
