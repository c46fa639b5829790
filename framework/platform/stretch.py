"""How a game's viewport is fitted into a window of any size."""

from __future__ import annotations

from functools import lru_cache
from math import floor
from typing import NamedTuple

from framework.core import Rect2, Rect2i, Vector2
from framework.scene.window_settings import WindowSettings


class Fit(NamedTuple):
    """A viewport's size, and the pixels that it covers, from the window's top left."""

    size: Vector2
    x: int
    y: int
    width: int
    height: int

    def covers(self, x: float, y: float) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def point(self, x: float, y: float) -> Vector2:
        """From a window's pixel to the viewport's coordinates."""
        return self.movement(x - self.x, y - self.y)

    def movement(self, x: float, y: float) -> Vector2:
        return Vector2(x * self.size.x / self.width, y * self.size.y / self.height)

    def pixels(self, rect: Rect2) -> Rect2i:
        """From the viewport's coordinates to the window's pixels, and no further than its edges."""
        scale, corner = Vector2(self.width, self.height) / self.size, Vector2(self.x, self.y)
        start, end = (corner + each.clamp(Vector2.ZERO, self.size) * scale for each in (rect.position, rect.end))
        return Rect2i(start.round(), (end - start).round())


@lru_cache(maxsize=1)  # asked twice a frame
def fit(settings: WindowSettings, design: Vector2, width: int, height: int, density: float = 1.0) -> Fit:
    """Fits a game made for the `design` size into a window. `density` is 2 on a typical HiDPI screen."""
    width, height = max(width, 1), max(height, 1)
    if settings.stretch == "disabled":
        density = _whole(density) if settings.scale_mode == "integer" else density
        return Fit(Vector2(width / density, height / density) / settings.scale, 0, 0, width, height)
    scale_x, scale_y = width / design.x, height / design.y
    if settings.aspect != "ignore":
        scale_x = scale_y = min(scale_x, scale_y)
    if settings.scale_mode == "integer":
        scale_x, scale_y = _whole(scale_x), _whole(scale_y)
    size = Vector2(
        max(floor(width / scale_x + 1e-6), design.x) if settings.aspect in ("expand", "keep_height") else design.x,
        max(floor(height / scale_y + 1e-6), design.y) if settings.aspect in ("expand", "keep_width") else design.y,
    )
    across, down = max(round(size.x * scale_x), 1), max(round(size.y * scale_y), 1)
    if settings.scale_mode != "integer":  # a grown side has no bars, not even the fraction of a unit left over
        across, down = width if size.x > design.x else across, height if size.y > design.y else down
    return Fit(size / settings.scale, (width - across) // 2, (height - down) // 2, across, down)


def _whole(scale: float) -> float:
    """A window too small for scale 1 shows the whole game, rather than a part of it."""
    return floor(scale) if scale >= 1 else scale
