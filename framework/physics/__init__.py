"""Shapes, bodies, areas, queries and tile levels, in 2D."""

from typing import TYPE_CHECKING

from framework.core.lazy import lazy_names

if TYPE_CHECKING:
    from framework.physics.area import Area2D
    from framework.physics.astar import AStarGrid2D, CellShape, DiagonalMode, Heuristic
    from framework.physics.bodies import AnimatableBody2D, PhysicsBody2D, StaticBody2D
    from framework.physics.character import BodyState, CharacterBody2D
    from framework.physics.character_mover import MotionMode, PlatformOnLeave
    from framework.physics.collision import KinematicCollision2D
    from framework.physics.collision_object import CollisionObject2D, DisableMode
    from framework.physics.collision_shape import BuildMode, CollisionPolygon2D, CollisionShape2D
    from framework.physics.direct_state import PhysicsDirectBodyState2D
    from framework.physics.fields import SpaceOverride
    from framework.physics.joints import DampedSpringJoint2D, GrooveJoint2D, Joint2D, PinJoint2D
    from framework.physics.material import PhysicsMaterial
    from framework.physics.ray_cast import RayCast2D
    from framework.physics.rigid import CenterOfMassMode, DampMode, FreezeMode, RigidBody2D
    from framework.physics.shape_cast import ShapeCast2D
    from framework.physics.shapes import (
        CapsuleShape2D,
        CircleShape2D,
        ConcavePolygonShape2D,
        ConvexPolygonShape2D,
        RectangleShape2D,
        SegmentShape2D,
        SeparationRayShape2D,
        Shape2D,
        WorldBoundaryShape2D,
    )
    from framework.physics.space_state import (
        PhysicsDirectSpaceState2D,
        PhysicsPointQueryParameters2D,
        PhysicsRayQueryParameters2D,
        PhysicsShapeQueryParameters2D,
    )
    from framework.physics.tile_map import TileMapLayer
    from framework.physics.tile_stack import TileMap
    from framework.physics.world import World2D
else:
    __getattr__ = lazy_names(
        __name__,
        *("shapes", "collision_shape", "bodies", "character", "area"),
        *("world", "space_state", "ray_cast", "material", "rigid", "astar", "tile_map", "tile_stack"),
        *("shape_cast", "joints", "fields", "direct_state", "collision_object"),
    )

__all__ = [
    "AStarGrid2D",
    "AnimatableBody2D",
    "Area2D",
    "BodyState",
    "BuildMode",
    "CapsuleShape2D",
    "CellShape",
    "CenterOfMassMode",
    "CharacterBody2D",
    "CircleShape2D",
    "CollisionObject2D",
    "CollisionPolygon2D",
    "CollisionShape2D",
    "ConcavePolygonShape2D",
    "ConvexPolygonShape2D",
    "DampMode",
    "DampedSpringJoint2D",
    "DiagonalMode",
    "DisableMode",
    "FreezeMode",
    "GrooveJoint2D",
    "Heuristic",
    "Joint2D",
    "KinematicCollision2D",
    "MotionMode",
    "PhysicsBody2D",
    "PhysicsDirectBodyState2D",
    "PhysicsDirectSpaceState2D",
    "PhysicsMaterial",
    "PhysicsPointQueryParameters2D",
    "PhysicsRayQueryParameters2D",
    "PhysicsShapeQueryParameters2D",
    "PinJoint2D",
    "PlatformOnLeave",
    "RayCast2D",
    "RectangleShape2D",
    "RigidBody2D",
    "SegmentShape2D",
    "SeparationRayShape2D",
    "Shape2D",
    "ShapeCast2D",
    "SpaceOverride",
    "StaticBody2D",
    "TileMap",
    "TileMapLayer",
    "World2D",
    "WorldBoundaryShape2D",
]
