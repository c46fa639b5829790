"""Which shapes of an area overlap which of its visitors', for the areas whose signals for that are in use."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from framework.core.errors import call_all
from framework.physics.grid import Collider
from framework.physics.overlaps import overlap
from framework.physics.space import Space, Stage

if TYPE_CHECKING:
    from framework.physics.area import Area2D
    from framework.scene import SceneTree

Pair = tuple[Any, int, int]
"""The visitor or its cell, the index of its shape, and that of the area's."""


class ShapeOverlaps:
    def __init__(self, tree: SceneTree) -> None:
        self._space = tree.service(Space)
        self._space.add_stage(Stage.SHAPE_OVERLAPS, self._step)
        self._told: dict[tuple[Area2D, Any, bool], dict[Pair, None]] = {}

    def compare(self, area: Area2D, node: Any, is_area: bool) -> None:
        """Emits what has changed between an area and one visitor."""
        told, pairs = self._told.setdefault((area, node, is_area), {}), _pairs(area, node)
        calls = [partial(self._tell, area, node, is_area, pair, False) for pair in told if pair not in pairs]
        calls += [partial(self._tell, area, node, is_area, pair, True) for pair in pairs if pair not in told]
        try:
            call_all(calls)
        finally:
            if node not in area._fw_overlapping:
                self._told.pop((area, node, is_area), None)

    def _tell(self, area: Area2D, node: Any, is_area: bool, pair: Pair, is_inside: bool) -> None:
        told = self._told.get((area, node, is_area))
        if told is None or is_inside == (pair in told):  # a handler has removed one of the two
            return
        if is_inside:
            told[pair] = None
        else:
            del told[pair]
        name = f"{'area' if is_area else 'body'}_shape_{'entered' if is_inside else 'exited'}"
        area._fw.emit(name, (pair[0], node, *pair[1:]))

    def _step(self) -> None:
        for key in self._told:
            self._space.announce(self._compare_again, key)

    def _compare_again(self, key: tuple[Area2D, Any, bool]) -> None:
        if key in self._told:
            self.compare(*key)


def _pairs(area: Area2D, node: Any) -> dict[Pair, None]:
    if (proxy := area._fw_physics_proxy) is None or node not in area._fw_overlapping:
        return {}
    proxy.settle()
    return {
        (each.rid(), each.index, own.index): None
        for own in proxy.colliders
        for each in _colliders_near(own, node)
        if overlap(own.hull, own.x, own.y, each)
    }


def _colliders_near(own: Collider, node: Any) -> list[Collider]:
    found: list[Collider] = []
    for proxy in getattr(node, "_fw_proxies", None) or [getattr(node, "_fw_physics_proxy", None)]:  # tiles have several
        if proxy is not None:
            proxy.settle()
            proxy.collect(own.left, own.top, own.right, own.bottom, found)
    return sorted(found)
