"""One mesh drawn many times, with no node for each."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from framework.core import Basis, Color, Property, Transform3D, Vector3
from framework.core.color import as_color
from framework.core.conversions import none_or
from framework.spatial.mesh import Mesh
from framework.spatial.resource import Resource3D

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from framework.spatial.geometry import Floats

MAX_INSTANCES = 4_000_000


def transform_rows(transform: Transform3D) -> tuple[float, ...]:
    """The three rows of a transform's matrix, one after another."""
    (x, y, z), origin = transform
    return x.x, y.x, z.x, origin.x, x.y, y.y, z.y, origin.y, x.z, y.z, z.z, origin.z


class MultiMesh(Resource3D):
    """A mesh, and a transform and a colour for each copy of it. Instances start white and untransformed."""

    mesh = Property[Mesh | None](None, none_or(Mesh))
    visible_instance_count: int = -1
    """How many of the first instances are drawn, or -1 for all."""

    def __init__(self, **properties: Any) -> None:
        import numpy as np

        self._fw_buffer: Floats = np.zeros((0, 16), np.float32)
        super().__init__(**properties)

    def __getstate__(self) -> dict[str, Any]:
        """A copy has instances of its own: writing to shared ones would update the users of only one."""
        return {**super().__getstate__(), "_fw_buffer": self._fw_buffer.copy()}

    @property
    def instance_count(self) -> int:
        """How many copies there are. Changing it keeps those that remain."""
        return len(self._fw_buffer)

    @instance_count.setter
    def instance_count(self, count: int) -> None:
        import numpy as np

        if not 0 <= count <= MAX_INSTANCES:
            raise ValueError(f"instance_count is from 0 to {MAX_INSTANCES:,}, and cannot be {count}")
        fresh = np.array((*transform_rows(Transform3D.IDENTITY), *Color.WHITE), np.float32)
        added = np.tile(fresh, (max(count - len(self._fw_buffer), 0), 1))
        self._fw_buffer = np.vstack((self._fw_buffer[:count], added))
        self.emit_changed()

    @property
    def buffer(self) -> Floats:
        """A numpy row for each instance: its 3×4 matrix by rows, then its colour. Write it, then `emit_changed()`."""
        return self._fw_buffer

    def set_instance_transform(self, instance: int, transform: Transform3D) -> None:
        """Places one instance, relative to the node."""
        self._fw_buffer[self._fw_checked(instance), :12] = transform_rows(transform)
        self.emit_changed()

    def get_instance_transform(self, instance: int) -> Transform3D:
        """Where one instance is."""
        columns = self._fw_buffer[self._fw_checked(instance), :12].reshape(3, 4).T.tolist()
        x, y, z, origin = (Vector3(*column) for column in columns)
        return Transform3D(Basis(x, y, z), origin)

    def set_instance_color(self, instance: int, color: Color) -> None:
        """Tints one instance."""
        self._fw_buffer[self._fw_checked(instance), 12:] = as_color(color)
        self.emit_changed()

    def get_instance_color(self, instance: int) -> Color:
        """One instance's tint."""
        return Color(*self._fw_buffer[self._fw_checked(instance), 12:].tolist())

    def set_instance_positions(self, positions: ArrayLike | list[Vector3]) -> None:
        """Moves every instance at once, and makes `instance_count` the number of positions."""
        from framework.spatial.geometry import as_rows

        rows = as_rows("positions", positions, (3,))
        if len(rows) != self.instance_count:
            self.instance_count = len(rows)
        self._fw_buffer[:, 3:12:4] = rows
        self.emit_changed()

    def _fw_checked(self, instance: int) -> int:
        if not 0 <= instance < len(self._fw_buffer):
            raise IndexError(f"instance_count is {len(self._fw_buffer)}, so there is no instance {instance}")
        return instance
