"""`TileData`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from framework.core import Color, Property, Resource, Vector2
from framework.core.vector2 import Vector2Like, as_vector


def _as_polygons(polygons: Iterable[Iterable[Vector2Like]]) -> Sequence[Sequence[Vector2]]:
    return tuple(tuple(map(as_vector, polygon)) for polygon in polygons)


class TileData(Resource):
    """What a tile has besides its picture."""

    texture_origin = Property(Vector2.ZERO)
    """The point of the picture, from its middle, that lies on the middle of the cell."""
    modulate = Property(Color.WHITE)
    """Multiplies its colours."""
    y_sort_origin = Property(0.0, float)
    """The height by which it is sorted, down from the middle of its cell."""
    one_way = Property(False, bool)
    """Whether it can be passed from below."""
    collision_polygons = Property[Sequence[Sequence[Vector2]]]((), _as_polygons)
    """About the middle of the cell. To change one, assign them all."""

    _fw_fills_cell = False  # whether, with no polygons, it collides as its cell does, however it is flipped
    _fw_one_way_polygons: frozenset[int] = frozenset()

    def __init__(self, **properties: Any) -> None:
        self._fw_custom_data: dict[str, Any] = {}
        super().__init__(**properties)

    @property
    def custom_data(self) -> Mapping[str, Any]:
        """A copy of all that `set_custom_data` has kept. Setting it replaces that."""
        return dict(self._fw_custom_data)

    @custom_data.setter
    def custom_data(self, values: Mapping[str, Any]) -> None:
        self._fw_custom_data = dict(values)

    def add_collision_polygon(self, layer_id: int = 0) -> None:
        """Adds an empty polygon. A tile set has one physics layer, so `layer_id` is only for Godot's sake."""
        self.collision_polygons = [*self.collision_polygons, ()]

    def set_collision_polygon_points(self, layer_id: int, index: int, points: Iterable[Vector2Like]) -> None:
        """Replaces one polygon."""
        polygons = list(self.collision_polygons)
        polygons[index] = tuple(map(as_vector, points))
        self.collision_polygons = polygons

    def get_collision_polygons_count(self, layer_id: int = 0) -> int:
        """How many polygons it has."""
        return len(self.collision_polygons)

    def set_collision_polygon_one_way(self, layer_id: int, index: int, one_way: bool) -> None:
        """Makes one polygon a ledge. `one_way` on the tile makes them all so."""
        others = self._fw_one_way_polygons - {index}
        self._fw_one_way_polygons = others | {index} if one_way else others
        self.emit_changed()

    def is_collision_polygon_one_way(self, layer_id: int, index: int) -> bool:
        """Whether a polygon can be passed from below."""
        return self.one_way or index in self._fw_one_way_polygons

    def set_custom_data(self, name: str, value: Any) -> None:
        """Keeps a value of the game's own, such as damage."""
        self._fw_custom_data[name] = value

    def get_custom_data(self, name: str, default: Any = None) -> Any:
        """A value from `set_custom_data`, or `default` if this tile has none."""
        return self._fw_custom_data.get(name, default)

    def has_custom_data(self, name: str) -> bool:
        """Whether this tile has such a value."""
        return name in self._fw_custom_data
