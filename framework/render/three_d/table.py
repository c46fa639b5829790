"""A row of numbers for each node that is drawn, kept up to date from what has changed."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from framework.core import AABB
from framework.render.gl import BufferTexture
from framework.render.three_d.materials import OPAQUE, MaterialKey, MaterialStore
from framework.render.three_d.meshes import MeshStore, with_room
from framework.render.three_d.placer import Changes, Placer
from framework.spatial import GeometryInstance3D, MultiMesh, MultiMeshInstance3D, StandardMaterial3D, World3D

WIDTH = 28
"""What the shader reads: the transform (12), albedo (4), emission (4), uv scale and offset (4) and stretch (4)."""

FACTS = np.dtype(
    [
        *((name, bool) for name in ("is_live", "casts_shadow", "is_mirrored", "is_inside_out", "is_crowd")),
        *((name, np.int32) for name in ("mesh", "material", "stage")),
    ],
    align=True,
)
_NEXT, _LAST = [1, 2, 0], [2, 0, 1]
_PLAIN = StandardMaterial3D()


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
        self.meshes, self.materials = MeshStore(), MaterialStore()
        self.buffer = BufferTexture()
        self.crowds: dict[int, Crowd] = {}
        self.facts = np.zeros(0, FACTS)
        self.boxes = np.zeros((0, 6), np.float32)
        """The centre and half size of the box round each node, in the world."""
        self.version = 0
        self._values = np.zeros((0, WIDTH), np.float32)
        self._local_boxes = np.zeros((0, 6), np.float32)
        self._held: dict[int, tuple[int, int]] = {}  # each row's mesh and material key
        self._free: list[int] = []
        self._uploaded_rows = 0
        self._rows = np.zeros(0, np.intp)  # by the placer's slot: one more than the row, or 0 for none
        self._moves, self._changes = world.moves, Changes()
        self._placer = Placer(world.moves, self._changes)
        self._changes.altered.update(world.instances)
        world.moves.renderers.append(self._changes)

    @property
    def row_count(self) -> int:
        """Of those that have ever been used. The arrays have spare rows after them."""
        return len(self._held) + len(self._free)

    def sync(self) -> None:
        self._moves.flush()
        changes = self._changes
        if not (changes.altered or changes.moved or changes.vacated):
            return
        has_changed = bool(changes.altered)
        for node in changes.altered:
            self._describe(node)
        changes.altered.clear()
        while changes.vacated:  # after the newcomers, so that a mesh which passes from one node to another stays
            slot = changes.vacated.pop()
            has_changed |= self._vacate(slot)
            self._placer.release(slot)
        slots = self._placer.update()
        slots = slots[self._rows.take(slots) > 0]
        if len(slots):
            self._place(self._rows.take(slots) - 1, self._placer.matrices(slots))
        self.version += has_changed or len(slots) > 0

    def close(self) -> None:
        self._moves.renderers.remove(self._changes)
        self.meshes.close()
        self.materials.close()
        for each in (self.buffer, *self.crowds.values()):
            each.close()

    def _describe(self, node: GeometryInstance3D) -> None:
        changes, place = self._changes, node._fw
        mesh = node._fw_drawn_mesh() if place.is_shown else None
        if mesh is None:
            if place in changes.slots:
                self._vacate(changes.slots[place])
            return
        (recipe, stretch), material = mesh._fw_recipe(), node.get_active_material() or _PLAIN
        key = MaterialKey.of(material)
        mesh_number, key_number = self.meshes.acquire(recipe), self.materials.acquire(key)
        row = self._row_in(self._placer.slot_of(place))
        self._release(row)
        self._held[row] = mesh_number, key_number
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
        casts_shadow = has_triangles and node.cast_shadow and key.stage == OPAQUE and key.viewport is None
        self.facts[row] = (
            has_triangles,
            casts_shadow,
            False,
            stretch.x * stretch.y * stretch.z < 0,
            multimesh is not None,
            mesh_number,
            key_number,
            key.stage,
        )
        changes.moved[place] = None

    def _row_in(self, slot: int) -> int:
        self._rows = with_room(self._rows, self._placer.count)
        if not self._rows[slot]:
            self._rows[slot] = self._new_row() + 1
        return int(self._rows[slot]) - 1

    def _new_row(self) -> int:
        if self._free:
            return self._free.pop()
        row = len(self._held)
        if row == len(self.facts):
            self.facts, self.boxes = with_room(self.facts, row), with_room(self.boxes, row, by_columns=True)
            self._values, self._local_boxes = (
                with_room(self._values, row),
                with_room(self._local_boxes, row, by_columns=True),
            )
        return row

    def _release(self, row: int) -> None:
        if row in self._held:
            mesh, key = self._held.pop(row)
            self.meshes.release(mesh)
            self.materials.release(key)

    def _vacate(self, slot: int) -> bool:
        """Returns whether it had a row."""
        row, self._rows[slot] = int(self._rows[slot]) - 1, 0
        if row >= 0:
            self._release(row)
            self.facts[row] = 0
            self._free.append(row)
            if row in self.crowds:
                self.crowds.pop(row).close()
        return row >= 0

    def _place(self, rows: NDArray[np.intp], matrices: NDArray[np.float32]) -> None:
        self._values[rows, :12] = matrices.reshape(12, -1).T
        x, y, z, origin = matrices.swapaxes(0, 1)
        a, b, c, wide, high, deep = self._local_boxes.T.take(rows, axis=1)
        boxes = *(x * a + y * b + z * c + origin), *(abs(x) * wide + abs(y) * high + abs(z) * deep)
        for column, values in zip(self.boxes.T, boxes, strict=True):
            column[rows] = values
        volume = (x * (y[_NEXT] * z[_LAST] - y[_LAST] * z[_NEXT])).sum(axis=0)
        self.facts["is_mirrored"][rows] = (volume < 0) != self.facts["is_inside_out"][rows]
        if self._uploaded_rows != len(self._values):
            self._uploaded_rows = len(self._values)
            self.buffer.write(self._values)
        else:
            first = int(rows.min())
            self.buffer.write_at(4 * WIDTH * first, self._values[first : rows.max() + 1])
