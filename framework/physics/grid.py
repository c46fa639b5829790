"""Finds the colliders in a rectangle without looking at the rest."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core.vector2 import vector
from framework.physics.hull import Hull

if TYPE_CHECKING:
    from framework.physics.proxy import Proxy

_SMALLEST_CELL = 64.0
_COUNTABLE = 1e15**2  # further out than this many cells, adding 1 to a float may not change it


class OneWay(NamedTuple):
    """The direction in which a ledge stops things, and how far into it they may be and still get lifted out."""

    x: float
    y: float
    margin: float


class Collider:
    """One convex piece of a body, area or tile, placed in the world."""

    __slots__ = (
        *("bottom", "cell", "hull", "index", "left", "level", "one_way"),
        *("order", "proxy", "right", "top", "x", "y"),
    )

    def __init__(self, proxy: Proxy, hull: Hull, one_way: OneWay | None, index: int, order: tuple[int, ...]) -> None:
        self.proxy, self.hull, self.one_way, self.index = proxy, hull, one_way, index
        self.order = order
        """Settles ties, so that no result depends on how the colliders were found."""
        self.level: Level | None = None
        self.cell = (0.0, 0.0)

    def put(self, x: float, y: float) -> None:
        hull = self.hull
        self.x = x
        self.y = y
        self.left = x + hull.left
        self.top = y + hull.top
        self.right = x + hull.right
        self.bottom = y + hull.bottom

    def rid(self) -> Any:
        """Its node or, for a tile, its cell."""
        return vector(self.order[2], self.order[1]) if self.proxy.is_endless else self.proxy.node


class Level:
    """Colliders no larger than a cell. Each is filed under its top left corner alone, which makes moving cheap."""

    __slots__ = ("cells", "height", "size", "width")

    def __init__(self, size: float) -> None:
        self.size = size
        self.width = self.height = 0.0  # of the largest that it has held
        self.cells: dict[tuple[float, float], list[Collider]] = {}

    def remove(self, collider: Collider) -> None:
        cell = self.cells[collider.cell]
        cell.remove(collider)
        if not cell:
            del self.cells[collider.cell]


class GridKey(NamedTuple):
    layer: int
    mask: int
    is_area: bool
    is_mobile: bool
    is_simulated: bool


class Grid:
    """Everything with the same layers. What has moved is filed again only when someone looks at these layers."""

    def __init__(self, key: GridKey) -> None:
        self.key = key
        self.layer, self.mask, self.is_area, self.is_mobile, self.is_simulated = key
        self.population = 0
        self.unfiled: dict[Proxy, None] = {}
        self._levels: dict[float, Level] = {}

    def file(self, collider: Collider) -> None:
        level = collider.level
        if level is None:
            width, height, size = collider.right - collider.left, collider.bottom - collider.top, _SMALLEST_CELL
            while size < width or size < height:
                size *= 4
            level = self._levels.get(size) or self._levels.setdefault(size, Level(size))
            level.width, level.height = max(level.width, width), max(level.height, height)
        cell = collider.left // level.size, collider.top // level.size
        if collider.level is not None:
            if cell == collider.cell:
                return
            level.remove(collider)
        collider.level, collider.cell = level, cell
        level.cells.setdefault(cell, []).append(collider)

    def collect(self, left: float, top: float, right: float, bottom: float, found: list[Collider]) -> None:
        """Adds the colliders whose bounds touch a rectangle, in no particular order."""
        while self.unfiled:
            self.unfiled.popitem()[0].file()
        for size, level in self._levels.items():
            cells = level.cells
            column, last_column = (left - level.width) // size, right // size
            first_row, last_row = (top - level.height) // size, bottom // size
            is_few = (last_column - column + 1.0) * (last_row - first_row + 1.0) < len(cells)
            if not (is_few and column * column + first_row * first_row < _COUNTABLE):
                for cell in cells.values():
                    for each in cell:
                        if each.left <= right and each.right >= left and each.top <= bottom and each.bottom >= top:
                            found.append(each)
                continue
            while column <= last_column:
                row = first_row
                while row <= last_row:
                    for each in cells.get((column, row), ()):
                        if each.left <= right and each.right >= left and each.top <= bottom and each.bottom >= top:
                            found.append(each)
                    row += 1.0
                column += 1.0
