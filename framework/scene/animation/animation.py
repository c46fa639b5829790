"""`Animation`: keys in time, as plain data."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from framework.core import Resource
from framework.scene.animation.tweeners import checked_seconds


class LoopMode(IntEnum):
    """What an animation does at its end."""

    NONE = 0
    LINEAR = 1
    PINGPONG = 2


class TrackType(IntEnum):
    """Whether a track sets a property or calls methods."""

    VALUE = 0
    METHOD = 5


class UpdateMode(IntEnum):
    """Whether a value track blends between its keys, or jumps at each."""

    CONTINUOUS = 0
    DISCRETE = 1


class Keyframe(NamedTuple):
    time: float
    value: Any
    transition: float = 1.0


class Track(NamedTuple):
    kind: TrackType
    keys: list[Keyframe]
    path: str = "."
    update_mode: UpdateMode = UpdateMode.CONTINUOUS


class Animation(Resource):
    """Tracks that set properties and call methods, which an `AnimationPlayer` plays.

    Give them as `tracks`, `steps` and `calls`, or build them with `add_track` as in Godot.
    """

    loop_mode: LoopMode = LoopMode.NONE

    _fw_length: float | None = None

    def __init__(self, **properties: Any) -> None:
        self._fw_tracks: list[Track] = []
        super().__init__(**properties)

    def __getstate__(self) -> dict[str, Any]:
        """A copy has keys of its own."""
        return super().__getstate__() | {"_fw_tracks": [each._replace(keys=[*each.keys]) for each in self._fw_tracks]}

    @property
    def length(self) -> float:
        """In seconds. Until it is set, the time of the last key, or 1 if that is 0."""
        return self._fw_length or max((each.keys[-1].time for each in self._fw_tracks if each.keys), default=0) or 1.0

    @length.setter
    def length(self, seconds: float) -> None:
        if not checked_seconds(seconds):
            raise ValueError("length must be above 0")
        self._fw_length = seconds
        self.emit_changed()

    @property
    def tracks(self) -> Mapping[str, Mapping[float, Any]]:
        """Properties that blend from key to key: `{"Sprite:position": {0: (0, 0), 0.5: (40, 0)}}`."""
        return self._fw_table(TrackType.VALUE, UpdateMode.CONTINUOUS)

    @tracks.setter
    def tracks(self, table: Mapping[str, Mapping[float, Resource | Any]]) -> None:
        self._fw_fill(table, TrackType.VALUE, UpdateMode.CONTINUOUS)

    @property
    def steps(self) -> Mapping[str, Mapping[float, Any]]:
        """Properties that jump at each key: `{"Sprite:frame": {0: 0, 0.1: 4}}`."""
        return self._fw_table(TrackType.VALUE, UpdateMode.DISCRETE)

    @steps.setter
    def steps(self, table: Mapping[str, Mapping[float, Resource | Any]]) -> None:
        self._fw_fill(table, TrackType.VALUE, UpdateMode.DISCRETE)

    @property
    def calls(self) -> Mapping[str, Mapping[float, Any]]:
        """Methods to call on nodes, by name or with arguments: `{"Sound": {0.2: "play"}, ".": {1: ("hurt", 5)}}`."""
        return self._fw_table(TrackType.METHOD, UpdateMode.CONTINUOUS)

    @calls.setter
    def calls(self, table: Mapping[str, Mapping[float, Any]]) -> None:
        self._fw_fill(table, TrackType.METHOD, UpdateMode.CONTINUOUS)

    def add_track(self, kind: TrackType) -> int:
        """Adds an empty track, and returns its index."""
        self._fw_tracks.append(Track(TrackType(kind), []))
        self.emit_changed()
        return len(self._fw_tracks) - 1

    def get_track_count(self) -> int:
        """How many tracks it has."""
        return len(self._fw_tracks)

    def track_set_path(self, track: int, path: str) -> None:
        """Aims a track at `"Node/Path:property"` or, for methods, at `"Node/Path"`."""
        self._fw_tracks[track] = self._fw_tracks[track]._replace(path=path)
        self.emit_changed()

    def value_track_set_update_mode(self, track: int, mode: UpdateMode) -> None:
        """Makes a value track blend or jump."""
        self._fw_tracks[track] = self._fw_tracks[track]._replace(update_mode=UpdateMode(mode))
        self.emit_changed()

    def track_insert_key(self, track: int, time: float, value: Any, transition: float = 1.0) -> int:
        """Adds a key, in place of any at that time, and returns its index.

        `transition` bends the way to the next key: above 1 eases in, below 1 out, and below -1 in and out.
        """
        index = _insert_key(self._fw_tracks[track], time, value, transition)
        self.emit_changed()
        return index

    def _fw_table(self, kind: TrackType, mode: UpdateMode) -> dict[str, dict[float, Any]]:
        tracks = (each for each in self._fw_tracks if (each.kind, each.update_mode) == (kind, mode))
        return {track.path: {key.time: key.value for key in track.keys} for track in tracks}

    def _fw_fill(self, table: Mapping[str, Mapping[float, Any]], kind: TrackType, mode: UpdateMode) -> None:
        self._fw_tracks = [each for each in self._fw_tracks if (each.kind, each.update_mode) != (kind, mode)]
        for path, keys in table.items():
            self._fw_tracks.append(Track(kind, [], path, mode))
            for time, value in keys.items():
                _insert_key(self._fw_tracks[-1], time, value, 1.0)
        self.emit_changed()


def _insert_key(track: Track, time: float, value: Any, transition: float) -> int:
    key = Keyframe(checked_seconds(time), _as_call(value) if track.kind is TrackType.METHOD else value, transition)
    index = bisect_right(track.keys, time, key=lambda each: each.time)
    first = index - 1 if index and track.keys[index - 1].time == time else index
    track.keys[first:index] = [key]
    return first


def _as_call(key: str | Sequence[Any] | Mapping[str, Any]) -> tuple[Any, ...]:
    """A method's name followed by its arguments. The mapping is Godot's form."""
    match key:
        case str():
            return (key,)
        case {"method": str(method), "args": [*arguments]}:
            return (method, *arguments)
        case [str(), *_]:
            return tuple(key)
    raise ValueError(f"a call is the name of a method, or a list of that and its arguments, and {key!r} is not")
