"""`World3D`: the one 3D world of a tree."""

from __future__ import annotations

from collections.abc import Collection
from math import inf
from typing import TYPE_CHECKING

from framework.core import Vector3
from framework.core.vector3 import Vector3Like, as_vector3
from framework.scene import Node, SceneTree
from framework.spatial.environment import Environment
from framework.spatial.physics.queries import PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D
from framework.spatial.physics.space import Space
from framework.spatial.placement import Moves

if TYPE_CHECKING:
    from framework.spatial.camera import Camera3D
    from framework.spatial.instances import GeometryInstance3D
    from framework.spatial.lights import Light3D, WorldEnvironment
    from framework.spatial.panel import Panel3D, PanelHit

FLUSH = 0.01  # a panel on the face of a body is in front of it


class World3D:
    """Knows a tree's 3D nodes by kind. A node reaches it with `get_world_3d()`."""

    def __init__(self, tree: SceneTree) -> None:
        self.space = Space()
        self.direct_space_state = PhysicsDirectSpaceState3D(self.space)
        """Answers ray casts and overlap queries, at any time."""
        self.gravity: Vector3Like = Vector3(0, -9.8, 0)
        """What a body's `get_gravity` gives, in metres a second squared."""
        self.navigation_map = object()
        """Stands for the map that navigation nodes are on by default, when you ask `NavigationServer3D`."""
        self.cameras: dict[Camera3D, None] = {}
        self.environments: dict[WorldEnvironment, None] = {}
        self.instances: dict[GeometryInstance3D, None] = {}
        self.lights: dict[Light3D, None] = {}
        self.panels: dict[Panel3D, None] = {}
        self.moves = tree.service(Moves)
        self._default_environment = Environment()

    @property
    def environment(self) -> Environment:
        """That of the `WorldEnvironment` that counts or, with none, a clear day."""
        chosen = (node.environment for node in reversed(self.environments) if node._fw.is_shown)
        return next((each for each in chosen if each is not None), self._default_environment)

    def pick_panel(
        self, origin: Vector3, direction: Vector3, max_distance: float = inf, exclude: Collection[Node] = ()
    ) -> PanelHit | None:
        """The nearest panel that a ray meets from the front, unless a body that is not excluded is in the way."""
        origin, direction = as_vector3(origin), as_vector3(direction)
        hits = filter(None, (panel.intersect_ray(origin, direction) for panel in self.panels))
        hit = min(hits, key=lambda each: each.distance, default=None)
        if hit is None or hit.distance > max_distance:
            return None
        sight = PhysicsRayQueryParameters3D.create(origin, hit.position.move_toward(origin, FLUSH), exclude=exclude)
        return None if self.direct_space_state.intersect_ray(sight) else hit
