"""Tracks and their keys, as plain data."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from framework.core import Quaternion, Vector2
from framework.core.conversions import checked, finite, finite_vector, not_negative
from framework.core.vector3 import as_vector3
from framework.scene.source import is_the_engines

if TYPE_CHECKING:
    from framework.scene.animation.values import Accessor
    from framework.scene.node import Node


class LoopMode(IntEnum):
    """What an animation does at its end."""

    NONE = 0
    LINEAR = 1
    PINGPONG = 2


class TrackType(IntEnum):
    """What a track does: set a property, move a 3D node, call methods, play sounds, or play another player."""

    VALUE = 0
    POSITION_3D = 1
    ROTATION_3D = 2
    SCALE_3D = 3
    METHOD = 5
    BEZIER = 6
    AUDIO = 7
    ANIMATION = 8


class UpdateMode(IntEnum):
    """Whether a value track blends between its keys, jumps at each, or also blends in from the value that it finds."""

    CONTINUOUS = 0
    DISCRETE = 1
    CAPTURE = 2


class InterpolationType(IntEnum):
    """The way from one key to the next. The last two turn by the shorter way round."""

    NEAREST = 0
    LINEAR = 1
    CUBIC = 2
    LINEAR_ANGLE = 3
    CUBIC_ANGLE = 4


class FindMode(IntEnum):
    """Whether `track_find_key` takes the last key up to a time, one at about that time, or one exactly there."""

    NEAREST = 0
    APPROX = 1
    EXACT = 2


CUBICS = InterpolationType.CUBIC, InterpolationType.CUBIC_ANGLE
ANGLES = InterpolationType.LINEAR_ANGLE, InterpolationType.CUBIC_ANGLE
POSES = {TrackType.POSITION_3D: "position", TrackType.ROTATION_3D: "quaternion", TrackType.SCALE_3D: "scale"}


class Origin(Protocol):
    """A place in one of Godot's files. What comes from there is not trusted, and must not stop the game."""

    def leave_out(self, what: str, why: str) -> None:
        """Says so, once."""

    def find_property(self, node: Node, path: str, example: Any) -> tuple[Accessor, Callable[[Any], Any]]:
        """What a track's path means here, and what fits a key's value to it."""

    def find_call(self, node: Node, name: str, arguments: tuple[Any, ...]) -> tuple[Accessor, tuple[Any, ...]]:
        """What a call means here, and its arguments."""


class Keyframe(NamedTuple):
    time: float
    value: Any
    transition: float = 1.0


class BezierPoint(NamedTuple):
    value: float
    in_handle: Vector2
    out_handle: Vector2


class Sound(NamedTuple):
    stream: Any
    start_offset: float
    end_offset: float


class Track(NamedTuple):
    kind: TrackType
    keys: list[Keyframe]
    path: str = "."
    update_mode: UpdateMode = UpdateMode.CONTINUOUS
    interpolation: InterpolationType = InterpolationType.LINEAR
    loop_wrap: bool = True
    is_enabled: bool = True
    uses_blend: bool = True
    origin: Origin | None = None

    def insert(self, time: float, value: Any, transition: float = 1.0) -> int:
        """In place of any key at that time."""
        key = Keyframe(time, _KEY_VALUES.get(self.kind, _as_given)(value), checked("transition", transition, finite))
        index = bisect_right(self.keys, time, key=lambda each: each.time)
        first = index - 1 if index and self.keys[index - 1].time == time else index
        self.keys[first:index] = [key]
        return first


def excuse(origin: Origin | None, what: str, error: Exception) -> None:
    """Raises the error, unless it is the engine's refusal of something in one of Godot's files."""
    if origin is None or not is_the_engines(error):
        raise error
    origin.leave_out(what, f"cannot be played ({error})")


def plain_path(path: str) -> str:
    """One spelling for each track's path."""
    return "." + path if path[:1] in ("", ":") else path.removeprefix("./")


def _as_given(value: Any) -> Any:
    return value


def _as_call(key: Any) -> tuple[Any, ...]:
    """A method's name followed by its arguments. Here and below, the mapping is Godot's form."""
    match key:
        case str():
            return (key,)
        case {"method": str(method), "args": [*arguments]}:
            return (method, *arguments)
        case [str(), *_]:
            return tuple(key)
    raise ValueError(f"a call is the name of a method, or a list of that and its arguments, and {key!r:.80} is not")


def _as_bezier_point(key: Any) -> BezierPoint:
    match key:
        case int() | float():
            return BezierPoint(finite(key), Vector2.ZERO, Vector2.ZERO)
        case [value, in_x, in_y, out_x, out_y]:
            return _as_bezier_point((value, (in_x, in_y), (out_x, out_y)))
        case [value, before, after]:
            before, after = finite_vector(before), finite_vector(after)
            return BezierPoint(finite(value), before.with_x(min(before.x, 0)), after.with_x(max(after.x, 0)))
    raise ValueError(f"a Bézier key is a number, or a list of that and its two handles, and {key!r:.80} is not")


def _as_sound(key: Any) -> Sound:
    match key:
        case {"stream": stream, "start_offset": start, "end_offset": end} | [stream, start, end]:
            return Sound(stream, checked("start_offset", start, not_negative), checked("end_offset", end, not_negative))
    return Sound(key, 0.0, 0.0)


def _as_name(key: Any) -> str:
    if not isinstance(key, str):
        raise TypeError(f'this track takes the names of animations, or "[stop]", and {key!r:.80} is not one')
    return key


_KEY_VALUES: dict[TrackType, Callable[[Any], Any]] = {
    TrackType.POSITION_3D: as_vector3,
    TrackType.ROTATION_3D: lambda key: Quaternion(*key).normalized(),
    TrackType.SCALE_3D: as_vector3,
    TrackType.METHOD: _as_call,
    TrackType.BEZIER: _as_bezier_point,
    TrackType.AUDIO: _as_sound,
    TrackType.ANIMATION: _as_name,
}
