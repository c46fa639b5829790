"""`Animation`: keys in time, as plain data."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from framework.core import Property, Quaternion, Resource, UnknownNameError, Vector2, Vector3
from framework.core.errors import unknown
from framework.core.scalars import is_near
from framework.core.vector2 import Vector2Like
from framework.core.vector3 import Vector3Like
from framework.scene.animation.keys import (
    CUBICS,
    FindMode,
    InterpolationType,
    LoopMode,
    Track,
    TrackType,
    UpdateMode,
    plain_path,
)
from framework.scene.animation.playback import Sampler
from framework.scene.animation.spans import spans_of
from framework.scene.animation.tweeners import checked_seconds
from framework.scene.animation.values import blend

if TYPE_CHECKING:
    AudioStream = Any  # it is on a higher floor; a scene file finds the real class by this name

_TABLES = {
    "tracks": Track(TrackType.VALUE, []),
    "steps": Track(TrackType.VALUE, [], update_mode=UpdateMode.DISCRETE),
    "cubics": Track(TrackType.VALUE, [], interpolation=InterpolationType.CUBIC),
    "beziers": Track(TrackType.BEZIER, []),
    "calls": Track(TrackType.METHOD, []),
    "sounds": Track(TrackType.AUDIO, []),
    "plays": Track(TrackType.ANIMATION, []),
}


class Animation(Resource):
    """Tracks that set properties, call methods and play sounds, for an `AnimationPlayer` or an `AnimationTree`.

    Give them as tables, such as `tracks`, `steps` and `calls`, or build them with `add_track` as in Godot.
    """

    loop_mode = Property(LoopMode.NONE, LoopMode)

    _fw_length: float | None = None

    def __init__(self, **properties: Any) -> None:
        self._fw_tracks: list[Track] = []
        self._fw_markers: dict[str, float] = {}
        super().__init__(**properties)

    def __getstate__(self) -> dict[str, Any]:
        """A copy has keys of its own."""
        state = super().__getstate__() | {"_fw_tracks": [each._replace(keys=[*each.keys]) for each in self._fw_tracks]}
        state.pop("_fw_spans", None)
        return state

    def emit_changed(self) -> None:
        vars(self).pop("_fw_spans", None)
        super().emit_changed()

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

    # Tables

    @property
    def tracks(self) -> Mapping[str, Mapping[float, Any]]:
        """Properties that blend from key to key: `{"Sprite:position": {0: (0, 0), 0.5: (40, 0)}}`."""
        return self._fw_table("tracks")

    @tracks.setter
    def tracks(self, table: Mapping[str, Mapping[float, Resource | Any]]) -> None:
        self._fw_fill("tracks", table)

    @property
    def steps(self) -> Mapping[str, Mapping[float, Any]]:
        """Properties that jump at each key: `{"Sprite:frame": {0: 0, 0.1: 4}}`."""
        return self._fw_table("steps")

    @steps.setter
    def steps(self, table: Mapping[str, Mapping[float, Resource | Any]]) -> None:
        self._fw_fill("steps", table)

    @property
    def cubics(self) -> Mapping[str, Mapping[float, Any]]:
        """Like `tracks`, but along a smooth curve through the keys."""
        return self._fw_table("cubics")

    @cubics.setter
    def cubics(self, table: Mapping[str, Mapping[float, Any]]) -> None:
        self._fw_fill("cubics", table)

    @property
    def beziers(self) -> Mapping[str, Mapping[float, Any]]:
        """Numbers, with a handle of (seconds, change) on each side: `{":position:y": {0: (0, (0, 0), (0.2, 9))}}`."""
        return self._fw_table("beziers")

    @beziers.setter
    def beziers(self, table: Mapping[str, Mapping[float, Any]]) -> None:
        self._fw_fill("beziers", table)

    @property
    def calls(self) -> Mapping[str, Mapping[float, Any]]:
        """Methods to call on nodes, by name or with arguments: `{"Sound": {0.2: "play"}, ".": {1: ("hurt", 5)}}`."""
        return self._fw_table("calls")

    @calls.setter
    def calls(self, table: Mapping[str, Mapping[float, Any]]) -> None:
        self._fw_fill("calls", table)

    @property
    def sounds(self) -> Mapping[str, Mapping[float, Any]]:
        """Streams for audio players, alone or with the seconds to cut from each end: `{"Sound": {0.2: step}}`."""
        return self._fw_table("sounds")

    @sounds.setter
    def sounds(self, table: Mapping[str, Mapping[float, AudioStream | tuple[AudioStream, float, float]]]) -> None:
        self._fw_fill("sounds", table)

    @property
    def plays(self) -> Mapping[str, Mapping[float, Any]]:
        """Animations for other players: `{"Door/AnimationPlayer": {0: "open", 2: "[stop]"}}`."""
        return self._fw_table("plays")

    @plays.setter
    def plays(self, table: Mapping[str, Mapping[float, str]]) -> None:
        self._fw_fill("plays", table)

    # Tracks

    def add_track(self, kind: TrackType, at_position: int = -1) -> int:
        """Adds an empty track, by default at the end, and returns its index."""
        index = at_position if 0 <= at_position < len(self._fw_tracks) else len(self._fw_tracks)
        self._fw_tracks.insert(index, Track(TrackType(kind), []))
        self.emit_changed()
        return index

    def remove_track(self, track: int) -> None:
        """Removes a track. Those after it move up."""
        del self._fw_tracks[track]
        self.emit_changed()

    def copy_track(self, track: int, to_animation: Animation) -> None:
        """Adds a copy of a track to another animation."""
        to_animation._fw_tracks.append(self._fw_tracks[track]._replace(keys=[*self._fw_tracks[track].keys]))
        to_animation.emit_changed()

    def clear(self) -> None:
        """Removes every track, and forgets its length and loop mode."""
        self._fw_tracks, self._fw_length, self.loop_mode = [], None, LoopMode.NONE
        self.emit_changed()

    def get_track_count(self) -> int:
        """How many tracks it has."""
        return len(self._fw_tracks)

    def find_track(self, path: str, kind: TrackType) -> int:
        """The index of a track, or -1."""
        known = [(plain_path(each.path), each.kind) for each in self._fw_tracks]
        return known.index(wanted) if (wanted := (plain_path(path), kind)) in known else -1

    def track_get_type(self, track: int) -> TrackType:
        """What a track does."""
        return self._fw_tracks[track].kind

    def track_set_path(self, track: int, path: str) -> None:
        """Aims a track at `"Node/Path:property"` or, if it sets no property, at `"Node/Path"`."""
        self._fw_edit(track, path=path)

    def track_get_path(self, track: int) -> str:
        """What a track is aimed at."""
        return self._fw_tracks[track].path

    def track_set_enabled(self, track: int, enabled: bool) -> None:
        """Turns a track on or off."""
        self._fw_edit(track, is_enabled=bool(enabled))

    def track_is_enabled(self, track: int) -> bool:
        """Whether a track is played."""
        return self._fw_tracks[track].is_enabled

    def track_set_interpolation_type(self, track: int, interpolation: InterpolationType) -> None:
        """Chooses the way between a track's keys."""
        self._fw_edit(track, interpolation=InterpolationType(interpolation))

    def track_get_interpolation_type(self, track: int) -> InterpolationType:
        """The way between a track's keys."""
        return self._fw_tracks[track].interpolation

    def track_set_interpolation_loop_wrap(self, track: int, wraps: bool) -> None:
        """Whether, in a loop, the last key blends round to the first. It does by default."""
        self._fw_edit(track, loop_wrap=bool(wraps))

    def track_get_interpolation_loop_wrap(self, track: int) -> bool:
        """Whether, in a loop, the last key blends round to the first."""
        return self._fw_tracks[track].loop_wrap

    def value_track_set_update_mode(self, track: int, mode: UpdateMode) -> None:
        """Makes a value track blend or jump."""
        self._fw_edit(track, update_mode=UpdateMode(mode))

    def value_track_get_update_mode(self, track: int) -> UpdateMode:
        """Whether a value track blends or jumps."""
        return self._fw_tracks[track].update_mode

    def audio_track_set_use_blend(self, track: int, enable: bool) -> None:
        """Whether an audio track's sounds fade with the animation, as they do by default."""
        self._fw_edit(track, uses_blend=bool(enable))

    def value_track_interpolate(self, track: int, time: float) -> Any:
        """What a value, Bézier or 3D track gives at a time, or None if it has no keys."""
        if not (found := self._fw_tracks[track]).keys:
            return None
        first = found.keys[0].value
        is_stepped = found.update_mode is UpdateMode.DISCRETE or blend(first, first, True) is None
        return Sampler(*spans_of(found, self.length, self.loop_mode, False, is_stepped)).at(time)

    bezier_track_interpolate: Callable[[Animation, int, float], float] = value_track_interpolate
    position_track_interpolate: Callable[[Animation, int, float], Vector3] = value_track_interpolate
    rotation_track_interpolate: Callable[[Animation, int, float], Quaternion] = value_track_interpolate
    scale_track_interpolate: Callable[[Animation, int, float], Vector3] = value_track_interpolate

    # Keys

    def track_insert_key(self, track: int, time: float, value: Any, transition: float = 1.0) -> int:
        """Adds a key, in place of any at that time, and returns its index.

        `transition` bends the way to the next key: above 1 eases in, below 1 out, and below -1 in and out.
        """
        index = self._fw_tracks[track].insert(checked_seconds(time), value, transition)
        self.emit_changed()
        return index

    position_track_insert_key: Callable[[Animation, int, float, Vector3Like], int] = track_insert_key
    rotation_track_insert_key: Callable[[Animation, int, float, Quaternion], int] = track_insert_key
    scale_track_insert_key: Callable[[Animation, int, float, Vector3Like], int] = track_insert_key
    animation_track_insert_key: Callable[[Animation, int, float, str], int] = track_insert_key

    def bezier_track_insert_key(
        self,
        track: int,
        time: float,
        value: float,
        in_handle: Vector2Like = Vector2.ZERO,
        out_handle: Vector2Like = Vector2.ZERO,
    ) -> int:
        """Adds a key. Its handles are (seconds, change in value) from it."""
        return self.track_insert_key(track, time, (value, in_handle, out_handle))

    def audio_track_insert_key(
        self, track: int, time: float, stream: AudioStream, start_offset: float = 0.0, end_offset: float = 0.0
    ) -> int:
        """Adds a sound, less some seconds at each end."""
        return self.track_insert_key(track, time, (stream, start_offset, end_offset))

    def track_remove_key(self, track: int, key: int) -> None:
        """Removes a key."""
        del self._fw_tracks[track].keys[key]
        self.emit_changed()

    def track_get_key_count(self, track: int) -> int:
        """How many keys a track has."""
        return len(self._fw_tracks[track].keys)

    def track_find_key(self, track: int, time: float, find_mode: FindMode = FindMode.NEAREST) -> int:
        """The index of a key, or -1."""
        keys = self._fw_tracks[track].keys
        index = bisect_right(keys, time, key=lambda key: time if is_near(key.time, time) else key.time) - 1
        if index < 0 or find_mode == FindMode.NEAREST:
            return index
        found = keys[index].time
        return index if found == time or (find_mode == FindMode.APPROX and is_near(found, time)) else -1

    def track_get_key_time(self, track: int, key: int) -> float:
        """When a key is."""
        return self._fw_tracks[track].keys[key].time

    def track_set_key_time(self, track: int, key: int, time: float) -> None:
        """Moves a key, which may give it another index."""
        checked_seconds(time)
        self.track_insert_key(track, time, *self._fw_tracks[track].keys.pop(key)[1:])

    def track_get_key_value(self, track: int, key: int) -> Any:
        """What a key holds."""
        return self._fw_tracks[track].keys[key].value

    def track_set_key_value(self, track: int, key: int, value: Any) -> None:
        """Changes what a key holds."""
        time, _, transition = self._fw_tracks[track].keys[key]
        self.track_insert_key(track, time, value, transition)

    def track_get_key_transition(self, track: int, key: int) -> float:
        """How the way on from a key is bent."""
        return self._fw_tracks[track].keys[key].transition

    def track_set_key_transition(self, track: int, key: int, transition: float) -> None:
        """Bends the way on from a key."""
        self.track_insert_key(track, *self._fw_tracks[track].keys[key][:2], transition)

    def method_track_get_name(self, track: int, key: int) -> str:
        """The method that a key calls."""
        return str(self.track_get_key_value(track, key)[0])

    def method_track_get_params(self, track: int, key: int) -> list[Any]:
        """The arguments of a key's call."""
        return list(self.track_get_key_value(track, key)[1:])

    # Markers

    def add_marker(self, name: str, time: float) -> None:
        """Names a time, for `AnimationPlayer.play_section_with_markers`."""
        self._fw_markers[name] = checked_seconds(time)

    def remove_marker(self, name: str) -> None:
        """Forgets a marker, if it has it."""
        self._fw_markers.pop(name, None)

    def has_marker(self, name: str) -> bool:
        """Whether it has a marker with this name."""
        return name in self._fw_markers

    def get_marker_time(self, name: str) -> float:
        """When a marker is."""
        if name not in self._fw_markers:
            raise UnknownNameError(unknown("marker", name, self._fw_markers))
        return self._fw_markers[name]

    def get_marker_names(self) -> list[str]:
        """In order of time."""
        return sorted(self._fw_markers, key=self.get_marker_time)

    @cached_property
    def _fw_spans(self) -> dict[object, Any]:
        """What binding has worked out from its keys, for the next player."""
        return {}

    def _fw_edit(self, track: int, **changes: Any) -> None:
        self._fw_tracks[track] = self._fw_tracks[track]._replace(**changes)
        self.emit_changed()

    def _fw_table(self, name: str) -> dict[str, dict[float, Any]]:
        tracks = (each for each in self._fw_tracks if _is_like(each, _TABLES[name]))
        return {track.path: {key.time: key.value for key in track.keys} for track in tracks}

    def _fw_fill(self, name: str, table: Mapping[str, Mapping[float, Any]]) -> None:
        tracks = [each for each in self._fw_tracks if not _is_like(each, _TABLES[name])]
        for path, keys in table.items():
            tracks.append(_TABLES[name]._replace(keys=[], path=path))
            for time, value in keys.items():
                tracks[-1].insert(checked_seconds(time), value)
        self._fw_tracks = tracks
        self.emit_changed()


def _is_like(track: Track, model: Track) -> bool:
    if track.kind is not TrackType.VALUE or model.kind is not TrackType.VALUE:
        return track.kind is model.kind
    if UpdateMode.DISCRETE in (track.update_mode, model.update_mode):
        return track.update_mode is model.update_mode
    return (track.interpolation in CUBICS) == (model.interpolation in CUBICS)
