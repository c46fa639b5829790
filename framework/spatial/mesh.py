"""Meshes, as plain data. A renderer uploads them when it first draws them."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core import AABB, Property, Vector2, Vector3
from framework.core.conversions import none_or
from framework.spatial.material import StandardMaterial3D
from framework.spatial.resource import Resource3D

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from framework.spatial.geometry import Geometry

MAX_SEGMENTS = 1024


class Recipe(NamedTuple):
    """How to make a mesh's triangles. Meshes whose recipes are equal share them."""

    build: Callable[..., Geometry]
    arguments: tuple[Any, ...] = ()


class Mesh(Resource3D):
    """Triangles, and the material that they are drawn with unless a node overrides it."""

    material = Property[StandardMaterial3D | None](None, none_or(StandardMaterial3D))

    def get_aabb(self) -> AABB:
        """The box round it."""
        (build, arguments), stretch = self._fw_recipe()
        box = build(*arguments).bounds
        return AABB(box.position * stretch, box.size * stretch).abs()

    def get_faces(self) -> list[Vector3]:
        """Three corners for each triangle, clockwise from the front."""
        (build, arguments), stretch = self._fw_recipe()
        geometry = build(*arguments)
        return [Vector3(*corner) * stretch for corner in geometry.vertices[geometry.indices, :3].tolist()]

    def _fw_recipe(self) -> tuple[Recipe, Vector3]:
        """Also the scale to draw it at, which lets boxes of every size share one set of triangles."""
        raise NotImplementedError("use ArrayMesh, or a primitive such as BoxMesh")


class ArrayMesh(Mesh):
    """A mesh from lists or numpy arrays. It takes the arguments of `set_arrays`, and is empty without them."""

    def __init__(
        self,
        vertices: ArrayLike | list[Vector3] = (),
        indices: ArrayLike | None = None,
        normals: ArrayLike | list[Vector3] | None = None,
        uvs: ArrayLike | list[Vector2] | None = None,
        colors: ArrayLike | None = None,
        **properties: Any,
    ) -> None:
        self.set_arrays(vertices, indices, normals, uvs, colors)
        super().__init__(**properties)

    def set_arrays(
        self,
        vertices: ArrayLike | list[Vector3],
        indices: ArrayLike | None = None,
        normals: ArrayLike | list[Vector3] | None = None,
        uvs: ArrayLike | list[Vector2] | None = None,
        colors: ArrayLike | None = None,
    ) -> None:
        """Replaces its triangles, each of which is three indices (or vertices) that run clockwise from the front.

        The other arrays have a row for each vertex. Normals are worked out if they are left out.
        """
        from framework.spatial.geometry import from_arrays

        geometry = from_arrays(vertices, indices, normals, uvs, colors)
        self._fw_made = Recipe(lambda: geometry)
        self.emit_changed()

    def _fw_recipe(self) -> tuple[Recipe, Vector3]:
        return self._fw_made, Vector3.ONE


def _primitive(name: str, *arguments: object) -> Geometry:
    from framework.spatial import primitives  # loads numpy, which a server with no renderer never needs

    return getattr(primitives, name)(*arguments)  # type: ignore[no-any-return]


class BoxMesh(Mesh):
    """A box about its centre. Each face shows the whole texture."""

    size: Vector3 = Vector3.ONE

    def _fw_recipe(self) -> tuple[Recipe, Vector3]:
        return _BOX, self.size


class QuadMesh(Mesh):
    """An upright rectangle that faces +z."""

    size: Vector2 = Vector2.ONE

    def _fw_recipe(self) -> tuple[Recipe, Vector3]:
        return Recipe(_primitive, ("quad", Vector3.BACK)), Vector3(self.size.x, self.size.y, 1)


class PlaneMesh(Mesh):
    """A level rectangle that faces up."""

    size: Vector2 = Vector2(2, 2)

    def _fw_recipe(self) -> tuple[Recipe, Vector3]:
        return Recipe(_primitive, ("quad", Vector3.UP)), Vector3(self.size.x, 1, self.size.y)


class RoundMesh(Mesh):
    """The base of the meshes that are turned about the y axis."""

    radial_segments: int = 32

    def _fw_turned(self, name: str, *arguments: float) -> Recipe:
        if not 3 <= self.radial_segments <= MAX_SEGMENTS or not 1 <= getattr(self, "rings", 1) <= MAX_SEGMENTS:
            raise ValueError(f"a mesh has 3 to {MAX_SEGMENTS} radial_segments, and 1 to {MAX_SEGMENTS} rings")
        return Recipe(_primitive, (name, self.radial_segments, *arguments))


class SphereMesh(RoundMesh):
    """A ball about its centre."""

    radius: float = 0.5
    height: float | None = None
    """Twice the radius, unless it is set."""
    rings: int = 16

    def _fw_recipe(self) -> tuple[Recipe, Vector3]:
        half_height = self.radius if self.height is None else self.height / 2
        return self._fw_turned("capsule", self.rings, 0), Vector3(self.radius, half_height, self.radius)


class CapsuleMesh(RoundMesh):
    """An upright cylinder with round ends, which `height` includes."""

    radius: float = 0.5
    height: float = 2.0
    rings: int = 16

    def _fw_recipe(self) -> tuple[Recipe, Vector3]:
        waist = max(self.height / (self.radius or inf) - 2, 0)
        return self._fw_turned("capsule", self.rings, waist), Vector3.ONE * self.radius


class CylinderMesh(RoundMesh):
    """An upright cylinder about its centre. With a `top_radius` of 0 it is a cone."""

    top_radius: float = 0.5
    bottom_radius: float = 0.5
    height: float = 2.0

    def _fw_recipe(self) -> tuple[Recipe, Vector3]:
        widest = max(self.top_radius, self.bottom_radius) or 1
        recipe = self._fw_turned("cylinder", self.top_radius / widest, self.bottom_radius / widest)
        return recipe, Vector3(widest, self.height, widest)


class TorusMesh(RoundMesh):
    """A level ring."""

    inner_radius: float = 0.5
    outer_radius: float = 1.0
    rings: int = 16

    def _fw_recipe(self) -> tuple[Recipe, Vector3]:
        hole = self.inner_radius / (self.outer_radius or inf)
        return self._fw_turned("torus", self.rings, hole), Vector3.ONE * self.outer_radius


_BOX = Recipe(_primitive, ("box",))
