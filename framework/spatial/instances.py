"""The nodes that draw meshes."""

from __future__ import annotations

from framework.core import AABB
from framework.spatial.material import StandardMaterial3D
from framework.spatial.mesh import Mesh
from framework.spatial.moves import Changes
from framework.spatial.multimesh import MultiMesh
from framework.spatial.node3d import Node3D
from framework.spatial.resource import Watched
from framework.spatial.world import World3D

_PLAIN = StandardMaterial3D()


class GeometryInstance3D(Node3D):
    """The base of the nodes that draw a mesh."""

    material_override = Watched[StandardMaterial3D | None](None, StandardMaterial3D)
    """Used in place of the mesh's own material."""
    cast_shadow = Watched(True)
    """Whether it shades others from a sun with `shadow_enabled`. Materials that blend never do."""

    _watching_renderers: list[Changes] | tuple[()] = ()

    def get_active_material(self) -> StandardMaterial3D | None:
        """The override, or else the mesh's material."""
        mesh = self._drawn_mesh()
        return self.material_override or (None if mesh is None else mesh.material)

    def _drawn_mesh(self) -> Mesh | None:
        return None

    def _drawn_material(self) -> StandardMaterial3D:
        return self.get_active_material() or _PLAIN

    def _watched_changed(self) -> None:
        for changes in self._watching_renderers:
            changes.altered[self] = None

    def _internal_enter_tree(self) -> None:
        super()._internal_enter_tree()
        world = self.get_tree().service(World3D)
        world.instances[self] = None
        self._watching_renderers = world.moves.renderers
        self._watched_changed()

    def _internal_exit_tree(self) -> None:
        del self.get_tree().service(World3D).instances[self]
        self._watching_renderers = ()
        super()._internal_exit_tree()


class MeshInstance3D(GeometryInstance3D):
    """Draws a mesh. Nodes that share one, or have the same kind of primitive, are drawn together."""

    mesh = Watched[Mesh | None](None, Mesh)

    def get_aabb(self) -> AABB:
        """The box round its mesh, in its own coordinates."""
        return AABB() if self.mesh is None else self.mesh.get_aabb()

    def _drawn_mesh(self) -> Mesh | None:
        return self.mesh


class MultiMeshInstance3D(GeometryInstance3D):
    """Draws every instance of a `MultiMesh`."""

    multimesh = Watched[MultiMesh | None](None, MultiMesh)

    def _drawn_mesh(self) -> Mesh | None:
        return None if self.multimesh is None else self.multimesh.mesh
