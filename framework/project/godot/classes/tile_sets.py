"""Tile sets and their sources."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from framework.canvas import (
    CanvasItemMaterial,
    CellNeighbor,
    TerrainMode,
    Texture2D,
    TileAnimationMode,
    TileData,
    TileMapPattern,
    TileSet,
    TileSetAtlasSource,
    TileSetScenesCollectionSource,
    TileSetSource,
)
from framework.canvas.tile_atlas import flipped
from framework.canvas.tile_lattice import Coords
from framework.core import Color, NodePath, Rect2, Rect2i, Resource, Vector2, Vector2i, Vector3, Vector3i
from framework.core.vector2 import Vector2Like
from framework.physics import PhysicsMaterial
from framework.physics.polygons import convex_pieces
from framework.project.godot.classes.tiles import MAX_LAYERS, NUMBER, numbered
from framework.project.godot.properties import Properties
from framework.project.scenes import PackedScene

MAX_CORNERS = 1024
_PLAIN = {
    **dict.fromkeys(("flip_h", "flip_v", "transpose"), bool),
    **dict.fromkeys(("z_index", "terrain_set", "terrain"), int),
    **dict.fromkeys(("y_sort_origin", "probability"), float),
    "texture_origin": Vector2,
    "modulate": Color,
    "material": CanvasItemMaterial,
}
# What a tile has in a custom data layer until it is given more, by the number of the layer's type in Godot.
_EMPTY_VALUES = {
    1: False,
    2: 0,
    3: 0.0,
    4: "",
    5: Vector2(),
    6: Vector2i(),
    7: Rect2(),
    8: Rect2i(),
    9: Vector3(),
    10: Vector3i(),
    20: Color.BLACK,
    21: "",
    22: NodePath(""),
    27: {},
    29: b"",
    **{number: [] for number in (28, *range(30, 39))},
}
_PROXY_LEVELS: dict[str, list[type]] = {"source": [int], "coords": [int, Vector2i], "alternative": [int, Vector2i, int]}


class SavedAtlasSource(TileSetAtlasSource):
    """As in Godot, it has only the tiles that were created, and a cell's flips turn a tile about that cell's middle."""

    def has_tile(self, atlas_coords: Vector2Like) -> bool:
        return tuple(atlas_coords) in self._fw_tiles

    def create_tile(self, atlas_coords: Vector2Like, size: Vector2Like = (1, 1)) -> TileData:
        if not self.has_tile(atlas_coords):
            x, y = Vector2i(atlas_coords)
            self._fw_tiles[x, y] = self._fw_adopt(TileData())
            self.emit_changed()
        return super().create_tile(atlas_coords, size)

    def _fw_tile_ids(self) -> Sequence[Coords]:
        return sorted(self._fw_tiles)

    def _fw_require_tile(self, coords: Coords) -> None:
        if coords not in self._fw_tiles:
            raise ValueError(f"this atlas has no tile {coords}: create_tile adds one")

    def _fw_picture_of(self, tile: Coords, frame: Coords) -> tuple[Texture2D | None, Rect2, Vector2, Vector2]:
        texture, *rest = super()._fw_picture_of(tile, frame)
        return texture if super().has_tile(frame) else None, *rest  # type: ignore[return-value]  # it may have shrunk

    def _fw_flipped(self, point: Vector2, data: TileData, flags: int) -> Vector2:
        return flipped(point, flags)


def make_atlas_source(given: Properties) -> TileSetAtlasSource:
    given.drop("use_texture_padding")
    source = SavedAtlasSource(texture_region_size=Vector2(16, 16))
    for place, tile in given.take_groups(rf"({NUMBER}:{NUMBER})/").items():
        with tile.source().blamed(TypeError):
            _read_tile(source, Vector2i(*map(int, place.split(":"))), tile)
    return source


def _read_tile(source: TileSetAtlasSource, coords: Vector2i, given: Properties) -> None:
    source.create_tile(coords, given.take("size_in_atlas", Vector2i, Vector2i.ONE))
    given.drop("next_alternative_id")
    numbers = dict.fromkeys(int(name) for name in given.names() if name.isdecimal() and len(name) < 10)
    given.drop(*map(str, numbers))
    described = {int(number): each for number, each in given.take_groups(f"({NUMBER})/").items()}
    for number in numbers | described:
        if number:
            source.create_alternative_tile(coords, number)
        if number in described:
            _read_data(source.get_tile_data(coords, number), described[number])
    if given.names():
        _read_animation(source, coords, given)


def _read_animation(source: TileSetAtlasSource, coords: Vector2i, given: Properties) -> None:
    source.set_tile_animation_columns(coords, given.take("animation_columns", int, 0))
    source.set_tile_animation_separation(coords, given.take("animation_separation", Vector2i, Vector2i.ZERO))
    source.set_tile_animation_speed(coords, given.take("animation_speed", float, 1.0))
    source.set_tile_animation_mode(coords, given.take("animation_mode", TileAnimationMode, TileAnimationMode.DEFAULT))
    given.drop("animation_frames_count")  # each frame has its line
    frames = numbered(given, "animation_frame_", 1024)
    source.set_tile_animation_frames_count(coords, max(frames, default=0) + 1)
    for index, frame in frames.items():
        source.set_tile_animation_frame_duration(coords, index, frame.take("duration", float, 1.0))


def _read_data(data: TileData, given: Properties) -> None:
    given.rename("texture_offset", "texture_origin")
    for layer_id, layer in numbered(given, "physics_layer_").items():
        _read_collision(data, layer_id, layer)
    for layer_id, layer in numbered(given, "navigation_layer_").items():
        with layer.source("polygon").blamed(TypeError):
            data.set_navigation_polygon(layer_id, layer.take("polygon", Resource, None))
    for name in given.names():
        with given.source(name).blamed(TypeError):
            _read_setting(data, name, given)


def _read_setting(data: TileData, name: str, given: Properties) -> None:
    number, bit = name.removeprefix("custom_data_"), name.removeprefix("terrains_peering_bit/").upper()
    if name in _PLAIN:
        setattr(data, name, given.take(name, _PLAIN[name]))
    elif number.isdecimal():
        if (value := given.take(name)) is not None:
            data.set_custom_data_by_layer_id(int(number), value)
    elif bit in CellNeighbor.__members__:
        data.set_terrain_peering_bit(CellNeighbor[bit], given.take(name, int))
    elif name.startswith("occlusion_layer_"):
        given.leave_out(name, "the light occlusion of tiles")
    elif name == "script" and given.take_unloaded(name) is not None:
        given.leave_out(name, "the script of a tile")


def _read_collision(data: TileData, layer_id: int, given: Properties) -> None:
    given.drop("polygons_count")
    if velocity := given.take("linear_velocity", Vector2, None):
        data.set_constant_linear_velocity(layer_id, velocity)
    if spin := given.take("angular_velocity", float, None):
        data.set_constant_angular_velocity(layer_id, spin)
    for polygon in numbered(given, "polygon_").values():
        source, points = polygon.source("points"), polygon.take("points", list[Vector2], [])
        if len(points) > MAX_CORNERS:
            source.fail(f"a tile's polygon has too many points: the limit is {MAX_CORNERS:,}")
        data.add_collision_polygon(layer_id)
        with source.blamed(TypeError):
            data.set_collision_polygon_points(layer_id, -1, points)
        if points and not _is_solid(tuple(points)):
            data.set_collision_polygon_points(layer_id, -1, ())
            given.file.report.leave_out("a tile's collision polygon", source, "crosses itself or has too few points")
        data.set_collision_polygon_one_way(layer_id, -1, polygon.take("one_way", bool, False))
        data.set_collision_polygon_one_way_margin(layer_id, -1, max(polygon.take("one_way_margin", float, 1.0), 0.0))


@lru_cache(maxsize=256)
def _is_solid(points: tuple[Vector2, ...]) -> bool:
    try:
        return len(points) > 2 and bool(convex_pieces(points))
    except ValueError:
        return False


def make_scenes_source(given: Properties) -> TileSetScenesCollectionSource:
    source = TileSetScenesCollectionSource()
    for scene_id, tile in given.take_groups(f"scenes/({NUMBER})/").items():
        tile.drop("display_placeholder")
        source.set_scene_tile_scene(int(scene_id), tile.take("scene", PackedScene, None))
    return source


def make_tile_set(given: Properties) -> TileSet:
    tile_set = TileSet()
    tile_set._fw_skipped = set()
    given.drop("uv_clipping")  # no tile ever shows its neighbour in the atlas
    for index, layer in _filled(given, "physics_layer_"):
        tile_set.add_physics_layer()
        if layer is not None:
            with layer.source().blamed():
                _read_physics_layer(tile_set, index, layer)
    for _, layer in _filled(given, "navigation_layer_"):
        with (layer or given).source("layers").blamed():
            tile_set.navigation_layers += (1 if layer is None else layer.take("layers", int, 1),)
    for _, layer in _filled(given, "custom_data_layer_"):
        name, kind = ("", 0) if layer is None else (layer.take("name", str, ""), layer.take("type", int, 0))
        tile_set.add_custom_data_layer(name, _EMPTY_VALUES.get(kind))
    for index, terrains in _filled(given, "terrain_set_"):
        tile_set.add_terrain_set()
        if terrains is not None:
            _read_terrains(tile_set, index, terrains)
    for name in given.names():
        if name.removeprefix("sources/").isdecimal():
            tile_set.add_source(_required(given, name, TileSetSource), int(name.removeprefix("sources/")))
        elif name.removeprefix("pattern_").isdecimal():
            tile_set.add_pattern(_required(given, name, TileMapPattern))
        elif name.startswith("occlusion_layer_"):
            given.drop(name)  # the tiles that have any are reported
    for level, shape in _PROXY_LEVELS.items():
        with given.source(name := f"tile_proxies/{level}_level").blamed(TypeError):
            ends = [_start_of_cell(each, shape) for each in given.take(name, list, [])]
            tile_set._fw_proxies.update(zip(ends[::2], ends[1::2], strict=True))
    return tile_set


def _read_physics_layer(tile_set: TileSet, index: int, given: Properties) -> None:
    tile_set.set_physics_layer_collision_layer(index, given.take("collision_layer", int, 1))
    tile_set.set_physics_layer_collision_mask(index, given.take("collision_mask", int, 1))
    tile_set.set_physics_layer_physics_material(index, given.take("physics_material", PhysicsMaterial, None))


def _read_terrains(tile_set: TileSet, index: int, given: Properties) -> None:
    tile_set.set_terrain_set_mode(index, given.take("mode", TerrainMode, TerrainMode.MATCH_CORNERS_AND_SIDES))
    for _, terrain in _filled(given, "terrain_"):
        tile_set.add_terrain(index, "" if terrain is None else terrain.take("name", str, ""))
        if terrain is not None:
            terrain.drop("color")


def _filled(given: Properties, prefix: str) -> list[tuple[int, Properties | None]]:
    """One that has only defaults may not have been saved."""
    found = numbered(given, prefix, MAX_LAYERS)
    return [(index, found.get(index)) for index in range(max(found, default=-1) + 1)]


def _required(given: Properties, name: str, kind: type) -> Any:
    source = given.source(name)
    return given.take(name, kind) or source.fail(f"{name}: it takes {kind.__name__}, and this is null")


def _start_of_cell(value: Any, shape: list[type]) -> tuple[int, ...]:
    parts = value if type(value) is list else [value]
    if list(map(type, parts)) != shape:
        raise TypeError(f"{value!r:.80} is not a proxy's tile")
    return tuple(number for part in parts for number in (part if type(part) is Vector2i else [part]))
