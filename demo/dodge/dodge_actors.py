"""The firefly, the bats and the dew. Their children are in the scene files of the same names."""

from math import tau

from dodge_art import DEW, LIGHT

import framework as fw
from framework import Vector2


class Bat(fw.RigidBody2D):
    def _physics_process(self, delta: float) -> None:
        self.rotation = self.linear_velocity.angle()
        if not self.get_viewport_rect().grow(80).has_point(self.position):
            self.queue_free()


class Firefly(fw.Area2D):
    FULL_CHARGE = 3
    FLARE_RADIUS = 260.0

    caught = fw.Signal[()]()

    speed = 290.0
    velocity = Vector2.ZERO
    charge = 0
    is_lit = True

    def _ready(self) -> None:
        self.wings = self.get_node("Wings", fw.AnimatedSprite2D)
        self.animator = self.get_node("Animator", fw.AnimationPlayer)

    def _physics_process(self, delta: float) -> None:
        if not self.is_lit:
            return
        direction = self.input.get_vec2_action("move")
        self.velocity = self.velocity.move_toward(direction * self.speed, 2200 * delta)
        bounds = self.get_viewport_rect().grow(-14)
        self.position = (self.position + self.velocity * delta).clamp(bounds.position, bounds.end)
        self.wings.play("dart" if direction else "hover")
        if direction:
            self.wings.rotation = fw.lerp_angle(self.wings.rotation, direction.angle() + tau / 4, 14 * delta)

    def _unhandled_input(self, event: fw.InputEvent) -> None:
        if event.is_action_pressed("flare") and self.can_flare:
            self.flare()

    @property
    def can_flare(self) -> bool:
        return self.is_lit and self.charge == self.FULL_CHARGE

    def set_charge(self, charge: int) -> None:
        self.charge = min(charge, self.FULL_CHARGE)
        self.queue_redraw()

    def flare(self) -> None:
        self.set_charge(0)
        self.animator.play("flare")
        for bat in self.get_tree().get_nodes_in_group("bats"):
            if bat.position.distance_to(self.position) < self.FLARE_RADIUS:
                bat.apply_central_impulse(self.position.direction_to(bat.position) * 600 - bat.linear_velocity)

    def touch(self, bat: fw.Node2D) -> None:
        self.go_out()

    def go_out(self) -> None:
        if self.is_lit:
            self.is_lit, self.monitorable = False, False
            self.set_charge(0)
            self.get_node("Flash", fw.Node2D).hide()
            self.animator.play("fade")
            self.caught.emit()

    def _draw(self) -> None:
        for third in range(self.charge):
            start = third * tau / self.FULL_CHARGE - tau / 4
            self.draw_arc(Vector2.ZERO, 28, start + 0.15, start + 1.94, 12, LIGHT if self.can_flare else DEW, 2.5)


class Dew(fw.Area2D):
    """There is one drop, which forms again somewhere else."""

    collected = fw.Signal[()]()

    collision_layer = 0

    def form_away_from(self, place: Vector2) -> None:
        random = self.get_tree().random
        spots = [Vector2(random.uniform(80, 880), random.uniform(80, 460)) for _ in range(3)]
        self.position = max(spots, key=place.distance_to)
        self.reset_physics_interpolation()
        swell = self.create_tween().tween_property(self, "scale", Vector2.ONE, 0.5).from_(Vector2(0.1, 0.1))
        swell.set_trans(fw.TransitionType.BACK).set_ease(fw.EaseType.OUT)

    def touch(self, firefly: fw.Area2D) -> None:
        self.get_node("Plink", fw.AudioStreamPlayer).play()
        self.form_away_from(firefly.position)
        self.collected.emit()

    def _draw(self) -> None:
        self.draw_colored_polygon([(0, -15), (7, -2), (-7, -2)], DEW)
        self.draw_circle((0, 2), 8, DEW)
        self.draw_circle((-3, 1), 2.2, fw.Color.WHITE)
