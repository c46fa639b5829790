"""A row of numbers for each node that is drawn, kept up to date from what has changed."""

from __future__ import annotations

from itertools import chain

import numpy as np

from framework.core import AABB
from framework.render.gl import BufferTexture
from framework.render.three_d.looks import OPAQUE, Look, LookStore
from framework.render.three_d.meshes import MeshStore, with_room
from framework.spatial import GeometryInstance3D, MultiMesh, MultiMeshInstance3D, World3D
from framework.spatial.multimesh import transform_rows
from framework.spatial.world import Changes

WIDTH = 28
"""What the shader reads: the transform (12), albedo (4), emission (4), uv scale and offset (4) and stretch (4)."""

FACTS = np.dtype(
    [
        *((name, bool) for name in ("is_live", "casts_shadow", "is_mirrored", "is_crowd")),
        *((name, np.int32) for name in ("mesh", "look", "stage")),
    ]
)


class Crowd(BufferTexture):
    """The instances of a MultiMesh."""

    count = 0

    def fill(self, multimesh: MultiMesh, one: AABB) -> AABB:
        """Returns the box round them all, given the box round one."""
        shown = multimesh.visible_instance_count
        instances = multimesh.buffer if shown < 0 else multimesh.buffer[:shown]
        self.count = len(instances)
        if not self.count:
            return AABB()
        self.write(instances)
        places = np.ascontiguousarray(instances[:, 3:12:4].T)
        turns = instances.reshape(-1, 4, 4)[:, :3, :3]
        reach = max(turns.max(), -turns.min()) * sum(one.position.abs().max(one.end.abs()))
        return AABB(places.min(axis=1).tolist(), np.ptp(places, axis=1).tolist()).grow(float(reach))


class Table:
    def __init__(self, world: World3D) -> None:
        self.meshes, self.looks = MeshStore(), LookStore()
        self.buffer = BufferTexture()
        self.crowds: dict[int, Crowd] = {}
        self.facts = np.zeros(0, FACTS)
        self.boxes = np.zeros((0, 6), np.float32)
        """The centre and half size of the box round each node, in the world."""
        self.version = 0
        self._values = np.zeros((0, WIDTH), np.float32)
        self._local_boxes = np.zeros((0, 6), np.float32)
        self._held: dict[int, tuple[int, int]] = {}  # each row's mesh and look
        self._free: list[int] = []
        self._uploaded_rows = 0
        self._world, self._changes = world, Changes()
        self._changes.altered.update(world.instances)
        world.renderers.append(self._changes)

    def sync(self) -> None:
        changes = self._changes
        if not (changes.altered or changes.moved or changes.vacated):
            return
        for node in changes.altered:
            self._describe(node)
        changes.altered.clear()
        while changes.vacated:  # after the newcomers, so that a mesh which passes from one node to another stays
            self._vacate(changes.vacated.pop())
        moved = [node for node in changes.moved if node in changes.rows]
        changes.moved.clear()
        if moved:
            self._place(moved)
        self.version += 1

    def close(self) -> None:
        self._world.renderers.remove(self._changes)
        self.meshes.close()
        self.looks.close()
        for each in (self.buffer, *self.crowds.values()):
            each.close()

    def _describe(self, node: GeometryInstance3D) -> None:
        changes = self._changes
        mesh = node._drawn_mesh() if node._is_shown else None
        if mesh is None:
            if node in changes.rows:
                changes.vacated.append(changes.rows.pop(node))
            return
        (recipe, stretch), material = mesh._recipe(), node._drawn_material()
        look = Look.of(material)
        mesh_number, look_number = self.meshes.acquire(recipe), self.looks.acquire(look)
        row = changes.rows[node] = changes.rows[node] if node in changes.rows else self._new_row()
        self._release(row)
        self._held[row] = mesh_number, look_number
        corner, size = self.meshes.geometries[mesh_number].bounds
        corner, size = corner * stretch, size * stretch
        multimesh = node.multimesh if isinstance(node, MultiMeshInstance3D) else None
        if multimesh is not None:
            crowd = self.crowds[row] = self.crowds.get(row) or Crowd()
            corner, size = crowd.fill(multimesh, AABB(corner, size))
        uv = *material.uv1_scale, *material.uv1_offset
        self._values[row, 12:] = *material.albedo_color, *material.emission, *uv, *stretch, 0
        self._local_boxes[row] = *(corner + size * 0.5), *(size.abs() * 0.5)
        # An empty mesh is left out: Mesa skips the whole of a multi-draw that starts with one.
        has_triangles = len(self.meshes.geometries[mesh_number].indices) > 0
        casts_shadow = has_triangles and node.cast_shadow and look.stage == OPAQUE and look.viewport is None
        self.facts[row] = (
            has_triangles,
            casts_shadow,
            False,
            multimesh is not None,
            mesh_number,
            look_number,
            look.stage,
        )
        changes.moved[node] = None

    def _new_row(self) -> int:
        if self._free:
            return self._free.pop()
        row = len(self._held)
        if row == len(self.facts):
            self.facts, self.boxes = with_room(self.facts, row), with_room(self.boxes, row, by_columns=True)
            self._values, self._local_boxes = with_room(self._values, row), with_room(self._local_boxes, row)
        return row

    def _release(self, row: int) -> None:
        if row in self._held:
            mesh, look = self._held.pop(row)
            self.meshes.release(mesh)
            self.looks.release(look)

    def _vacate(self, row: int) -> None:
        self._release(row)
        self.facts[row] = 0
        self._free.append(row)
        if row in self.crowds:
            self.crowds.pop(row).close()

    def _place(self, nodes: list[GeometryInstance3D]) -> None:
        rows = np.array([self._changes.rows[node] for node in nodes])
        numbers = chain.from_iterable([transform_rows(node.global_transform) for node in nodes])
        matrices = np.fromiter(numbers, np.float32, 12 * len(nodes)).reshape(-1, 3, 4)
        bases, local = matrices[:, :, :3], self._local_boxes[rows]
        self._values[rows, :12] = matrices.reshape(-1, 12)
        self.boxes[rows, :3] = np.einsum("nij,nj->ni", bases, local[:, :3]) + matrices[:, :, 3]
        self.boxes[rows, 3:] = np.einsum("nij,nj->ni", abs(bases), local[:, 3:])
        self.facts["is_mirrored"][rows] = np.linalg.det(bases) * self._values[rows, 24:27].prod(axis=1) < 0
        if self._uploaded_rows != len(self._values):
            self._uploaded_rows = len(self._values)
            self.buffer.write(self._values)
        else:
            first = int(rows.min())
            self.buffer.write_at(4 * WIDTH * first, self._values[first : rows.max() + 1])
