"""`Area3D`."""

from __future__ import annotations

from typing import Any

from framework.core import Signal
from framework.scene import Node, SceneTree
from framework.spatial.bodies import CollisionObject3D
from framework.spatial.resource import Watched
from framework.spatial.world import World3D


class Area3D(CollisionObject3D):
    """Notices the bodies and areas that overlap it, after each tick. It stops nothing."""

    body_entered = Signal[Any]()
    body_exited = Signal[Any]()
    """Also emitted when the body, or this area, leaves the tree."""
    area_entered = Signal[Any]()
    area_exited = Signal[Any]()

    monitoring = Watched(True)
    """Whether it notices anything."""
    monitorable = Watched(True)
    """Whether other areas notice it."""

    _is_area = True
    _noticed: dict[CollisionObject3D, None] | tuple[()] = ()

    def get_overlapping_bodies(self) -> list[Any]:
        """The bodies in it, as of the last tick."""
        return [each for each in self._noticed if not each._is_area]

    def get_overlapping_areas(self) -> list[Any]:
        """The areas in it, as of the last tick."""
        return [each for each in self._noticed if each._is_area]

    def has_overlapping_bodies(self) -> bool:
        """Whether any body is in it."""
        return any(not each._is_area for each in self._noticed)

    def has_overlapping_areas(self) -> bool:
        """Whether any area is in it."""
        return any(each._is_area for each in self._noticed)

    def overlaps_body(self, body: Node) -> bool:
        """Whether this body, or area, is in it."""
        return body in self._noticed

    overlaps_area = overlaps_body

    def _would_notice(self, other: CollisionObject3D) -> bool:
        is_hidden = isinstance(other, Area3D) and not other.monitorable
        return bool(self.monitoring and self._mask_bits & other._layer_bits) and not is_hidden

    def _note_overlap(self, other: CollisionObject3D, is_inside: bool) -> None:
        noticed = self._noticed
        if not isinstance(noticed, dict) or is_inside == (other in noticed):
            return
        if not is_inside:
            del noticed[other], other._noticed_by[self]
            (self.area_exited if other._is_area else self.body_exited).emit(other)
        elif self._physics_space and other._physics_space:  # an earlier handler may have removed either
            noticed[other] = other._noticed_by[self] = None
            (self.area_entered if other._is_area else self.body_entered).emit(other)

    def _internal_enter_tree(self) -> None:
        super()._internal_enter_tree()
        self._noticed = {}
        self.get_tree().service(_Overlaps)

    def _internal_exit_tree(self) -> None:
        super()._internal_exit_tree()
        for other in tuple(self._noticed):
            self._note_overlap(other, False)


class _Overlaps:
    """Looks only at what has changed, so resting areas cost nothing."""

    def __init__(self, tree: SceneTree) -> None:
        self._physics_space = tree.service(World3D).space
        self._tree = tree
        tree.physics_stepped.connect(self._update)

    def _update(self) -> None:
        if self._tree.paused:
            return
        space = self._physics_space
        space.grids()
        disturbed, space.disturbed = space.disturbed, {}
        # Everything is worked out before any handler can move things.
        verdicts: dict[tuple[Area3D, CollisionObject3D], bool] = {}
        for node in disturbed:
            touching: dict[CollisionObject3D, None] = {}
            for shape in node._placed_shapes:
                for each in space.overlapping(shape._solid, space.grids(node._is_area, True), None, (node,)):
                    touching[each._collider] = None
            for other in (*node._noticed_by, *getattr(node, "_noticed", ()), *touching):
                for area, visitor in ((node, other), (other, node)):
                    if isinstance(area, Area3D):
                        verdicts[area, visitor] = other in touching and area._would_notice(visitor)
        for (area, visitor), is_inside in sorted(verdicts.items(), key=lambda verdict: verdict[1]):
            area._note_overlap(visitor, is_inside)
