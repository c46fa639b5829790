import pytest

import framework as fw

STEP = 0.04


@pytest.mark.parametrize(
    ("floors", "presses", "jumps"),
    [
        ("#####", ".x...", ".x..."),
        ("#....", "..x..", "..x.."),
        ("#....", "...x.", "....."),
        ("..###", "x....", "..x.."),
        ("...##", "x....", "....."),
        ("#....", "xx...", "x...."),
    ],
)
def test_a_press_jumps_once_within_a_tenth_of_a_second_of_a_floor(floors, presses, jumps):
    movement, motion, seen = fw.PlatformerMovement(), fw.Motion(), ""
    buffer, coyote = motion.jump_buffer_left, motion.coyote_time_left
    for floor, press in zip(floors, presses, strict=True):
        motion = fw.Motion(on_floor=floor == "#", jump_buffer_left=buffer, coyote_time_left=coyote)
        has_jumped, buffer, coyote = movement.try_jump(fw.InputState(jump_pressed=press == "x"), motion, STEP)
        seen += "x" if has_jumped else "."
    assert seen == jumps
