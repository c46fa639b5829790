"""`World2D`."""

from __future__ import annotations

from framework.collision.limits import bounded_size, bounded_vector
from framework.core import Vector2
from framework.core.vector2 import Vector2Like
from framework.physics.space import Space
from framework.physics.space_state import PhysicsDirectSpaceState2D
from framework.scene import Node, SceneTree


class World2D:
    """A tree's physics: `tree.service(World2D)`, or `get_world_2d()` on any physics node."""

    def __init__(self, tree: SceneTree) -> None:
        self._space = tree.service(Space)
        self._overlay: Node | None = None
        self.direct_space_state = PhysicsDirectSpaceState2D(self._space)
        """Answers point, ray and shape queries."""
        self.navigation_map = object()
        """Stands for the map that navigation nodes are on by default, when you ask `NavigationServer2D`."""

    @property
    def gravity(self) -> Vector2:
        """What pulls on rigid bodies, and what `get_gravity` returns. By default 980 pixels a second squared, down."""
        return self._space.gravity

    @gravity.setter
    def gravity(self, gravity: Vector2Like) -> None:
        self._space.gravity = bounded_vector(gravity)

    @property
    def linear_damp(self) -> float:
        """The share of its speed that every rigid body loses each second. By default 0.1."""
        return self._space.linear_damp

    @linear_damp.setter
    def linear_damp(self, damp: float) -> None:
        self._space.linear_damp = bounded_size(damp)

    @property
    def angular_damp(self) -> float:
        """The same for turning. By default 1."""
        return self._space.angular_damp

    @angular_damp.setter
    def angular_damp(self, damp: float) -> None:
        self._space.angular_damp = bounded_size(damp)

    @property
    def debug_collisions(self) -> bool:
        """Whether collision shapes and rays are drawn over the game."""
        return self._overlay is not None

    @debug_collisions.setter
    def debug_collisions(self, shown: bool) -> None:
        from framework.physics.debug import CollisionOverlay

        if shown and self._overlay is None:
            self._overlay = self._space.tree.root.add_child(CollisionOverlay())
        elif not shown and self._overlay is not None:
            self._overlay.free()
            self._overlay = None

    def get_object_count(self) -> int:
        """How many bodies, areas and tile layers are in it."""
        return len(self._space.proxies)
