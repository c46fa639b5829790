"""Fingers, the mouse that stands for one, and Controls under them."""

import pytest

import framework as fw

EMULATED = fw.InputEvent.DEVICE_ID_EMULATION


def describe(event):
    kind = type(event).__name__.removeprefix("InputEvent")
    state = "canceled" if event.canceled else "down" if event.is_pressed() else "up" if event.is_released() else "moved"
    return kind, state, getattr(event, "index", event.device), tuple(event.position)


class Game(fw.Node):
    def _ready(self):
        self.seen = []

    def _unhandled_input(self, event):
        self.seen.append(describe(event))


@pytest.fixture
def driver():
    return fw.Driver()


@pytest.fixture
def game(driver):
    return driver.tree.root.add_child(Game())


def add_button(driver, at, **properties):
    button, clicks = driver.tree.root.add_child(fw.Button(position=at, size=(100, 50), **properties)), []
    button.pressed.connect(lambda: clicks.append(button))
    return button, clicks


def test_the_first_finger_is_also_the_mouse(driver, game):
    driver.touch((10, 10))
    driver.touch((50, 50), finger=1)
    driver.slide((20, 10))
    assert driver.input.is_mouse_button_pressed(fw.MouseButton.LEFT)
    assert (driver.input.get_mouse_position(), driver.input.get_mouse_canvas_delta()) == ((20, 10), (10, 0))
    driver.lift()
    driver.slide((60, 50), finger=1)
    driver.lift(1)
    assert game.seen == [
        ("MouseButton", "down", EMULATED, (10, 10)),
        ("ScreenTouch", "down", 0, (10, 10)),
        ("ScreenTouch", "down", 1, (50, 50)),
        ("MouseMotion", "moved", EMULATED, (20, 10)),
        ("ScreenDrag", "moved", 0, (20, 10)),
        ("MouseButton", "up", EMULATED, (20, 10)),
        ("ScreenTouch", "up", 0, (20, 10)),
        ("ScreenDrag", "moved", 1, (60, 50)),
        ("ScreenTouch", "up", 1, (60, 50)),
    ]
    assert not driver.input.is_anything_pressed()


def test_the_mouse_can_be_a_finger(driver, game):
    assert not driver.tree.root.is_touchscreen_available()
    driver.input.emulate_touch_from_mouse = True
    assert driver.tree.root.is_touchscreen_available()
    driver.drag((10, 10), (20, 10))
    assert [each[:2] for each in game.seen] == [
        ("MouseMotion", "moved"),
        *(("ScreenTouch", "down"), ("MouseButton", "down")),
        *(("ScreenDrag", "moved"), ("MouseMotion", "moved")),
        *(("ScreenTouch", "up"), ("MouseButton", "up")),
    ]
    driver.press("mouse/left")
    driver.input.emulate_touch_from_mouse = False
    driver.release("mouse/left")
    assert [each[:2] for each in game.seen[-2:]] == [("ScreenTouch", "canceled"), ("MouseButton", "up")]


@pytest.mark.parametrize("ending", [fw.Driver.lose_focus, lambda driver: driver.input.release_all()])
def test_a_touch_has_exactly_one_release(driver, game, ending):
    driver.input.emulate_mouse_from_touch = False
    driver.touch((10, 10))
    driver.touch((15, 10))  # its lift was lost
    driver.slide((20, 10))
    driver.tree.input_map.add_action("rebound")
    ending(driver)
    driver.slide((30, 10))
    driver.lift()
    assert [each[1::2] for each in game.seen] == [
        *(("down", (10, 10)), ("canceled", (10, 10))),
        *(("down", (15, 10)), ("moved", (20, 10)), ("canceled", (20, 10))),
    ]


def test_a_lift_arrives_though_the_handler_of_its_click_raises(driver, game):
    class Faulty(fw.Node):
        def _input(self, event):
            if isinstance(event, fw.InputEventMouseButton) and not event.pressed:
                raise LookupError

    driver.tree.root.add_child(Faulty())
    driver.touch((10, 10))
    with pytest.raises(LookupError):
        driver.lift()
    driver.step()
    assert game.seen[-1][:2] == ("ScreenTouch", "up") and not driver.input.is_anything_pressed()


@pytest.mark.parametrize("emulates", [True, False])
def test_every_finger_works_a_button_and_the_game_sees_none_of_it(driver, game, emulates):
    driver.input.emulate_mouse_from_touch = emulates
    (left, left_clicks), (right, right_clicks) = add_button(driver, (0, 0)), add_button(driver, (200, 0))
    driver.touch(left)
    driver.touch(right, finger=1)
    assert not driver.input.is_anything_pressed()
    driver.lift(1)
    driver.slide((400, 400))
    driver.lift()
    assert (len(left_clicks), len(right_clicks), game.seen) == (0, 1, [])
    assert not (left.is_hovered() or right.is_hovered() or left.is_pressed())


def test_a_control_hears_its_fingers_in_its_own_coordinates_and_no_click_that_godot_would_not_send(driver):
    driver.input.emulate_mouse_from_touch = False
    pad, heard = driver.tree.root.add_child(fw.Control(position=(100, 100), size=(50, 50), scale=(2, 2))), []
    pad.gui_input.connect(heard.append)
    driver.touch((110, 110), finger=2)
    driver.slide((400, 110), finger=2)
    driver.lift(2)
    assert [describe(each)[2:] for each in heard] == [(2, (5, 5)), (2, (150, 5)), (2, (150, 5))]
    assert heard[1].relative == (145, 0)


def test_a_drag_that_began_in_the_game_stays_there_over_a_control(driver, game):
    button, clicks = add_button(driver, (0, 0))
    driver.touch((300, 300))
    driver.slide(button)
    driver.lift()
    assert [each[1] for each in game.seen if each[0].startswith("Screen")] == ["down", "moved", "up"] and not clicks


@pytest.mark.parametrize("emulates", [True, False])
def test_a_tap_that_closes_a_popup_does_not_reach_the_game(driver, game, emulates):
    driver.input.emulate_mouse_from_touch = emulates
    menu = driver.tree.root.add_child(fw.PopupMenu())
    menu.add_item("One")
    menu.popup()
    driver.touch((700, 500))
    driver.lift()
    assert not menu.visible and game.seen == []


def test_a_control_may_be_freed_under_a_finger(driver, game):
    button, _ = add_button(driver, (0, 0))
    driver.touch((300, 300))
    driver.touch(button, finger=1)
    button.free()
    driver.slide((20, 20), finger=1)
    driver.lift(1)
    assert [each[2] for each in game.seen] == [EMULATED, 0]


def test_an_area_is_touched(driver):
    area, heard = driver.tree.root.add_child(fw.Area2D(position=(100, 100))), []
    area.add_child(fw.CollisionShape2D(shape=fw.CircleShape2D(radius=20)))
    area.input_event.connect(lambda _, event, __: heard.append(describe(event)[:3]))
    driver.touch((300, 300))
    driver.touch((100, 100), finger=1)
    assert heard == [("ScreenTouch", "down", 1)]


def test_a_recording_plays_each_finger_and_its_click_once(tmp_path):
    driver = fw.Driver()
    with fw.Recorder(driver.tree, tmp_path / "a.rec"):
        game = driver.tree.root.add_child(Game(name="Game"))
        driver.touch((10, 10))
        driver.touch((50, 50), finger=1)
        driver.slide((20, 10))
        driver.lift()
    tree = fw.SceneTree()
    playback = fw.Playback(tmp_path / "a.rec")
    playback.prepare(tree)
    replayed = tree.root.add_child(Game(name="Game"))
    playback.play()
    assert replayed.seen == game.seen


def test_the_driver_refuses_a_finger_that_is_not_down(driver):
    with pytest.raises(ValueError, match="finger 3 is not on the screen"):
        driver.slide((0, 0), finger=3)
