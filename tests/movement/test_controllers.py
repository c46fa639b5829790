from dataclasses import FrozenInstanceError, dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

import framework as fw
from framework import InputState, Motion, PlatformerMovement, TopDownMovement, Vector2
from framework.movement.fields import capture, pack_input, unpack_input

IDLE, HELD = InputState(), InputState(jump_held=True)
JUMP = InputState(jump_pressed=True, jump_held=True)


def run(movement, state, motion, ticks, delta=1 / 60):
    for _ in range(ticks):
        motion = movement.apply(state, motion, delta)
    return motion


@pytest.mark.parametrize("controller", [PlatformerMovement(), TopDownMovement()])
def test_controllers_can_be_rewound(controller):
    fw.check_movement(controller)
    with pytest.raises(FrozenInstanceError):
        controller.speed = 1


def test_an_impure_controller_fails_the_check():
    jumps = []

    class Tiring(PlatformerMovement):
        def apply(self, state, motion, delta):
            jumps.extend([1] * state.jump_pressed)
            return super().apply(state, motion, delta / (1 + len(jumps)))

    with pytest.raises(AssertionError, match="impure"):
        fw.check_movement(Tiring())


@pytest.mark.parametrize("rate", [30, 60, 120, 240])
@pytest.mark.parametrize(("late", "jumps"), [(0, True), (1, False)])
def test_both_jump_windows_last_a_tenth_of_a_second_at_any_rate(rate, late, jumps):
    movement, ticks, delta = PlatformerMovement(), rate // 10 + late, 1 / rate
    falling = run(movement, HELD, movement.apply(JUMP, Motion(), delta), ticks - 1, delta)
    assert (movement.apply(HELD, falling.replace(on_floor=True), delta).velocity.y < 0) == jumps

    off_the_ledge = movement.apply(IDLE, Motion(on_floor=True), delta).replace(on_floor=False)
    assert (movement.apply(JUMP, run(movement, IDLE, off_the_ledge, ticks - 1, delta), delta).velocity.y < 0) == jumps


def test_coyote_time_gives_no_second_jump():
    movement = PlatformerMovement()
    rising = movement.apply(JUMP, Motion(on_floor=True), 1 / 60)
    assert movement.apply(JUMP, rising, 1 / 60).velocity.y > rising.velocity.y == -movement.jump_speed


def test_letting_go_cuts_a_jump_but_not_a_bounce():
    movement = PlatformerMovement()
    rising = movement.apply(JUMP, Motion(on_floor=True), 1 / 60)
    assert run(movement, IDLE, rising, 5).velocity.y > run(movement, HELD, rising, 5).velocity.y / 2
    bounced = Motion(velocity=Vector2(0, -400))
    assert run(movement, IDLE, bounced, 5) == run(movement, HELD, bounced, 5)


@pytest.mark.parametrize(
    ("direction", "sprint", "speed"),
    [((1, 0), False, 200), ((-0.5, 0), False, -100), ((1, 0), True, 300), (Vector2(1, -1).normalized(), False, 200)],
)
def test_running_speed(direction, sprint, speed):
    state = InputState(move_direction=Vector2(*direction), sprint_held=sprint)
    assert run(PlatformerMovement(speed=200), state, Motion(on_floor=True), 30).velocity.x == pytest.approx(speed)


def test_top_down_diagonals_are_no_faster():
    moving = run(TopDownMovement(speed=100), InputState(move_direction=Vector2(1, 1)), Motion(), 30)
    assert moving.velocity.length() == pytest.approx(100)
    assert run(TopDownMovement(), IDLE, moving, 30).velocity == (0, 0)


@dataclass(frozen=True)
class Aiming(InputState):
    aim: Vector2 = Vector2.ZERO
    fire_pressed: bool = False
    weapon: int = 0
    charge: float = 0.0


numbers = st.floats(-1e6, 1e6)
vectors = st.builds(Vector2, numbers, numbers)


@given(st.builds(Aiming, vectors, st.booleans(), aim=vectors, fire_pressed=st.booleans(), charge=numbers))
def test_captured_input_survives_packing_exactly(controls):
    state = capture(Aiming, controls)
    assert unpack_input(Aiming, pack_input(state)) == state == capture(Aiming, state)
    assert state.fire_pressed == controls.fire_pressed


def test_the_stock_input_packs_into_nine_bytes():
    assert len(pack_input(JUMP)) == 9 and isinstance(JUMP, fw.IInputState)


def test_fields_that_cannot_be_carried_are_refused():
    class Forgot(InputState):
        fire_pressed: bool = False

    with pytest.raises(TypeError, match="@dataclass"):
        capture(Forgot, IDLE)
