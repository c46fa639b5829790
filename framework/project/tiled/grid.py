"""A map's orientation: the shape of its cells, and how its objects are projected."""

from __future__ import annotations

from functools import reduce
from itertools import product
from pathlib import Path

from framework.canvas import TileLayout, TileOffsetAxis, TileSet, TileShape
from framework.core import AssetError, Rect2, Rect2i, Transform2D, Vector2
from framework.project.tiled.document import Raw, pair, whole


def isometric_projection(tile_size: Vector2, rows: int) -> Transform2D:
    """From the units in which Tiled saves objects to pixels."""
    slope = tile_size.x / tile_size.y / 2
    return Transform2D(Vector2(slope, 0.5), Vector2(-slope, 0.5), Vector2(rows * tile_size.x / 2, 0))


class Grid:
    def __init__(self, top: Raw, file: Path) -> None:
        orientation, size = top.get("orientation") or "orthogonal", pair(top, "tilewidth", "tileheight", None)
        self.tile_size, self.is_hexagonal = size, orientation == "hexagonal"
        self.tile_set = TileSet(tile_size=size)
        """With no sources."""
        self.projection: Transform2D | None = None
        self.corner = Vector2.ZERO
        """Where a tile layer must be for its cells to lie as in Tiled."""
        if orientation == "isometric":
            self.tile_set.tile_shape, self.tile_set.tile_layout = TileShape.ISOMETRIC, TileLayout.DIAMOND_DOWN
            self.projection = isometric_projection(size, whole(top, "height"))
            self.corner = self.projection.origin - size.with_y(0) / 2
        elif orientation in ("staggered", "hexagonal"):
            self._stagger(top, whole(top, "hexsidelength") if self.is_hexagonal else 0)
        elif orientation != "orthogonal":
            raise AssetError(
                f"{file}: a map can be orthogonal, isometric, staggered or hexagonal, and not {orientation}"
            )

    def area_of(self, cells: Rect2i) -> Rect2:
        """In the map's pixels."""
        lattice = self.tile_set._fw_lattice
        # Two lines at each end, since one of them may stick out.
        lines = [[*each[:2], *each[-2:]] for each in map(range, cells.position, cells.end)]
        boxes = [
            Rect2(self.corner + lattice.middle_of(*cell) - lattice.size / 2, lattice.size) for cell in product(*lines)
        ]
        return reduce(Rect2.merge, boxes) if boxes else Rect2()

    def _stagger(self, top: Raw, side: int) -> None:
        tiles, is_by_columns = self.tile_set, top.get("staggeraxis") == "x"
        tiles.tile_shape, tiles.hex_side_length = (TileShape.HEXAGON, side) if side else (TileShape.ISOMETRIC, None)
        tiles.tile_layout = TileLayout.STACKED_OFFSET if top.get("staggerindex") == "even" else TileLayout.STACKED
        tiles.tile_offset_axis = TileOffsetAxis(is_by_columns)
        sides = Vector2(side, 0) if is_by_columns else Vector2(0, side)
        tiles.tile_size = ((self.tile_size - sides) / 2).floor() * 2 + sides  # Tiled keeps corners on whole pixels
