"""3D nodes, as plain data: transforms, cameras, meshes, lights, bodies and panels."""

from framework.spatial.camera import Camera3D, Projection, ProjectionType
from framework.spatial.environment import Environment
from framework.spatial.instances import GeometryInstance3D, MeshInstance3D, MultiMeshInstance3D
from framework.spatial.lights import DirectionalLight3D, Light3D, OmniLight3D, WorldEnvironment
from framework.spatial.material import CullMode, StandardMaterial3D, Transparency
from framework.spatial.mesh import (
    ArrayMesh,
    BoxMesh,
    CapsuleMesh,
    CylinderMesh,
    Mesh,
    PlaneMesh,
    QuadMesh,
    SphereMesh,
    TorusMesh,
)
from framework.spatial.multimesh import MultiMesh
from framework.spatial.node3d import Marker3D, Node3D
from framework.spatial.panel import Panel3D, PanelHit
from framework.spatial.physics.area import Area3D
from framework.spatial.physics.bodies import CollisionObject3D, CollisionShape3D, PhysicsBody3D, StaticBody3D
from framework.spatial.physics.character import BodyState3D, CharacterBody3D
from framework.spatial.physics.mover import KinematicCollision3D
from framework.spatial.physics.queries import (
    PhysicsDirectSpaceState3D,
    PhysicsPointQueryParameters3D,
    PhysicsRayQueryParameters3D,
    PhysicsShapeQueryParameters3D,
)
from framework.spatial.physics.ray_cast import RayCast3D
from framework.spatial.physics.shapes import BoxShape3D, Shape3D, SphereShape3D, VoxelShape3D
from framework.spatial.resource import Resource3D
from framework.spatial.world import World3D

__all__ = [
    "Area3D",
    "ArrayMesh",
    "BodyState3D",
    "BoxMesh",
    "BoxShape3D",
    "Camera3D",
    "CapsuleMesh",
    "CharacterBody3D",
    "CollisionObject3D",
    "CollisionShape3D",
    "CullMode",
    "CylinderMesh",
    "DirectionalLight3D",
    "Environment",
    "GeometryInstance3D",
    "KinematicCollision3D",
    "Light3D",
    "Marker3D",
    "Mesh",
    "MeshInstance3D",
    "MultiMesh",
    "MultiMeshInstance3D",
    "Node3D",
    "OmniLight3D",
    "Panel3D",
    "PanelHit",
    "PhysicsBody3D",
    "PhysicsDirectSpaceState3D",
    "PhysicsPointQueryParameters3D",
    "PhysicsRayQueryParameters3D",
    "PhysicsShapeQueryParameters3D",
    "PlaneMesh",
    "Projection",
    "ProjectionType",
    "QuadMesh",
    "RayCast3D",
    "Resource3D",
    "Shape3D",
    "SphereMesh",
    "SphereShape3D",
    "StandardMaterial3D",
    "StaticBody3D",
    "TorusMesh",
    "Transparency",
    "VoxelShape3D",
    "World3D",
    "WorldEnvironment",
]
