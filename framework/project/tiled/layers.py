"""Builds a map's nodes, layer by layer."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from pytiled_parser.layer import ImageLayer, LayerGroup, TileLayer
from pytiled_parser.util import parse_color

from framework.canvas import Node2D, Parallax2D, Sprite2D, TileSetAtlasSource
from framework.core import AssetError, Color, Vector2
from framework.physics import TileMapLayer
from framework.project.tiled import document
from framework.project.tiled.nodes import TiledMap, TiledObject
from framework.project.tiled.objects import Classes, Objects, node_name, replacement_for
from framework.project.tiled.tilesets import FLIP_H, FLIP_V, TRANSPOSE, Tilesets, is_set, load_texture, plain_properties

_FLIPS = {
    FLIP_H: TileSetAtlasSource.TRANSFORM_FLIP_H,
    FLIP_V: TileSetAtlasSource.TRANSFORM_FLIP_V,
    TRANSPOSE: TileSetAtlasSource.TRANSFORM_TRANSPOSE,
}
_LAYER_SETTINGS = "collision_enabled", "collision_layer", "z_index", "y_sort_enabled"


def build_map(file: Path, classes: Classes) -> TiledMap:
    with document.blaming(file):
        builder = _Builder(file)
    for parent, source, is_solid in builder.objects:  # the game's own code runs here, and keeps its own tracebacks
        if (node := replacement_for(source, classes, file, is_solid)) is not None:
            parent.add_child(node)
    return builder.map


class _Builder:
    def __init__(self, file: Path) -> None:
        top = document.read(file, "map")
        fields = document.fields(top)
        if (orientation := fields.get("orientation", "orthogonal")) != "orthogonal":
            raise AssetError(f"{file}: only orthogonal maps can be loaded, and this one is {orientation}")
        document.check_tile_data(top, file)
        self.map = level = TiledMap(name=node_name(file.stem, "TiledMap"))
        level.map_size = Vector2(int(fields["width"]), int(fields["height"]))
        level.tile_size = Vector2(int(fields["tilewidth"]), int(fields["tileheight"]))
        level.properties = plain_properties(document.parse_properties(top))
        if color := fields.get("backgroundcolor"):
            level.background_color = Color.from_rgba8(*parse_color(color))
        level.layer_properties = self._layer_properties = dict[str, dict[str, Any]]()
        self._file, self._tilesets = file, Tilesets(top, file, level.tile_size)
        self._reader = Objects(file, self._tilesets)
        self.objects: list[tuple[Node2D, TiledObject, bool]] = []
        for raw in document.children(top, "layer"):
            self._add_layer(level, raw)

    def _add_layer(self, parent: Node2D, raw: document.Raw) -> None:
        if document.is_blank_image_layer(raw):
            return
        inner, objects = document.detach(raw, "layer"), document.detach(raw, "object")
        layer = document.parse(raw, "layer")
        properties = self._layer_properties[layer.name] = plain_properties(layer.properties)
        node: Node2D
        if isinstance(layer, TileLayer):
            node = self._tile_layer(layer)
            node.every_tile_collides = is_set(properties, "solid")
        elif isinstance(layer, ImageLayer):
            node = Sprite2D(texture=load_texture(layer.image, self._file, layer.transparent_color), centered=False)
        else:
            node = Node2D()
        node.name, node.visible, node.position = node_name(layer.name, "Layer"), layer.visible, Vector2(*layer.offset)
        tint = Color.from_rgba8(*layer.tint_color) if layer.tint_color else Color.WHITE
        node.modulate = tint.with_alpha(tint.a * layer.opacity)
        for name in _LAYER_SETTINGS:
            if name in properties and hasattr(node, name):
                node.set(name, is_set(properties, name) if name.endswith("enabled") else int(properties[name]))
        parent.add_child(_in_parallax(node, layer))
        for each in inner if isinstance(layer, LayerGroup) else ():
            self._add_layer(node, each)
        if getattr(layer, "draw_order", None) == "topdown":
            objects = _pictures_from_the_top(objects)
        sources = [self._reader.read(each) for each in objects]
        self.objects += [(node, source, is_set(properties, "solid")) for source in sources]

    def _tile_layer(self, layer: TileLayer) -> TileMapLayer:
        node: TileMapLayer = TileMapLayer(tile_set=self._tilesets.tile_set)
        known: dict[int, tuple[int, Vector2, int]] = {}
        blocks: list[tuple[Any, list[list[int]]]] = [(chunk.coordinates, chunk.data) for chunk in layer.chunks or ()]
        for (left, top), rows in blocks or [((0, 0), layer.data or [])]:
            for y, row in enumerate(rows, int(top)):
                for x, number in enumerate(row, int(left)):
                    if number:
                        if number not in known:
                            tile = self._tilesets.for_cell(number)
                            flips = sum(ours for theirs, ours in _FLIPS.items() if number & theirs)
                            known[number] = tile.source_id, tile.coords, flips
                        node.set_cell((x, y), *known[number])
        return node


def _pictures_from_the_top(objects: list[document.Raw]) -> list[document.Raw]:
    """Tile objects in the order that Tiled draws them. Other objects, which are not drawn, keep their places."""
    pictures = [each for each in objects if "gid" in document.fields(each)]
    in_order = iter(sorted(pictures, key=lambda each: float(document.fields(each).get("y", 0))))
    return [next(in_order) if "gid" in document.fields(each) else each for each in objects]


def _in_parallax(node: Node2D, layer: Any) -> Node2D:
    """The node itself or, if it scrolls at its own rate or repeats, a `Parallax2D` of the same name round it."""
    repeat = Vector2(bool(layer.repeat_x), bool(layer.repeat_y)) if isinstance(node, Sprite2D) else Vector2.ZERO
    if tuple(layer.parallax_factor) == (1, 1) and not repeat:
        return node
    parallax = Parallax2D(name=node.name, scroll_scale=Vector2(*layer.parallax_factor))
    if isinstance(node, Sprite2D):
        parallax.repeat_size = node.get_rect().size * repeat
    parallax.add_child(node)
    return parallax
