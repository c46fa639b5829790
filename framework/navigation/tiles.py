"""Keeps the navigation polygons of tiles on their maps, in squares of cells that are made again when one is edited."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING, Any

from framework.canvas.tile_cells import Cell
from framework.canvas.tile_grid import TileGrid
from framework.canvas.tile_set import TileSet
from framework.core import Vector2, Vector3
from framework.navigation.dimensions import lifted
from framework.navigation.meshes import Indices
from framework.navigation.polygons import Zone, place_polygons
from framework.physics.tile_body import TileBodies, TileBody

if TYPE_CHECKING:
    from framework.navigation.map import NavigationMap
    from framework.navigation.space import NavigationSpace

_SIDE = 8
_Part = tuple[Zone, list[Vector3], list[Indices], bool]


def walkable_parts(tile_set: TileSet, cell: Cell) -> Iterator[tuple[int, list[Vector2], list[Indices]]]:
    """For each navigation layer that a kind of cell is in: its number, corners about its middle, and polygons."""
    if (data := tile_set._fw_data_of(cell)) is None:
        return
    source = tile_set.get_source(cell.source_id)
    for layer_id in range(tile_set.get_navigation_layers_count() or 1):
        mesh: Any = data.get_navigation_polygon(layer_id)
        if mesh is not None:
            corners = [source._fw_flipped(each, data, cell.alternative) for each in mesh.vertices]
            yield layer_id, corners, mesh._fw_shapes(data)
        elif data.walkable and not layer_id:
            outline = tile_set._fw_lattice.outline
            yield layer_id, [Vector2(each) for each in outline], [tuple(range(len(outline)))]


class TileNavigation:
    """Follows the tile nodes of a tree."""

    def __init__(self, space: NavigationSpace) -> None:
        self._space, self._bodies = space, space.tree.service(TileBodies)
        self._floors: dict[TileBody, list[_Floor]] = {}
        self._bodies.changed.connect(self._renew)
        for node in self._bodies.nodes:
            self._renew(node)

    def _renew(self, node: TileBody) -> None:
        for floor in self._floors.pop(node, ()):
            floor.discard()
        if node in self._bodies.nodes and node.tile_set is not None:
            grids = [each for each in node._fw_grids() if each.enabled and each.navigation_enabled]
            self._floors[node] = [_Floor(self._space, node, each) for each in grids]


class _Floor:
    """One layer of cells."""

    def __init__(self, space: NavigationSpace, node: TileBody, grid: TileGrid) -> None:
        self._pending, self._node, self._grid = space.pending, node, grid
        rid = grid._fw_navigation_map
        self._map: NavigationMap = space.default_map if rid is None else space.map_of(rid)
        layers = node._fw_get_tile_set().navigation_layers or (1,)
        self._zones = [Zone(node, bits) for bits in layers]
        self._piece = next(self._map.pieces)
        self._kinds: dict[Cell, list[_Part]] = {}
        self._squares: dict[tuple[int, int], None] = {}
        self._edited: dict[tuple[int, int], None] | None = None  # or all of them
        grid._fw_cell_listeners = [*grid._fw_cell_listeners, self]
        self._moved()

    def cell_changed(self, x: int, y: int) -> None:
        if self._edited is not None:
            self._edited[x // _SIDE, y // _SIDE] = None
            self._pending[self] = self._update

    def discard(self) -> None:
        self._pending.pop(self, None)
        self._node._fw.unwatch(self._moved)
        for square in self._squares:
            self._map.put_patch((self, square), [])

    def _moved(self) -> None:
        self._edited, self._kinds, self._pending[self] = None, {}, self._update

    def _update(self) -> None:
        cells, edited, self._edited = self._grid._fw_cells, self._edited, {}
        self._node._fw.cache()
        self._node._fw.watch(self._moved)
        if edited is None:
            is_walkable = any(map(self._parts_of, set(cells.values())))
            edited = self._squares | {(x // _SIDE, y // _SIDE): None for x, y in (cells if is_walkable else ())}
        for square in edited:
            self._build(square)

    def _build(self, square: tuple[int, int]) -> None:
        cells, place, pieces, polygons = self._grid._fw_cells, self._node._fw, self._map.pieces, []
        left, top = square[0] * _SIDE, square[1] * _SIDE
        for y, x in product(range(top, top + _SIDE), range(left, left + _SIDE)):
            if (cell := cells.get((x, y))) is not None and (parts := self._parts_of(cell)):
                local = self._node.map_to_local((x, y))
                middle = lifted(place.to_global(local.x, local.y))
                for zone, corners, shapes, is_whole in parts:
                    # `walkable` cells are all one piece, so that no path slips between two that touch at a corner.
                    polygons += place_polygons(corners, shapes, middle, zone, self._piece if is_whole else next(pieces))
        self._squares[square] = None
        self._map.put_patch((self, square), polygons)

    def _parts_of(self, cell: Cell) -> list[_Part]:
        if cell not in self._kinds:
            turned, tile_set = self._node.global_transform.basis_xform, self._node._fw_get_tile_set()
            is_whole = (data := tile_set._fw_data_of(cell)) is not None and data.walkable
            self._kinds[cell] = [
                (self._zones[layer_id], [lifted(turned(each)) for each in corners], shapes, is_whole)
                for layer_id, corners, shapes in walkable_parts(tile_set, cell)
            ]
        return self._kinds[cell]
