"""`TileData`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from operator import index as whole
from typing import Any, NamedTuple

from framework.canvas.item import CanvasItemMaterial
from framework.canvas.tile_lattice import CellNeighbor
from framework.collision.limits import bounded, bounded_points, bounded_size, bounded_vector
from framework.core import Color, Property, Resource, Vector2
from framework.core.conversions import finite, finite_vector, none_or, not_negative
from framework.core.resource import follow_instead
from framework.core.vector2 import Vector2Like


class Polygon(NamedTuple):
    points: tuple[Vector2, ...] = ()
    is_one_way: bool = False
    margin: float = 1.0


class Collision(NamedTuple):
    """A tile's, in one physics layer."""

    polygons: tuple[Polygon, ...] = ()
    velocity: Vector2 = Vector2.ZERO
    spin: float = 0.0


class CustomDataLayer(NamedTuple):
    name: str = ""
    default: Any = None


_NO_COLLISION = Collision()


class TileData(Resource):
    """What a tile has besides its picture. A `layer_id` counts its tile set's layers of one kind."""

    texture_origin = Property(Vector2.ZERO, finite_vector)
    """The point of the picture, from its middle, that lies on the middle of the cell."""
    modulate = Property(Color.WHITE)
    """Multiplies its colours."""
    material = Property[CanvasItemMaterial | None](None, none_or(CanvasItemMaterial))
    """In place of its layer's."""
    z_index = Property(0, whole)
    """Added to its layer's."""
    y_sort_origin = Property(0.0, finite)
    """The height by which it is sorted, down from the middle of its cell."""
    flip_h = Property(False, bool)
    """Mirrors its picture left to right, and leaves its collision as it is."""
    flip_v = Property(False, bool)
    """The same, top to bottom."""
    transpose = Property(False, bool)
    """Swaps the x and y of its picture, before any flip."""
    one_way = Property(False, bool)
    """Whether it can be passed from below."""
    walkable = Property(False, bool)
    """Whether agents can walk on its whole cell, if it has no polygon in the first navigation layer."""
    terrain_set = Property(-1, whole)
    """Which of its tile set's terrain sets it is in, or -1."""
    terrain = Property(-1, whole)
    """The terrain of that set at its middle, or -1."""
    probability = Property(1.0, not_negative)
    """Its weight among the tiles that fit a painted cell equally well."""

    _fw_fills_cell = False  # whether, with no polygons, it collides as its cell does, however it is flipped
    _fw_custom_layers: Sequence[CustomDataLayer] = ()

    def __init__(self, **properties: Any) -> None:
        self._fw_custom_data: dict[str | int, Any] = {}  # by the number of its layer, if it has one
        self._fw_collision: dict[int, Collision] = {}
        self._fw_peering_bits: dict[CellNeighbor, int] = {}
        self._fw_navigation: dict[int, Resource | None] = {}
        super().__init__(**properties)

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        for polygon in self._fw_navigation.values():
            follow_instead(self, "_fw_changed", None, polygon)

    # Collision

    @property
    def collision_polygons(self) -> Sequence[Sequence[Vector2]]:
        """Those of the first physics layer, about the middle of the cell. To change one, assign them all."""
        return tuple(each.points for each in self._fw_collision_in(0).polygons)

    @collision_polygons.setter
    def collision_polygons(self, polygons: Sequence[Sequence[Vector2]]) -> None:
        old = iter(self._fw_collision_in(0).polygons)
        new = (next(old, Polygon())._replace(points=bounded_points(each)) for each in polygons)
        self._fw_set_collision(0, polygons=tuple(new))

    def get_collision_polygons_count(self, layer_id: int = 0) -> int:
        """How many polygons it has."""
        return len(self._fw_collision_in(layer_id).polygons)

    def set_collision_polygons_count(self, layer_id: int, count: int) -> None:
        """Adds empty polygons, or drops the last."""
        kept = self._fw_collision_in(layer_id).polygons[: max(count, 0)]
        self._fw_set_collision(layer_id, polygons=kept + (Polygon(),) * (count - len(kept)))

    def add_collision_polygon(self, layer_id: int = 0) -> None:
        """Adds an empty polygon."""
        self.set_collision_polygons_count(layer_id, self.get_collision_polygons_count(layer_id) + 1)

    def remove_collision_polygon(self, layer_id: int, index: int) -> None:
        """Takes one polygon out."""
        self._fw_edit_polygon(layer_id, index, lambda _: None)

    def get_collision_polygon_points(self, layer_id: int, index: int) -> list[Vector2]:
        """The corners of one polygon."""
        return list(self._fw_collision_in(layer_id).polygons[index].points)

    def set_collision_polygon_points(self, layer_id: int, index: int, points: Iterable[Vector2Like]) -> None:
        """Replaces one polygon."""
        self._fw_edit_polygon(layer_id, index, lambda old: old._replace(points=bounded_points(points)))

    def is_collision_polygon_one_way(self, layer_id: int, index: int) -> bool:
        """Whether a polygon can be passed from below."""
        return self.one_way or self._fw_collision_in(layer_id).polygons[index].is_one_way

    def set_collision_polygon_one_way(self, layer_id: int, index: int, one_way: bool) -> None:
        """Makes one polygon a ledge. `one_way` on the tile makes them all so."""
        self._fw_edit_polygon(layer_id, index, lambda old: old._replace(is_one_way=bool(one_way)))

    def get_collision_polygon_one_way_margin(self, layer_id: int, index: int) -> float:
        """How far into a ledge a body may be, and still be lifted out."""
        return self._fw_collision_in(layer_id).polygons[index].margin

    def set_collision_polygon_one_way_margin(self, layer_id: int, index: int, margin: float) -> None:
        """Sets that, in pixels."""
        self._fw_edit_polygon(layer_id, index, lambda old: old._replace(margin=bounded_size(margin)))

    def get_constant_linear_velocity(self, layer_id: int) -> Vector2:
        """How fast it moves what stands on it."""
        return self._fw_collision_in(layer_id).velocity

    def set_constant_linear_velocity(self, layer_id: int, velocity: Vector2Like) -> None:
        """Makes it a conveyor belt. The direction is global, however the tile is flipped."""
        self._fw_set_collision(layer_id, velocity=bounded_vector(velocity))

    def get_constant_angular_velocity(self, layer_id: int) -> float:
        """How fast it turns what stands on it, in radians a second."""
        return self._fw_collision_in(layer_id).spin

    def set_constant_angular_velocity(self, layer_id: int, velocity: float) -> None:
        """Makes it a wheel, about the middle of its cell."""
        self._fw_set_collision(layer_id, spin=bounded(velocity))

    # Navigation

    @property
    def navigation_polygons(self) -> Sequence[Resource | None]:
        """A `NavigationPolygon` about the middle of the cell, or None, for each navigation layer."""
        return tuple(map(self.get_navigation_polygon, range(max(self._fw_navigation, default=-1) + 1)))

    @navigation_polygons.setter
    def navigation_polygons(self, polygons: Sequence[Resource | None]) -> None:
        for layer_id, polygon in (dict.fromkeys(self._fw_navigation) | dict(enumerate(polygons))).items():
            self.set_navigation_polygon(layer_id, polygon)

    def get_navigation_polygon(self, layer_id: int = 0) -> Any:
        """Its `NavigationPolygon` in one layer, or None."""
        return self._fw_navigation.get(layer_id)

    def set_navigation_polygon(self, layer_id: int, navigation_polygon: Resource | None) -> None:
        """Sets that. None in the first layer also turns `walkable` off."""
        if navigation_polygon is not None and not hasattr(navigation_polygon, "outlines"):
            raise TypeError(f"a tile takes a NavigationPolygon, and {navigation_polygon!r:.80} is not one")
        follow_instead(self, "_fw_changed", self._fw_navigation.get(layer_id), navigation_polygon)
        self._fw_navigation[layer_id] = navigation_polygon
        self.walkable &= navigation_polygon is not None or layer_id > 0
        self.emit_changed()

    # Custom data

    @property
    def custom_data(self) -> Mapping[str, Any]:
        """A copy of all its custom data. Setting it replaces that."""
        names = [each.name for each in self._fw_custom_layers] + list(self._fw_custom_data)
        return {name: self.get_custom_data(name) for name in names if isinstance(name, str)}

    @custom_data.setter
    def custom_data(self, values: Mapping[str, Any]) -> None:
        self._fw_custom_data = {self._fw_key_of(name): value for name, value in values.items()}

    def set_custom_data(self, name: str, value: Any) -> None:
        """Keeps a value of the game's own, such as damage. It needs no custom data layer."""
        self._fw_custom_data[self._fw_key_of(name)] = value

    def get_custom_data(self, name: str, default: Any = None) -> Any:
        """This tile's value; or else that of the custom data layer of this name; or else `default`."""
        key = self._fw_key_of(name)
        return self.get_custom_data_by_layer_id(key) if type(key) is int else self._fw_custom_data.get(key, default)

    def has_custom_data(self, name: str) -> bool:
        """Whether this tile has such a value, or its tile set has such a layer."""
        return name in self._fw_custom_data or self._fw_key_of(name) != name

    def set_custom_data_by_layer_id(self, layer_id: int, value: Any) -> None:
        """`set_custom_data`, by the number of a layer."""
        self._fw_custom_data[layer_id] = value

    def get_custom_data_by_layer_id(self, layer_id: int) -> Any:
        """`get_custom_data`, by the number of a layer."""
        values = self._fw_custom_data
        if layer_id in values:
            return values[layer_id]
        name, default = self._fw_custom_layers[layer_id]
        return values[name] if name in values else copy(default)

    # Terrain

    def get_terrain_peering_bit(self, peering_bit: CellNeighbor) -> int:
        """The terrain at one of its sides or corners, or -1."""
        return self._fw_peering_bits.get(peering_bit, -1)

    def set_terrain_peering_bit(self, peering_bit: CellNeighbor, terrain: int) -> None:
        """Says which terrain it shows at a side or a corner."""
        self._fw_peering_bits[CellNeighbor(peering_bit)] = whole(terrain)
        self.emit_changed()

    def _fw_key_of(self, name: str) -> str | int:
        for layer_id, layer in enumerate(self._fw_custom_layers):
            if layer.name == name:
                return layer_id
        return name

    def _fw_collision_in(self, layer_id: int) -> Collision:
        return self._fw_collision.get(layer_id, _NO_COLLISION)

    def _fw_set_collision(self, layer_id: int, **changes: Any) -> None:
        self._fw_collision[layer_id] = self._fw_collision_in(layer_id)._replace(**changes)
        self.emit_changed()

    def _fw_edit_polygon(self, layer_id: int, index: int, edit: Callable[[Polygon], Polygon | None]) -> None:
        polygons: list[Any] = list(self._fw_collision_in(layer_id).polygons)
        polygons[index] = edit(polygons[index])
        self._fw_set_collision(layer_id, polygons=tuple(filter(None, polygons)))
