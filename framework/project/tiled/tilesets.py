"""A map's tilesets. A tile is read when it is first used, so that a fault in any other does no harm."""

from __future__ import annotations

from bisect import bisect_right
from contextlib import suppress
from functools import cached_property
from math import inf, radians
from pathlib import Path
from typing import Any, NamedTuple

from framework.canvas import AtlasTexture, Texture2D
from framework.core import AssetError, Rect2, Vector2
from framework.physics.polygons import convex_pieces
from framework.project.tiled import document
from framework.project.tiled.document import Raw, number, pair, whole
from framework.project.tiled.files import IMAGES, VALUES, Files, has_image
from framework.project.tiled.grid import isometric_projection
from framework.project.tiled.properties import Properties, switch
from framework.project.tiled.shapes import Outline, points_of, shape_of

FLIP_H, FLIP_V, TRANSPOSE, TURN = 1 << 31, 1 << 30, 1 << 29, 1 << 28
TILE_BITS = (1 << 28) - 1
_MAX_SHEET_TILES = 1 << 16


class Tile(NamedTuple):
    texture: Texture2D
    type: str
    defaults: dict[str, Any]
    """The properties of its class."""
    properties: dict[str, Any]
    outlines: list[Outline]
    """In its picture's pixels, from their middle."""
    frames: list[tuple[int, float]]
    """The ids of the tiles that it shows, each with its seconds."""
    weight: int
    """How many values it holds, which each object that shows it has again."""


class Tileset:
    """A sheet, which becomes one source of a `TileSet`, or a collection of images, which become one each."""

    def __init__(self, raw: Raw, file: Path, files: Files, properties: Properties, first_source: int) -> None:
        self.raw, self.file, self._properties, self._files = raw, file, properties, files
        self.name, self.is_sheet = str(raw.get("name", "")), has_image(raw)
        self.offset = pair(raw.get("tileoffset") or {})
        self._described, self._pictures, self._tiles = _tiles_in(raw), dict[int, Texture2D](), dict[int, Tile]()
        firsts = [0] if self.is_sheet else [key for key, each in self._described.items() if has_image(each)]
        files.count(IMAGES, len(firsts))
        self.source_ids = {tile_id: source_id for source_id, tile_id in enumerate(firsts, first_source)}
        """By the id of each source's first tile."""

    @cached_property
    def sheet(self) -> dict[str, Any]:
        """As the properties of a `TileSetAtlasSource`."""
        margin, gap = (Vector2.ONE * whole(self.raw, key) for key in ("margin", "spacing"))
        texture, size = self._files.texture_of(self.raw, self.file), pair(self.raw, "tilewidth", "tileheight", None)
        return {"texture": texture, "texture_region_size": size, "margins": margin, "separation": gap}

    @cached_property
    def columns_and_rows(self) -> tuple[int, int]:
        texture, size, margin, gap = self.sheet.values()
        columns, rows = map(int, (texture.get_size() - margin + gap) / (size + gap).max(Vector2.ONE))
        if min(*size, columns, rows) < 1 or columns * rows > _MAX_SHEET_TILES:
            raise AssetError(
                f'{self.file}: tileset "{self.name}" must cut its image into 1 to {_MAX_SHEET_TILES:,} tiles'
            )
        return columns, rows

    def has_tile(self, tile_id: int) -> bool:
        if not self.is_sheet:
            return tile_id in self.source_ids
        with document.blaming(self.file, f'tileset "{self.name}"'):
            columns, rows = self.columns_and_rows
        return 0 <= tile_id < columns * rows

    def place_of(self, tile_id: int) -> tuple[int, tuple[int, int]]:
        """Its source and its atlas coordinates."""
        if not self.is_sheet:
            return self.source_ids[tile_id], (0, 0)
        row, column = divmod(tile_id, self.columns_and_rows[0])
        return self.source_ids[0], (column, row)

    def picture(self, tile_id: int) -> Texture2D:
        if tile_id not in self._pictures:
            if not self.has_tile(tile_id):
                raise AssetError(f'{self.file}: tileset "{self.name}" has no tile {tile_id}')
            with document.blaming(self.file, f'tile {tile_id} of "{self.name}"'):
                self._pictures[tile_id] = self._cut(tile_id)
        return self._pictures[tile_id]

    def tile(self, tile_id: int) -> Tile:
        if tile_id not in self._tiles:
            with document.blaming(self.file, f'tile {tile_id} of "{self.name}"'):
                self._tiles[tile_id] = self._read(self._described.get(tile_id, {}), self.picture(tile_id))
        return self._tiles[tile_id]

    def fit(self, size: Vector2, box: Vector2) -> Rect2:
        """Where a picture of some size is drawn in a box, from the box's middle."""
        scale = box / size
        if self.raw.get("fillmode") == "preserve-aspect-fit":
            scale = Vector2.ONE * min(scale)
        return Rect2((self.offset - size / 2) * scale, size * scale)

    def _cut(self, tile_id: int) -> Texture2D:
        if self.is_sheet:
            texture, size, margin, gap = self.sheet.values()
            return AtlasTexture(texture, Rect2(margin + Vector2(*self.place_of(tile_id)[1]) * (size + gap), size))
        raw = self._described[tile_id]
        texture, part = self._files.texture_of(raw, self.file), Rect2(pair(raw), pair(raw, "width", "height"))
        if not part.has_area() or part.size == texture.get_size():
            return texture
        if not Rect2((0, 0), texture.get_size()).encloses(part):
            raise ValueError(f"{part} is not a part of a picture whose size is {texture.get_size()}")
        return AtlasTexture(texture, part)

    def _read(self, raw: Raw, texture: Texture2D) -> Tile:
        group, animation = raw.get("objectgroup") or {}, raw.get("animation") or []
        before = self._files.count(VALUES, len(animation)) - len(animation)
        frames = [(whole(each, "tileid"), max(number(each, "duration"), 0) / 1000 or inf) for each in animation]
        for tile_id, _ in frames:  # Tiled stays for ever on one that has no duration
            self.picture(tile_id)
        defaults = self._properties.defaults(kind := document.class_of(raw))
        properties = self._properties.stated(group, self.file, {}) | self._properties.stated(raw, self.file, defaults)
        outlines = [self._outline(each, texture.get_size()) for each in group.get("objects", [])]
        outlines = [each for each in outlines if each.points]
        return Tile(texture, kind, defaults, properties, outlines, frames, self._files.count(VALUES, 0) - before)

    def _outline(self, raw: Raw, size: Vector2) -> Outline:
        shape, start, turn = shape_of(raw), pair(raw), radians(number(raw, "rotation"))
        points = points_of(raw, shape, pair(raw, "width", "height"))
        if (grid := self.raw.get("grid") or {}).get("orientation") == "isometric":  # drawn on a cell at the tile's foot
            projection = isometric_projection(cell := pair(grid, "width", "height", None), 1)
            start, points = projection * start + Vector2(0, size.y - cell.y), tuple(map(projection.basis_xform, points))
        points = tuple(start - size / 2 + point.rotated(turn) for point in points)
        self._files.count(VALUES, len(points))
        if shape != "polyline":
            convex_pieces(points)  # refuses a crossed outline now, while its file is known
        properties = self._properties.of(raw, self.file, document.class_of(raw))
        return Outline(points, shape != "polyline", bool(switch(properties, "one_way")))


def _tiles_in(tileset: Raw) -> dict[int, Raw]:
    tiles = tileset.get("tiles") or {}
    if isinstance(tiles, list):
        return {whole(each, "id"): each for each in tiles}
    # Before Tiled 1.2, JSON had three objects, each by id.
    values, types = tileset.get("tileproperties", {}), tileset.get("tilepropertytypes", {})
    return {
        int(key): tiles.get(key, {}) | {"properties": values.get(key), "propertytypes": types.get(key)}
        for key in tiles | values
    }


class Numbering:
    """The tilesets of a map or a template, by their first global numbers. One that cannot be read is its error."""

    def __init__(self, tilesets: dict[int, Tileset | str], file: Path) -> None:
        self._tilesets, self._firsts, self._file = tilesets, sorted(tilesets), file

    def find(self, gid: int) -> tuple[Tileset, int]:
        """The tileset and id of a tile, whatever its flips."""
        gid &= TILE_BITS
        if index := bisect_right(self._firsts, gid):
            first = self._firsts[index - 1]
            if isinstance(tileset := self._tilesets[first], str):
                raise AssetError(tileset)
            if tileset.has_tile(gid - first):
                return tileset, gid - first
        raise AssetError(f"{self._file}: it uses tile {gid}, which none of its tilesets has")


class Tilesets:
    """All that a map and its templates name. Each file is read once."""

    def __init__(self, files: Files, properties: Properties) -> None:
        self.readable: list[Tileset] = []
        self._files, self._properties, self._next_source = files, properties, 0
        self._external: dict[Path, Tileset | str] = {}

    def numbering(self, listed: list[Raw], file: Path) -> Numbering:
        self._files.count(IMAGES, len(listed))
        return Numbering({whole(raw, "firstgid", 1): self._named(raw, file) for raw in listed}, file)

    def own_properties(self) -> dict[str, dict[str, Any]]:
        found: dict[str, dict[str, Any]] = {}
        for each in self.readable:
            with suppress(AssetError), document.blaming(each.file):
                found.setdefault(each.name, self._properties.of(each.raw, each.file))
        return found

    def _named(self, raw: Raw, named_in: Path) -> Tileset | str:
        if not raw.get("source"):
            return self._add(raw, named_in)
        try:
            file = self._files.find(raw["source"], "tileset", named_in)
        except AssetError as error:
            return str(error)
        if file not in self._external:
            self._external[file] = self._add(None, file)
        return self._external[file]

    def _add(self, embedded: Raw | None, file: Path) -> Tileset | str:
        try:
            with document.blaming(file):
                raw = document.read(file, "tileset") if embedded is None else embedded
                tileset = Tileset(raw, file, self._files, self._properties, self._next_source)
        except AssetError as error:
            return str(error)
        self.readable.append(tileset)
        self._next_source += len(tileset.source_ids)
        return tileset
