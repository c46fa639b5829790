"""`BulkSprite2D`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from framework.canvas import quads
from framework.canvas.item import at_least_one
from framework.canvas.sprite import SpriteBase
from framework.core import Color, Property
from framework.graphics.texture import Texture2D, as_texture

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from framework.canvas.particles import _Particles2D

    Array = NDArray[Any]

_DEFAULTS: dict[str, Any] = {"positions": (0, 0), "rotations": 0, "scales": (1, 1), "colors": (1, 1, 1, 1), "frames": 0}
_OPTIONAL = tuple(_DEFAULTS)[1:]


class _Column:
    """One of the arrays. It costs nothing until it is first used."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, node: BulkSprite2D | None, owner: type) -> Array:
        if node is None:
            return self  # type: ignore[return-value]
        if self._name not in node._fw_bulk_arrays:
            node._fw_bulk_arrays = {**node._fw_bulk_arrays, self._name: _filled(self._name, node.count)}
        return node._fw_bulk_arrays[self._name]

    def __set__(self, node: BulkSprite2D, values: ArrayLike) -> None:
        if values is node._fw_bulk_arrays.get(self._name):  # as after `+=`
            return
        import numpy as np

        array = np.asarray(values, np.float32)
        if self._name == "positions":
            if array.size and array.shape[1:] != (2,):
                raise ValueError(f"positions has the shape (count, 2), not {array.shape}")
            node.count, array = len(array), array.reshape(-1, 2)
        own = self.__get__(node, type(node))
        try:
            own[:] = array
        except ValueError:
            raise ValueError(f"{self._name} has the shape {own.shape}, not {array.shape}: set count first") from None


def _filled(name: str, count: int) -> Array:
    import numpy as np

    return np.full((count, *np.shape(_DEFAULTS[name])), _DEFAULTS[name], np.float32)


class BulkSprite2D(SpriteBase):
    """Many copies of one sprite, such as bullets or a crowd, held in float32 numpy arrays with a row for each.

    Change the arrays in place or assign to them; every picture shows them as they are. Later rows are in front.
    """

    texture = Property[Texture2D | None](None, as_texture)
    """What each copy shows. With none, a square of one pixel."""
    hframes = Property(1, at_least_one)
    """The columns of the sheet."""
    vframes = Property(1, at_least_one)
    """The rows of the sheet."""

    positions = _Column()
    """Of shape (count, 2), in its own coordinates. Assigning more or fewer changes `count`."""
    rotations = _Column()
    """Of shape (count,), in radians."""
    scales = _Column()
    """Of shape (count, 2)."""
    colors = _Column()
    """Of shape (count, 4). They multiply the texture."""
    frames = _Column()
    """Of shape (count,): the cell of the sheet, rounded down, and wrapping round at the end."""

    _fw_bulk_arrays: dict[str, Array] = {}  # noqa: RUF012 (it is replaced, never changed)
    _fw_bulk_count = 0

    @property
    def count(self) -> int:
        """How many copies there are. Changing it keeps the first rows, in new arrays."""
        return self._fw_bulk_count

    @count.setter
    def count(self, count: int) -> None:
        if count < 0:
            raise ValueError(f"count cannot be {count}")
        if count != self._fw_bulk_count:
            import numpy as np

            extra = max(count - self._fw_bulk_count, 0)
            self._fw_rebuild_arrays(count, lambda name, array: np.concatenate([array[:count], _filled(name, extra)]))

    def keep(self, chosen: ArrayLike) -> None:
        """Keeps the copies that a mask or a list of indices picks, in every array: `bullets.keep(is_alive)`."""
        import numpy as np

        rows = np.arange(self.count)[chosen]  # type: ignore[index]
        self._fw_rebuild_arrays(len(rows), lambda _, array: array.take(rows, axis=0))

    def _fw_rebuild_arrays(self, count: int, change: Callable[[str, Array], Array]) -> None:
        self._fw_bulk_arrays = {name: change(name, array) for name, array in self._fw_bulk_arrays.items()}
        self._fw_bulk_count = count

    def _fw_copies(self) -> list[Array | None]:
        return [self.positions, *map(self._fw_bulk_arrays.get, _OPTIONAL)]

    def _fw_get_drawing(self) -> Sequence[quads.Command]:
        return draw_copies(self, self._fw_quad_frame, quads.COPIES, (self.hframes, self.vframes))


def draw_copies(
    node: BulkSprite2D | _Particles2D, place: Callable[[float, float], quads.Frame], kind: int, cells: tuple[int, int]
) -> Sequence[quads.Command]:
    """The one quad that a renderer draws for each row of the node's `_fw_copies()`, and what its `_draw` adds."""
    if (texture := node.texture) is None:
        return (None, quads.image(place(1, 1), Color.WHITE, kind=kind)), *node._fw_own_drawing
    frame = place(texture._fw_area[2] / cells[0], texture._fw_area[3] / cells[1])
    row = quads.image(frame, Color.WHITE, texture._fw_area, kind=kind, cells=cells)
    return (texture._fw_source, row), *node._fw_own_drawing
