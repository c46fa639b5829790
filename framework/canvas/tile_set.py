"""`TileSet`: the pictures and data that a tile map's cells refer to."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from framework.canvas.tile_atlas import TileSetAtlasSource, as_size, with_last
from framework.canvas.tile_cells import Cell, RuntimeCell, as_coords
from framework.canvas.tile_data import CustomDataLayer, TileData
from framework.canvas.tile_lattice import (
    CellNeighbor,
    Lattice,
    StaggeredLattice,
    TileLayout,
    TileOffsetAxis,
    TileShape,
)
from framework.canvas.tile_pattern import TileMapPattern
from framework.canvas.tile_set_layers import TerrainMode, TerrainSet, TilePhysicsLayer
from framework.canvas.tile_sources import TileSetScenesCollectionSource, TileSetSource
from framework.canvas.tile_terrain import TerrainTiles
from framework.collision.layers import layer_bit, layer_bits, with_layer
from framework.core import Property, Resource, Vector2, Vector2i
from framework.core.conversions import not_negative
from framework.core.errors import UnknownNameError, unknown
from framework.core.resource import follow, unfollow
from framework.core.terminal import get_logger
from framework.core.vector2 import Vector2Like

Source = TileSetAtlasSource | TileSetScenesCollectionSource


def _as_length(value: float | None) -> float | None:
    return None if value is None else not_negative(value)


class TileSet(Resource):
    """The size and shape of a map's cells, and the sources of its tiles."""

    tile_size = Property(Vector2(16, 16), as_size, "_fw_cells_changed")
    """Of the rectangle round a cell. A tile's picture may be larger."""
    tile_shape = Property(TileShape.SQUARE, TileShape, "_fw_cells_changed")
    """The shape of a cell."""
    tile_layout = Property(TileLayout.STACKED, TileLayout, "_fw_cells_changed")
    """How cells that are not square are numbered."""
    tile_offset_axis = Property(TileOffsetAxis.HORIZONTAL, TileOffsetAxis, "_fw_cells_changed")
    """Along which every other line of such cells is moved. Hexagons have a corner on top if it is HORIZONTAL."""
    hex_side_length = Property[float | None](None, _as_length, "_fw_cells_changed")
    """Of a hexagon's two upright sides, or its two level ones. None is half of the cell, as in Godot."""
    navigation_layers = Property[tuple[int, ...]]((), lambda layers: tuple(map(layer_bits, layers)))
    """For each polygon that a tile may have, the navigation layers that it is on, one bit each. None is as `[1]`."""

    _fw_skipped: set[Cell] | None = None  # the tiles that cells have named and it lacks; None if that is an error

    def __init__(self, **properties: Any) -> None:
        self._fw_sources: dict[int, TileSetSource] = {}
        self._fw_physics_layers: list[TilePhysicsLayer] = []
        self._fw_custom_layers: list[CustomDataLayer] = []
        self._fw_terrain_sets: list[TerrainSet] = []
        self._fw_patterns: list[TileMapPattern] = []
        self._fw_proxies: dict[tuple[int, ...], tuple[int, ...]] = {}  # from the start of one cell to that of another
        super().__init__(**with_last(properties, "sources"))

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._fw_physics_layers = [layer.duplicate() for layer in self._fw_physics_layers]
        for part in (*self._fw_sources.values(), *self._fw_physics_layers):
            follow(part, self, "_fw_changed")

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name != "_fw_terrains"}

    def emit_changed(self) -> None:
        """Updates what uses it, and emits `changed`."""
        vars(self).pop("_fw_terrains", None)
        super().emit_changed()

    # Sources

    @property
    def sources(self) -> Mapping[int, Any]:
        """Its sources by id. Setting it replaces them, and a list is numbered from 0."""
        return dict(self._fw_sources)

    @sources.setter
    def sources(self, sources: Mapping[int, Source] | Sequence[Source]) -> None:
        while self._fw_sources:
            unfollow(self._fw_sources.popitem()[1], self, "_fw_changed")
        for source_id, source in sources.items() if isinstance(sources, Mapping) else enumerate(sources):
            self.add_source(source, source_id)
        for source in self._fw_atlases().values():
            shown = [tile for frames in source._fw_animations.values() for tile, _ in frames]
            for coords in (*source._fw_tiles, *source._fw_animations, *shown):
                source._fw_require_tile(coords)  # its grid may not have been known until now
        self.emit_changed()

    def add_source(self, source: TileSetSource, source_id: int = -1) -> int:
        """Adds a source under a number, by default the next, and returns the number."""
        if source_id in self._fw_sources:
            raise ValueError(f"this tile set already has a source {source_id}")
        if source_id < 0:
            source_id = max(self._fw_sources, default=-1) + 1
        if isinstance(source, TileSetAtlasSource):
            source.texture_region_size = source.texture_region_size or self.tile_size
            source._fw_use_custom_layers(tuple(self._fw_custom_layers))
        self._fw_sources[source_id] = source
        follow(source, self, "_fw_changed")
        self.emit_changed()
        return source_id

    def remove_source(self, source_id: int) -> None:
        """Takes a source out. From then on, cells whose tiles are missing are skipped."""
        unfollow(self.get_source(source_id), self, "_fw_changed")
        del self._fw_sources[source_id]
        self._fw_skipped = self._fw_skipped or set()
        self.emit_changed()

    def get_source(self, source_id: int) -> Any:
        """The source with this number."""
        if source_id not in self._fw_sources:
            raise UnknownNameError(unknown("tile source", source_id, map(str, self._fw_sources)))
        return self._fw_sources[source_id]

    def has_source(self, source_id: int) -> bool:
        """Whether there is a source with this number."""
        return source_id in self._fw_sources

    def get_source_count(self) -> int:
        """How many sources it has."""
        return len(self._fw_sources)

    def get_source_id(self, index: int) -> int:
        """The number of one of them, from the lowest."""
        return sorted(self._fw_sources)[index]

    # Physics layers

    @property
    def physics_layers(self) -> Sequence[TilePhysicsLayer]:
        """With none, its tiles collide by the `collision_layer` and the material of the node that places them."""
        return tuple(self._fw_physics_layers)

    @physics_layers.setter
    def physics_layers(self, layers: Sequence[TilePhysicsLayer]) -> None:
        if not all(isinstance(each, TilePhysicsLayer) for each in layers):
            raise TypeError("physics_layers takes a list of TilePhysicsLayer")
        old, self._fw_physics_layers = self._fw_physics_layers, list(layers)
        for layer in layers:
            follow(layer, self, "_fw_changed")
        for layer in old:
            unfollow(layer, self, "_fw_changed")
        self.emit_changed()

    def add_physics_layer(self) -> None:
        """Adds a last one."""
        self.physics_layers = [*self._fw_physics_layers, TilePhysicsLayer()]

    def get_physics_layers_count(self) -> int:
        """How many it has."""
        return len(self._fw_physics_layers)

    def get_physics_layer_collision_layer(self, layer_index: int) -> int:
        """The `collision_layer` of one."""
        return self._fw_physics_layers[layer_index].collision_layer

    def set_physics_layer_collision_layer(self, layer_index: int, layer: int) -> None:
        """Sets it."""
        self._fw_physics_layers[layer_index].collision_layer = layer

    def get_physics_layer_collision_mask(self, layer_index: int) -> int:
        """The `collision_mask` of one."""
        return self._fw_physics_layers[layer_index].collision_mask

    def set_physics_layer_collision_mask(self, layer_index: int, mask: int) -> None:
        """Sets it."""
        self._fw_physics_layers[layer_index].collision_mask = mask

    def get_physics_layer_physics_material(self, layer_index: int) -> Any:
        """The `physics_material` of one."""
        return self._fw_physics_layers[layer_index].physics_material

    def set_physics_layer_physics_material(self, layer_index: int, physics_material: Resource | None) -> None:
        """Sets it."""
        self._fw_physics_layers[layer_index].physics_material = physics_material

    # Navigation layers

    def add_navigation_layer(self) -> None:
        """Adds a last entry to `navigation_layers`."""
        self.navigation_layers += (1,)

    def get_navigation_layers_count(self) -> int:
        """How many it has."""
        return len(self.navigation_layers)

    def get_navigation_layer_layers(self, layer_index: int) -> int:
        """The bits of one."""
        return self.navigation_layers[layer_index]

    def set_navigation_layer_layers(self, layer_index: int, layers: int) -> None:
        """Sets them."""
        entries = list(self.navigation_layers)
        entries[layer_index] = layers
        self.navigation_layers = tuple(entries)

    def get_navigation_layer_layer_value(self, layer_index: int, layer_number: int) -> bool:
        """One of those bits, numbered from 1."""
        return bool(self.navigation_layers[layer_index] & layer_bit(layer_number))

    def set_navigation_layer_layer_value(self, layer_index: int, layer_number: int, value: bool) -> None:
        """Sets it."""
        self.set_navigation_layer_layers(
            layer_index, with_layer(self.navigation_layers[layer_index], layer_number, value)
        )

    # Custom data layers

    def add_custom_data_layer(self, name: str = "", default: Any = None) -> None:
        """Names a value that every tile has: `default`, unless the tile has its own."""
        self._fw_custom_layers.append(CustomDataLayer(name, default))
        self._fw_share_custom_layers()

    def get_custom_data_layers_count(self) -> int:
        """How many it has."""
        return len(self._fw_custom_layers)

    def get_custom_data_layer_by_name(self, layer_name: str) -> int:
        """The number of one, or -1."""
        return next((index for index, each in enumerate(self._fw_custom_layers) if each.name == layer_name), -1)

    def has_custom_data_layer_by_name(self, layer_name: str) -> bool:
        """Whether it has one of this name."""
        return self.get_custom_data_layer_by_name(layer_name) >= 0

    def get_custom_data_layer_name(self, layer_index: int) -> str:
        """The name of one."""
        return self._fw_custom_layers[layer_index].name

    def set_custom_data_layer_name(self, layer_index: int, layer_name: str) -> None:
        """Sets it."""
        self._fw_custom_layers[layer_index] = self._fw_custom_layers[layer_index]._replace(name=layer_name)
        self._fw_share_custom_layers()

    # Terrains

    def add_terrain_set(self) -> None:
        """Adds a last set of terrains that can meet each other."""
        self._fw_terrain_sets.append(TerrainSet())

    def get_terrain_sets_count(self) -> int:
        """How many it has."""
        return len(self._fw_terrain_sets)

    def get_terrain_set_mode(self, terrain_set: int) -> TerrainMode:
        """Where the tiles of a set must match."""
        return self._fw_terrain_sets[terrain_set].mode

    def set_terrain_set_mode(self, terrain_set: int, mode: TerrainMode) -> None:
        """Sets that."""
        self._fw_terrain_sets[terrain_set] = self._fw_terrain_sets[terrain_set]._replace(mode=TerrainMode(mode))
        self.emit_changed()

    def add_terrain(self, terrain_set: int, name: str = "") -> None:
        """Adds a last terrain to a set."""
        mode, names = self._fw_terrain_sets[terrain_set]
        self._fw_terrain_sets[terrain_set] = TerrainSet(mode, (*names, name))

    def get_terrains_count(self, terrain_set: int) -> int:
        """How many terrains a set has."""
        return len(self._fw_terrain_sets[terrain_set].names)

    def get_terrain_name(self, terrain_set: int, terrain_index: int) -> str:
        """What one is called."""
        return self._fw_terrain_sets[terrain_set].names[terrain_index]

    # Patterns and proxies

    def add_pattern(self, pattern: TileMapPattern) -> int:
        """Keeps a pattern, and returns its number."""
        self._fw_patterns.append(pattern)
        return len(self._fw_patterns) - 1

    def get_pattern(self, index: int = -1) -> TileMapPattern:
        """One that it keeps."""
        return self._fw_patterns[index]

    def get_patterns_count(self) -> int:
        """How many it keeps."""
        return len(self._fw_patterns)

    def map_tile_proxy(self, source_from: int, coords_from: Vector2Like, alternative_from: int) -> list[Any]:
        """The source, coordinates and alternative that replace a missing tile, by the proxies that Godot saved."""
        cell: tuple[int, ...] = Cell(source_from, *as_coords(coords_from), alternative_from)
        if self._fw_lacks(Cell(*cell)):
            cell = next(
                ((*self._fw_proxies[cell[:n]], *cell[n:]) for n in (4, 3, 1) if cell[:n] in self._fw_proxies), cell
            )
        return [cell[0], Vector2i(cell[1:3]), cell[3]]

    def _fw_atlases(self) -> dict[int, TileSetAtlasSource]:
        return {number: each for number, each in self._fw_sources.items() if isinstance(each, TileSetAtlasSource)}

    def _fw_has_scenes(self) -> bool:
        return len(self._fw_atlases()) < len(self._fw_sources)

    def _fw_described_tiles(self) -> Iterator[tuple[Cell, TileData]]:
        for source_id, source in self._fw_atlases().items():
            yield from ((Cell(source_id, *at, number), data) for at, number, data in source._fw_described_tiles())

    def _fw_lacks(self, cell: Cell) -> bool:
        source = self._fw_sources.get(cell.source_id)
        return source is None or not source.has_alternative_tile(cell[1:3], cell.alternative)

    def _fw_data_of(self, cell: Cell) -> TileData | None:
        """None for a scene, and for a missing tile if those are skipped. Otherwise a missing one raises."""
        if type(cell) is RuntimeCell and not self._fw_lacks(cell):
            return cell.data
        if self._fw_skipped is not None and self._fw_lacks(cell):
            if not self._fw_skipped:
                get_logger().warning("The tile set has no %s. Such cells are skipped.", describe(cell))
            self._fw_skipped.add(Cell(*cell))
            return None
        if isinstance(source := self.get_source(cell.source_id), TileSetAtlasSource):
            return source.get_tile_data(cell[1:3], cell.alternative)
        if self._fw_lacks(cell):
            raise ValueError(f"the tile set has no {describe(cell)}")
        return None

    def _fw_scene_of(self, cell: Cell) -> Any:
        source = self._fw_sources.get(cell.source_id)
        is_scene = isinstance(source, TileSetScenesCollectionSource) and cell[1:3] == (0, 0)
        return source._fw_scenes.get(cell.alternative) if is_scene else None  # type: ignore[union-attr]

    def _fw_share_custom_layers(self) -> None:
        for source in self._fw_atlases().values():
            source._fw_use_custom_layers(tuple(self._fw_custom_layers))

    def _fw_peering_bits(self, terrain_set: int) -> list[CellNeighbor]:
        unmatched = {TerrainMode.MATCH_CORNERS: 0, TerrainMode.MATCH_SIDES: 1}.get(
            self.get_terrain_set_mode(terrain_set)
        )
        return sorted(bit for bit in self._fw_lattice.offsets if bit % 2 != unmatched)

    def _fw_terrain_tiles(self, terrain_set: int) -> TerrainTiles:
        """Kept until the next change."""
        known: dict[int, TerrainTiles] = vars(self).setdefault("_fw_terrains", {})
        return known.get(terrain_set) or known.setdefault(terrain_set, TerrainTiles(self, terrain_set))

    @cached_property
    def _fw_lattice(self) -> Lattice:
        if self.tile_shape == TileShape.SQUARE:
            return Lattice(self.tile_size)
        breadth = self.tile_size[1 - self.tile_offset_axis]
        side = {TileShape.ISOMETRIC: 0, TileShape.HALF_OFFSET_SQUARE: breadth}.get(
            self.tile_shape, self.hex_side_length
        )
        side = breadth / 2 if side is None else side
        return StaggeredLattice(self.tile_size, side, self.tile_layout, self.tile_offset_axis)

    def _fw_cells_changed(self) -> None:
        vars(self).pop("_fw_lattice", None)
        self.emit_changed()


def describe(cell: Cell) -> str:
    alternative = f" with the alternative {cell.alternative}" if cell.alternative else ""
    return f"tile {cell[1:3]}{alternative} in source {cell.source_id}"
