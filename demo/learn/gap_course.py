"""A small level for an agent to learn: three gaps, then a flag. `framework run demo/learn` lets you try it."""

import framework as fw
from framework import Color, Rect2, Vector2

PLATFORMS = [Rect2(0, 240, 220, 80), Rect2(300, 240, 150, 80), Rect2(530, 210, 140, 110), Rect2(760, 240, 200, 80)]
FLAG_X = 900


class Runner(fw.Pawn2D):
    def _ready(self) -> None:
        self.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=(18, 26))))

    def _draw(self) -> None:
        self.draw_rounded_rect(Rect2(-9, -13, 18, 26), Color("#ffb347"), radius=5)


class Course(fw.Node2D):
    def _ready(self) -> None:
        self.get_viewport().clear_color = Color("#22304a")
        for rect in PLATFORMS:
            body = self.add_child(fw.StaticBody2D(position=rect.get_center()))
            body.add_child(fw.CollisionShape2D(shape=fw.RectangleShape2D(size=rect.size)))
        start = Vector2(self.get_tree().random.uniform(20, 80), 226)
        self.runner = self.add_child(Runner(position=start, controls=fw.InputController()))
        self.rewarded_x = start.x

    def _process(self, delta: float) -> None:
        if self.runner.position.y > 600:
            self.get_tree().reload_current_scene()

    def _draw(self) -> None:
        for rect in PLATFORMS:
            self.draw_rounded_rect(rect.grow_individual(0, 0, 0, 10), Color("#5b8c5a"), radius=6)
        self.draw_line(Vector2(FLAG_X, 240), Vector2(FLAG_X, 180), Color.WHITE, 3)
        self.draw_colored_polygon([Vector2(FLAG_X, 180), Vector2(FLAG_X + 30, 192), Vector2(FLAG_X, 204)], Color.GOLD)

    # The three methods that framework.gym calls.

    def get_observation(self) -> list[float]:
        return [*self.runner.position, self.runner.is_on_floor()]

    def get_reward(self) -> float:
        """Progress to the right: the whole course is worth about 8.5."""
        gained, self.rewarded_x = self.runner.position.x - self.rewarded_x, self.runner.position.x
        return gained / 100

    def is_terminated(self) -> bool:
        return self.runner.position.x >= FLAG_X or self.runner.position.y > 260
