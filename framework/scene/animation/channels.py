"""The inner loops of mixing: each property adds up what every animation gives it."""

# kernel
from __future__ import annotations

from bisect import bisect_left
from typing import Any, final

from framework.core.native import native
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
            self.output.write(_whole(value) if self.is_whole else value)


@final
@native
class Feed:
    """One track's way into its channel."""

    def __init__(self, sampler: Sampler, channel: Channel, path: str, is_stepped: bool) -> None:
        self.sampler, self.channel, self.path, self.is_stepped = sampler, channel, path, is_stepped


@final
@native
class Layer:
    """One animation's part in a frame. `filtered` has the weights, by path, that differ from the rest."""

    bound: Any = None
    feeds: list[Feed]
    filtered: dict[str, float] | None = None
    weight: float = 0.0
    time: float = 0.0
    is_backwards: bool = False

    def share(self, path: str) -> float:
        return self.weight if self.filtered is None else self.filtered.get(path, self.weight)


@native
class Mixdown:
    is_deterministic: bool = False
    blends_steps: bool = False
    favours_steps: bool = False

    def __init__(self) -> None:
        self.channels: list[Channel] = []
        self.feeds: dict[Any, list[Feed]] = {}
        self.layers: list[Layer] = []
        self.events: list[Any] = []
        """Those that are to happen in this frame."""

    def begin(self) -> None:
        self.layers, self.events = [], []

    def add(
        self, bound: Any, time: float, is_backwards: bool, weight: float, filtered: dict[str, float] | None
    ) -> None:
        layer = Layer()
        layer.bound, layer.feeds, layer.filtered = bound, self.feeds[bound], filtered
        layer.time, layer.is_backwards, layer.weight = time, is_backwards, weight
        self.layers.append(layer)

    def sum_up(self) -> None:
        channel: Channel
        layer: Layer
        feed: Feed
        for channel in self.channels:
            channel.clear()
        for layer in () if self.is_deterministic else self.layers:
            for feed in layer.feeds:
                feed.channel.total += layer.share(feed.path)
        for layer in self.layers:
            for feed in layer.feeds:
                share, channel, sampler = layer.share(feed.path), feed.channel, feed.sampler
                if not self.is_deterministic:
                    share = share / channel.total if abs(channel.total) >= _FAINT else 0.0
                if abs(share) < _FAINT or (feed.is_stepped and not self.blends_steps):
                    continue
                if feed.is_stepped and layer.is_backwards:  # so the last key that it met is the one after it
                    index: int = bisect_left(sampler.times, layer.time - _FAINT)
                    channel.add(sampler.keys[min(index, len(sampler.blends))][1], share)
                else:
                    channel.add(sampler.at(layer.time), share)

    def write(self) -> None:
        """If it is deterministic, what no animation has set goes to rest: once, or always if it `blends_steps`."""
        channel: Channel
        for channel in self.channels:
            if channel.has_jumped and (self.favours_steps or not channel.is_blended):
                channel.is_at_rest = channel.is_at_rest or not channel.is_blended
            elif channel.is_blended or (self.is_deterministic and (self.blends_steps or not channel.is_at_rest)):
                channel.is_at_rest = not channel.is_blended
                channel.write()


def _whole(number: float) -> Any:
    """Halves go away from zero, as in Godot."""
    return int(number - 0.5 if number < 0.0 else number + 0.5)
