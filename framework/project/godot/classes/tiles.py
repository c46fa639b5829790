"""The cells of layers, maps and patterns."""

from __future__ import annotations

from functools import cache
from struct import error as StructError
from struct import iter_unpack, pack
from typing import Any

from framework.canvas import TileCells, TileMapPattern, TileSet
from framework.canvas.tile_cells import Cell
from framework.canvas.tile_lattice import Coords
from framework.canvas.tile_set import describe
from framework.core import Color
from framework.project.godot.properties import Properties
from framework.scene.source import Source

MAX_LAYERS = 256
NUMBER = r"\d{1,9}"
_NO_SOURCE = 0xFFFF
_QUADRANT_SIZE = 16
_NEWEST_FORMAT = 2
_LAYER_SETTINGS = {
    **dict.fromkeys(("enabled", "navigation_enabled", "y_sort_enabled"), bool),
    "modulate": Color,
    "y_sort_origin": float,
    "z_index": int,
}
# Occlusion is reported where a tile has some, and the quadrants are only for Godot's own speed.
_IDLE = "occlusion_enabled", "physics_quadrant_size"
_DEBUG_SHAPES, _FORCE_SHOW = ("collision_visibility_mode", "navigation_visibility_mode"), 1


def numbered(given: Properties, prefix: str, limit: int = MAX_LAYERS) -> dict[int, Properties]:
    """Takes `prefix0/...`, `prefix1/...` and so on."""
    groups = {int(number): each for number, each in given.take_groups(f"{prefix}({NUMBER})/").items()}
    for number, group in groups.items():
        if number >= limit:
            group.source().fail(f"{prefix}{number} is too high a number: the limit is {limit - 1}")
    return groups


def adapt_layer(given: Properties) -> None:
    tile_set = _begin(given)
    if "tile_map_data" in given:
        source, data = given.source("tile_map_data"), given.take("tile_map_data", bytes, b"")
        if data[:2] not in (b"", b"\0\0"):
            source.fail("tile_map_data is in a newer format than loads")
        given.put("tile_map_data", _cells(_unpacked(data[2:], source), tile_set, given, source), source)


def adapt_map(given: Properties) -> None:
    given.rename("cell_quadrant_size", "rendering_quadrant_size")
    tile_set, at, version = _begin(given), given.source("format"), given.take("format", int, _NEWEST_FORMAT)
    if not 0 <= version <= _NEWEST_FORMAT:
        at.fail(f"the format of this map is {version}, and those that load are 0 to {_NEWEST_FORMAT}")
    given.rename("tile_data", "layer_0/tile_data")
    layers = {}
    for index, layer in numbered(given, "layer_").items():
        layer.drop(*_IDLE)
        layer.rename("name", "title")
        names = (_LAYER_SETTINGS | {"title": str}).items()
        values: dict[str, Any] = {name: layer.take(name, kind) for name, kind in names if name in layer}
        if "tile_data" in layer:
            source = layer.source("tile_data")
            values["tile_map_data"] = _cells(_from_numbers(layer, version), tile_set, given, source)
        layers[index] = values
    given.put("_fw_layer_settings", layers)


def make_pattern(given: Properties) -> TileMapPattern:
    pattern = TileMapPattern()
    pattern._fw_tiles = _from_numbers(given, _NEWEST_FORMAT)
    return pattern


def _begin(given: Properties) -> TileSet | None:
    """Returns the tile set that the file gives the node, which is then set before the cells."""
    given.drop(*_IDLE)
    for name in _DEBUG_SHAPES:
        source = given.source(name)
        if given.take(name, int, 0) == _FORCE_SHOW:
            given.file.report.leave_out(f"{given.kind}.{name}", source)
    given.default("rendering_quadrant_size", _QUADRANT_SIZE)
    if "tile_set" not in given:
        return None
    source, tile_set = given.source("tile_set"), given.take("tile_set", TileSet, None)
    given.put("tile_set", tile_set, source)
    return tile_set  # type: ignore[no-any-return]


def _cells(tiles: dict[Coords, Cell], tile_set: TileSet | None, given: Properties, source: Source) -> TileCells:
    cells, kinds = TileCells(), dict.fromkeys(tiles.values())
    has_blanks = any(each.source_id < 0 for each in kinds)
    cells._fw_tiles = {place: each for place, each in tiles.items() if each.source_id >= 0} if has_blanks else tiles
    if tile_set is None or tile_set._fw_skipped is None:
        return cells
    if missing := [each for each in kinds if each.source_id >= 0 and tile_set._fw_lacks(each)]:
        more = f" (like {len(missing) - 1} more)" if len(missing) > 1 else ""
        given.file.report.leave_out(f"the {describe(missing[0])}{more}", source, "is no longer in its tile set")
        tile_set._fw_skipped.update(missing)
    return cells


def _unpacked(data: bytes, source: Source) -> dict[Coords, Cell]:
    """Each cell is six 16-bit numbers: its place, its source, its place in that, and its alternative."""
    if len(data) % 12:
        source.fail("the cells are cut short")
    kind_of = cache(_kind_of)
    return {(x, y): kind_of(tile) for x, y, tile in iter_unpack("<hh8s", data)}


def _kind_of(tile: bytes) -> Cell:
    cell = Cell(*next(iter_unpack("<4H", tile)))
    return Cell(-1, -1, -1, -1) if _NO_SOURCE in cell else cell


def _from_numbers(given: Properties, version: int) -> dict[Coords, Cell]:
    """The same, as 32-bit numbers. In the formats before that, a tile's flips are above its id."""
    source, numbers = given.source("tile_data"), given.take("tile_data", list, [])
    try:
        data = pack(f"<{len(numbers)}i", *numbers)
    except StructError:
        source.fail("tile_data takes whole numbers of 32 bits")
    if version == _NEWEST_FORMAT:
        return _unpacked(data, source)
    if len(numbers) % (version + 2):
        source.fail("the cells are cut short")
    cells = iter_unpack("<hhIHH" if version else "<hhI", data)
    return {(x, y): Cell(tile & 0x1FFF_FFFF, *(at or (0, 0)), tile >> 29) for x, y, tile, *at in cells}  # type: ignore[call-arg]
