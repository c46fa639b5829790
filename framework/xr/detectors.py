"""The ways in which a grabber finds what it would grab."""

from __future__ import annotations

from collections.abc import Callable
from math import cos, sin
from typing import TYPE_CHECKING

from framework.spatial import Panel3D
from framework.spatial.physics.solids import Ball, bounds_merged
from framework.xr.grabbable import GrabKind, XRGrabbable3D

if TYPE_CHECKING:
    from framework.xr.grabber import XRGrabber

GrabDetector = Callable[["XRGrabber"], XRGrabbable3D | None]
"""Gives the thing that a grabber would take now, or None."""


def grabbable(node: object, kind: GrabKind) -> XRGrabbable3D | None:
    return node if isinstance(node, XRGrabbable3D) and kind in node.allowed and node.is_visible_in_tree() else None


def detect_near(grabber: XRGrabber) -> XRGrabbable3D | None:
    basis, palm = grabber.global_transform
    reach, space = Ball(palm, grabber.near_radius * basis.z.length()), grabber.get_world_3d().space
    touched = (grabbable(body, GrabKind.NEAR) for body in space.bodies_overlapping(reach, grabber.collision_mask))
    found = (thing for thing in touched if thing is not None)
    return min(found, key=lambda each: each.global_position.distance_squared_to(palm), default=None)


def detect_by_ray(grabber: XRGrabber) -> XRGrabbable3D | None:
    hit = grabber._fw_cast_ahead()
    return grabbable(hit and hit.node, GrabKind.RAY)


def detect_in_cone(grabber: XRGrabber) -> XRGrabbable3D | None:
    """What it points at, or else the thing in plain sight that is nearest to its aim. A panel comes first."""
    ahead = grabber._fw_cast_ahead()
    pointed_at = grabbable(ahead and ahead.node, GrabKind.DISTANCE)
    if pointed_at is not None or (ahead and isinstance(ahead.node, Panel3D)):
        return pointed_at
    (origin, direction), widest, reach = grabber._fw_ray(), cos(grabber.cone_angle), grabber._fw_reach()
    far_end = Ball(origin + direction * reach, 2 * reach * sin(grabber.cone_angle / 2))
    bounds, in_cone = bounds_merged(far_end.get_bounds(), Ball(origin, 0).get_bounds()), []
    for body in grabber.get_world_3d().space.bodies_near(bounds, grabber.collision_mask):
        if (node := grabbable(body, GrabKind.DISTANCE)) is None:
            continue
        offset = node.global_position - origin
        along = offset.dot(direction)
        if 0 < along <= reach and along >= widest * (distance := offset.length()) and distance <= reach:
            in_cone.append((along / distance, distance, offset, node))
    for _, distance, offset, node in sorted(in_cone, key=lambda each: -each[0]):
        hit = grabber._fw_cast(origin, offset / distance, distance)
        if hit is not None and hit.node is node:
            return node
    return None
