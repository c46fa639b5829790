"""The racers. A player, the AI and a ghost all drive the same class through the same movement."""

from collections.abc import Sequence
from dataclasses import replace

import framework as fw
from framework import Color, Vector2

from .effects import INK, RUNNERS, box, picture, play, sparkle
from .records import Run

MOVEMENT = fw.PlatformerMovement(speed=230, sprint_multiplier=1.35, gravity=1500, jump_speed=580)
SLIME_MOVEMENT = replace(MOVEMENT, speed=45)
ABYSS = 700
STANDING, STRIDE, PASSING, LEAPING = range(4)


class Figure(fw.Pawn2D):
    """How a racer looks."""

    def __init__(self, look: str, title: str, **properties: object) -> None:
        super().__init__(movement=MOVEMENT, **properties)
        self.add_child(box(18, 28, y=2))
        self.sprite = self.add_child(fw.Sprite2D(texture=picture(look), hframes=4))
        self.tag = self.add_child(fw.Label(text=title, position=(-100, -38), size=(200, 20), font_size=13))
        self.tag.horizontal_alignment = fw.HorizontalAlignment.CENTER
        self.tag.theme_overrides |= {"outline_size": 4, "font_outline_color": INK, "bold": True}
        self.ticks = 0

    def _process(self, delta: float) -> None:
        if self.velocity.x:
            self.sprite.flip_h = self.velocity.x < 0
        step = STRIDE if self.position.x // 22 % 2 else PASSING
        self.sprite.frame = LEAPING if not self.is_on_floor() else step if abs(self.velocity.x) > 20 else STANDING


class Runner(Figure):
    """A racer, which writes down its run as it goes."""

    def __init__(self, look: str, title: str, **properties: object) -> None:
        super().__init__(look, title, name=look.title(), collision_layer=RUNNERS, **properties)
        self.run = Run(self.add_child(fw.TapeRecorder()).tape)
        self.checkpoint = self.position
        self.coins = 0
        self.dazed = 0.0

    def _physics_process(self, delta: float) -> None:
        self.ticks += 1
        self.dazed = max(self.dazed - delta, 0)
        self.sprite.visible = self.dazed % 0.2 < 0.14
        if self.velocity.y == -MOVEMENT.jump_speed:
            play("jump", self)
        if self.position.y > ABYSS:
            self.position = self.checkpoint
            self.reset_physics_interpolation()
            self.hurt(Vector2.ZERO)

    def push(self, velocity: Vector2) -> None:
        self.motion = self.motion.replace(velocity=velocity, is_jumping=False)
        self.run.pushes[self.ticks] = self.get_state()

    def hurt(self, knock: Vector2) -> None:
        self.dazed = 1.2
        self.push(knock)
        play("hurt", self)
        if self.coins:
            self.coins -= 1
            sparkle("#ffd23f", self)


class Ghost(Figure):
    """Plays a run's input again. It touches nothing, so the pushes that the runner got are replayed too."""

    def __init__(self, run: Run, **properties: object) -> None:
        super().__init__("hero", "Best", collision_layer=0, modulate=Color(1, 1, 1, 0.45), **properties)
        self.controls, self.run = fw.TapeControls(run.tape), run

    def _physics_process(self, delta: float) -> None:
        self.ticks += 1
        if self.ticks in self.run.pushes:
            self.set_state(self.run.pushes[self.ticks])


class RaceControls(fw.ChaseControls):
    """Finds its own way. It has only to be told that slimes hurt, and that the way to the flag is by the spring."""

    dangers: Sequence[Vector2] = ()

    def get_goal(self) -> Vector2:
        here: Vector2 = self.pawn.position
        tree = self.pawn.get_tree()
        slimes = (slime.position for slime in tree.get_nodes_in_group("slimes"))
        self.dangers = [position for position in slimes if 24 < position.x - here.x < 300]
        springs = (each.position for each in tree.get_nodes_in_group("springs"))
        below = (each for each in springs if here.x < each.x + 24 and here.y > each.y - 150)
        return next(below, super().get_goal())  # type: ignore[no-any-return]

    def is_safe(self, position: Vector2) -> bool:
        return all(position.distance_to(danger) > 30 for danger in self.dangers)
