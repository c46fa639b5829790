"""`TileCells`: the cells of a tile map as one value, which a scene file can give."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from framework.canvas.tile_set import as_coords
from framework.core import Resource, Vector2i
from framework.core.errors import UnknownNameError, unknown

_EMPTY = " ."


class TileCells(Resource):
    """Tiles by cell, or drawn as text: `TileCells(legend={"#": (0, 1, 0)}, rows=["#..#", "####"])`.

    A tile is a source's id, a column and a row in that source, and optionally its TRANSFORM flags.
    Each character of `rows` is a cell, from `origin`. A space or a dot is empty, unless `legend` has it.
    """

    def __init__(
        self,
        cells: Mapping[Vector2i, Sequence[int]] | None = None,
        legend: Mapping[str, Sequence[int]] | None = None,
        rows: Sequence[str] = (),
        origin: Vector2i = Vector2i.ZERO,
    ) -> None:
        tiles, (left, top) = {mark: _as_tile(tile) for mark, tile in (legend or {}).items()}, as_coords(origin)
        self._fw_tiles: dict[tuple[int, int], tuple[int, int, int, int]] = {}
        for y, row in enumerate((rows if isinstance(rows, str) else "\n".join(rows)).splitlines(), top):
            for x, mark in enumerate(row, left):
                if mark in tiles:
                    self._fw_tiles[x, y] = tiles[mark]
                elif mark not in _EMPTY:
                    raise UnknownNameError(unknown("character in the legend", mark, tiles))
        self._fw_tiles |= {as_coords(coords): _as_tile(tile) for coords, tile in (cells or {}).items()}

    def get_cells(self) -> dict[Vector2i, tuple[int, int, int, int]]:
        """Each cell's tile, with its flags."""
        return {Vector2i(coords): tile for coords, tile in self._fw_tiles.items()}


def _as_tile(tile: Sequence[int]) -> tuple[int, int, int, int]:
    if len(tile) not in (3, 4) or min(tile) < 0:
        raise ValueError(f"a tile is [source, column, row], each from 0, and then any flags; {list(tile)} is not")
    return tile[0], tile[1], tile[2], tile[3] if len(tile) == 4 else 0
