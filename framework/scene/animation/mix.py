"""`Mix`: any number of animations at once, each with a weight. It serves a player's cross-fades, and trees."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from framework.scene.animation.channels import FAINT, Channel, Feed, Mixdown
from framework.scene.animation.cues import Cues, Part
from framework.scene.animation.keys import POSES, Keyframe, TrackType
from framework.scene.animation.mixer import AnimationCallbackModeDiscrete
from framework.scene.animation.playback import Sampler
from framework.scene.animation.spans import is_angle
from framework.scene.animation.sums import NOTHING, sum_for, zero_for
from framework.scene.animation.tracks import BoundAnimation, BoundTrack, Event
from framework.scene.animation.values import blend

_NOT_VALUES = TrackType.METHOD, TrackType.AUDIO, TrackType.ANIMATION


class Mix(Mixdown):
    def __init__(
        self, cues: Cues, reset: BoundAnimation | None, is_deterministic: bool, mode: AnimationCallbackModeDiscrete
    ) -> None:
        super().__init__()
        self.paths: set[str] = set()
        self.is_deterministic, self._cues = is_deterministic, cues
        self.blends_steps = mode == AnimationCallbackModeDiscrete.FORCE_CONTINUOUS
        self.favours_steps = mode == AnimationCallbackModeDiscrete.DOMINANT
        self._rests = {_key_of(each): each.sampler.at(0.0) for each in (reset.tracks if reset else ())}
        self._by_key: dict[tuple[str, str], Channel] = {}

    def adopt(self, bound: BoundAnimation) -> None:
        """Lets an animation be added. A deterministic mix then sets its properties even when it is not."""
        if bound not in self.feeds:
            self.paths |= bound.paths
            feeds = (Feed(each.sampler, self._channel_for(each), each.path, each.is_stepped) for each in bound.tracks)
            self.feeds[bound] = list({id(feed.channel): feed for feed in feeds}.values())

    def add_values(self, values: Iterable[tuple[BoundTrack, Any]], weight: float) -> None:
        """Adds a pose that no animation holds."""
        samplers = ((to, Sampler([Keyframe(0.0, value)], [])) for to, value in values)
        self.feeds[None] = [Feed(sampler, self._channel_for(to), to.path, False) for to, sampler in samplers]
        self.add(None, 0.0, False, weight, None)

    def apply(self, goes_on: Callable[[], bool]) -> None:
        """Sets the properties, and then makes the calls for as long as none of them has stopped the mixer."""
        self.sum_up()
        events = self.events
        for event in events:
            if event.track.kind not in _NOT_VALUES and not self.blends_steps:
                self._by_key[_key_of(event)].has_jumped = True
                event.happen()
        self.write()
        for event in events:
            if event.track.kind in _NOT_VALUES and goes_on():
                event.happen()
        if self._cues.sounds:
            self._cues.follow(self._loudness())

    def _loudness(self) -> dict[Part, float]:
        weights: dict[Part, float] = defaultdict(float)
        totals: dict[str, float] = defaultdict(float)
        for layer in self.layers:
            for path in layer.bound.paths if layer.bound and layer.bound.has_cues else ():
                weights[layer.bound.animation, path] += layer.share(path)
                totals[path] += layer.share(path)
        if self.is_deterministic:
            return weights
        return {part: weight / max(totals[part[1]], FAINT) for part, weight in weights.items()}

    def _channel_for(self, bound: BoundTrack) -> Channel:
        key, sampler = _key_of(bound), bound.sampler
        if (channel := self._by_key.get(key)) is None:
            channel = self._by_key[key] = Channel()
            self.channels.append(channel)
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
