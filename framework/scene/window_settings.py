"""What a project asks of its window. `project` reads it, and `platform` obeys it."""

from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from framework.core import Color, Rect2i, Vector2i

if TYPE_CHECKING:
    from pathlib import Path

MAX_WINDOW_SIDE = 16_384


class WindowMode(IntEnum):
    """Both kinds of fullscreen keep the desktop's resolution."""

    WINDOWED = 0
    MINIMIZED = 1
    MAXIMIZED = 2
    FULLSCREEN = 3
    EXCLUSIVE_FULLSCREEN = 4


class ContentScaleMode(IntEnum):
    """Whether a game is not scaled, drawn at the window's resolution, or drawn at its own size and enlarged."""

    DISABLED = 0
    CANVAS_ITEMS = 1
    VIEWPORT = 2


class ContentScaleAspect(IntEnum):
    """What happens in a window of another shape: distortion, black bars, or a viewport that grows."""

    IGNORE = 0
    KEEP = 1
    KEEP_WIDTH = 2
    KEEP_HEIGHT = 3
    EXPAND = 4


class ContentScaleStretch(IntEnum):
    """Whether a game is scaled by any amount, or by whole numbers only."""

    FRACTIONAL = 0
    INTEGER = 1


class WindowPlace(NamedTuple):
    """The properties of the root that a real window also changes."""

    mode: WindowMode
    window_size: Vector2i
    position: Vector2i
    current_screen: int
    screens: tuple[Rect2i, ...]


def centered(size: Vector2i, screen: Rect2i) -> Vector2i:
    """Where a window starts that is in the middle of a screen. One that is too large keeps its top left in sight."""
    return Vector2i(screen.position + ((screen.size - size) / 2).max((0, 0)))


class WindowSettings(NamedTuple):
    """The `window` section of project.yaml."""

    size: tuple[int, int] = (800, 600)
    """The size that the game is designed for."""
    window_size: tuple[int, int] | None = None
    """The size to open at, if not `size`."""
    stretch: str = "canvas_items"
    aspect: str = "keep"
    scale_mode: str = "fractional"
    resizable: bool = True
    fullscreen: bool = False
    vsync: bool = True
    background: Color | None = None
    pixel_art: bool = False
    background_joypads: bool = False
    """Whether gamepads still play the game while another window has the focus."""
    maximized: bool = False
    borderless: bool = False
    always_on_top: bool = False
    scale: float = 1.0
    icon: "Path | None" = None
    cursor: "Path | None" = None
    """A picture in place of the arrow."""
    cursor_hotspot: tuple[int, int] = (0, 0)
    emulate_mouse_from_touch: bool = True
    emulate_touch_from_mouse: bool = False
