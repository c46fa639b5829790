"""`Mix`: any number of animations at once, each with a weight. It serves a player's cross-fades, and trees."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Any

from framework.scene.animation.channels import FAINT, Channel, Feed, clear_all, pour, weigh, write_all
from framework.scene.animation.cues import Cues, Part
from framework.scene.animation.keys import POSES, Keyframe, TrackType
from framework.scene.animation.playback import Sampler
from framework.scene.animation.spans import is_angle
from framework.scene.animation.sums import NOTHING, sum_for, zero_for
from framework.scene.animation.tracks import BoundAnimation, BoundTrack, Event
from framework.scene.animation.values import blend

Filtered = dict[str, float] | None
"""The weights of the tracks, by path, that a filter has given other weights than the rest."""

_NOT_VALUES = TrackType.METHOD, TrackType.AUDIO, TrackType.ANIMATION


class AnimationCallbackModeDiscrete(IntEnum):
    """Whether a track that jumps wins over one that blends the same property, loses to it, or is blended like it."""

    DOMINANT = 0
    RECESSIVE = 1
    FORCE_CONTINUOUS = 2


class Mix:
    def __init__(
        self, cues: Cues, reset: BoundAnimation | None, is_deterministic: bool, mode: AnimationCallbackModeDiscrete
    ) -> None:
        self.paths: set[str] = set()
        self.events: list[Event] = []
        """Those that are to happen in this frame."""
        self._cues, self._is_deterministic = cues, is_deterministic
        self.blends_steps = mode == AnimationCallbackModeDiscrete.FORCE_CONTINUOUS
        self._favours_steps = mode == AnimationCallbackModeDiscrete.DOMINANT
        self._rests = {_key_of(each): each.sampler.at(0.0) for each in (reset.tracks if reset else ())}
        self._by_key: dict[tuple[str, str], Channel] = {}
        self._channels: list[Channel] = []
        self._feeds: dict[BoundAnimation, list[Feed]] = {}
        self._entries: list[tuple[list[Feed], float, Filtered, float, bool, BoundAnimation | None]] = []

    def adopt(self, bound: BoundAnimation) -> list[Feed]:
        """From now on, a deterministic mix sets this animation's properties even when it is not playing."""
        self.paths |= bound.paths
        feeds = [Feed(each.sampler, self._channel_for(each), each.path, each.is_stepped) for each in bound.tracks]
        self._feeds[bound] = list({id(feed.channel): feed for feed in feeds}.values())
        return self._feeds[bound]

    def begin(self) -> None:
        self._entries, self.events = [], []

    def add(self, bound: BoundAnimation, time: float, is_backwards: bool, weight: float, filtered: Filtered) -> None:
        self._entries.append((self._feeds.get(bound) or self.adopt(bound), weight, filtered, time, is_backwards, bound))

    def add_values(self, values: Iterable[tuple[BoundTrack, Any]], weight: float) -> None:
        """Adds a pose that no animation holds."""
        feeds = [
            Feed(Sampler([Keyframe(0.0, value)], []), self._channel_for(to), to.path, False) for to, value in values
        ]
        self._entries.append((feeds, weight, None, 0.0, False, None))

    def apply(self, goes_on: Callable[[], bool]) -> None:
        """Sets the properties, and then makes the calls for as long as none of them has stopped the mixer."""
        entries, events, normalizes = self._entries, self.events, not self._is_deterministic
        clear_all(self._channels)
        for entry in entries if normalizes else ():
            weigh(entry[0], entry[1], entry[2])
        for entry in entries:
            pour(entry, normalizes, self.blends_steps)
        for event in () if self.blends_steps else events:
            if event.track.kind not in _NOT_VALUES:
                self._by_key[_key_of(event)].has_jumped = True
                event.happen()
        write_all(self._channels, self._is_deterministic, self.blends_steps, self._favours_steps)
        for event in events:
            if event.track.kind in _NOT_VALUES and goes_on():
                event.happen()
        if self._cues.sounds:
            self._cues.follow(self._loudness())

    def _loudness(self) -> dict[Part, float]:
        weights: dict[Part, float] = {}
        totals: dict[str, float] = {}
        for _, weight, filtered, _, _, bound in self._entries:
            for path in bound.paths if bound and bound.has_cues else ():
                assert bound is not None
                share = weight if filtered is None else filtered.get(path, weight)
                weights[bound.animation, path] = weights.get((bound.animation, path), 0.0) + share
                totals[path] = totals.get(path, 0.0) + share
        if self._is_deterministic:
            return weights
        return {part: weight / max(totals[part[1]], FAINT) for part, weight in weights.items()}

    def _channel_for(self, bound: BoundTrack) -> Channel:
        key, sampler = _key_of(bound), bound.sampler
        if (channel := self._by_key.get(key)) is None:
            channel = self._by_key[key] = Channel()
            self._channels.append(channel)
        elif channel.changes is None or not is_angle(bound.track):  # one track of angles makes them all angles
            channel.output = sampler  # the node may have been replaced
            return channel
        example = sampler.at(0.0)
        rest = self._rests[key] if key in self._rests else zero_for(bound.track.kind, example)
        if type(rest) is int and not (sampler.accessor.may_be_whole and type(example) is int):
            rest = float(rest)
        changes = None if is_angle(bound.track) or type(rest) is bool else blend(rest, rest, False)
        channel.output, channel.nothing, channel.is_whole = sampler, NOTHING, False
        if changes is not None and changes.size:
            channel.changes, channel.is_whole = changes, type(rest) is int
        else:
            channel.changes, channel.other = None, sum_for(rest, is_angle(bound.track))
        return channel


def _key_of(each: BoundTrack | Event) -> tuple[str, str]:
    return each.path, POSES.get(each.track.kind, "")
