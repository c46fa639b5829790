"""Real keys, from an X server."""

import signal
import subprocess
from contextlib import contextmanager

import pytest

from framework import Key, KeyLocation
from framework.platform.scancodes import EVDEV
from tests.support.backends import require_programs
from tests.support.display import stop
from tests.support.lab import LAB, take_events, take_pressed

pytestmark = pytest.mark.window


def presses(game):
    return [event for event in take_events(game) if event.get("pressed") and not event.get("echo")]


def typed(game):
    return "".join(chr(event["unicode"]) for event in take_events(game) if "unicode" in event)


def test_us_keys(display):
    with display.run(LAB) as game:
        assert game.eval("input.available()")
        game.tap("w")
        assert take_events(game) == [
            {"keycode": Key.W, "physical_keycode": Key.W, "pressed": True, "unicode": ord("w")},
            {"keycode": Key.W, "physical_keycode": Key.W},
        ]
        game.tap("s", "ctrl+s", "shift+w", "escape")
        assert take_pressed(game) == ["forward", "back", "save", "forward"]
        assert typed(game) == "sW"

        game.tap("right_shift", "left_ctrl")
        shift, ctrl = presses(game)
        assert (shift["location"], shift["shift_pressed"]) == (KeyLocation.RIGHT, True)
        assert (ctrl["location"], ctrl["ctrl_pressed"]) == (KeyLocation.LEFT, True)

        game.tap("kp_7", "num_lock", "kp_7", "num_lock")
        assert [each["keycode"] for each in presses(game)] == [Key.HOME, Key.NUMLOCK, Key.KP_7, Key.NUMLOCK]

        locks = (Key.CAPSLOCK, Key.NUMLOCK)
        keys = {code: key for code, (key, _) in EVDEV.items() if key not in locks}
        game.xdotool("key", "--delay", 1, *(f"{code + 8:03}" for code in keys))
        assert [each["physical_keycode"] for each in presses(game)] == list(keys.values())
        assert not game.eval("input.is_anything_pressed()")


def test_a_held_key_echoes_and_shift_cannot_strand_it(display):
    with display.run(LAB) as game:
        game.press("1")
        game.wait_until("sum('echo' in each for each in scene.events) >= 2")
        game.press("shift")
        game.release("1")
        assert not game.eval("input.is_action_pressed('slot_1')")
        game.release("shift")
        assert {each["unicode"] for each in take_events(game) if "echo" in each} <= {ord("1"), ord("!")}
        game.tap("1")
        assert take_pressed(game) == ["slot_1", "slot_1"]


def test_french_keys_bind_by_position_and_show_by_letter(display):
    with display.layout("fr"), display.run(LAB) as game:
        assert game.eval("[input.get_action_label(each) for each in ('forward', 'slot_1')]") == ["Z", "1"]
        game.tap("w")
        assert presses(game) == [{"keycode": Key.Z, "physical_keycode": Key.W, "pressed": True, "unicode": ord("z")}]
        game.tap("ctrl+w", "1")
        assert take_pressed(game) == ["forward", "undo", "slot_1"]
        assert typed(game) == "&"
        for x in (200, 700):  # with the pointer over the window, and away from it
            game.move_mouse(x, 100)
            game.tap("left_bracket", "e", "right_alt+e", "2")
            assert typed(game) == "ê€é"


def test_russian_keys_move_and_keep_their_shortcuts_even_in_the_c_locale(display):
    with display.layout("ru"), display.run(LAB, env={"LC_ALL": "C"}) as game:
        game.tap("d", "ctrl+s", "ctrl+z")
        assert take_pressed(game) == ["right", "save", "undo"]
        assert presses(game)[0] == {"keycode": Key.D, "physical_keycode": Key.D, "pressed": True, "unicode": ord("в")}
        assert game.eval("input.get_action_label('forward')") == "Ц"


def switch_group(game, number):
    """As the desktop's layout switcher does. xdotool cannot: it puts the group back after each key."""
    xlib = "from pyglet.libs.x11 import xlib"
    game.eval(f"{xlib}; xlib._lib.XkbLockGroup(runner.window.native._x_display, 0x100, {number})")
    game.wait_frames()


def test_the_layout_can_change_while_the_game_runs(display):
    with display.run(LAB) as game:
        with display.layout("fr"):
            game.wait_until("input.get_action_label('forward') == 'Z'")
        with display.layout("us,ru", "-option", "caps:escape"):
            game.wait_until("input.get_action_label('forward') == 'W'")
            game.press("w")
            switch_group(game, 1)
            game.wait_until("input.get_action_label('forward') == 'Ц'")
            game.release("w")
            assert not game.eval("input.is_anything_pressed()")
            switch_group(game, 0)
            game.tap("caps_lock")
            assert presses(game)[-1]["keycode"] == Key.ESCAPE


def test_losing_focus_cancels_what_is_held(display):
    with display.run(LAB) as game:
        game.press("d")
        game.xdotool("windowminimize", game.window)
        game.wait_until("scene.notes == ['focus_exited']")
        assert not game.eval("input.is_action_pressed('right')")
        game.release("d")
        game.xdotool("windowactivate", game.window)
        game.wait_until("scene.notes == ['focus_exited', 'focus_entered']")
        releases = [each for each in take_events(game) if each.get("keycode") and "pressed" not in each]
        assert [(each["keycode"], each.get("canceled")) for each in releases] == [(Key.D, True)]
        game.tap("d")
        assert take_pressed(game) == ["right", "right"]


def test_a_text_field_gets_the_keys_and_the_game_does_not(display):
    with display.layout("fr"), display.run(LAB) as game:
        game.eval("scene.field = fw.LineEdit(size=(200, 40)); scene.add_child(scene.field)")
        game.click(50, 20)
        game.tap("w", "left_bracket", "e", "d", "backspace")
        assert game.eval("scene.field.text") == "zê"
        assert take_pressed(game) == []


@contextmanager
def copied_elsewhere(display, text):
    owner = display.spawn("xclip", "-selection", "clipboard", "-quiet", stdin=subprocess.PIPE)
    try:
        owner.stdin.write(text.encode())
        owner.stdin.close()
        yield owner
    finally:
        stop(owner)


def test_the_clipboard_is_the_systems(display):
    require_programs("xclip")
    with display.run(LAB) as game:
        assert game.eval("tree.root.clipboard.text") == ""
        game.eval("tree.root.clipboard.text = 'héllo ж 🎮'")
        game.wait_frames()
        assert display.call("xclip", "-selection", "clipboard", "-o") == "héllo ж 🎮"
        assert game.eval("tree.root.clipboard.text") == "héllo ж 🎮"
        with copied_elsewhere(display, "ж" * 600_000):  # so long that it comes in pieces
            game.wait_until("tree.root.clipboard.text == 'ж' * 600_000")
        with copied_elsewhere(display, "früh") as owner:
            game.wait_until("tree.root.clipboard.text == 'früh'")
            owner.send_signal(signal.SIGSTOP)
            assert game.eval("tree.root.clipboard.text") == ""
