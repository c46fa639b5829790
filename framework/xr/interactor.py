"""The base of rays, grabbers and gaze."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from framework.collision.layers import ALL_LAYERS
from framework.core import Vector3
from framework.spatial import Node3D
from framework.xr.conditions import AllOf, Condition, copy_of
from framework.xr.gestures import Edge, Gesture
from framework.xr.member import RigMember
from framework.xr.nodes import XRController3D
from framework.xr.pointing import XRHit, cast
from framework.xr.tracking import Hand

if TYPE_CHECKING:
    from framework.xr.rig import XROrigin3D


class XRInteractor(RigMember):
    """Something that the player points or grabs with. It lets go when it stops being enabled."""

    enabled: bool = True
    """The plain switch. For a rule, use `enabled_when`."""
    max_distance: float = 10.0
    """How far it reaches from afar, in the rig's metres."""
    collision_mask: int = ALL_LAYERS
    """The layers that it finds and is blocked by."""

    _fw_derived = ("enabled_when",)
    _fw_hears_after = 0  # sorts the interactors of a rig
    _fw_assigned_condition: Condition | None = None
    _fw_gaze_gate: Condition | None = None

    @property
    def enabled_when(self) -> AllOf:
        """The conditions that must all hold. Assigning one adds it, in place of the one assigned before."""
        return self._fw_conditions

    @enabled_when.setter
    def enabled_when(self, condition: Condition) -> None:
        self._fw_conditions.add(condition)
        if self._fw_assigned_condition is not None:
            self._fw_conditions.remove(self._fw_assigned_condition)
        self._fw_assigned_condition = condition

    def is_enabled(self) -> bool:
        """Whether it is switched on, its process mode is not DISABLED, and its conditions hold."""
        return self.enabled and not self._fw.is_disabled() and self._fw_conditions()

    @cached_property
    def _fw_conditions(self) -> AllOf:
        return AllOf()

    def _fw_copy_from(self, original: Any, copied: Callable[[Any], Any]) -> None:
        super()._fw_copy_from(original, copied)
        terms = [term for term in original.enabled_when.terms if term is not original._fw_gaze_gate]
        copies = {id(term): copy_of(term, copied) for term in terms}
        self._fw_conditions = AllOf(*copies.values())
        self._fw_assigned_condition = copies.get(id(original._fw_assigned_condition))

    def _fw_ray(self) -> tuple[Vector3, Vector3]:
        basis, origin = self.global_transform
        return origin, -basis.z.normalized()

    def _fw_reach(self) -> float:
        return self.max_distance * self.global_basis.z.length()

    def _fw_cast_ahead(self) -> XRHit | None:
        return self._fw_cast(*self._fw_ray(), self._fw_reach())

    def _fw_cast(self, origin: Vector3, direction: Vector3, length: float) -> XRHit | None:
        """It sees through the player's own body, and through what is in their hands."""
        rig = self.get_rig()
        own = {*rig.ancestors(), *(held for each in rig._fw_interactors if (held := each._fw_in_hand()) is not None)}
        return cast(self.get_tree(), origin, direction, length, self.collision_mask, own)

    def _fw_in_hand(self) -> Node3D | None:
        return None

    def _fw_seek(self, rig: XROrigin3D) -> None:
        """Finds this frame's target, and carries on what it is doing."""

    def _fw_let_go_if_off(self, rig: XROrigin3D) -> None:
        """Cancels what it may no longer do."""

    def _fw_hear(self, rig: XROrigin3D, edge: Edge) -> None:
        """Acts on the start or the end of a gesture of either hand."""

    def _fw_would_click(self, rig: XROrigin3D, hand: Hand, gesture: Gesture) -> bool:
        return False


class HandInteractor(XRInteractor):
    """An interactor that belongs to the hand of the `XRController3D` above it."""

    _fw_own_controller: XRController3D | None = None

    @property
    def hand(self) -> Hand:
        """The hand of its controller."""
        return Hand(self._fw_controller().hand)

    def _fw_enter_tree(self) -> None:
        self._fw_own_controller = self._fw_controller()
        super()._fw_enter_tree()

    def _fw_exit_tree(self) -> None:
        super()._fw_exit_tree()
        self._fw_own_controller = None

    def _fw_controller(self) -> XRController3D:
        if self._fw_own_controller is not None:
            return self._fw_own_controller
        for node in self.ancestors():
            if isinstance(node, XRController3D):
                return node
        raise ValueError(f"{self!r} has to be below an XRController3D")
