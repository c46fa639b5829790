"""The nodes that light the world."""

from __future__ import annotations

from framework.core import Color, Property
from framework.core.conversions import none_or, positive
from framework.spatial.environment import Environment
from framework.spatial.node3d import Node3D

MAX_LIGHTS = 8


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
    directional_shadow_max_distance = Property(30.0, positive)
    """How far from the camera there are shadows. The shorter, the sharper."""


class OmniLight3D(Light3D):
    """A lamp, which shines in every direction."""

    omni_range = 5.0
    """The distance at which it has faded to nothing."""
