"""A real pointer, from an X server."""

import pytest

from framework import MouseButton, Vector2
from tests.support.lab import LAB, take_events, take_pressed

pytestmark = pytest.mark.window


def total(events, name):
    return sum((event.get(name, Vector2.ZERO) for event in events), Vector2.ZERO)


def pointer(game):
    """Where the X server has it, in the window's pixels."""
    x, y = (int(part[2:]) for part in game.display.xdotool("getmouselocation").split()[:2])
    left, top, _, _ = game.geometry()
    return x - left, y - top


def test_buttons_wheel_and_dragging(display):
    with display.run(LAB) as game:
        for corner in ((0, 0), (399, 299)):
            game.move_mouse(*corner)
            assert game.eval("input.get_mouse_position()") == Vector2(*corner)
        game.move_mouse(100, 50)
        take_events(game)

        names = (
            "left",
            "right",
            "middle",
            "xbutton1",
            "xbutton2",
            "wheel_up",
            "wheel_down",
            "wheel_left",
            "wheel_right",
        )
        game.tap(*(f"mouse/{name}" for name in names))
        events = take_events(game)
        assert [(each["button_index"], "pressed" in each) for each in events] == [
            (MouseButton[name.upper()], pressed) for name in names for pressed in (True, False)
        ]
        assert {each["position"] for each in events} == {Vector2(100, 50)}

        game.xdotool("click", "--repeat", 3, "--delay", 1, 1)
        assert ["double_click" in each for each in take_events(game) if "pressed" in each] == [False, True, False]

        game.press("shift", "mouse/left")
        game.move_mouse(450, 60)
        game.release("mouse/left", "shift")
        events = [each for each in take_events(game) if "position" in each]
        assert total(events, "relative") == Vector2(350, 10)
        assert all(each["shift_pressed"] for each in events)
        assert not game.eval("input.is_anything_pressed()")


def test_a_letterboxed_window_maps_clicks_and_its_bars_hit_nothing(display):
    with display.run(LAB) as game:
        game.resize(1920, 1080)
        game.click(960, 540)
        assert take_events(game)[-1]["position"] == Vector2(200, 150)
        assert take_pressed(game) == ["fire"]

        game.xdotool("mousemove_relative", 36, 18)
        events = take_events(game)
        assert (total(events, "relative"), total(events, "screen_relative")) == (Vector2(10, 5), Vector2(36, 18))

        game.click(100, 540)
        game.tap("mouse/wheel_up")
        assert not [each for each in take_events(game) if "button_index" in each]

        game.move_mouse(960, 540)
        game.press("mouse/left")
        game.move_mouse(100, 540)
        game.release("mouse/left")
        assert not game.eval("input.is_anything_pressed()")


def test_capture_has_no_jump_and_gives_the_cursor_back(display):
    with display.run(LAB) as game:
        for size in ((401, 301), (1000, 700)):
            game.resize(*size)
            game.move_mouse(50, 50)
            place = game.eval("input.get_mouse_position()")
            take_events(game)
            game.eval("input.mouse_mode = fw.MouseMode.CAPTURED")
            game.wait_frames()
            assert take_events(game) == []

            game.xdotool("mousemove_relative", 2, 0)
            assert total(take_events(game), "screen_relative") == Vector2(2, 0)
            game.press("mouse/left")
            game.xdotool("mousemove_relative", "--", 9, -2)
            for _ in range(3):
                game.xdotool("mousemove_relative", 600, 300)
            game.release("mouse/left")
            assert total(take_events(game), "screen_relative") == Vector2(1809, 898)
            assert game.eval("input.get_mouse_position()") == place
            assert pointer(game) == (size[0] // 2, size[1] // 2)

            game.eval("input.mouse_mode = fw.MouseMode.VISIBLE")
            game.wait_frames()
            assert pointer(game) == (50, 50)
            assert take_events(game) == []


def test_a_captured_mouse_is_free_while_the_window_is_in_the_background(display):
    with display.run(LAB) as game:
        game.move_mouse(50, 50)
        game.eval("input.mouse_mode = fw.MouseMode.CAPTURED")
        game.xdotool("windowminimize", game.window)
        game.wait_until("scene.notes == ['focus_exited']")
        game.xdotool("mousemove", 7, 9)
        assert display.xdotool("getmouselocation").startswith("x:7 y:9 ")

        take_events(game)
        game.xdotool("windowactivate", game.window)
        game.wait_until("scene.notes[-1] == 'focus_entered'")
        game.wait_frames()
        game.xdotool("mousemove_relative", 3, 4)
        assert total(take_events(game), "screen_relative") == Vector2(3, 4)
        assert pointer(game) == (200, 150)
