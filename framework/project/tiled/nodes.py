"""The nodes that a loaded map is made of."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from types import MappingProxyType
from typing import Any, Literal

from framework.canvas import Node2D
from framework.core import Color, Rect2, Vector2, Vector2i
from framework.physics import (
    CircleShape2D,
    CollisionPolygon2D,
    CollisionShape2D,
    ConcavePolygonShape2D,
    RectangleShape2D,
)
from framework.project.tiled.shapes import Outline
from framework.scene import Node


class TiledObject(Node2D):
    """An object from a map. A rectangle, ellipse or tile has its position at its centre, as other nodes do."""

    id = 0
    """Its number in the map."""
    type = ""
    """Its class in Tiled, or else its tile's."""
    shape: Literal["rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "tile", "text"] = "point"
    """What was drawn."""
    size = Vector2.ZERO
    """Its width and height."""
    points: tuple[Vector2, ...] = ()
    """Its outline, in its own coordinates."""
    text = ""
    """What a text object says."""
    properties: Mapping[str, Any] = MappingProxyType({})
    """Its custom properties, with those of its template, its tile and its class."""

    _fw_copied = "_fw_sort_origin", "_fw_is_projected", "_fw_tile_outlines"
    _fw_place_in_file = 0  # old maps have no ids
    _fw_is_projected = False  # so that a rectangle or a circle is one no longer
    _fw_tile_outlines: tuple[Outline, ...] = ()
    _fw_unstated: frozenset[str] = frozenset()  # the properties that only its class gives it

    def get_rect(self) -> Rect2:
        """Its area before rotation, in its layer's coordinates."""
        return Rect2(self.position - self.size / 2, self.size)

    def create_collision_shape(self) -> CollisionShape2D | CollisionPolygon2D | None:
        """A node with its outline, for a body or an area in its place. A point has none."""
        is_oval = self.shape == "ellipse" and self.size.x != self.size.y
        if self.shape in ("polyline", "polygon", "capsule") or is_oval or self._fw_is_projected:
            return _node_for(Outline(self.points, is_closed=self.shape != "polyline")) if self.points else None
        if not self.size or self.shape == "point":
            return None
        size, is_round = self.size.abs(), self.shape == "ellipse"
        return CollisionShape2D(shape=CircleShape2D(radius=size.x / 2) if is_round else RectangleShape2D(size=size))

    def create_collision_shapes(self) -> list[CollisionShape2D | CollisionPolygon2D]:
        """Nodes with the collision shapes of its tile, flipped and scaled with it; or else with its outline."""
        if self._fw_tile_outlines:
            return [_node_for(each) for each in self._fw_tile_outlines]
        return [] if (shape := self.create_collision_shape()) is None else [shape]


def _node_for(outline: Outline) -> CollisionShape2D | CollisionPolygon2D:
    if outline.is_closed:
        return CollisionPolygon2D(polygon=outline.points, one_way_collision=outline.is_one_way)
    segments = [point for pair in pairwise(outline.points) for point in pair]
    return CollisionShape2D(shape=ConcavePolygonShape2D(segments=segments), one_way_collision=outline.is_one_way)


class TiledMap(Node2D):
    """A loaded map. Its children are its layers, by name, from back to front."""

    map_size = Vector2i.ZERO
    """Its width and height in cells."""
    tile_size = Vector2.ZERO
    """The size of a cell in pixels."""
    background_color: Color | None = None
    """As set in Tiled. It is not drawn."""
    parallax_origin = Vector2.ZERO
    """While the middle of the view is here, layers with parallax are where they were drawn."""
    properties: Mapping[str, Any] = MappingProxyType({})
    """The map's custom properties."""
    layer_properties: Mapping[str, Mapping[str, Any]] = MappingProxyType({})
    """Each layer's custom properties, by its name. Layers that share one are also there by path, as `Night/Spawns`."""
    tileset_properties: Mapping[str, Mapping[str, Any]] = MappingProxyType({})
    """Each tileset's custom properties, by its name."""

    _fw_copied = ("_fw_rect",)
    _fw_rect: Rect2 | None = None

    def get_rect(self) -> Rect2:
        """Its area in pixels, in its own coordinates: what a camera's limits want. If infinite, what is painted."""
        return Rect2(Vector2.ZERO, self.map_size * self.tile_size) if self._fw_rect is None else self._fw_rect

    def get_objects(self, type: str | None = None) -> list[TiledObject]:
        """Its `TiledObject`s, or those of one class, by `id`. One that became a node of yours is not among them."""
        nodes: list[Node] = self.walk()
        found = (each for each in nodes if isinstance(each, TiledObject) and type in (None, each.type))
        return sorted(found, key=lambda each: (each.id, each._fw_place_in_file))
