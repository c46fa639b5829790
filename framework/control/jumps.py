"""Plans jumps by trying them: the pawn is run ahead under its own movement, and then rewound."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import inf
from typing import NamedTuple

from framework.control.pawn2d import Pawn2D
from framework.core import Vector2, clamp
from framework.movement import InputState
from framework.physics.bodies import is_blocked

_LONGEST_FLIGHT = 2.0
_SHORTEST_TICK = 0.001  # in slower motion than this, a plan would take too many ticks
_BRAKING_TIME = 0.1
_WORTHWHILE = 4.0  # pixels of progress
_TOUCHING = 14.0


class Manoeuvre(NamedTuple):
    """Times in seconds from its start."""

    jump_at: float = 0.0
    hold_for: float = inf
    steer_from: float = 0.0
    steer_until: float = inf
    sprint: bool = False


REPERTOIRE = (
    (Manoeuvre(jump_at=inf), Manoeuvre()),
    (Manoeuvre(hold_for=0.12), Manoeuvre(steer_until=0.5)),
    (Manoeuvre(steer_until=0.3), Manoeuvre(steer_from=0.25)),
    (Manoeuvre(jump_at=0.12), Manoeuvre(sprint=True)),
    (Manoeuvre(jump_at=0.12, sprint=True), Manoeuvre(jump_at=0.2, sprint=True)),
    (Manoeuvre(steer_until=0.4, sprint=True), Manoeuvre(jump_at=inf, steer_until=0.2)),
)
"""Plainest first. One pair is tried in each tick, so that no frame pays for them all."""


class Step(NamedTuple):
    start: Vector2
    state: InputState


def steer(distance: float) -> Vector2:
    """Full tilt towards something `distance` to the right, easing off so as not to overshoot."""
    return Vector2(clamp(distance / 16, -1.0, 1.0), 0.0)


def is_ledge_ahead(pawn: Pawn2D, heading: float, margin: float = 2.0) -> bool:
    """Whether the floor ends before the pawn could stop."""
    reach = max(pawn.velocity.x * heading, 0.0) * _BRAKING_TIME + margin
    return not (is_blocked(pawn, heading * reach, 0.0, reach + 2) or is_blocked(pawn, 0.0, heading * reach, 0.0))


def is_wall_ahead(pawn: Pawn2D, heading: float) -> bool:
    return pawn.is_on_wall() and pawn.get_wall_normal().x * heading < 0


def plan_jump(
    pawn: Pawn2D, manoeuvres: Iterable[Manoeuvre], goal: Vector2, is_safe: Callable[[Vector2], bool]
) -> list[Step]:
    """The input of a jump or drop that lands safely nearer the goal, or passes through it. Empty if there is none."""
    now, input_state = pawn.get_state(), pawn.input_state
    best, best_cost = list[Step](), _cost(pawn.global_position, goal) - _WORTHWHILE
    for manoeuvre in manoeuvres:
        try:
            steps, cost = _try(pawn, manoeuvre, goal, is_safe)
        finally:
            pawn.set_state(now)
            pawn.input_state = input_state
        if cost < best_cost:
            best, best_cost = steps, cost
    return best


def _try(pawn: Pawn2D, how: Manoeuvre, goal: Vector2, is_safe: Callable[[Vector2], bool]) -> tuple[list[Step], float]:
    delta, make_state = pawn.get_physics_process_delta_time(), pawn.input_type
    steps, has_flown, has_touched = list[Step](), False, False
    for tick in range(round(_LONGEST_FLIGHT / delta) if delta > _SHORTEST_TICK else 0):
        time, position = tick * delta, pawn.global_position
        if not is_safe(position) or (not has_flown and time > 0.4):
            break
        if has_flown and pawn.is_on_floor():
            for _ in range(round(_BRAKING_TIME / delta)):
                pawn.simulate(make_state(), delta)
            is_secure = pawn.is_on_floor() and is_safe(pawn.global_position)
            return steps, (0.0 if has_touched else _cost(position, goal)) if is_secure else inf
        state = make_state(
            move_direction=steer(goal.x - position.x) if how.steer_from <= time < how.steer_until else Vector2.ZERO,
            jump_pressed=how.jump_at <= time < how.jump_at + delta,
            jump_held=how.jump_at <= time < how.jump_at + how.hold_for,
            sprint_held=how.sprint,
        )
        steps.append(Step(position, state))
        pawn.simulate(state, delta)
        has_flown = has_flown or not pawn.is_on_floor()
        has_touched = has_touched or position.distance_to(goal) < _TOUCHING
    return steps, inf


def _cost(position: Vector2, goal: Vector2) -> float:
    """Height is dear, and being above the goal is cheap."""
    below = position.y - goal.y
    return abs(goal.x - position.x) + (1.5 * below if below > 0 else -0.1 * below)
