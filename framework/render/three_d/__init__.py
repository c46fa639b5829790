"""The 3D pass."""

from framework.render.three_d.renderer import SpatialRenderer

__all__ = ["SpatialRenderer"]
