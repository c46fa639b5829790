"""Reads a map into a plan, layer by layer."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from weakref import finalize

from pytiled_parser.layer import ImageLayer, LayerGroup, TileLayer
from pytiled_parser.util import parse_color

from framework.canvas import Node2D, Parallax2D, Sprite2D, TileSetAtlasSource
from framework.core import AssetError, Color, Vector2, Vector2i
from framework.core.assets import resource_path_of
from framework.physics import TileMapLayer
from framework.project.tiled import document
from framework.project.tiled.nodes import TiledMap
from framework.project.tiled.objects import Objects, node_name, plan_for
from framework.project.tiled.stand_ins import Drawn, ObjectPlan
from framework.project.tiled.tilesets import FLIP_H, FLIP_V, TRANSPOSE, Tilesets, is_set, plain_properties
from framework.scene.plan import NodePlan, ScenePlan

_FLIPS = {
    FLIP_H: TileSetAtlasSource.TRANSFORM_FLIP_H,
    FLIP_V: TileSetAtlasSource.TRANSFORM_FLIP_V,
    TRANSPOSE: TileSetAtlasSource.TRANSFORM_TRANSPOSE,
}
_LAYER_SETTINGS = "collision_enabled", "collision_layer", "z_index", "y_sort_enabled"


def read_map(file: Path, folder: Path) -> tuple[ScenePlan, list[Path]]:
    """Its plan, and the other files that went into that."""
    with document.blaming(file):
        reader = _Reader(file)
    return ScenePlan(reader.root, resource_path_of(file, folder)), reader.tilesets.files


class _Reader:
    def __init__(self, file: Path) -> None:
        top = document.read(file, "map")
        fields = document.fields(top)
        if (orientation := fields.get("orientation", "orthogonal")) != "orthogonal":
            raise AssetError(f"{file}: only orthogonal maps can be loaded, and this one is {orientation}")
        document.check_tile_data(top, file)
        map_size = Vector2i(int(fields["width"]), int(fields["height"]))
        tile_size = Vector2(int(fields["tilewidth"]), int(fields["tileheight"]))
        values: dict[str, Any] = {"map_size": map_size, "tile_size": tile_size}
        values["properties"] = plain_properties(document.parse_properties(top))
        if color := fields.get("backgroundcolor"):
            values["background_color"] = Color.from_rgba8(*parse_color(color))
        values["layer_properties"] = self._layer_properties = dict[str, dict[str, Any]]()
        self._file, self._source, self.tilesets = file, document.source_of(file), Tilesets(top, file, tile_size)
        self._objects = Objects(file, self.tilesets)
        layers = self._layers(document.children(top, "layer"))
        self.root = plan_for(TiledMap, node_name(file.stem, "TiledMap"), self._source, values, layers)

    def _layers(self, layers: list[document.Raw]) -> list[NodePlan]:
        return [self._layer(raw) for raw in layers if not document.is_blank_image_layer(raw)]

    def _layer(self, raw: document.Raw) -> NodePlan:
        inner, objects = document.detach(raw, "layer"), document.detach(raw, "object")
        layer = document.parse(raw, "layer")
        properties = self._layer_properties[layer.name] = plain_properties(layer.properties)
        make: Callable[[], Node2D] = Node2D
        values: dict[str, Any] = {}
        repeat_size, is_solid = Vector2.ZERO, is_set(properties, "solid")
        if isinstance(layer, TileLayer):
            make, values = self._cells(layer), {"tile_set": self.tilesets.recipe, "every_tile_collides": is_solid}
        elif isinstance(layer, ImageLayer):
            texture = self.tilesets.load_texture(layer.image, self._file, layer.transparent_color)
            make, values = Sprite2D, {"texture": texture, "centered": False}
            repeat_size = texture.get_size() * Vector2(bool(layer.repeat_x), bool(layer.repeat_y))
        tint = Color.from_rgba8(*layer.tint_color) if layer.tint_color else Color.WHITE
        values |= {"visible": layer.visible, "position": Vector2(*layer.offset)}
        values["modulate"] = tint.with_alpha(tint.a * layer.opacity)
        for name in _LAYER_SETTINGS:
            if name in properties and hasattr(TileMapLayer if isinstance(layer, TileLayer) else Node2D, name):
                values[name] = is_set(properties, name) if name.endswith("enabled") else int(properties[name])
        children = self._layers(inner) if isinstance(layer, LayerGroup) else []
        if getattr(layer, "draw_order", None) == "topdown":
            objects = _pictures_from_the_top(objects)
        children += [ObjectPlan(Drawn(self._objects.read(each), self._file, is_solid), {}) for each in objects]
        plan = plan_for(make, node_name(layer.name, "Layer"), self._source, values, children)
        if tuple(layer.parallax_factor) == (1, 1) and not repeat_size:
            return plan
        scrolling = {"scroll_scale": Vector2(*layer.parallax_factor)}
        if make is Sprite2D:
            scrolling["repeat_size"] = repeat_size
        return plan_for(Parallax2D, plan.name, self._source, scrolling, [plan])

    def _cells(self, layer: TileLayer) -> Callable[[], TileMapLayer]:
        """What makes a node with these cells. Copying one is far quicker than setting each cell again."""
        node: TileMapLayer = TileMapLayer()
        known: dict[int, tuple[int, Vector2i, int]] = {}
        blocks: list[tuple[Any, list[list[int]]]] = [(chunk.coordinates, chunk.data) for chunk in layer.chunks or ()]
        for (left, top), rows in blocks or [((0, 0), layer.data or [])]:
            for y, row in enumerate(rows, int(top)):
                for x, number in enumerate(row, int(left)):
                    if number:
                        if number not in known:
                            tile = self.tilesets.for_cell(number)
                            flips = sum(ours for theirs, ours in _FLIPS.items() if number & theirs)
                            known[number] = tile.source_id, tile.coords, flips
                        node.set_cell((x, y), *known[number])
        finalize(make := partial(node.duplicate), node.free)
        return make


def _pictures_from_the_top(objects: list[document.Raw]) -> list[document.Raw]:
    """Tile objects in the order that Tiled draws them. Other objects, which are not drawn, keep their places."""
    pictures = [each for each in objects if "gid" in document.fields(each)]
    in_order = iter(sorted(pictures, key=lambda each: float(document.fields(each).get("y", 0))))
    return [next(in_order) if "gid" in document.fields(each) else each for each in objects]
