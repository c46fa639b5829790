"""The things that stand or lie in the orchard."""

from couch_style import APPLE, COLORS, CREAM, INK, SHADOW, draw_apple, draw_blob, draw_box

import framework as fw
from framework import Color, Rect2, Vector2

CELL = 40


class Obstacle(fw.StaticBody2D):
    def _ready(self) -> None:
        self.add_child(fw.CollisionShape2D(shape=fw.CircleShape2D(radius=CELL * 0.4)))


class Hedge(Obstacle):
    def _draw(self) -> None:
        self.draw_rounded_rect(Rect2(-20, -8, 44, 30), SHADOW, 10)
        draw_box(self, Rect2(-19, -22, 38, 38), Color("#2f7040"), 11)
        self.draw_rounded_rect(Rect2(-19, -22, 38, 27), Color("#43914d"), 10)
        for spot in ((-9, -13), (8, -9), (-3, -2)):
            self.draw_circle(spot, 2, CREAM.with_alpha(0.7))


class AppleTree(Obstacle):
    BRANCHES = (Vector2(-14, -22), Vector2(13, -27), Vector2(-2, -40))
    RIPENING = 4.0  # seconds for each apple

    apples = 3
    growth = 0.0

    def _physics_process(self, delta: float) -> None:
        self.growth += delta
        if self.growth >= self.RIPENING:
            self.growth, self.apples = 0, min(self.apples + 1, len(self.BRANCHES))
            self.queue_redraw()

    def shake(self) -> int:
        """Returns how many apples fell."""
        fallen, self.apples, self.growth = self.apples, 0, 0
        self.queue_redraw()
        wobble = self.create_tween().tween_property(self, "rotation", 0.0, 0.7).from_(0.35)
        wobble.set_trans(fw.TransitionType.ELASTIC).set_ease(fw.EaseType.OUT)
        return fallen

    def _draw(self) -> None:
        self.draw_rounded_rect(Rect2(-24, -4, 52, 22), SHADOW, 11)
        draw_box(self, Rect2(-6, -12, 12, 23), Color("#8a5a36"))
        for grow, lift, color in ((1.5, 0, INK), (0, 0, Color("#2f8544")), (-4, 3, Color("#4aa94f"))):
            for branch in self.BRANCHES:
                self.draw_circle(branch - Vector2(0, lift), 18 + grow, color)
        for branch in self.BRANCHES[: self.apples]:
            draw_apple(self, branch)


class Apple(fw.Node2D):
    is_falling = True

    def fall_to(self, place: Vector2) -> None:
        tween = self.create_tween().set_ease(fw.EaseType.OUT).set_trans(fw.TransitionType.BOUNCE)
        tween.tween_property(self, "position", place, 0.5)
        tween.tween_callback(lambda: setattr(self, "is_falling", False))

    def _draw(self) -> None:
        self.draw_circle((2, 3), 6, SHADOW)
        draw_apple(self, Vector2.ZERO)


class Crate(fw.Node2D):
    """What is in it is its farmer's score."""

    apples = 0

    def __init__(self, seat: int, **properties: object) -> None:
        super().__init__(z_index=-1, **properties)
        self.seat = seat

    def add(self, apples: int) -> None:
        self.apples += apples
        self.queue_redraw()
        self.create_tween().tween_property(self, "scale", Vector2.ONE, 0.2).from_(Vector2(1.25, 1.25))

    def _draw(self) -> None:
        self.draw_circle(Vector2.ZERO, 42, COLORS[self.seat].with_alpha(0.55))
        self.draw_circle(Vector2.ZERO, 42, COLORS[self.seat], filled=False, width=3)
        draw_box(self, Rect2(-23, -18, 46, 36), Color("#c98f52"))
        self.draw_rounded_rect(Rect2(-19, -14, 38, 28), Color("#6b4428"), 3)
        for index in range(min(self.apples, 24)):
            layer, place = divmod(index, 12)
            draw_apple(self, Vector2(place % 4 * 9 - 14 + layer * 2, 8 - place // 4 * 8 - layer * 5))


class Tractor(fw.Node2D):
    """It faces along its x axis. While it has a driver, the driver moves it."""

    TANK = 7.0  # seconds of driving

    fuel = TANK
    paint: Color | None = None
    """Its driver's colour, or None while it is parked."""

    @property
    def is_free(self) -> bool:
        return self.paint is None and self.fuel >= self.TANK / 2

    def _ready(self) -> None:
        self.exhaust = self.add_child(fw.CPUParticles2D(position=(-20, 0), amount=20, lifetime=0.5, emitting=False))
        self.exhaust.gravity, self.exhaust.color_ramp = Vector2(0, -120), fw.Gradient([CREAM, CREAM.with_alpha(0)])
        self.exhaust.scale_amount_min, self.exhaust.scale_amount_max, self.exhaust.angle_max = 5, 10, 90

    def _physics_process(self, delta: float) -> None:
        fuel = fw.clamp(self.fuel + (delta / 2 if self.paint is None else -delta), 0, self.TANK)
        if fuel != self.fuel:
            self.fuel = fuel
            self.queue_redraw()

    def _draw(self) -> None:
        self.draw_rounded_rect(Rect2(-22, -19, 52, 42), SHADOW, 12)
        for side in (-1, 1):
            draw_box(self, Rect2(-19, side * 16 - 4, 22, 8), Color("#4b4440"))
            draw_box(self, Rect2(12, side * 12 - 3, 12, 6), Color("#4b4440"))
        draw_box(self, Rect2(-15, -11, 42, 22), self.paint or (APPLE if self.is_free else Color("#9a938c")), 7)
        draw_blob(self, Vector2(-5, 0), 6, Color("#6b4428"))
        self.draw_rect(Rect2(6, -3, 17, 6), INK)
        self.draw_rect(Rect2(7, -2, 15 * self.fuel / self.TANK, 4), CREAM)
