"""What stands for one physics layer of a grid of tiles in the physics space."""

# kernel
from __future__ import annotations

from math import hypot, inf
from typing import TYPE_CHECKING, Any

from framework.canvas.placement import Placement
from framework.core import Vector2i
from framework.core.native import native
from framework.core.vector2 import Vector2, vector
from framework.physics.grid import Collider, cell_at
from framework.physics.hull import SLACK, Box, Hull
from framework.physics.platform import TELEPORT, Platform, Pose
from framework.physics.proxy import Proxy

if TYPE_CHECKING:
    from framework.canvas.tile_cells import Cell
    from framework.canvas.tile_lattice import Coords
    from framework.physics.parts import Part

_BLOCK: int = 32
_TICKS_TO_REST: int = 30
_STILL = Vector2.ZERO, 0.0


@native
class TileProxy(Proxy):
    """Keeps nothing for each cell, only the shapes of each kind of tile.

    It is part of the level until it moves. Then it is a platform, until it has stood still for a while.
    """

    def __init__(self, node: Any, tiles: Any, layer_id: int) -> None:
        Proxy.__init__(self, node)
        self.tiles, self.layer_id = tiles, layer_id
        self._belts: dict[Cell, tuple[Vector2, float]] = {}
        self.is_endless = True
        self._kinds: dict[Cell, list[Part]] = {}
        self._turned: dict[Cell, list[Part]] = {}
        self._solid_blocks: set[Coords] = set()
        """The corners of the squares of cells that may hold collision, so that a long ray can skip the rest."""
        self._changed: list[Coords] | None = None
        """The cells that areas have yet to look at, or None for all."""
        self._lattice: Any = None  # a column and a row here are those of one of its slots
        self._is_square = True
        self._width = self._height = 0.0
        self._overhang = 0.0  # how far any tile's collision reaches out of its slot
        self._west = self._north = self._east = self._south = 0  # round the cells that have held collision
        self._shown = self.bounds()  # to areas
        self.platform = Platform()
        self._idle_ticks = self._departure_tick = 0
        self._departure: Pose | None = None

    def remove(self) -> None:
        self.space.tree.physics_frame.disconnect(self._measure)
        self.platform.forget()
        self.tiles = None
        Proxy.remove(self)

    def __call__(self) -> None:
        self.scale = None
        self.follow()

    def place(self) -> None:
        was_filed = self.is_filed
        Proxy.place(self)
        if self.node is not None and not was_filed:
            self.platform.note(self)

    def moved(self, placement: Placement) -> None:
        """A node has only one observer, so that tells the node's other proxies."""
        each: TileProxy
        for each in self.node._fw_proxies:
            each.follow()

    def follow(self) -> None:
        if not self.is_filed or self.node is None:
            self.invalidate()
            return
        self.place()
        if self.node is not None and self.platform.pose != (self.x, self.y, self.basis):
            self._idle_ticks = 0
            x, y, _ = self.platform.pose
            if not self.is_mobile and hypot(self.x - x, self.y - y) < TELEPORT:  # or it has only been put elsewhere
                self._set_off()
            self.invalidate()
            self.platform.follow(self)

    def departure(self) -> Pose | None:
        """Where it stood, if this tick's step is the first since it began to move."""
        return self._departure if self._departure_tick == self.space.tree.physics_frames else None

    def part_of(self, collider: Collider) -> Part:
        """One of its colliders, as it is in a layer that is not turned or scaled."""
        return self._kinds[self.tiles._fw_cells[collider.tile_x, collider.tile_y]][collider.piece]

    def rid_of(self, collider: Collider) -> Any:
        if self.node is None:
            return Vector2i(collider.tile_x, collider.tile_y)
        return self.node._fw_rid_of(self.tiles, collider.tile_x, collider.tile_y)

    def belt_of(self, collider: Collider, point: Vector2) -> Vector2:
        if not self._belts or self.node is None:
            return Vector2.ZERO
        velocity, spin = self._belts.get(self.tiles._fw_cells.get((collider.tile_x, collider.tile_y)), _STILL)
        return velocity - (point - vector(collider.x, collider.y)).orthogonal() * spin

    def material(self) -> Any:
        return None if self.node is None else self.node._fw_material_of(self.layer_id)

    def bounds(self) -> Box:
        left, top, right, bottom = inf, inf, -inf, -inf
        for column in (self._west, self._east) if self._solid_blocks else ():
            for row in (self._north, self._south):
                a, b, c, d = self._bounds_of(column, row)
                left, top, right, bottom = min(left, a), min(top, b), max(right, c), max(bottom, d)
        return left, top, right, bottom

    def invalidate(self) -> None:
        self._changed = None
        Proxy.invalidate(self)

    def cell_changed(self, x: int, y: int) -> None:
        cell = self.tiles._fw_cells.get((x, y))
        if not self._is_square:
            x, y = self._lattice.slot_of(x, y)
        if self.parts is not None and cell is not None:
            self._learn(x, y, cell)
        if self._changed is not None and len(self._changed) < len(self.space.proxies):
            self._changed.append((x, y))
        else:
            self._changed = None
        if not self.is_mobile and self.space.edits is not None and len(self.space.edits) < len(self.space.proxies):
            self.space.edits.append(self._bounds_of(x, y))
        Proxy.invalidate(self)

    def take_changed_bounds(self) -> list[Box]:
        self.locate()
        cells, self._changed, before, self._shown = self._changed, [], self._shown, self.bounds()
        if cells is None:
            return [box for box in (before, self._shown) if box[0] <= box[2]]
        return [self._bounds_of(x, y) for x, y in cells]

    def collect(self, left: float, top: float, right: float, bottom: float, found: list[Collider]) -> None:
        a, b, c, d = self.xx, self.xy, self.yx, self.yy
        x, y, area = (left + right) / 2 - self.x, (top + bottom) / 2 - self.y, a * d - b * c
        if not (self._turned and area and left <= right):
            return
        across, down = (right - left) / abs(2 * area), (bottom - top) / abs(2 * area)
        x, y, spare = (d * x - c * y) / area, (a * y - b * x) / area, self._overhang + float(SLACK)
        reach_x, reach_y = abs(d) * across + abs(c) * down + spare, abs(b) * across + abs(a) * down + spare
        west, east = cell_at((x - reach_x) / self._width), cell_at((x + reach_x) / self._width) + 1
        north, south = cell_at((y - reach_y) / self._height), cell_at((y + reach_y) / self._height) + 1
        near: list[Collider] = []
        if (east - west) * (south - north) <= _BLOCK * _BLOCK:
            self._make(west, north, east, south, near)
        else:
            i: int
            j: int
            for i, j in self._solid_blocks:
                self._make(max(west, i), max(north, j), min(east, i + _BLOCK), min(south, j + _BLOCK), near)
        each: Collider
        for each in near:
            if each.touches(left, top, right, bottom):
                found.append(each)

    def build(self) -> None:
        if self.parts is not None:
            self._turned = {cell: [part.turned(self.basis) for part in self._kinds[cell]] for cell in self._turned}
            return
        self.parts, self._kinds, self._turned, self._solid_blocks, self._overhang = [], {}, {}, set(), 0.0
        self._belts, self.carries = {}, self.is_mobile
        if self.node.tile_set is None:
            return
        self._lattice, cells = self.node.tile_set._fw_lattice, self.tiles._fw_cells
        self._is_square, (self._width, self._height) = self._lattice.is_square, self._lattice.pitch
        for (x, y), cell in zip(self._lattice.slots_of(cells), cells.values(), strict=True):
            self._learn(x, y, cell)

    def _set_off(self) -> None:
        tree, self._departure = self.space.tree, self.platform.pose
        self._departure_tick = tree.physics_frames + (not tree.is_in_physics_frame)
        self.is_mobile = self.carries = True
        self.set_layers(self.layer, self.mask)
        self.platform.measured_from = x, y, basis = self.platform.pose
        tree.physics_frame.connect(self._measure)
        other: Proxy
        for other in list(self.space.proxies):
            if other.rider is not None:
                other.rider.catch(self, x, y, basis)

    def _measure(self) -> None:
        tree = self.space.tree
        if tree.paused or not tree.physics_delta:
            return
        self.platform.measure(self, tree.physics_delta)
        self._idle_ticks += 1
        if self._idle_ticks > _TICKS_TO_REST:  # bodies can remember the level, and sleep on it
            tree.physics_frame.disconnect(self._measure)
            self.is_mobile, self.carries = False, bool(self._belts)
            self.set_layers(self.layer, self.mask)

    def _bounds_of(self, column: int, row: int) -> tuple[float, float, float, float]:
        stretch = abs(self.xx) + abs(self.xy) + abs(self.yx) + abs(self.yy)
        reach = (max(self._width, self._height) / 2 + self._overhang) * stretch + 1.0
        x, y = self._middle_of(column, row)
        return x - reach, y - reach, x + reach, y + reach

    def _middle_of(self, column: int, row: int) -> tuple[float, float]:
        x, y = (column + 0.5) * self._width, (row + 0.5) * self._height
        if not self._is_square:
            shift = self._lattice.shifts[row % 2]
            x, y = x + float(shift.x), y + float(shift.y)
        return self.x + self.xx * x + self.yx * y, self.y + self.xy * x + self.yy * y

    def _make(self, west: int, north: int, east: int, south: int, made: list[Collider]) -> None:
        cells: dict[Coords, Cell] = self.tiles._fw_cells
        for row in range(north, south):
            for column in range(west, east):
                coords: Any = (column, row) if self._is_square else self._lattice.cell_in(column, row)
                if (cell := cells.get(coords)) is None:
                    continue
                piece = 0
                for hull, one_way, _ in self._turned.get(cell, ()):
                    each, piece = Collider(self, self.serial, hull, one_way, 0, piece), piece + 1
                    each.tile_x, each.tile_y = coords
                    x, y = self._middle_of(column, row)
                    each.put(x, y)
                    made.append(each)

    def _learn(self, column: int, row: int, cell: Cell) -> None:
        if cell not in self._kinds:
            parts, velocity, spin = self.node._fw_shapes_of(cell, self.layer_id)
            self._kinds[cell] = parts
            if velocity or spin:
                self.space.version += not self.carries  # rigid bodies look again at what they rest on
                self._belts[cell], self.carries = (velocity, spin), True
            if parts:
                self._turned[cell] = [part.turned(self.basis) for part in parts]
            hull: Hull
            for hull, _, _ in parts:
                for corner in vector(hull.left, hull.top), vector(hull.right, hull.bottom):
                    self._overhang = max(self._overhang, self._lattice.overhang_of(corner))
        if cell in self._turned:
            if not self._solid_blocks:
                self._west, self._north, self._east, self._south = column, row, column, row
            self._west, self._east = min(self._west, column), max(self._east, column)
            self._north, self._south = min(self._north, row), max(self._south, row)
            self._solid_blocks.add((column - column % _BLOCK, row - row % _BLOCK))
