"""`TileMapLayer`."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from math import floor

from framework.canvas.tile_chunks import Cell, flipped
from framework.canvas.tile_grid import TileGrid
from framework.canvas.tile_set import Coords, TileSet
from framework.collision.layers import layer_bits
from framework.core import Property, Vector2
from framework.core.vector2 import as_vector, vector
from framework.physics.grid import Collider, Grid, GridKey, OneWay
from framework.physics.hull import SLACK
from framework.physics.material import PhysicsMaterial, material_or_none
from framework.physics.polygons import convex_pieces
from framework.physics.proxy import Part, Proxy
from framework.physics.world import World2D

_LEDGE = OneWay(0.0, 1.0, 1.0)
_BLOCK = 32


class TileMapLayer(TileGrid):
    """A grid of tiles that are drawn, and that collide by their `TileData.collision_polygons`.

    Bodies, areas and queries see the layer as one static body. Its size costs nothing in a frame.
    """

    collision_enabled = Property(True, bool)
    """Whether its tiles collide."""
    collision_layer = Property(1, layer_bits)
    """The layers that its tiles are on, one bit each."""
    every_tile_collides = Property(False, bool)
    """Whether a tile with no collision polygons fills its whole cell."""
    physics_material_override = Property[PhysicsMaterial | None](None, material_or_none)
    """How rigid bodies slide and bounce on it."""

    _fw_physics_proxy: TileProxy | None = None

    def get_world_2d(self) -> World2D:
        """Its tree's physics."""
        return self.get_tree().service(World2D)

    def get_coords_for_body_rid(self, rid: Vector2) -> Vector2:
        """The cell that was hit, from a collision's `get_collider_rid()` or a query's `rid`."""
        return rid

    def get_solid_cells(self) -> list[Vector2]:
        """The cells whose tiles block from every side."""
        solid = {
            cell for cell in set(self._fw_cells.values()) if any(not part.one_way for part in self._fw_parts_of(cell))
        }
        return [vector(x, y) for (x, y), cell in self._fw_cells.items() if cell in solid]

    def _fw_parts_of(self, cell: Cell) -> list[Part]:
        """About the middle of the cell. A flipped tile's collision turns with its picture."""
        if self.tile_set is None:
            return []
        data = self.tile_set.get_source(cell.source_id).get_tile_data((cell.atlas_x, cell.atlas_y))
        pivot, (x, y) = -data.texture_origin, self.tile_set.tile_size / 2
        outlines = [
            [pivot + flipped(as_vector(point) - pivot, cell.alternative) for point in outline]
            for outline in data.collision_polygons
        ]
        if not outlines and self.every_tile_collides:
            outlines = [[vector(-x, -y), vector(x, -y), vector(x, y), vector(-x, y)]]
        return [Part(hull, _LEDGE if data.one_way else None) for each in outlines for hull in convex_pieces(each)]

    def _fw_active_layer(self) -> int:
        is_active = self.enabled and self.collision_enabled and not self._fw.is_disabled()
        return self.collision_layer if is_active else 0

    def _fw_changed(self) -> None:
        if (proxy := self._fw_physics_proxy) is not None:
            proxy.follow(self.tile_set)
            proxy.set_layers(self._fw_active_layer(), 0)
            proxy.reshape()

    def _fw_inherited(self, has_new_mode: bool) -> None:
        if self._fw_physics_proxy is not None and self._fw_physics_proxy.layer != self._fw_active_layer():
            self._fw_changed()

    def _fw_enabled_changed(self) -> None:
        super()._fw_enabled_changed()
        self._fw_changed()

    def _fw_tile_set_changed(self) -> None:
        self._fw_changed()

    def _fw_cell_changed(self, x: int, y: int) -> None:
        if self._fw_physics_proxy is not None:
            self._fw_physics_proxy.cell_changed(x, y)

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self._fw_physics_proxy = TileProxy(self)
        self._fw_changed()

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        proxy, self._fw_physics_proxy = self._fw_physics_proxy, None
        if proxy is not None:
            proxy.follow(None)
            proxy.remove()

    def _fw_velocity_at(self, point: Vector2) -> Vector2:
        return Vector2.ZERO


class TileProxy(Proxy):
    """Keeps nothing for each cell, only the shapes of each kind of tile."""

    is_endless = True

    def __init__(self, layer: TileMapLayer) -> None:
        super().__init__(layer)
        self._tile_set: TileSet | None = None
        self._kinds: dict[Cell, list[Part]] = {}
        self._turned: dict[Cell, list[Part]] = {}
        self._solid_blocks: set[Coords] = set()
        """The corners of the squares of cells that may hold collision, so that a long ray can skip the rest."""
        self._overhang = 0.0  # how far any tile's collision reaches out of its cell

    def follow(self, tile_set: TileSet | None) -> None:
        if self._tile_set is not None:
            self._tile_set.changed.disconnect(self.reshape)
        self._tile_set = tile_set
        if tile_set is not None:
            tile_set.changed.connect(self.reshape)

    def cell_changed(self, x: int, y: int) -> None:
        if self.parts is not None and (cell := self.node._fw_cells.get((x, y))) is not None:
            if cell not in self._kinds:
                self._learn(cell)
            if cell in self._turned:
                self._solid_blocks.add((x - x % _BLOCK, y - y % _BLOCK))
        self.invalidate()

    def collect(self, left: float, top: float, right: float, bottom: float, found: list[Collider]) -> None:
        self.settle()
        (a, b, c, d), cells, turned = self.basis, self.node._fw_cells, self._turned
        if not (turned and a * d - b * c and left <= right):
            return
        width, height = self.node._fw_cell_size()
        for column, row in self._cells_near(left, top, right, bottom):
            if (parts := turned.get(cells.get((column, row)))) is not None:
                x, y = (column + 0.5) * width, (row + 0.5) * height
                for index, (hull, one_way, _) in enumerate(parts):
                    each = Collider(self, hull, one_way, 0, (self.serial, row, column, index))
                    each.put(self.x + a * x + c * y, self.y + b * x + d * y)
                    if each.left <= right and each.right >= left and each.top <= bottom and each.bottom >= top:
                        found.append(each)

    def _cells_near(self, left: float, top: float, right: float, bottom: float) -> Iterable[Coords]:
        (a, b, c, d), (width, height) = self.basis, self.node._fw_cell_size()
        x, y, area = (left + right) / 2 - self.x, (top + bottom) / 2 - self.y, a * d - b * c
        across, down, spare = (right - left) / abs(2 * area), (bottom - top) / abs(2 * area), self._overhang + SLACK
        x, y = (d * x - c * y) / area, (a * y - b * x) / area
        reach_x, reach_y = abs(d) * across + abs(c) * down + spare, abs(b) * across + abs(a) * down + spare
        columns = range(floor((x - reach_x) / width), floor((x + reach_x) / width) + 1)
        rows = range(floor((y - reach_y) / height), floor((y + reach_y) / height) + 1)
        if (columns.stop - columns.start) * (rows.stop - rows.start) <= _BLOCK * _BLOCK:
            return product(columns, rows)
        return (
            cell
            for left, top in self._solid_blocks
            if left < columns.stop and columns.start < left + _BLOCK and top < rows.stop and rows.start < top + _BLOCK
            for cell in product(_common(columns, left), _common(rows, top))
        )

    def _learn(self, cell: Cell) -> None:
        parts = self._kinds[cell] = self.node._fw_parts_of(cell)
        if parts:
            self._turned[cell] = [part.turned(self.basis) for part in parts]
            x, y = self.node._fw_cell_size() / 2
            for hull, _, _ in parts:
                self._overhang = max(self._overhang, -hull.left - x, hull.right - x, -hull.top - y, hull.bottom - y)

    def _build(self) -> None:
        if self.parts is None:
            self.parts, self._kinds, self._turned, self._overhang = [], {}, {}, 0.0
            for cell in set(self.node._fw_cells.values()):
                self._learn(cell)
            solid = (at for at, cell in self.node._fw_cells.items() if cell in self._turned)
            self._solid_blocks = {(x - x % _BLOCK, y - y % _BLOCK) for x, y in solid}
        else:
            self._turned = {cell: [part.turned(self.basis) for part in self._kinds[cell]] for cell in self._turned}

    def _choose_grid(self, key: GridKey) -> Grid:
        return _TileSource(key, self)


class _TileSource(Grid):
    def __init__(self, key: GridKey, proxy: TileProxy) -> None:
        super().__init__(key)
        self._proxy = proxy

    def collect(self, left: float, top: float, right: float, bottom: float, found: list[Collider]) -> None:
        self._proxy.collect(left, top, right, bottom, found)


def _common(cells: range, block_start: int) -> range:
    return range(max(cells.start, block_start), min(cells.stop, block_start + _BLOCK))
