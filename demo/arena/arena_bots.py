"""Bots. They only work the controls, so they have no move that a player lacks."""

from math import tau

from arena_field import Field
from arena_fighter import RADIUS, Fighter
from arena_props import BOLT_SPEED

import framework as fw

_HEADINGS = [fw.Vector2.from_angle(tau * index / 12) for index in range(12)]
_FIGHTING_RANGE = 230


class BotControls(fw.Controls):
    field: Field
    rivals: list[Fighter]
    pawn: Fighter

    aim = fw.Vector2.ZERO
    fire_held = False
    dash_pressed = False

    _wanted_aim = fw.Vector2.RIGHT
    _ticks_left = 0
    _circling = 1

    def update_continuous_state(self) -> None:
        self._ticks_left -= 1
        if self._ticks_left <= 0:
            self._ticks_left = self.pawn.get_tree().random.randint(10, 20)  # its reaction time
            self._think()
        facing = self.pawn.motion.facing
        self.aim = facing.rotated(fw.clamp(facing.angle_to(self._wanted_aim), -0.13, 0.13))

    def _think(self) -> None:
        me, tree = self.pawn, self.pawn.get_tree()
        chance, here = tree.random, me.position
        rivals = [each for each in self.rivals if each is not me and each.health > 0]
        visible = [each for each in rivals if self.field.is_clear(here, each.position)]
        target = min(visible or rivals, key=lambda each: each.position.distance_to(here), default=None)
        if target is None:
            self.move_direction, self.fire_held = fw.Vector2.ZERO, False
            return
        offset = target.position - here
        lead = target.velocity * (offset.length() / BOLT_SPEED * chance.random())
        self._wanted_aim = (offset + lead).rotated(chance.gauss(0, 0.13))
        self.fire_held = bool(visible) and offset.length() < 2 * _FIGHTING_RANGE and chance.random() < 0.6
        if chance.random() < 0.15:
            self._circling = -self._circling
        towards = offset.normalized()
        closing = fw.clamp(offset.length() / _FIGHTING_RANGE - 1, -1, 1) if visible else 2
        wish = towards * closing + towards.orthogonal() * (0.8 * self._circling)
        for pickup in tree.get_nodes_in_group("pickups"):
            if pickup.position.distance_to(here) < _FIGHTING_RANGE and self.field.is_clear(here, pickup.position):
                wish = pickup.position - here
        open_ways = [way for way in _HEADINGS if self.field.is_free(here + way * 34, RADIUS)]
        self.move_direction = max(open_ways or _HEADINGS, key=wish.dot) * 0.85
        is_threatened = any(
            bolt.shooter is not me and (bolt.position + bolt.direction * 60).distance_to(here) < 45
            for bolt in tree.get_nodes_in_group("bolts")
        )
        self.dash_pressed = is_threatened and chance.random() < 0.5
