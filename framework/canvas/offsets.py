"""Draws a node a little away from where it is, as while a correction from a host is eased."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.core import Vector2

if TYPE_CHECKING:
    from framework.canvas.placement import Placement
    from framework.scene import SceneTree


class DrawOffsets:
    """A tree's service. The renderer and cameras act as if each of these nodes had moved by that much."""

    def __init__(self, tree: SceneTree) -> None:
        self.offsets: dict[Placement, Vector2] = {}
        """Each is in the coordinates of the node's parent."""

    def set(self, place: Placement, offset: Vector2) -> None:
        if offset:
            self.offsets[place] = offset
        else:
            self.offsets.pop(place, None)
        if place.render_item is not None:
            place.render_item.moved()

    def global_offset(self, place: Placement | None) -> Vector2:
        """How far from its global position a node is drawn, with what it inherits."""
        total = Vector2.ZERO
        while place is not None:
            offset, place = self.offsets.get(place), place.above()
            if offset is not None:
                total += offset if place is None else place.global_transform().basis_xform(offset)
        return total
