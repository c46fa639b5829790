"""`AudioStreamRandomizer`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from enum import IntEnum
from math import log2
from typing import TYPE_CHECKING, Any

from framework.audio.stream import AudioStream
from framework.core import Property, Resource
from framework.core.conversions import checked, not_negative, positive

if TYPE_CHECKING:
    from random import Random

    from framework.mixing.sound import Sound

StreamLike = AudioStream | str | os.PathLike[str] | None


class PlaybackMode(IntEnum):
    """How an `AudioStreamRandomizer` picks its next stream."""

    RANDOM_NO_REPEATS = 0
    RANDOM = 1
    SEQUENTIAL = 2


def as_stream(stream: StreamLike) -> AudioStream | None:
    return stream if stream is None or isinstance(stream, AudioStream) else AudioStream(stream)


class AudioStreamRandomizer(AudioStream):
    """Plays one of its streams each time, a little higher or louder, so that footsteps do not all sound alike."""

    playback_mode = Property(PlaybackMode.RANDOM_NO_REPEATS, PlaybackMode)
    """By default, never the same stream twice in a row."""
    random_pitch = Property(1.0, lambda scale: max(positive(scale), 1.0))
    """The most that the pitch is multiplied or divided by."""
    random_volume_offset_db = Property(0.0, not_negative)
    """The most decibels that are added or taken away."""

    _fw_derived = ("random_pitch_semitones", "streams_count")
    _fw_streams: tuple[AudioStream | None, ...] = ()
    _fw_weights: tuple[float, ...] = ()

    def __init__(self, streams: Sequence[AudioStream | None] = (), **properties: Any) -> None:
        Resource.__init__(self, streams=streams, **properties)

    @property
    def streams(self) -> tuple[AudioStream | None, ...]:
        """What it picks from. They may be given as paths."""
        return self._fw_streams

    @streams.setter
    def streams(self, streams: Iterable[StreamLike]) -> None:
        if isinstance(streams, str):
            raise TypeError(f'streams takes a list, as in ["{streams}"]')
        found = tuple(map(as_stream, streams))
        if any(isinstance(each, AudioStreamRandomizer) and each._fw_holds(self) for each in found):
            raise ValueError("an AudioStreamRandomizer cannot hold itself")
        self._fw_streams = found
        self.emit_changed()

    @property
    def weights(self) -> tuple[float, ...]:
        """How likely each stream is, beside the others. Any that you leave out is 1."""
        return (*self._fw_weights, *[1.0] * self.streams_count)[: self.streams_count]

    @weights.setter
    def weights(self, weights: Iterable[float]) -> None:
        self._fw_weights = tuple(checked("a weight", each, not_negative) for each in weights)
        self.emit_changed()

    @property
    def streams_count(self) -> int:
        """Raising it adds empty places, which are never picked."""
        return len(self._fw_streams)

    @streams_count.setter
    def streams_count(self, count: int) -> None:
        self._fw_set_pool([*self._fw_pool(), *[(None, 1.0)] * count][: int(checked("the count", count, not_negative))])

    @property
    def random_pitch_semitones(self) -> float:
        """`random_pitch` in semitones."""
        return 12 * log2(self.random_pitch)

    @random_pitch_semitones.setter
    def random_pitch_semitones(self, semitones: float) -> None:
        self.random_pitch = 2 ** (semitones / 12)

    def add_stream(self, index: int, stream: StreamLike, weight: float = 1.0) -> None:
        """Puts one at an index or, with -1, at the end."""
        pool = self._fw_pool()
        pool.insert(len(pool) if index < 0 else index, (stream, checked("a weight", weight, not_negative)))
        self._fw_set_pool(pool)

    def remove_stream(self, index: int) -> None:
        """Takes one out."""
        (pool := self._fw_pool()).pop(index)
        self._fw_set_pool(pool)

    def move_stream(self, index_from: int, index_to: int) -> None:
        """Puts one before the stream that is now at `index_to`."""
        pool = self._fw_pool()
        pool.insert(index_to - (index_to > index_from), pool.pop(index_from))
        self._fw_set_pool(pool)

    def get_stream(self, index: int) -> AudioStream | None:
        """One of `streams`."""
        return self.streams[index]

    def set_stream(self, index: int, stream: StreamLike) -> None:
        """Replaces one of `streams`."""
        (pool := self._fw_pool())[index] = stream, self.weights[index]
        self._fw_set_pool(pool)

    def get_stream_probability_weight(self, index: int) -> float:
        """One of `weights`."""
        return self.weights[index]

    def set_stream_probability_weight(self, index: int, weight: float) -> None:
        """Replaces one of `weights`."""
        (pool := self._fw_pool())[index] = self.streams[index], weight
        self._fw_set_pool(pool)

    def get_length(self) -> float:
        """That of its longest stream, which also gives its `samples` and `mix_rate`."""
        return max((stream.get_length() for stream, _ in self._fw_playable()), default=0.0)

    @property
    def _fw_sound(self) -> Sound:  # type: ignore[override]
        if not self.get_length():
            raise AttributeError("this AudioStreamRandomizer has no stream")
        return max((stream for stream, _ in self._fw_playable()), key=lambda each: each.get_length())._fw_sound

    def _fw_pick(self, random: Random, last: AudioStream | None) -> AudioStream:
        pool = self._fw_playable()
        if self.playback_mode is PlaybackMode.SEQUENTIAL:
            streams = list(dict.fromkeys(stream for stream, _ in pool))
            return streams[(streams.index(last) + 1) % len(streams) if last in streams else 0]
        if self.playback_mode is PlaybackMode.RANDOM_NO_REPEATS:
            pool = [each for each in pool if each[0] is not last] or pool
        return random.choices(pool, [weight for _, weight in pool])[0][0]

    def _fw_playable(self) -> list[tuple[AudioStream, float]]:
        in_turn = self.playback_mode is PlaybackMode.SEQUENTIAL
        pool = self._fw_pool()
        return [(each, weight) for each, weight in pool if each and each.get_length() and (weight or in_turn)]

    def _fw_pool(self) -> list[tuple[Any, float]]:
        return list(zip(self.streams, self.weights, strict=True))

    def _fw_set_pool(self, pool: list[tuple[Any, float]]) -> None:
        self.streams, self.weights = [each for each, _ in pool], [weight for _, weight in pool]

    def _fw_holds(self, other: AudioStream) -> bool:
        inner = (each for each in self.streams if isinstance(each, AudioStreamRandomizer))
        return other is self or any(each._fw_holds(other) for each in inner)
