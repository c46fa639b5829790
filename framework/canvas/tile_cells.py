"""`TileCells`: the cells of a tile map as one value, which a scene file can give."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from framework.canvas.tile_data import TileData
from framework.canvas.tile_lattice import Coords
from framework.core import Resource, Vector2i
from framework.core.errors import UnknownNameError, unknown
from framework.core.vector2 import Vector2Like

_EMPTY = " ."


class Cell(NamedTuple):
    source_id: int
    atlas_x: int
    atlas_y: int
    alternative: int


class RuntimeCell(Cell):
    """One that the game has given data of its own. It equals no other."""

    data: TileData
    __hash__ = object.__hash__

    def __eq__(self, other: Any) -> bool:
        return self is other


NO_CELL = Cell(-1, -1, -1, -1)


def as_coords(coords: Vector2Like) -> Coords:
    """A cell's column and row as whole numbers."""
    x, y = coords
    if type(x) is int and type(y) is int:
        return x, y
    if x != int(x) or y != int(y):
        raise ValueError(f"cells have whole coordinates, not {coords}: local_to_map gives the cell at a position")
    return int(x), int(y)


class TileCells(Resource):
    """Tiles by cell, or drawn as text: `TileCells(legend={"#": (0, 1, 0)}, rows=["#..#", "####"])`.

    A tile is a source's id, a column and a row in that source, and optionally its alternative and TRANSFORM flags.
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
        self._fw_tiles: dict[Coords, Cell] = {}
        for y, row in enumerate((rows if isinstance(rows, str) else "\n".join(rows)).splitlines(), top):
            for x, mark in enumerate(row, left):
                if mark in tiles:
                    self._fw_tiles[x, y] = tiles[mark]
                elif mark not in _EMPTY:
                    raise UnknownNameError(unknown("character in the legend", mark, tiles))
        self._fw_tiles |= {as_coords(coords): _as_tile(tile) for coords, tile in (cells or {}).items()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TileCells) and self._fw_tiles == other._fw_tiles

    def get_cells(self) -> dict[Vector2i, tuple[int, int, int, int]]:
        """Each cell's tile, with its flags."""
        return {Vector2i(coords): tile for coords, tile in self._fw_tiles.items()}


def _as_tile(tile: Sequence[int]) -> Cell:
    if len(tile) not in (3, 4) or min(tile) < 0:
        raise ValueError(f"a tile is [source, column, row], each from 0, and then any flags; {list(tile)} is not")
    return Cell(tile[0], tile[1], tile[2], tile[3] if len(tile) == 4 else 0)
