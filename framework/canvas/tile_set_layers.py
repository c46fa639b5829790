"""What a tile set says about all its tiles: their physics layers and terrain sets."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from framework.collision.layers import layer_bits
from framework.core import Property, Resource


def _as_material(material: Resource | None) -> Resource | None:
    if material is not None and not hasattr(material, "friction"):
        raise TypeError("it takes a PhysicsMaterial")
    return material


class TilePhysicsLayer(Resource):
    """One way in which the tiles of a set collide. Each tile has its own polygons in each."""

    collision_layer = Property(1, layer_bits)
    """The layers that those polygons are on, one bit each."""
    collision_mask = Property(1, layer_bits)
    """Has no effect, since nothing stops a tile."""
    physics_material = Property[Resource | None](None, _as_material)
    """A `PhysicsMaterial`, for their friction and bounce."""


class TerrainMode(IntEnum):
    """Where neighbouring tiles must show the same terrain."""

    MATCH_CORNERS_AND_SIDES = 0
    MATCH_CORNERS = 1
    MATCH_SIDES = 2


class TerrainSet(NamedTuple):
    mode: TerrainMode = TerrainMode.MATCH_CORNERS_AND_SIDES
    names: tuple[str, ...] = ()
