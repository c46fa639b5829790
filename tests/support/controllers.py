"""Movement controllers that the planner knows nothing about."""

from dataclasses import dataclass
from math import copysign

import framework as fw
from framework import Vector2


@dataclass(frozen=True)
class Memory(fw.Motion):
    uses_left: int = 0
    timer: float = 0.0
    facing: float = 1.0


@dataclass(frozen=True)
class DoubleJump(fw.PlatformerMovement):
    def initial_motion(self):
        return Memory()

    def apply(self, state, motion, delta):
        moved = super().apply(state, motion, delta)
        if motion.on_floor:
            return moved.replace(uses_left=1)
        if state.jump_pressed and motion.uses_left and moved.velocity.y > -self.jump_speed:
            velocity = moved.velocity.with_y(-0.9 * self.jump_speed)
            return moved.replace(velocity=velocity, uses_left=0, is_jumping=True, jump_buffer_left=-1.0)
        return moved


@dataclass(frozen=True)
class DashInput(fw.InputState):
    dash_pressed: bool = False


@dataclass(frozen=True)
class Dash(fw.PlatformerMovement):
    """A level dash of 0.15 seconds, the way that it faces, which then cools down for a second."""

    def input_type(self):
        return DashInput

    def initial_motion(self):
        return Memory()

    def apply(self, state, motion, delta):
        timer, facing = max(motion.timer - delta, 0.0), motion.facing
        if timer <= 1 and state.move_direction.x:
            facing = copysign(1, state.move_direction.x)
        timer = 1.15 if state.dash_pressed and not timer else timer
        moved = super().apply(state, motion, delta).replace(timer=timer, facing=facing)
        return moved.replace(velocity=Vector2(600 * facing, 0)) if timer > 1 else moved


@dataclass(frozen=True)
class WallJump(fw.PlatformerMovement):
    def initial_motion(self):
        return Memory()

    def apply(self, state, motion, delta):
        moved = super().apply(state, motion, delta)
        if state.jump_pressed and motion.on_wall and not motion.on_floor and state.move_direction.x:
            return moved.replace(velocity=Vector2(-copysign(250, state.move_direction.x), -400), is_jumping=True)
        return moved


@dataclass(frozen=True)
class Ice(fw.MovementController):
    """The stick is a force, the keys are on or off, and there is no grace after a ledge."""

    def apply(self, state, motion, delta):
        x, y = motion.velocity
        push = (state.move_direction.x > 0.3) - (state.move_direction.x < -0.3)
        x += (520 * push - 2 * x) * delta
        return motion.replace(velocity=Vector2(x, -430 if state.jump_pressed and motion.on_floor else y + 1000 * delta))


@dataclass(frozen=True)
class GlideInput(fw.InputState):
    glide_held: bool = False


@dataclass(frozen=True)
class Glider(fw.MovementController):
    """Starts and stops at once, and floats down while a button is held."""

    def input_type(self):
        return GlideInput

    def apply(self, state, motion, delta):
        y = -480 if state.jump_pressed and motion.on_floor else motion.velocity.y + 1400 * delta
        return motion.replace(velocity=Vector2(170 * state.move_direction.x, min(y, 70) if state.glide_held else y))


@dataclass(frozen=True)
class Hovercraft(fw.MovementController):
    """Seen from above, with thrust and drag."""

    def apply(self, state, motion, delta):
        return motion.replace(velocity=motion.velocity + (state.move_direction * 700 - motion.velocity * 3) * delta)


@dataclass(frozen=True)
class EightWays(fw.MovementController):
    def apply(self, state, motion, delta):
        x, y = ((part > 0.35) - (part < -0.35) for part in state.move_direction)
        return motion.replace(velocity=Vector2(x, y).normalized() * 150)
