"""The nodes that draw meshes."""

from __future__ import annotations

from framework.core import AABB, Property
from framework.core.conversions import none_or
from framework.spatial.material import StandardMaterial3D
from framework.spatial.mesh import Mesh
from framework.spatial.multimesh import MultiMesh
from framework.spatial.node3d import Node3D


class GeometryInstance3D(Node3D):
    """The base of the nodes that draw a mesh."""

    material_override = Property[StandardMaterial3D | None](None, none_or(StandardMaterial3D))
    """Used in place of the mesh's own material."""
    cast_shadow = Property(True)
    """Whether it shades others from a sun with `shadow_enabled`. Materials that blend never do."""

    def get_active_material(self) -> StandardMaterial3D | None:
        """The override, or else the mesh's material."""
        mesh = self._fw_drawn_mesh()
        return self.material_override or (None if mesh is None else mesh.material)

    def _fw_drawn_mesh(self) -> Mesh | None:
        return None

    def _fw_changed(self) -> None:
        if (moves := self._fw.moves) is not None:
            for changes in moves.renderers:
                changes.altered[self] = None

    def _fw_enter_tree(self) -> None:
        super()._fw_enter_tree()
        self.get_world_3d().instances[self] = None
        self._fw_changed()

    def _fw_exit_tree(self) -> None:
        del self.get_world_3d().instances[self]
        super()._fw_exit_tree()


class MeshInstance3D(GeometryInstance3D):
    """Draws a mesh. Nodes that share one, or have the same kind of primitive, are drawn together."""

    mesh = Property[Mesh | None](None, none_or(Mesh))

    def get_aabb(self) -> AABB:
        """The box round its mesh, in its own coordinates."""
        return AABB() if self.mesh is None else self.mesh.get_aabb()

    def _fw_drawn_mesh(self) -> Mesh | None:
        return self.mesh


class MultiMeshInstance3D(GeometryInstance3D):
    """Draws every instance of a `MultiMesh`."""

    multimesh = Property[MultiMesh | None](None, none_or(MultiMesh))

    def _fw_drawn_mesh(self) -> Mesh | None:
        return None if self.multimesh is None else self.multimesh.mesh
