"""How much of the result a branch of a tree makes: one number for all its tracks, until a filter tells them apart."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any


class TrackWeights:
    """It stands in for a float."""

    __slots__ = ("by_path", "rest")

    def __init__(self, rest: float, by_path: dict[str, float]) -> None:
        self.rest, self.by_path = rest, by_path

    def __mul__(self, share: float) -> TrackWeights:
        return TrackWeights(self.rest * share, {path: weight * share for path, weight in self.by_path.items()})

    def __abs__(self) -> float:
        return max(map(abs, (self.rest, *self.by_path.values())))


def weight_of(weight: Any, path: str) -> float:
    return weight.by_path.get(path, weight.rest) if type(weight) is TrackWeights else float(weight)


def filtered(weight: Any, paths: Collection[str], inside: float, outside: float, everything: set[str]) -> Any:
    """Scales the weights of some tracks by one share, and of the rest by another."""
    scaled = weight * outside if type(weight) is TrackWeights else TrackWeights(weight * outside, {})
    scaled.by_path.update({path: weight_of(weight, path) * inside for path in paths if path in everything})
    if len(scaled.by_path) == len(everything):
        scaled.rest = 0.0
    return scaled
