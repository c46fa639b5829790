"""Draws what physics sees."""

from __future__ import annotations

from framework.canvas.node2d import Node2D
from framework.core import Color, Vector2
from framework.physics.grid import Collider
from framework.physics.ray_cast import RayCast2D
from framework.physics.shape_cast import ShapeCast2D
from framework.physics.shapes import Shape2D
from framework.physics.space import Space, collect
from framework.scene import ProcessMode

_BODY, _AREA, _LEDGE, _HIT = Color(0, 0.7, 0.85), Color(0.35, 0.85, 0.3), Color(1, 0.75, 0.1), Color(1, 0.25, 0.2)


class CollisionOverlay(Node2D):
    """The shapes and rays in view, over the game. Bodies are blue, areas green and one-way shapes yellow."""

    def __init__(self) -> None:
        super().__init__(z_index=4096, process_mode=ProcessMode.ALWAYS)

    def _fw_process(self, delta: float) -> None:
        self.queue_redraw()

    def _fw_draw(self) -> None:
        tree, to_world = self.get_tree(), self.get_canvas_transform().affine_inverse()
        view, pixel = to_world * self.get_viewport_rect(), to_world.x.length()
        for collider in collect(tree.service(Space).grids, *view.position, *view.end):
            self._fw_draw_collider(collider, pixel)
        for node in tree.root.walk():
            if isinstance(node, RayCast2D):
                self._fw_draw_ray(node, pixel)
            elif isinstance(node, ShapeCast2D) and node.enabled and node.shape is not None:
                self._fw_draw_cast(node, node.shape, pixel)

    def _fw_draw_collider(self, collider: Collider, pixel: float) -> None:
        color = _AREA if collider.proxy.is_area else _LEDGE if collider.one_way else _BODY
        corners = [Vector2(collider.x + x, collider.y + y) for x, y in collider.hull.outline()]
        if len(corners) > 2:
            self.draw_colored_polygon(corners, Color(color.r, color.g, color.b, 0.3))
        self.draw_polyline([*corners, corners[0]], color, pixel)

    def _fw_draw_cast(self, cast: ShapeCast2D, shape: Shape2D, pixel: float) -> None:
        color, end = (
            _HIT if cast.is_colliding() else _BODY,
            cast.target_position * cast.get_closest_collision_safe_fraction(),
        )
        self.draw_line(cast.global_position, cast.to_global(end), color, 2 * pixel)
        for hull in shape._fw_hulls():
            corners = [cast.to_global(end + Vector2(x, y)) for x, y in hull.outline()]
            self.draw_polyline([*corners, corners[0]], color, pixel)

    def _fw_draw_ray(self, ray: RayCast2D, pixel: float) -> None:
        if ray.enabled:
            color = _HIT if ray.is_colliding() else _BODY
            self.draw_line(ray.global_position, ray.to_global(ray.target_position), color, 2 * pixel)
            if ray.is_colliding():
                self.draw_circle(ray.get_collision_point(), 3 * pixel, color)
