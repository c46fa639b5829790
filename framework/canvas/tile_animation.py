"""How a tile goes through its frames."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple, TypeVar

from framework.canvas.tile_lattice import Coords
from framework.core import Vector2i

T = TypeVar("T")


class TileAnimationMode(IntEnum):
    """Whether all the cells of an animated tile show the same frame, or each starts at a frame of its own."""

    DEFAULT = 0
    RANDOM_START_TIMES = 1


class Strip(NamedTuple):
    """Where a tile and its frames lie in its atlas, in cells of the grid, and how long each frame lasts."""

    size: Vector2i = Vector2i.ONE
    columns: int = 0
    separation: Vector2i = Vector2i.ZERO
    durations: tuple[float, ...] = (1.0,)
    speed: float = 1.0
    mode: TileAnimationMode = TileAnimationMode.DEFAULT

    def place_of(self, tile: Coords, frame: int) -> Coords:
        row, column = divmod(frame, self.columns) if self.columns else (0, frame)
        width, height = self.size + self.separation
        return tile[0] + column * width, tile[1] + row * height

    def frames_of(self, tile: Coords) -> list[tuple[Coords, float]]:
        return [(self.place_of(tile, frame), seconds / self.speed) for frame, seconds in enumerate(self.durations)]


def frame_at(frames: Sequence[tuple[T, float]], time: float) -> T:
    """Of frames that loop, each for so many seconds."""
    time %= sum(seconds for _, seconds in frames)
    for frame, seconds in frames:
        if (time := time - seconds) < 0:
            return frame
    return frames[0][0]
