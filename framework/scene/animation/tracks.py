"""An animation's tracks, tied to the nodes that they move."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from math import inf
from typing import Any

from framework.core.errors import unknown
from framework.core.scalars import TIME_SLACK
from framework.core.signal import start_if_coroutine
from framework.scene.animation.animation import Animation, Keyframe, LoopMode, Track, TrackType, UpdateMode
from framework.scene.animation.values import Blend, Property, blend, like
from framework.scene.node import Node


class BoundAnimation:
    def __init__(self, animation: Animation, root: Node) -> None:
        self.animation = animation
        self.length = animation.length
        self._made_from = animation._fw_revision, animation.loop_mode
        self._nodes: list[Node] = []
        self._blended: list[_BlendedTrack] = []
        self._stepped: list[tuple[Node, Property, list[Keyframe]]] = []
        events: list[tuple[float, Node, Callable[[], object]]] = []
        for track in sorted(
            animation._fw_tracks, key=lambda each: each.kind
        ):  # so that a call sees its moment's values
            node_path, _, property_path = track.path.partition(":")
            node = root.get_node(node_path)
            self._nodes.append(node)
            if track.kind is TrackType.METHOD:
                events += [(key.time, node, _call(node, *key.value)) for key in track.keys]
            elif track.keys:
                events += self._bind_values(track, node, property_path)
        self._events = sorted(events, key=lambda event: event[0])
        self._event_times = [event[0] for event in self._events]
        self.has_events = bool(events)

    def is_stale(self) -> bool:
        animation = self.animation
        return self._made_from != (animation._fw_revision, animation.loop_mode) or any(
            each._fw.is_freed for each in self._nodes
        )

    def blend_to(self, time: float) -> None:
        for track in self._blended:
            if track.node._fw.is_freed:
                continue
            if not track.start <= time < track.end:
                track.find_span(time)
            write, between = track.write, track.between
            write(between((time - track.start) / track.seconds))

    def jump_to(self, time: float) -> None:
        """Shows every value at a time, and calls nothing."""
        for node, target, keys in self._stepped:
            index = bisect_right(keys, time + TIME_SLACK, key=lambda key: key.time)
            if index and not node._fw.is_freed:
                target.write(keys[index - 1].value)
        self.blend_to(time)

    def events_between(self, start: float, end: float, includes_start: bool) -> list[tuple[float, Node, Any]]:
        """The jumps and calls on the way from one time to another, in the order that they are met."""
        times, margin = self._event_times, -TIME_SLACK if includes_start else TIME_SLACK
        if start <= end:
            return self._events[bisect_right(times, start + margin) : bisect_right(times, end + TIME_SLACK)]
        met = self._events[bisect_left(times, end - TIME_SLACK) : bisect_left(times, start - margin)]
        return sorted(met, key=lambda event: -event[0])

    def _bind_values(self, track: Track, node: Node, path: str) -> list[tuple[float, Node, Callable[[], object]]]:
        if not path:
            raise ValueError(f'the track "{track.path}" names no property: write "Node:property", or ":property"')
        target = Property(node, _public(path))
        keys = [key._replace(value=like(target.first_value, key.value)) for key in track.keys]
        first = keys[0].value
        if track.update_mode is UpdateMode.CONTINUOUS and not isinstance(first, bool | str) and blend(first, first):
            wraps = self.animation.loop_mode == LoopMode.LINEAR
            self._blended.append(_BlendedTrack(node, target, keys, self.length if wraps else None))
            return []
        self._stepped.append((node, target, keys))
        return [(key.time, node, partial(target.write, key.value)) for key in keys]


class _BlendedTrack:
    """It keeps the span between two keys that it was last in, since most frames stay there."""

    between: Blend

    def __init__(self, node: Node, target: Property, keys: list[Keyframe], period: float | None) -> None:
        self.node = node
        self.write = target.write
        self.start = self.end = self.seconds = 0.0
        if period is not None:  # the last key blends round to the first
            keys = [key for key in keys if key.time <= period + TIME_SLACK] or keys[:1]
            before, after = (
                keys[-1]._replace(time=keys[-1].time - period),
                keys[0]._replace(time=keys[0].time + period),
            )
            keys = [*[before] * (keys[0].time > 0), *keys, *[after] * (keys[-1].time < period)]
        self._keys = keys
        self._times = [float(key.time) for key in keys]
        self._blends: list[Blend] = []
        for start, end in pairwise(keys):
            if (between := blend(start.value, end.value, target.may_be_whole)) is None:
                raise TypeError(f"cannot blend from {start.value!r} to {end.value!r}: use keys of one type")
            self._blends.append(between if start.transition == 1 else partial(_bent, between, start.transition))

    def find_span(self, time: float) -> None:
        times = self._times
        index = bisect_right(times, time) - 1
        if 0 <= index < len(self._blends):
            self.start, self.end, self.between = times[index], times[index + 1], self._blends[index]
            self.seconds = self.end - self.start
        else:  # before the first key or after the last, which holds
            value = self._keys[max(index, 0)].value
            self.start, self.end = (0.0, times[0]) if index < 0 else (times[-1], inf)
            self.seconds, self.between = 1.0, lambda _: value


def _bent(between: Blend, curve: float, weight: float) -> Any:
    return between(_bend(weight, curve))


def _bend(weight: float, curve: float) -> float:
    """Godot's `ease`."""
    if curve > 0:
        return float(weight**curve if curve >= 1 else 1 - (1 - weight) ** (1 / curve))
    if curve < 0:
        return float((2 * weight) ** -curve / 2 if weight < 0.5 else 1 - (2 - 2 * weight) ** -curve / 2)
    return 0.0


def _public(path: str) -> str:
    if "__" in path:
        raise ValueError(f'an animation cannot reach "{path}"')
    return path


def _call(node: Node, name: str, *arguments: object) -> Callable[[], None]:
    if not callable(method := getattr(node, _public(name), None)):
        methods = (each for each in dir(type(node)) if callable(getattr(type(node), each)))
        raise AttributeError(unknown(f"{type(node).__name__} method", name, methods))
    return lambda: start_if_coroutine(method, method(*arguments))
