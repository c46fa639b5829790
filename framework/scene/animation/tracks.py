"""An animation's tracks, tied to the nodes that they move."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from framework.core.errors import unknown
from framework.core.native import new_tuple
from framework.core.scalars import TIME_SLACK
from framework.scene.animation.animation import Animation
from framework.scene.animation.cues import Cues
from framework.scene.animation.keys import POSES, Keyframe, Origin, Track, TrackType, UpdateMode, excuse, plain_path
from framework.scene.animation.playback import Sampler
from framework.scene.animation.spans import slack_of, spans_of
from framework.scene.animation.values import Accessor, blend, like
from framework.scene.node import Node
from framework.scene.state import NodeState

_CUED = TrackType.AUDIO, TrackType.ANIMATION
_TIME, _IS_FREED = itemgetter(0), attrgetter("is_freed")


class Event(NamedTuple):
    """A jump in a property, a call, a sound, or an animation for another player."""

    time: float
    track: Track
    path: str
    accessor: Accessor
    action: Callable[..., object]

    @property
    def is_cue(self) -> bool:
        return self.track.kind in _CUED

    def happen(self) -> None:
        if not self.accessor.is_freed():
            try:
                self.action()
            except Exception as error:
                _excuse(self.track, error)


class BoundTrack(NamedTuple):
    """One that sets a property."""

    track: Track
    path: str
    sampler: Sampler
    is_stepped: bool


class BoundAnimation:
    def __init__(self, animation: Animation, root: Node, cues: Cues | None = None, defers: bool = False) -> None:
        self.animation, self.length, self.loop_mode = animation, float(animation.length), int(animation.loop_mode)
        self.slack = max(map(slack_of, animation._fw_tracks), default=TIME_SLACK)
        self.tracks: list[BoundTrack] = []
        self.events: list[Event] = []
        self.paths: set[str] = set()
        self.has_cues = self.has_calls = False
        self._root: Any = root._fw
        self._nodes: list[NodeState] = [root._fw]
        self._missing: list[str] = []
        cues = cues or Cues()
        # Properties come first, so that a call sees its moment's values.
        for index, track in sorted(enumerate(animation._fw_tracks), key=lambda each: each[1].kind is TrackType.METHOD):
            try:
                if track.is_enabled:
                    self._bind(index, track, root, cues, defers)
            except Exception as error:
                _excuse(track, error)
        self.blended = [each.sampler for each in self.tracks if not each.is_stepped]
        self.events.sort(key=_TIME)
        self.captured = [each for each in self.tracks if each.track.update_mode is UpdateMode.CAPTURE]
        self._event_times = list(map(_TIME, self.events))

    def is_stale(self) -> bool:
        """Whether one of its nodes has been freed, or one that was missing has come."""
        if any(map(_IS_FREED, self._nodes)):
            return True
        return bool(self._missing) and any(map(self._root.node.has_node, self._missing))

    def jump_to(self, time: float) -> None:
        """Shows every value at a time, and calls nothing."""
        self.show_steps(time)
        for sampler in self.blended:
            sampler.write(sampler.at(time))

    def show_steps(self, time: float) -> None:
        for track, _, sampler, is_stepped in self.tracks:
            if is_stepped and track.keys[0].time <= time + self.slack:
                sampler.write(sampler.at(time))

    def events_on_arrival(self, time: float, takes_latest: bool) -> list[Event]:
        """For a jump to a time: those that are just there or, with `takes_latest`, each track's last."""
        met = self.latest_events(time) if takes_latest else self.events_between(time, time, True)
        return self.cues_under_way(time) + [each for each in met if not each.is_cue or time - each.time <= self.slack]

    def cues_under_way(self, time: float) -> list[Event]:
        """Events that start, part of the way through, the sounds and animations that began before a time."""
        cues = (event for event in self.latest_events(time) if event.is_cue and time - event.time > self.slack)
        return [event._replace(action=partial(event.action, time - event.time)) for event in cues]

    def latest_events(self, time: float) -> list[Event]:
        """Each track's last, up to a time."""
        passed = self.events[: bisect_right(self._event_times, time + self.slack)]
        return list({id(event.track): event for event in passed}.values())

    def events_between(self, start: float, end: float, includes_start: bool) -> list[Event]:
        """Those on the way from one time to another, in the order that they are met."""
        times, slack = self._event_times, self.slack
        margin = -slack if includes_start else slack
        if start <= end:
            return self.events[bisect_right(times, start + margin) : bisect_right(times, end + slack)]
        met = self.events[bisect_left(times, end - slack) : bisect_left(times, start - margin)]
        return sorted(met, key=lambda event: -event.time)

    def _bind(self, index: int, track: Track, root: Node, cues: Cues, defers: bool) -> None:
        path = plain_path(track.path)
        node_path, _, property_path = path.partition(":")
        self._missing.append(node_path)
        node = root.get_node(node_path)
        self._missing.pop()
        self._nodes.append(node._fw)
        self.paths.add(path)
        if track.kind is TrackType.METHOD:
            self._bind_calls(track, path, node, defers)
            self.has_calls = True
        elif track.kind in _CUED:
            (accessor := Accessor()).hold(node)
            start = cues.starter_for(self.animation, track, node)
            self.has_cues = self.has_calls = True
            self.events += [Event(key.time, track, path, accessor, partial(start, key.value)) for key in track.keys]
        elif track.keys:
            self._bind_values(index, track, path, node, property_path)

    def _bind_calls(self, track: Track, path: str, node: Node, defers: bool) -> None:
        find = _find_call if track.origin is None else track.origin.find_call
        for time, (name, *given), _ in track.keys:
            try:
                accessor, arguments = find(node, name, tuple(given))
            except Exception as error:
                excuse(track.origin, f'the call of "{name}" on "{track.path}"', error)
                continue
            event = Event(time, track, path, accessor, partial(accessor.call, arguments))
            self.events.append(event._replace(action=partial(_defer, event)) if defers else event)

    def _bind_values(self, index: int, track: Track, path: str, node: Node, property_path: str) -> None:
        if track.kind in POSES:
            if property_path or not hasattr(node, "quaternion"):
                raise TypeError(f'a 3D track moves a whole Node3D, and "{track.path}" is not one')
            property_path = POSES[track.kind]
        elif not property_path:
            raise ValueError(f'the track "{track.path}" names no property: write "Node:property", or ":property"')
        is_bezier = track.kind is TrackType.BEZIER
        example = track.keys[0].value.value if is_bezier else track.keys[0].value
        accessor, fit = _find_property(track.origin, node, property_path, example)
        key = index, type(node), type(model := fit(example)), accessor.may_be_whole
        if is_bezier and accessor.names[0] and type(accessor.read()) not in (int, float):
            raise TypeError(f'a Bézier track sets a number, and "{track.path}" is not one')
        if key not in (known := self.animation._fw_spans):
            keys = track.keys if is_bezier else [Keyframe(time, fit(value), bend) for time, value, bend in track.keys]
            is_stepped = not is_bezier and _is_stepped(track, model)
            spans = spans_of(track._replace(keys=keys), self.length, self.animation.loop_mode, key[3], is_stepped)
            known[key] = keys, is_stepped, spans
        keys, is_stepped, spans = known[key]
        sampler = Sampler(*spans)
        sampler.accessor, sampler.on_refusal = accessor, partial(_excuse, track)
        self.tracks.append(BoundTrack(track, path, sampler, is_stepped))
        if is_stepped:
            write = accessor.write
            self.events += [new_tuple(Event, (key[0], track, path, accessor, partial(write, key[1]))) for key in keys]


def _excuse(track: Track, error: Exception) -> None:
    excuse(track.origin, f'the track "{track.path}"', error)


def _defer(event: Event) -> None:
    Node.call_deferred(event.accessor.target(), event.happen)


def _is_stepped(track: Track, example: object) -> bool:
    if track.update_mode is UpdateMode.DISCRETE or blend(example, example, True) is None:
        return True
    return isinstance(example, bool | str) and track.origin is None  # Godot blends even these


def _public(path: str) -> str:
    if "__" in path:
        raise ValueError(f'an animation cannot reach "{path}"')
    return path


def _find_property(origin: Origin | None, node: Node, path: str, example: Any) -> tuple[Accessor, Callable[[Any], Any]]:
    if origin is not None:
        return origin.find_property(node, path, example)
    accessor = Accessor()
    return accessor, partial(like, accessor.find_property(node, _public(path)))


def _find_call(node: Node, name: str, arguments: tuple[Any, ...]) -> tuple[Accessor, tuple[Any, ...]]:
    if not callable(method := getattr(node, _public(name), None)):
        methods = (each for each in dir(type(node)) if callable(getattr(type(node), each)))
        raise AttributeError(unknown(f"{type(node).__name__} method", name, methods))
    accessor = Accessor()
    accessor.find_function(node, method)
    return accessor, arguments
