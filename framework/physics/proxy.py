"""What stands for a node in the physics space."""

from __future__ import annotations

from math import cos, hypot, isfinite, sin
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core import Transform2D, Vector2
from framework.physics.grid import Collider, Grid, GridKey, OneWay
from framework.physics.hull import UPRIGHT, Basis, Hull
from framework.physics.shapes import basis_of
from framework.physics.space import Space

if TYPE_CHECKING:
    from collections.abc import Callable

    from framework.canvas import CanvasItem
    from framework.canvas.node2d import Node2D
    from framework.physics.rider import Rider


class Part(NamedTuple):
    """A convex piece of a node, in that node's coordinates."""

    hull: Hull
    one_way: OneWay | None = None
    owner: int = 0
    """Which of the node's shapes it comes from."""

    def turned(self, basis: Basis) -> Part:
        one_way = self.one_way
        if one_way is not None:
            x, y = basis[0] * one_way.x + basis[2] * one_way.y, basis[1] * one_way.x + basis[3] * one_way.y
            length = hypot(x, y) or 1.0
            one_way = OneWay(x / length, y / length, one_way.margin)
        return Part(self.hull.transformed(basis), one_way, self.owner)


class Proxy:
    """Follows its node lazily: a move only marks it, and the work waits until someone needs its place."""

    __slots__ = (
        *("basis", "carries", "colliders", "exception_changes", "exceptions", "frame", "grid", "is_area", "is_filed"),
        *("is_mobile", "is_nested", "is_simulated", "layer", "mask", "node", "parent", "parts", "rider", "rotation"),
        *("scale", "seen", "seen_by", "serial", "space", "x", "y"),
    )
    is_endless = False
    """Whether its colliders are made on demand, and so cannot be listed."""

    def __init__(self, node: Node2D, is_area: bool = False, is_mobile: bool = False) -> None:
        self.node: Any = node
        """None once it has left, so that what remembers a collision does not keep the node alive."""
        self.space = space = node.get_tree().service(Space)
        self.serial = space.serials = space.serials + 1
        self.is_area, self.is_mobile, self.carries = is_area, is_mobile, False
        self.is_simulated = False
        self.rider: Rider | None = None
        """What moves it, if it is a character."""
        self.layer = self.mask = 0
        self.grid: Grid | None = None
        self.is_filed = False
        self.parts: list[Part] | None = None
        self.colliders: list[Collider] = []
        self.parent: CanvasItem | None = None
        self.frame = (*UPRIGHT, 0.0, 0.0)
        """The parent's global transform."""
        self.is_nested = False
        self.basis, self.x, self.y = UPRIGHT, 0.0, 0.0
        self.rotation = 0.0
        self.scale: Vector2 | None = None  # None when more than its position may have changed
        self.exceptions: dict[Any, None] = {}
        self.exception_changes = 0
        self.seen: dict[Proxy, None] = {}
        self.seen_by: dict[Proxy, None] = {}
        space.proxies[self] = None

    def set_layers(self, layer: int, mask: int) -> None:
        self._leave_grid()
        self.layer, self.mask = layer, mask
        key = GridKey(layer, mask if self.is_area else 0, self.is_area, self.is_mobile, self.is_simulated)
        self.grid = self._choose_grid(key)
        self.space.join(self.grid)
        self.invalidate()

    def remove(self) -> None:
        self._leave_grid()
        del self.space.proxies[self]
        self.space.moved.pop(self, None)
        _unwatch(self.parent, self._parent_moved)
        _unwatch(self.node, self._moved)
        self.space.leaving.emit(self)
        self.node = self.parent = self.rider = None
        self.colliders, self.exceptions = [], {}

    def reshape(self) -> None:
        """Call when its node's shapes have changed."""
        self.parts = self.scale = None
        self.invalidate()

    def invalidate(self) -> None:
        grid = self.grid
        if grid is not None:
            grid.unfiled[self] = self.space.moved[self] = None
            if not grid.is_mobile:
                self.space.version += 1

    def locate(self) -> None:
        """Brings `x`, `y` and its colliders' hulls up to date."""
        node = self.node
        if node._fw.scale is not self.scale or node._fw.rotation != self.rotation:
            self._turn()
        if self.is_nested:
            a, b, c, d, x, y = self.frame
            self.x = a * node._fw.x + c * node._fw.y + x
            self.y = b * node._fw.x + d * node._fw.y + y
        else:
            self.x = node._fw.x
            self.y = node._fw.y

    def move_to(self, x: float, y: float) -> None:
        """Moves its node to a global position. Call `locate` first."""
        node = self.node
        if self.is_nested:
            a, b, c, d, _, _ = self.frame
            dx, dy, area = x - self.x, y - self.y, a * d - b * c or 1.0
            node._fw.x += (d * dx - c * dy) / area
            node._fw.y += (a * dy - b * dx) / area
        else:
            node._fw.x = x
            node._fw.y = y
        if node._fw.is_watched:
            node._fw.changed()

    def file(self) -> None:
        """Puts its colliders where its node now is, for others to find."""
        self.place()
        for collider in self.colliders:
            self.grid.file(collider)  # type: ignore[union-attr]

    def place(self) -> None:
        """Brings its colliders' bounds up to date, and listens for its next move."""
        self.locate()
        x, y = self.x, self.y
        self.node.watch_transform(self._moved)
        if not isfinite(x + y):
            raise ValueError(f"{self.node!r} is at ({x}, {y}), which is no place in the world")
        self.is_filed = True
        for collider in self.colliders:
            collider.put(x, y)

    def colliders_for(self, basis: Basis) -> list[Collider]:
        turned = enumerate(part.turned(basis) for part in self.parts or ())
        return [Collider(self, hull, one_way, owner, (self.serial, index)) for index, (hull, one_way, owner) in turned]

    def settle(self) -> None:
        """`file`, if it is due."""
        if self.grid is not None and self in self.grid.unfiled:
            del self.grid.unfiled[self]
            self.file()

    def _choose_grid(self, key: GridKey) -> Grid:
        return self.space.grid_for(key)

    def _moved(self) -> None:
        if self.is_mobile or not self.is_filed or self.is_endless:
            self.invalidate()
        elif self.grid is not None:  # it will probably move again, and should not disturb what stands still
            self.is_mobile = True
            self.set_layers(self.layer, self.mask)

    def _parent_moved(self) -> None:
        self.scale = None
        self._moved()

    def _turn(self) -> None:
        node = self.node
        if self.scale is None:
            _unwatch(self.parent, self._parent_moved)
            self.parent = node._fw_transform_parent()
            outer = Transform2D.IDENTITY if self.parent is None else self.parent.get_global_transform()
            if self.parent is not None:
                self.parent.watch_transform(self._parent_moved)
            self.frame = (*basis_of(outer), outer.origin.x, outer.origin.y)
            self.is_nested = self.frame != (*UPRIGHT, 0.0, 0.0)
        scale = self.scale = node._fw.scale
        self.rotation = node._fw.rotation
        a, b, c, d, _, _ = self.frame
        run, rise = cos(self.rotation), sin(self.rotation)
        basis = (
            (a * run + c * rise) * scale.x,
            (b * run + d * rise) * scale.x,
            (c * run - a * rise) * scale.y,
            (d * run - b * rise) * scale.y,
        )
        if basis != self.basis or self.parts is None:
            self.basis = basis
            self._build()

    def _build(self) -> None:
        if self.parts is None:
            self.parts = self.node._fw_collision_parts()
        self._unfile()
        self.colliders = self.colliders_for(self.basis)

    def _unfile(self) -> None:
        for collider in self.colliders:
            if collider.level is not None:
                collider.level.remove(collider)
                collider.level = None

    def _leave_grid(self) -> None:
        if self.grid is not None:
            self._unfile()
            self.grid.unfiled.pop(self, None)
            self.space.version += not self.grid.is_mobile
            self.space.part(self.grid)
            self.grid = None


def _unwatch(item: CanvasItem | None, callback: Callable[[], object]) -> None:
    if item is not None:
        item._fw.unwatch(callback)
