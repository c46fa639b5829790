"""Each peer has a moving platform at a different place, so a rider's state is carried from the host's to its own."""

from __future__ import annotations

from typing import Any

from framework.control import Pawn, PawnState
from framework.core import Vector2
from framework.physics import CharacterBody2D, PhysicsBody2D


def describe_platform(pawn: Pawn) -> list[Any]:
    """The path and position of the platform that it rides, or nothing."""
    platform = pawn.get_platform_body() if isinstance(pawn, CharacterBody2D) else None
    return [] if platform is None else [platform.get_path(), platform.global_position]


def carry_over(state: PawnState, platform: list[Any], pawn: Pawn) -> PawnState:
    """The host's state, moved to the same place on this peer's copy of the platform."""
    if [*map(type, platform)] != [str, Vector2] or not isinstance(pawn, CharacterBody2D):
        return state
    path, position_on_host = platform
    own = pawn.get_node_or_null(path)
    if not isinstance(own, PhysicsBody2D) or own.global_position == position_on_host:
        return state
    to_parent = pawn.transform * pawn.global_transform.affine_inverse()
    shift = to_parent.basis_xform(own.global_position - position_on_host)
    return state._replace(body=state.body._replace(x=state.body.x + shift.x, y=state.body.y + shift.y))
