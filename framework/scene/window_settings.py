"""What a project asks of its window. `project` reads it, and `platform` obeys it."""

from typing import NamedTuple

from framework.core import Color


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
