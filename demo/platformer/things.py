"""What the level's objects become. Each class is named after a Tiled class in assets/level.tmx."""

import framework as fw
from framework import Vector2

from .effects import RUNNERS, Flipbook, box, picture, play, sparkle
from .runners import SLIME_MOVEMENT, Runner


class Touchable(fw.Area2D):
    collision_layer = 0
    collision_mask = RUNNERS

    def _enter_tree(self) -> None:
        self.body_entered.connect(lambda body: self.touched(body) if isinstance(body, Runner) else None)

    def touched(self, runner: Runner) -> None: ...


class Coin(Touchable):
    def _ready(self) -> None:
        self.add_child(box(22, 26))
        self.add_child(Flipbook("coin", 4))
        self.add_to_group("coins")

    def touched(self, runner: Runner) -> None:
        if not self.is_queued_for_deletion():
            runner.coins += 1
            play("coin", self)
            sparkle("#fff3a0", self)
            self.queue_free()


class Spring(Touchable):
    def _ready(self) -> None:
        self.add_to_group("springs")
        self.add_child(box(22, 14, y=9))
        self.sprite = self.add_child(fw.Sprite2D(texture=picture("spring"), hframes=2))

    def touched(self, runner: Runner) -> None:
        runner.push(runner.velocity.with_y(-920))
        play("bounce", self)
        self.sprite.frame = 1
        self.create_tween().tween_callback(lambda: self.sprite.set("frame", 0)).set_delay(0.2)


class Checkpoint(Touchable):
    """Unseen. A runner who falls comes back here."""

    def _ready(self) -> None:
        self.add_child(box(32, 400, y=-184))

    def touched(self, runner: Runner) -> None:
        runner.checkpoint = self.position


class Flag(Touchable):
    reached = fw.Signal[Runner]()

    def _ready(self) -> None:
        self.add_child(box(12, 800, y=-384))
        self.add_child(Flipbook("flag", 4, position=(0, -32)))

    def touched(self, runner: Runner) -> None:
        self.reached.emit(runner)


class Slime(fw.Pawn2D):
    """A patrol on the racers' own movement, turned down. Land on it, or it hurts."""

    collision_layer = 0

    def _ready(self) -> None:
        self.movement, self.controls = SLIME_MOVEMENT, fw.PatrolControls(heading=-1, ledge_margin=26)
        self.add_child(box(26, 18, y=7))
        self.sprite = self.add_child(Flipbook("slime", 2, rate=4))
        self.body = self.add_child(fw.Area2D(collision_layer=0, collision_mask=RUNNERS))
        self.body.add_child(box(24, 18, y=7))
        self.body.body_entered.connect(self.meet)
        self.add_to_group("slimes")

    def _process(self, delta: float) -> None:
        self.sprite.flip_h = self.velocity.x < 0

    def meet(self, runner: fw.Node) -> None:
        if not isinstance(runner, Runner) or self.is_queued_for_deletion():
            return
        if runner.velocity.y > 0 and runner.position.y < self.position.y:
            runner.push(runner.velocity.with_y(-470))
            play("bounce", self)
            sparkle("#ef5b8f", self, amount=16)
            self.queue_free()
        elif not runner.dazed:
            runner.hurt(Vector2(420 if runner.position.x > self.position.x else -420, -280))


CLASSES = {"coin": Coin, "spring": Spring, "checkpoint": Checkpoint, "flag": Flag, "slime": Slime}
