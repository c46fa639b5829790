"""`Environment`: sky and fog."""

from __future__ import annotations

from framework.core import Color, Property
from framework.core.color import color_or_none
from framework.spatial.resource import Resource3D


class Environment(Resource3D):
    """The sky, the light that comes from everywhere, and the fog. The sky blends through three colours."""

    sky_top_color: Color = Color("#4f86d0")
    sky_horizon_color: Color = Color("#c3d9ee")
    ground_color: Color = Color("#6b7480")
    background_color = Property[Color | None](None, color_or_none)
    """One colour in place of the sky."""
    ambient_light_color: Color = Color.WHITE
    ambient_light_energy: float = 0.3
    fog_enabled: bool = False
    """Whether things fade into the sky behind them."""
    fog_depth_begin: float = 10.0
    fog_depth_end: float = 100.0
    fog_light_color = Property[Color | None](None, color_or_none)
    """One colour for the fog, in place of the sky's."""
