"""Light, sky and fog."""

from __future__ import annotations

from framework.core import Color, Property
from framework.core.color import color_or_none
from framework.core.conversions import none_or
from framework.spatial.node3d import Node3D
from framework.spatial.resource import Resource3D

MAX_LIGHTS = 8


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


class WorldEnvironment(Node3D):
    """Gives the world its `Environment`. Of several that are visible, the last to enter the tree counts."""

    environment = Property[Environment | None](None, none_or(Environment))

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self.get_world_3d().environments[self] = None

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        del self.get_world_3d().environments[self]


class Light3D(Node3D):
    """The base of lights. Eight shine at once: directional ones first, then those nearest to the camera."""

    light_color = Property(Color.WHITE)
    light_energy = 1.0

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self.get_world_3d().lights[self] = None

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        del self.get_world_3d().lights[self]


class DirectionalLight3D(Light3D):
    """A sun. It shines along its -z axis, wherever it is."""

    shadow_enabled = False
    """Whether things cast shadows in its light. Only the first sun that asks for them gets them."""
    directional_shadow_max_distance = 30.0
    """How far from the camera there are shadows. The shorter, the sharper."""


class OmniLight3D(Light3D):
    """A lamp, which shines in every direction."""

    omni_range = 5.0
    """The distance at which it has faded to nothing."""
