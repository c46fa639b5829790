"""How a fighter moves, dashes and shoots. It is one pure function, so a client can predict all three."""

from dataclasses import dataclass

import framework as fw


@dataclass(frozen=True)
class FighterInput(fw.InputState):
    """Declaring these fields is all that it takes for them to cross the network."""

    aim: fw.Vector2 = fw.Vector2.ZERO
    fire_held: bool = False
    dash_pressed: bool = False


@dataclass(frozen=True)
class FighterMotion(fw.Motion):
    facing: fw.Vector2 = fw.Vector2.RIGHT
    shots: int = 0
    """Every peer lets a bolt fly when this goes up."""
    reload_left: float = 0.0
    dash_left: float = 0.0
    dash_wait: float = 0.0
    is_down: bool = False


@dataclass(frozen=True)
class FighterMovement(fw.TopDownMovement):
    speed: float = 215.0
    acceleration: float = 1700.0
    friction: float = 1300.0
    dash_speed: float = 640.0
    dash_time: float = 0.16
    dash_cooldown: float = 1.1
    reload_time: float = 0.3

    def initial_motion(self) -> FighterMotion:
        return FighterMotion()

    def input_type(self) -> type[FighterInput]:
        return FighterInput

    def apply(self, state: FighterInput, motion: FighterMotion, delta: float) -> FighterMotion:  # type: ignore[override]
        if motion.is_down:
            return motion.replace(velocity=fw.Vector2.ZERO)
        motion = motion.replace(
            facing=state.aim.normalized() or motion.facing,
            reload_left=max(motion.reload_left - delta, 0.0),
            dash_left=max(motion.dash_left - delta, 0.0),
            dash_wait=max(motion.dash_wait - delta, 0.0),
        )
        if state.dash_pressed and not motion.dash_wait:
            velocity = (state.move_direction.normalized() or motion.facing) * self.dash_speed
            return motion.replace(velocity=velocity, dash_left=self.dash_time, dash_wait=self.dash_cooldown)
        if motion.dash_left:
            return motion
        if state.fire_held and not motion.reload_left:
            motion = motion.replace(shots=motion.shots + 1, reload_left=self.reload_time)
        return motion.replace(velocity=super().apply(state, motion, delta).velocity)
