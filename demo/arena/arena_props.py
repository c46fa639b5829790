"""Bolts and pickups."""

from math import sin

from arena_field import Field
from arena_fighter import RADIUS, Fighter

import framework as fw

BOLT_SPEED = 470


class Bolt(fw.Node2D):
    """Flies the same way on every peer, so it is never sent. Only the host's copy does harm."""

    struck = fw.Signal["Bolt", Fighter]()

    z_index = 1
    field: Field
    shooter: Fighter
    targets: list[Fighter]
    direction = fw.Vector2.RIGHT
    bounces_left = 1

    def _physics_process(self, delta: float) -> None:
        # On the host, fighters and shuttles are where its shooter sees them. So a bolt hits what it is seen to hit.
        victim = self.multiplayer.query_as_seen_by(self.shooter, self._fly, delta)
        if victim is not None:
            self.struck.emit(self, victim)
            self.queue_free()

    def _fly(self, delta: float) -> Fighter | None:
        here, step = self.position, self.direction * (BOLT_SPEED * delta)
        if self.field.is_free(here + step):
            self.position = here = here + step
        else:
            self._bounce(hit_upright=not self.field.is_free(here + step.with_y(0)))
        self.rotation = self.direction.angle()
        near = (each for each in self.targets if each.position.distance_to(here) < RADIUS + 5)
        return next((each for each in near if each is not self.shooter and each.can_be_hit), None)

    def _bounce(self, hit_upright: bool) -> None:
        self.shooter.effects.burst(self.position, self.shooter.color, 12)
        self.direction *= fw.Vector2(-1, 1) if hit_upright else fw.Vector2(1, -1)
        self.bounces_left -= 1
        if self.bounces_left < 0:
            self.queue_free()

    def _draw(self) -> None:
        color = self.shooter.color
        self.draw_rounded_rect(fw.Rect2(-24, -6, 32, 12), color._replace(a=0.2), 6)
        self.draw_rounded_rect(fw.Rect2(-12, -3, 17, 6), color.lightened(0.45), 3)


class Pickup(fw.Node2D):
    """The host spawns it, and frees it when someone takes it."""

    kind = "repair"

    def _process(self, delta: float) -> None:
        self.scale = fw.Vector2.ONE * (1 + 0.1 * sin(5 * self.get_tree().time))

    def _draw(self) -> None:
        color = fw.Color("#7dffb0" if self.kind == "repair" else "#ffe27a")
        self.draw_circle(fw.Vector2.ZERO, 17, color._replace(a=0.16))
        self.draw_circle(fw.Vector2.ZERO, 13, color, filled=False, width=2)
        if self.kind == "repair":
            self.draw_rounded_rect(fw.Rect2(-7, -2, 14, 4), color, 1)
            self.draw_rounded_rect(fw.Rect2(-2, -7, 4, 14), color, 1)
        else:
            for angle in (-0.6, 0, 0.6):
                ray = fw.Vector2.UP.rotated(angle)
                self.draw_line(fw.Vector2(0, 7) + ray * 4, fw.Vector2(0, 7) + ray * 14, color, 2.5)
