"""Checks that a movement controller can be rewound, as prediction, ghosts and planning need."""

from __future__ import annotations

from copy import deepcopy
from random import Random
from typing import Any

from framework.core import Vector2
from framework.movement import InputState, MovementController
from framework.movement.fields import input_fields

_REWIND = 8


def check_movement(controller: MovementController, ticks: int = 600, seed: int = 0) -> None:
    """Plays random input, rewinding and replaying as it goes. Raises AssertionError at the first difference."""
    random = Random(seed)
    state, motion = controller.input_type()(), controller.initial_motion()
    history: list[tuple[InputState, Any, float, Any]] = []
    for tick in range(ticks):
        if random.random() < 0.3:
            state = _random_input(type(state), random)
        if random.random() < 0.15:  # as a body would, on landing or leaving a ledge
            motion = motion.replace(on_floor=not motion.on_floor, on_wall=random.random() < 0.2)
        delta = random.choice((1 / 30, 1 / 60, 1 / 144))
        before = deepcopy((state, motion))
        result = controller.apply(state, motion, delta)
        if (state, motion) != before:
            raise AssertionError(f"{controller!r} changed its arguments at tick {tick}")
        history.append((*before, delta, result))
        for past in range(max(0, tick - _REWIND), tick + 1):
            old_state, old_motion, old_delta, expected = history[past]
            if (replayed := controller.apply(old_state, old_motion, old_delta)) != expected:
                raise AssertionError(f"{controller!r} is impure: tick {past} gave {expected}, and then {replayed}")
        motion = result


def _random_input(state_type: type[InputState], random: Random) -> InputState:
    values: dict[type, Any] = {
        bool: lambda: random.random() < 0.4,
        int: lambda: random.randrange(4),
        float: lambda: random.uniform(-1, 1),
        Vector2: lambda: Vector2(random.uniform(-1, 1), random.uniform(-1, 1)).limit_length(),
    }
    return state_type(**{field.name: values[field.kind]() for field in input_fields(state_type)})
