"""The nodes that draw those tiles of a layer that cannot be drawn in one go. Only the renderer knows them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from framework.canvas.item import CanvasItemMaterial
from framework.canvas.node2d import Node2D
from framework.canvas.quads import Command

FIRST_RANK = -1e15  # before any real child


class Plane(NamedTuple):
    """What the tiles of one `Row` share. Those that do not sort by y have no height."""

    height: float | None = None
    z_index: int = 0
    material: CanvasItemMaterial | None = None


LAYERS_OWN = Plane()


class Row(Node2D):
    _fw_tiles: Sequence[Command] = ()

    def __init__(self, grid: Node2D, plane: Plane) -> None:
        self.z_index, self.material, self.use_parent_material = plane.z_index, plane.material, plane.material is None
        self.self_modulate, self._fw.y = grid.self_modulate, plane.height or 0.0
        stand_in_below(grid, self, 0 if plane.material is None else 1 + plane.material.blend_mode)

    def show_tiles(self, commands: list[Command]) -> None:
        if commands != self._fw_tiles:
            self._fw_tiles = commands
            if self._fw.render_item is not None:
                self._fw.render_item.redrawn()

    def discard(self) -> None:
        self._fw.parent = None  # which never had it as a child
        self.free()

    def _fw_get_drawing(self) -> Sequence[Command]:
        return self._fw_tiles


def stand_in_below(parent: Node2D, node: Node2D, index: int) -> None:
    """Gives a node a parent that does not list it. It sorts before the real children."""
    node._fw.parent, node._fw.rank = parent._fw, FIRST_RANK + index
    node._fw.link(parent._fw)
