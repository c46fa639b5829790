"""A farmer, and the bot that plays one when nobody else does."""

from __future__ import annotations

from collections.abc import Iterable
from math import sin, tau
from typing import TypeVar

from couch_orchard import FIELD, Orchard
from couch_props import CELL, AppleTree, Crate, Tractor
from couch_style import COLORS, CREAM, INK, SHADOW, Figure, draw_apple

import framework as fw
from framework import Rect2, Vector2

WALKING = fw.TopDownMovement(speed=150, sprint_multiplier=1)
DRIVING = fw.TopDownMovement(speed=220, sprint_multiplier=1.6, acceleration=750, friction=400)
DIZZY = fw.TopDownMovement(speed=0, acceleration=500, friction=500)
PILE = ((0, -40), (-10, -40), (10, -40), (-5, -48), (5, -48), (0, -56))  # where carried apples sit
ARMFUL = len(PILE)
REACH = 56.0
RAMMING_SPEED = 140.0

Thing = TypeVar("Thing", bound=fw.Node2D)


class Farmer(fw.Pawn2D):
    """Its `player` is its seat, so `self.input` and its events are that player's alone."""

    collision_layer = 2
    carried = 0
    dizziness = 0.0
    tractor: Tractor | None = None

    def __init__(self, orchard: Orchard, seat: int, hat: str) -> None:
        self.orchard, self.seat, self.crate = orchard, seat, orchard.crates[seat]
        super().__init__(
            player=seat, movement=WALKING, position=self.crate.position.move_toward(FIELD.get_center(), 60)
        )
        self.add_to_group("farmers")
        self.add_child(fw.CollisionShape2D(shape=fw.CircleShape2D(radius=12)))
        self.figure = self.add_child(Figure(COLORS[seat], hat))
        self.ring = self.add_child(fw.Node2D(position=(0, -12), z_index=1))  # in front of the trees
        self.ring.draw.connect(self.draw_ring)
        self.person, self.bot = self.add_child(fw.InputController(actions={"sprint": "boost"})), Bot(orchard.grid)

    @property
    def is_bot(self) -> bool:
        return self.controls is self.bot

    def hand_to(self, *, bot: bool) -> None:
        self.controls = self.bot if bot else self.person

    def nearest(self, things: Iterable[Thing], within: float = 2000) -> Thing | None:
        def distance(thing: Thing) -> float:
            return thing.position.distance_to(self.position)

        return min((each for each in things if distance(each) < within), key=distance, default=None)

    def get_rivals(self) -> list[Farmer]:
        return [each for each in self.get_tree().get_nodes_in_group("farmers") if each is not self]

    def get_loot(self) -> list[AppleTree | Crate]:
        """Whatever it is worth holding `grab` beside."""
        sources: list[AppleTree | Crate] = [*self.orchard.trees, *self.orchard.crates.values()]
        return [each for each in sources if each.apples and each is not self.crate]

    def _unhandled_input(self, event: fw.InputEvent) -> None:
        if event.is_action_pressed("grab"):
            self.grab()
        elif event.is_action_pressed("get_in"):
            self.get_in()
        elif event.is_action_pressed("get_out"):
            self.get_out()

    def grab(self) -> None:
        loot = None if self.dizziness else self.nearest(self.get_loot(), REACH)
        if isinstance(loot, AppleTree):
            self.orchard.shake(loot)
        elif loot and (stolen := min(3, loot.apples, ARMFUL - self.carried)):
            loot.add(-stolen)
            self.carried += stolen
            self.orchard.band.play("raid")

    def get_in(self) -> None:
        tractor = self.nearest((each for each in self.orchard.tractors if each.is_free), REACH)
        if tractor and not self.tractor and not self.dizziness:
            self.tractor, self.movement = tractor, DRIVING
            tractor.paint, tractor.exhaust.emitting = COLORS[self.seat], True
            self.input.push_context("driving")
            self.orchard.band.play("engine")

    def get_out(self) -> None:
        if tractor := self.tractor:
            self.tractor, self.movement = None, WALKING
            tractor.paint, tractor.exhaust.emitting = None, False
            self.input.pop_context("driving")

    def _exit_tree(self) -> None:
        self.get_out()  # a context would outlive the round

    def knock_over(self, push: Vector2) -> None:
        self.get_out()
        self.orchard.scatter(self.carried, self.position)
        self.carried, self.dizziness, self.movement, self.velocity = 0, 1.2, DIZZY, push
        self.orchard.band.play("crash")

    def _physics_process(self, delta: float) -> None:
        if self.dizziness:
            self.dizziness = max(self.dizziness - delta, 0)
            self.movement = DIZZY if self.dizziness else WALKING
            return
        if self.tractor:
            self.drive(self.tractor, delta)
        apple = self.nearest(self.orchard.apples, 34 if self.tractor else 22)
        if apple and not apple.is_falling and self.carried < ARMFUL:
            self.orchard.apples.remove(apple)
            apple.queue_free()
            self.carried += 1
            self.orchard.band.play("pick")
        if self.carried and self.position.distance_to(self.crate.position) < REACH:
            self.crate.add(self.carried)
            self.carried = 0
            self.orchard.band.play("bank")

    def drive(self, tractor: Tractor, delta: float) -> None:
        speed = self.velocity.length()
        tractor.position = self.position - Vector2(0, 1)  # so that it is drawn behind its driver
        tractor.rotation = fw.lerp_angle(tractor.rotation, self.velocity.angle(), min(speed * delta / 15, 1))
        if self.input_state.sprint_held:
            tractor.fuel -= delta
        if speed > RAMMING_SPEED:
            rival = self.nearest(self.get_rivals(), 34)
            if rival and not rival.dizziness and (not rival.tractor or rival.velocity.length() < speed):
                rival.knock_over(self.velocity * 1.2)
            if (tree := self.nearest(self.orchard.trees, 42)) and tree.apples:
                self.orchard.shake(tree)
        if tractor.fuel <= 0:
            self.get_out()

    def _process(self, delta: float) -> None:
        is_walking = self.velocity.length() > 20 and not self.tractor
        self.figure.rotation = tau * self.dizziness**2 or is_walking * 0.15 * sin(18 * self.get_tree().time)
        if abs(self.velocity.x) > 20:
            self.figure.scale = Vector2(1 if self.velocity.x > 0 else -1, 1)
        self.queue_redraw()
        self.ring.queue_redraw()

    def _draw(self) -> None:
        self.draw_rounded_rect(Rect2(-13, -2, 26, 11), SHADOW, 6)
        for place in PILE[: self.carried]:
            draw_apple(self, Vector2(*place))

    def draw_ring(self) -> None:
        if progress := self.bot.progress if self.is_bot else self.input.get_hold_progress("grab"):
            color = COLORS[self.seat] if self.nearest(self.get_loot(), REACH) else CREAM.with_alpha(0.3)
            self.ring.draw_circle(Vector2.ZERO, 27, INK.with_alpha(0.7), filled=False, width=8)
            self.ring.draw_arc(Vector2.ZERO, 27, -tau / 4, tau * (progress - 0.25), 24, color, 5)


class Bot(fw.PathControls):
    """Picks something to go for a few times a second. `PathControls` turns that into stick movement."""

    GRAB_TIME = 0.9  # slower than a person

    pawn: Farmer
    progress = 0.0
    patience = 0.0
    aim: fw.Node2D | None = None

    def update_continuous_state(self) -> None:
        farmer, delta = self.pawn, self.pawn.get_physics_process_delta_time()
        self.patience -= delta
        if self.patience <= 0 and not self.progress:
            self.patience = farmer.get_tree().random.uniform(0.3, 0.7)
            self.aim = self.choose()
            self.target = self.aim.position
            if isinstance(self.aim, AppleTree):  # no path leads into a tree
                self.target += Vector2(0, CELL if farmer.position.y > self.target.y else -CELL)
        super().update_continuous_state()

        loot = farmer.nearest(farmer.get_loot(), REACH)
        is_grabbing = loot is not None and loot is self.aim and not farmer.tractor and not farmer.dizziness
        self.progress = self.progress + delta / self.GRAB_TIME if is_grabbing else 0
        if self.progress >= 1:
            self.progress = 0
            farmer.grab()
        if isinstance(self.aim, Tractor):
            farmer.get_in()

    def choose(self) -> fw.Node2D:
        farmer, orchard = self.pawn, self.pawn.orchard
        if farmer.carried >= ARMFUL - 2:
            return farmer.crate
        if farmer.tractor:
            urgent: fw.Node2D | None = farmer.nearest((each for each in farmer.get_rivals() if each.carried > 1), 300)
        else:
            urgent = farmer.nearest((each for each in orchard.tractors if each.is_free), 130)
        return farmer.nearest(orchard.apples, 110) or urgent or farmer.nearest(farmer.get_loot()) or farmer.crate
