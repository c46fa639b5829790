"""What a level is made of, for baking."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from framework.collision.limits import bounded, bounded_points, bounded_size
from framework.core import AABB, Rect2, Resource, Transform3D, Vector2, Vector3
from framework.core.vector2 import Vector2Like
from framework.core.vector3 import Vector3Like
from framework.navigation.dimensions import bounded_points3

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from framework.spatial.mesh import Mesh, Recipe


class Obstruction(NamedTuple):
    outline: tuple[Vector2, ...]
    is_carved: bool
    elevation: float = 0.0
    height: float = 0.0


class Faces(NamedTuple):
    triangles: NDArray[Any]
    """Of shape (count, 3, 3), clockwise from the front."""
    per_solid: int
    """How many of them close each convex solid in turn, or 0 if they are only surfaces."""


class SourceGeometry(Resource):
    """Outlines or triangles to bake from."""

    def __init__(self, **properties: Any) -> None:
        self.clear()
        super().__init__(**properties)

    def clear(self) -> None:
        """Empties it."""
        self._fw_ground: list[Any] = []
        self._fw_obstructions: list[Obstruction] = []
        self._fw_projected: list[Obstruction] = []

    def has_data(self) -> bool:
        """Whether it has anything to walk on."""
        return bool(self._fw_ground)

    def merge(self, other_geometry: Self) -> None:
        """Adds all that another has."""
        self._fw_ground += other_geometry._fw_ground
        self._fw_obstructions += other_geometry._fw_obstructions
        self._fw_projected += other_geometry._fw_projected

    def clear_projected_obstructions(self) -> None:
        """Removes those that `add_projected_obstruction` and obstacles gave it."""
        self._fw_projected = []


class NavigationMeshSourceGeometryData2D(SourceGeometry):
    """What `NavigationServer2D` bakes a polygon from, besides that polygon's own outlines."""

    def add_traversable_outline(self, shape_outline: Iterable[Vector2Like]) -> None:
        """Adds an area to walk on."""
        self._fw_ground.append(bounded_points(shape_outline))

    def add_obstruction_outline(self, shape_outline: Iterable[Vector2Like]) -> None:
        """Adds an area that is in the way."""
        self._fw_obstructions.append(Obstruction(bounded_points(shape_outline), False))

    def append_traversable_outlines(self, traversable_outlines: Iterable[Iterable[Vector2Like]]) -> None:
        """Adds several areas to walk on."""
        self._fw_ground += map(bounded_points, traversable_outlines)

    def append_obstruction_outlines(self, obstruction_outlines: Iterable[Iterable[Vector2Like]]) -> None:
        """Adds several that are in the way."""
        self._fw_obstructions += (Obstruction(bounded_points(each), False) for each in obstruction_outlines)

    def add_projected_obstruction(self, vertices: Iterable[Vector2Like], carve: bool) -> None:
        """Adds one, as an obstacle does. With `carve`, no `agent_radius` is kept round it."""
        self._fw_projected.append(Obstruction(bounded_points(vertices), bool(carve)))

    def get_traversable_outlines(self) -> list[list[Vector2]]:
        """The areas to walk on."""
        return [list(each) for each in self._fw_ground]

    def get_obstruction_outlines(self) -> list[list[Vector2]]:
        """The areas that are in the way, apart from projected ones."""
        return [list(each.outline) for each in self._fw_obstructions]

    def get_bounds(self) -> Rect2:
        """The rectangle round it all."""
        outlines = *self._fw_ground, *(each.outline for each in self._fw_obstructions + self._fw_projected)
        corners = [corner for outline in outlines for corner in outline]
        return reduce(Rect2.expand, corners, Rect2(corners[0], (0, 0))) if corners else Rect2()


class NavigationMeshSourceGeometryData3D(SourceGeometry):
    """What `NavigationServer3D` bakes a mesh from."""

    def add_faces(self, faces: Iterable[Vector3Like], xform: Transform3D = Transform3D.IDENTITY) -> None:
        """Adds triangles: three corners for each, clockwise from the front."""
        if len(corners := bounded_points3(faces)) % 3:
            raise ValueError(f"each triangle takes three corners, and there are {len(corners)}")
        self._fw_add([tuple(each) for each in corners], xform, 0)

    def add_mesh(self, mesh: Mesh, xform: Transform3D = Transform3D.IDENTITY) -> None:
        """Adds the triangles of a mesh."""
        from framework.spatial import BoxMesh, CapsuleMesh, CylinderMesh, SphereMesh

        recipe, stretch = mesh._fw_recipe()
        if isinstance(mesh, BoxMesh | CapsuleMesh | CylinderMesh | SphereMesh):
            corners = _corners_of_solid(recipe)
            self._fw_add(corners * tuple(stretch), xform, len(corners) // 3)
        else:
            self._fw_add(_corners_of(recipe) * tuple(stretch), xform, 0)

    def add_projected_obstruction(
        self, vertices: Iterable[Vector3Like], elevation: float, height: float, carve: bool
    ) -> None:
        """Bars the floors in an upright prism. With `carve`, no `agent_radius` is kept round it."""
        outline = tuple(Vector2(each.x, each.z) for each in bounded_points3(vertices))
        self._fw_projected.append(Obstruction(outline, bool(carve), bounded(elevation), bounded_size(height)))

    def get_bounds(self) -> AABB:
        """The box round its triangles."""
        import numpy as np

        if not self._fw_ground:
            return AABB()
        corners = np.concatenate([each.triangles for each in self._fw_ground]).reshape(-1, 3)
        low, high = Vector3(*corners.min(0).tolist()), Vector3(*corners.max(0).tolist())
        return AABB(low, high - low)

    def _fw_add(self, corners: Any, transform: Transform3D, per_solid: int) -> None:
        import numpy as np

        (x, y, z), origin = transform
        if len(own := np.asarray(corners, float).reshape(-1, 3, 3)):
            placed = own[..., :1] * tuple(x) + own[..., 1:2] * tuple(y) + own[..., 2:] * tuple(z) + tuple(origin)
            self._fw_ground.append(Faces(placed if transform.basis.determinant() > 0 else placed[:, ::-1], per_solid))


def _corners_of(recipe: Recipe) -> NDArray[Any]:
    build, arguments = recipe
    geometry = build(*arguments)
    return geometry.vertices[geometry.indices, :3].astype(float)


_corners_of_solid = lru_cache(16)(_corners_of)  # a level has many of the same, at different sizes
