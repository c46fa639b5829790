"""Chooses the tiles that paint a terrain, by Godot's rules.

A tile shows a terrain at its middle, and at the sides and corners that it shares with its neighbours. Painting makes a
wish for each such point. Then each cell in turn takes the tile that goes against the fewest, and its own become wishes.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from random import Random
from typing import TYPE_CHECKING

from framework.canvas.tile_cells import NO_CELL, Cell
from framework.canvas.tile_data import TileData
from framework.canvas.tile_lattice import Coords

if TYPE_CHECKING:
    from framework.canvas.tile_set import TileSet

Look = tuple[int, ...]
"""A tile's terrain at its middle, and then at each of its peering bits."""
Wish = tuple[int, int]
"""A terrain, and what it costs to show another."""

_PAINTED, _SETTLED, _FOUND = 10, 5, 1


class TerrainTiles:
    """The tiles of one terrain set, by their looks."""

    def __init__(self, tile_set: TileSet, terrain_set: int) -> None:
        self.terrain_set, self.bits = terrain_set, tile_set._fw_peering_bits(terrain_set)
        self.blank = (-1,) * (1 + len(self.bits))
        self.tiles: dict[Look, dict[Cell, float]] = defaultdict(dict)
        for cell, data in tile_set._fw_described_tiles():
            self.tiles[self.look_of(data)][cell] = data.probability
        self.tiles[self.blank] = {NO_CELL: 1.0}

    def look_of(self, data: TileData | None) -> Look:
        if data is None or data.terrain_set != self.terrain_set:
            return self.blank
        return data.terrain, *map(data.get_terrain_peering_bit, self.bits)

    def best_for(self, wishes: tuple[Wish | None, ...], present: Look) -> Look:
        """A point that has no wish must stay as it is."""
        costs = [
            (sum(wish[1] for wish, shown in zip(wishes, look, strict=True) if wish and wish[0] != shown), look)
            for look in self.tiles
            if all(wish or shown == old for wish, shown, old in zip(wishes, look, present, strict=True))
        ]
        return min(costs, default=(0, present))[1]

    def pick(self, look: Look, chance: Random) -> Cell:
        tiles = self.tiles[look]
        if len(tiles) == 1 or not any(tiles.values()):
            return next(iter(tiles))
        return chance.choices(list(tiles), list(tiles.values()))[0]


class Painting:
    """One stroke. It gives the cells to set, and leaves the layer's own as they are."""

    def __init__(self, cells: dict[Coords, Cell], tile_set: TileSet, terrain_set: int, terrain: int) -> None:
        if terrain != -1 and not 0 <= terrain < tile_set.get_terrains_count(terrain_set):
            raise IndexError(f"terrain set {terrain_set} has no terrain {terrain}")
        self._cells, self._tile_set, self._terrain = cells, tile_set, terrain
        self._lattice, self._tiles = tile_set._fw_lattice, tile_set._fw_terrain_tiles(terrain_set)
        self._sharers = [self._lattice.sharers[bit] for bit in self._tiles.bits]
        self._offsets = [(0, 0), *(self._lattice.offsets[bit] for bit in self._tiles.bits)]
        self._wishes: dict[Coords, Wish] = {}
        self._painted: list[Coords] = []
        self._around: dict[Coords, None] = {}
        self._looks: dict[Cell | None, Look] = {None: self._tiles.blank}

    def connect(self, places: list[Coords]) -> None:
        """Joins the cells to each other, and to their neighbours of the same terrain."""
        lattice = self._lattice
        self._begin(places, list(lattice.steps.values()))
        joined = {*places, *(each for each in self._around if self._terrain == self._look_at(each)[0] >= 0)}
        for place in places:
            for point, sharers in zip(self._points_of(place)[1:], self._sharers, strict=True):
                if point not in self._wishes and all(lattice.beside(*place, step) in joined for step, _ in sharers):
                    self._wishes[point] = self._terrain, _PAINTED

    def follow(self, path: list[Coords]) -> None:
        """Joins each cell only to the next."""
        lattice, bits = self._lattice, self._tiles.bits
        self._begin(path, [step for bit, step in lattice.steps.items() if bit in bits])
        ways = {step: bit for bit, step in lattice.steps.items()}
        for place, following in pairwise(path):
            if (bit := ways.get(lattice.step_between(place, following))) is None:
                raise ValueError(f"a path goes from each cell to a neighbour, and {following} is not beside {place}")
            if bit in bits:
                self._wishes[self._points_of(place)[1 + bits.index(bit)]] = self._terrain, _PAINTED

    def finish(self, ignores_empty: bool, chance: Random) -> Iterator[tuple[Coords, Cell]]:
        self._keep_surroundings(ignores_empty)
        best_for, wishes, painted = cache(self._tiles.best_for), self._wishes, set(self._painted)
        chosen = {}
        for place in (*reversed(self._painted), *self._around):
            points = self._points_of(place)
            look = chosen[place] = best_for(tuple(map(wishes.get, points)), self._look_at(place))
            wishes.update(zip(points, [(each, _SETTLED) for each in look], strict=True))
        changed = [(place, look) for place, look in chosen.items() if place in painted or look != self._look_at(place)]
        return ((place, self._tiles.pick(look, chance)) for place, look in changed)

    def _begin(self, places: list[Coords], steps: list[Coords]) -> None:
        self._painted, painted = places, set(places)
        near = (self._lattice.beside(x, y, step) for x, y in places for step in steps)
        self._around = dict.fromkeys(each for each in near if each not in painted)
        self._wishes = {self._lattice.point_of(*place): (self._terrain, _PAINTED) for place in places}

    def _keep_surroundings(self, ignores_empty: bool) -> None:
        """A point that is not painted wishes for what most of its tiles show there."""
        lattice, bits = self._lattice, self._tiles.bits
        for place in self._painted:
            for point, sharers in zip(self._points_of(place)[1:], self._sharers, strict=True):
                if point not in self._wishes:
                    shown = [self._look_at(lattice.beside(*place, step))[1 + bits.index(bit)] for step, bit in sharers]
                    if votes := Counter(each for each in shown if each >= 0 or not ignores_empty):
                        self._wishes[point] = votes.most_common(1)[0][0], _FOUND

    def _points_of(self, place: Coords) -> list[Coords]:
        x, y = self._lattice.point_of(*place)
        return [(x + right, y + down) for right, down in self._offsets]

    def _look_at(self, place: Coords) -> Look:
        cell = self._cells.get(place)
        if cell is not None and cell not in self._looks:
            self._looks[cell] = self._tiles.look_of(self._tile_set._fw_data_of(Cell(*cell)))
        return self._looks[cell]
