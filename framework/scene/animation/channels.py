"""The inner loops of mixing: each property adds up what every animation gives it."""

# kernel
from __future__ import annotations

from bisect import bisect_left
from typing import Any, final

from framework.core.native import native
from framework.core.scalars import rounded
from framework.core.vector2 import Vector2
from framework.core.vector3 import Vector3
from framework.scene.animation.playback import Sampler
from framework.scene.animation.values import Blend

FAINT = 1e-5
"""The least weight that counts."""
_FAINT: float = FAINT


@final
@native
class Channel:
    """One property. A number, a vector or a colour is summed in `changes`, and anything else in `other`."""

    output: Sampler
    changes: Blend | None = None
    other: Any = None
    nothing: Any = None
    is_whole: bool = False
    total: float = 0.0
    is_blended: bool = False
    has_jumped: bool = False
    is_at_rest: bool = False

    def clear(self) -> None:
        self.total, self.is_blended, self.has_jumped = 0.0, False, False
        if self.changes is None:
            self.other.clear()
        else:
            self.changes.dx = self.changes.dy = self.changes.dz = self.changes.dw = 0.0

    def add(self, value: Any, weight: float) -> None:
        self.is_blended, changes = True, self.changes
        if changes is None:
            self.other.add(value, weight)
        elif changes.size == 1:
            number: float = value
            changes.dx += (number - changes.x) * weight
        elif type(value) is Vector2:
            flat: Vector2 = value
            changes.dx += (flat.x - changes.x) * weight
            changes.dy += (flat.y - changes.y) * weight
        elif type(value) is Vector3:
            solid: Vector3 = value
            changes.dx += (solid.x - changes.x) * weight
            changes.dy += (solid.y - changes.y) * weight
            changes.dz += (solid.z - changes.z) * weight
        else:
            changes.dx += (value[0] - changes.x) * weight
            changes.dy += (value[1] - changes.y) * weight
            changes.dz += (value[2] - changes.z) * weight if changes.size > 2 else 0.0
            changes.dw += (value[3] - changes.w) * weight if changes.size > 3 else 0.0

    def write(self) -> None:
        value = self.other.result() if self.changes is None else self.changes.at(1.0)
        if value is not self.nothing:
            self.output.write(int(rounded(value)) if self.is_whole else value)


@final
@native
class Feed:
    """One track's way into its channel."""

    def __init__(self, sampler: Sampler, channel: Channel, path: str, is_stepped: bool) -> None:
        self.sampler, self.channel, self.path, self.is_stepped = sampler, channel, path, is_stepped


def weigh(feeds: list[Feed], weight: float, filtered: dict[str, float] | None) -> None:
    feed: Feed
    for feed in feeds:
        feed.channel.total += weight if filtered is None else filtered.get(feed.path, weight)


def pour(entry: tuple[Any, ...], normalizes: bool, blends_steps: bool) -> None:
    feeds: list[Feed] = entry[0]
    weight: float = entry[1]
    time: float = entry[3]
    filtered, is_backwards = entry[2], entry[4]
    feed: Feed
    for feed in feeds:
        share: float = weight if filtered is None else filtered.get(feed.path, weight)
        if normalizes:
            share = share / feed.channel.total if abs(feed.channel.total) >= _FAINT else 0.0
        if abs(share) < _FAINT or (feed.is_stepped and not blends_steps):
            continue
        sampler = feed.sampler
        if feed.is_stepped and is_backwards:  # so the last key that it met is the one after it
            feed.channel.add(
                sampler.keys[min(bisect_left(sampler.times, time - _FAINT), len(sampler.blends))][1], share
            )
        else:
            feed.channel.add(sampler.at(time), share)


def clear_all(channels: list[Channel]) -> None:
    channel: Channel
    for channel in channels:
        channel.clear()


def write_all(channels: list[Channel], rests: bool, blends_steps: bool, favours_steps: bool) -> None:
    """With `rests`, what no animation has set goes back to rest: once, or in every frame if `blends_steps`."""
    channel: Channel
    for channel in channels:
        if channel.has_jumped and (favours_steps or not channel.is_blended):
            channel.is_at_rest = channel.is_at_rest or not channel.is_blended
        elif channel.is_blended or (rests and (blends_steps or not channel.is_at_rest)):
            channel.is_at_rest = not channel.is_blended
            channel.write()
