"""`NavigationRegion2D` and `NavigationRegion3D`."""

from __future__ import annotations

from functools import reduce
from typing import Any

from framework.canvas.node2d import Node2D
from framework.core import AABB, Property, Rect2, Signal, Vector3
from framework.core.conversions import none_or
from framework.navigation.dimensions import lifted
from framework.navigation.map import NavigationMap
from framework.navigation.member import Walkway
from framework.navigation.meshes import NavigationMesh, NavigationPolygon, PolygonMesh
from framework.navigation.polygons import Zone, place_polygons
from framework.navigation.space import Space2D, Space3D
from framework.spatial.node3d import Node3D


class NavigationRegion(Walkway):
    """Puts the polygons of a mesh on a map, and keeps them there as it moves."""

    bake_finished = Signal[()]()
    """Emitted after baking."""

    use_edge_connections = Property(True, bool, "_fw_outdate")
    """Whether it joins the edges of other regions that run beside its own, as well as those that it shares."""

    _fw_is_baking = False

    def get_region_rid(self) -> Any:
        """The same as `get_rid`."""
        return self

    def is_baking(self) -> bool:
        """Whether `bake_finished` is still to come."""
        return self._fw_is_baking

    def _fw_mesh(self) -> PolygonMesh | None:
        raise NotImplementedError

    def _fw_bake(self, on_thread: bool) -> None:
        from framework.navigation.baking import bake, parse

        if (mesh := self._fw_mesh()) is None:
            raise RuntimeError(f"{self!r} has nothing to bake: give it a NavigationPolygon, or in 3D a NavigationMesh")
        bake(mesh, parse(mesh, self))
        if on_thread and self._fw.tree is not None:
            self._fw_is_baking = True
            self.get_tree().frame_started.connect(self._fw_finish_baking, one_shot=True)
        else:
            self._fw_finish_baking()

    def _fw_finish_baking(self) -> None:
        self._fw_is_baking = False
        self.bake_finished.emit()

    def _fw_global_corners(self) -> list[Any]:
        node: Any = self
        mesh, transform = self._fw_mesh(), node.global_transform
        return [] if mesh is None else [transform * each for each in mesh.vertices]

    def _fw_publish(self, map: NavigationMap, zone: Zone) -> None:
        self._fw_left(map)
        if (mesh := self._fw_mesh()) is not None:
            corners = [lifted(each) for each in self._fw_global_corners()]
            zone.joins_near_edges = self.use_edge_connections
            map.put_patch(self, place_polygons(corners, mesh._fw_shapes(self), Vector3.ZERO, zone, next(map.pieces)))

    def _fw_left(self, map: NavigationMap) -> None:
        map.put_patch(self, [])


class NavigationRegion2D(NavigationRegion, Node2D):
    """An area that 2D agents can walk on. It joins the regions and tiles whose edges meet its own."""

    navigation_polygon_changed = Signal[()]()
    """Emitted when its polygon is replaced, edited or baked."""

    navigation_polygon = Property[NavigationPolygon | None](None, none_or(NavigationPolygon), "_fw_mesh_changed")
    """The area."""

    _fw_space_class = Space2D

    def bake_navigation_polygon(self, on_thread: bool = True) -> None:
        """Fills the polygon's outlines, and keeps `agent_radius` clear of what is in the way below this node.

        It bakes at once. With `on_thread`, `bake_finished` waits for the next frame, so that you can await it.
        """
        self._fw_bake(on_thread)

    def get_bounds(self) -> Rect2:
        """The global rectangle round it."""
        corners = self._fw_global_corners()
        return reduce(Rect2.expand, corners, Rect2(corners[0], (0, 0))) if corners else Rect2()

    def _fw_mesh(self) -> NavigationPolygon | None:
        return self.navigation_polygon

    def _fw_mesh_changed(self) -> None:
        self._fw_outdate()
        self._fw.emit("navigation_polygon_changed")


class NavigationRegion3D(NavigationRegion, Node3D):
    """A surface that 3D agents can walk on. It joins the regions whose edges meet its own."""

    navigation_mesh_changed = Signal[()]()
    """Emitted when its mesh is replaced, edited or baked."""

    navigation_mesh = Property[NavigationMesh | None](None, none_or(NavigationMesh), "_fw_mesh_changed")
    """The surface."""

    _fw_space_class = Space3D

    def bake_navigation_mesh(self, on_thread: bool = True) -> None:
        """Finds where an agent can stand on the meshes and static bodies below this node.

        It bakes at once. With `on_thread`, `bake_finished` waits for the next frame, so that you can await it.
        """
        self._fw_bake(on_thread)

    def get_bounds(self) -> AABB:
        """The global box round it."""
        corners = self._fw_global_corners()
        return reduce(AABB.expand, corners, AABB(corners[0])) if corners else AABB()

    def _fw_mesh(self) -> NavigationMesh | None:
        return self.navigation_mesh

    def _fw_mesh_changed(self) -> None:
        self._fw_outdate()
        self._fw.emit("navigation_mesh_changed")
