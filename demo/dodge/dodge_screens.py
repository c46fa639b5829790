"""Last Light: a firefly dodges bats over a pond. These are the roots of title.yaml and night.yaml."""

from math import tau

from dodge_actors import Bat, Dew, Firefly
from dodge_art import night_theme

import framework as fw
from framework import Vector2

DEW_POINTS = 5


class Scores(fw.Node):
    """An autoload, so it outlives the scenes."""

    last = 0
    best = 0


class Title(fw.Node2D):
    def _ready(self) -> None:
        scores = self.get_node("/root/Scores", Scores)
        self.get_node("Menu", fw.Control).theme = night_theme()
        self.get_node("Menu/Record", fw.Label).text = (
            f"Last {scores.last}     Best {scores.best}" if scores.best else ""
        )
        self.get_node("Menu/Play", fw.Button).grab_focus()

    def play(self) -> None:
        self.get_tree().change_scene_to_file("night.yaml")

    def quit(self) -> None:
        self.get_tree().quit()


class Night(fw.Node2D):
    score = 0
    bats_released = 0

    def _ready(self) -> None:
        self.bat_scene = fw.load_scene("bat.yaml")
        self.firefly = self.get_node("Firefly", Firefly)
        self.firefly.get_world_2d().linear_damp = 0  # so that bats keep their speed
        self.get_node("Dew", Dew).form_away_from(self.firefly.position)

    def _process(self, delta: float) -> None:
        self.get_node("Hud/Flare", fw.Label).visible = self.firefly.can_flare

    def _unhandled_input(self, event: fw.InputEvent) -> None:
        if event.is_action_pressed("give_up"):
            self.firefly.go_out()

    def release_bat(self) -> None:
        """They come ever faster, and every fifth one makes straight for the firefly."""
        random, roost = self.get_tree().random, self.get_node("Edge/Roost", fw.PathFollow2D)
        roost.progress_ratio = random.random()
        self.bats_released += 1
        bat = self.bat_scene.instantiate(Bat)
        heading = roost.rotation + tau / 4 + random.uniform(-0.6, 0.6)
        speed = random.uniform(110, 190) + min(self.bats_released, 120)
        if self.bats_released % 5 == 0:
            heading, speed = (self.firefly.position - roost.position).angle(), speed + 70
            bat.modulate = fw.Color(1.7, 0.8, 0.55)
        bat.position, bat.rotation, bat.linear_velocity = roost.position, heading, Vector2.from_angle(heading) * speed
        bat.get_node("Wings", fw.AnimatedSprite2D).speed_scale = speed / 150
        self.add_child(bat)
        self.get_node("BatTimer", fw.Timer).wait_time = max(0.6 * 0.992**self.bats_released, 0.16)

    def add_points(self, points: int = 1) -> None:
        self.score += points
        self.get_node("Hud/Score", fw.Label).text = str(self.score)

    def drink(self) -> None:
        self.add_points(DEW_POINTS)
        self.firefly.set_charge(self.firefly.charge + 1)

    async def end(self) -> None:
        self.get_node("ScoreTimer", fw.Timer).stop()
        scores, ending = self.get_node("/root/Scores", Scores), self.get_node("Hud/Ending", fw.Label)
        ending.text = f"Lights out\n{'A new best: ' if self.score > scores.best else ''}{self.score}"
        scores.last, scores.best = self.score, max(self.score, scores.best)
        ending.show()
        self.create_tween().tween_property(ending, "modulate:a", 1.0, 0.6).from_(0.0)
        await self.get_tree().create_timer(2.2)
        self.get_tree().change_scene_to_file("title.yaml")
