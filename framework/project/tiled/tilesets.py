"""Turns a map's tilesets into the recipe for one `TileSet`."""

from __future__ import annotations

from bisect import bisect_right
from math import radians, tau
from pathlib import Path
from typing import Any, NamedTuple

from pytiled_parser import tiled_object
from pytiled_parser.tileset import Tile, Tileset

from framework.canvas import AtlasTexture, Texture2D, TileSet, TileSetAtlasSource
from framework.core import AssetError, Color, Rect2, Vector2, Vector2i
from framework.core.assets import find_asset
from framework.physics.polygons import convex_pieces
from framework.project.tiled import document
from framework.scene.plan import Recipe

FLIP_H, FLIP_V, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29
TILE_BITS = (1 << 28) - 1
_ELLIPSE_SIDES = 16


class Sheet(NamedTuple):
    tileset: Tileset
    file: Path


class PlacedTile(NamedTuple):
    """A tile of Tiled's, and where it went in the `TileSet`."""

    source_id: int
    coords: Vector2i
    texture: Texture2D
    tile: Tile
    tileset: Tileset


class Tilesets:
    def __init__(self, top: document.Raw, file: Path, cell_size: Vector2) -> None:
        self._file, self._cell_size = file, cell_size
        self._sources: list[dict[str, Any]] = []  # as `_make_source` takes them
        self.recipe = Recipe(_make_tile_set, {"size": cell_size, "sources": self._sources}, document.source_of(file))
        self.files: list[Path] = []
        """All that the map has led to."""
        self._external: dict[Path, Sheet] = {}
        self._placed: dict[tuple[int, int], PlacedTile] = {}
        self.sheets = self.sheets_of(top, file)
        """By first tile number."""

    def find_file(self, path: str | Path, kind: str, named_in: Path) -> Path:
        self.files.append(find_asset(path, f"{kind} (named in {named_in.name})", named_in.parent))
        return self.files[-1]

    def load_texture(self, path: Path, named_in: Path, transparent: tuple[int, ...] | None) -> Texture2D:
        texture = Texture2D(self.find_file(path, "image", named_in))
        if transparent is None:
            return texture
        import numpy
        from PIL import Image

        pixels = numpy.array(texture.image)
        pixels[(pixels[..., :3] == transparent[:3]).all(axis=-1)] = 0
        return Texture2D(Image.fromarray(pixels))

    def sheets_of(self, top: document.Raw, file: Path) -> dict[int, Sheet]:
        """The tilesets that a map or a template names."""
        sheets = {}
        for raw in document.children(top, "tileset"):
            if source := document.fields(raw).get("source"):
                path = self.find_file(source, "tileset", file).resolve()
                if path not in self._external:
                    with document.blaming(path):
                        self._external[path] = self._add(document.read(path, "tileset"), path)
                sheet = self._external[path]
            else:
                sheet = self._add(raw, file)
            sheets[int(document.fields(raw).get("firstgid", 1))] = sheet
        return dict(sorted(sheets.items()))

    def find(self, number: int, sheets: dict[int, Sheet]) -> PlacedTile:
        """The tile with one of Tiled's global numbers, whatever its flips."""
        number, firsts = number & TILE_BITS, list(sheets)
        if index := bisect_right(firsts, number):
            first = firsts[index - 1]
            if placed := self._placed.get((id(sheets[first].tileset), number - first)):
                return placed
        raise AssetError(f"{self._file}: it uses tile {number}, which none of its tilesets has")

    def for_cell(self, number: int) -> PlacedTile:
        """`find` for a tile layer. An oblong tile that is turned on its side needs a copy, to stand on its cell."""
        placed = self.find(number, self.sheets)
        width, height = placed.texture.get_size()
        if number & TRANSPOSE and width != height:
            placed = self._on_its_own(placed.texture, placed.tile, placed.tileset)
            self._describe(placed, Vector2(height, width))
        return placed

    def _add(self, raw: document.Raw, file: Path) -> Sheet:
        tileset: Tileset = document.parse(raw, "tileset", firstgid=1)
        first = len(self._sources)
        tiles, size = tileset.tiles or {}, Vector2(tileset.tile_width, tileset.tile_height)
        if tileset.image is not None:
            margin, gap = Vector2.ONE * tileset.margin, Vector2.ONE * tileset.spacing
            texture = self.load_texture(tileset.image, file, tileset.transparent_color)
            columns, rows = map(int, (texture.get_size() - margin + gap) / (size + gap))
            if min(size) < 1 or min(columns, rows) < 1 or columns * rows > 1 << 16:
                raise AssetError(f'{file}: tileset "{tileset.name}" must cut its image into 1 to 65,536 tiles')
            source_id = self._add_source(texture=texture, texture_region_size=size, margins=margin, separation=gap)
            columns = min(tileset.columns or columns, columns)
            for number in range(columns * rows):
                coords = Vector2i(number % columns, number // columns)
                part = AtlasTexture(texture, Rect2(margin + coords * (size + gap), size))
                self._place(PlacedTile(source_id, coords, part, tiles.get(number) or Tile(id=number), tileset))
            for number, tile in tiles.items():
                if tile.animation and number < columns * rows:
                    frames = [(divmod(each.tile_id, columns)[::-1], each.duration / 1000) for each in tile.animation]
                    self._sources[source_id]["animations"][divmod(number, columns)[::-1]] = frames
        for tile in tiles.values():
            if tile.image is not None:
                texture = self.load_texture(tile.image, file, None)
                if tile.width and tile.height and (tile.width, tile.height) != texture.get_size():
                    texture = AtlasTexture(texture, Rect2(tile.x, tile.y, tile.width, tile.height))
                self._place(self._on_its_own(texture, tile, tileset))
        _make_tile_set(self._cell_size, self._sources[first:])  # refuses what it would later, while its file is known
        return Sheet(tileset, file)

    def _add_source(self, **properties: Any) -> int:
        self._sources.append({"properties": properties, "tiles": {}, "animations": {}})
        return len(self._sources) - 1

    def _on_its_own(self, texture: Texture2D, tile: Tile, tileset: Tileset) -> PlacedTile:
        source_id = self._add_source(texture=texture, texture_region_size=texture.get_size())
        return PlacedTile(source_id, Vector2i.ZERO, texture, tile, tileset)

    def _place(self, placed: PlacedTile) -> None:
        self._placed[id(placed.tileset), placed.tile.id] = placed
        self._describe(placed, placed.texture.get_size())

    def _describe(self, placed: PlacedTile, shown_size: Vector2) -> None:
        tile, size, cell = placed.tile, placed.texture.get_size(), self._cell_size
        # Tiled stands a tile on the bottom left corner of its cell.
        middle = (shown_size - cell) * Vector2(0.5, -0.5) + Vector2(*placed.tileset.tile_offset or (0, 0))
        if middle or tile.properties or tile.objects or tile.class_:
            custom_data = plain_properties(tile.properties) | ({"class": tile.class_} if tile.class_ else {})
            outlines, is_one_way = _collision_of(tile, Rect2(middle - size / 2, size))
            self._sources[placed.source_id]["tiles"][placed.coords] = -middle, custom_data, outlines, is_one_way


def _make_tile_set(size: Vector2, sources: list[dict[str, Any]]) -> TileSet:
    tile_set = TileSet(tile_size=size)
    for each in sources:
        tile_set.add_source(_make_source(**each))
    return tile_set


def _make_source(properties: dict[str, Any], tiles: dict[Any, Any], animations: dict[Any, Any]) -> TileSetAtlasSource:
    source = TileSetAtlasSource(**properties)
    for coords, (origin, custom_data, outlines, is_one_way) in tiles.items():
        data = source.get_tile_data(coords)
        data.texture_origin, data.collision_polygons, data.one_way = origin, outlines, is_one_way
        for name, value in custom_data.items():
            data.set_custom_data(name, value)
    for coords, frames in animations.items():
        source.set_tile_animation(coords, frames)
    return source


def _collision_of(tile: Tile, picture: Rect2) -> tuple[list[list[Vector2]], bool]:
    """Its outlines, and whether they are ledges."""
    objects = getattr(tile.objects, "tiled_objects", [])
    outlines = []
    for each in objects:
        start, turn = picture.position + Vector2(*each.coordinates), radians(each.rotation)
        points = [start + point.rotated(turn) for point in outline_of(each)]
        if isinstance(each, tiled_object.Polyline):
            outlines += [points[index : index + 2] for index in range(len(points) - 1)]
        elif points:
            convex_pieces(points)  # refuses a crossed outline now, while its file is known
            outlines.append(points)
    is_one_way = any(is_set(each.properties, "one_way") for each in (tile, *objects))
    if not outlines and (is_one_way or is_set(tile.properties, "solid")):
        outlines = [[picture.position + picture.size * corner for corner in _CORNERS]]
    return outlines, is_one_way


_CORNERS = Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 1)


def outline_of(shape: tiled_object.TiledObject) -> list[Vector2]:
    """An object's corners, from its own origin. A point has none."""
    size = Vector2(*shape.size)
    if isinstance(shape, tiled_object.Polygon | tiled_object.Polyline):
        return [Vector2(*point) for point in shape.points]
    if not size:
        return []
    if isinstance(shape, tiled_object.Ellipse):
        return [(Vector2.from_angle(tau * i / _ELLIPSE_SIDES) + Vector2.ONE) * size / 2 for i in range(_ELLIPSE_SIDES)]
    return [size * corner for corner in _CORNERS]


def is_set(properties: dict[str, Any] | None, name: str) -> bool:
    """Whether a property is on, be it a tick box or typed as text."""
    return any(key.lower() == name and str(value).lower() in ("true", "1") for key, value in (properties or {}).items())


def plain_properties(properties: dict[str, Any] | None) -> dict[str, Any]:
    """Properties with our own colours, and paths as text."""
    return {name: _plain(value) for name, value in (properties or {}).items()}


def _plain(value: Any) -> Any:
    match value:
        case tuple():
            return Color.from_rgba8(*value)
        case Path():
            return value.as_posix()
        case dict():
            return plain_properties(value)
        case list():
            return [_plain(each) for each in value]
    return value
