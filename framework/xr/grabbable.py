"""Things that can be picked up."""

from __future__ import annotations

from enum import Flag
from typing import TYPE_CHECKING, Any

from framework.core import Signal, Vector3
from framework.spatial import PhysicsBody3D

if TYPE_CHECKING:
    from framework.xr.grabber import XRGrabber


class GrabKind(Flag):
    """The ways to grab. Combine them with `|`.

    NEAR takes what the hand touches. RAY carries what it points at, as if on a pole. DISTANCE pulls to the hand
    what it points roughly at.
    """

    NONE = 0
    NEAR = 1
    RAY = 2
    DISTANCE = 4
    ALL = 7


class XRGrabbable3D(PhysicsBody3D):
    """A body that an `XRGrabber` can hold. It stays where it is let go, unless the game moves it on.

    It starts on collision layer 32, so that it stops rays but not the character who carries it.
    """

    grabbed = Signal[Any]()
    """Emitted with the `XRGrabber`."""
    released = Signal[Any, bool]()
    """Emitted with the grabber, and whether the hold was canceled: by lost tracking, say, or the other hand."""

    collision_layer = 1 << 31
    allowed: GrabKind = GrabKind.ALL
    """How it may be grabbed."""
    release_velocity: Vector3 = Vector3.ZERO
    """How fast the hand moved it when it was last let go, the rig's own travel aside. After a canceled hold, zero."""

    _fw_holder: XRGrabber | None = None

    def get_grabber(self) -> XRGrabber | None:
        """The grabber that holds it, or None."""
        return self._fw_holder

    def _fw_exit_tree(self) -> None:
        try:
            if self._fw_holder is not None:
                self._fw_holder.release(canceled=True)
        finally:
            super()._fw_exit_tree()
