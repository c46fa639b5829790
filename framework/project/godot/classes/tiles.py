"""Tile sets, and the cells of layers."""

from __future__ import annotations

from struct import iter_unpack

from framework.canvas import Texture2D, TileCells, TileSet, TileSetAtlasSource
from framework.core import Vector2, Vector2i
from framework.project.godot.properties import Properties

_FLAGS = 0x7000


def make_atlas_source(given: Properties) -> TileSetAtlasSource:
    source = TileSetAtlasSource(texture_region_size=given.take("texture_region_size", Vector2, Vector2(16, 16)))
    for place, tile in given.take_groups(r"(\d+:\d+)/").items():
        data = source.create_tile(Vector2i(*map(int, place.split(":"))))
        tile.drop("0", "next_alternative_id")
        data.texture_origin = tile.take("0/texture_origin", Vector2, Vector2.ZERO)
        for index, polygon in enumerate(tile.take_groups(r"0/physics_layer_0/polygon_(\d+)/").values()):
            data.add_collision_polygon(0)
            data.set_collision_polygon_points(0, index, polygon.take("points", list[Vector2], []))
            data.set_collision_polygon_one_way(0, index, polygon.take("one_way", bool, False))
    source.texture = given.take("texture", Texture2D, None)
    return source


def make_tile_set(given: Properties) -> TileSet:
    tile_set = TileSet()
    for name in given.names():
        if name.startswith("sources/"):
            tile_set.add_source(given.take(name, TileSetAtlasSource), int(name.removeprefix("sources/")))
    return tile_set


def adapt_layer(given: Properties) -> None:
    given.change("tile_map_data", bytes, _cells)


def _cells(data: bytes) -> TileCells:
    if len(data) % 12 != 2 or data[:2] != b"\0\0":
        raise ValueError("these are not the cells of a layer")
    cells = iter_unpack("<hhHHHH", data[2:])
    return TileCells({Vector2i(x, y): (*tile, flags & _FLAGS) for x, y, *tile, flags in cells})
