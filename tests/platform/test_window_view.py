"""What a real window shows, and how it opens and closes."""

import sys

import pytest
from PIL import Image

from framework import Vector2
from tests.support.backends import require_programs
from tests.support.display import SCREEN, wait_for
from tests.support.lab import LAB, lab_with, take_events

pytestmark = pytest.mark.window

RED, BLUE, WHITE, BLACK = (255, 0, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)


def row(picture, y, *columns):
    return [picture.getpixel((x, y)) for x in columns]


def test_resizing_keeps_the_shape_with_black_bars(display):
    with display.run(LAB) as game:
        picture = game.screenshot()
        assert picture.size == (400, 300)
        assert row(picture, 1, 0, 1, 2, 199, 200, 399) == [RED, WHITE, RED, RED, BLUE, BLUE]
        game.resize(1000, 600)
        assert row(game.screenshot(), 300, 99, 100, 499, 500, 899, 900) == [BLACK, RED, RED, BLUE, BLUE, BLACK]
        game.resize(400, 501)
        picture = game.screenshot()
        assert [picture.getpixel((1, y)) for y in (99, 100, 101, 399, 400)] == [BLACK, RED, WHITE, RED, BLACK]
        assert game.eval("tree.root.size") == Vector2(400, 300)


def test_pixel_art_scales_by_whole_numbers(display, tmp_path):
    window = "{size: [400, 300], window_size: [1300, 1000], stretch: viewport, scale_mode: integer}"
    with display.run(lab_with(tmp_path, window)) as game:
        game.eval("scene.add_child(fw.Label(text='Curves', position=(20, 20)))")
        picture = game.screenshot()
        assert row(picture, 53, 49, 50, 52, 53, 55, 56, 1249, 1250) == [BLACK, RED, RED, WHITE, WHITE, RED, BLUE, BLACK]
        game_area = picture.crop((50, 50, 1250, 950))
        assert game_area.reduce(3).resize(game_area.size, 0).tobytes() == game_area.tobytes()


def test_an_expanding_viewport_follows_the_window(display, tmp_path):
    with display.run(lab_with(tmp_path, "{size: [400, 300], aspect: expand, background: white}")) as game:
        game.resize(1000, 600)
        assert game.eval("tree.root.size") == Vector2(500, 300)
        assert row(game.screenshot(), 300, 0, 799, 800, 999) == [RED, BLUE, WHITE, WHITE]
        game.eval("tree.root.size = (200, 150)")
        game.wait_frames()
        assert game.eval("tree.root.size") == Vector2(250, 150)


@pytest.mark.parametrize("stretch", ["canvas_items", "disabled"])
def test_a_dense_screen_gets_more_pixels_and_the_same_coordinates(display, tmp_path, stretch):
    require_programs("xprop")
    display.call("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 120")
    try:
        with display.run(lab_with(tmp_path, f"{{size: [400, 300], stretch: {stretch}}}")) as game:
            picture = game.screenshot()
            assert picture.size == (500, 375)
            assert row(picture, 100, 249, 250) == [RED, BLUE]
            game.click(250, 125)
            assert take_events(game)[-1]["position"] == Vector2(200, 100)
    finally:
        display.call("xprop", "-root", "-remove", "RESOURCE_MANAGER")


def test_the_window_obeys_the_root(display):
    with display.run(LAB) as game:
        assert display.xdotool("getwindowname", game.window) == "Lab"
        game.eval("tree.root.title, tree.root.fullscreen, tree.root.vsync = 'Жук ü', True, False")
        game.wait_until(f"runner.window.native.size == {SCREEN}")
        assert display.xdotool("getwindowname", game.window) == "Жук ü"
        assert game.eval("runner.window.native.vsync") is False
        assert row(game.screenshot(), 600, 159, 160, 960) == [BLACK, RED, BLUE]
        game.tap("w")
        assert game.eval("scene.pressed") == ["forward"]
        game.eval("tree.root.fullscreen = False")
        game.wait_until("runner.window.native.size == (400, 300)")


def test_fullscreen_keeps_the_focus_held_keys_size_and_place(display):
    with display.run(LAB) as game:
        game.resize(520, 410)
        game.xdotool("windowmove", game.window, 120, 90)
        game.wait_until("runner.window.native.get_location()[0] >= 120")
        before = game.geometry()
        game.press("d")
        for is_full in (True, False, True, False):
            game.eval(f"tree.root.fullscreen = {is_full}")
            wait_for(lambda is_full=is_full: game.geometry() == ((0, 0, *SCREEN) if is_full else before), "the change")
            assert game.eval("input.is_action_pressed('right'), scene.notes") == (True, [])


def test_the_game_saves_when_its_display_goes(display):
    require_programs("xkill")
    with display.run(LAB) as game:
        game.eval("tree.auto_accept_quit = False; scene.tree_exiting.connect(lambda: print('saved'))")
        display.call("xkill", "-id", game.window)
        assert game.wait_for_exit() == 2
        assert game.output == "saved\nThe connection to the display was lost.\n"


def test_closing_asks_the_game(display):
    with display.run(LAB) as game:
        game.eval("tree.auto_accept_quit = False")
        game.tap("alt+f4")
        game.wait_until("'close_requested' in scene.notes")
        game.eval("tree.auto_accept_quit = True")
        display.xdotool("key", "alt+F4")
        assert game.wait_for_exit() == 0
        assert game.output == ""  # not a word about gamepads or sound


def test_an_exception_shows_its_own_traceback_and_frees_the_mouse(display):
    with display.run(LAB) as game:
        game.move_mouse(50, 60)
        before = display.xdotool("getmouselocation").split()[:2]
        game.eval("input.mouse_mode = fw.MouseMode.CAPTURED")
        game.wait_frames()
        game.eval("scene.events = None")
        display.xdotool("key", "w")
        assert game.wait_for_exit() == 1
        assert "window_lab.py" in game.output.rpartition('File "')[2]
        assert game.output.endswith("AttributeError: 'NoneType' object has no attribute 'append'\n")
        assert game.output.count("Traceback") == 1
        assert display.xdotool("getmouselocation").split()[:2] == before


def test_a_screenshot_from_a_windowed_run_leaves_the_window_as_it_was(display, tmp_path):
    with display.run(LAB, "--screenshot", tmp_path / "last.png") as game:
        assert game.eval("fw.Driver(tree).screenshot().getpixel((300, 100))") == BLUE
        assert row(game.screenshot(), 1, 0, 1, 300) == [RED, WHITE, BLUE]
    assert row(Image.open(tmp_path / "last.png"), 1, 0, 1, 300) == [RED, WHITE, BLUE]


SCRIPT = """
import sys
import framework as fw
from framework.platform.runner import Runner

tree = fw.load_project(sys.argv[1]).create_tree()
def shoot():
    print(fw.Driver(tree).screenshot().getpixel((300, 100)))
shoot()
for _ in range(2):
    runner = Runner(tree)
    runner.max_frames = 2
    runner.closing.connect(shoot)
    runner.run()
shoot()
"""


def test_one_process_can_take_pictures_and_open_windows_in_any_order(display):
    assert display.call(sys.executable, "-c", SCRIPT, LAB).splitlines() == [str(BLUE)] * 4


def test_a_window_that_shows_a_replay_leaves_the_game_alone(display, tmp_path):
    project, recording = lab_with(tmp_path, "{size: [400, 300], aspect: expand}"), tmp_path / "run.rec"
    display.call(
        sys.executable, "-m", "framework", "run", project, "--headless", "--frames", 3000, "--record", recording
    )
    with display.start("replay", recording, project) as game:
        game.resize(1000, 600)
        game.click(500, 300)
        game.tap("w")
        assert (take_events(game), game.eval("tree.root.size")) == ([], Vector2(400, 300))
        assert row(game.screenshot(), 300, 99, 100) == [BLACK, RED]


@pytest.mark.parametrize("opted_in", [False, True])
def test_a_pad_in_the_background(display, tmp_path, pytestconfig, opted_in):
    with display.run(
        lab_with(tmp_path, f"{{background_joypads: {opted_in}}}"), env={"PYTHONPATH": str(pytestconfig.rootpath)}
    ) as game:
        game.eval(
            "from pyglet.input import Button; from tests.support.pads import made_up_pad\n"
            "scene.buttons = Button('a'), Button('b')\n"
            "runner.window.gamepads.on_connect(made_up_pad('a:b0,b:b1', scene.buttons)); scene.buttons[0].value = 1"
        )
        game.wait_until("input.is_action_pressed('jump')")
        game.xdotool("windowminimize", game.window)
        game.wait_until("scene.notes == ['focus_exited']")
        game.eval("scene.buttons[1].value = 1")
        held = game.eval("[input.is_joy_button_pressed(0, each) for each in (fw.JoyButton.A, fw.JoyButton.B)]")
        assert held == [opted_in] * 2


def test_a_link_goes_to_the_browser(display):
    with display.run(LAB) as game:
        game.eval("setattr(__import__('webbrowser'), 'open', lambda uri, scene=scene: scene.set_meta('uri', uri))")
        game.eval("scene.add_child(fw.LinkButton(text='Manual', uri='http://127.0.0.1/manual')).grab_focus()")
        game.tap("enter")
        game.wait_until("scene.get_meta('uri', '') == 'http://127.0.0.1/manual'")
